"""The list of a store's sessions."""

import secrets
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from infra.layout import CATALOGUE, slot
from infra.store import Row, Store

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(14))


class Listing(NamedTuple):
    id: str
    campaign: str
    ruleset: str

    def row(self) -> Row:
        return Row(CATALOGUE, slot(self.id), orjson.dumps(self._asdict()))


def find_listing(store: Store, id: str) -> Listing | None:
    found = [Listing(**orjson.loads(row.data)) for row in store.pick(CATALOGUE, [slot(id)])]
    return found[0] if found and found[0].id == id else None


def listings(store: Store) -> Iterator[Listing]:
    after = 0
    while rows := store.read(CATALOGUE, after, limit=1000):
        yield from (Listing(**orjson.loads(row.data)) for row in rows)
        after = rows[-1].version
