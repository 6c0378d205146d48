"""Why a log is refused."""

from domain.refusals import Refusal


class Flaw(Refusal):
    """The first bad entry of a log. Its wording may use `{seq}`."""

    def __init__(self, seq: int, why: str, /, **facts: object) -> None:
        # A fact may come from the file, which can hold anything.
        facts = {name: _shown(fact) if type(fact) is str else fact for name, fact in facts.items()}
        super().__init__("broken_log", why, seq=seq, **facts)
        self.seq = seq
        self.adding(seq=seq)


class NotALog(Flaw):
    """A file of another kind, or an empty one."""


class Unsupported(Flaw):
    """A log that may be sound, but that this version cannot read."""

    def __init__(self, seq: int, why: str, /, **facts: object) -> None:
        super().__init__(seq, why, **facts)
        self.code = "unsupported_log"


def _shown(text: str) -> str:
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:100])
