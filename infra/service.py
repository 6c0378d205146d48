"""One worker's running parts, started and stopped together."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing
from typing import NamedTuple

from domain.refusals import Refusal
from infra.bell import Bell
from infra.cache import Cache, Live
from infra.chores import Chores
from infra.claims import Claims
from infra.hub import Hub
from infra.metrics import Metrics
from infra.rates import Rates
from infra.settings import Settings
from infra.store import Store, open_store
from infra.throttle import Throttle
from infra.writer import Writer
from projections.presenter import AnyPresenter


class Service(NamedTuple):
    settings: Settings
    presenters: Mapping[str, AnyPresenter]
    store: Store
    cache: Cache
    writer: Writer
    hub: Hub
    bell: Bell
    throttle: Throttle
    chores: Chores
    claims: Claims
    metrics: Metrics

    async def admit(self, id: str, token: str) -> tuple[Live, str]:
        """The session and the token's seat, from memory if it can be. Whoever writes checks it again."""
        live = await self.cache.get(id)
        try:
            return live, live.standing.seat_of(token)
        except Refusal:
            await self.cache.refresh(live)  # Another worker may have just issued it.
            return live, live.standing.seat_of(token)


@asynccontextmanager
async def running(
    settings: Settings,
    presenters: Mapping[str, AnyPresenter],
    *,
    create: bool = True,
    is_store_checked: bool = False,
) -> AsyncIterator[Service]:
    async with AsyncExitStack() as parts:
        store = open_store(settings.store, create=create, is_checked=is_store_checked)
        parts.callback(store.close)
        cache = Cache(store, presenters, settings.cached_sessions)
        writer, hub, rates = Writer(store), Hub(cache), Rates(settings.redis)
        bell = Bell(settings.redis, hub.rung)
        claims, metrics = Claims(store, cache), Metrics(lambda: hub.viewers, lambda: len(cache))
        for stop in (writer.stop, rates.close, bell.stop, hub.stop, claims.stop, metrics.stop):
            parts.push_async_callback(stop)
        await bell.start()
        chores = parts.enter_context(closing(Chores(lambda: writer.last_asked)))
        throttle = Throttle(rates, settings.rate_limit)
        yield Service(
            settings, presenters, store, cache, writer, hub, bell, throttle, chores, claims, metrics
        )
