"""One line of the report."""

from statistics import median
from typing import NamedTuple


class Result(NamedTuple):
    measure: str
    value: float
    detail: str
    least: float | None = None
    most: float | None = None

    def __str__(self):
        target = f"≥ {self.least}" if self.least else f"≤ {self.most}" if self.most else ""
        is_missed = (self.least and self.value < self.least) or (self.most and self.value > self.most)
        target += ", missed" if is_missed else ""
        return f"| {self.measure} | {self.value:.2f} | {target} | {self.detail} |"


def alternated(times, *trials):
    """The median of each trial, all run in turn so that they share the machine's moods."""
    return [
        median(values) for values in zip(*([trial() for trial in trials] for _ in range(times)), strict=True)
    ]


def over(measure, seconds, baseline, most):
    return Result(
        measure, seconds / baseline, f"{seconds * 1000:.2f} ms over {baseline * 1000:.2f} ms", most=most
    )
