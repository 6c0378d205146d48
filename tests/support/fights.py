"""Skirmish tables for the tests of the core."""

from tests.support.skirmish import SKIRMISH
from tests.support.table import Table

ADD, EDIT, ATTACK = "skirmish.add_character", "skirmish.edit_character", "skirmish.attack"


def gathered(**options):
    """Ana plays Ada and Ben plays Bo. The GM has a guard and a hidden spy, and Sam watches."""
    table = Table(SKIRMISH, **options)
    table.seat("sam", "spectator")
    table.ana(ADD, name="Ada")
    table.ben(ADD, name="Bo")
    table.gm(ADD, name="Guard")
    table.gm(ADD, name="Spy", hidden=True)
    return table


def start(table, **initiatives):
    dice = {f"initiative:{id}": [face] for id, face in initiatives.items()}
    return table.gm("skirmish.start_combat", characters=list(initiatives), dice=dice)


def fight(**initiatives):
    """By default Ada, then the guard, then Bo."""
    table = gathered()
    start(table, **(initiatives or {"ada": 15, "guard": 10, "bo": 5}))
    return table


def hit(character, target, damage=3):
    return {"character": character, "target": target, "dice": {"attack": [10], "damage": [damage]}}


def hurt(character, damage):
    """An `adjust`. Ten fells anyone."""
    return {"character": character, "set": {"damage": damage}}


def turn(table):
    return table["combat.round"], table["combat.active"]


def fields_at_fault(refusal):
    assert refusal.code == "invalid"
    return [fault.field for fault in refusal.faults]
