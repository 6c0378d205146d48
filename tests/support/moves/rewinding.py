"""Random undos and amends. They leave the entries up to `floor`, the opening cast, in force."""

from domain.log.entry import bare
from tests.support.moves import core
from tests.support.moves.core import sometimes

REACH = 12  # How many entries back they go at most, but for an undo to a round.


def recent(table, floor):
    return table.session.outline.timeline.after(floor)[-REACH:]


def undo(rng, table, floor):
    seqs, combat = recent(table, floor), table.session.game.combat
    if not seqs:
        return None
    if rng.random() < 0.6:
        return rng.choice(["gm", "gm", table.entry(seqs[-1]).by]), {"type": "undo"}
    back = rng.choice(seqs[-5:])
    command = {"type": "undo", "to": back} | sometimes(rng, 0.2, reason="Too fast")
    if combat and rng.random() < 0.3:
        command = {"type": "undo", "round": combat.round} | sometimes(rng, 0.3, combat=combat.number)
    if rng.random() < 0.4:
        command["keep"] = [seq for seq in seqs if seq > back and rng.random() < 0.6]
    return "gm", command


def same(table, seq):
    """The amend that replaces an entry's command by itself."""
    return {"type": "amend", "entry": seq, "command": bare(table.entry(seq).command)}


def amend(rng, table, floor, move):
    """`move` is the game's own maker of moves."""
    seqs = recent(table, floor)
    if not seqs:
        return None
    seq = rng.choice(seqs)
    command, then = same(table, seq), table.before(seq)
    old = command["command"]

    def another():
        return (move(rng, then) if rng.random() < 0.5 else core.one_of(core.GAME_MOVES, rng, then))[1]

    match rng.choice(["same", "dice", "dice", "other", "insert", "insert", "list", "drop"]):
        case "dice" if rolls := table.entry(seq).of_type("dice_rolled"):
            roll = rng.choice(rolls)
            faces = [rng.choice([1, roll["sides"], rng.randint(1, roll["sides"])]) for _ in roll["faces"]]
            command["command"] = old | {"dice": {roll["purpose"]: faces}}
        case "other":
            command["command"] = another()
        case "insert":
            command |= {"command": another(), "insert": True}
        case "list":
            command["command"] = rng.sample([old, another()], 2)
        case "drop":
            del command["command"]
    drop = [later for later in seqs if later > seq and rng.random() < 0.3]
    return "gm", command | sometimes(rng, 0.15, drop=drop) | sometimes(rng, 0.3, reason="Forgot the cover")
