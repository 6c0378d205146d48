"""Exports to check, and a forger who can rebuild a chain."""

import io
import json

from domain.log.entry import NO_HASH, entry_hash
from projections.exports.jsonl import as_jsonl
from projections.proof.admission import admit
from projections.proof.lines import read_log
from projections.proof.verifier import Verifier
from tests.support.random_play import GAMES
from tests.support.skirmish import SKIRMISH
from tests.support.table import Table


def entries_of(table):
    return [step.entry for step in table.top.steps]


def export(seat):
    return "".join(as_jsonl(entries_of(seat.table), seat.reader())).encode()


def log_of(seat):
    """As objects that a test may alter."""
    return [json.loads(line) for line in export(seat).splitlines()]


def file_of(log):
    return log if isinstance(log, bytes) else "".join(json.dumps(entry) + "\n" for entry in log).encode()


def rechained(log):
    prev = NO_HASH
    for seq, entry in enumerate(log, 1):
        entry.update(seq=seq, prev=prev)
        hashed = (entry[key] for key in ("seq", "at", "by", "replaces", "prev", "command", "events"))
        prev = entry["hash"] = entry_hash(*hashed)
    return log


def part(log, seq, type):
    return next(event for event in log[seq - 1]["events"] if event.get("type") == type)


def verdict_on(log):
    return Verifier(io.BytesIO()).verify(read_log(io.BytesIO(file_of(log))))


def admitted(log):
    return admit(read_log(io.BytesIO(file_of(log))), GAMES, io.BytesIO)


def why(flaw):
    return flaw.why.format_map(flaw.facts)


def places(value, path=()):
    """The path of every value below `value`."""
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield (*path, key)
        yield from places(item, (*path, key))


def holder_of(value, path):
    for key in path[:-1]:
        value = value[key]
    return value


def evening():
    """A skirmish with one of everything that the proof follows. The comments give each `seq`."""
    table = Table(SKIRMISH)  # 1 to 3
    table.ana("skirmish.add_character", name="Ada")  # 4
    table.gm("skirmish.add_character", name="Rat")  # 5
    table.ana("roll", expression="4d6", reason="Dés 🎲")  # 6
    table.gm("undo")  # 7
    table.gm("roll", expression="2d20", secret=True)  # 8
    table.ben("roll", expression="3d6", dice={"roll": [1, 2, 3]})  # 9
    table.gm("amend", entry=8, command={"type": "roll", "expression": "2d20+1", "secret": True})  # 10 to 12
    table.gm("reveal_dice")  # 13
    table.gm("skirmish.start_combat", characters=["ada", "rat"])  # 14
    return table
