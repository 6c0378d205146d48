"""The sessions that this worker has in memory, and how they catch up with the store."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from domain.refusals import Refusal
from infra.archive import Archive
from infra.campaign import read_campaign
from infra.catalogue import Listing, find_listing
from infra.layout import campaign_stream
from infra.standing import Standing, unauthorized
from infra.store import Store
from projections.presenter import AnyPresenter

T = TypeVar("T")


class Live:
    """A session in memory. Its `standing` may be behind the store, and is never ahead of it."""

    __slots__ = ("archive", "lock", "presenter", "standing")

    def __init__(self, presenter: AnyPresenter, archive: Archive, standing: Standing) -> None:
        self.presenter, self.archive, self.standing = presenter, archive, standing
        self.lock = asyncio.Lock()  # Held from deciding to appending. It is fair, so nobody starves.

    def move_to(self, new: Standing) -> None:
        """A slow reader may bring news that is already old."""
        old = self.standing
        newer = new if new.seq > old.seq else old
        self.standing = newer._replace(campaign=max(old.campaign, new.campaign, key=lambda c: c.version))


class Cache:
    def __init__(self, store: Store, presenters: Mapping[str, AnyPresenter], size: int) -> None:
        self._store, self._presenters, self._size = store, presenters, size
        self._live: OrderedDict[str, Live] = OrderedDict()
        self._loading: dict[str, asyncio.Future[Live]] = {}

    def __len__(self) -> int:
        return len(self._live)

    def peek(self, id: str) -> Live | None:
        return self._live.get(id)

    async def get(self, id: str) -> Live:
        if live := self._live.get(id):
            self._live.move_to_end(id)
            return live
        if id not in self._loading:
            self._loading[id] = asyncio.ensure_future(self._admit(id))
        return await asyncio.shield(self._loading[id])

    async def fresh(self, id: str) -> Live:
        live = await self.get(id)
        await self.refresh(live)
        return live

    async def refresh(self, live: Live) -> None:
        await self.catch_up(live, *(await self.heads([live]))[0])

    async def heads(self, sessions: Sequence[Live]) -> list[tuple[int, int, Standing]]:
        """For each, how far the store has its log and its campaign, and what we knew before asking."""
        known = [live.standing for live in sessions]
        streams = [live.archive.streams.log for live in sessions]
        streams += [campaign_stream(standing.campaign.id) for standing in known]
        heads = await self.read(self._store.heads, streams)
        return list(zip(heads[: len(known)], heads[len(known) :], known, strict=True))

    async def catch_up(self, live: Live, seq: int, version: int, known: Standing) -> None:
        if seq < known.seq or version < known.campaign.version:
            # Deleted, or restored from a backup: nothing that we hold can be trusted.
            self.forget(known.id)
            again = await self.get(known.id)
            live.archive, live.standing = again.archive, again.standing
        elif seq > live.standing.seq or version > live.standing.campaign.version:
            live.move_to(await asyncio.to_thread(self._caught_up, live.archive, live.standing, seq))

    async def read(self, work: Callable[..., T], *arguments: object) -> T:
        """For a read of a few rows. On SQLite, a hop to a thread would cost more than the read."""
        return work(*arguments) if self._store.local else await asyncio.to_thread(work, *arguments)

    def presenter_of(self, listing: Listing) -> AnyPresenter:
        if listing.ruleset not in self._presenters:
            raise Refusal("unsupported_log", "This server does not play “{game}”.", game=listing.ruleset)
        return self._presenters[listing.ruleset]

    def forget(self, id: str) -> None:
        self._live.pop(id, None)

    async def _admit(self, id: str) -> Live:
        try:
            self._live[id] = live = await asyncio.to_thread(self._load, id)
        finally:
            del self._loading[id]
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
        session, campaign = archive.session_at(seq), read_campaign(self._store, listing.campaign)
        return Live(presenter, archive, Standing(id, session, archive.seed(seq), campaign))

    def _caught_up(self, archive: Archive, old: Standing, seq: int) -> Standing:
        seq = max(seq, old.seq)
        session = archive.session_at(seq, old.session.outline)
        # The campaign last: a token that one of these entries ended must not outlive it here.
        return Standing(old.id, session, archive.seed(seq), read_campaign(self._store, old.campaign.id))
