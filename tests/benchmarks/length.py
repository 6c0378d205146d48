"""What a long log costs, over a short one."""

import random
from collections import defaultdict
from statistics import median

from tests.benchmarks.client import Line
from tests.benchmarks.results import over
from tests.benchmarks.tables import OPENING, stock
from tests.support.hosting import Host

LONG = 100_000
RESTARTS = 7


def length(folder):
    # Many short sessions, so that none grows far past 100 entries while it is measured.
    long, middling, *shorts = stock(folder / "store.db", [LONG, 1000, *[100] * 30])
    host, rng, times = Host(folder, folder / "store.db"), random.Random(1), defaultdict(list)
    for _ in range(RESTARTS):
        for table in (long, middling):
            with host, Line(host.port) as line:
                times["restart", table is long].append(line.seconds(table.get()))
    yield over("First request after a restart, at 100,000 entries over 1,000", *medians(times, "restart"), 3)

    with host, Line(host.port) as line:
        for short in shorts:
            line.ask(short.get())
            for _ in range(10):
                for table in (long, short):
                    for name, data in requests(table, rng):
                        times[name, table is long].append(line.seconds(data))
    for name, _ in requests(long, rng):
        yield over(
            f"{name}, at 100,000 entries over 100", *medians(times, name), 3 if "random" in name else 1.25
        )


def medians(times, name):
    return median(times[name, True]), median(times[name, False])


def requests(table, rng):
    return [
        ("A command", next(table.attacks)),
        ("A bare undo", table.post({"type": "undo"})),
        ("A redo", table.post({"type": "redo"})),
        ("The state", table.get()),
        (
            "A page of 50 entries",
            table.get(f"/log?limit=50&after={rng.randint(OPENING, table.entries - 50)}"),
        ),
        ("A random past state", table.get(f"?at={rng.randint(OPENING, table.entries - 1)}")),
        (
            "Replay of a random round",
            table.get(f"/rounds/1/{rng.randint(1, (table.entries - OPENING) // 12)}"),
        ),
    ]
