"""How answers are written."""

from collections.abc import Mapping

import orjson
from fastapi import Response

PRIVATE = {"Cache-Control": "private, no-store", "X-Content-Type-Options": "nosniff"}


def answer(
    content: object,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    media_type: str = "application/json",
) -> Response:
    return Response(orjson.dumps(content), status, {**PRIVATE, **(headers or {})}, media_type)


def no_content() -> Response:
    return Response(status_code=204, headers=PRIVATE)


def tagged(seq: int) -> dict[str, str]:
    return {"ETag": f'"{seq}"'}
