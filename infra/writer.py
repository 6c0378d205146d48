"""One thread that commits together all the appends that are waiting, so that many tables share an fsync."""

import asyncio
import threading
from collections.abc import Sequence
from queue import SimpleQueue
from typing import NamedTuple

from infra.store import Conflict, Row, Store


class _Append(NamedTuple):
    rows: Sequence[Row]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, store: Store) -> None:
        self._store, self._loop = store, asyncio.get_running_loop()
        self._waiting: SimpleQueue[_Append | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def append(self, rows: Sequence[Row]) -> asyncio.Future[None]:
        """Done once the rows are durable. Raises as `Store.append` does."""
        done = self._loop.create_future()
        self._waiting.put(_Append(rows, done))
        return done

    async def stop(self) -> None:
        self._waiting.put(None)
        await asyncio.to_thread(self._thread.join, 1.0)

    def _run(self) -> None:
        while first := self._waiting.get():
            waiting = [first, *(self._waiting.get() for _ in range(self._waiting.qsize()))]
            batch = [each for each in waiting if each]
            self._loop.call_soon_threadsafe(_settle, batch, self._commit(batch))
            if None in waiting:
                return

    def _commit(self, batch: list[_Append]) -> list[Exception | None]:
        try:
            self._store.append([row for each in batch for row in each.rows])
        except Exception as error:
            if isinstance(error, Conflict) and len(batch) > 1:
                return [self._commit([each])[0] for each in batch]  # One table's conflict is not the others'.
            return [error] * len(batch)
        return [None] * len(batch)


def _settle(batch: list[_Append], errors: list[Exception | None]) -> None:
    for (_, done), error in zip(batch, errors, strict=True):
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)
