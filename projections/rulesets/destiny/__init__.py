"""How MechWarrior: Destiny is shown, told and offered."""

from projections.rulesets.destiny.presenter import DestinyPresenter

DESTINY = DestinyPresenter()
