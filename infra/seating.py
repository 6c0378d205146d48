"""Seats, their tokens and the invites that give them."""

from domain import lifecycle
from domain.refusals import Refusal
from domain.seats import GM, Role
from infra.campaign import InvitedRole, hashed, new_invites, new_token
from infra.change import Change, moment
from infra.loop import transact
from infra.service import Service
from infra.standing import Bearer, Standing


def invited_as(standing: Standing, token: str) -> InvitedRole | None:
    """The role that an invite gives, or None for the GM's token. Any other is refused."""
    role = standing.campaign.invites.get(hashed(token))
    if role is None:
        standing.require_gm(token)
    return role


async def take_seat(
    service: Service, id: str, bearer: str, name: str, seat: str | None, role: Role | None
) -> tuple[str, str]:
    """The new seat's id and token."""
    token = new_token()

    def plan(standing: Standing) -> Change:
        invited = invited_as(standing, bearer)
        standing.require_open()
        by = None if invited else GM
        step = lifecycle.take_seat(standing.session, by, name, seat, invited or role or "player", moment())
        return Change([step], standing.campaign.with_token(step.entry.command["id"], token).revised())

    written = await transact(service, await service.cache.get(id), plan)
    return written.change.steps[0].entry.command["id"], token


async def reissue_token(service: Service, id: str, bearer: Bearer, seat: str) -> str:
    token = new_token()
    await _replace_token(service, id, bearer, seat, token)
    return token


async def remove_seat(service: Service, id: str, bearer: Bearer, seat: str) -> None:
    await _replace_token(service, id, bearer, seat, None)


async def renew_invites(service: Service, id: str, bearer: Bearer) -> dict[InvitedRole, str]:
    invites = new_invites()

    def plan(standing: Standing) -> Change:
        standing.require_gm(bearer)
        return Change(campaign=standing.campaign.with_invites(invites).revised())

    await transact(service, await service.cache.get(id), plan)
    return invites


class _CampaignWentOn(Exception):
    pass


async def _replace_token(service: Service, id: str, bearer: Bearer, seat: str, token: str | None) -> None:
    """Logged in the campaign's last session, the only one that can be open: no worker can then miss it."""

    def plan(standing: Standing) -> Change:
        standing.require_gm(bearer)
        if standing.next:
            raise _CampaignWentOn
        session, campaign = standing.session, standing.campaign.without_tokens(seat)
        if seat not in session.outline.roster.seats:
            raise Refusal("not_found", "Nobody sits at “{seat}”.", seat=seat)
        if token:
            campaign = campaign.with_token(seat, token)
        elif seat == GM:
            raise Refusal("forbidden", "The GM cannot leave. Give that seat a new token instead.")
        if session.outline.closed:
            return Change(campaign=campaign.but(left=campaign.left | {seat: not token}).revised())
        if token:
            return Change([lifecycle.reissue_token(session, seat, moment())], campaign.revised())
        if session.outline.roster.seats[seat].left:
            return Change()
        return Change([lifecycle.remove_seat(session, seat, moment())], campaign.revised())

    while True:
        sessions = (await service.cache.fresh(id)).standing.campaign.sessions
        try:
            await transact(service, await service.cache.fresh(sessions[-1]), plan)
        except _CampaignWentOn:
            continue
        return service.hub.hurry()  # For streams of the campaign's earlier sessions.
