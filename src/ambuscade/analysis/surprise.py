"""The odds of surprise, if a side sneaks and starts the fight now."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ambuscade.analysis.contests import contest_in
from ambuscade.analysis.counting import BUDGET
from ambuscade.analysis.estimate import Estimate, share
from ambuscade.model.creature import PARTY
from ambuscade.model.encounter import Encounter

SAMPLES = 20_000


@dataclass(frozen=True)
class Odds:
    sneakers: tuple[str, ...]
    """Who rolls Stealth: the whole side, or in Pathfinder the one who springs the ambush."""
    surprised: dict[str, Fraction]
    """Each opponent's chance of being surprised. These are always exact."""
    count: tuple[Fraction, ...]
    """The chance that exactly 0, 1, 2... of them are."""
    intervals: tuple[Estimate, ...] = ()
    """Empty if `count` is exact. Otherwise it was sampled, and these are its 95% intervals."""

    @property
    def exact(self) -> bool:
        return not self.intervals

    @property
    def expected(self) -> Fraction:
        """How many are surprised, on average."""
        return sum(self.surprised.values(), Fraction(0))


def surprise_odds(encounter: Encounter, side: str = PARTY, *, budget: int = BUDGET) -> Odds:
    """Raises `Refusal` once turns have begun, or if there is nobody to sneak or to surprise."""
    contest = contest_in(encounter, side)
    sneakers = tuple(one.name for one in contest.sneakers)
    surprised = {one.name: chance for one, chance in zip(contest.observers, contest.chances(), strict=True)}
    if count := contest.count(budget):
        return Odds(sneakers, surprised, tuple(count))
    # A fixed seed keeps the chart still while the scene stays the same.
    throws = contest.throw(np.random.default_rng(0), SAMPLES)
    hits = np.bincount(throws.surprised.sum(axis=1), minlength=len(surprised) + 1).tolist()
    count = [Fraction(some, SAMPLES) for some in hits]
    return Odds(sneakers, surprised, tuple(count), tuple(share(some, SAMPLES) for some in hits))
