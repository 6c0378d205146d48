from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from tests.support.hosting import Host


class Pair(NamedTuple):
    """Two servers on one store, so that a test chooses which worker answers."""

    store: str
    one: Host
    other: Host


@pytest.fixture(scope="session")
def pairs(request, tmp_path_factory):
    made = {}

    def pair(database):
        if database not in made:
            folder = tmp_path_factory.mktemp(database)
            store, redis = str(folder / "intrigue.db"), None
            if database == "postgres":
                store = request.getfixturevalue("postgres").new_database()
                redis = request.getfixturevalue("redis").url
            with ThreadPoolExecutor() as pool:
                hosts = pool.map(stack.enter_context, [Host(folder, store, redis=redis) for _ in range(2)])
                made[database] = Pair(store, *hosts)
        return made[database]

    with ExitStack() as stack:
        yield pair


@pytest.fixture(params=["sqlite", "postgres"])
def pair(request, pairs):
    return pairs(request.param)


@pytest.fixture
def gm(pair):
    """Of a new session, which both workers have in memory."""
    seat = pair.one.open()
    assert seat.get() == seat.on(pair.other).get()
    return seat
