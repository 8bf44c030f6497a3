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
