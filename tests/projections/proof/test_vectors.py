"""The manual's test vectors, against our code and against libraries that are not ours."""

import hmac
import json
import re
from hashlib import sha256
from pathlib import Path

import rfc8785

from domain.log.canonical import canonical, digest
from domain.log.faces import face
from tests.support.logs import verdict_on

MANUAL = (Path(__file__).parents[3] / "docs" / "log.md").read_text("utf-8")
DIGESTS = re.findall(r"^\| `(\{.*\})` \| `(\w{64})` \|$", MANUAL, re.MULTILINE)


def test_the_digests_are_those_of_rfc_8785():
    assert len(DIGESTS) == 2
    for text, expected in DIGESTS:
        value = json.loads(text)
        assert text.encode() == rfc8785.dumps(value) == canonical(value)
        assert expected == sha256(text.encode()).hexdigest() == digest(value)


def test_the_faces_follow_from_the_seed():
    seed = bytes.fromhex(re.search(r"from the seed `(\w+)`", MANUAL)[1])
    rows = re.findall(r"^\| (\d+) \| `(\S+)` \| (\d+) \| ([\d ]+) \|$", MANUAL, re.MULTILINE)
    assert len(rows) == 5
    for seq, purpose, sides, faces in rows:
        for index, shown in enumerate(map(int, faces.split())):
            x = int(hmac.new(seed, f"{seq}:{purpose}:{index}:0".encode(), sha256).hexdigest()[:16], 16)
            assert shown == x % int(sides) + 1 == face(seed, int(seq), purpose, index, int(sides))


def test_the_sample_log_is_sound_with_its_secret_or_with_its_seal():
    log = [json.loads(line) for line in re.search(r"```jsonl\n(.*?)\n```", MANUAL, re.DOTALL)[1].split("\n")]
    whole = verdict_on(log)
    log[1]["events"][1] = {"sealed": DIGESTS[0][1]}
    assert (whole.flaw, whole.seq, whole.dice.proven) == (None, 3, 3)
    assert verdict_on(log) == whole._replace(sealed=1)
