"""The quietest route to a square, with the watchers where they stand."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from math import inf
from random import Random

import numpy as np

from ambuscade.analysis.route_legs import Cancelled, Walker, quietest_legs
from ambuscade.geometry.paths import Path
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.detection.exposure_map import Needs, raise_needs, squares_sensed_by
from ambuscade.rules.dice.chance import Spread, spread_of, stealth_spread
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.movement.routes import Planner
from ambuscade.rules.movement.space import occupied, require_ground
from ambuscade.rules.movement.speeds import speed_in_use
from ambuscade.rules.movement.walking import walk, with_doors_opened
from ambuscade.rules.stealth.exposure import most_exposed_this_turn
from ambuscade.rules.step import Step
from ambuscade.tactics.route_search import risks

__all__ = ["Cancelled", "QuietRoute", "quietest_route"]

TRIES = 4


@dataclass(frozen=True)
class QuietRoute:
    squares: tuple[Square, ...]
    """Without the start."""
    stops: tuple[Square, ...]
    """Where each turn's move ends."""
    feet: int
    unnoticed: Fraction
    """The chance that every turn's Stealth check beats every watcher."""
    watchers: tuple[str, ...]
    """Those that could notice."""


def quietest_route(
    encounter: Encounter, creature: Creature, goal: Square, is_cancelled: Callable[[], bool] = lambda: False
) -> QuietRoute:
    """Walked turn by turn, as in Stealth Initiative, with no Dash. This turn's check counts the walk so far too.

    Raises `Refusal` if there is no way, and `Cancelled` soon after `is_cancelled` says so.
    """
    planner = Planner(encounter, creature)
    planner.route(goal)
    if speed_in_use(encounter, creature) < FEET_PER_SQUARE:
        raise Refusal(f"{creature.name} cannot move.")
    if goal == planner.start:
        return QuietRoute((), (), 0, Fraction(1), ())
    turn = encounter.turn if encounter.turn and encounter.turn.creature == creature.id else None
    turn = turn if turn and (turn.walked or (planner.feet_left or 0) >= FEET_PER_SQUARE) else None
    sneaking = replace(encounter, fight=replace(encounter.fight, phase="stealth", turn=turn), supplied=())
    needs, spread = _needs(sneaking, creature, is_cancelled), stealth_spread(sneaking, creature)
    walkers, tried = _walkers(sneaking, creature, planner, goal, spread), []
    for _ in range(TRIES):
        risk = risks(spread, needs)
        legs = next(
            filter(None, (quietest_legs(one, planner.start, goal, risk, is_cancelled) for one in walkers)), None
        )
        if not legs:
            raise Refusal(f"{creature.name} has no way to {goal} with a free square to end each turn on.")
        opened = with_doors_opened(sneaking, (planner.start, *chain(*legs)), creature)
        route, met = _walked(sneaking, creature, legs, _watchers_along(opened, creature, legs))
        tried.append(route)
        # A door that it opens lets light and sight through. If that shows it, look again with those squares in mind.
        if opened is sneaking or all(need <= max(needs[y, x] for x, y in leg) for need, leg in met if leg):
            break
        needs = np.maximum(needs, _needs(opened, creature, is_cancelled))
    return max(tried, key=lambda one: one.unnoticed)


def _needs(encounter: Encounter, creature: Creature, is_cancelled: Callable[[], bool]) -> Needs:
    ground = require_ground(encounter)
    needs = np.full((ground.height, ground.width), -inf)
    for watcher in encounter.opponents_of(creature):
        if is_cancelled():
            raise Cancelled
        raise_needs(needs, encounter, watcher, creature)
    return needs


def _walkers(encounter: Encounter, creature: Creature, planner: Planner, goal: Square, spread: Spread) -> list[Walker]:
    """The first keeps off hazards and the traps that it knows of. The second, if there are any, does not."""
    ground, gait, turn = planner.ground, planner.gait, encounter.turn
    passable = ~ground.covering(planner.blocked, gait.side)
    free, speed = ~ground.covering(occupied(encounter, creature), gait.side), speed_in_use(encounter, creature)
    walker = Walker(ground.ways(gait), ground.going(gait), passable, free, speed, speed)
    if turn:
        walker = walker._replace(first=planner.feet_left or 0, diagonals=planner.diagonals)
    if turn and turn.walked:
        so_far = max(_needs_this_turn(encounter, creature, encounter.opponents_of(creature)).values(), default=-inf)
        walker = walker._replace(risked=risks(spread, np.array([so_far])).item())
    if dangers := (ground.map.hazards | planner.traps) - {goal}:
        return [walker._replace(passable=passable & ~ground.covering(dangers, gait.side)), walker]
    return [walker]


def _watchers_along(opened: Encounter, creature: Creature, legs: list[Path]) -> list[list[Creature]]:
    """For each turn, those whose senses reach its walk once the doors are open. The first turn may have begun."""
    ground, watchers = require_ground(opened), opened.opponents_of(creature)
    covered = [
        (turn, *square) for turn, leg in enumerate(legs) for at in leg for square in ground.body(creature, at).squares
    ]
    turns, x, y = np.array(covered).T
    near: list[list[Creature]] = [watchers, *([] for _ in legs[1:])]
    for watcher in watchers:
        if watcher.at:
            for turn in set(turns[squares_sensed_by(opened, watcher, watcher.at)[y, x]].tolist()) - {0}:
                near[turn].append(watcher)
    return near


def _needs_this_turn(encounter: Encounter, creature: Creature, watchers: list[Creature]) -> dict[str, float]:
    return {one.name: most_exposed_this_turn(encounter, one, creature)[0].need for one in watchers}


def _walked(
    encounter: Encounter, creature: Creature, legs: list[Path], near: list[list[Creature]]
) -> tuple[QuietRoute, list[tuple[float, Path]]]:
    """The engine walks it, so that the chance allows for the doors that it opens. Each turn's need is given too."""
    step = Step(encounter, Random(0))
    turn = encounter.turn or Turn(str(creature.id), creature.id)
    unnoticed, feet = Fraction(1), -turn.feet_moved
    watchers: dict[str, None] = {}
    met = []
    for leg, on_watch in zip(legs, near, strict=True):
        step.change_fight(turn=turn)
        walk(step, creature, leg)
        spread = spread_of(roll_check(step, creature, "stealth").terms)
        needs = _needs_this_turn(step.encounter, step.now(creature), on_watch)
        met.append((max(needs.values(), default=-inf), leg))
        unnoticed *= spread.chance_to_reach(met[-1][0])
        watchers |= {name: None for name, need in needs.items() if need > spread.lowest}
        feet += (step.encounter.turn or turn).feet_moved
        turn = Turn(str(creature.id), creature.id)
    return QuietRoute(tuple(chain(*legs)), tuple(leg[-1] for leg in legs if leg), feet, unnoticed, tuple(watchers)), met
