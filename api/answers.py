"""How answers are written."""

import re
from collections.abc import Mapping
from urllib.parse import quote

import orjson
from fastapi import Response

from domain.names import id_from

FILE_NAME_LENGTH = 60
PRIVATE = {"Cache-Control": "private, no-store", "X-Content-Type-Options": "nosniff"}
_RAW_PRIVATE = [(name.lower().encode(), text.encode()) for name, text in PRIVATE.items()]


class _Answer(Response):
    """Its headers are known, so it skips Starlette's search for those that are missing."""

    def __init__(self, body: bytes, status: int, media_type: bytes) -> None:
        self.body, self.status_code, self.background = body, status, None
        length = b"%d" % len(body)
        self.raw_headers = [*_RAW_PRIVATE, (b"content-length", length), (b"content-type", media_type)]


def answer(
    content: object,
    status: int = 200,
    headers: Mapping[str, str] | None = None,
    media_type: str = "application/json",
) -> Response:
    response = _Answer(orjson.dumps(content), status, media_type.encode())
    for name, text in headers.items() if headers else ():
        response.raw_headers.append((name.lower().encode(), text.encode("latin-1")))
    return response


def no_content() -> Response:
    return Response(status_code=204, headers=PRIVATE)


def tagged(seq: int) -> dict[str, str]:
    return {"ETag": f'"{seq}"'}


def attachment(name: str, format: str) -> str:
    """RFC 6266: a name in ASCII, and for who reads it the session's own, in letters and digits."""
    own = " ".join(re.findall(r"[\w-]+", name))[:FILE_NAME_LENGTH].strip() or "session"
    plain = id_from(name, "session")
    return f"attachment; filename=\"{plain}.{format}\"; filename*=UTF-8''{quote(own)}.{format}"
