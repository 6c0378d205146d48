import pytest

from domain.rulesets.destiny.contests import MOST_OPEN
from tests.support.destiny import HIT, MISS, add, fight, pi, shoot, some, squad, start, totals

NINE = {"attack": [3, 3], "defence": [1, 1]}


def physical(table):
    return tuple(table.status(id)["physical"] for id in ("ada", "bo", "guard"))


@pytest.mark.parametrize(("defence", "taken"), [([2, 3], 4), ([3, 3], 0)])
def test_who_interposes_makes_their_own_defence_against_the_original_attack(defence, taken):
    table = squad()
    shot = shoot(table, "guard", "ada", NINE)
    step = table.ben("destiny.interpose", character="bo", dice={"defence": defence})
    assert (totals(step), list(step.rolls)) == ((9, sum(defence) + 4), ["defence"])
    assert (physical(table), pi(table)) == ((0, taken, 0), (3, 3, 2))
    assert some(step.entry.command, "target", "answers") == ("ada", shot.seq)


def test_the_first_target_is_as_before_the_hit_armour_and_all():
    table = squad()
    add(table, "tank", "ana", armor={"pips": 1})
    table.gm("destiny.wound", character="tank", amount=9)
    before = table["characters.tank"]
    assert shoot(table, "guard", "tank").one("felled")
    table.ben("destiny.interpose", character="bo")
    assert table["characters.tank"] == before


@pytest.mark.parametrize(("squares", "allowed"), [(1, True), (10, True), (11, False)])
def test_one_interposes_for_someone_adjacent_or_near(squares, allowed):
    table = squad()
    table.gm("destiny.place", character="ada", position=[0, 0])
    table.gm("destiny.place", character="bo", position=[0, squares])
    shoot(table, "guard", "ada")
    if allowed:
        assert table.ben("destiny.interpose", character="bo").one("interposed")
    else:
        assert table.ben.refused("destiny.interpose", character="bo") == "out_of_range"


def test_one_interposes_once_for_another_who_was_hit_and_whose_wounds_are_unchanged():
    table = squad()
    add(table, "cy", "ben")
    shoot(table, "guard", "ada", MISS)
    assert table.ben.refused("destiny.interpose", character="bo") == "no_reaction"
    shoot(table, "guard", "ada")
    for own in ("ada", "guard"):
        assert table.gm.refused("destiny.interpose", character=own) == "no_reaction"
    table.ana("destiny.first_aid", character="ada", track="physical")
    assert table.ben.refused("destiny.interpose", character="bo") == "no_reaction"
    table.gm("undo")
    table.ben("destiny.interpose", character="bo", dice={"defence": [1, 1]})
    assert table.ben.refused("destiny.interpose", character="cy") == "no_reaction"


@pytest.mark.parametrize(("slots", "open_for"), [(0, 0), (1, 1), (2, 2)])
def test_an_attack_stays_open_until_the_slot_after_its_own_has_finished(slots, open_for):
    table, order = fight(reaction_slots=slots), ["guard", "bo", "ada"]
    table.end_turns("ada")
    shoot(table, "guard", "ada")
    table.end_turns(*order[:open_for])
    table.ben("destiny.interpose", character="bo")
    table.gm("undo")
    table.end_turns(order[open_for])
    assert table.ben.refused("destiny.interpose", character="bo") == "no_reaction"


def test_outside_a_combat_an_attack_stays_open_until_the_next():
    table = squad()
    shoot(table, "guard", "ada")
    shoot(table, "bo", "guard", MISS)
    assert table.ben.refused("destiny.interpose", character="bo") == "no_reaction"


def test_an_ambush_can_be_answered_as_its_combat_starts_but_not_once_that_has_ended():
    table = squad()
    shoot(table, "guard", "ada")
    start(table, ada=9, guard=5)
    table.ana("destiny.riposte", character="ada", weapon="Carbine")
    table.gm("end_combat")
    assert table.ben.refused("destiny.interpose", character="bo") == "no_reaction"


def test_target_picks_among_the_hits_of_one_grenade():
    table = squad()
    add(table, "cy", "ben")
    dice = HIT | {"defence@2": [1, 1]}
    table.gm("destiny.attack", character="guard", targets=["ada", "bo"], weapon="Carbine", dice=dice)
    table.ben("destiny.interpose", character="cy", target="ada")
    assert physical(table) == (0, 4, 0)
    assert table.ben.refused("destiny.edge", character="bo", reroll="both") == "no_reaction"
    for id in ("ada", "bo", "cy"):
        table.gm("destiny.riposte", character=id, weapon="Carbine", dice=MISS)


@pytest.mark.parametrize("dice", [HIT, MISS])
def test_a_riposte_is_a_free_attack_at_once_that_is_not_the_rounds_action(dice):
    table = fight()
    table.end_turns("ada")
    shoot(table, "guard", "bo", dice, end_turn=True)
    table.gm("destiny.riposte", character="bo", weapon="Carbine", dice=HIT)
    assert (table.status("guard")["physical"], pi(table)) == (4, (3, 3, 2))
    assert table.ben.refused("destiny.riposte", character="bo", weapon="Carbine") == "no_reaction"
    assert shoot(table, "bo", "guard").one("action_taken")


