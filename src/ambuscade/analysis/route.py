"""The quietest route to a square, with the watchers where they stand."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.detection.exposure_map import needs_by_square
from ambuscade.rules.dice.chance import spread_of, stealth_spread
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.modifiers import speed_of
from ambuscade.rules.movement.walking import movement_left, route, walk, with_doors_opened
from ambuscade.rules.stealth.exposure import most_exposed_this_turn
from ambuscade.rules.step import Step
from ambuscade.tactics.route_search import Strides, best_stops, risks, ways_from

TOLL = 1e-7
"""Length only settles a tie between equally quiet ways."""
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


def quietest_route(encounter: Encounter, creature: Creature, goal: Square) -> QuietRoute:
    """Walked turn by turn, as in Stealth Initiative, with no Dash. Raises `Refusal` if there is no way."""
    route(encounter, creature, goal)
    speed, left = speed_of(encounter, creature), movement_left(encounter, creature)
    if speed < FEET_PER_SQUARE or not creature.at:
        raise Refusal(f"{creature.name} cannot move.")
    turn = encounter.turn if left and left >= FEET_PER_SQUARE else None
    first = left if turn and left else speed
    sneaking = replace(encounter, fight=replace(encounter.fight, phase="stealth", turn=turn), supplied=())
    needs, spread = needs_by_square(sneaking, creature), stealth_spread(sneaking, creature)
    strides, tried = Strides(sneaking, creature), []
    for _ in range(TRIES):
        risk = risks(spread, needs)
        found = next((w for w in ways_from(strides, creature.at, risk, first, speed, TOLL) if w.square == goal), None)
        if not found:
            raise Refusal(f"{creature.name} has no way to {goal} with a free square to end each turn on.")
        way = (creature.at, *found.squares())
        tried.append(_walked(sneaking, creature, best_stops(strides, way, risk, first, speed)))
        # A door that it opens lets light and sight through. If that shows it, look again with those squares in mind.
        opened = needs_by_square(with_doors_opened(sneaking, way), creature)
        if all(opened[y, x] <= needs[y, x] for x, y in way[1:]):
            break
        needs = np.maximum(needs, opened)
    return max(tried, key=lambda one: one.unnoticed)


def _walked(encounter: Encounter, creature: Creature, legs: list[tuple[Square, ...]]) -> QuietRoute:
    """The engine walks it, so that the chance allows for the doors that are opened on the way."""
    step = Step(encounter, Random(0))
    turn = encounter.turn or Turn(str(creature.id), creature.id)
    unnoticed, feet = Fraction(1), -turn.feet_moved if legs else 0
    watchers: dict[str, None] = {}
    for leg in legs:
        step.change_fight(turn=turn)
        walk(step, creature, leg)
        spread = spread_of(roll_check(step, creature, "stealth").terms)
        now, walked = step.encounter, step.encounter.turn or turn
        needs = {w.name: most_exposed_this_turn(now, w, step.now(creature))[0].need for w in now.opponents_of(creature)}
        unnoticed *= min(map(spread.chance_to_reach, needs.values()), default=1)
        watchers |= {name: None for name, need in needs.items() if need > spread.lowest}
        feet += walked.feet_moved
        turn = Turn(str(creature.id), creature.id)
    squares = tuple(square for leg in legs for square in leg)
    return QuietRoute(squares, tuple(leg[-1] for leg in legs), feet, unnoticed, tuple(watchers))
