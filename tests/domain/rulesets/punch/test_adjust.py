from itertools import permutations

import pytest

from tests.support.punch import battleground, shows


def test_the_eraser_sets_a_status_with_no_side_effect():
    table = battleground()
    table.gm("adjust", character="hugh", set={"rank": 5, "bonus.survie": 0, "bonus.Tir": 6, "private": 1})
    shows(table.status("hugh"), rank=5, initiative_malus=-2, owed=0, bonus={"Tir": 6}, reserve=5, private=1)


def test_the_eraser_sets_the_table():
    table = battleground()
    table.gm("adjust", set={"pool": 9, "complications": 2, "phase": "downtime"})
    shows(table["table"], pool=9, complications=2, phase="downtime")
    shows(table.status("hugh"), reserve=5)


def test_the_eraser_renames_the_borrowed_atout_once_it_is_empty():
    table = battleground()
    table.gm("adjust", character="hugh", set={"borrowed": "Plongée", "bonus.plongee": 1})
    assert table.status("hugh")["bonus"]["Plongée"] == 1
    assert table.gm.refused("adjust", character="hugh", set={"borrowed": None}) == "invalid"
    assert table.gm.refused("adjust", character="hugh", set={"bonus.Plongée": 2}) == "invalid"


@pytest.mark.parametrize("paths", list(permutations(["bonus.Plongée", "borrowed", "bonus.Nage"])))
def test_the_order_of_the_paths_does_not_matter(paths):
    table = battleground()
    table.gm("adjust", character="hugh", set={"bonus.Plongée": 1, "borrowed": "Plongée"})
    values = {"bonus.Plongée": 0, "borrowed": "Nage", "bonus.Nage": 1}
    table.gm("adjust", character="hugh", set={path: values[path] for path in paths})
    shows(table.status("hugh"), borrowed="Nage", bonus={"Survie": 2, "Tir": 3, "Nage": 1})


def test_no_more_is_owed_than_lies_on_atouts():
    table = battleground()
    assert table.gm.refused("adjust", character="hugh", set={"owed": 4, "bonus.Tir": 0}) == "invalid"
    table.gm("adjust", character="hugh", set={"owed": 4})
    table.gm("adjust", character="hugh", set={"bonus.Tir": 0})
    shows(table.status("hugh"), owed=2)


@pytest.mark.parametrize(
    ("character", "values"),
    [
        ("hugh", {"rank": 7}),
        ("goon", {"rank": 4}),
        ("goon", {"reserve": 1}),
        ("hugh", {"bonus.Tir": 7}),
        ("hugh", {"bonus.Ruse": 1}),
        ("hugh", {"owed": 6}),
        ("hugh", {"borrowed": "tir"}),
        ("hugh", {"borrowed": 3}),
        ("hugh", {"actions_used": 1}),
        ("hugh", {"initiative_malus": -1}),
        (None, {"pool": -1}),
        (None, {"phase": ["lunch"]}),
        (None, {"hits": {}}),
    ],
)
def test_a_value_out_of_bounds_or_derived_is_invalid(character, values):
    assert battleground().gm.refused("adjust", character=character, set=values) == "invalid"
