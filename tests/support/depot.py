"""A small Destiny fight, for tests that go through a running server."""

RIFLE = {"name": "Rifle", "skill": "Small Arms", "damage": 3, "type": "ballistic", "close": 0, "near": 0}
HIT = {"attack": [6, 5], "defence": [1, 2]}


def soldier(**skills):
    return {
        "attributes": {"str": 3, "ref": 2, "wil": 2},
        "skills": {"Small Arms": 2} | skills,
        "weapons": [RIFLE],
    }


def begin(gm):
    """Round 1, with Ada (Ana's) to act before the guard. Returns the entry that opened it."""
    gm.play("destiny.add_character", name="Ada", seat="ana", sheet=soldier(Athletics=1))
    gm.play("destiny.add_character", name="Guard", sheet=soldier())
    order = {"initiative:ada": [5, 6], "initiative:guard": [2, 1]}
    return gm.play("destiny.start_combat", characters=["ada", "guard"], roll=True, dice=order)


def shot(character="ada", target="guard", **fields):
    return {"type": "destiny.attack", "character": character, "target": target, "weapon": "Rifle", **fields}


def play_round(gm):
    gm.send(shot(dice=HIT, end_turn=True)).expect(201)
    return gm.play("end_turn", character="guard")


def game(state):
    return {key: state[key] for key in ("options", "characters", "combat", "table")}
