"""Figures that come from sampling, with how far off they may be."""

from dataclasses import dataclass
from math import sqrt

Z = 1.96
"""Every interval is at 95%."""


@dataclass(frozen=True)
class Estimate:
    """A sampled figure and its 95% interval."""

    value: float
    low: float
    high: float


def share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100%."""
    if not trials:
        return Estimate(0, 0, 1)
    middle = (hits + Z * Z / 2) / (trials + Z * Z)
    reach = Z * sqrt(hits * (trials - hits) / trials + Z * Z / 4) / (trials + Z * Z)
    value = hits / trials
    return Estimate(value, min(value, max(0, middle - reach)), max(value, min(1, middle + reach)))


class Mean:
    """The average of whole numbers that are never below 0, kept as they come."""

    def __init__(self) -> None:
        self._count = self._sum = self._squares = 0

    def add(self, value: int) -> None:
        self._count += 1
        self._sum += value
        self._squares += value * value

    def estimate(self) -> Estimate:
        count = max(1, self._count)
        value = self._sum / count
        reach = Z * sqrt((count * self._squares - self._sum**2) / max(1, count - 1)) / count
        return Estimate(value, max(0, value - reach), value + reach)
