"""One thread that commits together all the appends that are waiting, so that many tables share an fsync."""

import asyncio
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

from infra.store import Conflict, Row, Store, Unavailable


class _Append(NamedTuple):
    rows: Sequence[Row]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, store: Store) -> None:
        self._store, self._loop = store, asyncio.get_running_loop()
        self._waiting: SimpleQueue[_Append | None] = SimpleQueue()
        self.last_asked = 0.0
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def append(self, rows: Sequence[Row]) -> asyncio.Future[None]:
        """Done once the rows are durable. Raises as `Store.append` does."""
        done, self.last_asked = self._loop.create_future(), time.monotonic()
        self._waiting.put(_Append(rows, done))
        return done

    async def stop(self) -> None:
        self._waiting.put(None)
        await asyncio.to_thread(self._thread.join, 1.0)

    def _run(self) -> None:
        while first := self._waiting.get():
            batch = [first, *self._others()]
            errors = self._commit(batch)
            if isinstance(errors[-1], Unavailable):  # Those who came meanwhile have waited for it too.
                batch += self._others()
                errors += [errors[-1]] * (len(batch) - len(errors))
            with suppress(RuntimeError):  # The server stopped without waiting for a store that hangs.
                self._loop.call_soon_threadsafe(_settle, batch, errors)

    def _others(self) -> list[_Append]:
        waiting = [self._waiting.get() for _ in range(self._waiting.qsize())]
        if None in waiting:
            self._waiting.put(None)
        return [each for each in waiting if each]

    def _commit(self, batch: list[_Append]) -> list[Exception | None]:
        try:
            self._store.append([row for each in batch for row in each.rows])
        except Exception as error:
            if not isinstance(error, Conflict) or len(batch) == 1:
                return [error] * len(batch)
            errors: list[Exception | None] = []
            for each in batch:  # One table's conflict is not the others'.
                is_down = bool(errors) and isinstance(errors[-1], Unavailable)
                errors += errors[-1:] if is_down else self._commit([each])
            return errors
        return [None] * len(batch)


def _settle(batch: list[_Append], errors: list[Exception | None]) -> None:
    for (_, done), error in zip(batch, errors, strict=True):
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)
