"""The map under an encounter, and who is standing where on it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.square import FEET_PER_SQUARE, WIDEST_BODY, Body, Square, side_of
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.step import Step

if TYPE_CHECKING:
    from ambuscade.geometry.ground import Ground


def require_ground(encounter: Encounter, *squares: Square) -> "Ground":
    ground = ground_under(encounter)
    if not ground:
        raise OpenRefusal("This encounter has no map.")
    for square in squares:
        if not ground.map.holds(square):
            last = Square(ground.width - 1, ground.height - 1)
            raise OpenRefusal(f"{square} is off the map, which runs from A1 to {last}.")
    return ground


def require_placed(creature: Creature) -> Square:
    if not creature.at:
        raise OpenRefusal(f"{creature.name} is not on the map yet. The GM can place it.")
    return creature.at


def bodies_of(ground: "Ground", creatures: Iterable[Creature], mover: Creature) -> list[tuple[Creature, Body]]:
    """Those that it cannot share a square with."""
    others = (one for one in creatures if one.id != mover.id and not _can_share(one, mover))
    return [(one, ground.body(one, one.at)) for one in others if one.at]


def _can_share(one: Creature, other: Creature) -> bool:
    return one.sheet.is_a("swarm") or other.sheet.is_a("swarm")


def occupied(encounter: Encounter, mover: Creature) -> dict[Square, Creature]:
    """Every square that another living creature takes up."""
    ground = ground_under(encounter)
    bodies = bodies_of(ground, encounter.living, mover) if ground else []
    return {square: other for other, body in bodies for square in body.squares}


def standing_on(ground: "Ground", creatures: Iterable[Creature], mover: Creature, at: Square) -> list[Creature]:
    """Those that it would overlap there."""
    x, y = at
    near = [one for one in creatures if one.at and abs(one.at.x - x) < WIDEST_BODY > abs(one.at.y - y)]
    body = ground.body(mover, at)
    return [other for other, theirs in bodies_of(ground, near, mover) if body.overlaps(theirs)]


def bars_the_way(other: Creature, mover: Creature) -> bool:
    """An opponent does, unless it has fallen, or one of them is a swarm or is over the other's head."""
    if other.height != mover.height:
        lower, upper = sorted((other, mover), key=lambda one: one.height)
        if upper.height - lower.height >= side_of(lower.sheet.size) * FEET_PER_SQUARE:
            return False
    return other.opposes(mover) and not other.is_fallen and not _can_share(other, mover)


def way_walked(step: Step, creature: Creature) -> list[Square]:
    """Where it stood as the command began, and each square that it has stepped on since."""
    start = step.before.creatures.get(creature.id, creature).at
    steps = [square for identity, square in step.walked if identity == creature.id]
    return [start, *steps] if start else steps
