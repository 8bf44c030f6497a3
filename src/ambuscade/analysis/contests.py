"""What the dice must do for a side to surprise its opponents: one kind of contest for each way that a fight starts."""

from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ambuscade.analysis.counting import Hurdle, all_ways, count_cleared, ways_to_clear
from ambuscade.analysis.needs import needs_set_by
from ambuscade.model import limits
from ambuscade.model.creature import NEUTRAL, Creature, Sneak
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import rolls_as_group
from ambuscade.rules.detection.noticing import group_carries, need_against, stealth_dc
from ambuscade.rules.dice.chance import Spread, spread_of, stealth_spread
from ambuscade.rules.dungeon.groups import without_outsiders
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.openings.ambush import in_plan_order
from ambuscade.rules.openings.surprise import finding_for, settled_beforehand
from ambuscade.rules.openings.surprise_round import without_a_check
from ambuscade.rules.ruleset import rules_of

Flags = NDArray[np.bool_]


class Throws(NamedTuple):
    """Sampled dice. Each array has a row for each throw."""

    totals: dict[tuple[int, Check], NDArray[np.int64]]
    """By creature and check."""
    surprised: Flags
    """A column for each observer."""
    unseen_by_all: Flags
    unseen_by_any: Flags
    """A column for each sneaker."""


class Contest(Protocol):
    sneakers: list[Creature]
    """Those who roll Stealth."""
    observers: list[Creature]

    def chances(self) -> list[Fraction]:
        """For each observer, the chance that it is surprised."""

    def count(self, budget: int) -> list[Fraction] | None:
        """The chance that exactly 0, 1, 2... are surprised, or None if that is past the budget."""

    def throw(self, dice: np.random.Generator, times: int) -> Throws: ...


def contest_in(encounter: Encounter, side: str) -> Contest:
    if not encounter.is_exploring:
        raise Refusal("Turns have begun. The odds of surprise are for before anyone rolls.")
    encounter = as_met(encounter, side)
    able = able_members(encounter, side)
    if not encounter.opponents_of(able[0]):
        raise Refusal("There is nobody here to surprise. Add an opponent first.")
    return (OpposedRolls if rules_of(encounter).opening.observers_roll else PassiveScores)(encounter, able)


def as_met(encounter: Encounter, side: str) -> Encounter:
    """In a dungeon, the scene with only the groups that a fight would draw in now."""
    met = without_outsiders(encounter)
    if met is not encounter and side in met.sides and not met.opponents_of(met.sides[side][0]):
        raise Refusal("No group is in sight. The odds show once the party meets one.")
    return met


def able_members(encounter: Encounter, side: str) -> list[Creature]:
    if side == NEUTRAL or side not in encounter.sides:
        sides = listed((f"`{name}`" for name in encounter.sides if name != NEUTRAL), "or")
        raise Refusal(f"Nobody of the side `{side[:40]}` can sneak here.{f' Try {sides}.' if sides else ''}")
    able = [one for one in encounter.sides[side] if not is_incapacitated(encounter, one)]
    if not able:
        raise Refusal(f"Everyone of the side `{side}` is incapacitated.")
    return able


def changed(encounter: Encounter, *creatures: Creature) -> Encounter:
    return replace(encounter, creatures=encounter.creatures | {one.id: one for one in creatures})


class PassiveScores:
    """5e: the side sneaks, and each total is held against every observer's dc."""

    def __init__(self, encounter: Encounter, able: list[Creature]) -> None:
        self.sneakers, self.observers = able, encounter.opponents_of(able[0])
        luckiest, clumsiest = (
            changed(encounter, *(replace(one, sneak=Sneak(total)) for one in able))
            for total in (limits.NUMBER, -limits.NUMBER)
        )
        near = [one for one in luckiest.sides[able[0].side] if one.stealth is not None and not one.marks.away]
        rolling = {one.id for one in able}
        self._as_group = any(rolls_as_group(luckiest, one) for one in near if one.id in rolling)
        # One who cannot roll again keeps its total, which may still count towards the group's.
        self._counted = [one for one in near if one.id in rolling or (self._as_group and rolls_as_group(luckiest, one))]
        self._rolls = [
            stealth_spread(encounter, one) if one.id in rolling else Spread.certain(one.stealth or 0)
            for one in self._counted
        ]
        size = len(self._counted)
        spare = max(n for n in range(size + 1) if group_carries(size - n, size)) if self._as_group else 0
        sneaking = [one for one in luckiest.living if one.stealth is not None]
        needs = needs_set_by(luckiest, self.observers, sneaking)
        columns = [needs[one.id] for one in self._counted]
        self._hurdles = [Hurdle(tuple(column[i] for column in columns), spare) for i in range(len(self.observers))]
        self._settled = list(_settled(luckiest, clumsiest, self.observers, needs))

    def chances(self) -> list[Fraction]:
        whole = all_ways(self._rolls)
        known = {hurdle: Fraction(ways_to_clear(self._rolls, hurdle), whole) for hurdle in set(self._hurdles)}
        return [
            known[h] if sure is None else Fraction(sure) for h, sure in zip(self._hurdles, self._settled, strict=True)
        ]

    def count(self, budget: int) -> list[Fraction] | None:
        open_ = [hurdle for hurdle, sure in zip(self._hurdles, self._settled, strict=True) if sure is None]
        count, none = count_cleared(self._rolls, open_, budget), [Fraction(0)]
        return count and none * self._settled.count(True) + count + none * self._settled.count(False)

    def throw(self, dice: np.random.Generator, times: int) -> Throws:
        totals = np.array([thrown(roll, dice, times) for roll in self._rolls]).reshape(-1, times)
        by_all, by_any = np.ones(totals.shape, np.bool_), np.zeros(totals.shape, np.bool_)
        carried = {}
        for hurdle in set(self._hurdles):
            needs = np.array(hurdle.needs)[:, None]
            carried[hurdle] = (totals < needs).sum(axis=0) <= hurdle.spare
            hidden = (totals >= needs) | (carried[hurdle] & self._as_group & (needs < inf))
            by_all &= hidden
            by_any |= hidden & (needs > -inf)
        surprised = [
            carried[hurdle] if sure is None else np.full(times, sure)
            for hurdle, sure in zip(self._hurdles, self._settled, strict=True)
        ]
        rolled: dict[tuple[int, Check], NDArray[np.int64]]
        rolled = {(one.id, "stealth"): row for one, row in zip(self._counted, totals, strict=True)}
        return Throws(rolled, np.array(surprised).T, by_all.T, by_any.T)


