"""How the sneakers play their turns in a rehearsal. They only choose; the engine rules on what they do."""

from math import inf
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.rules.dice.chance import spread_of
from ambuscade.rules.effects.modifiers import HIDE_BONUS, speed_of, terms_for
from ambuscade.rules.movement.space import bars_the_way, occupied
from ambuscade.rules.movement.speeds import movement_left
from ambuscade.rules.movement.walking import walk
from ambuscade.rules.moves import is_legal
from ambuscade.rules.stealth.sneaking import Hide
from ambuscade.rules.stealth.watcher_turn import sneakers_in
from ambuscade.rules.step import Step
from ambuscade.tactics.lookout import NEEDS, SEEN, Lookout
from ambuscade.tactics.route_search import HAZARD, Floats, Strides, risks, ways_from

Care = Literal["careful", "careless"]

TOLL = 0.02
"""The risk that a careful sneaker will take to save one step."""
WORST = 3.0
"""Being seen for certain is bad, but it may be the only way on."""
FORESIGHT = 0.3
"""How much it matters that a watcher's next walk will end within earshot."""
IMPATIENCE = 0.75
"""Each turn without progress makes every risk seem this much smaller."""


class Moves(NamedTuple):
    """The walks that one turn allows from a square. The first of them is to stay there."""

    walks: list[tuple[Square, ...]]
    steps: NDArray[np.intp]
    """[step, walk]: the number of each square, with the last one repeated to fill the column."""
    to_go: Floats
    touching: dict[Square, list[int]]
    """The walks that touch each square."""


class Wayfinder:
    """One sneaker's way to the goal. A careless one gives no thought to the watchers."""

    def __init__(self, encounter: Encounter, sneaker: Creature, goal: Square, lookout: Lookout, style: Care) -> None:
        self._lookout, self._heeds = lookout, style == "careful"
        self._strides = strides = Strides(replace(encounter, creatures={}), sneaker)
        self._moves: dict[tuple[Square, int], Moves] = {}
        terms = terms_for(replace(encounter, fight=replace(encounter.fight, turn=None)), sneaker, "stealth")
        self._risk = np.minimum(risks(spread_of(replace(terms, modifier=terms.modifier + HIDE_BONUS)), NEEDS), WORST)
        self._risk_later = np.r_[FORESIGHT * self._risk[:SEEN], WORST]
        # Patrols pass, so the long way is planned round the other watchers alone.
        staying = [one for one in encounter.opponents_of(sneaker) if self._heeds and not one.watch.patrol]
        self._lasting = self._risk[lookout.now(staying)].reshape(-1, strides.ground.width)
        speed = speed_of(encounter, sneaker)
        ways = ways_from(strides, goal, self._lasting, speed, speed, TOLL / strides.straight)
        self.to_go = {way.square: way.cost for way in ways}
        """The risk and the toll that lie between each square and the goal."""

    def choose(self, encounter: Encounter, sneaker: Creature, idle_turns: int) -> tuple[Square, ...]:
        if not sneaker.at or sneaker.at not in self.to_go:
            return ()
        moves = self._moves_from(sneaker.at, movement_left(encounter, sneaker) or 0)
        cost = moves.to_go.copy()
        if self._heeds:
            watchers = encounter.opponents_of(sneaker)
            check = self._risk[self._lookout.now(watchers)[moves.steps].max(axis=0)]
            if check[0] < WORST and keeps_its_total(encounter, sneaker):
                check[0] = 0
            later = self._risk_later[self._lookout.soon(watchers)[moves.steps[-1]]]
            cost += (check + later) * IMPATIENCE ** (idle_turns + 1)
        for square, other in occupied(encounter, sneaker).items():
            for number in moves.touching.get(square, ()):
                if moves.walks[number][-1] == square or bars_the_way(other, sneaker):
                    cost[number] = inf
        return moves.walks[cost.argmin()]

    def _moves_from(self, start: Square, feet: int) -> Moves:
        if (start, feet) not in self._moves:
            ways = list(ways_from(self._strides, start, self._lasting, feet, 0, TOLL))
            walks = [way.squares() for way in ways]
            longest = max(1, *map(len, walks))
            x, y = np.array([(*steps, *[(start, *steps)[-1]] * (longest - len(steps))) for steps in walks]).T
            touching: dict[Square, list[int]] = {}
            for number, steps in enumerate(walks):
                for square in steps:
                    touching.setdefault(square, []).append(number)
            hazards = np.array([way.cost // HAZARD * HAZARD for way in ways])
            to_go = np.array([self.to_go.get(way.square, inf) for way in ways]) + hazards
            self._moves[start, feet] = Moves(walks, y * self._strides.ground.width + x, to_go, touching)
        return self._moves[start, feet]


class Sneakers:
    """Careful sneakers take the quietest way, hide, and wait for a patrol to pass. Careless ones just walk."""

    def __init__(self, encounter: Encounter, goal: Square | None, style: Care) -> None:
        self._hides = style == "careful"
        self._wayfinders: dict[int, Wayfinder] = {}
        lookouts: dict[object, Lookout] = {}
        for sneaker in sneakers_in(encounter):
            if goal and sneaker.at:
                # An `away` mark ends with the first turn. Sneakers that are then as easy to notice share a lookout.
                near = replace(sneaker, marks=replace(sneaker.marks, away=False))
                key = bool(near.lantern), near.effects
                lookouts[key] = lookouts.get(key) or Lookout(encounter, near)
                self._wayfinders[near.id] = Wayfinder(encounter, near, goal, lookouts[key], style)

    def to_go(self, sneaker: Creature) -> float:
        wayfinder = self._wayfinders.get(sneaker.id)
        return wayfinder.to_go.get(sneaker.at, inf) if wayfinder and sneaker.at else inf

    def play(self, step: Step, sneaker: Creature, idle_turns: int) -> None:
        """Everything but ending the turn."""
        encounter, wayfinder = step.encounter, self._wayfinders.get(sneaker.id)
        way = wayfinder.choose(encounter, sneaker, idle_turns) if wayfinder else ()
        walk(step, sneaker, way)
        rolls = way or not keeps_its_total(encounter, sneaker)
        if self._hides and rolls and is_legal(step.encounter, hide := Hide(step.now(sneaker))):
            hide.carry_out(step)


def keeps_its_total(encounter: Encounter, sneaker: Creature) -> bool:
    """Whether, by keeping still, it would risk no new roll."""
    return sneaker.stealth is not None and encounter.options.still == "keep"
