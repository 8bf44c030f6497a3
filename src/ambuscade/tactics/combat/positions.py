"""Where a creature could stand in this turn, and which of those squares suits what it means to do."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from ambuscade.model.creature import Creature, Style
from ambuscade.model.errors import Refusal
from ambuscade.model.reach import ADJACENT
from ambuscade.model.records import cached_property
from ambuscade.model.square import FEET_PER_SQUARE, WIDEST_BODY, Square
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.areas.zones import would_be_struck
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.movement.routes import Planner, Route
from ambuscade.rules.movement.space import require_ground, require_placed
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.tactics.combat.options import Option
from ambuscade.tactics.combat.worth import Judge

Numbers = NDArray[np.float64]
KEEPS_AWAY: tuple[Style, ...] = ("archer", "caster", "skulker")
SAFE_DISTANCE = 40
TRIED = 3


class Spots:
    """Every free square that it can reach, as arrays. The first is the one that it stands on."""

    def __init__(self, judge: Judge, start: Square) -> None:
        scene, creature = judge.scene, judge.creature
        self._judge, self._ground = judge, require_ground(scene)
        self.planner = Planner(scene, creature) if has_turn(scene, creature) else None
        self._side = side = self._ground.body(creature, start).side
        reachable = self.planner.walkable() if self.planner else None
        y, x = reachable.nonzero() if reachable is not None else (np.empty(0, np.intp),) * 2
        is_free = (x != start.x) | (y != start.y)
        reach = (self.planner.feet_left or 0 if self.planner else 0) // FEET_PER_SQUARE + WIDEST_BODY
        for other in scene.living:
            if (
                other.at
                and other.id != creature.id
                and max(abs(other.at.x - start.x), abs(other.at.y - start.y)) <= reach
            ):
                (left, top), theirs = other.at, self._ground.body(other, other.at).side
                is_free &= (x + side <= left) | (x >= left + theirs) | (y + side <= top) | (y >= top + theirs)
        self.x, self.y = np.r_[start.x, x[is_free]], np.r_[start.y, y[is_free]]
        self._steps = np.maximum(abs(self.x - start.x), abs(self.y - start.y))
        self._effort = 0.05 * self._steps + 0.001 * np.hypot(self.x - start.x, self.y - start.y)
        self._feet: dict[int, Numbers] = {}

    def feet_to(self, other: Creature) -> Numbers:
        """From each square, between the nearest squares of the two bodies."""
        if other.id not in self._feet:
            body = self._ground.body(other, require_placed(other))
            across, down = (
                np.maximum(0, np.maximum(edge - mine - self._side + 1, mine - edge - body.side + 1))
                for edge, mine in ((body.at.x, self.x), (body.at.y, self.y))
            )
            squares = np.maximum(across, down)
            if rules_of(self._judge.scene).movement.alternating_diagonals:
                squares = squares + np.minimum(across, down) // 2
            rise = abs(other.height - self._judge.creature.height) - FEET_PER_SQUARE * (max(self._side, body.side) - 1)
            self._feet[other.id] = np.maximum(squares * float(FEET_PER_SQUARE), rise)
        return self._feet[other.id]

    @cached_property
    def _threats(self) -> tuple[Numbers, Numbers]:
        """For each square: the feet to the nearest opponent, and how many it would leave the side of."""
        able = [foe for foe in self._judge.foes if not is_incapacitated(self._judge.scene, foe)]
        here = self._judge.creature
        nearest = sorted(able, key=lambda foe: feet_between(self._judge.scene, here, foe) or 0)[:8]
        feet = np.array([self.feet_to(foe) for foe in nearest] or [np.full(len(self.x), inf)])
        is_stepping = rules_of(self._judge.scene).movement.provokes == "moving-in-reach"
        leaves = self._steps > 1 if is_stepping else feet > ADJACENT
        return feet.min(axis=0), ((feet[:, :1] <= ADJACENT) & leaves).sum(axis=0).astype(float)

    def is_beside_a_foe(self, index: int) -> bool:
        return bool(self._threats[0][index] <= ADJACENT)

    def best_for(self, option: Option, targets: Sequence[Creature], *, slips_away: bool, reach: int = 0) -> list[int]:
        """The few best squares from which all the targets are in reach and in line, by their index."""
        others = [one for one in targets if one.id != self._judge.creature.id]
        feet = np.max([self.feet_to(one) for one in others], axis=0) if others else np.zeros(len(self.x))
        will_do = feet <= (reach or option.long_reach)
        if not will_do.any():
            return []
        for other in others:
            will_do &= self._ground.sight_from(require_placed(other))[self.y, self.x] | (feet <= ADJACENT * self._side)
        nearest, leaves = self._threats
        score = -self._effort - (0 if slips_away else 3) * leaves
        if not (option.is_melee or reach):
            score -= 5 * (feet > option.reach) + 4 * (nearest <= ADJACENT) * option.steps[0].action.is_attack
            keeps_away = self._judge.style in KEEPS_AWAY
            score += np.minimum(nearest, SAFE_DISTANCE) / 10 if keeps_away else -feet / 10
        if "reach-weapon" in option.steps[0].action.tags:
            will_do &= feet > option.reach // 2
        if option.action.kind == "full-round":
            will_do &= self._steps <= 1
        for ally in self._flankers(others[0]) if option.is_melee and others else ():
            score += 0.5 * ((self.x == ally.x) & (self.y == ally.y))
        ranked = np.flatnonzero(will_do)
        best: list[int] = ranked[np.argsort(-score[ranked], kind="stable")][:TRIED].tolist()
        return best + [0] * bool(will_do[0] and 0 not in best)

    def _flankers(self, target: Creature) -> Iterator[Square]:
        """The squares across the target from each ally that is beside it."""
        at = require_placed(target)
        for ally in self._judge.allies:
            if (
                ally.at
                and ally.id != self._judge.creature.id
                and max(abs(ally.at.x - at.x), abs(ally.at.y - at.y)) == 1
            ):
                yield Square(2 * at.x - ally.at.x, 2 * at.y - ally.at.y)

    def farthest_from_foes(self) -> int:
        return int(np.argmax(self._threats[0] - 0.01 * self._steps))

    def square(self, index: int) -> Square:
        return Square(int(self.x[index]), int(self.y[index]))

    def way_to(self, index: int) -> Route | None:
        """None where the walk would cost too much after all, or end in harm's way."""
        if not index or not self.planner:
            return Route((), ())
        scene, creature, square = self._judge.scene, self._judge.creature, self.square(index)
        if square in self._ground.map.hazards or would_be_struck(scene, creature, square):
            return None
        try:
            way = self.planner.route(square)
        except Refusal:
            return None
        is_safe = self.planner.traps.isdisjoint(way.squares)
        return way if is_safe and way.feet <= (self.planner.feet_left or 0) else None
