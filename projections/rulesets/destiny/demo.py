"""A raid to look around in. The script follows the dice, whatever they show."""

from pathlib import Path
from typing import Any

from domain.refusals import Phrase
from domain.rulesets.destiny.examples import EXAMPLES
from domain.rulesets.destiny.game import Game
from domain.rulesets.destiny.wounds import is_out
from domain.seats import GM
from domain.tabletop import Tabletop
from domain.value import Json
from projections.tongue import Tongue, catalogue

_SQUAD = [
    ("Camille", "ysolde", "Ysolde Marrec", "Scout"),
    ("Hugo", "okoro", Phrase("Sergeant Okoro"), "Sergeant"),
    ("Inès", "tam", "Doc Tamura", "Medic"),
]
_HEROES = [id for _, id, _, _ in _SQUAD]
_PATROL = ["brandt", "guard-1", "guard-2"]


def play_demo(table: Tabletop, tongue: Tongue) -> None:
    _set_the_scene(table, tongue)
    _send(table, GM, "start_combat", characters=_HEROES, groups=[{"characters": _PATROL, "leader": "brandt"}])
    _act(table, "ysolde", "boost")
    _act(table, "ysolde", "initiative")
    _send(table, GM, "roll_initiative")
    _play_round(table)
    _send(table, GM, "spend", text=tongue.say("The floodlights come on."), against="camille")
    _send(table, GM, "wound", character="tam", amount=9)
    table.send(GM, {"type": "undo", "reason": tongue.say("Wrong character")})
    _send(table, GM, "join_combat", characters=["sniper"])
    _send(table, GM, "award", seat="hugo")
    _play_round(table)
    _send(table, "camille", "pledge", points=1)
    _send(
        table,
        GM,
        "call_support",
        text=tongue.say("The DropShip strafes the yard."),
        target="brandt",
        damage=2,
    )
    _patch_up(table)
    while not set(_active(table)) & set(_HEROES):
        _end_turn(table, _active(table)[0])


def _set_the_scene(table: Tabletop, tongue: Tongue) -> None:
    for player, id, name, like in _SQUAD:
        table.seat(player)
        seat = list(table.session.outline.roster.seats)[-1]
        _send(table, seat, "add_character", id=id, name=tongue.word(name), **_like(like, tongue))
    _send(table, GM, "add_character", id="brandt", name="Lieutenant Brandt", **_like("Officer", tongue))
    _send(table, GM, "add_character", id="guard", name=tongue.say("Guard"), count=2, **_like("Guard", tongue))
    _send(table, GM, "add_character", id="sniper", name="Sniper", hidden=True, **_like("Sniper", tongue))
    table.send(
        GM,
        {
            "type": "note",
            "text": tongue.say("Night at the depot. A captured 'Mech stands in the far hangar."),
        },
    )
    _act(table, "ysolde", "test", skill="Stealth", against={"character": "guard-1", "skill": "Perception"})
    _act(table, "tam", "test", skill="Computers", difficulty="average")


def _like(example: str, tongue: Tongue) -> Json:
    """An example sheet, with its weapons named as the web table names them."""
    words = catalogue(Path(__file__).with_name("web"), tongue.language)
    weapons = [
        each | {"name": words.get(each["name"], each["name"])} for each in EXAMPLES[example]["weapons"]
    ]
    return {"like": example, "sheet": {"weapons": weapons}}


def _play_round(table: Tabletop) -> None:
    combat = _game(table).combat
    while combat and (now := _game(table).combat) and now.round == combat.round:
        _play_turn(table, _active(table)[0])


def _play_turn(table: Tabletop, id: str) -> None:
    game = _game(table)
    attacker = game.characters[id]
    foes = [each for each in (_HEROES if attacker.is_npc else _PATROL[::-1]) if _stands(table, each)]
    if not attacker.is_npc:
        _act(table, id, "move", squares=3)
    # The patrol spreads its fire, and never fells the last hero: the demo stops on a player's turn.
    if len(foes) > attacker.is_npc:
        target = foes[table.session.outline.seq % len(foes)] if attacker.is_npc else foes[0]
        _act(table, id, "attack", target=target, weapon=attacker.sheet.weapons[0].name, range="near")
        _react(table, id, target)
    _end_turn(table, id)


def _react(table: Tabletop, attacker: str, target: str) -> None:
    hit = _game(table).table.attacks[-1].success
    if attacker in _HEROES:
        if not hit:
            _act(table, attacker, "edge", reroll="lowest")
    elif hit and target == "tam":
        _act(table, "okoro", "interpose")
    elif target == "okoro":
        _act(table, "okoro", "riposte", weapon=_game(table).characters["okoro"].sheet.weapons[0].name)


def _patch_up(table: Tabletop) -> None:
    characters = _game(table).characters
    patient = max(_HEROES, key=lambda id: characters[id].status.wounds.physical)
    _act(table, "tam", "first_aid", target=patient, track="physical")


def _game(table: Tabletop) -> Game:
    return table.session.game


def _stands(table: Tabletop, id: str) -> bool:
    game = _game(table)
    return not is_out(game.options, game.characters[id])


def _active(table: Tabletop) -> tuple[str, ...]:
    combat = _game(table).combat
    return combat.active if combat else ()


def _send(table: Tabletop, by: str, type: str, /, **fields: Any) -> None:
    table.attempt(by, {"type": f"destiny.{type}", **fields})


def _act(table: Tabletop, id: str, type: str, /, **fields: Any) -> None:
    _send(table, _game(table).characters[id].seat, type, character=id, **fields)


def _end_turn(table: Tabletop, id: str) -> None:
    table.send(_game(table).characters[id].seat, {"type": "end_turn", "character": id})
