"""The games that a server plays. A new one is a line here."""

from projections.presenter import AnyPresenter

_GAMES: list[AnyPresenter] = []

RULESETS = {presenter.ruleset.name: presenter for presenter in _GAMES}
