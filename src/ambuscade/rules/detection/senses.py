"""What lies between two creatures: walls, distance, light and cover."""

from typing import TYPE_CHECKING, NamedTuple

from ambuscade.model import limits
from ambuscade.model.battlemap import LIGHTS, BattleMap, Fixtures, Light
from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import HEADINGS, Square
from ambuscade.rules.ruleset import rules_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ambuscade.geometry.ground import Ground


class Exposure(NamedTuple):
    """How a square lies to an observer. `feet` is None without a map, where everything is within range."""

    line: bool
    in_front: bool
    in_earshot: bool
    light: Light
    cover: bool
    feet: int | None


OFF_THE_MAP = Exposure(line=False, in_front=False, in_earshot=False, light="dark", cover=True, feet=limits.NUMBER)
"""A creature that has not been placed notices nothing, and is noticed by nobody."""


def ground_under(encounter: Encounter) -> "Ground | None":
    map = encounter.map
    return _ground(map, encounter.fixtures, rules_of(encounter).alternating_diagonals) if map else None


@cached(16)
def _ground(map: BattleMap, fixtures: Fixtures, alternating_diagonals: bool) -> "Ground":
    # Imported here, so that a table without a map never loads the geometry.
    from ambuscade.geometry.ground import ground_of

    return ground_of(map, fixtures, alternating_diagonals)


def lanterns(encounter: Encounter) -> tuple[tuple[Square, int], ...]:
    return _lanterns(encounter.present)


def _lanterns(present: tuple[Creature, ...]) -> tuple[tuple[Square, int], ...]:
    return tuple((one.at, one.lantern) for one in present if one.lantern and one.at)


def light_levels(encounter: Encounter, ground: "Ground") -> "NDArray[np.uint8]":
    """Each square's light, as an index into `LIGHTS`."""
    return _light_levels(ground, encounter.setting.light, encounter.present)


@cached(8)
def _light_levels(ground: "Ground", light: Light, present: tuple[Creature, ...]) -> "NDArray[np.uint8]":
    return ground.light(light, _lanterns(present))


def is_watcher(encounter: Encounter, creature: Creature) -> bool:
    """In Stealth Initiative, an opponent of the sneakers. Otherwise, anyone outside the party."""
    if encounter.infiltration:
        return creature.side not in (encounter.infiltration.side, "neutral")
    return creature.side != PARTY


def heading_of(encounter: Encounter, observer: Creature) -> tuple[int, int] | None:
    """The way it looks, while that limits what it sees."""
    sneaks = encounter.infiltration is not None and encounter.infiltration.side == observer.side
    if observer.facing and encounter.options.facing and not sneaks and not encounter.part_of(observer).has_had_turn:
        return HEADINGS[observer.facing]
    return None


def exposure(encounter: Encounter, observer: Creature, other: Creature, square: Square | None = None) -> Exposure:
    """How `other` lies to the observer: where it stands, or if it stood on `square`."""
    ground, here, there = ground_under(encounter), observer.at, square or other.at
    if ground and not (here and there):
        return OFF_THE_MAP
    if not (ground and encounter.map and here and there):
        line = (min(observer.id, other.id), max(observer.id, other.id)) not in encounter.setting.unsighted
        light = "bright" if observer.lantern or other.lantern else encounter.setting.light
        return Exposure(line, in_front=True, in_earshot=True, light=light, cover=True, feet=None)
    heading = heading_of(encounter, observer)
    feet, earshot = ground.feet(here, there), encounter.options.earshot
    return Exposure(
        line=ground.sees(here, there),
        in_front=not heading or heading[0] * (there.x - here.x) + heading[1] * (there.y - here.y) >= 0,
        in_earshot=feet <= earshot and ground.hears(here, there, earshot),
        light="bright" if other.lantern else LIGHTS[light_levels(encounter, ground)[there.y, there.x]],
        cover=there in encounter.map.cover,
        feet=feet,
    )


def within_reach_of_senses(encounter: Encounter, observer: Creature, squares: tuple[Square, ...]) -> list[Square]:
    """A quick sieve: on the squares that are left out, it could notice nothing."""
    ground, here = ground_under(encounter), observer.at
    if not observer.is_conscious:
        return []
    if not ground or not here or observer.sheet.tremorsense:
        return list(squares)
    earshot = encounter.options.earshot
    return [there for there in squares if ground.sees(here, there) or ground.hears(here, there, earshot)]


def lies_open(ground: "Ground", here: Square | None, there: Square | None) -> bool:
    """A quick sieve: plain view needs a line of sight to a square without cover."""
    return bool(here and there and there not in ground.map.cover and ground.sees(here, there))


def _within(exposed: Exposure, feet: int) -> bool:
    return feet > 0 and (exposed.feet is None or exposed.feet <= feet)


def feels(observer: Creature, exposed: Exposure) -> bool:
    """Blindsight and tremorsense need neither light nor eyes, and tremorsense needs no line either."""
    sheet = observer.sheet
    return _within(exposed, sheet.tremorsense) or (exposed.line and _within(exposed, sheet.blindsight))


def seen_as(observer: Creature, exposed: Exposure) -> Light:
    """The light by which the observer sees that square. Dark is no sight at all."""
    if feels(observer, exposed):
        return "bright"
    if not exposed.line or not exposed.in_front or observer.is_under("blinded"):
        return "dark"
    if _within(exposed, observer.sheet.truesight):
        return "bright"
    if _within(exposed, observer.sheet.darkvision):
        return "dim" if exposed.light == "dark" else "bright"
    return exposed.light


def is_deaf(creature: Creature) -> bool:
    return creature.is_under("deafened")


def hears_sound(encounter: Encounter, listener: Creature, source: Square | None, carries: int, feet: int = 0) -> bool:
    """Whether a sound that carries so far reaches it. `feet` is its distance where no map gives one."""
    if is_deaf(listener):
        return False
    ground = ground_under(encounter)
    if ground and not listener.at:
        return False
    return ground.hears(source, listener.at, carries) if ground and source and listener.at else feet <= carries


def is_near(encounter: Encounter, one: Creature, other: Creature, feet: int) -> bool:
    ground = ground_under(encounter)
    return not (ground and one.at and other.at) or ground.feet(one.at, other.at) <= feet
