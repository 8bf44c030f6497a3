"""What lies between two creatures: walls, distance, light, fog and cover."""

from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from ambuscade.model import limits
from ambuscade.model.battlemap import LIGHTS, BattleMap, Fixtures, Light
from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.options import RulesId
from ambuscade.model.square import HEADINGS, LARGE, Body, Square
from ambuscade.model.zone import Zone
from ambuscade.rules.detection.senses_and_lights import Senses, lanterns_of, light_carried, senses_of
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.modifiers import has_special
from ambuscade.rules.ruleset import rules_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ambuscade.geometry.ground import Ground


class Exposure(NamedTuple):
    """How a creature lies to an observer. `feet` is None without a map, where everything is within range."""

    line: bool
    in_front: bool
    in_earshot: bool
    light: Light
    cover: bool
    feet: int | None
    senses: Senses = Senses()
    """The observer's, as far as they work on this creature."""
    hazy: bool = False
    muffled: bool = False
    """It is heard only through a closed door. That is worked out only where an option asks."""


OFF_THE_MAP = Exposure(line=False, in_front=False, in_earshot=False, light="dark", cover=True, feet=limits.NUMBER)
"""A creature that has not been placed notices nothing, and is noticed by nobody."""


def ground_under(encounter: Encounter) -> "Ground | None":
    """With its doors and its zones as they stand."""
    map, fixtures = encounter.map, encounter.fixtures
    if not map:
        return None
    ground = _ground(map, fixtures, rules_of(encounter).movement.alternating_diagonals)
    return _with_zones(ground, fixtures.zones, encounter.creatures) if fixtures.zones else ground


def ground_as_known(encounter: Encounter, ground: "Ground") -> "Ground":
    """With only the zones that the party has seen."""
    return ground.with_zones((zone for zone in encounter.fixtures.zones if zone.seen), encounter.creatures)


@cached(16)
def _ground(map: BattleMap, fixtures: Fixtures, alternating_diagonals: bool) -> "Ground":
    # Imported here, so that a table without a map never loads the geometry.
    from ambuscade.geometry.ground import ground_of

    return ground_of(map, fixtures, alternating_diagonals)


@cached(16)
def _with_zones(ground: "Ground", zones: tuple[Zone, ...], creatures: dict[int, Creature]) -> "Ground":
    return ground.with_zones(zones, creatures)


def light_levels(encounter: Encounter, ground: "Ground") -> "NDArray[np.uint8]":
    """Each square's light, as an index into `LIGHTS`."""
    return _light_levels(ground, encounter.setting.light, encounter.present, encounter.features, encounter.rules)


@cached(8)
def _light_levels(
    ground: "Ground", light: Light, present: tuple[Creature, ...], features: dict[str, Feature], rules: RulesId
) -> "NDArray[np.uint8]":
    return ground.light(light, () if light == "bright" else lanterns_of(present, features, rules))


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
    ground, there, glow = ground_under(encounter), square or other.at, _glow(encounter, other)
    if ground:
        return _on_the_map(encounter, ground, observer, ground.body(other, there), glow) if there else OFF_THE_MAP
    line = (min(observer.id, other.id), max(observer.id, other.id)) not in encounter.setting.unsighted
    light = LIGHTS[max(_glow(encounter, observer), glow, LIGHTS.index(encounter.setting.light))]
    return Exposure(line, True, True, light, cover=True, feet=None, senses=senses_of(encounter, observer))


def exposure_of_square(encounter: Encounter, observer: Creature, square: Square) -> Exposure:
    ground = ground_under(encounter)
    return _on_the_map(encounter, ground, observer, Body(square), 0) if ground else OFF_THE_MAP


def _glow(encounter: Encounter, creature: Creature) -> int:
    """The light that it brings to wherever it stands, as an index into `LIGHTS`."""
    bright, dim = light_carried(encounter, creature)
    return (bright > 0) + (dim > 0)


