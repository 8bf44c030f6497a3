"""The moves of creatures that take no turns: patrols go round, and alert groups come toward what they heard."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.square import Square, facing_from
from ambuscade.rules.detection.hidden import is_hidden_from, settle_pairs
from ambuscade.rules.movement.routes import costs_for, traps_known_to
from ambuscade.rules.movement.space import bars_the_way, require_ground
from ambuscade.rules.movement.speeds import gait_of, speed_in_use
from ambuscade.rules.stealth.awareness import is_at_least
from ambuscade.rules.stealth.proposals import patrol_way
from ambuscade.rules.step import Step

if TYPE_CHECKING:
    from ambuscade.geometry.gait import Gait
    from ambuscade.geometry.ground import Ground
    from ambuscade.geometry.paths import Approach

LOOKS_ROUND_AT = 15
"""Within this many feet of the sound, one that can get no nearer has arrived."""
Halts = Callable[[Creature], bool]
"""Whether a creature stops where it is given to stand."""


def is_coming(encounter: Encounter, creature: Creature) -> bool:
    is_roused = creature.watch.sound is not None and is_at_least(creature, "alert")
    return bool(creature.group) and is_roused and encounter.group(creature.group).response == "come"


def roamers(encounter: Encounter, creatures: Iterable[Creature]) -> list[Creature]:
    """Those that would move. An alert group that holds leaves off its patrol."""
    return [
        one
        for one in creatures
        if (one.watch.patrol or one.watch.sound) and one.at and one.is_conscious
        if is_coming(encounter, one) or (one.watch.patrol and not (one.group and is_at_least(one, "alert")))
    ]


def approach_for(encounter: Encounter, creature: Creature, goals: tuple[Square, ...]) -> "Approach":
    return _approach(require_ground(encounter), goals, gait_of(encounter, creature))


@cached(32, by="value")
def _approach(ground: "Ground", goals: tuple[Square, ...], gait: "Gait") -> "Approach":
    return ground.approach(goals, gait=gait)


def roam(step: Step, movers: list[Creature], halts: Halts | None = None) -> None:
    """One round's move for each, made as one change. They live here, so they step over their traps."""
    encounter = step.encounter
    if not movers:
        return
    ground = require_ground(encounter)
    taken = {square: one for one in encounter.living if one.at for square in ground.body(one, one.at).squares}
    traps = {square for trap in traps_known_to(encounter, movers[0]) for square in trap.squares}
    moved, doors = {}, set(encounter.fixtures.open)
    for mover, start in ((one, one.at) for one in movers if one.at):
        path, waypoints = _way_for(encounter, mover, start)
        path, blocker = _as_far_as_is_free(ground, mover, path, taken, traps, halts)
        if blocker and is_hidden_from(encounter, blocker, mover):
            settle_pairs(step, [mover.id], blocker, noticed=True)
        watch = mover.watch
        if is_coming(encounter, mover) and not path and ground.feet(start, watch.sound or start) <= LOOKS_ROUND_AT:
            moved[mover.id] = replace(mover, watch=replace(watch, sound=None))
        if not path:
            continue
        way = (start, *path)
        doors.update(door for here, there in pairwise(way) for door in ground.doors_passed(mover, here, there))
        step.walked += [(mover.id, square) for square in path]
        watch = replace(watch, waypoint=waypoints[len(path) - 1]) if waypoints else watch
        moved[mover.id] = replace(mover, at=path[-1], facing=facing_from(*way[-2:]), watch=watch)
        for square in ground.body(mover, start).squares:
            taken.pop(square, None)
        taken |= dict.fromkeys(ground.body(mover, path[-1]).squares, mover)
    fixtures = encounter.fixtures
    step.set(
        creatures=encounter.creatures | moved,
        fixtures=fixtures if doors == fixtures.open else replace(fixtures, open=frozenset(doors)),
    )


def _way_for(encounter: Encounter, mover: Creature, start: Square) -> tuple[tuple[Square, ...], tuple[int, ...]]:
    """Its steps and, on a patrol, the waypoint that it is heading for after each."""
    speed = speed_in_use(encounter, mover)
    if mover.watch.sound and is_coming(encounter, mover):
        return approach_for(encounter, mover, (mover.watch.sound,)).path_from(start, 2 * speed), ()
    ground, gait = require_ground(encounter), gait_of(encounter, mover)
    way, waypoints = patrol_way(mover, speed, lambda here, there: ground.path(here, there, gait=gait))
    return tuple(at for at, feet in zip(way, costs_for(encounter, mover, way), strict=True) if feet <= speed), waypoints


def _as_far_as_is_free(
    ground: "Ground",
    mover: Creature,
    path: tuple[Square, ...],
    taken: dict[Square, Creature],
    traps: set[Square],
    halts: Halts | None,
) -> tuple[tuple[Square, ...], Creature | None]:
    """With the opponent that it runs into, if one is what stops it."""
    free = 0
    for steps, square in enumerate(path, 1):
        others = [taken[at] for at in ground.body(mover, square).squares if at in taken and taken[at].id != mover.id]
        if blocker := next((other for other in others if bars_the_way(other, mover)), None):
            return path[:free], blocker
        if not others and traps.isdisjoint(ground.body(mover, square).squares):
            free = steps
            facing = facing_from(path[steps - 2] if steps > 1 else mover.at or square, square)
            if halts and halts(replace(mover, at=square, facing=facing)):
                break
    return path[:free], None