def _settled(
    luckiest: Encounter, clumsiest: Encounter, observers: list[Creature], needs: dict[int, list[float]]
) -> Iterator[bool | None]:
    """The ruling itself, on the best dice and the worst, says whose surprise does not hang on them.

    It is asked once for all the observers of a side that set the same DCs.
    """
    known: dict[object, bool | None] = {}
    for observer, *dcs in zip(observers, *needs.values(), strict=True):
        if found := settled_beforehand(luckiest, observer):
            yield found.surprised
            continue
        kind = observer.side, observer.is_conscious, *dcs
        if kind not in known:
            best, worst = (finding_for(one, observer, one.opponents_of(observer)) for one in (luckiest, clumsiest))
            known[kind] = best.surprised and (worst.surprised or None)
        yield known[kind]


class OpposedRolls:
    """Pathfinder: one creature springs the ambush, and each observer rolls Perception against its Stealth."""

    def __init__(self, encounter: Encounter, able: list[Creature]) -> None:
        leader = leader_of(encounter, able)
        self.sneakers, self.observers = [leader], encounter.opponents_of(leader)
        self._stealth = stealth_spread(encounter, leader)
        self._margin = need_against(encounter, 0)
        self._looks = [self._look(encounter, observer, leader) for observer in self.observers]

    @staticmethod
    def _look(encounter: Encounter, observer: Creature, leader: Creature) -> Spread:
        """Its Perception roll. One whose surprise is settled counts as rolling hopelessly, or unbeatably."""
        found, dc = without_a_check(encounter, observer), stealth_dc(encounter, observer, leader)
        if not found and not dc.is_certain:
            return spread_of(dc.terms)
        surprised = found.surprised if found else not dc.can_notice
        return Spread.certain(-limits.NUMBER if surprised else limits.NUMBER)

    def _ways_fooled(self, look: Spread, total: int) -> int:
        return look.ways - look.ways_to_reach(total - self._margin + 1)

    def chances(self) -> list[Fraction]:
        stealth = self._stealth
        return [
            Fraction(sum(stealth.ways_of(t) * self._ways_fooled(look, t) for t in stealth.totals), look.ways)
            / stealth.ways
            for look in self._looks
        ]

    def count(self, budget: int) -> list[Fraction] | None:
        """Once the Stealth total is known, the observers' rolls are independent."""
        if len(self._stealth.totals) * len(self._looks) ** 2 // 2 > budget:
            return None
        ways = np.zeros(len(self._looks) + 1, object)
        for total in self._stealth.totals:
            given = np.array([self._stealth.ways_of(total)], object)
            for look in self._looks:
                fooled = self._ways_fooled(look, total)
                given = np.convolve(given, np.array([look.ways - fooled, fooled], object))
            ways += given
        whole = all_ways([self._stealth, *self._looks])
        return [Fraction(some, whole) for some in ways]

    def throw(self, dice: np.random.Generator, times: int) -> Throws:
        stealth = thrown(self._stealth, dice, times)
        looks = np.array([thrown(look, dice, times) for look in self._looks])
        totals: dict[tuple[int, Check], NDArray[np.int64]] = {(self.sneakers[0].id, "stealth"): stealth}
        totals |= {(one.id, "perception"): row for one, row in zip(self.observers, looks, strict=True)}
        surprised = (stealth >= looks + self._margin).T
        return Throws(totals, surprised, np.c_[surprised.all(axis=1)], np.c_[surprised.any(axis=1)])


def leader_of(encounter: Encounter, able: list[Creature]) -> Creature:
    """The first in the ambush plan or, without a plan, the stealthiest who is near."""
    ready = [one for one in able if not one.marks.ruled_surprised]
    if not ready:
        raise Refusal("Everyone who could spring the ambush has been ruled surprised.")
    ready = [one for one in ready if not one.marks.away] or ready
    return in_plan_order(encounter, sorted(ready, key=lambda one: -stealth_spread(encounter, one).mean))[0]


def thrown(spread: Spread, dice: np.random.Generator, times: int) -> NDArray[np.int64]:
    below = [1 - ways / spread.ways for ways in spread.tail[1:]]
    return spread.lowest + np.searchsorted(below, dice.random(times), side="right")
