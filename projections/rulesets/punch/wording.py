"""Turns of phrase that the narration and the buttons share."""

from collections.abc import Mapping

from domain.refusals import Phrase
from projections.tongue import Tongue

ACTIONS = {
    "standard": Phrase("Standard action"),
    "complex": Phrase("Complex action"),
    "heroic": Phrase("Heroic action"),
}


def dice(tongue: Tongue, n: int) -> str:
    return tongue.say_n("{n} die", "{n} dice", n)


def bonus_dice(tongue: Tongue, n: int) -> str:
    return tongue.say_n("{n} Dé-Bonus", "{n} Dés-Bonus", n)


def ranks(tongue: Tongue, n: int) -> str:
    return tongue.say_n("{n} rank", "{n} ranks", n)


def by_atout(atouts: Mapping[str, int]) -> str:
    """Survie ×2, Tir ×1: in one order, however the log stores them."""
    return ", ".join(f"{atout} ×{count}" for atout, count in sorted(atouts.items()))
