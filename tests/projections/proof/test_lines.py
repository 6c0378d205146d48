import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projections.proof import lines, shape
from projections.proof.flaw import NotALog
from tests.support.logs import evening, export, verdict_on, why

TABLE = evening()
TEXT = export(TABLE.gm).decode()
LINES = TEXT.splitlines()
LOG = [json.loads(line) for line in LINES]

SAVED = {
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "a BOM": TEXT.encode("utf-8-sig"),
    "UTF-16 from PowerShell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-16 with no BOM": TEXT.encode("utf-16-le"),
    "blank lines": f"\n{TEXT} \n\n".encode(),
    "no last newline": TEXT.rstrip().encode(),
    "sorted, spaced and escaped": "".join(f" {json.dumps(e, sort_keys=True)}\t\n" for e in LOG).encode(),
    "pages of the log route": "".join(json.dumps(entry) + "\n" for entry in TABLE.gm.log()).encode(),
}


@pytest.mark.parametrize("file", SAVED.values(), ids=SAVED)
def test_how_a_log_was_saved_changes_nothing(file):
    verdict = verdict_on(file)
    assert (verdict.flaw, verdict.seq, verdict.hash) == (None, 14, TABLE["hash"])


def with_line_6(old, new):
    assert old in LINES[5]
    changed = [*LINES[:5], LINES[5].replace(old, new, 1), *LINES[6:]]
    return "\n".join(changed).encode("utf-8", "surrogateescape")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"sides":6', '"sides":20,"sides":6', "same key twice"),
        ('"sides":6', '"sid\\u0065s":20,"sides":6', "same key twice"),
        ('"sides":6', '"sides":6.0', "not a whole one"),
        ('"sides":6', '"sides":6e0', "not a whole one"),
        ('"sides":6', '"sides":NaN', "not a whole one"),
        ('"sides":6', f'"sides":{2**53}', "not a whole one"),
        ('"sides":6', f'"sides":{2**70}', "not a whole one"),
        ('"sides":6', '"sides":' + "9" * 5000, "not a whole one"),
        ("Dés", "\\ud800", "not Unicode"),
        ("Dés", "D\udce9s", "not Unicode"),
        ('"sides":6', '"sides":' + "[" * 70 + "]" * 70, "too deeply"),
        ('"sides":6', '"sides":' + "[" * 100_000, "too deeply"),
        ('"seq":6', '"seq":6,"note":1', "unknown field, “note”"),
        ('"replaces":null,', "", "lacks the field “replaces”"),
        ('"type":"roll",', "", "lacks the field “type”"),
        ('"seq":6', '"seq":"6"', "“seq”"),
        ('"seq":6', '"seq":true', "“seq”"),
        ('"by":"ana"', '"by":["ana"]', "“by”"),
        ("2026-01-01T", "2026-13-01T", "“at”"),
        ('"events":[', '"events":[7,', "“events”"),
        ('"events":[', '"events":[{"sealed":"abc"},', "“sealed”"),
        ('"type":"roll"', '"type":"roll","sealed":"' + "0" * 64 + '"', "“sealed”"),
        ('"type":"roll"', '"type":"roll","audience":["gm"]', "lacks the field “salt”"),
        ('"type":"roll"', '"type":"roll","audience":["gm"],"salt":"00"', "“salt”"),
        ('"type":"roll"', '"type":"roll","audience":"gm"', "“audience”"),
        (LINES[5], "[]", "not a JSON object"),
        (LINES[5], LINES[5] * 2, "not JSON"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_malformed_line_is_refused_with_its_seq_and_the_cause(old, new, cause):
    verdict = verdict_on(with_line_6(old, new))
    assert (verdict.flaw.seq, verdict.seq, verdict.hash) == (6, 5, LOG[4]["hash"])
    assert cause in why(verdict.flaw)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_cut_last_line_is_a_flaw(encoding):
    flaw = verdict_on(TEXT.encode(encoding)[:-41]).flaw
    assert flaw.seq == 14
    assert "cut short" in why(flaw)


@pytest.mark.parametrize(("module", "limit"), [(lines, "LINE_LENGTH"), (shape, "VALUES")])
def test_a_giant_line_is_refused_before_it_is_parsed(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 5000)
    flaw = verdict_on(with_line_6('"sides":6', '"sides":[' + "0," * 6000)).flaw
    assert why(flaw) == "Entry 6 is too large to be an entry."


@pytest.mark.parametrize(
    "file", [b"", b"\n\n", b"seq,at\n1,2", b"\x89PNG\0\0", json.dumps(LOG).encode(), b"{}"]
)
def test_a_file_of_another_kind_is_not_a_log(file):
    assert isinstance(verdict_on(file).flaw, NotALog)


def test_text_from_the_file_cannot_drive_a_terminal():
    flaw = verdict_on(with_line_6('"seq":6', '"seq":6,"\\u001b[2J' + "x" * 500 + '":1')).flaw
    assert why(flaw).isprintable()
    assert len(why(flaw)) < 200


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([TEXT.encode(), TEXT.encode("utf-16")]),
    st.floats(0, 1),
    st.integers(0, 40),
    st.binary(max_size=8) | st.text('{}[]",:\\u0123456789.e-\n\r dtn', max_size=8).map(str.encode),
)
def test_any_bytes_give_a_flaw_or_a_true_beginning_of_the_log(file, share, cut, junk):
    place = int(share * len(file))
    verdict = verdict_on(file[:place] + junk + file[place + cut :])
    assert verdict.seq == 0 or verdict.hash == LOG[verdict.seq - 1]["hash"]
    assert why(verdict.flaw) if verdict.flaw else verdict.seq == 14
