import pytest

from tests.support.sheets import characters, faults, imported

ADA = [{"name": "Ada", "id": "ada", "sheet": {"attributes": {"str": 3}, "traits": ["Rich", "Brave"]}}]
JSON = '{"name": "Ada", "sheet": {"attributes": {"str": 3}, "traits": ["Rich", "Brave"]}}'
YAML = "name: Ada\nsheet:\n  attributes:\n    str: 3\n  traits: [Rich, Brave]\n"


@pytest.mark.parametrize(
    "file",
    [
        JSON,
        f"[{JSON}]",
        f'{{"characters": [{JSON}]}}',
        JSON.encode("utf-16"),
        JSON.replace("3", '"+3"'),
        JSON.replace("3", "3.0"),
        JSON.replace("]}", ', "", null],}'),
        JSON.replace("name", "NAME").replace("sheet", "Sheet").replace("str", "FOR"),
        f"// My hero\n{JSON}",
        YAML,
        f"# My hero\n---\n{YAML}seat:\n...\n",
        f"```yaml\n{YAML}```",
        YAML.replace(" ", "\u00a0"),
        YAML.replace("3", "003"),
        YAML.replace("[Rich, Brave]", "Rich, Brave"),
        "Nom : Ada\nAttributs : {FOR: 3}\ntraits: [Rich, Brave]",
    ],
)
def test_a_document_is_the_same_however_it_was_typed(file):
    assert characters(file) == ADA


@pytest.mark.parametrize(
    "name", ["no", "on", "1:30", "010", "2031-02-03", "1e3", "0x1F", ".inf", "Null", "true"]
)
def test_a_yaml_name_stays_text(name):
    [found] = characters(f"name: {name}\nsheet:\n  traits:\n  - {name}")
    assert (found["name"], found["sheet"]["traits"]) == (name, [name])


@pytest.mark.parametrize("file", ['{"name": "A"}\n{"name": 47}', "name: A\n---\nname: 47\n---\n"])
def test_documents_may_follow_one_another(file):
    assert [each["name"] for each in characters(file)] == ["A", "47"]


def test_an_alias_repeats_a_sheet_and_a_merge_changes_it():
    first, second, third = characters(
        "- {name: A, sheet: &guard {experience: green, armor: {pips: 4}}}\n"
        "- {name: B, sheet: *guard}\n"
        "- {name: C, sheet: {<<: *guard, experience: elite}}"
    )
    assert first["sheet"] == second["sheet"] == third["sheet"] | {"experience": "green"}
    assert third["sheet"]["experience"] == "elite"


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("a: &a [x, x]\nb: &b [*a, *a]\nc: &c [*b, *b]", "Line 3, column 8: An alias cannot stand for"),
        ("a: &a [*a]", "Line 1, column 8: An alias cannot stand for"),
        ("name: *who", "Line 1, column 7: No anchor is named “who”."),
        ("name: !!python/name:os.getcwd", "Line 1, column 7: A YAML tag cannot be used here."),
        ("name: A\nname: B", "Line 2, column 1: “name” is given twice."),
        ('[{"name": "A", "sheet": {"armor": 1, "armor": 2}}]', "1.sheet: “armor” is given twice."),
        (
            "name: A\nsheet: {attributes: {str: 1, FOR: 2}}",
            "Item 1 (A), sheet.attributes: “FOR” is given twice.",
        ),
        ("name: A\nsheet: {skills: {Tactics: 1,5}}", "Line 2, column 29: “5” has no value."),
        ("name: A\nsheet:\n  skills:\n    Tactics:", "Item 1 (A), sheet.skills: “Tactics” has no value."),
        ("name: A\nsheet:\n\tarmor: 1", "Line 3, column 1: This is not valid YAML."),
        ('{"name": "A",\n "id" "a"}', "Line 2, column 7: This is not valid JSON."),
        ('{"name": "\\ud800"}', "name: This text holds half of a Unicode character."),
        ("name: A\nsheet: {luck: 1}", "Item 1 (A), sheet.luck: There is no such field."),
        ("name: A\nshet: {armor: 1}", "Item 1 (A), shet: A character is an object with"),
        ("name: A\nsheet: {}\narmor: {pips: 1}", "Item 1 (A), armor: This belongs inside “sheet”."),
        ("- name: A\n- Bo", "Item 2: A character is an object with"),
        ("- name: A\n- sheet: {}", "Item 2, name: A character needs a name."),
        (
            "- name: A\n- name: B\n  sheet: {Armes: [{name: Axe, damage: 1}, {name: Bow, damage: lots}]}",
            "Item 2 (B), sheet.weapons.2.damage: This must be a whole number. The file has “lots”.",
        ),
        ("[]", "The file holds no character."),
    ],
)
def test_an_unclear_document_is_refused_with_the_place_and_the_cause(file, fault):
    [told] = faults(file)
    assert told.startswith(fault)


@pytest.mark.parametrize(
    ("file", "warning"),
    [
        (
            "name: A\nstatus: {physical: 3}\nsheet: {}",
            "Item 1 (A): “status” is not part of a sheet: left out.",
        ),
        ("# Été\nname: Garde #2", "Line 2, column 7: “#2” is a comment in YAML. Use quotes to keep it."),
    ],
)
def test_what_is_left_out_is_told(file, warning):
    assert imported(file)[1] == [warning]


def test_a_game_that_reads_no_tabletop_says_so():
    [told] = faults('{"name": "A", "type": "pc", "system": {}, "items": []}', "polaris")
    assert "virtual tabletop" in told
