"""For the GM alone: where a sneaker would be noticed, by whom, and what a walk would cost."""

from math import inf
from typing import TypedDict

import numpy as np

from ambuscade import wording
from ambuscade.analysis.route import quietest_route
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.model.words import counted, listed, quoted
from ambuscade.rules.detection.exposure_map import needs_by_square
from ambuscade.rules.detection.hidden import is_infiltrating, rolls_as_group
from ambuscade.rules.detection.senses import exposure, seen_as
from ambuscade.rules.dice.chance import Spread, stealth_spread
from ambuscade.rules.movement.routes import first_leg, route
from ambuscade.rules.movement.space import occupied, require_ground
from ambuscade.rules.movement.speeds import movement_left
from ambuscade.rules.movement.walking import with_doors_opened
from ambuscade.rules.stealth.exposure import most_exposed
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.views.map.gm import is_sneaker


class Watcher(TypedDict):
    name: str
    at: Square | None
    sees: Square
    chance: int | None
    """The percent chance that it notices; None if the other is not sneaking."""
    reason: str


class Preview(TypedDict):
    """`line` carries it out. `reach` is how many of the squares the movement that is left covers."""

    squares: tuple[Square, ...]
    reach: int
    stops: tuple[Square, ...]
    words: str
    verdict: str
    watchers: list[Watcher]
    line: str | None


def exposure_overlay(encounter: Encounter, sneaker: Creature) -> list[int]:
    """Row by row, the percent chance of being noticed on each square."""
    spread = _spread(encounter, sneaker)
    needs, which = np.unique(needs_by_square(encounter, sneaker), return_inverse=True)
    chances: list[int] = np.array([_chance(spread, need) for need in needs.tolist()])[which].ravel().tolist()
    return chances


def square_preview(encounter: Encounter, sneaker: Creature, square: Square) -> Preview:
    require_ground(encounter, square)
    return _preview(encounter, sneaker, (square,), f"{sneaker.name} on {square}")


def walk_preview(
    encounter: Encounter, walker: Creature, goal: Square, *, placing: bool = False, walking: bool = False
) -> Preview:
    """A drag is a walk where the creature could walk now. Otherwise the GM is putting it there.

    Before turns begin only the party walks, unless `walking`: a guard that is being set out must not open doors.
    """
    require_ground(encounter, goal)
    placing |= encounter.is_exploring and walker.side != PARTY and not walking
    if other := occupied(encounter, walker).get(goal):
        return _preview(encounter, walker, (), f"{other.name} is standing on {goal}")
    try:
        way = route(encounter, walker, goal) if _can_walk(encounter, walker) and not placing else None
    except OpenRefusal:
        way = None
        if not encounter.is_exploring:
            return _preview(encounter, walker, (), f"No way to {goal}. Shift puts it there anyway")
    if not way:
        placed = _preview(encounter, walker, (goal,), f"Place on {goal}")
        return placed | {"line": f"place {quoted(walker.name)} {goal}"}
    leg, left = first_leg(encounter, walker, way), movement_left(encounter, walker)
    words = f"{way.feet} ft to {goal}" if left is None else f"{way.feet} of {left} ft to {goal}"
    if leg != way:
        stop = f"It stops on {leg.squares[-1]}" if leg.squares else "It can go no further"
        words = f"{way.feet} ft to {goal}. {stop}, unless you hold Shift"
    walked = encounter.turn.path if encounter.turn else ()
    judged = walked + leg.squares if is_infiltrating(encounter, walker) else leg.squares[-1:]
    after = with_doors_opened(encounter, (walker.at or goal, *leg.squares))
    return _preview(after, walker, judged, words) | {
        "squares": leg.squares + way.squares[len(leg.squares) :],
        "reach": len(leg.squares),
        "line": f"move {quoted(walker.name)} {leg.squares[-1]}" if leg.squares else None,
    }


