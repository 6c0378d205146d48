import asyncio
import threading
import time
from contextlib import closing

import pytest

from infra.chores import CHUNK, Chores
from infra.store import Unavailable


def test_a_long_chore_lets_a_short_one_through_and_ends_when_nobody_waits_for_it():
    started, ended = threading.Event(), threading.Event()

    def endless(pause):
        started.set()
        try:
            while True:
                pause()
        finally:
            ended.set()

    async def main():
        with closing(Chores(time.monotonic)) as chores:
            long = asyncio.create_task(chores.run(endless))
            await asyncio.to_thread(started.wait)
            assert await asyncio.wait_for(chores.run(lambda pause: "done"), 30) == "done"
            long.cancel()
            assert await asyncio.to_thread(ended.wait, 30)

    asyncio.run(main())


def test_a_server_that_is_stopping_refuses_whoever_waits_for_a_chore():
    def endless(pause):
        while True:
            pause()

    async def main():
        with closing(Chores(time.monotonic)) as chores:
            asyncio.get_running_loop().call_soon(chores.give_up)
            await chores.run(endless)

    with pytest.raises(Unavailable):
        asyncio.run(main())


def test_a_stream_makes_no_more_than_its_reader_has_asked_for():
    pieces = iter(["é" * 512] * 1000)

    async def main():
        with closing(Chores(time.monotonic)) as chores:
            return await anext(chores.stream(lambda pause: pieces))

    assert asyncio.run(main()) == "é".encode() * (CHUNK // 2)
    assert len(list(pieces)) == 1000 - CHUNK // 1024
