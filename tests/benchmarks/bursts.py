"""Single requests that do much, counted in the time of plain commands."""

import selectors
import time
from contextlib import ExitStack

import psutil

from tests.benchmarks.client import Line
from tests.benchmarks.results import Result, alternated
from tests.benchmarks.tables import stock
from tests.support.hosting import Host

VIEWERS = 1000


def in_commands(measure, seconds, fifty):
    return Result(f"{measure}, in commands", 50 * seconds / fifty, f"{seconds * 1000:.1f} ms", most=50)


def bursts(folder):
    amended, watched, plain = stock(folder / "store.db", [100] * 3)
    _, most = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)
    psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (most, most))
    with Host(folder, folder / "store.db") as host, Line(host.port) as line:

        def fifty():
            return sum(line.seconds(next(plain.attacks)) for _ in range(50))

        def amend():
            first, *_ = [line.json(next(amended.attacks))["entries"][0] for _ in range(100)]
            command = first["command"] | {"modifier": -2}
            return line.seconds(amended.post({"type": "amend", "entry": first["seq"], "command": command}))

        yield in_commands("An amend that re-runs 100 entries", *alternated(21, amend, fifty))

        with ExitStack() as opened, selectors.DefaultSelector() as streams:
            for _ in range(VIEWERS):
                viewer = opened.enter_context(Line(host.port))
                viewer.send(watched.get("/stream"))
                greeting = b""
                while b"retry" not in greeting:
                    greeting += viewer.socket.recv(4096)
                streams.register(viewer.socket, selectors.EVENT_READ)

            def fan_out():
                start, reached = time.perf_counter(), 0
                line.send(next(watched.attacks))
                while reached < VIEWERS:
                    reached += sum(b"\ndata: " in key.fileobj.recv(1 << 16) for key, _ in streams.select())
                seconds = time.perf_counter() - start
                assert line.receive()
                return seconds

            yield in_commands("One entry to the last of 1,000 streams", *alternated(21, fan_out, fifty))