def _on_the_map(encounter: Encounter, ground: "Ground", observer: Creature, body: Body, glow: int) -> Exposure:
    if not observer.at:
        return OFF_THE_MAP
    own, senses, earshot = ground.body(observer, observer.at), senses_of(encounter, observer), encounter.options.earshot
    feet, heading, levels = (
        ground.feet_apart(own, body),
        heading_of(encounter, observer),
        light_levels(encounter, ground),
    )
    view = ground if ground.bare is ground else as_sensed(ground, senses, feet)
    if own.side == body.side == 1:
        here, there = own.at, body.at
        judged: tuple[Square, ...] = (there,)
        line, light = view.sees(here, there), levels.item(there.y, there.x)
        in_front = not heading or heading[0] * (there.x - here.x) + heading[1] * (there.y - here.y) >= 0
        in_earshot = feet <= earshot and ground.hears(here, there, earshot)
    else:
        line, in_front, judged = _most_exposed_part(view, own, body, heading)
        light = max(levels.item(y, x) for x, y in judged)
        in_earshot = feet <= earshot and any(ground.hears(a, b, earshot) for a, b in product(own.squares, body.squares))
    return Exposure(
        line,
        in_front,
        in_earshot,
        LIGHTS[light if light > glow else glow],
        not body.height and ground.map.cover.issuperset(judged),
        feet,
        senses._replace(tremorsense=0) if body.height else senses,
        ground.zoning.haze != 0 and all(map(ground.is_hazy, judged)),
        in_earshot
        and not line
        and encounter.options.perception_distance
        and bool(behind_doors(ground, own, earshot)[body.at.y, body.at.x]),
    )


@cached(64, by="value")
def behind_doors(ground: "Ground", listener: Body, earshot: int) -> "NDArray[np.bool_]":
    """The squares from which a sound has no way to it but through a closed door, or the long way round."""
    from ambuscade.geometry.layout import CLOSED_DOOR_FEET

    muffled = ground.muffled_feet(listener.squares, earshot)
    return (muffled > earshot) | (muffled >= ground.feet_from_body(listener, 1, 0) + CLOSED_DOOR_FEET)


def _most_exposed_part(
    view: "Ground", own: Body, body: Body, heading: tuple[int, int] | None
) -> tuple[bool, bool, tuple[Square, ...]]:
    """Whether any of a body is in line with any square of the observer's, whether any of that is ahead, and which."""
    seen = tuple(square for square in body.squares if any(view.sees(eye, square) for eye in own.squares))
    judged = seen or body.squares
    if not heading:
        return bool(seen), True, judged
    (east, south), (x, y) = heading, back_of(own, heading)
    ahead = tuple(square for square in judged if east * (square.x - x) + south * (square.y - y) >= 0)
    return bool(seen), bool(ahead), ahead or judged


def as_sensed(ground: "Ground", senses: Senses, feet: int) -> "Ground":
    """The ground without the zones that these senses get through at that distance."""
    if 0 < senses.blindsight >= feet:
        return ground.bare
    return ground.without_darkness if 0 < senses.darksight >= feet else ground


def back_of(body: Body, heading: tuple[int, int]) -> Square:
    return Square(body.at.x + (body.side - 1) * (heading[0] < 0), body.at.y + (body.side - 1) * (heading[1] < 0))


def within_reach_of_senses(
    encounter: Encounter, observer: Creature, squares: tuple[Square, ...], sneaker: Creature
) -> list[Square]:
    """A quick sieve: on the squares that are left out, it could notice nothing of the sneaker."""
    ground, here = ground_under(encounter), observer.at
    if not observer.is_conscious:
        return []
    if not ground or not here or _either_is_large(observer, sneaker):
        return list(squares)
    if senses_of(encounter, observer).tremorsense:
        return list(squares)
    bare, earshot = ground.bare, encounter.options.earshot
    return [there for there in squares if bare.sees(here, there) or bare.hears(here, there, earshot)]


def may_be_in_plain_view(
    ground: "Ground", observer: Creature, here: Square | None, sneaker: Creature, there: Square | None
) -> bool:
    """A quick sieve, for the two on those squares: plain view needs a line of sight to a square without cover."""
    if not (here and there):
        return False
    if _either_is_large(observer, sneaker):
        return True
    return (there not in ground.map.cover or sneaker.height > 0) and ground.bare.sees(here, there)


def _either_is_large(one: Creature, other: Creature) -> bool:
    return one.sheet.size in LARGE or other.sheet.size in LARGE


def _within(exposed: Exposure, feet: int) -> bool:
    return feet > 0 and (exposed.feet is None or exposed.feet <= feet)


