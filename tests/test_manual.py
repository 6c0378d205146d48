"""The manual's sessions run as printed, and what it names exists."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from api.app import routed
from api.problems import STATUSES
from domain.refusals import RULE_CODES
from domain.vocabulary import CORE_COMMANDS
from infra.settings import PREFIX, Settings
from projections.rulesets import RULESETS
from tests.support.hosting import Host
from tests.support.services import missing

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def text(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def run_session(page, folder):
    for program in ("bash", "curl"):
        if not shutil.which(program):
            missing(program)
    script = "\n".join(block for block in blocks(page, "sh") if "curl" in block)
    with Host(folder, folder / "store.db") as host:
        command = ["bash", "-euo", "pipefail", "-c", script.replace(":8000", f":{host.port}")]
        result = subprocess.run(command, env=os.environ | {"no_proxy": "*"}, capture_output=True, check=True)
    output = result.stdout.decode()
    assert '"code"' not in output
    return output


def test_the_readme_plays_a_round_and_undoes_it(tmp_path):
    *_, attack, dash, replay, undo = run_session("README.md", tmp_path).splitlines()
    assert re.search(r"\d \+ \d \+ \d+ = \d+", attack)
    assert re.search(r"Ana.* 1 PI.*GM.* 2", dash)
    assert [step["entry"]["text"] for step in json.loads(replay)["steps"]] == [attack, dash]
    assert undo == "The GM undoes entries 6, 7."


def test_the_api_page_rolls_once_and_amends(tmp_path):
    output = run_session("api.md", tmp_path)
    log = json.loads(output[output.rindex('{"entries"') :])["entries"]
    assert [(entry["replaces"], entry["undone"]) for entry in log] == [
        (None, True),
        (None, False),
        (3, False),
    ]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere_and_json_is_json(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text(page))
    assert [link for link in links if not (PAGES[page].parent / link).exists()] == []
    for block in blocks(page, "json"):
        assert json.JSONDecoder().raw_decode(block)


def test_the_api_page_names_every_route_shared_command_and_code():
    paths = [path.replace("/v1/sessions/{id}", "…") for path in routed().openapi()["paths"]]
    names = [*paths, *(f"`{name}`" for name in (*CORE_COMMANDS, *STATUSES, *RULE_CODES))]
    assert [name for name in names if name not in text("api.md")] == []


@pytest.mark.parametrize("game", RULESETS)
def test_a_games_page_names_its_commands_options_and_codes(game):
    ruleset = RULESETS[game].ruleset
    commands = [each.model_fields["type"].default.partition(".")[2] for each in ruleset.commands]
    names = [*commands, *ruleset.options.model_fields, *ruleset.refusal_codes]
    assert [name for name in names if name not in text(f"{game}.md") + "table_dice"] == []


def test_the_hosting_page_names_every_setting():
    assert [name for name in Settings.model_fields if PREFIX + name.upper() not in text("hosting.md")] == []
