"""Canonical JSON (RFC 8785) for values with no floats, and its digest."""

import re
from hashlib import sha256
from typing import Any

import orjson

_PAST_FFFF = re.compile(rb"[\xf0-\xf4]")


def canonical(value: Any) -> bytes:
    text = orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER)
    # orjson sorts keys by code point, the RFC by UTF-16 unit. They differ only past U+FFFF.
    if text.isascii() or not _PAST_FFFF.search(text):
        return text
    return orjson.dumps(_in_utf16_order(value))


def digest(value: Any) -> str:
    return sha256(canonical(value)).hexdigest()


def _in_utf16_order(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _in_utf16_order(value[key]) for key in sorted(value, key=lambda k: k.encode("utf-16-be"))
        }
    if isinstance(value, list | tuple):
        return [_in_utf16_order(item) for item in value]
    return value
