"""A charge: straight at the target over open ground, to the nearest square from which it can be struck."""

from itertools import pairwise, product
from math import dist
from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import FEET_PER_SQUARE, Square
from ambuscade.rules.areas.distance import striking_feet
from ambuscade.rules.detection.memory import perceives
from ambuscade.rules.movement.events import Halts, Walks
from ambuscade.rules.movement.halting import advance
from ambuscade.rules.movement.opportunity import offer_attacks, provoked_by
from ambuscade.rules.movement.routes import Route
from ambuscade.rules.movement.space import require_ground, require_placed, standing_on
from ambuscade.rules.movement.speeds import gait_of, mode_of, speed_in_use
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_single_action, has_turn

SHORTEST_CHARGE = 10
NoCharge = Literal["too-near", "too-far", "blocked"]


def way_to_charge(encounter: Encounter, creature: Creature, target: Creature, reach: int) -> Route | NoCharge:
    """Those that it does not know of are not in the way until it runs into them."""
    ground, start = require_ground(encounter), require_placed(creature)
    theirs, own = ground.body(target, require_placed(target)), ground.body(creature, start)
    most = speed_in_use(encounter, creature) * (1 if has_single_action(encounter, creature) else 2)
    feet = striking_feet(ground, own, theirs)
    if feet <= reach or feet > most + reach + FEET_PER_SQUARE:
        return "too-near" if feet <= reach else "too-far"
    span = range(-reach // FEET_PER_SQUARE - own.side + 1, reach // FEET_PER_SQUARE + theirs.side)
    around = (Square(theirs.at.x + east, theirs.at.y + south) for east, south in product(span, span))
    stops = {
        square: ground.feet(start, square)
        for square in around
        if ground.map.holds(square) and 0 < striking_feet(ground, own._replace(at=square), theirs) <= reach
    }
    shortest = min(stops.values(), default=most + 1)
    if not SHORTEST_CHARGE <= shortest <= most:
        return "too-near" if shortest < SHORTEST_CHARGE else "too-far"
    nearest = sorted((square for square in stops if stops[square] == shortest), key=lambda one: dist(one, start))
    ways = (_open_way(encounter, creature, square) for square in nearest)
    return next((way for way in ways if way and way.feet == shortest), "blocked")


def _open_way(encounter: Encounter, creature: Creature, goal: Square) -> Route | None:
    ground, start = require_ground(encounter), require_placed(creature)
    east, south = goal.x - start.x, goal.y - start.y
    steps = max(abs(east), abs(south))
    squares = tuple(
        Square(start.x + round(east * count / steps), start.y + round(south * count / steps))
        for count in range(1, steps + 1)
    )
    side = ground.body(creature, start).side
    for here, there in pairwise((start, *squares)):
        is_shut = not encounter.fixtures.open.issuperset(ground.doors_passed(creature, here, there))
        if is_shut or there not in ground.neighbours(here) or ground.side_at(there, side) < side:
            return None
        for other in standing_on(ground, encounter.living, creature, there):
            is_known = other.side == creature.side or perceives(encounter, creature, other)
            if is_known and (there == goal or not other.is_fallen):
                return None
    return Route(squares, ground.costs(start, squares, 0, gait_of(encounter, creature))[0])


def charge(step: Step, creature: Creature, way: Route, name: str) -> bool:
    """Gives whether it got there. It can move no further in this turn."""
    before, already = step.encounter, len(step.walked)
    halt = advance(step, creature, way.squares)
    taken = sum(mover == creature.id for mover, _ in step.walked[already:])
    now = step.now(creature)
    arrives = now.at == way.squares[-1]
    if arrives:
        step.emit(Walks(now, way.feet, mode_of(before, creature), False))
    elif halt:
        step.emit(Halts(now, halt), "onlookers")
    offer_attacks(step, now, provoked_by(before, creature, Route(way.squares[:taken], way.costs[:taken])), name)
    if has_turn(step.encounter, creature):
        step.change_turn(move_spent=True, dashes=0, proposal_lapsed=True)
    return arrives and not now.is_fallen
