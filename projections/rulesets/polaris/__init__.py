"""How Polaris is shown, told and offered."""

from projections.rulesets.polaris.presenter import PolarisPresenter

POLARIS = PolarisPresenter()
