"""Aiming an area, and who is caught in it."""

from collections.abc import Iterable
from math import hypot
from typing import TYPE_CHECKING

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.reach import Area, Reach
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square
from ambuscade.model.zone import Template
from ambuscade.rules.movement.space import require_ground

if TYPE_CHECKING:
    from ambuscade.geometry.ground import Ground
    from ambuscade.geometry.masks import Mask

CYLINDER_HEIGHT = 40


def aim(encounter: Encounter, source: Creature, reach: Reach, square: Square | None = None) -> Template:
    """Where a reach puts its area, for `at` and `toward` alike. With no square it is centred on the source.

    A cube with no range is one that starts at its source, as thunderwave does.
    """
    ground = require_ground(encounter, *[square] if square else ())
    area = reach.area or Area("sphere", 0)
    if not source.at:
        if not square or area.shape in ("cone", "line", "emanation"):
            raise OpenRefusal(f"{source.name} is not on the map yet. The GM can place it.")
        return Template(area, Body(square), square)
    body = ground.body(source, source.at)
    points_away = square is not None and square not in body.squares
    if area.shape in ("cone", "line") and not points_away:
        raise OpenRefusal(f"A {area.shape} needs a direction. Aim it toward a square outside {source.name}'s own.")
    is_attached = area.shape == "cube" and points_away and not reach.farthest
    return Template(area, body, square or source.at, is_attached)


def origin_of(template: Template) -> Square:
    """The square that it spreads from, against which cover is judged."""
    return template.source.nearest(template.target) if template.starts_at_source else template.target


def squares_of(encounter: Encounter, template: Template) -> "Mask":
    return require_ground(encounter).area(template)


def caught_by(
    encounter: Encounter, template: Template, source: Creature | None = None, among: Iterable[Creature] | None = None
) -> list[Creature]:
    """Those with a square in the area, of the living or of those `among`. One that starts at its source spares it."""
    ground = require_ground(encounter)
    held, spared = ground.area(template), source.id if source and template.starts_at_source else None
    creatures = encounter.living if among is None else among
    bodies = [(one, ground.body(one, one.at)) for one in creatures if one.at and one.id != spared]
    under = [(one, body) for one, body in bodies if any(held[y, x] for x, y in body.squares)]
    # An area that is put on a flier, and on nobody below, is put at its height.
    level = min((body.height for _, body in under if template.target in body.squares), default=0)
    return [one for one, body in under if reaches_height(ground, template, body, level)]


def reaches_height(ground: "Ground", template: Template, body: Body, level: int = 0) -> bool:
    """For a body that is over or under the area. `level` is the height of its centre."""
    area = template.area
    if template.starts_at_source:
        return body.height == template.source.height or ground.feet_apart(template.source, body) <= area.size
    if area.shape == "cylinder":
        return abs(body.height - level) < max(area.size, CYLINDER_HEIGHT)
    gap = max(0, body.height - level, level - body.height - (body.side - 1) * FEET_PER_SQUARE)
    if not gap or area.shape == "cube":
        return gap < max(area.size, FEET_PER_SQUARE)
    (x, y), centre = body.nearest(template.target), template.target
    return hypot(FEET_PER_SQUARE * hypot(x - centre.x, y - centre.y), gap) <= area.size
