"""Sending a command: who may, how often, on which head, for real or as a trial."""

import asyncio
import os
from collections.abc import Collection, Sequence
from typing import NamedTuple

from domain.commands import Command
from domain.core.cast import AddCharacters
from domain.core.rewinding import Amend
from domain.decide import decide, looks_back
from domain.events import Event
from domain.log.entry import Entry
from domain.log.faces import SEED_BYTES
from domain.refusals import Refusal
from domain.seats import GM
from domain.session import Session
from infra.cache import Live
from infra.change import Change, moment
from infra.loop import Repeated, require_unused, transact
from infra.receipts import Ticket
from infra.service import Service
from infra.standing import Standing


class Order(NamedTuple):
    token: str
    body: object  # As parsed from JSON, or the refusal of a body that could not be.
    ticket: Ticket | None = None
    heads: Collection[int] | None = None  # From If-Match.
    dry_run: bool = False


class Sent(NamedTuple):
    live: Live
    seat: str
    session: Session  # After the entries.
    entries: list[tuple[Entry, Sequence[Event] | None]]
    amended: Session | None = None  # Before them, for an amend.


async def send(service: Service, id: str, order: Order) -> Sent:
    live, seat = await service.admit(id, order.token)
    ticket = None if order.dry_run else order.ticket
    try:
        try:
            await service.throttle.command(live.standing, seat)
            command = _read(live, order.body)
        except Refusal:
            await service.cache.refresh(live)
            live.standing.seat_of(order.token)
            if ticket:
                await require_unused(service, live, ticket, seat)
            raise
        return await (_try if order.dry_run else _write)(service, live, seat, command, order)
    except Repeated as repeated:
        return await asyncio.to_thread(_as_first_answered, live, seat, repeated)


def _read(live: Live, body: object) -> Command:
    if isinstance(body, Refusal):
        raise body
    return live.archive.ruleset.vocabulary.sent(body)


def _decide(live: Live, standing: Standing, command: Command, order: Order) -> Change:
    seat = standing.seat_of(order.token)
    if order.heads is not None and standing.seq not in order.heads:
        raise Refusal("stale", "The session has moved on, to entry {seq}.", seq=standing.seq).adding(
            seq=standing.seq
        )
    standing.require_open()
    return Change(decide(standing.session, live.archive, seat, command, moment(standing.seed)))


async def _write(service: Service, live: Live, seat: str, command: Command, order: Order) -> Sent:
    before, change, _ = await transact(
        service,
        live,
        lambda standing: _decide(live, standing, command, order),
        seat=lambda standing: standing.seat_of(order.token),
        ticket=order.ticket,
        slow=looks_back(command) or isinstance(command, AddCharacters),
    )
    return _sent(live, seat, command, before, change)


async def _try(service: Service, live: Live, seat: str, command: Command, order: Order) -> Sent:
    await service.cache.refresh(live)
    trial = live.standing._replace(seed=os.urandom(SEED_BYTES))
    change = await asyncio.to_thread(_decide, live, trial, command, order)
    return _sent(live, seat, command, trial, change) if seat == GM else Sent(live, seat, trial.session, [])


def _sent(live: Live, seat: str, command: Command, before: Standing, change: Change) -> Sent:
    amended = before.session if isinstance(command, Amend) else None
    return Sent(live, seat, change.steps[-1].session, [(s.entry, s.events) for s in change.steps], amended)


def _as_first_answered(live: Live, seat: str, repeated: Repeated) -> Sent:
    archive = live.archive
    entries = list(archive.between(repeated.first - 1, repeated.last))
    amended = archive.session_at(repeated.first - 1) if entries[0].of_type("amended") else None
    return Sent(live, seat, archive.session_at(repeated.last), [(entry, None) for entry in entries], amended)
