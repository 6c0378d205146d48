import pytest

from tests.support.destiny import MISS, add, fight, initiative, pi, squad

STEPS = {
    "move": ("destiny.move", {"squares": 1}),
    "attack": ("destiny.attack", {"target": "guard", "weapon": "Carbine", "dice": MISS}),
    "dash": ("destiny.dash", {}),
    "hold": ("destiny.hold", {}),
}


def played(table):
    """Who acts, in turn, until the round is over."""
    order, round = [], table["combat.round"]
    while table["combat.round"] == round:
        order += table["combat.active"]
        table.gm("end_turn", character=order[-1], whole_slot=True)
    return order


def test_ref_2_str_3_and_athletics_1_move_eleven_metres_or_seven_squares():
    table = squad()
    add(table, "runner", attributes={"ref": 2, "str": 3}, skills={"Athletics": 1})
    assert table.status("runner")["move"] == {"metres": 11, "squares": 7}
    table.gm("destiny.move", character="runner", squares=7)
    assert table.gm.refused("destiny.move", character="runner", squares=8) == "too_far"


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        ("move attack", "move attack hold"),
        ("attack move", "move attack"),
        ("move move", "move attack"),
        ("attack", "attack hold"),
        ("move", "hold"),
        ("move attack dash move", "move attack"),
        ("move move dash attack", "move attack"),
        ("dash dash move move move move", "move attack"),
    ],
)
def test_a_turn_is_a_move_and_an_action_in_either_order_or_two_moves_and_a_dash_adds_a_move(allowed, refused):
    table = fight()
    for type, fields in map(STEPS.get, allowed.split()):
        table.gm(type, character="ada", **fields)
    for type, fields in map(STEPS.get, refused.split()):
        assert table.gm.refused(type, character="ada", **fields) == "no_action_left"
    assert pi(table)[1] == 3 - allowed.count("dash")


def test_a_dash_is_for_ones_own_turn_and_is_not_kept_for_the_next():
    table = fight()
    assert table.ben.refused("destiny.dash", character="bo") == "not_your_turn"
    table.ana("destiny.dash", character="ada")
    played(table)
    for _ in range(2):
        table.ana("destiny.move", character="ada", squares=1)
    assert table.ana.refused("destiny.move", character="ada", squares=1) == "no_action_left"


def test_one_who_is_not_in_the_combat_needs_no_turn():
    table = fight()
    add(table, "clerk")
    assert all(table.gm("destiny.move", character="clerk", squares=6).one("moved") for _ in range(3))


@pytest.mark.parametrize(("diagonal", "farthest"), [(1, [6, 6]), (2, [3, 3])])
def test_a_move_to_a_position_is_measured_and_a_diagonal_counts_one(diagonal, farthest):
    table = squad(diagonal_squares=diagonal)
    table.ana("destiny.move", character="ada", to=[0, 0])
    assert table.ana.refused("destiny.move", character="ada", to=[farthest[0] + 1, farthest[1]]) == "too_far"
    table.ana("destiny.move", character="ada", to=farthest)
    assert table.status("ada")["position"] == farthest
    table.ana("destiny.move", character="ada", squares=1)
    assert table.status("ada")["position"] is None


def test_a_held_action_comes_after_another_character_and_the_order_does_not_change():
    table = fight()
    table.ana("destiny.hold", character="ada", after="guard")
    assert table["combat.holding"] == ["ada"]
    assert played(table) == ["guard", "ada", "bo"]
    assert played(table) == ["ada", "guard", "bo"]


def test_a_holder_waits_for_the_whole_slot():
    table = squad()
    add(table, "dog")
    groups = [{"characters": ["guard", "dog"]}]
    dice = initiative(ada=9, guard=6, bo=3)
    table.gm("destiny.start_combat", characters=["ada", "bo"], groups=groups, roll=True, dice=dice)
    table.ana("destiny.hold", character="ada", after="guard")
    table.end_turns("guard")
    assert played(table) == ["dog", "ada", "bo"]


def test_a_holder_who_resumes_acts_when_the_present_slot_has_finished():
    table = fight()
    assert table.ana.refused("destiny.resume", character="ada") == "no_effect"
    table.ana("destiny.hold", character="ada")
    table.ana("destiny.resume", character="ada")
    assert played(table) == ["guard", "ada", "bo"]


def test_those_who_wait_for_each_other_act_last_in_order_and_cannot_hold_again():
    table = fight()
    table.ana("destiny.hold", character="ada", after="guard")
    table.gm("destiny.hold", character="guard", after="ada")
    table.end_turns("bo")
    assert table.ana.refused("destiny.hold", character="ada") == "no_action_left"
    assert played(table) == ["ada", "guard"]


def test_one_holds_only_for_someone_still_to_act():
    table = fight()
    add(table, "clerk")
    table.end_turns("ada")
    for other in ("ada", "guard", "clerk"):
        assert table.gm.refused("destiny.hold", character="guard", after=other) == "no_effect"


def test_a_holder_still_acts_when_the_one_they_waited_for_is_gone():
    table = fight()
    table.ana("destiny.hold", character="ada", after="guard")
    table.gm("remove_character", character="guard")
    assert played(table) == ["bo", "ada"]


def test_a_holder_who_falls_is_passed_over():
    table = fight()
    table.ana("destiny.hold", character="ada")
    table.gm("destiny.wound", character="ada", amount=11)
    assert (played(table), table["combat.holding"]) == (["guard", "bo"], [])
