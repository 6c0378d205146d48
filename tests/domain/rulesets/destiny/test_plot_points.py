import pytest

from tests.support.destiny import add, fight, pi, squad


def test_a_player_starts_a_session_with_three_pi_and_the_gm_with_one():
    table = squad()
    table.seat("sam", "spectator")
    assert table["table.pi"] == {"gm": 1, "ana": 3, "ben": 3}


def test_the_gm_awards_pi_up_to_five():
    table = squad()
    assert table.gm("destiny.award", seat="ana", points=4).one("pi_awarded").points == 2
    assert table.gm.refused("destiny.award", seat="ana") == "pi_cap"
    assert table.ben.refused("destiny.award", seat="ben") == "forbidden"
    assert table.gm.refused("destiny.award", seat="zoe") == "unknown_seat"
    table.gm("destiny.award", seat="gm", points=20)
    assert pi(table) == (21, 5, 3)


def test_the_gm_gains_two_for_each_pi_that_a_player_spends_on_anything_creative():
    table = squad()
    spend = table.ana("destiny.spend", text="I know this foreman", points=2)
    assert (spend.one("gm_pi_gained").points, spend.entry.command["seat"]) == (4, "ana")
    assert pi(table) == (5, 1, 3)
    assert table.ana.refused("destiny.spend", text="And his sister", points=2) == "pi_short"


def test_the_gm_spends_on_a_twist_and_gains_nothing():
    table = squad()
    assert not table.gm("destiny.spend", text="The bridge is out").all("gm_pi_gained")
    assert pi(table) == (0, 3, 3)


def test_only_the_gm_spends_from_another_seat():
    table = squad()
    assert table.ben.refused("destiny.spend", text="Yours", seat="ana") == "forbidden"
    table.gm("destiny.spend", text="For Ana, whose phone is flat", seat="ana")
    assert pi(table) == (3, 2, 3)


def test_the_gm_has_the_players_spends_for_npcs_and_a_pcs_spend_is_its_players():
    table = fight()
    table.gm("destiny.dash", character="ada")
    assert pi(table) == (3, 2, 3)
    table.end_turns("ada")
    table.gm("destiny.dash", character="guard")
    assert pi(table) == (2, 2, 3)


@pytest.fixture
def rich():
    table = fight()
    table.gm("adjust", set={"pi.gm": 20})
    return table


def test_the_gm_spends_as_many_pi_a_round_as_there_are_players(rich):
    rich.gm("destiny.spend", text="Smoke", points=2)
    assert rich.gm.refused("destiny.spend", text="Fire") == "gm_round_cap"
    rich.end_turns("ada", "guard", "bo")
    rich.gm("destiny.spend", text="Fire", points=2)


def test_the_gm_spends_two_pi_a_round_at_most_against_one_player(rich):
    rich.seat("cy")
    rich.gm("destiny.spend", text="A jam", points=2, against="ana")
    assert rich["table.gm_may_spend"] == {"total": 1, "against": {"ana": 0, "ben": 1, "cy": 1}}
    assert rich.gm.refused("destiny.spend", text="Again", against="ana") == "gm_target_cap"
    rich.gm("destiny.spend", text="A jam", against="ben")


def test_too_few_pi_is_told_before_the_round_cap_and_that_before_the_players(rich):
    assert rich.gm.refused("destiny.spend", text="All", points=21, against="ana") == "pi_short"
    assert rich.gm.refused("destiny.spend", text="Much", points=3, against="ana") == "gm_round_cap"


def test_a_player_who_is_away_does_not_count_for_the_cap(rich):
    rich.ben("set_away", seat="ben", away=True)
    assert rich["table.gm_may_spend.total"] == 1
    assert rich.gm.refused("destiny.spend", text="Smoke", points=2) == "gm_round_cap"


def test_a_ruling_lifts_the_caps_but_makes_no_pi(rich):
    rich.gm("destiny.spend", text="The finale", points=20, against="ana", ruling=True)
    assert rich["table.gm_may_spend"] == {"total": 0, "against": {"ana": 0, "ben": 0}}
    assert rich.gm.refused("destiny.spend", text="More", ruling=True) == "pi_short"


def test_outside_a_combat_there_is_no_cap_and_spends_before_initiative_count_for_round_one(rich):
    rich.gm("end_combat")
    rich.gm("destiny.spend", text="An ambush", points=9, against="ana")
    assert rich["table.gm_may_spend"] is None
    rich.gm("destiny.start_combat", characters=["ada", "guard"])
    rich.gm("destiny.boost", character="guard", points=2)
    rich.gm("destiny.roll_initiative")
    assert rich.gm.refused("destiny.spend", text="More") == "gm_round_cap"


def test_house_rules_change_the_figures_from_here_on():
    table = squad(player_pi=4, gm_pi=0, gm_gain=1)
    table.ana("destiny.spend", text="Luck")
    table.gm("set_options", options={"player_pi": 2, "gm_gain": 0})
    table.seat("cy")
    assert not table.cy("destiny.spend", text="Luck").all("gm_pi_gained")
    assert table["table.pi"] == {"gm": 1, "ana": 3, "ben": 4, "cy": 1}
    assert table.gm.refusal("set_options", options={"player_pi": 6}).faults[0].field == "options.player_pi"


def test_the_group_chooses_how_many_pi_to_spend_on_support():
    table = squad()
    assert table.gm.refused("destiny.call_support", text="Anyone?") == "pi_short"
    table.ana("destiny.pledge", points=2)
    table.ben("destiny.pledge")
    assert (pi(table), table["table.pledges"]) == ((1, 3, 3), {"ana": 2, "ben": 1})
    table.gm("destiny.call_support", text="Mortars", target="guard", damage=5)
    assert (pi(table), table["table.pledges"], table.status("guard")["physical"]) == ((7, 1, 2), {}, 5)


def test_a_pledge_that_cannot_be_paid_stops_the_call_until_it_is_withdrawn():
    table = squad()
    table.ana("destiny.pledge", points=3)
    table.ben("destiny.pledge")
    table.ana("destiny.spend", text="Luck")
    assert table.gm.refused("destiny.call_support", text="Mortars") == "pi_short"
    table.ana("destiny.pledge", points=0)
    assert table.gm("destiny.call_support", text="One mortar").one("support_called").points == 1


def test_the_next_session_renews_pi_pledges_and_edge_and_nothing_else():
    table = fight()
    add(table, "late")
    table.gm("destiny.wound", character="ada", amount=3)
    table.gm("adjust", character="ada", set={"edge": 0})
    table.ana("destiny.spend", text="Luck")
    table.ana("destiny.pledge")
    table.ana("destiny.move", character="ada", squares=1)
    table.ana("destiny.move", character="ada", squares=1)
    table.gm("close")
    table.next_session()
    assert (pi(table), table["table.pledges"]) == ((1, 3, 3), {})
    assert (table.status("ada")["edge"], table.status("ada")["physical"]) == (2, 3)
    assert table.ana.refused("destiny.move", character="ada", squares=1) == "no_action_left"
