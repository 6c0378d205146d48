"""A game that the server has never heard of is served whole, from its plug alone."""

import threading

import httpx
import jsonpatch
import pytest
import uvicorn

from api.app import create_app
from infra.settings import Settings
from tests.support.services import eventually, free_port
from tests.support.skirmish import SKIRMISH


@pytest.fixture
def client(tmp_path):
    settings = Settings(store=str(tmp_path / "store.db"), port=free_port(), rate_limit=0)
    app = create_app(settings, {"skirmish": SKIRMISH})
    server = uvicorn.Server(uvicorn.Config(app, port=settings.port, log_level="warning"))
    thread = threading.Thread(target=server.run)
    thread.start()
    eventually(lambda: server.started)
    with httpx.Client(base_url=f"http://127.0.0.1:{settings.port}", trust_env=False, timeout=60) as client:
        yield client
    server.should_exit = True
    thread.join()


def test_it_is_played_amended_and_replayed_over_rest(client):
    assert "skirmish.attack" in client.get("/v1/rulesets/skirmish").json()["commands"]
    opened = client.post("/v1/sessions", json={"ruleset": "skirmish", "name": "Cellar"}).json()
    client.headers["Authorization"] = f"Bearer {opened['token']}"
    session = f"/v1/sessions/{opened['id']}"

    def send(type, **fields):
        return client.post(f"{session}/commands", json={"type": type, **fields}).raise_for_status().json()

    send("skirmish.add_character", name="Orc", count=2)
    order = {"initiative:orc-1": [20], "initiative:orc-2": [1]}
    send("skirmish.start_combat", characters=["orc-1", "orc-2"], dice=order)
    [attack, end] = client.get(f"{session}/offers").json()["offers"][:2]
    assert (attack["targets"], end["kind"]) == (["orc-2"], "next")
    blow = attack["command"] | {"target": "orc-2", "end_turn": True}
    struck = send(**blow, dice={"attack": [15], "damage": [4]})
    amended = send("amend", entry=struck["seq"], command=blow | {"dice": {"damage": [2]}})
    assert {"op": "replace", "path": "/characters/orc-2/status/damage", "value": 2} in amended["changes"]

    replay = client.get(f"{session}/rounds/1/1").json()
    [step] = replay["steps"]
    assert step["entry"]["text"].startswith("Orc 1 rolls 15")
    assert jsonpatch.apply_patch(replay["before"], step["changes"]) == replay["after"]
    assert replay["after"] == client.get(session).json()
