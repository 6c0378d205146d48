"""One example of each command, for the API's documentation."""

from domain.value import Json

_ADA, _AT_GUARD = {"character": "ada"}, {"character": "ada", "target": "guard-1"}
_FIELDS: dict[str, Json] = {
    "add_character": {"name": "Guard", "like": "Guard", "count": 2},
    "add_characters": {"characters": [{"name": "Ada", "sheet": {"attributes": {"str": 3, "ref": 2}}}]},
    "edit_character": _ADA | {"sheet": {"skills": {"Small Arms": 3}}},
    "award": {"seat": "ana"},
    "spend": {"text": "The door was never locked"},
    "start_combat": {"characters": ["ada"], "groups": [{"characters": ["guard-1", "guard-2"]}]},
    "join_combat": {"characters": ["sniper"]},
    "boost": _ADA | {"points": 2},
    "initiative": _ADA,
    "roll_initiative": {},
    "hold": _ADA | {"after": "guard-1"},
    "resume": _ADA,
    "move": _ADA | {"squares": 7},
    "place": _ADA | {"position": [0, 4]},
    "dash": _ADA,
    "test": _ADA | {"skill": "Stealth", "difficulty": "average"},
    "attack": _AT_GUARD | {"weapon": "Rifle", "range": "near"},
    "interpose": {"character": "bo", "target": "ada"},
    "riposte": _ADA | {"weapon": "Rifle"},
    "edge": _ADA | {"reroll": "lowest"},
    "wound": _ADA | {"amount": 2, "track": "fatigue"},
    "heal": _ADA | {"amount": 2, "track": "fatigue"},
    "first_aid": _ADA | {"track": "physical"},
    "mount": {"characters": ["ada"]},
    "fight_on": _ADA,
    "eject": _ADA,
    "pilot": _ADA | {"gait": "run"},
    "push": _ADA,
    "fire": _AT_GUARD | {"weapon": "Laser", "range": "short"},
    "head_shot": _ADA,
    "pledge": {"points": 2},
    "call_support": {"text": "Artillery from the ridge", "target": "guard-1", "damage": 3},
}

SAMPLES = [{"type": f"destiny.{type}"} | fields for type, fields in _FIELDS.items()]
