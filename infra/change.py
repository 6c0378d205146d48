"""What one request writes, and the rows that hold it."""

import os
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.scribe import Moment, Step
from infra.campaign import Campaign
from infra.checkpoints import checkpoints_due
from infra.layout import Streams
from infra.standing import Standing
from infra.store import Row


def now() -> str:
    second, milliseconds = divmod(time.time_ns() // 1_000_000, 1000)
    return f"{_in_utc(second)}.{milliseconds:03}Z"


@lru_cache(maxsize=1)
def _in_utc(second: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(second))


def moment(seed: bytes = b"") -> Moment:
    return Moment(now(), seed, os.urandom)


class Change(NamedTuple):
    steps: Sequence[Step] = ()
    campaign: Campaign | None = None  # Already `revised`.
    rows: Sequence[Row] = ()  # Anything else that belongs in the transaction.

    def leads_to(self, before: Standing) -> Standing:
        id, session, seed, campaign = before
        for step in self.steps:
            session, seed = step.session, step.seed or seed
        return Standing(id, session, seed, self.campaign or campaign)


def rows_of(streams: Streams, steps: Sequence[Step], *, checkpoints: bool = True) -> list[Row]:
    rows = []
    for step in steps:
        rows.append(Row(streams.log, step.entry.seq, step.data, chained=True))
        if step.seed:
            rows.append(Row(streams.seeds, step.entry.seq, step.seed))
        if checkpoints:
            rows += checkpoints_due(streams, step)
    return rows
