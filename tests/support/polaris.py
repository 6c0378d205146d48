"""The Polaris table that most tests start from."""

from projections.rulesets.polaris import POLARIS
from tests.support.table import Table

PISTOL = {"name": "Pistolet", "kind": "ranged", "skill": "Armes de poing", "damage": "2D10"}
KNIFE = {"name": "Couteau", "kind": "melee", "skill": "Combat armé", "damage": "1D10"}
SKILLS = {
    "Armes de poing": {"level": 10, "mastery": 3},
    "Combat armé": {"level": 12},
    "Esquive": {"level": 8},
}


def add(table, id, seat="gm", hidden=False, **sheet):
    sheet = {"reaction": 10, "skills": SKILLS, "weapons": [PISTOL, KNIFE]} | sheet
    return table.gm("polaris.add_character", name=id.title(), seat=seat, hidden=hidden, sheet=sheet)


def crew(**options):
    """Ada (Réaction 14), the pirate (10) and Bo (8), with no protection."""
    table = Table(POLARIS, **options)
    add(table, "ada", "ana", reaction=14)
    add(table, "bo", "ben", reaction=8)
    add(table, "pirate")
    return table


def declaring(table=None, **fields):
    table = table or crew()
    table.gm("polaris.start_combat", characters=list(table["characters"]), **fields)
    return table


def acting(table=None, **declarations):
    """A combat of everyone, once all have declared in their order."""
    table = declaring(table)
    while table["combat.phase"] == "declare":
        id = table["combat.active"][0]
        table.gm("polaris.declare", character=id, **declarations.get(id, {}))
    return table


def shot(character, target, die=1, damage=(5, 5), where=5, **fields):
    """By default a hit to the body for 10."""
    dice = {"attack": [die], "location": [where], "damage": list(damage)}
    return {"character": character, "target": target, "weapon": "Pistolet", "dice": dice} | fields


def blow(character, target, die=2, against=19, **fields):
    """By default a hit to the body for 6. The defender's blow would be 7 to the head."""
    dice = {"attack": [die], "location": [5], "damage": [6]}
    dice |= {"defence": [against], "counter.location": [1], "counter.damage": [7]}
    return {"character": character, "target": target, "weapon": "Couteau", "dice": dice} | fields


def wound(table, character, damage, location="body"):
    return table.gm("polaris.wound", character=character, damage=damage, location=location)


def boxes(table, character, location="body"):
    return {row: ticked for row, ticked in table.status(character)["wounds"][location].items() if ticked}


def wounds(played):
    return [(each.character, each.location, each.damage) for each in played.all("wound_taken")]


def targets(played):
    return [each.target for each in played.all("tested")]


def fault(refusal):
    """The field that an `invalid` names."""
    assert refusal.code == "invalid"
    return refusal.faults[0].field
