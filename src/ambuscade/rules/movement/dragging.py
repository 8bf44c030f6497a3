"""A grappler that walks takes those whom it holds along."""

from ambuscade.model.abilities import sizes_apart
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.reach import ADJACENT
from ambuscade.model.square import Square
from ambuscade.rules.movement.events import Dragged
from ambuscade.rules.movement.space import require_ground, require_placed, standing_on
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step


def dragged_by(encounter: Encounter, grappler: Creature) -> list[Creature]:
    if not rules_of(encounter).movement.drags_the_grappled:
        return []
    return [
        one
        for one in encounter.living
        for effect in one.effects
        if effect.source == grappler.id and "grappled" in effect.names and not effect.magical and one.at
    ]


def is_burdened(encounter: Encounter, grappler: Creature) -> bool:
    """One that is two sizes smaller weighs nothing."""
    return any(sizes_apart(one.sheet.size, grappler.sheet.size) > -2 for one in dragged_by(encounter, grappler))


def drag_along(step: Step, grappler: Creature, way: tuple[Square, ...]) -> None:
    """Each follows along the way, which begins where the grappler stood, until it is as near as it was."""
    ground = require_ground(step.encounter)
    start, end = (ground.body(grappler, at) for at in (way[0], require_placed(grappler)))
    for held in dragged_by(step.encounter, grappler):
        here = require_placed(held)
        leash = max(ADJACENT, ground.feet_apart(start, ground.body(held, here)))
        near = (one for one in (here, *way) if ground.feet_apart(end, ground.body(held, one)) <= leash)
        free = next((one for one in near if not standing_on(ground, step.encounter.living, held, one)), here)
        if free != here:
            step.emit(Dragged(step.change(held, at=free), grappler), "onlookers")
