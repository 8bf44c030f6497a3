"""Being moved without walking, which costs nothing and provokes nobody."""

from ambuscade.model.creature import Creature
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.movement.events import Pushed, Teleports
from ambuscade.rules.movement.space import require_ground, standing_on
from ambuscade.rules.step import Step


def teleport(step: Step, creature: Creature, square: Square) -> None:
    """Somebody unseen on that square shunts it to the nearest free one, since a refusal would give them away."""
    encounter, ground = step.encounter, require_ground(step.encounter, square)
    there = standing_on(ground, encounter.living, creature, square)
    if known := [one for one in there if one.id in encounter.knowledge.seen]:
        raise OpenRefusal(f"{encounter.knowledge.labels[known[0].id]} is standing on {square}.")
    around = (square, *ground.neighbours(square))
    free = next((at for at in around if not standing_on(ground, encounter.living, creature, at)), creature.at)
    step.emit(Teleports(step.change(creature, at=free)), "onlookers")


def push(step: Step, creature: Creature, away_from: Creature, feet: int) -> None:
    """In a straight line, as far as walls, closed doors and other creatures allow. Without a map it is only told."""
    from_square, ground, creature = away_from.at, ground_under(step.encounter), step.now(creature)
    if not (ground and creature.at and from_square):
        step.emit(Pushed(creature, feet), "onlookers")
        return
    start = here = creature.at
    own, theirs = ground.body(creature, start), ground.body(away_from, from_square)
    east, south = (2 * (a - b) + own.side - theirs.side for a, b in zip(start, from_square, strict=True))
    longer = max(abs(east), abs(south))
    for count in range(1, feet // FEET_PER_SQUARE + 1 if longer else 0):
        there = Square(start.x + round(count * east / longer), start.y + round(count * south / longer))
        is_open = there in ground.neighbours(here) and ground.side_at(there, own.side) == own.side
        if not is_open or not step.encounter.fixtures.open.issuperset(ground.doors_passed(creature, here, there)):
            break
        if ground.feet(start, there) > feet or standing_on(ground, step.encounter.living, creature, there):
            break
        here = there
    step.emit(Pushed(step.change(creature, at=here), ground.feet(start, here)), "onlookers")
