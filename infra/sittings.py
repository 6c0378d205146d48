"""Opening a session, going on to the next, and deleting one."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from domain import lifecycle
from domain.forms import HouseRules
from domain.refusals import Refusal
from domain.ruleset import AnyRuleset
from domain.seats import GM
from infra.campaign import Campaign, InvitedRole, new_invites, new_token, read_campaign
from infra.catalogue import Listing, new_id
from infra.change import Change, moment, rows_of
from infra.layout import CATALOGUE, Streams, campaign_stream, slot
from infra.loop import transact
from infra.service import Service
from infra.standing import Bearer, Standing
from infra.store import Conflict, Row, Store


class Opened(NamedTuple):
    id: str
    token: str
    invites: dict[InvitedRole, str]


def founding(id: str, ruleset: str) -> tuple[Opened, list[Row]]:
    """The rows that make a log the first session of a new campaign. They go in one append with it."""
    opened = Opened(id, new_token(), new_invites())
    campaign = Campaign(id=new_id(), sessions=(id,)).with_token(GM, opened.token).with_invites(opened.invites)
    return opened, [Listing(id, campaign.id, ruleset).row(), campaign.revised().row()]


async def open_session(service: Service, ruleset: AnyRuleset, name: str, options: HouseRules) -> Opened:
    opened, rows = founding(new_id(), ruleset.name)
    step = lifecycle.open_session(ruleset, opened.id, name, options, moment())
    await service.writer.append([*rows, *rows_of(Streams.of(opened.id), [step])])
    return opened


async def open_next(service: Service, id: str, bearer: Bearer, name: str) -> str:
    def plan(standing: Standing) -> Change:
        standing.require_gm(bearer)
        if standing.next:
            return Change()
        last, campaign, following = standing.session, standing.campaign, new_id()
        closing = [] if last.outline.closed else [lifecycle.close(last, moment(standing.seed))]
        last = closing[0].session if closing else last
        opening = lifecycle.open_next(last, id, following, name, moment(), campaign.left)
        listing = Listing(following, campaign.id, last.ruleset.name)
        campaign = campaign.but(sessions=(*campaign.sessions, following), left={})
        return Change(
            closing, campaign.revised(), [listing.row(), *rows_of(Streams.of(following), [opening])]
        )

    written = await transact(service, await service.cache.get(id), plan, slow=True)
    assert written.after.next
    return written.after.next


async def delete_session(service: Service, id: str, bearer: Bearer, *, even_open: bool = False) -> None:
    standing = (await service.cache.fresh(id)).standing
    standing.require_gm(bearer)
    if not (standing.session.outline.closed or even_open):
        raise Refusal("session_open", "Close the session before deleting it.")
    await asyncio.to_thread(_erase, service.store, id, standing.campaign.id)
    service.cache.forget(id)
    service.hub.hurry()
    service.bell.ring(id, 0)


def _erase(store: Store, id: str, campaign_id: str) -> None:
    """The campaign lets go first, so that a crash half-way leaves a session that can be deleted again."""
    while True:
        campaign = read_campaign(store, campaign_id)
        campaign = campaign.but(sessions=tuple(each for each in campaign.sessions if each != id)).revised()
        try:
            store.append([campaign.row()])
            break
        except Conflict:
            continue
    stream = campaign_stream(campaign_id)
    streams: Sequence[str] = [*Streams.of(id), *([] if campaign.sessions else [stream])]
    older = [(stream, row.version) for row in store.read(stream, upto=campaign.version - 1)]
    store.erase(streams, [(CATALOGUE, slot(id)), *older])
