import pytest

from tests.support.punch import acting, attacking, battleground, fight, send, shows

WITH_TIR = acting("hugh", bonus={"Tir": 1})


def amend(table, played, command=None, **fields):
    return table.gm("amend", entry=played.seq, command=command, **fields)


def rolls(amended):
    events = [event for step in amended.steps for event in step.events]
    return [(event.faces, event.source) for event in events if event.type == "dice_rolled"]


def dropped(amended):
    return list(amended.one("amended").dropped)


def conflicts(table, played, command=None, **fields):
    refusal = table.gm.refusal("amend", entry=played.seq, command=command, **fields)
    return {seq: each.code for seq, each in refusal.conflicts.items()}


def test_a_corrected_proposal_stays_one_and_its_approval_keeps_the_dice():
    table = battleground()
    proposal = send(table.ana, WITH_TIR)
    faces = table.gm("punch.approve", character="hugh").rolls["action"].faces
    amended = amend(table, proposal, acting("hugh", bonus={"Survie": 1}))
    assert [entry.command["type"] for entry in amended.entries] == ["amend", "punch.act", "punch.approve"]
    assert (rolls(amended), dropped(amended)) == ([(faces, "kept")], [])
    shows(table.status("hugh"), bonus={"Survie": 1, "Tir": 3})


def test_a_proposal_stays_one_through_further_amends_and_under_trust():
    table = battleground()
    first = table.gm("punch.award_dice", character="bo", count=1)
    amend(table, send(table.ana, WITH_TIR), WITH_TIR | {"difficulty": "heroic"})
    assert not rolls(amend(table, first, {"type": "set_options", "options": {"veto": "trust"}}))
    shows(table["table.proposals.hugh"], difficulty="heroic")


def test_a_command_inserted_before_a_proposal_is_the_gms_own():
    table = battleground()
    proposal = send(table.ana, WITH_TIR)
    assert len(rolls(amend(table, proposal, acting("hugh", bonus={"Survie": 1}), insert=True))) == 1
    shows(table["table.proposals.hugh"], bonus={"Tir": 1})


@pytest.mark.parametrize("as_two_commands", [False, True])
def test_a_forgotten_bonus_die_is_added_to_a_roll_with_or_without_an_approval(as_two_commands):
    table = battleground()
    fight(table, hugh=6, goon=1)
    action = send(table.ana, acting("hugh", [2]))
    table.end_turns("hugh")
    dice = {"dice": {"action": [2, 5]}}
    approval = {"type": "punch.approve", "character": "hugh"} | dice
    assert rolls(amend(table, action, [WITH_TIR, approval] if as_two_commands else WITH_TIR | dice)) == [
        ((2, 5), "table")
    ]
    assert (table.status("hugh")["bonus"]["Tir"], table["combat.active"]) == (2, ["goon"])


def test_a_mistyped_die_is_corrected_in_the_proposal_that_gave_it():
    table = battleground()
    proposal = send(table.ana, WITH_TIR | {"dice": {"action": [1, 2]}})
    table.gm("punch.approve", character="hugh")
    assert rolls(amend(table, proposal, WITH_TIR | {"dice": {"action": [1, 5]}})) == [((1, 5), "table")]


@pytest.mark.parametrize(("gms", "faces"), [(None, (1, 2)), ({"action": [5, 6]}, (5, 6))])
@pytest.mark.parametrize("before_the_proposal", [False, True])
def test_an_approval_keeps_the_faces_that_it_used_whichever_command_gave_them(
    gms, faces, before_the_proposal
):
    table = battleground()
    proposal = send(table.ana, WITH_TIR | {"dice": {"action": [1, 2]}})
    approval = table.gm("punch.approve", character="hugh", dice=gms)
    award = {"type": "punch.award_dice", "character": "bo", "count": 1}
    amended = amend(table, proposal if before_the_proposal else approval, award, insert=True)
    assert rolls(amended) == [(faces, "kept")]


def test_a_waiting_proposal_keeps_its_table_dice_whatever_others_have_rolled():
    table = battleground()
    award = table.gm("punch.award_dice", character="bo", count=1)
    send(table.ana, WITH_TIR | {"dice": {"action": [1, 2]}})
    send(table.ben, acting("bo", [6]))
    amend(table, award)
    assert table.gm("punch.approve", character="hugh").rolls["action"].faces == (1, 2)


def test_a_veto_can_become_an_approval():
    table = battleground()
    send(table.ana, WITH_TIR | {"dice": {"action": [1, 4]}})
    veto = table.gm("punch.veto", character="hugh")
    assert rolls(amend(table, veto, {"type": "punch.approve", "character": "hugh"})) == [((1, 4), "table")]


@pytest.mark.parametrize("type", ["punch.approve", "punch.veto"])
def test_an_answer_goes_with_its_proposal(type):
    table = battleground()
    before = table.game()
    proposal = send(table.ana, WITH_TIR)
    answer = table.gm(type, character="hugh")
    assert (dropped(amend(table, proposal)), table.game()) == ([answer.seq], before)


