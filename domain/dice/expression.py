"""A dice expression once read: its groups of dice, and how their faces make a total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.dice.roller import Faces, Throw, for_group


@dataclass(frozen=True)
class Group:
    dice: int
    sides: int
    keep: int
    highest: bool = True
    fudge: bool = False

    def value(self, faces: Faces) -> int:
        kept = sorted(faces, reverse=self.highest)[: self.keep]
        return sum(kept) - (2 * len(kept) if self.fudge else 0)


@dataclass(frozen=True)
class Expression:
    """Brackets and factors multiply out, so every expression is a number plus weighted groups."""

    number: int = 0
    groups: tuple[tuple[int, Group], ...] = ()

    def plus(self, other: "Expression") -> "Expression":
        return Expression(self.number + other.number, self.groups + other.groups)

    def times(self, factor: int) -> "Expression":
        return Expression(self.number * factor, tuple((weight * factor, g) for weight, g in self.groups))

    @property
    def reach(self) -> int:
        """No total is further from zero than this."""
        return abs(self.number) + sum(abs(weight) * g.dice * g.sides for weight, g in self.groups)

    def throws(self, purpose: str, character: str | None, *, free: bool = False) -> Iterator[Throw]:
        for position, (_, group) in enumerate(self.groups):
            yield Throw(for_group(purpose, position), group.dice, group.sides, character, free)

    def total(self, rolls: Sequence[Faces]) -> int:
        weighted = zip(self.groups, rolls, strict=True)
        return self.number + sum(weight * group.value(faces) for (weight, group), faces in weighted)
