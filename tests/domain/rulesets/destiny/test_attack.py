import pytest

from tests.support.destiny import CARBINE, HIT, MISS, add, fight, pi, shoot, some, squad, totals

EVEN = {"attack": [4, 4], "defence": [3, 4]}


def test_an_attack_is_2d6_and_skill_bonus_against_2d6_and_reflexes_twice():
    table = squad()
    add(table, "dancer", attributes={"ref": 5})
    assert totals(shoot(table, "ada", "dancer", EVEN)) == (8 + 2 + 1, 7 + 5 + 5)
    assert totals(shoot(table, "ada", "dancer", EVEN, modifier=2, defence_modifier=-3)) == (13, 14)


def test_a_tie_hits_and_deals_the_weapons_damage():
    table = squad()
    shot = shoot(table, "ada", "guard", EVEN)
    assert (totals(shot), shot.one("wound_taken").amount) == ((11, 11), 4)
    assert totals(shoot(table, "guard", "ada", EVEN)) == (9, 11)
    assert totals(shoot(table, "ada", "guard", EVEN)) == (11, 9)


@pytest.mark.parametrize(
    ("squares", "modifier"), [(0, 1), (1, 1), (2, 2), (10, 2), (11, 3), (30, 3)], ids=str
)
def test_close_is_one_square_near_ten_and_far_thirty(squares, modifier):
    table = squad()
    table.gm("destiny.place", character="ada", position=[0, 0])
    table.gm("destiny.place", character="guard", position=[-squares, 0])
    weapon = CARBINE | {"close": 1, "near": 2, "far": 3}
    assert totals(shoot(table, "ada", "guard", EVEN, weapon=weapon, range="near"))[0] == 11 + modifier


def test_far_reaches_beyond_thirty_squares_only_in_sight():
    table = squad()
    table.gm("destiny.place", character="ada", position=[0, 0])
    table.gm("destiny.place", character="guard", position=[31, 0])
    assert (
        table.ana.refused("destiny.attack", character="ada", target="guard", weapon="Carbine")
        == "out_of_range"
    )
    assert totals(shoot(table, "ada", "guard", EVEN, in_sight=True))[0] == 9


def test_with_no_position_the_range_is_as_said_or_the_weapons_nearest():
    table, mortar = squad(), {"name": "Mortar", "damage": 0, "near": -1, "far": -3}
    assert totals(shoot(table, "ada", "guard", EVEN, weapon=mortar))[0] == 10
    assert totals(shoot(table, "ada", "guard", EVEN, weapon=mortar, range="far"))[0] == 8
    fields = {"character": "ada", "target": "guard", "weapon": mortar, "range": "close"}
    assert table.gm.refused("destiny.attack", **fields) == "out_of_range"
    assert totals(table.gm("destiny.attack", **fields, dice=EVEN, ruling=True))[0] == 11


@pytest.mark.parametrize(("strength", "damage"), [(2, 2), (3, 3), (4, 3), (5, 4), (12, 4)])
def test_everyone_can_strike_unarmed_for_fatigue_that_grows_with_strength(strength, damage):
    table = squad()
    add(table, "boxer", attributes={"str": strength})
    add(table, "tank", armor={"pips": 5, "ballistic": 9})
    shoot(table, "boxer", "tank", weapon="mains nues")
    assert some(table.status("tank"), "fatigue", "physical", "armor") == (damage, 0, 5)


@pytest.mark.parametrize(
    ("type", "after_each"),
    [
        ("ballistic", [(2, 0), (1, 0), (0, 0), (0, 4)]),
        ("energy", [(0, 0), (0, 4)]),
        ("other", [(0, 1), (0, 5)]),
    ],
)
def test_armour_takes_off_its_figure_while_a_pip_is_left(type, after_each):
    table = squad()
    add(table, "tank", armor={"pips": 3, "ballistic": 3, "energy": 1})
    for expected in after_each:
        shoot(table, "ada", "tank", weapon=CARBINE | {"type": type})
        assert some(table.status("tank"), "armor", "physical") == expected


@pytest.mark.parametrize(("track", "attribute"), [("physical", "str"), ("fatigue", "wil")])
@pytest.mark.parametrize(
    ("score", "malus_by_damage"),
    [(1, "122233344"), (2, "1122233344"), (3, "01122233344"), (4, "011122233344"), (7, "0011122233344")],
)
def test_the_tracks_give_their_modifiers_then_put_one_out(track, attribute, score, malus_by_damage):
    table = squad()
    table.checked = False
    add(table, "mule", attributes={attribute: score})
    for malus in malus_by_damage:
        table.gm("destiny.wound", character="mule", amount=1, track=track)
        assert (table.status("mule")["modifier"], table["characters.mule.out"]) == (-int(malus), False)
    assert table.gm("destiny.wound", character="mule", amount=9, track=track).one("wound_taken").amount == 1
    assert (table["characters.mule.out"], table.status("mule")["dead"]) == (True, False)


