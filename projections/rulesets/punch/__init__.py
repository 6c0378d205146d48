"""P.U.N.C.H. as it is read: views, narration, buttons and a demo."""

from projections.rulesets.punch.presenter import PunchPresenter

PUNCH = PunchPresenter()
