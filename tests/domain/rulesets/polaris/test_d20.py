import pytest

from tests.support.polaris import crew, fault, targets, wound


def roll(table, *faces, character="ada", **fields):
    dice = {purpose: [face] for purpose, face in zip(["test", "test.fumble"], faces, strict=False)}
    return table.gm("polaris.test", character=character, dice=dice, **fields).one("tested")


def oppose(table, mine, theirs, **fields):
    against = {"character": "pirate", "skill": "Armes de poing"}
    dice = {"test": [mine], "against": [theirs]}
    return table.gm("polaris.opposed", character="ada", value=12, against=against, dice=dice, **fields)


@pytest.mark.parametrize(
    ("faces", "outcome", "margin", "modifier"),
    [
        pytest.param([6], "success", 6, 2, id="under the target succeeds by the die"),
        pytest.param([7], "critical", 10, 4, id="equal to it adds the mastery"),
        pytest.param([8], "failure", 1, 0, id="over it fails by the difference"),
        pytest.param([20, 8], "fumble", 21, -7, id="a 20 adds another d20"),
    ],
)
def test_skill_plus_modifier_is_the_target_of_a_d20(faces, outcome, margin, modifier):
    tested = roll(crew(), *faces, skill="ARMES-DE-POING", modifier=-3)
    assert (tested.target, tested.outcome, tested.margin, tested.modifier) == (7, outcome, margin, modifier)
    assert tested.skill == "Armes de poing"


def test_the_modifier_follows_the_chart_of_margins():
    chart = crew().session.game.options.margin_modifiers
    widths = [3, 2, 2, 3, 3, 2, 5, 5, 10, 5]
    assert [chart.at(margin) for margin in range(40)] == [n for n, w in enumerate(widths) for _ in range(w)]


def test_a_target_below_zero_counts_as_zero_for_the_margin():
    tested = roll(crew(), 9, value=-6)
    assert (tested.target, tested.margin) == (-6, 9)


def test_a_twenty_fumbles_however_high_the_target():
    tested = roll(crew(), 20, 4, value=25)
    assert (tested.outcome, tested.margin) == ("fumble", 4)


@pytest.mark.parametrize(("value", "outcome"), [(19, "fumble"), (20, "critical"), (25, "critical")])
def test_a_house_rule_lets_a_twenty_succeed(value, outcome):
    assert roll(crew(twenty_can_succeed=True), 20, value=value).outcome == outcome


@pytest.mark.parametrize(("die", "chance"), [(16, 11), (17, 12)])
def test_a_failure_by_fifteen_is_a_catastrophe_and_gives_a_pc_one_chance(die, chance):
    table = crew()
    assert roll(table, die, value=2).catastrophe == (chance == 12)
    assert table.status("ada")["chance"] == chance


def test_an_npc_gains_nothing_from_a_catastrophe():
    table = crew()
    assert roll(table, 19, character="pirate", value=1).catastrophe
    assert (table.status("pirate")["chance"], table["table.gm_chance"]) == (11, 3)


def test_the_wound_malus_applies_to_every_test():
    table = crew()
    wound(table, "ada", 10)
    wound(table, "pirate", 5)
    assert roll(table, 1, value=10).target == 7
    assert targets(oppose(table, 1, 1)) == [9, 9]
    assert targets(table.ana("polaris.luck_test", character="ada", dice={"test": [1]})) == [8]
    assert targets(table.gm("polaris.start_combat", characters=["ada"], surprised=["ada"])) == [11]


@pytest.mark.parametrize(
    ("mine", "theirs", "winners"),
    [
        pytest.param(2, 11, ("ada",), id="the only one to succeed"),
        pytest.param(13, 2, ("pirate",), id="or the other"),
        pytest.param(11, 10, ("ada",), id="the higher die, even over a critical"),
        pytest.param(5, 5, ("ada", "pirate"), id="both on the same die"),
        pytest.param(11, 11, ("ada",), id="not a failure on the same die"),
        pytest.param(13, 11, (), id="neither when both fail"),
    ],
)
def test_who_wins_an_opposition(mine, theirs, winners):
    assert oppose(crew(), mine, theirs).one("opposition_resolved").winners == winners


@pytest.mark.parametrize(
    ("rule", "mine", "theirs", "margin"),
    [
        ("own", 9, 4, 9),
        ("difference", 9, 4, 5),
        ("difference", 9, 15, 9),
        ("difference", 9, 9, 9),
        ("difference", 11, 10, 0),
    ],
)
def test_a_winner_keeps_their_margin_unless_the_house_takes_the_difference(rule, mine, theirs, margin):
    assert oppose(crew(opposed_margin=rule), mine, theirs).all("tested")[0].margin == margin


def test_a_test_needs_one_known_skill_or_one_value():
    table = crew()
    assert table.ana.refused("polaris.test", character="ada", skill="Tricot") == "unknown_skill"
    assert fault(table.ana.refusal("polaris.test", character="ada")) == "skill"
    assert fault(table.ana.refusal("polaris.test", character="ada", skill="Esquive", value=3)) == "skill"
    alone = {"character": "ada", "value": 5}
    assert fault(table.ana.refusal("polaris.opposed", **alone, against=alone)) == "against.character"


def test_who_is_out_tests_only_by_a_ruling():
    table = crew()
    wound(table, "ada", 25)
    assert table.ana.refused("polaris.test", character="ada", value=15) == "character_out"
    assert roll(table, 1, value=15, ruling=True).target == 5


def test_a_player_gives_neither_the_die_nor_the_chance_of_an_opponent():
    table, mine, theirs = crew(), {"character": "ada", "value": 9}, {"character": "bo", "value": 9}
    assert table.ana.refused("polaris.opposed", **mine, against=theirs, dice={"against": [19]}) == "forbidden"
    assert table.ana.refused("polaris.opposed", **mine, against=theirs | {"nudge": True}) == "forbidden"
