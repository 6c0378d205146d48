"""Commands a second, against the floor and the textbook."""

from functools import partial
from itertools import repeat

from tests.benchmarks import rivals
from tests.benchmarks.client import rate
from tests.benchmarks.results import Result, alternated
from tests.benchmarks.tables import ATTACKS, stock
from tests.support.hosting import Host
from tests.support.services import Postgres, Redis

# Many short rounds, since a shared machine changes speed from one second to the next.
ROUNDS, SECONDS = 21, 0.5
NOTE = {"type": "note", "text": "Hello"}


def played(port, tables):
    return partial(rate, port, [table.attacks for table in tables], SECONDS)


def posted(port, tables, command=ATTACKS[0]):
    """A rival gets the same requests, and does not mind whose turn it is."""
    return partial(rate, port, [repeat(table.post(command)) for table in tables], SECONDS)


def versus(measure, ours, theirs, least=None):
    return Result(measure, ours / theirs, f"{ours:,.0f} a second over {theirs:,.0f}", least)


def sqlite(folder):
    tables = stock(folder / "store.db", [100] * 64)
    plain, in_turn = tables[:32], tables[32:]
    with (
        Host(folder, folder / "store.db") as host,
        rivals.serving(rivals.sqlite_floor, folder / "floor.db") as floor,
        rivals.serving(rivals.textbook, folder / "textbook.db") as textbook,
    ):
        for table in plain:
            table.end_combat(host.port)
        for name, count, targets in [("One table", 1, (0.5, 1.7)), ("32 tables", 32, (1.0, 5))]:
            trials = [played(host.port, some[:count]) for some in (plain, in_turn)]
            trials += [posted(rival, plain[:count]) for rival in (floor, textbook)]
            trials += [posted(host.port, plain[:count], NOTE)]
            ours, turning, bare, book, notes = alternated(ROUNDS, *trials)
            yield versus(f"{name} on SQLite, over the floor", ours, bare, targets[0])
            yield versus(f"{name} on SQLite, over the textbook", ours, book, targets[1])
            yield versus(f"{name} in a combat, each attack ending a turn, over the floor", turning, bare)
            yield versus(f"{name} writing notes, which need no rule, over the floor", notes, bare)


def postgres(folder):
    with Postgres() as server, Redis() as redis:
        store = server.new_database()
        tables = stock(store, [100] * 64)
        with (
            Host(folder, store) as alone,
            Host(folder, store, redis=redis.url, workers=2) as pair,
            rivals.serving(rivals.postgres_floor, server.new_database()) as floor,
        ):
            for table in tables:
                table.end_combat(alone.port)
            trials = (
                played(alone.port, tables[:32]),
                played(pair.port, tables[32:]),
                posted(floor, tables[:32]),
            )
            one, two, bare = alternated(ROUNDS, *trials)
    yield versus("32 tables on PostgreSQL, over its floor", one, bare, 0.8)
    yield versus("The same with two workers and Redis, over one", two, one)
