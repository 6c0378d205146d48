import pytest

from tests.support.polaris import KNIFE, PISTOL, acting, add, blow, crew, fault, shot, targets, wound, wounds


def armoured(**options):
    table = crew(**options)
    add(table, "tank", shield=1, armor={"body": 4}, resistance=2)
    table.ana("polaris.edit_character", character="ada", sheet={"melee_bonus": 2})
    return table


@pytest.mark.parametrize(("where", "taken"), [(5, ("tank", "body", 6)), (1, ("tank", "head", 10))])
def test_a_shot_is_weapon_plus_modifier_less_shield_armour_there_and_resistance(where, taken):
    played = armoured().ana("polaris.attack", **shot("ada", "tank", die=7, where=where))
    assert wounds(played) == [taken]
    assert "defence" not in played.rolls


def test_damage_is_never_below_zero():
    assert armoured().ana("polaris.attack", **shot("ada", "tank", damage=(1, 1))).one("grazed").damage == 0


def test_a_miss_rolls_nothing_more():
    assert list(crew().ana("polaris.attack", **shot("ada", "pirate", die=11)).rolls) == ["attack"]


@pytest.mark.parametrize(("protects", "damage"), [(False, 6 + 2 + 4), (True, 6 + 2 + 4 - 7)])
def test_a_blow_is_weapon_plus_melee_bonus_plus_modifier(protects, damage):
    played = armoured(melee_protection=protects).gm("polaris.attack", **blow("ada", "tank", die=10))
    assert wounds(played) == [("tank", "body", damage)]


@pytest.mark.parametrize(
    ("die", "against", "hurt"),
    [(2, 1, ["pirate"]), (1, 2, ["ada"]), (19, 2, ["ada"]), (2, 2, ["pirate", "ada"]), (19, 19, [])],
)
def test_whoever_wins_a_blow_strikes_and_both_on_a_tie(die, against, hurt):
    played = crew().gm("polaris.attack", **blow("ada", "pirate", die, against))
    assert [who for who, _, _ in wounds(played)] == hurt


def test_the_defenders_blow_is_not_their_action():
    table = acting()
    assert wounds(table.gm("polaris.attack", **blow("ada", "pirate", 19, 2, end_turn=True))) == [
        ("ada", "head", 7)
    ]
    assert table.gm("polaris.attack", **shot("pirate", "bo")).all("wound_taken")


def test_a_dodge_opposes_a_blow_and_strikes_nobody():
    played = crew().gm(
        "polaris.attack", **blow("ada", "pirate", 2, 7, defence={"skill": "esquive", "modifier": 1})
    )
    assert (targets(played), played.one("opposition_resolved").winners) == ([12, 9], ("pirate",))
    assert wounds(played) == []


def test_the_gm_may_name_the_defenders_weapon():
    axe = KNIFE | {"name": "Hache", "damage": "1D10+10"}
    played = crew().gm("polaris.attack", **blow("ada", "pirate", 19, 2, defence={"weapon": axe}))
    assert wounds(played) == [("ada", "head", 17)]


@pytest.mark.parametrize("why", ["no defence", "unarmed", "out"])
def test_a_blow_that_nobody_opposes_is_a_simple_test(why):
    table = crew()
    if why == "unarmed":
        table.gm("polaris.edit_character", character="pirate", sheet={"weapons": [PISTOL]})
    if why == "out":
        wound(table, "pirate", 25, "head")
    fields = {"defence": False} if why == "no defence" else {}
    played = table.gm("polaris.attack", **blow("ada", "pirate", 2, 9, **fields))
    assert (targets(played), wounds(played)) == ([12], [("pirate", "body", 6)])


def test_the_location_is_read_on_the_chart_of_the_weapon():
    options = crew().session.game.options
    places = ["head", "body", "right_arm", "left_arm", "right_leg", "left_leg"]
    for chart, widths in [(options.melee_locations, "463322"), (options.ranged_locations, "263333")]:
        expected = [place for place, width in zip(places, widths, strict=True) for _ in range(int(width))]
        assert [chart.at(die) for die in range(1, 21)] == expected
    faces = {"attack": [1], "location": [4], "damage": [6]}
    played = crew().gm("polaris.attack", **blow("ada", "pirate", dice=faces, defence=False))
    assert wounds(played) == [("pirate", "head", 6)]


@pytest.mark.parametrize(
    ("location", "target"), [("body", 7), ("left_leg", 5), ("right_arm", 3), ("head", 3)]
)
def test_naming_a_location_costs_a_modifier_and_saves_its_roll(location, target):
    played = crew().ana("polaris.attack", **shot("ada", "pirate", location=location))
    assert (targets(played), wounds(played)) == ([target], [("pirate", location, 10)])
    assert "location" not in played.rolls


def test_one_shot_at_several_targets_hurts_each_separately():
    grenade = PISTOL | {"name": "Grenade", "damage": "1D10+1D6"}
    dice = {"attack": [1], "location": [1], "damage": [4], "damage.2": [2]}
    dice |= {"location@2": [20], "damage@2": [9], "damage.2@2": [6]}
    played = crew().ana(
        "polaris.attack", character="ada", targets=["pirate", "bo"], weapon=grenade, dice=dice
    )
    assert wounds(played) == [("pirate", "head", 6), ("bo", "left_leg", 15)]
    assert len(played.all("tested")) == 1


@pytest.mark.parametrize(
    ("command", "field"),
    [
        (shot("ada", "ada"), "target"),
        (shot("ada", None), "target"),
        (shot("ada", "bo", targets=["pirate"]), "targets"),
        (blow("ada", None, targets=["pirate", "bo"]), "targets"),
        (shot("ada", "bo", defence={"modifier": 1}), "defence"),
        (blow("ada", "bo", defence={"weapon": "Pistolet"}), "defence.weapon"),
        (blow("ada", "bo", defence={"weapon": "Couteau", "skill": "Esquive"}), "defence"),
        (shot("ada", "bo", weapon=PISTOL | {"damage": "2d6 fire"}), "weapon.damage"),
        (shot("ada", "bo", damage=[5]), "dice.damage"),
        (shot("ada", "bo", dice={"initiative": [5]}), "dice.initiative"),
    ],
)
def test_a_malformed_attack_names_its_fault(command, field):
    assert fault(crew().gm.refusal("polaris.attack", **command)) == field


def test_an_attack_needs_a_known_weapon_and_its_skill():
    table = crew()
    assert table.ana.refused("polaris.attack", **shot("ada", "bo", weapon="Sabre")) == "unknown_weapon"
    untrained = PISTOL | {"skill": "Fusils"}
    assert table.ana.refused("polaris.attack", **shot("ada", "bo", weapon=untrained)) == "unknown_skill"


def test_a_player_decides_nothing_of_the_defence():
    table = crew()
    assert table.ana.refused("polaris.attack", **blow("ada", "pirate")) == "forbidden"
    assert (
        table.ana.refused("polaris.attack", **blow("ada", "pirate", dice=None, defence=False)) == "forbidden"
    )
