"""How the sneakers play their turns in a rehearsal. They only choose; the engine rules on what they do."""

from dataclasses import replace
from math import inf
from random import Random
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.odds.chance import spread_of
from ambuscade.odds.searching import HAZARD, Floats, Strides, risks, ways_from
from ambuscade.rules.modifiers import HIDE_BONUS, speed_of, terms_for
from ambuscade.rules.movement import bars_the_way, movement_left, occupied, walk
from ambuscade.rules.overlay import needs_by_square
from ambuscade.rules.proposals import Kind, proposal_to
from ambuscade.rules.sneaking import hide
from ambuscade.rules.step import Step

Style = Literal["careful", "careless"]

TOLL = 0.02
"""The risk that a careful sneaker will take to save one step."""
WORST = 3.0
"""Being seen for certain is bad, but it may be the only way on."""
FORESIGHT = 0.3
"""How much it matters that a watcher's next walk will bring it within earshot."""
IMPATIENCE = 0.75
"""Each turn without progress makes every risk seem this much smaller."""
_NEXT_WALK: dict[str, Kind] = {"unaware": "patrol", "cautious": "investigate", "alert": "search"}


class Moves(NamedTuple):
    """The walks that one turn allows from a square, the first of them none at all."""

    walks: list[tuple[Square, ...]]
    steps: NDArray[np.intp]
    """[step, walk]: the number of each square, with the last one repeated to fill the column."""
    to_go: Floats
    touching: dict[Square, list[int]]
    """The walks that touch each square."""


class Lookout:
    """The risk that each watcher puts on each square, for one sneaker. It takes every unlocked door to be open."""

    def __init__(self, encounter: Encounter, sneaker: Creature) -> None:
        assert encounter.map
        unlocked = frozenset(encounter.map.doors) - encounter.fixtures.locked
        self._scene = replace(encounter, fixtures=replace(encounter.fixtures, open=unlocked), turn=None)
        self._sneaker = replace(sneaker, at=None)
        terms = terms_for(self._scene, sneaker, "stealth")
        self._spread = spread_of(replace(terms, modifier=terms.modifier + HIDE_BONUS))
        self._standing: dict[object, Floats] = {}
        self._coming: dict[object, Floats] = {}

    def now(self, watcher: Creature) -> Floats:
        key = watcher.id, watcher.at, watcher.facing, watcher.watch.diverted, watcher.awareness == "distracted"
        if key not in self._standing:
            pair = replace(self._scene, creatures={watcher.id: watcher, self._sneaker.id: self._sneaker})
            risk = risks(self._spread, needs_by_square(pair, self._sneaker)).ravel()
            self._standing[key] = np.minimum(risk, WORST)
        return self._standing[key]

    def soon(self, watcher: Creature) -> Floats:
        """The risk of being left on a square when the watcher has taken its next walk."""
        watch = watcher.watch
        key = watcher.id, watcher.at, watcher.facing, watch.awareness, watch.waypoint, watch.sound
        if key not in self._coming:
            alone = Step(replace(self._scene, creatures={watcher.id: watcher}), Random(0))
            kind = _NEXT_WALK.get(watch.awareness)
            path = proposal_to(alone.encounter, watcher, kind).path if kind else ()
            seen = last = self.now(watcher)
            for square in path:
                walk(alone, watcher, (square,))
                last = self.now(alone.now(watcher))
                seen = np.maximum(seen, last)
            self._coming[key] = np.where(seen == WORST, seen, FORESIGHT * last) * bool(path)
        return self._coming[key]


class Tactics:
    """A careful sneaker takes the quietest way, hides, and waits for a patrol to pass. A careless one just walks."""

    def __init__(self, encounter: Encounter, sneaker: Creature, goal: Square | None, style: Style) -> None:
        self._careful = style == "careful"
        self._moves: dict[tuple[Square, int], Moves] = {}
        self._goal = goal if sneaker.at else None
        if not self._goal or not encounter.map:
            return
        self._width = encounter.map.width
        self._lookout = Lookout(encounter, sneaker)
        self._strides = Strides(replace(encounter, creatures={}), sneaker)
        fixed = [w for w in encounter.opponents_of(sneaker) if self._careful and w.at and not w.patrol]
        nothing = np.zeros(encounter.map.width * encounter.map.height)
        self._lasting = np.maximum.reduce([nothing, *map(self._lookout.now, fixed)]).reshape(-1, self._width)
        speed = speed_of(encounter, sneaker)
        ways = ways_from(self._strides, self._goal, self._lasting, speed, speed, TOLL / self._strides.straight)
        self._to_go = {way.square: way.cost for way in ways}

    def to_go(self, sneaker: Creature) -> float:
        """The risk and the steps that lie between it and the goal."""
        return self._to_go.get(sneaker.at, inf) if self._goal and sneaker.at else inf

    def play(self, step: Step, sneaker: Creature, idle_turns: int) -> None:
        """Everything but ending the turn."""
        encounter, turn = step.encounter, step.encounter.turn
        way = self._choose(encounter, sneaker, idle_turns) if self.to_go(sneaker) < inf else ()
        walk(step, sneaker, way)
        # Keeping still, where the table allows it, risks no new roll.
        keeps = not way and sneaker.stealth is not None and encounter.options.still == "keep"
        if self._careful and not keeps and turn and turn.actions and not turn.hiding:
            hide(step, sneaker)

    def _choose(self, encounter: Encounter, sneaker: Creature, idle_turns: int) -> tuple[Square, ...]:
        assert sneaker.at
        moves = self._moves_from(sneaker.at, movement_left(encounter, sneaker) or 0)
        cost = moves.to_go.copy()
        watchers = [w for w in encounter.opponents_of(sneaker) if w.at and w.is_conscious] if self._careful else []
        if watchers:
            check = np.maximum.reduce([self._lookout.now(w) for w in watchers])[moves.steps].max(axis=0)
            if check[0] < WORST and sneaker.stealth is not None and encounter.options.still == "keep":
                check[0] = 0
            later = np.maximum.reduce([self._lookout.soon(w) for w in watchers])[moves.steps[-1]]
            cost += (check + later) * IMPATIENCE ** (idle_turns + 1)
        for square, other in occupied(encounter, sneaker).items():
            for walk_ in moves.touching.get(square, ()):
                if moves.walks[walk_][-1] == square or bars_the_way(other, sneaker):
                    cost[walk_] = inf
        return moves.walks[cost.argmin()]

    def _moves_from(self, start: Square, feet: int) -> Moves:
        if (start, feet) not in self._moves:
            ways = list(ways_from(self._strides, start, self._lasting, feet, 0, TOLL))
            walks = [way.squares() for way in ways]
            longest = max(1, *map(len, walks))
            padded = [(*walk_, *[(start, *walk_)[-1]] * (longest - len(walk_))) for walk_ in walks]
            touching: dict[Square, list[int]] = {}
            for number, walk_ in enumerate(walks):
                for square in walk_:
                    touching.setdefault(square, []).append(number)
            steps = np.array(padded).T
            to_go = np.array([self._to_go.get(way.square, inf) + way.cost // HAZARD * HAZARD for way in ways])
            self._moves[start, feet] = Moves(walks, steps[1] * self._width + steps[0], to_go, touching)
        return self._moves[start, feet]
