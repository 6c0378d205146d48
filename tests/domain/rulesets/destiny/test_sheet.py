import pytest

from projections.rulesets.destiny import DESTINY
from tests.support.destiny import MULE, add, duel, mech, some, squad

ADD = "destiny.add_character"


def test_a_sheet_is_read_however_it_is_spelled_and_kept_in_standard_form():
    table = squad()
    sheet = {
        "Attributs": {"FOR": "3", "RFL": 2.0, "Volonté": "+4", "EDG": "1"},
        "Expérience": "Vétéran",
        "skills": {"Athlétisme": "1", "Cooking": {"Level": 2, "attribute": "INT"}},
        "armes": [{"Nom": "Hache", "Dégâts": "3", "type": "Autre", "strength": "oui", "close": "−1"}],
    }
    table.ana(ADD, name="Zoé", sheet=sheet)
    assert table["characters.zoe.sheet"] == {
        "attributes": {"str": 3, "ref": 2, "wil": 4, "edge": 1},
        "experience": "veteran",
        "skills": {"Athlétisme": 1, "Cooking": {"level": 2, "attribute": "int"}},
        "weapons": [{"name": "Hache", "damage": 3, "type": "other", "strength": True, "close": -1}],
    }
    assert table.status("zoe")["move"]["metres"] == 11


@pytest.mark.parametrize(
    ("sheet", "field"),
    [
        ({"attributes": {"str": 13}}, "attributes.str"),
        ({"attributes": {"ref": 0}}, "attributes.ref"),
        ({"attributes": {"luck": 1}}, "attributes.luck"),
        ({"experience": "legend"}, "experience"),
        ({"skills": {"Smal Arms": 2}}, "skills.Smal Arms"),
        ({"skills": {"Stealth": -1}}, "skills.Stealth"),
        ({"skills": {"Tactics": 1, "Tactique": 2}}, "skills.Tactique"),
        ({"weapons": [{"name": "Rifle"}]}, "weapons.0.damage"),
        ({"mech": {"structure": {"head": 0}}}, "mech.structure.head"),
        (
            {"mech": {"weapons": [{"name": "Laser", "damage": 1, "location": "tail"}]}},
            "mech.weapons.0.location",
        ),
    ],
)
def test_a_bad_sheet_is_refused_with_its_field(sheet, field):
    assert squad().gm.refusal(ADD, name="Odd", sheet=sheet).faults[0].field == f"sheet.{field}"


@pytest.mark.parametrize("name", DESTINY.ruleset.examples)
def test_every_example_can_use_every_weapon_that_it_carries(name):
    table = squad()
    table.gm(ADD, name="Copy", like=name, count=2)
    sheet, duellists = table["characters.copy-1.sheet"], {"character": "copy-1", "target": "copy-2"}
    for weapon in sheet["weapons"]:
        assert table.gm("destiny.attack", **duellists, weapon=weapon["name"]).one("attack_resolved")
        table.gm("undo")
    for weapon in sheet.get("mech", {}).get("weapons", ()):
        table.gm("destiny.mount", characters=["copy-1", "copy-2"])
        assert table.gm("destiny.fire", **duellists, weapon=weapon["name"], range="short").one(
            "attack_resolved"
        )
        table.gm("undo")


def test_what_was_lost_stays_lost_when_the_sheet_changes():
    table = squad()
    add(table, "tank", armor={"pips": 4})
    table.gm("destiny.wound", character="tank", amount=6, damage_type="other")
    table.gm(
        "destiny.edit_character", character="tank", sheet={"armor": {"pips": 10}, "attributes": {"str": 5}}
    )
    assert some(table.status("tank"), "armor", "physical", "modifier") == (6, 2, 0)


def test_a_pilot_whose_mech_is_struck_off_the_sheet_is_on_foot():
    table = duel()
    table.ana("destiny.edit_character", character="ada", sheet={"mech": None})
    assert some(table.status("ada"), "mounted", "mech") == (False, None)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("physical", 11),
        ("fatigue", 3),
        ("edge", 0),
        ("position", [2, -5]),
        ("mounted", False),
        ("conscious", False),
        ("dead", True),
        ("mech.armor.left_arm", 1),
        ("mech.structure.torso", 2),
        ("mech.heat", 4),
        ("mech.points", 1),
        ("mech.shutdown", True),
        ("mech.destroyed", True),
        ("mech.gyro_hits", 1),
        ("mech.lost_weapons", ["Laser", "Laser"]),
    ],
)
def test_the_gm_can_set_whatever_play_changes(path, value):
    table = duel()
    table.gm("adjust", character="ada", set={path: value})
    assert table[f"characters.ada.status.{path}"] == value


@pytest.mark.parametrize(
    "values",
    [
        {"modifier": 0},
        {"physical": 12},
        {"armor": 1},
        {"edge": 2},
        {"position": [1]},
        {"mech.movement": 1},
        {"mech.armor.tail": 1},
        {"mech.armor.head": 4},
        {"mech.lost_weapons": ["Cannon", "Cannon"]},
    ],
)
def test_the_eraser_keeps_to_bounds_and_sets_nothing_derived(values):
    assert duel().gm.refused("adjust", character="ada", set=values) == "invalid"


def test_the_eraser_sets_pi_with_no_gain_for_the_gm():
    table = squad()
    table.gm("adjust", set={"pi.ana": 0, "pledges.ben": 2})
    assert some(table["table"], "pi", "pledges") == ({"gm": 1, "ana": 0, "ben": 3}, {"ben": 2})
    for values in ({"pi.ana": 6}, {"pi.zoe": 1}, {"pi.gm": -1}):
        assert table.gm.refused("adjust", set=values) == "invalid"
    assert table.gm.refused("adjust", character="ada", set={"mounted": True}) == "invalid"


def test_a_mech_shows_on_the_status_before_its_pilot_mounts():
    table = squad()
    add(table, "pilot", mech=MULE)
    assert mech(table, "pilot")["armor"] == {"head": 3, "torso": 6} | dict.fromkeys(
        ["left_arm", "right_arm", "left_leg", "right_leg"], 2
    )


def test_every_option_says_where_it_comes_from():
    options = DESTINY.ruleset.options.model_json_schema()["properties"]
    assert {option["x-origin"] for option in options.values()} == {"table", "published", "house"}
