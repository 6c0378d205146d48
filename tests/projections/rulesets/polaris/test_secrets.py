import json

import pytest

from tests.support.polaris import PISTOL, acting, add, blow, crew, declaring, shot, wound


def seen(table):
    """The types of the last entry's events that Ana may read."""
    return [event["type"] for event in table.ana.log()[-1]["events"] if "type" in event]


def ambush():
    table = crew()
    add(table, "lurker", hidden=True, reaction=1)
    return table


def test_players_see_an_npcs_wound_and_fall_but_not_its_counter():
    table = crew()
    wound(table, "pirate", 30)
    assert seen(table) == ["polaris.wound_taken", "polaris.fell"]
    assert "dies" in table.gm.told()
    assert "dies" not in table.ana.told()


def test_healing_an_npc_tells_players_nothing():
    table = crew()
    wound(table, "pirate", 10)
    table.gm("polaris.heal", character="pirate", location="body", severity="medium")
    assert (seen(table), list(table.ana.log()[-1]["command"])) == ([], ["sealed"])


def test_a_hidden_attacker_is_revealed():
    table = ambush()
    table.gm("polaris.attack", **shot("lurker", "ada"))
    assert "lurker" in table.ana.state()["characters"]


def test_the_victim_of_one_who_stays_hidden_sees_their_own_roll_and_wound():
    table = ambush()
    table.gm("polaris.attack", **blow("lurker", "ada", stay_hidden=True))
    assert seen(table) == ["dice_rolled", "polaris.tested", "polaris.wound_taken", "polaris.wounds_marked"]
    assert "lurker" not in json.dumps([table.ana.log(), table.ana.state(), table.ana.offers()]).lower()


def test_a_hidden_fighters_surprise_and_declaration_stay_hidden():
    table = declaring(ambush())
    table.gm("polaris.declare", character="lurker", action="Rampe")
    table.gm("polaris.surprise", characters=["lurker"], dice={"surprise:lurker": [20]})
    assert "lurker" not in json.dumps([table.ana.log(), table.ana.state()]).lower()


def test_a_player_starts_a_round_in_which_a_hidden_npc_fights():
    table = crew()
    add(table, "lurker", hidden=True, reaction=20)
    acting(table).end_turns("lurker", "ada", "pirate")
    table.ben("end_turn", character="bo")
    assert table["combat.round"] == 2


def test_the_second_die_of_a_surprise_hides_nothing():
    table = declaring(surprised=["ada"], dice={"surprise:ada": [20], "surprise:ada.fumble": [1]})
    assert table.ana.log()[-1]["command"]["type"] == "polaris.start_combat"


def test_a_secret_test_is_for_the_gm_and_its_sender():
    table = crew()
    table.ben("polaris.test", character="bo", skill="Esquive", secret=True)
    assert seen(table) == []
    assert "Esquive" in table.ben.told()


@pytest.mark.parametrize(
    "fields",
    [
        {"dice": {"defence": [3]}},
        {"dice": {"counter.damage": [3, 3, 3]}},
        {"dice": {"counter.damage.2": [3]}},
        {"dice": None, "defence": {"weapon": "Couteau"}},
        {"dice": None, "defence": {"skill": "Esquive"}},
    ],
)
def test_no_refusal_tells_how_an_npc_is_armed(fields):
    table = crew()
    add(table, "bare", weapons=[PISTOL], skills={})
    for target in ("pirate", "bare"):
        assert table.ana.refused("polaris.attack", **blow("ada", target, **fields)) == "forbidden"


def test_no_refusal_tells_which_skills_an_npc_lacks():
    table = crew()
    opposed = {"character": "ada", "value": 9, "against": {"character": "pirate", "skill": "Tricot"}}
    assert table.ana("polaris.opposed", **opposed).all("tested")[1].target == 0
    assert table.gm.refused("polaris.opposed", **opposed) == "unknown_skill"
