"""For the GM alone: where a sneaker would be noticed, and by whom."""

from collections.abc import Iterable
from math import inf
from typing import TypedDict

import numpy as np

from ambuscade import wording
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.rules.detection.exposure_map import needs_by_square
from ambuscade.rules.detection.hidden import is_infiltrating, rolls_as_group
from ambuscade.rules.detection.noticing import StealthDC
from ambuscade.rules.detection.senses import exposure, seen_as
from ambuscade.rules.dice.chance import Spread, stealth_spread
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.stealth.exposure import most_exposed, most_exposed_this_turn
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
    provoked: list[tuple[str, Square]]
    """Whose opportunity attacks it would provoke, and where."""
    line: str | None


def exposure_overlay(encounter: Encounter, sneaker: Creature) -> list[int]:
    """Row by row, the percent chance of being noticed on each square."""
    spread = _spread(encounter, sneaker)
    needs, which = np.unique(needs_by_square(encounter, sneaker), return_inverse=True)
    chances: list[int] = np.array([_chance(spread, need) for need in needs.tolist()])[which].ravel().tolist()
    return chances


def square_preview(encounter: Encounter, sneaker: Creature, square: Square) -> Preview:
    require_ground(encounter, square)
    return seen_on(encounter, sneaker, square, f"{sneaker.name} on {square}")


def told(words: str) -> Preview:
    """A preview that leads nowhere."""
    return Preview(squares=(), reach=0, stops=(), words=words, verdict="", watchers=[], provoked=[], line=None)


def seen_on(encounter: Encounter, creature: Creature, square: Square, words: str) -> Preview:
    """Who would notice it, or see it, if it stood there."""
    if is_sneaker(encounter, creature):
        exposed = (
            (one, *most_exposed(encounter, one, creature, (square,))) for one in encounter.opponents_of(creature)
        )
        return _noticed(encounter, creature, exposed, square, words)
    watchers = _onlookers(encounter, creature, square)
    return told(words) | {"verdict": "In sight of" if watchers else "No opponent would see it", "watchers": watchers}


def seen_walking(after: Encounter, walker: Creature, end: Square, words: str) -> Preview:
    """A sneaker's turn is judged where its walk was most exposed, and any other walk where it ends."""
    if not is_infiltrating(after, walker):
        return seen_on(after, walker, end, words)
    exposed = ((one, *most_exposed_this_turn(after, one, walker)) for one in after.opponents_of(walker))
    return _noticed(after, walker, exposed, end, words)


def _noticed(
    encounter: Encounter,
    sneaker: Creature,
    exposed: Iterable[tuple[Creature, StealthDC, Square | None]],
    end: Square,
    words: str,
) -> Preview:
    """The likeliest watcher first. They all face one roll, so the first's chance is that of being noticed at all."""
    spread, watchers = _spread(encounter, sneaker), []
    for observer, dc, square in exposed:
        if observer.at and square and dc.need > -inf:
            reason, chance = wording.words(dc.reason) + f", at {square}" * (square != end), _chance(spread, dc.need)
            watchers.append(Watcher(name=observer.name, at=observer.at, sees=square, chance=chance, reason=reason))
    watchers.sort(key=lambda watcher: -(watcher["chance"] or 0))
    verdict = f"{watchers[0]['chance']}% to be noticed" if watchers else "Nobody could notice"
    return told(words) | {"verdict": verdict, "watchers": watchers}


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
    return percent(1 - spread.ways_to_reach(need) / spread.ways)


def percent(chance: float) -> int:
    """Only what is certain is called 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))
