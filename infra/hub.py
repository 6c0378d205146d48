"""Keeps watched sessions up to date: at once for our own writes, else when rung or by polling."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from domain.refusals import Refusal
from domain.scribe import Step
from infra.cache import Cache, Live
from infra.channel import Channel, Viewer
from infra.standing import Standing
from infra.store import Unavailable

log = logging.getLogger("intrigue.hub")

POLL_SECONDS = 0.5


class Hub:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._channels: dict[str, Channel] = {}
        self._hurry = asyncio.Event()
        self._is_closed = False
        self._polling = asyncio.create_task(self._poll())

    @property
    def viewers(self) -> int:
        return sum(len(channel.viewers) for channel in self._channels.values())

    @contextmanager
    def watching(self, live: Live, viewer: Viewer) -> Iterator[Channel]:
        id = live.standing.id
        channel = self._channels.get(id) or self._channels.setdefault(id, Channel(live))
        channel.viewers.add(viewer)
        channel.advance(live.standing)
        channel.check(viewer)
        if self._is_closed:
            viewer.end()
        try:
            yield channel
        finally:
            channel.viewers.discard(viewer)
            if not channel.viewers:
                del self._channels[id]

    def tell(self, standing: Standing, steps: Sequence[Step]) -> None:
        if channel := self._channels.get(standing.id):
            channel.advance(standing, steps)

    def rung(self, id: str, seq: int) -> None:
        if id in self._channels:
            self.hurry()

    def hurry(self) -> None:
        self._hurry.set()

    def end_streams(self) -> None:
        self._is_closed = True
        for channel in self._channels.values():
            channel.end()

    async def stop(self) -> None:
        self.end_streams()
        self._polling.cancel()
        await asyncio.wait([self._polling])

    async def _poll(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._hurry.wait()
            self._hurry.clear()
            channels = list(self._channels.values())
            for channel in channels:
                channel.tick()
            try:
                heads = await self._cache.heads([channel.live for channel in channels]) if channels else []
                await asyncio.gather(*map(self._catch_up, channels, heads))
            except Unavailable:
                continue  # Streams stay open, and go on when the store is back.
            except Exception:
                log.exception("Streams could not catch up.")

    async def _catch_up(self, channel: Channel, heads: tuple[int, int, Standing]) -> None:
        try:
            await self._cache.catch_up(channel.live, *heads)
        except Refusal:
            channel.end()
        else:
            if channel.live.standing.seq < channel.standing.seq and heads[0] < heads[2].seq:
                channel.end()  # The log was cut back under its viewers.
            channel.advance(channel.live.standing)
