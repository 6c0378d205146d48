import pytest

from tests.support.polaris import acting, add, blow, boxes, crew, fault, shot, wound


@pytest.mark.parametrize(
    ("die", "outcome", "margin"), [(9, "success", 0), (15, "success", 0), (18, "failure", 3)]
)
def test_a_nudge_adds_five_and_its_success_has_no_margin_and_is_never_critical(die, outcome, margin):
    table = crew()
    played = table.ana(
        "polaris.test", character="ada", skill="Armes de poing", nudge=True, dice={"test": [die]}
    )
    tested = played.one("tested")
    assert (tested.target, tested.outcome, tested.margin) == (15, outcome, margin)
    assert (played.one("chance_spent").use, table.status("ada")["chance"]) == ("nudge", 10)


@pytest.mark.parametrize("use", ["event", "hint"])
def test_a_point_buys_a_favourable_event_or_a_hint(use):
    table = crew()
    assert table.ana("polaris.spend_chance", character="ada", use=use).one("chance_spent").points == 1
    assert table.status("ada")["chance"] == 10


def test_a_point_passes_a_test_of_chance_with_no_roll():
    table = crew()
    played = table.ana("polaris.luck_test", character="ada", automatic=True)
    assert (played.rolls, played.one("tested").outcome) == ({}, "success")
    assert table.ana("polaris.luck_test", character="ada", modifier=2).one("tested").target == 12
    assert fault(table.ana.refusal("polaris.luck_test", character="ada", nudge=True)) == "nudge"


def test_the_gm_and_the_npcs_share_one_pool():
    table = crew()
    table.gm("polaris.spend_chance", use="event")
    table.gm("polaris.test", character="pirate", value=5, nudge=True)
    assert (table["table.gm_chance"], table.status("pirate")["chance"]) == (1, 11)
    assert table.ana.refused("polaris.spend_chance", use="event") == "forbidden"


def test_two_nudges_from_one_pool_are_checked_together():
    table = crew(gm_chance=1)
    add(table, "mate")
    both = blow("pirate", "mate", nudge=True, defence={"nudge": True})
    assert table.gm.refused("polaris.attack", **both, ruling=True) == "chance_short"


def test_a_pc_spends_down_to_the_floor_and_the_gm_to_zero():
    table = crew(chance_floor=10, gm_chance=1)
    for spender in ({"character": "ada"}, {}):
        table.gm("polaris.spend_chance", use="hint", **spender)
        assert table.gm.refused("polaris.spend_chance", use="hint", **spender) == "chance_short"


@pytest.mark.parametrize("reason", ["catastrophe", "idea", "roleplay", "mission"])
def test_chance_is_regained_up_to_twenty(reason):
    table = crew()
    table.ben("polaris.spend_chance", character="bo", use="hint")
    played = table.gm("polaris.award_chance", characters=["ada", "bo"], points=10, reason=reason)
    assert [(each.points, each.left) for each in played.all("chance_gained")] == [(9, 20), (10, 20)]
    table.ana("polaris.spend_chance", character="ada", use="hint")
    assert table.status("ada")["chance"] == 19


def test_what_was_spent_stays_spent_when_the_sheet_changes():
    table = crew()
    table.ana("polaris.spend_chance", character="ada", use="hint")
    table.ana("polaris.edit_character", character="ada", sheet={"chance": 15})
    assert table.status("ada")["chance"] == 14


def test_the_next_session_renews_the_gms_chance_and_nothing_else():
    table = acting(ada={"attacks": 2})
    table.gm("polaris.attack", **shot("ada", "bo", damage=(9, 9), nudge=True))
    table.gm("polaris.spend_chance", use="event")
    before = table.game()
    table.next_session()
    assert table.game() == before | {"table": {"gm_chance": 3}}
    table.ben("polaris.survive", character="bo")
    assert boxes(table, "bo") == {"medium": 1}


@pytest.mark.parametrize(
    ("damage", "points", "row"), [(15, 1, "medium"), (15, 2, "light"), (30, 2, "critical")]
)
def test_survival_lowers_a_serious_wound_or_worse_a_step_for_each_point(damage, points, row):
    table = crew()
    wound(table, "ada", damage)
    table.ana("polaris.survive", character="ada", points=points)
    assert (boxes(table, "ada"), table.status("ada")["chance"]) == ({row: 1}, 11 - points)
    assert not table["characters.ada.out"]


def test_survival_takes_two_points_at_most_and_once_a_wound():
    table = crew()
    wound(table, "ada", 30)
    assert fault(table.ana.refusal("polaris.survive", character="ada", points=3)) == "points"
    table.ana("polaris.survive", character="ada")
    assert table.ana.refused("polaris.survive", character="ada") == "no_reaction"


def test_survival_undoes_the_overflow_and_may_cause_another():
    table = crew()
    table.gm("adjust", character="ada", set={"wounds.head.serious": 2})
    wound(table, "ada", 15, "head")
    table.ana("polaris.survive", character="ada")
    assert boxes(table, "ada", "head") == {"serious": 2, "medium": 1}
    wound(table, "ada", 20, "head")
    table.ana("polaris.survive", character="ada")
    assert boxes(table, "ada", "head") == {"critical": 1, "medium": 1}


def test_a_wound_made_serious_by_overflow_cannot_be_survived():
    table = crew()
    for _ in range(4):
        wound(table, "ada", 10)
    assert table.ana.refused("polaris.survive", character="ada") == "no_reaction"


@pytest.mark.parametrize(("damage", "still_open"), [(4, True), (5, False)])
def test_survival_lapses_when_the_wounds_change_again(damage, still_open):
    table = crew()
    wound(table, "ada", 20)
    wound(table, "ada", damage, "head")
    assert bool(table.status("ada")["survivable"]) == still_open


def test_survival_lapses_when_the_next_slot_has_finished():
    table = acting()
    table.gm("polaris.attack", **shot("ada", "bo", damage=(9, 9), end_turn=True))
    assert table.status("bo")["survivable"] == {"location": "body", "severity": "serious"}
    table.end_turns("pirate")
    assert table.ben.refused("polaris.survive", character="bo") == "no_reaction"


def test_an_npc_survives_on_the_gms_chance():
    table = crew(gm_chance=1)
    wound(table, "pirate", 25)
    assert table.gm.refused("polaris.survive", character="pirate", points=2) == "chance_short"
    table.gm("polaris.survive", character="pirate")
    assert (table["table.gm_chance"], table["characters.pirate.out"]) == (0, False)