def test_a_pc_ripostes_only_against_an_npc_who_attacked_them():
    table = squad()
    shoot(table, "bo", "ada", MISS)
    assert table.ana.refused("destiny.riposte", character="ada", weapon="Carbine") == "no_reaction"
    shoot(table, "guard", "bo", MISS)
    assert table.ana.refused("destiny.riposte", character="ada", weapon="Carbine") == "no_reaction"
    assert (
        table.ben.refused("destiny.riposte", character="bo", weapon="Unarmed", range="near") == "out_of_range"
    )


def test_an_npcs_riposte_and_interposition_count_against_the_attacking_player():
    table = fight()
    table.seat("cy")
    add(table, "dog")
    table.gm("adjust", set={"pi.gm": 9})
    shoot(table, "ada", "guard")
    table.gm("destiny.interpose", character="dog")
    table.gm("destiny.riposte", character="dog", weapon="Carbine", dice=MISS)
    assert table.gm.refused("destiny.riposte", character="guard", weapon="Carbine") == "gm_target_cap"


def test_removing_an_attacker_closes_their_attacks():
    table = squad()
    shoot(table, "guard", "ada")
    table.gm("remove_character", character="guard")
    add(table, "guard")
    assert table.ana.refused("destiny.riposte", character="ada", weapon="Carbine") == "no_reaction"


def test_open_attacks_are_bounded():
    table = fight()
    table.checked = False
    for _ in range(MOST_OPEN + 5):
        shoot(table, "ada", "guard", MISS, ruling=True)
    assert len(table.session.game.table.attacks) == MOST_OPEN


@pytest.mark.parametrize(
    ("reroll", "faces", "after"),
    [("lowest", [6], (13, 13)), ("both", [1, 1], (5, 13)), ("opponent", [1], (8, 8))],
)
def test_edge_rolls_again_the_lowest_die_both_or_the_other_sides_highest(reroll, faces, after):
    table = squad()
    shoot(table, "ada", "guard", {"attack": [4, 1], "defence": [3, 6]})
    edge = table.ana("destiny.edge", character="ada", reroll=reroll, dice={"reroll": faces})
    assert (totals(edge), table.status("guard")["physical"]) == (after, 4 * (after[0] >= after[1]))
    assert (table.status("ada")["edge"], pi(table)) == (1, (1, 3, 3))
    assert table.ana.refused("destiny.edge", character="ada", reroll="both") == "no_reaction"


@pytest.mark.parametrize(("faces", "taken"), [([6, 6], 9), ([1, 1], 11)])
def test_edge_answers_even_the_hit_that_felled_them_and_never_deals_it_twice(faces, taken):
    table = squad()
    table.gm("destiny.wound", character="bo", amount=9)
    shoot(table, "guard", "bo", NINE)
    table.ben("destiny.edge", character="bo", reroll="both", dice={"reroll": faces})
    assert table.status("bo")["physical"] == taken


def test_edge_is_not_for_one_who_was_out_already():
    table = squad()
    table.gm("destiny.wound", character="bo", amount=11, track="fatigue")
    shoot(table, "guard", "bo")
    assert table.ben.refused("destiny.edge", character="bo", reroll="both") == "character_out"


def test_edge_decides_a_test_again_as_often_as_a_session_allows():
    table, test = squad(), {"character": "bo", "skill": "Art", "target": 9, "dice": {"test": [1, 3]}}
    table.ben("destiny.test", **test)
    assert table.ben.refused("destiny.edge", character="bo", reroll="opponent") == "no_effect"
    edge = table.ben("destiny.edge", character="bo", reroll="lowest", dice={"reroll": [4]})
    assert edge.one("test_resolved").success
    table.ben("destiny.test", **test)
    assert table.ben.refused("destiny.edge", character="bo", reroll="lowest") == "edge_short"


def test_edge_answers_a_test_that_they_opposed_until_the_next_attack():
    table, against = squad(), {"character": "ada", "skill": "Perception"}
    table.gm(
        "destiny.test",
        character="guard",
        skill="Stealth",
        against=against,
        dice={"test": [6, 2], "against": [2, 2]},
    )
    edge = table.ana("destiny.edge", character="ada", reroll="opponent", dice={"reroll": [1]})
    assert (edge.one("test_resolved").total, edge.one("test_resolved").success) == (5, False)
    table.gm("undo")
    shoot(table, "guard", "bo")
    assert table.ana.refused("destiny.edge", character="ada", reroll="both") == "no_reaction"


def test_after_an_interposition_edge_is_the_protectors():
    table = squad()
    shoot(table, "guard", "ada", NINE)
    table.ben("destiny.interpose", character="bo", dice={"defence": [1, 1]})
    assert table.ana.refused("destiny.edge", character="ada", reroll="both") == "no_reaction"
    table.ben("destiny.edge", character="bo", reroll="both", dice={"reroll": [6, 6]})
    assert physical(table) == (0, 0, 0)
