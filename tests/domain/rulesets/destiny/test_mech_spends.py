import pytest

from tests.support.destiny import MISS, duel, fire, mech, pi, some

HEAD = [6, 6]


@pytest.fixture
def under_fire():
    """It is the baron's turn."""
    table = duel()
    table.end_turns("ada")
    return table


def test_the_head_takes_one_from_each_group_and_the_pilot_three_once():
    table = duel()
    salvo = fire(table, "ada", "baron", "Rack", missiles=[3, 6, 6], location=HEAD, location_2=HEAD)
    assert (mech(table, "baron")["armor"]["head"], table.status("baron")["physical"]) == (1, 3)
    assert salvo.one("consciousness_checked").needed == 5


def test_a_head_shot_puts_all_the_attacks_damage_on_the_head_and_the_pilots_wound_stays():
    table = duel()
    fire(table, "ada", "baron", "Rack", missiles=[2, 6, 6], location=[1, 2], location_2=HEAD)
    table.ana("destiny.head_shot", character="ada")
    assert some(mech(table, "baron")["armor"], "head", "right_arm") == (0, 2)
    assert (mech(table, "baron")["destroyed"], table.status("baron")["physical"], pi(table)) == (
        False,
        3,
        (7, 2, 3),
    )
    assert table.ana.refused("destiny.head_shot", character="ada") == "no_reaction"


def test_a_head_shot_needs_ones_own_hit_on_the_head_with_no_damage_since():
    table = duel()
    fire(table, "ada", "baron")
    assert table.ana.refused("destiny.head_shot", character="ada") == "no_reaction"
    fire(table, "ada", "baron", "Laser", location=HEAD)
    assert table.gm.refused("destiny.head_shot", character="baron") == "no_reaction"
    fire(table, "ada", "baron", "Laser", **MISS)
    table.ana("destiny.head_shot", character="ada")
    table.gm("undo")
    fire(table, "ada", "baron", "Kick", "pointblank")
    assert table.ana.refused("destiny.head_shot", character="ada") == "no_reaction"


def test_edge_can_turn_a_miss_into_a_head_hit_and_a_pi_make_it_fatal():
    table = duel()
    fire(table, "ada", "baron", attack=[1, 1], defence=[3, 3])
    table.ana("destiny.edge", character="ada", reroll="both", dice={"reroll": [6, 6], "location": HEAD})
    table.ana("destiny.head_shot", character="ada")
    assert table["characters.baron.out"]


def test_edge_can_take_back_the_shot_that_destroyed_a_mech(under_fire):
    before = under_fire.status("ada")
    fire(under_fire, "baron", "ada", attack=[3, 3], location=HEAD, consciousness=[1, 1])
    assert under_fire.gm("destiny.head_shot", character="baron").one("pi_spent").against == "ana"
    under_fire.ana("destiny.edge", character="ada", reroll="both", dice={"reroll": [6, 6]})
    assert under_fire.status("ada") == before | {"edge": 0}


def test_ejection_costs_all_ones_pi_and_escapes_certain_death(under_fire):
    under_fire.gm("destiny.wound", character="ada", amount=20, location="torso")
    under_fire.end_turns("baron", "baron")
    under_fire.ana("destiny.eject", character="ada")
    assert some(under_fire.status("ada"), "dead", "mounted") == (False, False)
    assert (pi(under_fire), under_fire.order()) == ((11, 0, 3), [(["baron"], 4)])
    assert under_fire.ana.refused("destiny.mount", characters=["ada"]) == "no_effect"


def test_ejection_costs_one_pi_at_least():
    table = duel()
    table.gm("adjust", set={"pi.ana": 0})
    assert table.ana.refused("destiny.eject", character="ada") == "pi_short"


def test_it_is_too_late_to_eject_once_the_combat_has_ended():
    table = duel()
    table.gm("destiny.wound", character="ada", amount=20, location="torso")
    table.gm("end_combat")
    assert table.ana.refused("destiny.eject", character="ada") == "character_out"


def test_the_gm_ejects_for_all_that_the_round_still_allows():
    table = duel()
    assert table.gm("destiny.eject", character="baron").one("pi_spent").points == 2
    table.gm("undo")
    table.gm("destiny.spend", text="Fog", points=2)
    assert table.gm.refused("destiny.eject", character="baron") == "gm_round_cap"


