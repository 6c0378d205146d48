import pytest

from tests.support.punch import acting, battleground, downtime, refused, send, shows


@pytest.mark.parametrize(
    ("id", "ranks", "state", "malus", "owed"),
    [
        ("hugh", 1, "grazed", 0, 0),
        ("hugh", 2, "grazed", 0, 0),
        ("hugh", 3, "exhausted", -1, 0),
        ("hugh", 4, "wounded", -1, 1),
        ("hugh", 5, "badly_wounded", -2, 3),
        ("hugh", 6, "out", -2, 3),
        ("goon", 1, "exhausted", -1, 0),
        ("goon", 2, "badly_wounded", -2, 0),
        ("goon", 3, "out", -2, 0),
    ],
)
def test_each_rank_has_its_malus_and_takes_its_dice_even_in_passing(id, ranks, state, malus, owed):
    table = battleground()
    table.gm("punch.wound", character=id, ranks=ranks)
    shows(table.status(id), rank=ranks, state=state, initiative_malus=malus, owed=owed)
    assert table[f"characters.{id}.out"] == (state == "out")


def test_ranks_stop_at_the_last():
    table = battleground()
    table.gm("punch.wound", character="goon", ranks=1)
    taken = table.gm("punch.wound", character="goon", ranks=9).one("wound_taken")
    assert (taken.ranks, taken.rank) == (2, 3)


def test_a_wound_takes_no_more_dice_than_lie_on_atouts_and_none_from_the_reserve():
    table = downtime()
    table.ana("punch.allocate", character="hugh", atouts={"Tir": 2})
    table.gm("punch.wound", character="hugh", ranks=5)
    shows(table.status("hugh"), owed=2, reserve=8)


def test_the_player_chooses_the_dice_to_lose_and_names_none_until_then():
    table = battleground()
    table.gm("punch.wound", character="hugh", ranks=5)
    table.ana("punch.discard", character="hugh", atouts={"survie": 2})
    assert refused(table.ana, acting("hugh", bonus={"Tir": 1})) == "discard_first"
    assert send(table.ana, acting("hugh")).rolls
    table.ana("punch.discard", character="hugh", atouts={"Tir": 1})
    shows(table.status("hugh"), owed=0, bonus={"Tir": 2})


@pytest.mark.parametrize(
    ("ranks", "atouts", "code"),
    [
        (3, {"Tir": 1}, "no_effect"),
        (4, {"Tir": 2}, "no_effect"),
        (5, {"Survie": 3}, "bonus_short"),
        (5, {"Ruse": 1}, "unknown_atout"),
    ],
)
def test_only_what_is_owed_and_held_can_be_discarded(ranks, atouts, code):
    table = battleground()
    table.gm("punch.wound", character="hugh", ranks=ranks)
    assert table.ana.refused("punch.discard", character="hugh", atouts=atouts) == code


def test_each_rank_taken_on_purpose_gives_a_private_die_and_costs_what_any_wound_does():
    table = battleground()
    table.ana("punch.push", character="hugh", ranks=4)
    shows(table.status("hugh"), rank=4, private=4, owed=1, initiative_malus=-1)


def test_nobody_pushes_to_the_last_rank_in_temps_mort_or_as_pietaille():
    table = battleground()
    assert table.gm.refused("punch.push", character="hugh", ranks=6, ruling=True) == "would_fall"
    assert table.gm.refused("punch.push", character="goon", ranks=1) == "no_effect"
    assert downtime().ana.refused("punch.push", character="hugh", ranks=1) == "wrong_phase"


def test_healing_stops_at_rank_zero_and_gives_no_dice_back():
    table = battleground()
    table.gm("punch.wound", character="hugh", ranks=6)
    assert table.gm("punch.heal", character="hugh", ranks=9).one("wound_healed").ranks == 6
    shows(table.status("hugh"), rank=0, state="unhurt", owed=3)
    assert table.gm.refused("punch.heal", character="hugh", ranks=1) == "no_effect"


def test_a_table_writes_its_own_ranks():
    table = battleground(contractor_ranks=[{"initiative_malus": -3, "dice_lost": 2}], private_per_rank=2)
    table.ana("punch.push", character="hugh", ranks=1)
    shows(table.status("hugh"), last_rank=2, initiative_malus=-3, owed=2, private=2)