def route_preview(encounter: Encounter, sneaker: Creature, goal: Square) -> Preview:
    """Its `line` walks this turn's part of the route."""
    quiet = quietest_route(encounter, sneaker, goal)
    verdict = f"{_percent(float(quiet.unnoticed))}% to go unnoticed"
    leg = quiet.squares[: quiet.squares.index(quiet.stops[0]) + 1] if quiet.stops else ()
    return Preview(
        squares=quiet.squares,
        reach=len(quiet.squares),
        stops=quiet.stops,
        words=f"Quietest way to {goal}: {quiet.feet} ft, {counted(len(quiet.stops), 'turn')}",
        verdict=f"{verdict}, past {listed(quiet.watchers, most=4)}" if quiet.watchers else verdict,
        watchers=[],
        line=_line_along(encounter, sneaker, leg) if leg and _can_walk(encounter, sneaker) else None,
    )


def _can_walk(encounter: Encounter, walker: Creature) -> bool:
    return walker.is_conscious and (encounter.is_exploring or has_turn(encounter, walker))


def _line_along(encounter: Encounter, walker: Creature, leg: tuple[Square, ...]) -> str | None:
    """A `move` that takes these very steps, by as few waypoints as it can."""
    if movement_left(encounter, walker) == 0:
        return None
    stops: list[Square] = []
    taken = occupied(encounter, walker)
    while leg:
        free = [count for count in range(len(leg), 0, -1) if leg[count - 1] not in taken]
        exact = (count for count in free if route(encounter, walker, leg[count - 1]).squares == leg[:count])
        count = next(exact, free[-1])
        stops.append(leg[count - 1])
        walker, leg = replace(walker, at=stops[-1]), leg[count:]
    *via, last = map(str, stops)
    return f"move {quoted(walker.name)} {last}{' via ' * bool(via)}{' '.join(via)}"


def _preview(encounter: Encounter, creature: Creature, squares: tuple[Square, ...], words: str) -> Preview:
    watchers: list[Watcher] = []
    verdict = ""
    if squares and is_sneaker(encounter, creature):
        watchers = _noticers(encounter, creature, squares)
        verdict = f"{watchers[0]['chance']}% to be noticed" if watchers else "Nobody could notice"
    elif squares:
        watchers = _onlookers(encounter, creature, squares[-1])
        verdict = "In sight of" if watchers else "No opponent would see it"
    return Preview(squares=(), reach=0, stops=(), words=words, verdict=verdict, watchers=watchers, line=None)


def _noticers(encounter: Encounter, sneaker: Creature, squares: tuple[Square, ...]) -> list[Watcher]:
    """The likeliest first. They all face one roll, so the first's chance is that of being noticed at all."""
    spread = _spread(encounter, sneaker)
    found = []
    for observer in encounter.opponents_of(sneaker):
        bar, square = most_exposed(encounter, observer, sneaker, squares)
        if observer.at and square and bar.need > -inf:
            reason = wording.words(bar.reason) + f", at {square}" * (square != squares[-1])
            chance = _chance(spread, bar.need)
            found.append(Watcher(name=observer.name, at=observer.at, sees=square, chance=chance, reason=reason))
    return sorted(found, key=lambda watcher: -(watcher["chance"] or 0))


def _onlookers(encounter: Encounter, creature: Creature, square: Square) -> list[Watcher]:
    awake = (one for one in encounter.opponents_of(creature) if one.at and one.is_conscious)
    lights = ((one, seen_as(one, exposure(encounter, one, creature, square))) for one in awake)
    return [
        Watcher(name=one.name, at=one.at, sees=square, chance=None, reason="dimly" if light == "dim" else "")
        for one, light in lights
        if light != "dark"
    ]


def _spread(encounter: Encounter, sneaker: Creature) -> Spread:
    """Before turns begin, a total that was rolled alone stands wherever the sneaker goes."""
    if encounter.is_exploring and sneaker.stealth is not None and not rolls_as_group(encounter, sneaker):
        return Spread.certain(sneaker.stealth)
    return stealth_spread(encounter, sneaker)


def _chance(spread: Spread, need: float) -> int:
    return _percent(1 - spread.ways_to_reach(need) / spread.ways)


def _percent(chance: float) -> int:
    """Only what is certain is called 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))
