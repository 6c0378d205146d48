import pytest

from tests.support.punch import acting, attacking, battleground, fight, refused, send, shows

WITH_SURVIE = acting("hugh", bonus={"survie": 1})


def test_the_choice_of_bonus_dice_comes_before_any_die_is_known():
    table = battleground()
    before = table.status("hugh")
    assert not send(table.ana, WITH_SURVIE | {"text": "Light a fire"}).rolls
    assert (table.status("hugh"), table["table.pool"]) == (before, 5)
    shows(table["table.proposals.hugh"], type="punch.act", bonus={"Survie": 1}, text="Light a fire")


def test_once_approved_a_two_and_a_four_keep_the_four_and_erase_the_die():
    table = battleground()
    send(table.ana, WITH_SURVIE)
    resolved = table.gm("punch.approve", character="hugh", dice={"action": [2, 4]}).one("action_resolved")
    assert (resolved.kept, resolved.success) == (4, True)
    shows(table["table"], pool=4, proposals={})
    shows(table.status("hugh"), bonus={"Survie": 1, "Tir": 3})


@pytest.mark.parametrize(("gms", "faces"), [(None, (1, 2)), ({"action": [5, 6]}, (5, 6))])
def test_the_table_dice_of_either_command_are_used_the_gms_first(gms, faces):
    table = battleground()
    send(table.ana, WITH_SURVIE | {"dice": {"action": [1, 2]}})
    roll = table.gm("punch.approve", character="hugh", dice=gms).rolls["action"]
    assert (roll.faces, roll.source) == (faces, "table")


def test_an_approval_takes_only_the_dice_of_its_proposal():
    table = battleground()
    send(table.ana, attacking("hugh", "goon", [1, 6], bonus={"Tir": 1}))
    assert table.gm.refused("punch.approve", character="hugh", dice={"action": [6]}) == "invalid"
    table.gm("punch.approve", character="hugh", dice={"defence": [1]})
    shows(table.status("goon"), rank=2)


def test_a_veto_costs_neither_dice_nor_the_action_nor_the_turn():
    table = battleground()
    fight(table, hugh=6, goon=1)
    before = table.game()
    send(table.ana, WITH_SURVIE | {"end_turn": True})
    table.gm("punch.veto", character="hugh")
    assert table.game() == before


def test_a_proposal_that_ends_the_turn_does_so_when_it_is_approved():
    table = battleground()
    fight(table, hugh=6, goon=1)
    send(table.ana, WITH_SURVIE | {"end_turn": True})
    assert table["combat.active"] == ["hugh"]
    table.gm("punch.approve", character="hugh")
    assert table["combat.active"] == ["goon"]


def test_what_the_gm_sends_is_approved_already_and_so_is_all_under_trust():
    assert send(battleground().gm, WITH_SURVIE).rolls
    assert send(battleground(veto="trust").ana, WITH_SURVIE).rolls


@pytest.mark.parametrize("type", ["punch.approve", "punch.veto"])
def test_only_the_gm_answers_and_only_a_proposal(type):
    table = battleground()
    assert table.gm.refused(type, character="hugh", dice={"action": [1, 1]}) == "no_reaction"
    send(table.ana, WITH_SURVIE)
    assert table.ana.refused(type, character="hugh") == "forbidden"


def test_only_that_character_waits_and_no_ruling_hurries_them():
    table = battleground()
    fight(table, hugh=6, goon=1)
    send(table.ana, WITH_SURVIE)
    table.gm("punch.wound", character="hugh", ranks=1, defence=4)
    others = [{"type": type, "character": "hugh"} for type in ("punch.defend", "punch.take_hit", "end_turn")]
    for command in [acting("hugh"), attacking("hugh", "goon"), *others]:
        assert refused(table.ana, command) == refused(table.gm, command | {"ruling": True}) == "waiting"
    assert send(table.ben, acting("bo")).rolls


def test_an_approval_checks_again_and_the_proposal_outlives_a_refusal():
    table = battleground(pool=1)
    send(table.ana, WITH_SURVIE)
    send(table.ben, acting("bo"))
    assert table.gm.refused("punch.approve", character="hugh") == "pool_empty"
    table.gm("punch.complication", text="Rain")
    assert table.gm("punch.approve", character="hugh").rolls


def test_a_proposal_whose_turn_has_gone_needs_a_ruling():
    table = battleground()
    send(table.ana, WITH_SURVIE)
    fight(table, goon=6, hugh=1)
    assert table.gm.refused("punch.approve", character="hugh") == "not_your_turn"
    table.gm("punch.approve", character="hugh", ruling=True)
    shows(table.status("hugh"), actions_used=1)


@pytest.mark.parametrize("removed", ["hugh", "goon"])
def test_a_proposal_lapses_with_its_character_or_its_target(removed):
    table = battleground()
    send(table.ana, attacking("hugh", "goon", bonus={"Tir": 1}))
    table.gm("remove_character", character=removed)
    assert table["table.proposals"] == {}


def test_a_player_may_take_their_proposal_back():
    table = battleground()
    send(table.ana, WITH_SURVIE)
    table.ana("undo")
    assert table["table.proposals"] == {}


def test_a_proposal_shows_its_weapon_and_atouts_as_the_sheet_spells_them():
    table = battleground()
    send(table.ana, attacking("hugh", "goon", weapon="carabine LEGERE", bonus={"tir": 1}))
    shows(table["table.proposals.hugh"], weapon="Carabine légère", bonus={"Tir": 1})
