from string import Formatter

import pytest

from projections.rulesets import RULESETS
from tests.support.catalogues import french, missing, wording


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("game", [None, *RULESETS])
def test_all_our_wording_has_its_french(game):
    assert list(missing(game)) == []


@pytest.mark.parametrize("game", [None, *RULESETS])
def test_the_french_fills_in_only_what_the_english_is_given(game):
    known = french(game)
    assert [text for text in wording(game) if blanks(known.get(text, "")) - blanks(text) - {"n"}] == []
