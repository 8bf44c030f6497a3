"""Where creatures are to one another."""

from typing import TYPE_CHECKING

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square
from ambuscade.rules.detection.senses import ground_under

if TYPE_CHECKING:
    from ambuscade.geometry.ground import Ground


def body_of(encounter: Encounter, creature: Creature, at: Square | None = None) -> Body | None:
    """The squares that it takes up, or would on `at`. None without a map, or until it is placed."""
    ground, at = ground_under(encounter), at or creature.at
    return ground.body(creature, at) if ground and at else None


def feet_between(encounter: Encounter, one: Creature, other: Creature | Square) -> int | None:
    """Between their nearest squares, with their heights. None where no map says."""
    ground, here = ground_under(encounter), body_of(encounter, one)
    there = Body(other) if isinstance(other, Square) else body_of(encounter, other)
    return ground.feet_apart(here, there) if ground and here and there else None


def feet_to_strike(encounter: Encounter, one: Creature, other: Creature) -> int | None:
    """As `feet_between`, for a melee attack."""
    ground, here, there = ground_under(encounter), body_of(encounter, one), body_of(encounter, other)
    return striking_feet(ground, here, there) if ground and here and there else None


def striking_feet(ground: "Ground", here: Body, there: Body) -> int:
    """A reach of 10 ft takes in the second diagonal, even where a walk would count that as 15."""
    feet = ground.feet_apart(here, there)
    if feet != 3 * FEET_PER_SQUARE or here.height != there.height:
        return feet
    theirs = there.nearest(here.at)
    own = here.nearest(theirs)
    return 2 * FEET_PER_SQUARE if abs(own.x - theirs.x) == abs(own.y - theirs.y) == 2 else feet


def on_opposite_sides(encounter: Encounter, one: Creature, other: Creature, target: Creature) -> bool:
    """Where flankers stand. It does not ask whether they can reach the target."""
    first, second, between = (body_of(encounter, creature) for creature in (one, other, target))
    if not (first and second and between):
        return False
    from ambuscade.geometry.areas.cover import are_opposite

    return are_opposite(first, second, between)
