"""The way of every write: decide on what we hold, append, and catch up only if that fails.

An append can only succeed on the true head, so an accepted command reads nothing. A refusal is
given only once the store has confirmed that we were up to date.
"""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from domain.refusals import Refusal
from infra.archive import RECENT_GAMES
from infra.cache import Live
from infra.change import Change, rows_of
from infra.receipts import Ticket
from infra.service import Service
from infra.standing import Standing
from infra.store import Conflict, Row, Unavailable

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
    outage = live.outage
    async with live.lock:
        if live.outage and live.outage is not outage:  # Those who queued behind it do not each wait as long.
            raise Unavailable(*live.outage.args)
        try:
            return await _until_written(service, live, plan, seat, ticket, slow)
        except Unavailable as error:
            live.outage = Unavailable(*error.args)
            raise


async def _until_written(
    service: Service,
    live: Live,
    plan: Plan,
    seat: Callable[[Standing], str] | None,
    ticket: Ticket | None,
    slow: bool,
) -> Written:
    if live.is_claimed:
        await service.claims.give_way(live)
    before, is_fresh, checkpoints, has_claimed = live.standing, False, True, False
    try:
        while True:
            began = time.monotonic()
            failure: Exception | None = None
            try:
                change = await asyncio.to_thread(plan, before) if slow else plan(before)
                rows = _rows(live, change, checkpoints)
                if ticket and seat:
                    span = before.seq + 1, before.seq + len(change.steps)
                    rows.append(ticket.receipt(live.archive.streams, seat(before), *span))
                if rows:
                    await service.writer.append(rows)
                if rows or is_fresh:
                    return _publish(service, live, Written(before, change, change.leads_to(before)))
            except Refusal as error:
                if is_fresh:
                    raise
                failure = error
            except Conflict as error:
                failure = error
                service.metrics.races_lost.inc()
                if is_fresh:
                    has_claimed = True
                    await service.claims.claim(live, time.monotonic() - began)
            await service.cache.refresh(live)
            # Taken before the key is looked up, so that it cannot hold what the key has already done.
            tried, before, is_fresh = before, live.standing, True
            if ticket and seat:
                await require_unused(service, live, ticket, seat(before))
            if failure and before.tips == tried.tips:
                if isinstance(failure, Refusal):
                    raise failure
                if not checkpoints:
                    raise Unavailable("The store holds rows that are ahead of this session's log.")
                checkpoints = False  # Nothing moved, so a stale checkpoint was in the way.
    except Unavailable:
        has_claimed = False  # It will lapse, and the answer must not wait for the store again.
        raise
    finally:
        if has_claimed:
            await service.claims.release(live)


def _rows(live: Live, change: Change, checkpoints: bool) -> list[Row]:
    rows = [*rows_of(live.archive.streams, change.steps, checkpoints=checkpoints), *change.rows]
    return [*rows, change.campaign.row()] if change.campaign else rows


async def require_unused(service: Service, live: Live, ticket: Ticket, seat: str) -> None:
    if span := await service.cache.read(ticket.redeemed, service.store, live.archive.streams, seat):
        raise Repeated(*span)


def _publish(service: Service, live: Live, written: Written) -> Written:
    steps = written.change.steps
    live.move_to(written.after)
    for step in steps[-RECENT_GAMES:]:
        live.archive.remember(step.session.outline.timeline.tip, step.session.game)
    service.hub.tell(live, steps)
    service.claims.wrote(live)
    service.bell.ring(written.after.id, written.after.seq)
    return written
