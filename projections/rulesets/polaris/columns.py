"""Bare headings of a spreadsheet of sheets, and where each goes."""

from domain.rulesets.polaris.body import FRENCH_LOCATIONS, LOCATIONS
from domain.rulesets.polaris.sheet import Attributes, Sheet

# A skill keeps the name that its column has, so that weapons can name it the same way.
_SKILLS = """
Acrobatie, Arme de poing, Armes de jet, Armes de poing, Armes de trait, Armes lourdes, Armes sous-marines,
Arts martiaux, Athlétisme, Chirurgie, Combat à mains nues, Combat armé, Commandement, Discrétion,
Électronique, Éloquence, Endurance, Escalade, Esquive, Explosifs, Fusils, Informatique, Intimidation,
Manœuvres sous-marines, Mécanique, Médecine, Navigation, Observation, Orientation, Pilotage, Premiers soins,
Survie, Acrobatics, Armed combat, Athletics, Climbing, Dodge, First aid, Handguns, Heavy weapons,
Martial arts, Medicine, Piloting, Rifles, Stealth, Survival, Unarmed combat, Underwater weapons
"""
_NUMBERS = ("reaction", "chance", "melee_bonus", "resistance", "shield", "armor")

COLUMNS = {
    **{key: key for key in _NUMBERS},
    **{heading: key for heading, key in Sheet.spellings.items() if key in _NUMBERS},
    **{str(field.alias): f"attributes.{field.alias}" for field in Attributes.model_fields.values()},
    **{heading: f"attributes.{key}" for heading, key in Attributes.spellings.items()},
    **{f"armor {location}": f"armor.{location}" for location in LOCATIONS},
    **{f"armure {heading}": f"armor.{location}" for heading, location in FRENCH_LOCATIONS.items()},
    **{skill: f"skills.{skill}.level" for skill in map(str.strip, _SKILLS.split(","))},
}
