import pytest

from tests.support.polaris import add, boxes, crew, fault, wound, wounds

ROWS = ["light", "medium", "serious", "critical", "mortal", "fatal"]


@pytest.mark.parametrize(("step", "malus"), list(enumerate([-1, -3, -5, -10, -10, -10])))
@pytest.mark.parametrize("over", [0, 4])
def test_a_hit_ticks_the_highest_threshold_that_it_reaches(step, malus, over):
    table = crew()
    assert wound(table, "ada", 5 + 5 * step + over).one("wound_taken").severity == ROWS[step]
    assert boxes(table, "ada") == {ROWS[step]: 1}
    assert (table.status("ada")["malus"], table["characters.ada.out"]) == (malus, step >= 4)


def test_damage_does_not_add_up_between_hits():
    table = crew()
    assert wounds(wound(table, "ada", 4)) == wounds(wound(table, "ada", 4)) == []
    assert boxes(table, "ada") == {}


@pytest.mark.parametrize(
    ("location", "counts"),
    [("head", [3, 3, 2, 2, 1]), ("body", [4, 3, 3, 2, 2]), ("left_leg", [3, 3, 2, 2, 1])],
)
def test_one_more_wound_wipes_a_full_row_and_ticks_the_next(location, counts):
    for step, count in enumerate(counts):
        table = crew()
        for _ in range(count):
            wound(table, "ada", 5 + 5 * step, location)
        assert boxes(table, "ada", location) == {ROWS[step]: count}
        assert wound(table, "ada", 5 + 5 * step, location).one("wound_taken").severity == ROWS[step]
        assert boxes(table, "ada", location) == {ROWS[step + 1]: 1}


def test_overflow_climbs_through_every_full_row():
    table = crew()
    table.gm("adjust", character="ada", set={"wounds.head.light": 3, "wounds.head.medium": 3})
    wound(table, "ada", 5, "head")
    assert boxes(table, "ada", "head") == {"serious": 1}


def test_only_the_worst_malus_counts_however_many_boxes():
    table = crew()
    for location in ("head", "head", "body", "left_arm"):
        wound(table, "ada", 10, location)
    wound(table, "ada", 5, "right_leg")
    assert table.status("ada")["malus"] == -3


def test_there_is_no_shock():
    table = crew()
    assert wound(table, "ada", 24, "head").rolls == {}
    assert not table["characters.ada.out"]


@pytest.mark.parametrize(("location", "dead"), [("head", True), ("body", True), ("right_arm", False)])
def test_a_fatal_wound_kills_or_takes_a_limb(location, dead):
    table = crew()
    wound(table, "ada", 30, location)
    wound(table, "ada", 99, location)
    assert boxes(table, "ada", location) == {"fatal": 1}
    assert (table.status("ada")["dead"], table["characters.ada.out"]) == (dead, True)


def test_the_gm_deals_net_damage_unless_it_is_protected():
    table = crew()
    add(table, "tank", shield=1, armor=4, resistance=2)
    hit = {"character": "tank", "damage": 12, "dice": {"location": [3]}}
    assert wounds(table.gm("polaris.wound", **hit)) == [("tank", "body", 12)]
    assert wounds(table.gm("polaris.wound", **hit, protected=True)) == [("tank", "body", 5)]
    assert table.ana.refused("polaris.wound", character="ada", damage=5) == "forbidden"


def test_healing_clears_one_box():
    table, box = crew(), {"character": "ada", "location": "body", "severity": "mortal"}
    wound(table, "ada", 25)
    wound(table, "ada", 25)
    table.gm("polaris.heal", **box)
    assert boxes(table, "ada") == {"mortal": 1}
    assert table.gm("polaris.heal", **box).all("recovered")
    assert (table.status("ada")["malus"], table["characters.ada.out"]) == (0, False)
    assert table.gm.refused("polaris.heal", **box, ruling=True) == "nothing_to_heal"


def test_the_eraser_sets_boxes_chance_and_death():
    table = crew()
    wound(table, "ada", 30, "head")
    table.gm("adjust", character="ada", set={"dead": False, "wounds.body.light": 4, "chance": 2})
    table.gm("adjust", character="bo", set={"dead": True})
    table.gm("adjust", set={"gm_chance": 9})
    assert [table.status("ada")[key] for key in ("dead", "malus", "chance")] == [False, -1, 2]
    assert (table["characters.bo.out"], table["table.gm_chance"]) == (True, 9)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("malus", 0),
        ("chance", 21),
        ("chance", -1),
        ("dead", 1),
        ("wounds.head.light", 4),
        ("wounds.tail.light", 1),
    ],
)
def test_the_eraser_keeps_within_bounds(path, value):
    assert fault(crew().gm.refusal("adjust", character="ada", set={path: value})) == f"set.{path}"


def test_a_new_chart_leaves_old_wounds_as_they_were_ticked():
    table = crew()
    wound(table, "ada", 5)
    table.gm("set_options", options={"wound_thresholds": {"light": 7}, "wound_maluses": {"light": -2}})
    wound(table, "ada", 5)
    assert (boxes(table, "ada"), table.status("ada")["malus"]) == ({"light": 1}, -2)