def test_who_ejects_in_their_turn_passes_it_on():
    table = duel()
    table.ana("destiny.eject", character="ada")
    assert table["combat.active"] == ["baron"]


def test_pushing_is_a_walk_that_costs_no_movement_point():
    table = duel()
    assert table.gm.refused("destiny.push", character="baron") == "not_your_turn"
    assert table.ana("destiny.push", character="ada").one("piloted").gait == "walk"
    assert (mech(table, "ada")["points"], pi(table)) == (3, (7, 2, 3))


def test_fighting_on_adds_wil_to_a_failed_consciousness_check(under_fire):
    assert under_fire.ana.refused("destiny.fight_on", character="ada") == "no_effect"
    fire(under_fire, "baron", "ada", location=HEAD, consciousness=[1, 1])
    assert (under_fire.status("ada")["conscious"], under_fire["characters.ada.out"]) == (False, False)
    under_fire.ana("destiny.fight_on", character="ada")
    assert (under_fire.status("ada")["conscious"], pi(under_fire)) == (True, (7, 2, 3))
    assert under_fire.ana.refused("destiny.fight_on", character="ada") == "no_effect"


def test_one_whose_wil_is_not_enough_keeps_their_pi_and_checks_again_as_their_turn_ends(under_fire):
    under_fire.gm("destiny.wound", character="ada", amount=3, track="physical")
    fire(under_fire, "baron", "ada", location=HEAD, consciousness=[1, 2])
    assert under_fire.ana.refused("destiny.fight_on", character="ada") == "no_effect"
    under_fire.end_turns("baron")
    under_fire.ana("end_turn", character="ada", dice={"consciousness:ada": [3, 4]})
    assert under_fire.status("ada")["conscious"]


def test_care_wakes_a_pilot_once_the_combat_is_over(under_fire):
    fire(under_fire, "baron", "ada", location=HEAD, consciousness=[1, 1])
    under_fire.ana("destiny.first_aid", character="ada", track="physical")
    assert not under_fire.status("ada")["conscious"]
    assert under_fire.ana.refused("destiny.mount", characters=["ada"], mounted=False) == "no_action_left"
    under_fire.gm("end_combat")
    under_fire.gm("destiny.heal", character="ada", track="physical", amount=1)
    assert under_fire.status("ada")["conscious"]


def test_support_strikes_a_mech_at_a_rolled_location():
    table = duel()
    table.ben("destiny.pledge")
    table.gm("destiny.call_support", text="Artillery", target="baron", damage=2, dice={"location": [4, 5]})
    assert mech(table, "baron")["armor"]["left_leg"] == 0


def test_a_player_mounts_only_their_own_pilot():
    table = duel()
    assert table.ana.refused("destiny.mount", characters=["ada", "baron"], mounted=False) == "forbidden"
    table.ana("destiny.mount", characters=["ada"], mounted=False)
    assert not table.status("ada")["mounted"]


def test_a_hit_on_the_head_does_not_wake_a_pilot(under_fire):
    fire(under_fire, "baron", "ada", "Laser", location=HEAD, consciousness=[1, 1])
    fire(under_fire, "baron", "ada", "Laser", location=HEAD, consciousness=[6, 6])
    assert some(under_fire.status("ada"), "physical", "conscious") == (6, False)


def test_a_pilot_who_came_round_stays_awake_when_a_later_hit_is_taken_back(under_fire):
    fire(under_fire, "baron", "ada", "Laser", location=HEAD, consciousness=[1, 1])
    fire(under_fire, "baron", "ada", attack=[1, 1], defence=[1, 1])
    under_fire.ana("destiny.fight_on", character="ada")
    assert under_fire.ana("destiny.edge", character="ada", reroll="both", dice={"reroll": [6, 6]}).one(
        "hit_withdrawn"
    )
    assert under_fire.status("ada")["conscious"]


def test_a_pilot_may_eject_from_a_mech_that_the_gm_marked_as_destroyed():
    table = duel()
    table.gm("adjust", character="ada", set={"mech.destroyed": True, "dead": True})
    table.ana("destiny.eject", character="ada")
    assert some(table.status("ada"), "dead", "mounted") == (False, False)
