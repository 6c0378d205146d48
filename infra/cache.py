"""The sessions that this worker has in memory, and how they catch up with the store."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from domain.refusals import Refusal
from infra.archive import Archive
from infra.campaign import read_campaign
from infra.catalogue import Listing, find_listing
from infra.layout import campaign_stream
from infra.standing import Standing, unauthorized
from infra.store import Store, Tip, Unavailable
from projections.presenter import AnyPresenter

T = TypeVar("T")


class Live:
    """A session in memory. Its `standing` may be behind the store. A restore gives it a new `archive`."""

    __slots__ = ("__weakref__", "archive", "is_claimed", "lock", "outage", "presenter", "standing")

    def __init__(self, presenter: AnyPresenter, archive: Archive, standing: Standing) -> None:
        self.presenter, self.archive, self.standing = presenter, archive, standing
        self.lock = asyncio.Lock()  # Held from deciding to appending. It is fair, so nobody starves.
        self.is_claimed = False  # By another worker, when we last looked.
        self.outage: Unavailable | None = None  # The latest that a holder of the lock met.

    def move_to(self, new: Standing) -> None:
        """A slow reader may bring news that is already old."""
        old = self.standing
        newer = new if new.seq > old.seq else old
        campaign = new.campaign if new.campaign.version > old.campaign.version else old.campaign
        self.standing = newer if newer.campaign is campaign else newer._replace(campaign=campaign)


class News(NamedTuple):
    """How far the store has a session, and what we knew before asking."""

    log: Tip
    campaign: Tip
    known: Standing


class Cache:
    def __init__(self, store: Store, presenters: Mapping[str, AnyPresenter], size: int) -> None:
        self._store, self._presenters, self._size = store, presenters, size
        self._live: OrderedDict[str, Live] = OrderedDict()
        # Those that a stream or a request still holds too, so that a worker never has two of one.
        self._held: WeakValueDictionary[str, Live] = WeakValueDictionary()
        self._loading: dict[str, asyncio.Future[Live]] = {}

    def __len__(self) -> int:
        return len(self._live)

    def peek(self, id: str) -> Live | None:
        return self._live.get(id)

    async def get(self, id: str) -> Live:
        if live := self._live.get(id):
            self._live.move_to_end(id)
            return live
        if live := self._held.get(id):
            return self._keep(live)
        if id not in self._loading:
            self._loading[id] = asyncio.ensure_future(self._admit(id))
        return await asyncio.shield(self._loading[id])

    async def fresh(self, id: str) -> Live:
        live = await self.get(id)
        await self.refresh(live)
        return live

    async def refresh(self, live: Live) -> None:
        await self.catch_up(live, (await self.news([live]))[0])

    async def news(self, sessions: Sequence[Live]) -> list[News]:
        known = [live.standing for live in sessions]
        streams = [live.archive.streams.log for live in sessions]
        streams += [campaign_stream(standing.campaign.id) for standing in known]
        tips = await self.read(self._store.tips, streams)
        return list(map(News, tips, tips[len(known) :], known))

    async def catch_up(self, live: Live, news: News) -> None:
        old, archive = live.standing, live.archive
        if any(map(Tip.contradicts, (news.log, news.campaign), news.known.tips)):
            await self._reload(live)
        elif news.log.version > old.seq or news.campaign.version > old.campaign.version:
            new = await asyncio.to_thread(self._caught_up, archive, old, news)
            if new and live.archive is archive:
                live.move_to(new)
            else:
                await self._reload(live)

    async def _reload(self, live: Live) -> None:
        """It was deleted, or restored from a backup: nothing that we hold can be trusted."""
        id, archive = live.standing.id, live.archive
        try:
            again = await asyncio.to_thread(self._load, id)
        except Refusal:
            self.forget(id)
            raise
        if live.archive is archive:
            live.archive, live.standing = again.archive, again.standing
        else:
            live.move_to(again.standing)

    async def read(self, work: Callable[..., T], *arguments: object) -> T:
        """For a read of a few rows. On SQLite, a hop to a thread would cost more than the read."""
        return work(*arguments) if self._store.local else await asyncio.to_thread(work, *arguments)

    def presenter_of(self, listing: Listing) -> AnyPresenter:
        if listing.ruleset not in self._presenters:
            raise Refusal("unsupported_log", "This server does not play “{game}”.", game=listing.ruleset)
        return self._presenters[listing.ruleset]

    def forget(self, id: str) -> None:
        self._live.pop(id, None)
        self._held.pop(id, None)

    async def _admit(self, id: str) -> Live:
        try:
            return self._keep(await asyncio.to_thread(self._load, id))
        finally:
            del self._loading[id]

    def _keep(self, live: Live) -> Live:
        self._live[live.standing.id] = self._held[live.standing.id] = live
        if len(self._live) > self._size:
            self._live.popitem(last=False)
        return live

    def _load(self, id: str) -> Live:
        listing = find_listing(self._store, id)
        if listing is None:
            raise unauthorized()
        presenter = self.presenter_of(listing)
        archive = Archive(self._store, id, presenter.ruleset)
        (seq,) = self._store.heads([archive.streams.log])
        if not seq:
            raise unauthorized()
        session, campaign = archive.present(seq), read_campaign(self._store, listing.campaign)
        return Live(presenter, archive, Standing(id, session, archive.seed(seq), campaign))

    def _caught_up(self, archive: Archive, old: Standing, news: News) -> Standing | None:
        """None if the log no longer goes on from `old`."""
        new = old
        if (seq := news.log.version) > old.seq:
            following = next(archive.between(old.seq, old.seq + 1), None)
            if following is None or following.prev != old.session.outline.hash:
                return None
            new = old._replace(session=archive.present(seq, old.session.outline), seed=archive.seed(seq))
        if news.campaign.version > old.campaign.version:
            new = new._replace(campaign=read_campaign(self._store, old.campaign.id))
        return new