def test_a_defence_still_answers_an_attack_that_needed_no_approval_after_all():
    table = battleground()
    proposal = send(table.ana, attacking("hugh", "chief", [1, 6], bonus={"Tir": 1}))
    approval = table.gm("punch.approve", character="hugh")
    table.gm("punch.defend", character="chief", dice={"defence": [1]})
    assert dropped(amend(table, proposal, attacking("hugh", "chief", [6]))) == [approval.seq]
    assert (table.status("chief")["rank"], table["table.hits"]) == (2, {})


def test_a_hit_that_becomes_a_miss_drops_the_defence_its_approval_and_the_discard():
    table = battleground()
    table.gm("punch.wound", character="hugh", ranks=2)
    before = table.game()
    attack = send(table.gm, attacking("goon", "hugh", [4]))
    answers = [
        table.ana("punch.defend", character="hugh", bonus={"Survie": 1}),
        table.gm("punch.approve", character="hugh", dice={"defence": [1, 1]}),
        table.ana("punch.discard", character="hugh", atouts={"Tir": 1}),
    ]
    behind_cover = attacking("goon", "hugh", difficulty="complex")
    assert dropped(amend(table, attack, behind_cover)) == [each.seq for each in answers]
    assert table.game() == before


def test_a_defence_meets_the_corrected_weapon_with_its_old_die():
    table = battleground()
    attack = send(table.gm, attacking("goon", "hugh", [4]))
    table.ana("punch.defend", character="hugh", dice={"defence": [4]})
    amend(table, attack, attacking("goon", "hugh", weapon={"name": "Knife", "defence": 4}))
    assert (table.status("hugh")["rank"], table["table.pool"]) == (0, 4)


def test_with_the_wrong_target_the_hit_waits_for_the_right_one():
    table = battleground()
    attack = send(table.gm, attacking("goon", "hugh", [6]))
    taken = table.ana("punch.take_hit", character="hugh")
    assert dropped(amend(table, attack, attacking("goon", "bo"))) == [taken.seq]
    assert (table.status("hugh")["rank"], list(table["table.hits"])) == (0, ["bo"])


def test_a_miss_that_becomes_a_hit_needs_its_answer_before_the_target_acts():
    table = battleground()
    attack = send(table.gm, attacking("goon", "hugh", [1]))
    action = send(table.ana, acting("hugh"))
    hit = attacking("goon", "hugh", [6])
    assert conflicts(table, attack, hit) == {action.seq: "waiting"}
    amend(table, attack, [hit, {"type": "punch.take_hit", "character": "hugh"}])
    shows(table.status("hugh"), rank=2)


def test_a_complication_stands_whatever_the_pool():
    table = battleground(pool=1)
    action = send(table.ben, acting("bo"))
    table.gm("punch.complication", text="Rain")
    amend(table, action)
    shows(table["table"], pool=4, complications=1)


def test_a_forgotten_action_may_leave_the_pool_short_later():
    table = battleground(pool=1)
    action = send(table.ben, acting("bo"))
    assert conflicts(table, action, acting("hugh"), insert=True) == {action.seq: "pool_empty"}


def test_one_wrongly_felled_stands_again_and_the_round_stays_where_it_is():
    table = battleground()
    fight(table, hugh=6, goon=5)
    table.gm("punch.wound", character="goon", ranks=1)
    attack = send(table.gm, attacking("hugh", "goon", [6], [1], end_turn=True))
    amend(table, attack, attacking("hugh", "goon", defence=[6], end_turn=True))
    assert (table["characters.goon.out"], table["combat.round"], table["combat.active"]) == (
        False,
        2,
        ["hugh"],
    )


def test_one_wrongly_left_standing_loses_their_turn_and_their_attack_is_a_conflict():
    table = battleground()
    fight(table, hugh=6, goon=5, bo=1)
    table.gm("punch.wound", character="goon", ranks=1)
    attack = send(table.gm, attacking("hugh", "goon", [6], [6], end_turn=True))
    riposte = send(table.gm, attacking("goon", "bo", [1]))
    end = table.gm("end_turn", character="goon")
    felling = attacking("hugh", "goon", defence=[1], end_turn=True)
    assert conflicts(table, attack, felling) == {riposte.seq: "character_out"}
    assert dropped(amend(table, attack, felling, drop=[riposte.seq])) == [riposte.seq, end.seq]
    assert table["combat.active"] == ["bo"]


def test_a_forgotten_malus_changes_the_order_and_turns_stay_as_they_were_played():
    table = battleground()
    fight(table, goon=5, hugh=4)
    first = table.gm("end_turn", character="goon")
    table.end_turns("hugh")
    send(table.gm, acting("goon", end_turn=True))
    amend(table, first, {"type": "punch.wound", "character": "goon", "ranks": 2}, insert=True)
    assert (table.order(), table["combat.active"]) == ([(["hugh"], 4), (["goon"], 3)], ["hugh"])