def test_several_targets_meet_one_roll_each_with_their_own_defence():
    table = fight()
    dice = {"attack": [3, 4], "defence": [6, 6], "defence@2": [1, 1]}
    blast = table.gm("destiny.attack", character="ada", targets=["guard", "bo"], weapon="Carbine", dice=dice)
    assert [(each.target, each.hit) for each in blast.all("attack_resolved")] == [
        ("guard", False),
        ("bo", True),
    ]
    assert len(blast.all("action_taken")) == 1


@pytest.mark.parametrize(
    ("seat", "fields", "code"),
    [
        ("ben", {"target": "bo"}, "invalid"),
        ("ben", {"targets": ["ada"]}, "invalid"),
        ("ben", {"dice": {"location": [1, 1]}}, "invalid"),
        ("ana", {"weapon": "Bow"}, "unknown_weapon"),
        ("ben", {"weapon": CARBINE | {"skill": "Archery"}}, "unknown_skill"),
        ("ana", {}, "forbidden"),
        ("ben", {"dice": MISS}, "forbidden"),
        ("ben", {"weapon": "Unarmed", "range": "far"}, "not_your_turn"),
    ],
)
def test_refusals_come_in_order(seat, fields, code):
    attack = {"character": "bo", "target": "guard", "weapon": "Carbine"} | fields
    assert getattr(fight(), seat).refused("destiny.attack", **attack) == code


def test_one_who_is_out_cannot_attack_until_healed():
    table = squad()
    table.gm("destiny.wound", character="ada", amount=11, track="fatigue")
    assert (
        table.ana.refused("destiny.attack", character="ada", target="guard", weapon="Carbine")
        == "character_out"
    )
    assert table.gm("destiny.heal", character="ada", amount=50, track="fatigue").one("healed").amount == 11
    assert shoot(table, "ada", "guard", HIT).one("attack_resolved").hit
    assert table.gm.refused("destiny.heal", character="ada", amount=1, track="armor") == "nothing_to_heal"


def test_the_gms_wound_passes_armour_unless_it_has_a_type():
    table = squad()
    add(table, "tank", armor={"pips": 3, "energy": 1})
    table.gm("destiny.wound", character="tank", amount=2)
    table.gm("destiny.wound", character="tank", amount=3, damage_type="energy")
    table.gm("destiny.wound", character="tank", amount=1, damage_type="fatigue")
    table.gm("destiny.heal", character="tank", amount=1, track="armor")
    assert some(table.status("tank"), "physical", "fatigue", "armor") == (2, 1, 2)


@pytest.mark.parametrize("track", ["physical", "fatigue"])
def test_first_aid_heals_one_point_of_physical_or_fatigue_with_no_turn(track):
    table = fight()
    assert table.ben.refused("destiny.first_aid", character="bo", track=track) == "nothing_to_heal"
    table.gm("destiny.wound", character="bo", amount=11, track=track)
    table.ben("destiny.first_aid", character="bo", track=track)
    assert (table.status("bo")[track], table["characters.bo.out"], pi(table)) == (10, False, (3, 3, 2))


def test_first_aid_to_another_needs_a_giver_who_stands_and_a_patient_who_is_close_and_alive():
    table, aid = squad(), {"character": "ada", "target": "bo", "track": "physical"}
    table.gm("destiny.wound", character="bo", amount=11)
    assert (
        table.ben.refused("destiny.first_aid", character="bo", target="ada", track="physical")
        == "character_out"
    )
    table.gm("destiny.place", character="ada", position=[0, 0])
    table.ana("destiny.first_aid", **aid)
    table.gm("destiny.place", character="bo", position=[2, 0])
    assert table.ana.refused("destiny.first_aid", **aid) == "out_of_range"
    table.gm("adjust", character="bo", set={"dead": True, "position": [1, 1]})
    assert table.ana.refused("destiny.first_aid", **aid) == "character_out"
    assert pi(table) == (3, 2, 3)


def test_the_note_of_an_attack_is_logged_without_its_defaults():
    [note] = shoot(fight(), "ada", "guard").entry.of_type("destiny.attack_noted")
    assert some(note["attack"], "before", "after") == ({}, {"physical": 4})
    assert "riposted" not in note["attack"]
