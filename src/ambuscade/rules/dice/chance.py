"""One check's exact distribution."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Terms
from ambuscade.rules.effects.modifiers import terms_for


@dataclass(frozen=True)
class Spread:
    """How a total can fall. `tail[i]` counts the ways to reach `lowest + i` or more, and ends in 0."""

    lowest: int
    tail: tuple[int, ...]

    @classmethod
    def certain(cls, total: int) -> "Spread":
        return cls(total, (1, 0))

    @property
    def ways(self) -> int:
        return self.tail[0]

    @property
    def totals(self) -> range:
        return range(self.lowest, self.lowest + len(self.tail) - 1)

    @property
    def mean(self) -> float:
        return self.lowest + sum(self.tail[1:]) / self.ways

    def ways_to_reach(self, need: float) -> int:
        """`need` may be infinite, either way."""
        above = need - self.lowest
        return self.tail[0] if above <= 0 else self.tail[int(above)] if above < len(self.tail) else 0

    def ways_of(self, total: int) -> int:
        return self.ways_to_reach(total) - self.ways_to_reach(total + 1)

    def chance_to_reach(self, need: float) -> Fraction:
        return Fraction(self.ways_to_reach(need), self.ways)


def spread_of(terms: Terms) -> Spread:
    dice = _dice(terms.sides, terms.edge, terms.rerolls_ones, terms.floor, terms.bonus_dice)
    return Spread(dice.lowest + terms.modifier, dice.tail)


def chance_to_reach(terms: Terms, need: int) -> float:
    dice = _dice(terms.sides, terms.edge, terms.rerolls_ones, terms.floor, terms.bonus_dice)
    return dice.ways_to_reach(need - terms.modifier) / dice.ways


def stealth_spread(encounter: Encounter, creature: Creature) -> Spread:
    """The creature's next Stealth check, with all that bears on it now."""
    return spread_of(terms_for(encounter, creature, "stealth"))


def chance_to_miss(encounter: Encounter, creature: Creature, need: float) -> Fraction:
    """The chance that the creature's next Stealth check falls short of a `StealthDC.need`."""
    return 1 - stealth_spread(encounter, creature).chance_to_reach(need)


@cached(256, by="value")
def _dice(sides: int, edge: int, rerolls_ones: bool, floor: int, bonus_dice: tuple[int, ...]) -> Spread:
    # Imported here, so that a table that never asks for odds does not wait for it.
    import icepool  # type: ignore[import-untyped]

    die: Any = icepool.d(sides)
    keep: Any = icepool.highest if edge > 0 else icepool.lowest
    if not edge:
        kept = die.reroll([1], depth=1) if rerolls_ones else die
    elif rerolls_ones:
        # Of two 1s, only one is rolled again.
        kept = icepool.map(lambda a, b: keep(max(a, b), die if 1 in (a, b) else min(a, b)), die, die)
    else:
        kept = keep(die, die)
    total = sum(
        (icepool.d(bonus) if bonus > 0 else -icepool.d(-bonus) for bonus in bonus_dice), kept.clip(floor)
    ).simplify()
    ways = [total.quantity(outcome) for outcome in range(total.max_outcome(), total.min_outcome() - 1, -1)]
    return Spread(total.min_outcome(), tuple(accumulate(ways, initial=0))[::-1])
