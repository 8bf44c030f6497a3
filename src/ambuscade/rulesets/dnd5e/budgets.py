"""5e's experience points, and each edition's encounter budgets."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction

from ambuscade.rules.budgets import Rating

_BELOW_ONE = {Fraction(0): 10, Fraction(1, 8): 25, Fraction(1, 4): 50, Fraction(1, 2): 100}
# fmt: off
_BY_CHALLENGE = (
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000,
    22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
)
# For one character, from level 1 to 20.
_THRESHOLDS_2014 = {
    "easy": (25, 50, 75, 125, 250, 300, 350, 450, 550, 600, 800, 1000, 1100, 1250, 1400, 1600, 2000, 2100, 2400, 2800),
    "medium": (50, 100, 150, 250, 500, 600, 750, 900, 1100, 1200,
               1600, 2000, 2200, 2500, 2800, 3200, 3900, 4200, 4900, 5700),
    "hard": (75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900,
             2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300, 8500),
    "deadly": (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2400, 2800,
               3600, 4500, 5100, 5700, 6400, 7200, 8800, 9500, 10_900, 12_700),
}
_BUDGETS_2024 = {
    "low": (50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600,
            1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500, 6400),
    "moderate": (75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300,
                 2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700, 10_700, 13_200),
    "high": (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100,
             4100, 4700, 5400, 6200, 7800, 9800, 11_700, 14_200, 17_200, 22_000),
}
# fmt: on
_CROWDS = (1, 2, 3, 7, 11, 15)
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)


class _ByChallenge:
    def xp_for(self, challenge: Fraction) -> int:
        if challenge < 1:
            return _BELOW_ONE[min(_BELOW_ONE, key=lambda known: abs(known - challenge))]
        return _BY_CHALLENGE[min(int(challenge), len(_BY_CHALLENGE)) - 1]


def _for_party(table: Mapping[str, Sequence[int]], levels: Sequence[int]) -> list[int]:
    return [sum(column[min(level, len(column)) - 1] for level in levels) for column in table.values()]


class Thresholds(_ByChallenge):
    """2014: the highest threshold that the XP reaches, once it is multiplied for the numbers on each side."""

    def rating(self, foes: Sequence[int], levels: Sequence[int]) -> Rating:
        step = bisect_right(_CROWDS, len(foes)) + (len(levels) < 3) - (len(levels) > 5)
        danger = bisect_right(_for_party(_THRESHOLDS_2014, levels), sum(foes) * _MULTIPLIERS[step])
        return Rating(("trivial", *_THRESHOLDS_2014)[danger], danger)


class Budgets(_ByChallenge):
    """2024: the smallest budget that pays for the foes."""

    def rating(self, foes: Sequence[int], levels: Sequence[int]) -> Rating:
        index = bisect_left(_for_party(_BUDGETS_2024, levels), sum(foes))
        return Rating((*_BUDGETS_2024, "beyond high")[index], index + 1)
