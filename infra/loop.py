"""The way of every write: decide on what we hold, append, and catch up only if that fails.

An append can only succeed on the true head, so an accepted command reads nothing. A refusal is
given only once the store has confirmed that we were up to date.
"""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from domain.refusals import Refusal
from infra.archive import RECENT_GAMES
from infra.cache import Live
from infra.change import Change, rows_of
from infra.receipts import Ticket
from infra.service import Service
from infra.standing import Standing
from infra.store import Conflict, Unavailable

Plan = Callable[[Standing], Change]


class Written(NamedTuple):
    before: Standing
    change: Change
    after: Standing


class Repeated(Exception):
    """The request's key was answered before, with these entries."""

    def __init__(self, first: int, last: int) -> None:
        self.first, self.last = first, last


async def transact(
    service: Service,
    live: Live,
    plan: Plan,
    *,
    seat: Callable[[Standing], str] | None = None,
    ticket: Ticket | None = None,
    slow: bool = False,
) -> Written:
    """Runs `plan` until its change is in the store. A `slow` one may read the log, and gets a thread."""
    async with live.lock:
        is_fresh, checkpoints = False, True
        while True:
            before, streams = live.standing, live.archive.streams
            try:
                change = await asyncio.to_thread(plan, before) if slow else plan(before)
                rows = [*rows_of(streams, change.steps, checkpoints=checkpoints), *change.rows]
                if change.campaign:
                    rows.append(change.campaign.row())
                if ticket and seat:
                    rows.append(
                        ticket.receipt(streams, seat(before), before.seq + 1, before.seq + len(change.steps))
                    )
                if rows:
                    await service.writer.append(rows)
                if rows or is_fresh:
                    return _publish(service, live, Written(before, change, change.leads_to(before)))
                failure: Exception | None = None
            except (Refusal, Conflict) as error:
                if is_fresh and isinstance(error, Refusal):
                    raise
                failure = error
            await service.cache.refresh(live)
            if ticket and seat:
                await require_unused(service, live, ticket, seat(live.standing))
            is_fresh = True
            if (live.standing.seq, live.standing.campaign.version) != (before.seq, before.campaign.version):
                continue
            if isinstance(failure, Refusal):
                raise failure
            if failure and not checkpoints:
                raise Unavailable("The store holds rows that are ahead of this session's log.")
            checkpoints = not failure  # Nothing moved, so a stale checkpoint was in the way.


async def require_unused(service: Service, live: Live, ticket: Ticket, seat: str) -> None:
    if span := await service.cache.read(ticket.redeemed, service.store, live.archive.streams, seat):
        raise Repeated(*span)


def _publish(service: Service, live: Live, written: Written) -> Written:
    steps = written.change.steps
    live.move_to(written.after)
    for step in steps[-RECENT_GAMES:]:
        live.archive.remember(step.session.outline.timeline.tip, step.session.game)
    service.hub.tell(written.after, steps)
    service.bell.ring(written.after.id, written.after.seq)
    return written
