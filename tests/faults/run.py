"""The fault run: `python -m tests.faults.run [postgres|sqlite] [--faults N] [--commands N]`."""

import argparse
import itertools
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil

from tests.faults.play import Table
from tests.support.hosting import Host
from tests.support.services import Postgres, Redis, eventually

DATABASES = ("postgres", "sqlite")


def kill_a_worker(host):
    """One that has clients, so never one that is still starting."""

    def is_serving(worker):
        with suppress(psutil.Error):
            return any(each.laddr.port == host.port and each.raddr for each in worker.net_connections("tcp"))

    random.choice(eventually(lambda: list(filter(is_serving, host.workers())), 120)).kill()


def restart(*hosts):
    for host in hosts:
        host.kill()
    with ThreadPoolExecutor() as pool:
        list(pool.map(Host.start, hosts))


def interrupt(service):
    with service.down():
        time.sleep(random.uniform(0, 1))


def run(database, folder, *, faults, commands, tables=4, tell=lambda line: None):
    """Play until both counts are reached, audit every table, and return the figures."""
    began = time.monotonic()
    with ExitStack() as stack:
        store, redis_url, breakages = folder / "intrigue.db", None, {}
        if database == "postgres":
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            store, redis_url = postgres.new_database(), redis.url
            breakages["PostgreSQL stopped in immediate mode"] = lambda: interrupt(postgres)
            breakages["Redis killed"] = lambda: interrupt(redis)
        # The limit is out of reach, but on, so that each command goes through Redis.
        hosts = [
            Host(folder, store, redis=redis_url, workers=n, INTRIGUE_RATE_LIMIT="100000") for n in (1, 2)
        ]
        for host in hosts:
            stack.callback(host.kill)
        restart(*hosts)
        breakages["one worker of two killed"] = lambda: kill_a_worker(hosts[1])
        breakages["a lone worker killed"] = lambda: restart(hosts[0])
        breakages["all workers killed"] = lambda: restart(*hosts)

        playing = [Table(hosts) for _ in range(tables)]
        figures = _play(playing, breakages, faults, commands, tell)

        # What the survivors had cached must be what a fresh start folds from the store.
        eventually(lambda: all(host.healthy() for host in hosts * 5))
        cached = [table.states() for table in playing]
        restart(*hosts)
        for table, states in zip(playing, cached, strict=True):
            fresh = table.gm.get()
            assert all(state == fresh for state in states), "two workers disagree on the state"
            table.audit(folder)
            figures += table.tally
        for host in hosts:
            output = host.output.read_text()
            assert "Traceback" not in output, output[output.index("Traceback") :][:5000]
            secrets = ["s3cret", *(seat.token for table in playing for seat in (table.gm, table.ana))]
            assert not any(secret in output for secret in secrets), "a secret was logged"
    return dict(figures, seconds=round(time.monotonic() - began))


def _play(tables, breakages, faults, commands, tell):
    figures, enough, over = Counter(), threading.Event(), threading.Event()

    def played():
        for player in players:
            if player.done():
                player.result()  # raises what stopped it
        return sum(len(table.acknowledged) for table in tables)

    pool = ThreadPoolExecutor(3 * len(tables))
    try:
        viewers = [pool.submit(table.watch, over) for table in tables]
        players = [
            pool.submit(table.play, seat, enough) for table in tables for seat in (table.gm, table.ana)
        ]
        share = -(-commands // (faults + 1))
        rounds = (random.sample(list(breakages), len(breakages)) for _ in itertools.count())
        for name in [*itertools.islice(itertools.chain.from_iterable(rounds), faults), None]:
            # Each fault strikes in the middle of play, and play is seen to resume after the last.
            goal = played() + share
            eventually(lambda goal=goal: played() >= goal, 300)
            if name:
                breakages[name]()
                figures.update(["faults", name])
                tell(f"fault {figures['faults']}, after {played():,} commands: {name}")
        enough.set()
        for player in players:
            player.result()
        for table in tables:
            table.close()
        for viewer in viewers:
            viewer.result(timeout=120)
        figures["commands acknowledged"] = played()
    finally:
        enough.set()
        over.set()
        pool.shutdown(wait=False)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", nargs="?", choices=DATABASES, help="both by default")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--commands", type=int, default=50_000)
    asked = parser.parse_args()
    tell = partial(print, file=sys.stderr)
    for database in [asked.database] if asked.database else DATABASES:
        with tempfile.TemporaryDirectory() as folder:
            figures = run(database, Path(folder), faults=asked.faults, commands=asked.commands, tell=tell)
        print(database, *(f"{figure:>9,}  {label}" for label, figure in figures.items()), sep="\n")
        print("Nothing lost, nothing applied twice, every stream whole and in order, every log verified.")


if __name__ == "__main__":
    main()
