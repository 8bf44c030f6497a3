from collections import Counter
from fractions import Fraction
from itertools import accumulate, product
from math import inf, prod
from random import Random

import pytest
from playing import play

from ambuscade.analysis.counting import Hurdle, count_cleared
from ambuscade.analysis.estimate import share
from ambuscade.analysis.phrasing import percent
from ambuscade.model.rolls import Terms
from ambuscade.rules.dice.chance import Spread, chance_to_miss, spread_of
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.step import Step


class Loaded:
    """Dice that fall as they are told. A die of fewer sides wraps round, so keep those to divisors."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def randint(self, low, high):
        return next(self.faces) % high + low


@pytest.mark.parametrize("edge", [{}, {"advantages": ("a",)}, {"disadvantages": ("b",)}])
@pytest.mark.parametrize("more", [{}, {"rerolls_ones": True}, {"rerolls_ones": True, "floor": 3, "bonus_dice": (2,)}])
def test_a_checks_spread_is_what_the_engine_rolls(edge, more):
    encounter = play("creatures: [{name: Wren}]").encounter
    terms = Terms(modifier=-2, sides=6, **edge, **more)
    throws = list(product(range(6), repeat=4))
    rolled = Counter(
        roll_check(Step(encounter, Loaded(faces)), encounter.living[0], "stealth", terms).total for faces in throws
    )
    spread = spread_of(terms)
    assert {total: Fraction(spread.ways_of(total), spread.ways) for total in spread.totals} == {
        total: Fraction(times, len(throws)) for total, times in rolled.items()
    }


def test_the_chance_to_miss_a_need():
    encounter = play("creatures: [{name: Borin, stealth: 1, features: [noisy-armor]}]").encounter
    misses = [chance_to_miss(encounter, encounter.living[0], need) for need in (-inf, 2, 12, 22, inf)]
    assert misses == [0, 0, Fraction(3, 4), 1, 1]


@pytest.mark.parametrize("seed", range(40))
def test_counting_equals_going_through_every_roll(seed):
    random = Random(seed)
    size = random.randint(1, 6)
    # Weights like these overflow 64 bits, and twenty hurdles do not fit in them either.
    rolls = [
        Spread(0, tuple(accumulate((random.randint(1, 10**6) for _ in range(3)), initial=0))[::-1]) for _ in range(size)
    ]
    hurdles = [
        Hurdle(
            tuple(random.choices([-inf, 0, 1, 1, 2, 2, inf], k=size)) if seed % 4 else (random.randint(0, 3),) * size,
            random.choice([0, size // 2]) if seed % 4 else size // 2,
        )
        for _ in range(random.choice([1, 3, 20]))
    ]
    ways = Counter()
    for totals in product(range(3), repeat=size):
        cleared = sum(sum(t < need for t, need in zip(totals, h.needs, strict=True)) <= h.spare for h in hurdles)
        ways[cleared] += prod(map(Spread.ways_of, rolls, totals))
    assert count_cleared(rolls, hurdles) == [Fraction(ways[n], ways.total()) for n in range(len(hurdles) + 1)]


def test_an_interval_is_never_empty():
    assert (share(0, 100).low, round(share(0, 100).high, 3)) == (0, 0.037)
    assert (round(share(50, 100).low, 3), round(share(50, 100).high, 3)) == (0.404, 0.596)


def test_only_certainty_is_shown_as_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
