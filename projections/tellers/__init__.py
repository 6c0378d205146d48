"""The sentences for the events that every game shares."""

from projections.tellers import by_hand, cast, combat, rewinding, sitting

CORE_TELLERS = sitting.TELLERS | cast.TELLERS | combat.TELLERS | by_hand.TELLERS | rewinding.TELLERS
