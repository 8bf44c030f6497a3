"""A target's cover. What each degree is worth is for the rule set to say."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.result import CoverDegree
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square
from ambuscade.rules.areas.distance import body_of
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.ruleset import rules_of


class Cover(NamedTuple):
    """`creature` is the one in the way, when that is the cause."""

    degree: CoverDegree = "none"
    cause: Literal["wall", "object", "cover-square", "creature"] | None = None
    creature: Creature | None = None


def cover_between(
    encounter: Encounter, attacker: Creature | Square, target: Creature, among: Iterable[Creature] | None = None
) -> Cover:
    """From a creature, or from the square where an area starts. Only those `among` can be in the way, if given."""
    ground, there = ground_under(encounter), body_of(encounter, target)
    here = Body(attacker) if isinstance(attacker, Square) else body_of(encounter, attacker)
    if not (ground and here and there) or here.overlaps(there):
        return Cover()
    if hidden := ground.corners_hidden(here, there, by_objects=True):
        by_walls = ground.corners_hidden(here, there, by_objects=False) if ground.map.objects else hidden
        if by_walls == 4 and ground.is_walled_off(here, there):
            return Cover("total", "wall")
        degrees = rules_of(encounter).combat.cover_by_corners
        return Cover(degrees[hidden], "wall" if degrees[by_walls] == degrees[hidden] else "object")
    from ambuscade.geometry.areas.cover import in_the_way

    is_low = max(here.height, there.height) < 2 * FEET_PER_SQUARE
    if not there.height and ground.map.cover.issuperset(there.squares):
        return Cover("half", "cover-square")
    if is_low and ground.map.cover and in_the_way(ground.map.cover, here, there):
        return Cover("half", "cover-square")
    standing = {
        square: other
        for other in (encounter.living if among is None else among)
        if other.at and not other.is_fallen and _is_level_with(body := ground.body(other, other.at), here, there)
        for square in body.squares
    }
    between = in_the_way(standing, here, there)
    return Cover("half", "creature", standing[min(between)]) if between else Cover()


def _is_level_with(body: Body, *ends: Body) -> bool:
    """A line from the air passes over those on the ground."""
    return all(
        body.height - end.side * FEET_PER_SQUARE <= end.height <= body.height + body.side * FEET_PER_SQUARE
        for end in ends
    )
