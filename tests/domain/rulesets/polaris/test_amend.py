from tests.support.polaris import acting, add, blow, boxes, crew, declaring, shot, wound


def attack(fields):
    """The same command again, with the dice that it had."""
    return {"type": "polaris.attack"} | {key: value for key, value in fields.items() if key != "dice"}


def conflicts(table, **amend):
    return {seq: each.code for seq, each in table.gm.refusal("amend", **amend).conflicts.items()}


def test_forgotten_armour_softens_the_same_dice():
    table = acting()
    hit = table.ana("polaris.attack", **shot("ada", "pirate"))
    armour = {"type": "polaris.edit_character", "character": "pirate", "sheet": {"armor": 4}}
    table.gm("amend", entry=hit.seq, command=armour, insert=True)
    assert boxes(table, "pirate") == {"light": 1}


def test_forgotten_cover_turns_a_hit_into_a_miss():
    table = acting()
    hit = table.ana("polaris.attack", **shot("ada", "pirate", die=9))
    table.gm("amend", entry=hit.seq, command=attack(shot("ada", "pirate", modifier=-3)))
    assert boxes(table, "pirate") == {}


def test_the_wrong_target_gives_the_wound_to_the_right_one():
    table = acting()
    hit = table.ana("polaris.attack", **shot("ada", "bo"))
    table.gm("amend", entry=hit.seq, command=attack(shot("ada", "pirate")))
    assert (boxes(table, "bo"), boxes(table, "pirate")) == ({}, {"medium": 1})


def test_a_mistyped_die_takes_back_its_catastrophe():
    table, test = crew(), {"character": "ada", "value": 3}
    played = table.ana("polaris.test", **test, dice={"test": [19]})
    table.gm("amend", entry=played.seq, command={"type": "polaris.test", **test, "dice": {"test": [9]}})
    assert table.status("ada")["chance"] == 11


def test_a_forgotten_nudge_is_paid_and_wins_the_blow():
    table = crew()
    lost = table.gm("polaris.attack", **blow("ada", "pirate", 14, 2))
    table.gm("amend", entry=lost.seq, command=attack(blow("ada", "pirate", nudge=True, location=None)))
    assert (boxes(table, "ada", "head"), table.status("ada")["chance"]) == ({}, 10)


def test_a_survival_follows_its_wound_and_conflicts_once_that_is_not_serious():
    table = crew()
    hurt = wound(table, "ada", 20)
    table.ana("polaris.survive", character="ada")
    command = {"type": "polaris.wound", "character": "ada", "location": "head"}
    _, hurt, survived = table.gm("amend", entry=hurt.seq, command=command | {"damage": 15}).entries
    assert (boxes(table, "ada", "head"), survived.command["answers"]) == ({"medium": 1}, hurt.seq)
    assert conflicts(table, entry=hurt.seq, command=command | {"damage": 14}) == {survived.seq: "no_reaction"}


def test_a_survival_stays_in_time_when_an_amend_splits_a_slot():
    table = acting(pirate={"prepare": 2})
    hurt = wound(table, "ada", 20)
    table.end_turns("ada")
    table.gm("end_turn", character="bo")
    table.ana("polaris.survive", character="ada")
    slower = {"type": "adjust", "character": "pirate", "set": {"initiative": 7}}
    table.gm("amend", entry=hurt.seq, command=slower, insert=True)
    assert boxes(table, "ada") == {"serious": 1}


def test_a_survival_never_slides_onto_an_earlier_wound():
    table = crew()
    wound(table, "ada", 20)
    second = wound(table, "ada", 20, "head")
    survived = table.ana("polaris.survive", character="ada")
    assert conflicts(table, entry=second.seq) == {survived.seq: "no_reaction"}


def test_one_wrongly_left_standing_loses_their_attack_and_their_bookkeeping():
    table = acting()
    hit = table.ana("polaris.attack", **shot("ada", "pirate", end_turn=True))
    reply = table.gm("polaris.attack", **shot("pirate", "ada"))
    table.end_turns("pirate", "bo")
    table.gm("polaris.declare", character="pirate")
    worse = {"type": "polaris.attack"} | shot("ada", "pirate", 15, (10, 10), modifier=6, end_turn=True)
    assert conflicts(table, entry=hit.seq, command=worse) == {reply.seq: "character_out"}
    amended = table.gm("amend", entry=hit.seq, command=worse, drop=[reply.seq]).one("amended")
    assert len(amended.dropped) == 3
    assert (boxes(table, "ada"), table["combat.round"], table["combat.active"]) == ({}, 2, ["bo"])


def test_one_wrongly_felled_stands_again_and_the_round_does_not_move():
    table = acting()
    hit = table.ana("polaris.attack", **shot("ada", "pirate", 15, (10, 10), modifier=6, end_turn=True))
    table.end_turns("bo")
    table.gm("amend", entry=hit.seq, command=attack(shot("ada", "pirate", end_turn=True)))
    assert not table["characters.pirate.out"]
    assert (table["combat.round"], table["combat.phase"]) == (2, "declare")


def test_a_malus_that_changes_who_is_faster_leaves_the_turns_as_played():
    table = acting(ada={"attacks": 2})
    table.ana("polaris.test", character="ada", value=15, dice={"test": [1]})
    table.ana("polaris.attack", **shot("ada", "bo", modifier=5, end_turn=True))
    table.gm("polaris.attack", **shot("pirate", "bo"))
    start = next(each["seq"] for each in table.gm.log() if each["command"]["type"] == "polaris.start_combat")
    fall = {"type": "polaris.wound", "character": "ada", "damage": 15, "location": "body"}
    entries = table.gm("amend", entry=start, command=fall, insert=True).entries
    assert [e["target"] for entry in entries for e in entry.of_type("polaris.tested")] == [5, 5, 10]
    assert (table.order()[0], table["combat.active"]) == ((["pirate"], 10), ["pirate"])
    assert boxes(table, "bo") == {"medium": 2}


def test_a_forgotten_attack_fits_after_the_end_of_its_turn_but_only_one():
    table = acting()
    table.end_turns("ada")
    ended = table.gm("end_turn", character="pirate")
    late = {"type": "polaris.attack"} | shot("ada", "bo")
    assert table.gm.refused("amend", entry=ended.seq, command=[late, late], insert=True) == "no_action_left"
    table.gm("amend", entry=ended.seq, command=late, insert=True)
    assert (boxes(table, "bo"), table["combat.active"]) == ({"medium": 1}, ["bo"])


def test_a_forgotten_surprise_drops_the_declaration_and_keeps_the_phase():
    table = declaring()
    first = table.ben("polaris.declare", character="bo", rush=True)
    table.gm("polaris.begin_actions")
    surprise = {"type": "polaris.surprise", "characters": ["bo"], "dice": {"surprise:bo": [12]}}
    assert table.gm("amend", entry=first.seq, command=surprise, insert=True).one("amended").dropped == (
        first.seq,
    )
    assert (table["combat.phase"], table["combat.active"]) == ("act", ["ada"])


def test_a_corrected_declaration_reorders_what_is_still_to_play():
    table = crew()
    add(table, "mate", reaction=9)
    first = declaring(table).ben("polaris.declare", character="bo")
    table.gm("polaris.begin_actions")
    table.end_turns("ada")
    table.gm("amend", entry=first.seq, command={"type": "polaris.declare", "character": "bo", "rush": True})
    assert table["combat.active"] == ["bo"]
