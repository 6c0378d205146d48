from pathlib import Path

from projections.rulesets.destiny import DESTINY

MANUAL = Path(__file__).parents[4] / "docs" / "destiny.md"


def test_the_manual_names_every_command_event_option_and_refusal():
    ruleset, manual = DESTINY.ruleset, MANUAL.read_text("utf-8")
    types = [part.model_fields["type"].default for part in (*ruleset.commands, *ruleset.events)]
    names = [*(type.removeprefix("destiny.") for type in types), *ruleset.options.model_fields]
    assert [name for name in (*names, *ruleset.refusal_codes) if f"`{name}`" not in manual] == []