def feels(observer: Creature, exposed: Exposure) -> bool:
    """Blindsight and tremorsense need neither light nor eyes, and tremorsense needs no line either."""
    senses = exposed.senses
    return _within(exposed, senses.tremorsense) or (exposed.line and _within(exposed, senses.blindsight))


def smells(exposed: Exposure, other: Creature) -> bool:
    """A scent goes where a sound does."""
    is_near = _within(exposed, exposed.senses.scent) and (exposed.in_earshot or exposed.line)
    return is_near and not other.sheet.is_a("incorporeal")


def seen_as(observer: Creature, exposed: Exposure) -> Light:
    """The light by which the observer sees that square. Dark is no sight at all, and a haze is like dim light."""
    if feels(observer, exposed):
        return "bright"
    if not exposed.line or not exposed.in_front or observer.is_under("blinded"):
        return "dark"
    light = exposed.light
    if _within(exposed, exposed.senses.darksight) or (light == "dim" and exposed.senses.low_light):
        light = "bright"
    elif _within(exposed, exposed.senses.darkvision):
        light = "dim" if light == "dark" else "bright"
    return "dim" if exposed.hazy and light == "bright" else light


def in_line_of_sight(ground: "Ground", creature: Creature, others: Iterable[Creature]) -> list[Creature]:
    """Whatever the light, facing or hiding."""
    if not creature.at:
        return []
    seen = those_on(ground, ground.sight_from_body(ground.body(creature, creature.at)), others)
    return [one for one in seen if one.id != creature.id]


def those_on(ground: "Ground", squares: "NDArray[np.bool_]", creatures: Iterable[Creature]) -> list[Creature]:
    """Those that have any part of their body on one of the squares."""
    is_one, width = squares.tobytes(), ground.width
    return [
        one
        for one in creatures
        if (at := one.at)
        and (
            is_one[at[1] * width + at[0]]
            or (one.sheet.size in LARGE and any(is_one[y * width + x] for x, y in ground.body(one, at).squares))
        )
    ]


def has_line_to_any(encounter: Encounter, creature: Creature, others: Iterable[Creature]) -> bool:
    ground = ground_under(encounter)
    near = in_line_of_sight(ground.bare, creature, others) if ground else others
    return any(exposure(encounter, creature, other).line for other in near)


def is_invisible_to(encounter: Encounter, creature: Creature, observer: Creature, exposed: Exposure) -> bool:
    is_invisible = creature.is_under("invisible") or bearing_on(encounter, creature).is_always_invisible
    if not is_invisible or has_special(encounter, creature, "cannot-be-invisible"):
        return False
    is_pierced = feels(observer, exposed) or _within(exposed, exposed.senses.truesight)
    return not is_pierced and not has_special(encounter, observer, "sees-invisible")


def can_see(encounter: Encounter, observer: Creature, other: Creature) -> bool:
    """By any sense that counts as sight. It does not ask whether the other is hiding."""
    exposed = exposure(encounter, observer, other)
    is_in_view = observer.is_conscious and seen_as(observer, exposed) != "dark"
    return is_in_view and not is_invisible_to(encounter, other, observer, exposed)


def is_deaf(creature: Creature) -> bool:
    return creature.is_under("deafened")


def is_in_silence(encounter: Encounter, creature: Creature) -> bool:
    """Wholly inside a zone of it."""
    ground = ground_under(encounter)
    return bool(ground and creature.at and all(map(ground.is_silent, ground.body(creature, creature.at).squares)))


def hears_sound(encounter: Encounter, listener: Creature, source: Square | None, carries: int, feet: int = 0) -> bool:
    """Whether a sound that carries so far reaches it. `feet` is its distance where no map gives one."""
    if is_deaf(listener):
        return False
    ground = ground_under(encounter)
    if not ground:
        return feet <= carries
    if not listener.at:
        return False
    if not source:
        return feet <= carries and not is_in_silence(encounter, listener)
    return any(ground.hears(source, ear, carries) for ear in ground.body(listener, listener.at).squares)


def is_near(encounter: Encounter, one: Creature, other: Creature, feet: int) -> bool:
    ground = ground_under(encounter)
    if not (ground and one.at and other.at):
        return True
    return ground.feet_apart(ground.body(one, one.at), ground.body(other, other.at)) <= feet
