"""A small P.U.N.C.H. table that the tests of its rules and of its presenter start from."""

from projections.rulesets.punch import PUNCH
from tests.support.table import Table

CARBINE = {"name": "Carabine légère", "defence": 5, "wounds": 2}


def downtime(**options):
    """Ana plays Hugh, who has earned 10 dice, and Ben plays Bo. Goon is Piétaille, and Chief a contractor."""
    table = Table(PUNCH, players=["ana", "ben"], **options)
    table.ana("punch.add_character", name="Hugh", sheet={"atouts": ["Survie", "Tir"], "weapons": [CARBINE]})
    table.ben("punch.add_character", name="Bo", sheet={"atouts": ["Esquive"], "weapons": [CARBINE]})
    table.gm("punch.add_character", name="Goon", sheet={"kind": "pietaille", "weapons": [CARBINE]})
    table.gm("punch.add_character", name="Chief", sheet={"atouts": ["Ruse"], "weapons": [CARBINE]})
    table.gm("punch.award_dice", character="hugh", count=10)
    return table


def battleground(pool=5, **options):
    """Hugh has 2 dice on Survie, 3 on Tir and 5 in reserve."""
    table = downtime(**options)
    table.ana("punch.allocate", character="hugh", atouts={"Survie": 2, "Tir": 3})
    table.gm("punch.start_battleground", pool=pool)
    return table


def fight(table, **dice):
    faces = {f"initiative:{id}": [die] for id, die in dice.items()}
    return table.gm("punch.start_combat", characters=list(dice), dice=faces)


def acting(character, faces=None, **fields):
    dice = {"dice": {"action": faces}} if faces else {}
    return {"type": "punch.act", "character": character, "difficulty": "standard"} | dice | fields


def attacking(character, target, faces=None, defence=None, **fields):
    dice = {purpose: each for purpose, each in [("action", faces), ("defence", defence)] if each}
    aim = {"targets": target} if isinstance(target, list) else {"target": target}
    attack = {"type": "punch.attack", "character": character, "weapon": CARBINE["name"]}
    return attack | aim | ({"dice": dice} if dice else {}) | fields


def send(seat, command):
    return seat.table.send(seat.id, command)


def refused(seat, command):
    return seat.refused(command["type"], **{key: value for key, value in command.items() if key != "type"})


def shows(view, **expected):
    assert {key: view[key] for key in expected} == expected
