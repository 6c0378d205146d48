"""Where a character can be hit, and how badly."""

from typing import Literal, get_args

Location = Literal["head", "body", "right_arm", "left_arm", "right_leg", "left_leg"]
Severity = Literal["light", "medium", "serious", "critical", "mortal", "fatal"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
# A fatal wound here kills. Anywhere else, the limb is lost.
VITAL: tuple[Location, ...] = ("head", "body")

FRENCH_LOCATIONS = {
    "tête": "head",
    "corps": "body",
    "torse": "body",
    "bras droit": "right_arm",
    "bras gauche": "left_arm",
    "jambe droite": "right_leg",
    "jambe gauche": "left_leg",
}

# The boxes ticked in one location. A row with none is left out.
Boxes = dict[Severity, int]


def at_least(severity: Severity, other: Severity) -> bool:
    return SEVERITIES.index(severity) >= SEVERITIES.index(other)
