"""What the web table adds to a command: each open page then reads the state, its offers and the new entry."""

from itertools import count

from tests.benchmarks.client import Line, rate, request
from tests.benchmarks.results import alternated
from tests.benchmarks.tables import FIGHTERS, OPENING, PLAYERS, stock
from tests.benchmarks.throughput import ROUNDS, played, versus
from tests.support.hosting import Host

ENTRIES, TABLES = 100, 8
READS = 3 * (1 + len(PLAYERS))


def followed(table, port):
    """An endless script: an attack, then what the GM's page and the four players' read."""
    with Line(port) as line:
        seats = [request("POST", f"{table.path}/seats/{seat}/token", table.token) for seat in PLAYERS]
        tokens = [line.json(seat)["token"] for seat in seats]
        head = line.json(table.get())["seq"]

    def script():
        for number in count():
            yield next(table.attacks)
            # The GM's page follows the turn, and a player's stays on their own character.
            acting = FIGHTERS[(ENTRIES - OPENING + number + 1) % len(FIGHTERS)]
            for token, character in [(table.token, acting), *zip(tokens, FIGHTERS, strict=False)]:
                for route in "", f"/offers?character={character}", f"/log?after={head + number}&limit=1":
                    yield request("GET", table.path + route, token)

    return script()


def pages(folder):
    tables = stock(folder / "store.db", [ENTRIES] * 2 * TABLES)
    with Host(folder, folder / "store.db") as host:
        scripts = [followed(table, host.port) for table in tables[:TABLES]]
        requests, alone = alternated(
            ROUNDS, lambda: rate(host.port, scripts, 1), played(host.port, tables[TABLES:])
        )
    measure = f"{TABLES} tables in a combat, over the same with five open pages each"
    yield versus(measure, alone, requests / (1 + READS))
