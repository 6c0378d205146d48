import pytest

from tests.support.destiny import add, fight, initiative, pi, squad, start


def score(**sheet):
    table = squad()
    add(table, "solo", **sheet)
    return start(table, solo=7).order()[0][1] - 7


@pytest.mark.parametrize(("level", "bonus"), [("Bleu", -1), ("Aguerri", 0), ("Vétéran", 1), ("Élite", 2)])
def test_experience_counts_for_initiative(level, bonus):
    assert score(experience=level) == bonus


@pytest.mark.parametrize(
    ("traits", "bonus"),
    [
        (["Good Hearing"], 1),
        (["Good Hearing", "good-vision"], 2),
        (["Combat Sense"], 2),
        (["Bad Hearing", "Poor Vision"], -2),
        (["Bad Hearing", "Poor Hearing"], -1),
        (["Combat Paralysis"], -2),
        (["Bonne ouïe", "Left-handed"], 1),
    ],
)
def test_traits_count_for_initiative(traits, bonus):
    assert score(traits=traits) == bonus


def test_the_tactics_level_counts_without_its_attribute():
    assert score(skills={"Tactics": 3, "Leadership": 1}) == 3


@pytest.mark.parametrize(
    ("leader", "order"), [("chief", (["chief", "guard"], 9)), (None, (["guard", "chief"], 7))]
)
def test_a_leader_uses_leadership_in_place_of_tactics_and_the_group_acts_with_them(leader, order):
    table = squad()
    add(table, "chief", skills={"Tactics": 5, "Leadership": 2})
    groups = [{"characters": ["guard", "chief"], "leader": leader}]
    table.gm("destiny.start_combat", groups=groups, roll=True, dice=initiative(**{order[0][0]: 7}))
    assert (table.order(), table["combat.active"]) == ([order], order[0])


@pytest.fixture
def preparing():
    table = squad()
    table.gm("destiny.start_combat", characters=["ada", "bo", "guard"])
    return table


def test_each_pi_spent_adds_one_to_initiative(preparing):
    assert (preparing["combat.phase"], preparing["combat.round"], preparing["combat.active"]) == (
        "prepare",
        1,
        [],
    )
    preparing.ben("destiny.boost", character="bo", points=2)
    preparing.ben("destiny.boost", character="bo")
    preparing.gm("destiny.roll_initiative", dice=initiative(ada=8, bo=6, guard=7))
    assert (preparing.order(), pi(preparing)) == ([(["bo"], 9), (["ada"], 8), (["guard"], 7)], (7, 3, 0))


def test_a_player_rolls_their_own_initiative_once_and_boosts_only_before(preparing):
    preparing.ana("destiny.initiative", character="ada", dice=initiative(ada=2))
    assert preparing.ana.refused("destiny.initiative", character="ada") == "no_effect"
    assert preparing.ana.refused("destiny.boost", character="ada") == "no_effect"
    assert preparing.ana.refused("destiny.move", character="ada", squares=1) == "wrong_phase"
    assert set(preparing.gm("destiny.roll_initiative").rolls) == {"initiative:bo", "initiative:guard"}
    assert preparing.ben.refused("destiny.boost", character="bo") == "wrong_phase"
    assert preparing.gm.refused("destiny.roll_initiative") == "wrong_phase"


def test_a_sheet_corrected_before_the_roll_counts(preparing):
    preparing.ana("destiny.edit_character", character="ada", sheet={"experience": "elite"})
    rolled = preparing.ana("destiny.initiative", character="ada", dice=initiative(ada=2))
    assert rolled.one("initiative_rolled").total == 4


def test_who_joins_before_the_roll_may_still_boost(preparing):
    add(preparing, "late")
    assert not preparing.gm("destiny.join_combat", characters=["late"]).rolls
    preparing.gm("destiny.boost", character="late")
    preparing.gm("destiny.roll_initiative", dice=initiative(late=12, ada=2, bo=2, guard=2))
    assert preparing.order()[0] == (["late"], 13)


def test_a_ruled_boost_after_the_roll_moves_the_slot():
    table = fight()
    table.gm("destiny.boost", character="bo", points=3, ruling=True)
    assert table.order() == [(["ada"], 10), (["bo"], 7), (["guard"], 7)]


def test_ties_go_to_edge_then_reflexes_then_the_order_given():
    table = squad()
    add(table, "quick", attributes={"ref": 5})
    add(table, "twin")
    start(table, twin=7, guard=7, quick=7, bo=7, ada=7)
    assert [ids for ids, _ in table.order()] == [["ada"], ["bo"], ["quick"], ["twin"], ["guard"]]


def test_initiative_is_kept_for_the_whole_combat():
    table = fight()
    before = table.order()
    table.gm("destiny.wound", character="ada", amount=9)
    table.end_turns("ada", "guard")
    assert not table.ben("end_turn", character="bo").rolls
    assert (table.order(), table["combat.active"]) == (before, ["ada"])


def test_a_table_may_keep_the_score_and_roll_again_each_round():
    table = squad(initiative_each_round=True)
    table.gm("destiny.start_combat", characters=["ada", "bo"])
    table.ben("destiny.boost", character="bo")
    table.gm("destiny.roll_initiative", dice=initiative(ada=9, bo=2))
    table.ben("destiny.edit_character", character="bo", sheet={"experience": "elite"})
    table.end_turns("ada")
    table.gm("end_turn", character="bo", dice=initiative(ada=5, bo=5))
    assert (table.order(), table["combat.active"]) == ([(["bo"], 6), (["ada"], 5)], ["bo"])


def test_who_joins_a_round_that_stands_still_rolls_once():
    table = start(squad(initiative_each_round=True), guard=2)
    table.gm("destiny.wound", character="guard", amount=11)
    table.end_turns("guard")
    table.gm("destiny.join_combat", characters=["ada"], dice=initiative(ada=12, guard=3))
    assert (table["combat.round"], table.order()) == (2, [(["ada"], 12), (["guard"], 3)])


@pytest.mark.parametrize(("total", "next"), [(6, "late"), (9, "bo")])
def test_a_newcomer_acts_this_round_only_if_their_place_is_still_to_come(total, next):
    table = fight()
    add(table, "late")
    table.end_turns("ada")
    table.gm("destiny.join_combat", characters=["late"], dice=initiative(late=total))
    table.end_turns("guard")
    assert table["combat.active"] == [next]


@pytest.mark.parametrize(
    "sides", [{}, {"characters": ["ada"], "groups": [{"characters": ["bo"], "leader": "ada"}]}]
)
def test_a_combat_needs_fighters_each_named_once(sides):
    assert squad().gm.refused("destiny.start_combat", **sides) == "invalid"


def test_a_leader_who_leaves_and_comes_back_alone_acts_apart_from_their_group():
    table = squad()
    groups = [{"characters": ["bo"], "leader": "guard"}]
    table.gm(
        "destiny.start_combat", characters=["ada"], groups=groups, roll=True, dice=initiative(ada=12, guard=8)
    )
    table.gm("leave_combat", character="guard")
    table.gm("destiny.join_combat", characters=["guard"], dice=initiative(guard=3))
    table.end_turns("ada")
    assert table["combat.active"] == ["bo"]
