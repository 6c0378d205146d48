"""Bare headings of a spreadsheet of sheets, and where each goes."""

from typing import get_args

from domain.rulesets.destiny.skills import SKILLS
from domain.rulesets.destiny.words import ATTRIBUTE_SPELLINGS, Attribute

COLUMNS = {
    **{attribute: f"attributes.{attribute}" for attribute in get_args(Attribute)},
    **{heading: f"attributes.{attribute}" for heading, attribute in ATTRIBUTE_SPELLINGS.items()},
    **{heading: f"skills.{skill}" for skill, (_, french) in SKILLS.items() for heading in (skill, french)},
    **{
        heading: f"skills.{skill}"
        for skill in ("Gunnery", "Piloting")
        for heading in (f"{skill} ('Mech)", f"{skill}/Mech")
    },
    "experience": "experience",
    "traits": "traits",
}
