"""An actor of Foundry VTT's `mw-destiny` system as a sheet."""

from domain.names import folded
from domain.reading import read
from domain.refusals import Invalid
from domain.value import Json
from projections.presenter import ForeignSheet
from projections.rulesets.destiny.foundry_file import Actor
from projections.rulesets.destiny.foundry_mech import mech_of
from projections.rulesets.destiny.foundry_person import person_of
from projections.tongue import Tongue

_PEOPLE = ("pc", "npc", "animal")


def foundry_sheet(item: Json, tongue: Tongue) -> ForeignSheet | None:
    if not {"type", "system"} <= set(map(folded, item)):
        return None
    actor, notes = read(Actor, item), list[str]()
    is_mech = actor.kind == "hardware"
    if not is_mech and actor.kind not in _PEOPLE:
        raise Invalid("type", "Only a pc, npc, animal or hardware actor of Foundry’s mw-destiny is read.")
    sheet = {"mech": mech_of(actor, tongue, notes)} if is_mech else person_of(actor, tongue, notes)
    taken = ("heavyweapon",) if is_mech else ("skill", "weapon")
    notes += [
        tongue.say("The item “{name}” was left out.", name=i.name) for i in actor.items if i.kind not in taken
    ]
    notes += [
        tongue.say("The effect “{name}” was left out.", name=effect.name)
        for holder in (actor, *actor.items)
        for effect in holder.effects
        if not effect.disabled
    ]
    return ForeignSheet(actor.name, sheet, notes, is_gear=is_mech)
