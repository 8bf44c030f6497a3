"""For the GM alone: what dragging a token would do, and the quietest way to a square."""

from collections.abc import Callable

from ambuscade import wording
from ambuscade.analysis.route import quietest_route
from ambuscade.commands import line_of
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.model.words import counted, listed
from ambuscade.rules.movement.moves import Walk
from ambuscade.rules.movement.opportunity import provoked_by
from ambuscade.rules.movement.placing import PutDown
from ambuscade.rules.movement.routes import Planner, Route
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.walking import walk
from ambuscade.rules.moves import is_legal, why_not
from ambuscade.rules.step import NO_DICE, Step
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.views.map.exposure import Preview, percent, seen_on, seen_walking, told


def walk_preview(encounter: Encounter, walker: Creature, goal: Square, *, placing: bool = False) -> Preview:
    """A drag is a walk where the creature could walk now. Otherwise the GM is putting it there.

    Before turns begin only the party walks: a guard that is being set out must not open doors.
    """
    require_ground(encounter, goal)
    may_walk = walker.side == PARTY if encounter.is_exploring else has_turn(encounter, walker)
    if may_walk and walker.at and walker.is_conscious and not placing:
        planner = Planner(encounter, walker)
        try:
            return _walking(encounter, walker, planner, planner.route(goal))
        except OpenRefusal as refusal:
            if not encounter.is_exploring:
                return told(f"{refusal}{' Shift puts it there anyway.' * is_legal(encounter, PutDown(walker, goal))}")
    if objection := why_not(encounter, PutDown(walker, goal)):
        return told(wording.refusal_words(objection))
    return seen_on(encounter, walker, goal, f"Place on {goal}") | {"line": line_of(PutDown(walker, goal))}


def _walking(encounter: Encounter, walker: Creature, planner: Planner, way: Route) -> Preview:
    if not way.squares:
        return told(f"{walker.name} is already there")
    leg, left, goal = planner.first_leg(way), planner.feet_left, way.squares[-1]
    words = f"{way.feet} ft to {goal}" if left is None else f"{way.feet} of {left} ft to {goal}"
    if leg != way:
        stop = f"It stops on {leg.squares[-1]}" if leg.squares else "It can go no further"
        words = f"{way.feet} ft to {goal}. {stop}, unless you hold Shift"
    if not leg.squares:
        return told(words) | {"squares": way.squares}
    if refusal := why_not(encounter, move := Walk(walker, leg.squares[-1])):
        return told(wording.refusal_words(refusal))
    step = Step(encounter, NO_DICE)
    walk(step, walker, leg.squares)
    return seen_walking(step.encounter, step.now(walker), leg.squares[-1], words) | {
        "squares": leg.squares + way.squares[len(leg.squares) :],
        "reach": len(leg.squares),
        "provoked": [(one.opponent.name, one.at) for one in provoked_by(encounter, walker, leg)],
        "line": line_of(move),
    }


def route_preview(
    encounter: Encounter, sneaker: Creature, goal: Square, is_cancelled: Callable[[], bool] = lambda: False
) -> Preview:
    """Its `line` walks this turn's part of the route. Raises `Cancelled`."""
    quiet = quietest_route(encounter, sneaker, goal, is_cancelled)
    verdict = f"{percent(float(quiet.unnoticed))}% to go unnoticed"
    leg = (
        quiet.squares[: quiet.squares.index(quiet.stops[0]) + 1] if quiet.stops and quiet.stops[0] != sneaker.at else ()
    )
    move = _walk_along(encounter, sneaker, leg) if leg else None
    return told(f"Quietest way to {goal}: {quiet.feet} ft, {counted(len(quiet.stops), 'turn')}") | {
        "squares": quiet.squares,
        "reach": len(quiet.squares),
        "stops": quiet.stops,
        "verdict": f"{verdict}, past {listed(quiet.watchers, most=4)}" if quiet.watchers else verdict,
        "line": line_of(move) if move and is_legal(encounter, move) else None,
    }


def _walk_along(encounter: Encounter, walker: Creature, leg: tuple[Square, ...]) -> Walk:
    """The walk that takes these very steps, by as few waypoints as it can."""
    stops: list[Square] = []
    while leg:
        planner = Planner(encounter, replace(walker, at=stops[-1]) if stops else walker)
        free = [count for count in range(len(leg), 0, -1) if planner.is_free(leg[count - 1])]
        count = next((count for count in free if planner.route(leg[count - 1]).squares == leg[:count]), free[-1])
        stops.append(leg[count - 1])
        leg = leg[count:]
    return Walk(walker, stops[-1], tuple(stops[:-1]))
