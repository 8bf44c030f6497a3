"""How many observers are fooled, when all of them face the same rolls. Weights are Python integers throughout."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from operator import le
from typing import Any, NamedTuple

import numpy as np

from ambuscade.rules.dice.chance import Spread

BUDGET = 1_000_000
"""The most cases that an exact count works through. Past it, the odds are estimated."""


class Hurdle(NamedTuple):
    """An observer is fooled if no more than `spare` of the rolls fall short of their `needs`."""

    needs: tuple[float, ...]
    spare: int = 0


def ways_to_clear(rolls: Sequence[Spread], hurdle: Hurdle) -> int:
    """Out of `all_ways(rolls)`."""
    if not hurdle.spare:
        return prod(map(Spread.ways_to_reach, rolls, hurdle.needs))
    by_misses = [1] + [0] * hurdle.spare
    for roll, need in zip(rolls, hurdle.needs, strict=True):
        passes = roll.ways_to_reach(need)
        fails = roll.ways - passes
        by_misses = [same * passes + fewer * fails for fewer, same in pairwise([0, *by_misses])]
    return sum(by_misses)


def all_ways(rolls: Sequence[Spread]) -> int:
    return prod(roll.ways for roll in rolls)


def count_cleared(rolls: Sequence[Spread], hurdles: Sequence[Hurdle], budget: int = BUDGET) -> list[Fraction] | None:
    """The chance that exactly 0, 1, 2... of the hurdles are cleared, or None if that is past the budget."""
    alike = Counter(hurdles)
    easiest_first = sorted(alike)
    nested = all(a.spare >= b.spare and all(map(le, a.needs, b.needs)) for a, b in pairwise(easiest_first))
    ways = _nested(rolls, alike, easiest_first) if nested else _tangled(rolls, alike, budget)
    whole, never = all_ways(rolls), Fraction(0)
    if ways is None:
        return None
    return [Fraction(ways[count], whole) if count in ways else never for count in range(len(hurdles) + 1)]


def _nested(rolls: Sequence[Spread], alike: Counter[Hurdle], easiest_first: list[Hurdle]) -> dict[int, int]:
    """Whatever clears one hurdle clears all the easier ones, so each one's own chance tells the whole story."""
    ways, cleared, left = {}, 0, all_ways(rolls)
    for hurdle in easiest_first:
        further = ways_to_clear(rolls, hurdle)
        ways[cleared] = left - further
        cleared, left = cleared + alike[hurdle], further
    return ways | {cleared: left}


def _tangled(rolls: Sequence[Spread], alike: Counter[Hurdle], budget: int) -> dict[int, int] | None:
    """Takes the rolls in turn, and merges the cases that the remaining rolls cannot tell apart.

    A case is one integer, with a field of misses for each hurdle. A field starts so that one miss too many sets its
    top bit. Once a hurdle is failed its field is that bit alone, and once it is safe its field is 0.
    """
    top = len(rolls).bit_length()
    ones = {hurdle: 1 << index * (top + 1) for index, hurdle in enumerate(alike)}
    tops = sum(ones.values()) << top
    misses = [_misses(roll, {one: hurdle.needs[i] for hurdle, one in ones.items()}) for i, roll in enumerate(rolls)]
    kind: Any = np.int64 if tops.bit_length() < 63 else object
    cases = np.array([sum(max(0, (1 << top) - 1 - hurdle.spare) * one for hurdle, one in ones.items())], kind)
    weights = np.array([1], object)
    to_come = sum(map(max, misses))
    for missed in misses:
        budget -= len(cases) * len(missed)
        if budget < 0:
            return None
        to_come -= max(missed)
        cases = np.add.outer(np.array(list(missed), kind), cases).ravel()
        failed, at_risk = cases & tops, (cases + to_come) & tops
        still_open = at_risk ^ failed
        cases = failed | cases & still_open - (still_open >> top)
        order = np.argsort(cases, kind="stable")
        cases = cases[order]
        firsts = np.flatnonzero(np.r_[True, cases[1:] != cases[:-1]])
        weights = np.multiply.outer(np.array(list(missed.values()), object), weights).ravel()
        cases, weights = cases[firsts], np.add.reduceat(weights[order], firsts)
    cleared = sum((cases & one << top == 0) * alike[hurdle] for hurdle, one in ones.items())
    return {count: weights[cleared == count].sum() for count in set(np.ravel(cleared).tolist())}


def _misses(roll: Spread, needs: dict[int, float]) -> Counter[int]:
    """The sets of hurdles that this roll can miss, with the ways to miss each set."""
    missed: Counter[int] = Counter()
    for total in roll.totals:
        missed[sum(one for one, need in needs.items() if total < need)] += roll.ways_of(total)
    return missed
