"""Damage to a 'Mech: groups, locations, criticals."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from domain.dice.roller import Throw, for_group, for_target
from domain.rulesets.destiny.game import Play
from domain.rulesets.destiny.mechs.cockpit import check_consciousness
from domain.rulesets.destiny.mechs.hits import CriticalHit, MechDamaged, MechDestroyed, MechWorn, WeaponLost
from domain.rulesets.destiny.mechs.machine import ammo_locations, armor_left, structure_left, working
from domain.rulesets.destiny.table import Blow
from domain.rulesets.destiny.words import Location
from domain.rulesets.destiny.wounds import wound

GroupRoll = Literal["location", "critical", "effect"]
_DICE: dict[GroupRoll, int] = {"location": 2, "critical": 2, "effect": 1}


def _group_throw(purpose: GroupRoll, attacker: str | None, group: int, position: int) -> Throw:
    return Throw(for_target(for_group(purpose, group), position), _DICE[purpose], 6, attacker)


def _missiles_throw(attacker: str | None, missiles: int, position: int) -> Throw:
    return Throw(for_target("missiles", position), missiles, 6, attacker)


def _consciousness_throw(target: str, position: int) -> Throw:
    return Throw(for_target("consciousness", position), 2, 6, target)


def damage_throws(attacker: str | None, target: str, missiles: int = 0, position: int = 0) -> Iterable[Throw]:
    if missiles:
        yield _missiles_throw(attacker, missiles, position)
    for group in range(1 + missiles):
        yield from (_group_throw(purpose, attacker, group, position) for purpose in _DICE)
    yield _consciousness_throw(target, position)


def strike_mech(play: Play, attacker: str, target: str, blow: Blow, position: int) -> int:
    """Deals the base damage, then each missile die that hits. Returns the whole if any struck the head."""
    groups = [blow.damage]
    for face in play.roll(_missiles_throw(attacker, blow.missiles, position)) if blow.missiles else ():
        room = face if blow.max is None else blow.max - sum(groups)
        if face <= play.options.missile_face_max and room > 0:
            groups.append(min(face, room))
    return sum(groups) if take_groups(play, attacker, target, groups, position) else 0


def take_groups(
    play: Play,
    attacker: str | None,
    id: str,
    groups: Sequence[int],
    position: int = 0,
    location: Location | None = None,
) -> bool:
    """Each group rolls its location, unless one is given. Returns whether any struck the head."""
    options, struck_head, exploded = play.options, False, False
    for group, amount in enumerate(groups):
        if not amount or _is_destroyed(play, id):
            continue

        def roll(purpose: GroupRoll, group: int = group) -> int:
            return sum(play.roll(_group_throw(purpose, attacker, group, position)))

        rolled = 0 if location else roll("location")
        struck = location or options.hit_locations[rolled - 2]
        if struck == "head":
            struck_head = True
            take(play, id, "head", min(amount, options.head_damage_max))
            continue
        exposed = take(play, id, struck, amount)
        if not location and rolled == options.critical_location_roll:
            exposed = struck if structure_left(play.game.characters[id], struck) else exposed
        if exposed and not _is_destroyed(play, id) and roll("critical") >= options.critical_target:
            exploded |= _critical(play, id, exposed, roll)
    if struck_head or exploded:
        wound(play, id, "physical", options.pilot_damage)
        if not play.game.characters[id].status.wounds.unconscious:  # A blow wakes nobody.
            check_consciousness(play, id, _consciousness_throw(id, position))
    return struck_head


def take(play: Play, id: str, location: Location, amount: int) -> Location | None:
    """Armour first, then structure, and past a limb the torso. Returns where it left structure laid bare."""
    pilot = play.game.characters[id]
    armor, structure = armor_left(pilot, location), structure_left(pilot, location)
    is_limb = location not in ("head", "torso")
    taken = amount if not is_limb else min(amount, armor + structure) if structure else 0
    if taken:
        play.record(MechDamaged(character=id, location=location, amount=taken))
        _wear(play, id, location, min(taken, armor), min(structure, max(0, taken - armor)))
    if taken < amount:
        return take(play, id, "torso", amount - taken)
    return location if armor < taken < armor + structure else None


def _wear(play: Play, id: str, location: Location, armor: int, structure: int) -> None:
    play.record(MechWorn(character=id, location=location, armor=armor, structure=structure))
    pilot = play.game.characters[id]
    if structure_left(pilot, location):
        return
    if location in ("head", "torso"):
        play.record(MechDestroyed(character=id))
    else:
        play.record(*(WeaponLost(character=id, weapon=gun) for gun in working(pilot, location)))


def _critical(play: Play, id: str, location: Location, roll: Callable[[GroupRoll], int]) -> bool:
    """Returns whether ammunition exploded."""
    options, pilot = play.options, play.game.characters[id]
    by_limb = {"arm": options.arm_criticals, "leg": options.leg_criticals}
    effects = by_limb.get(location.rpartition("_")[2], options.torso_criticals)
    effect = effects[roll("effect") - 1]
    if effect == "ammo" and location not in ammo_locations(pilot):
        effect = next((other for other in effects if other != "ammo"), "weapon")
    play.record(CriticalHit(character=id, location=location, effect=effect))
    if effect == "ammo":
        _wear(play, id, location, armor_left(pilot, location), structure_left(pilot, location))
    elif effect == "weapon" and (guns := working(pilot, location)):
        play.record(WeaponLost(character=id, weapon=guns[0]))
    elif effect == "engine" and pilot.status.mech.engine_hits + 1 >= options.engine_hits_to_destroy:
        play.record(MechDestroyed(character=id))
    return effect == "ammo"


def _is_destroyed(play: Play, id: str) -> bool:
    return play.game.characters[id].status.mech.destroyed
