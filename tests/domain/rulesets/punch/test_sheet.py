import pytest

from projections.rulesets.punch import PUNCH
from tests.support.punch import CARBINE, acting, battleground, downtime, send, shows


def test_a_sheet_is_read_in_french_in_any_letter_case():
    table = downtime()
    sheet = {"Type": "PIÉTAILLE", "Armes": [{"Nom": "Batte", "Seuil de Défense": "3", "blessures": "2,0"}]}
    table.gm("punch.add_character", name="Thug", sheet=sheet)
    weapons = [{"name": "Batte", "defence": 3, "wounds": 2}]
    assert table["characters.thug.sheet"] == {"kind": "pietaille", "weapons": weapons}


@pytest.mark.parametrize(
    ("sheet", "field"),
    [
        ({"kind": "pietaille", "atouts": ["Tir"]}, "sheet.atouts"),
        ({"kind": "boss"}, "sheet.kind"),
        ({"atouts": ["Gilet pare-balles", "gilet pare balles"]}, "sheet.atouts"),
        ({"weapons": [CARBINE, CARBINE]}, "sheet.weapons"),
        ({"weapons": [CARBINE | {"defence": 7}]}, "sheet.weapons.0.defence"),
        ({"weapons": [{"name": "Batte"}]}, "sheet.weapons.0.defence"),
        ({"weapons": [CARBINE | {"wounds": 0}]}, "sheet.weapons.0.wounds"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_field_named(sheet, field):
    refusal = downtime().gm.refusal("punch.add_character", name="Thug", sheet=sheet)
    assert [fault.field for fault in refusal.faults] == [field]


@pytest.mark.parametrize("example", PUNCH.ruleset.examples)
def test_every_example_comes_armed(example):
    table = downtime()
    table.gm("punch.add_character", name="New", like=example)
    weapon = table["characters.new.sheet.weapons"][0]["name"]
    assert table.gm("punch.attack", character="new", target="hugh", weapon=weapon).one("action_resolved")


def test_dice_follow_a_respelt_atout_and_leave_a_dropped_one_for_the_reserve():
    table = battleground()
    table.ana("punch.edit_character", character="hugh", sheet={"atouts": ["SURVIE"]})
    shows(table.status("hugh"), bonus={"SURVIE": 2}, reserve=8)
    assert send(table.gm, acting("hugh", [1, 4], bonus={"survie": 1})).one("action_resolved").success


def test_dropping_an_atout_does_not_dodge_a_debt():
    table = battleground()
    table.gm("punch.wound", character="hugh", ranks=5)
    table.ana("punch.edit_character", character="hugh", sheet={"atouts": []})
    shows(table.status("hugh"), bonus={}, owed=0, reserve=7)


def test_a_borrowed_atout_that_is_learnt_is_no_longer_borrowed():
    table = downtime()
    table.ana("punch.allocate", character="hugh", atouts={"Plongée": 1})
    table.ana("punch.edit_character", character="hugh", sheet={"atouts": ["Plongee"]})
    shows(table.status("hugh"), bonus={"Plongee": 1}, borrowed=None)


def test_one_who_becomes_pietaille_loses_their_dice_and_keeps_their_wounds():
    table = battleground()
    table.gm("punch.wound", character="hugh", ranks=4)
    table.gm("punch.edit_character", character="hugh", sheet={"kind": "pietaille", "atouts": None})
    shows(table.status("hugh"), rank=3, state="out", bonus={}, reserve=0, owed=0)
    table.gm("punch.edit_character", character="hugh", sheet={"kind": "contractor"})
    shows(table.status("hugh"), rank=4, state="wounded")
