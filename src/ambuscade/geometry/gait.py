"""How a creature gets about, as far as the ground can tell."""

from typing import NamedTuple

from ambuscade.geometry.paths import LEVEL, Going


class Gait(NamedTuple):
    side: int = 1
    """Its body's width, in squares."""
    ignores_ground: bool = False
    laboured: bool = False
    """Every step costs double, as in crawling."""
    compounds: bool = False
    """Two things that each double a step's cost make it four times as much, and not three."""
    secret_doors: bool = False
    """It lives here, and knows them."""


ON_FOOT = Gait()


def going_of(gait: Gait, difficult: int, tight: int) -> Going:
    """`tight` holds the squares where it has to squeeze."""
    if not (difficult or tight or gait.laboured):
        return LEVEL
    by_hindrances = enumerate((~(difficult | tight), difficult ^ tight, difficult & tight), gait.laboured)
    return tuple((squares, 2**count if gait.compounds else 1 + count) for count, squares in by_hindrances if squares)
