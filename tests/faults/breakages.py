"""The faults. Each strikes at once, and returns what mends it."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil

from tests.support.hosting import Host
from tests.support.services import eventually


def breakages(lone, family, postgres, redis):
    """Without end: each kind once, then at random, more often those that are quick to mend."""
    kinds = {
        "one worker of two killed": (partial(_kill_a_worker, family), 8),
        "a lone worker killed": (partial(_kill, lone), 2),
        "all workers killed": (partial(_kill, lone, family), 1),
    }
    if postgres:
        kinds["PostgreSQL stopped in immediate mode"] = (partial(_interrupt, postgres), 8)
        kinds["Redis killed"] = (partial(_interrupt, redis), 6)
    names = list(kinds)
    while True:
        yield from ((name, kinds[name][0]) for name in random.sample(names, len(names)))
        names = [name for name, (_, weight) in kinds.items() for _ in range(weight)]


def restart(*hosts):
    _kill(*hosts)()


def _kill(*hosts):
    def start():
        with ThreadPoolExecutor() as pool:
            list(pool.map(Host.start, hosts))

    for host in hosts:
        host.kill()
    return start


def _kill_a_worker(host):
    """One that has clients, so never one that is still starting. Its parent replaces it."""

    def is_serving(worker):
        with suppress(psutil.Error):
            return any(each.laddr.port == host.port and each.raddr for each in worker.net_connections("tcp4"))

    def serving():
        return [each for each in host.workers() if is_serving(each)] or time.sleep(0.3)

    worker = random.choice(eventually(serving, 120))
    worker.kill()
    return lambda: eventually(lambda: not worker.is_running() and host.healthy(), 120)


def _interrupt(service):
    def start():
        time.sleep(random.uniform(0, 1))
        service.start()

    service.kill()
    return start
