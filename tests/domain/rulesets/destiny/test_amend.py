import pytest

from tests.support.destiny import HIT, MISS, add, duel, fight, fire, initiative, mech, pi, shoot, squad

BARELY = {"attack": [4, 4], "defence": [3, 4]}


def amend(table, played, **changes):
    """Sends the same command again, but for `changes`. The old dice are kept."""
    command = {
        key: value for key, value in played.entry.command.items() if key not in ("dice", "audience", "salt")
    }
    return table.gm("amend", entry=played.seq, command=command | changes)


def conflicts(table, **fields):
    return {seq: refusal.code for seq, refusal in table.gm.refusal("amend", **fields).conflicts.items()}


def physical(table):
    return tuple(table.status(id)["physical"] for id in ("ada", "bo", "guard"))


def test_forgotten_cover_spares_the_guard_who_then_shoots_straight():
    table = fight()
    shot = shoot(table, "ada", "guard", BARELY, end_turn=True)
    shoot(table, "guard", "bo", BARELY)
    assert physical(table) == (0, 0, 4)
    amend(table, shot, modifier=-1)
    assert physical(table) == (0, 4, 0)


def test_forgotten_armour_is_inserted_before_the_shot():
    table = fight()
    shot = shoot(table, "ada", "guard")
    armor = {
        "type": "destiny.edit_character",
        "character": "guard",
        "sheet": {"armor": {"pips": 1, "ballistic": 2}},
    }
    table.gm("amend", entry=shot.seq, insert=True, command=armor)
    assert (physical(table), table.status("guard")["armor"]) == ((0, 0, 1), 0)


def test_the_wrong_target_is_changed_and_a_reaction_that_no_longer_fits_is_named():
    table = squad()
    shot = shoot(table, "guard", "ada")
    riposte = table.ana("destiny.riposte", character="ada", weapon="Carbine")
    command = {"type": "destiny.attack", "character": "guard", "target": "bo", "weapon": "Carbine"}
    assert conflicts(table, entry=shot.seq, command=command) == {riposte.seq: "no_reaction"}
    table.gm("amend", entry=shot.seq, command=command, drop=[riposte.seq])
    assert (physical(table), pi(table)) == ((0, 4, 0), (1, 3, 3))


def test_a_mistyped_die_is_corrected_and_the_interposition_follows_it():
    table = squad()
    shot = shoot(table, "guard", "ada")
    table.ben("destiny.interpose", character="bo", dice={"defence": [4, 4]})
    again = amend(table, shot, dice={"attack": [6, 1]})
    assert again.entries[2].command["answers"] == again.entries[1].seq
    assert (physical(table), pi(table)) == ((0, 0, 0), (3, 3, 2))


def test_a_reaction_does_not_slip_onto_another_attack_when_its_own_is_dropped():
    table = fight()
    table.end_turns("ada")
    shoot(table, "guard", "bo", MISS)
    second = shoot(table, "guard", "bo", MISS, ruling=True)
    riposte = table.ben("destiny.riposte", character="bo", weapon="Carbine")
    assert conflicts(table, entry=second.seq) == {riposte.seq: "no_reaction"}


def test_a_reaction_that_came_too_late_is_inserted():
    table = fight()
    table.end_turns("ada")
    shoot(table, "guard", "ada")
    over = table.gm("end_turn", character="guard")
    table.end_turns("bo", "ada")
    step = {"type": "destiny.interpose", "character": "bo", "dice": {"defence": [1, 1]}}
    table.gm("amend", entry=over.seq, insert=True, command=step)
    assert (physical(table), pi(table), table["combat.active"]) == ((0, 4, 0), (3, 3, 2), ["guard"])


def test_a_forgotten_boost_changes_who_is_faster_and_turns_stay_as_played():
    table = squad()
    table.gm("destiny.start_combat", characters=["ada", "guard"])
    rolled = table.gm("destiny.roll_initiative", dice=initiative(guard=8, ada=7))
    shoot(table, "guard", "ada", end_turn=True)
    shoot(table, "ada", "guard", MISS, end_turn=True)
    table.gm(
        "amend",
        entry=rolled.seq,
        insert=True,
        command={"type": "destiny.boost", "character": "ada", "points": 2},
    )
    assert (table.order()[0], table["combat.round"], table["combat.active"]) == ((["ada"], 9), 2, ["ada"])
    assert (physical(table), pi(table)) == ((4, 0, 0), (5, 1, 3))


def test_a_hold_survives_an_amend_that_changes_the_order():
    table = squad()
    began = table.gm(
        "destiny.start_combat",
        characters=["ada", "bo", "guard"],
        roll=True,
        dice=initiative(ada=9, guard=7, bo=4),
    )
    table.ana("destiny.hold", character="ada", after="guard")
    shoot(table, "guard", "ada", end_turn=True)
    shoot(table, "ada", "guard", end_turn=True)
    amend(table, began, dice=initiative(guard=12))
    assert (physical(table), table["combat.active"], table["combat.holding"]) == ((4, 0, 4), ["bo"], [])


def test_someone_wrongly_felled_stands_again_and_a_later_reaction_holds():
    table = fight()
    add(table, "dog")
    wrong = table.gm("destiny.wound", character="guard", amount=11)
    table.end_turns("ada")
    shoot(table, "dog", "ada")
    table.end_turns("bo")
    table.ben("destiny.interpose", character="bo", dice={"defence": [1, 1]})
    amend(table, wrong, amount=1)
    assert (physical(table), table["combat.round"]) == ((0, 4, 1), 2)


def test_someone_wrongly_left_standing_loses_their_attack_and_their_bookkeeping_is_dropped():
    table = fight()
    wound = table.gm("destiny.wound", character="guard", amount=1)
    table.end_turns("ada")
    held = table.gm("destiny.hold", character="guard")
    resumed = table.gm("destiny.resume", character="guard")
    table.end_turns("bo")
    shot = shoot(table, "guard", "ada")
    ended = table.gm("end_turn", character="guard")
    command = {"type": "destiny.wound", "character": "guard", "amount": 11}
    assert conflicts(table, entry=wound.seq, command=command) == {shot.seq: "character_out"}
    done = table.gm("amend", entry=wound.seq, command=command, drop=[shot.seq])
    assert done.one("amended").dropped == (held.seq, resumed.seq, shot.seq, ended.seq)
    assert (physical(table), table["combat.round"]) == ((0, 0, 11), 2)


def test_the_gms_cap_counts_the_players_who_were_there_the_first_time():
    table = fight()
    first = table.ana("destiny.spend", text="Luck")
    table.gm("destiny.spend", text="Smoke", points=2)
    table.ben("set_away", seat="ben", away=True)
    amend(table, first, points=2)
    assert pi(table) == (3, 1, 3)


def test_an_ejection_costs_what_the_player_turns_out_to_have_held():
    table = duel()
    award = table.gm("destiny.award", seat="ana")
    table.ana("destiny.eject", character="ada")
    table.gm("amend", entry=award.seq)
    assert pi(table) == (11, 0, 3)


@pytest.mark.parametrize(("weapon", "heat"), [("Laser", 0), ("Cannon", 1)])
def test_the_wrong_mech_weapon_is_changed_with_its_location_kept_and_its_heat_follows(weapon, heat):
    table = duel()
    shot = fire(table, "ada", "baron", "Kick", "pointblank", **HIT, location=[4, 5])
    table.end_turns("ada")
    amend(table, shot, weapon=weapon)
    assert (mech(table, "baron")["armor"]["left_leg"], mech(table, "ada")["heat"]) == (0, heat)
