"""Pathfinder's experience points, and an encounter's CR against the average party level."""

from collections.abc import Sequence
from fractions import Fraction

from ambuscade.rules.budgets import Rating

_BELOW_ONE = {Fraction(1, 8): 50, Fraction(1, 6): 65, Fraction(1, 4): 100, Fraction(1, 3): 135, Fraction(1, 2): 200}
_HIGHEST = 30
_RATINGS = (
    Rating("trivial", 0),
    Rating("easy", 1),
    Rating("average", 1),
    Rating("challenging", 2),
    Rating("hard", 3),
    Rating("epic", 4),
    Rating("beyond epic", 4),
)
"""From two steps of CR below the party's level to four above."""


class AveragePartyLevel:
    def xp_for(self, challenge: Fraction) -> int:
        if challenge < 1:
            return _BELOW_ONE[min(_BELOW_ONE, key=lambda known: abs(known - challenge))]
        doublings, is_even = divmod(min(int(challenge), _HIGHEST) - 1, 2)
        return (600 if is_even else 400) << doublings

    def rating(self, foes: Sequence[int], levels: Sequence[int]) -> Rating:
        """The encounter's CR is the one whose XP is nearest. Each fraction below 1 is one more step down."""
        challenges = [*_BELOW_ONE, *map(Fraction, range(1, _HIGHEST + 1))]
        nearest = min(challenges, key=lambda challenge: (abs(self.xp_for(challenge) - sum(foes)), -challenge))
        level = int(sum(levels) / len(levels) + 0.5) + (len(levels) > 5) - (len(levels) < 4)
        above = challenges.index(nearest) - len(_BELOW_ONE) + 1 - level
        return _RATINGS[max(0, min(above + 2, len(_RATINGS) - 1))]
