"""Taking steps, which opens doors and uses up movement. `halting` adds what can cut a walk short."""

from itertools import pairwise

from ambuscade.model.battlemap import Fixtures, Segment
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Stretch
from ambuscade.model.records import replace
from ambuscade.model.square import Square, facing_from
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.movement.events import DoorIsLocked, Halt
from ambuscade.rules.movement.space import bars_the_way, require_ground, standing_on
from ambuscade.rules.movement.speeds import Mode, gait_of, spend_movement
from ambuscade.rules.step import Step


def walk(step: Step, creature: Creature, squares: tuple[Square, ...], mode: Mode | None = None) -> None:
    """Takes these steps, opening the doors on the way."""
    encounter, creature = step.encounter, step.now(creature)
    if not squares or not creature.at:
        return
    way = (creature.at, *squares)
    step.encounter = with_doors_opened(encounter, way, creature)
    here, there = way[-2:]
    turns_about = creature.facing or is_watcher(encounter, creature)
    step.change(creature, at=there, facing=facing_from(here, there) if turns_about else None)
    step.walked += [(creature.id, square) for square in squares]
    if (turn := encounter.turn) and turn.creature == creature.id:
        gait = gait_of(encounter, creature, mode)
        costs, diagonals = require_ground(encounter).costs(creature.at, squares, turn.diagonals, gait)
        spend_movement(step, creature, costs[-1])
        step.change_turn(walked=_walked_on(turn.walked, encounter, creature, way), diagonals=diagonals)


def with_doors_opened(encounter: Encounter, way: tuple[Square, ...], walker: Creature | None = None) -> Encounter:
    """As it would be after a walk over these squares, the start among them, had opened its doors."""
    ground, fixtures = require_ground(encounter), encounter.fixtures
    doors = {door for here, there in pairwise(way) for door in ground.doors_passed(walker, here, there)} - fixtures.open
    return replace(encounter, fixtures=replace(fixtures, open=fixtures.open | doors)) if doors else encounter


def _walked_on(
    walked: tuple[Stretch, ...], before: Encounter, walker: Creature, way: tuple[Square, ...]
) -> tuple[Stretch, ...]:
    """The turn's walk with these steps too. A new stretch begins wherever a door or the light has changed."""
    ground, fixtures, light = require_ground(before), before.fixtures, before.setting.light
    legs: list[tuple[Fixtures, list[Square]]] = []
    for here, there in pairwise(way):
        if (doors := ground.doors_passed(walker, here, there)) and not fixtures.open.issuperset(doors):
            fixtures = replace(fixtures, open=fixtures.open.union(doors))
        if not legs or legs[-1][0] is not fixtures:
            legs.append((fixtures, []))
        legs[-1][1].append(there)
    stretches = [Stretch(tuple(steps), fixtures, light) for fixtures, steps in legs]
    if walked and (walked[-1].fixtures, walked[-1].light) == (stretches[0].fixtures, light):
        return *walked[:-1], replace(stretches[0], squares=walked[-1].squares + stretches[0].squares), *stretches[1:]
    return *walked, *stretches


def barrier(step: Step, creature: Creature, here: Square, there: Square) -> Halt | None:
    """A walk that was planned on the party's knowledge may meet a locked door, or somebody unseen."""
    encounter, ground = step.encounter, require_ground(step.encounter)
    if locked := encounter.fixtures.locked.intersection(ground.doors_passed(creature, here, there)):
        find_locked(step, locked)
        return Halt.LOCKED_DOOR
    met = [one for one in standing_on(ground, encounter.living, creature, there) if bars_the_way(one, creature)]
    return Halt.SOMEONE_IN_THE_WAY if len(standing_on(ground, met, creature, here)) < len(met) else None


def as_far_as_it_goes(step: Step, creature: Creature, squares: tuple[Square, ...]) -> tuple[Square, ...]:
    """The steps up to the last free square before any barrier."""
    steps: list[Square] = []
    for here, there in pairwise((creature.at, *squares) if creature.at else ()):
        if barrier(step, creature, here, there):
            break
        steps.append(there)
    while steps and standing_on(require_ground(step.encounter), step.encounter.living, creature, steps[-1]):
        steps.pop()
    return tuple(steps)


def find_locked(step: Step, doors: frozenset[Segment]) -> None:
    knowledge = step.encounter.knowledge
    step.set(knowledge=replace(knowledge, locked_doors=knowledge.locked_doors | doors))
    step.emit(DoorIsLocked(), "onlookers")
