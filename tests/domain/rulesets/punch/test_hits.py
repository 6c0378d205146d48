import pytest

from tests.support.punch import (
    CARBINE,
    acting,
    attacking,
    battleground,
    downtime,
    fight,
    refused,
    send,
    shows,
)


def hit_on_hugh(table):
    send(table.gm, attacking("goon", "hugh", [4]))
    return table


def test_an_attack_is_a_standard_action_and_a_success_waits_for_the_target():
    table = battleground()
    send(table.gm, attacking("goon", "hugh", [3]))
    send(table.gm, attacking("goon", "hugh", [4], difficulty="complex"))
    assert table["table.hits"] == {}
    assert hit_on_hugh(table)["table.hits"] == {"hugh": {"attacker": "goon", "defence": 5, "wounds": 2}}


def test_a_table_may_make_attacks_harder():
    assert hit_on_hugh(battleground(attack_difficulty="complex"))["table.hits"] == {}


def test_a_weapon_is_named_in_any_spelling_or_written_in_place():
    table = battleground()
    send(table.ana, attacking("hugh", "chief", [6], weapon="carabine-legere"))
    send(table.ana, attacking("hugh", "bo", [6], weapon={"name": "Chair", "defence": 2}))
    shows(table["table.hits.bo"], defence=2, wounds=1)
    assert refused(table.ana, attacking("hugh", "goon", weapon="Chair")) == "unknown_weapon"


@pytest.mark.parametrize(
    "aim", [{}, {"target": "goon", "targets": ["bo"]}, {"target": "hugh"}, {"targets": []}]
)
def test_an_attack_needs_someone_else_to_aim_at(aim):
    assert battleground().ana.refused("punch.attack", character="hugh", weapon=CARBINE, **aim) == "invalid"


@pytest.mark.parametrize(("face", "rank"), [(4, 2), (5, 0)])
def test_a_defence_takes_a_pool_die_and_must_reach_the_weapons_seuil(face, rank):
    table = hit_on_hugh(battleground())
    assert (
        table.ana("punch.defend", character="hugh", dice={"defence": [face]}).one("action_resolved").threshold
        == 5
    )
    assert (table.status("hugh")["rank"], table["table.pool"], table["table.hits"]) == (rank, 4, {})


def test_a_defence_may_add_dice_from_several_atouts_and_waits_for_approval():
    table = hit_on_hugh(battleground())
    table.ana("punch.defend", character="hugh", bonus={"Survie": 1, "Tir": 2})
    assert "hugh" in table["table.hits"]
    table.gm("punch.approve", character="hugh", dice={"defence": [1, 2, 3, 5]})
    shows(table.status("hugh"), rank=0, bonus={"Survie": 1, "Tir": 1})


def test_in_temps_mort_a_defence_is_rolled_as_an_action_there():
    table = hit_on_hugh(downtime())
    table.ana("punch.defend", character="hugh", atout="Survie", dice={"defence": [1, 5]})
    assert (table.status("hugh")["rank"], table["table.pool"]) == (0, 0)


def test_taking_the_hit_costs_no_die():
    table = hit_on_hugh(battleground())
    assert not table.ana("punch.take_hit", character="hugh").rolls
    assert (table.status("hugh")["rank"], table["table.pool"], table["table.hits"]) == (2, 5, {})


def test_with_the_pool_empty_one_can_still_push_for_a_defence():
    table = hit_on_hugh(battleground(pool=0))
    assert table.ana.refused("punch.defend", character="hugh") == "pool_empty"
    table.ana("punch.push", character="hugh", ranks=1)
    table.ana("punch.defend", character="hugh", private=True, dice={"defence": [6, 1]})
    shows(table.status("hugh"), rank=1)


def test_a_defence_is_free_and_needs_no_turn():
    table = battleground()
    fight(table, goon=6, hugh=1)
    hit_on_hugh(table).ana("punch.defend", character="hugh")
    table.end_turns("goon")
    assert send(table.ana, acting("hugh")).rolls


@pytest.mark.parametrize("type", ["punch.defend", "punch.take_hit"])
def test_a_reaction_needs_its_hit_and_is_logged_with_it(type):
    table = battleground()
    assert table.ana.refused(type, character="hugh") == "no_reaction"
    attack = send(table.gm, attacking("goon", "hugh", [6]))
    assert table.ana.refused(type, character="hugh", answers=attack.seq - 1) == "no_reaction"
    assert table.ana(type, character="hugh").entry.command["answers"] == attack.seq


def test_a_waiting_hit_holds_up_its_target_and_other_attacks_on_them():
    table = hit_on_hugh(battleground())
    for command in [acting("hugh"), attacking("hugh", "goon"), attacking("chief", ["bo", "hugh"])]:
        assert refused(table.gm, command) == "waiting"
    assert table.gm.refused("punch.wound", character="hugh", ranks=1, defence=3) == "waiting"
    assert send(table.gm, attacking("chief", "bo")).rolls


def test_one_roll_meets_each_target_separately():
    table = battleground()
    table.gm("punch.add_character", name="Thug", like="goon")
    dice = {"action": [4], "defence": [5], "defence@3": [4]}
    send(table.gm, attacking("hugh", ["goon", "chief", "thug"], dice=dice))
    assert [table.status(id)["rank"] for id in ("goon", "chief", "thug")] == [0, 0, 2]
    assert (list(table["table.hits"]), table["table.pool"]) == (["chief"], 4)


def test_a_player_does_not_roll_for_their_target():
    assert refused(battleground().ana, attacking("hugh", "goon", [6], [1])) == "forbidden"


def test_a_target_who_is_out_just_takes_it():
    table = battleground()
    table.gm("punch.wound", character="bo", ranks=6)
    played = send(table.gm, attacking("goon", "bo", [6]))
    assert (list(played.rolls), played.one("wound_taken").rank, table["table.hits"]) == (["action"], 6, {})


def test_one_who_falls_with_a_hit_waiting_can_only_take_it():
    table = hit_on_hugh(battleground())
    table.gm("punch.wound", character="hugh", ranks=6)
    assert table.ana.refused("punch.defend", character="hugh") == "character_out"
    table.ana("punch.take_hit", character="hugh")
    assert table["table.hits"] == {}


def test_a_wound_with_a_seuil_is_a_hit_from_nobody():
    table = battleground()
    table.gm("punch.wound", character="hugh", ranks=3, defence=6)
    assert table["table.hits"] == {"hugh": {"attacker": None, "defence": 6, "wounds": 3}}
    table.gm("punch.wound", character="goon", ranks=1, defence=4, dice={"defence": [3]})
    shows(table.status("goon"), rank=1)


def test_a_hit_outlives_its_attacker_and_lapses_with_its_target():
    table = hit_on_hugh(battleground())
    table.gm("remove_character", character="goon")
    table.gm("punch.add_character", name="Goon")
    shows(table["table.hits.hugh"], attacker=None, wounds=2)
    table.gm("remove_character", character="hugh")
    assert table["table.hits"] == {}
