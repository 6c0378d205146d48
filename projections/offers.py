"""What a seat may do now. Each candidate is tried against the rules, so no rule is written twice."""

from collections.abc import Iterator
from dataclasses import replace

from domain import referee
from domain.combat import ACT
from domain.commands import GameCommand
from domain.decide import new_play
from domain.refusals import Refusal
from domain.seats import GM
from domain.session import Session
from domain.value import Json
from projections.offer import Offer
from projections.reader import Reader


def offers_for(session: Session, reader: Reader, character: str | None) -> list[Json]:
    """Reactions for all whom the reader plays; actions for `character`, or else for theirs who are active."""
    if session.outline.closed or session.outline.roster.seats[reader.seat].role == "spectator":
        return []
    narrowed = (_narrowed(session, reader, offer) for offer in _candidates(session, reader, character))
    return [_shown(offer) for offer in narrowed if offer]


def _candidates(session: Session, reader: Reader, character: str | None) -> Iterator[Offer]:
    game, (presenter, seat, tongue) = session.game, reader
    played = {id: each for id, each in game.characters.items() if seat in (GM, each.seat)}
    active = [id for id in reader.active(game) if id in played]
    for each in played.values():
        yield from presenter.reactions(game, each, tongue)
    for id in [character] if character else active if seat == GM else played:
        if id in played:
            yield from presenter.actions(game, played[id], tongue)
    if game.combat and game.combat.phase == ACT:
        for id in active:
            yield Offer(tongue.say("End turn"), {"type": "end_turn", "character": id}, "next")
        # An undo into the middle of an amend can stop where a round has no turn left.
        if all(turn.state == "over" for turn in game.combat.turns):
            yield Offer(tongue.say("Next round"), {"type": "move_on"}, "next")
    yield from presenter.table_actions(game, session.outline.roster, seat, tongue)
    if game.combat:
        yield Offer(tongue.say("End combat"), {"type": "end_combat"}, "table")


def _narrowed(session: Session, reader: Reader, offer: Offer) -> Offer | None:
    base = offer.command | dict(offer.ask)
    aims: list[Json] = [{}] if offer.targets is None else [{"target": id} for id in offer.targets]
    ways: list[Json] = [{}] if offer.choices is None else [choice.patch for choice in offer.choices]

    def allows(aim: Json, way: Json) -> bool:
        return _is_allowed(session, reader.seat, base | way | aim)

    aims = [aim for aim in aims if any(allows(aim, way) for way in ways)]
    if not aims:
        return None
    choices = [choice for choice in offer.choices or () if any(allows(aim, choice.patch) for aim in aims)]
    return replace(offer, targets=[aim["target"] for aim in aims if aim], choices=choices)


def _is_allowed(session: Session, seat: str, data: Json) -> bool:
    try:
        command = session.ruleset.vocabulary.sent(data)
        assert isinstance(command, GameCommand)
        referee.run(new_play(session, seat, command, seed=b""))  # No refusal depends on a die.
    except Refusal:
        return False
    return True


def _shown(offer: Offer) -> Json:
    return {
        "command": offer.command,
        "label": offer.label,
        "kind": offer.kind,
        "character": offer.command.get("character"),
        "cost": offer.cost,
        "ask": list(offer.ask),
        "targets": list(offer.targets or ()),
        "choices": [choice._asdict() for choice in offer.choices or ()],
    }
