"""What foes are worth, and how hard that is for a party, are the rule set's to say."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol


class Rating(NamedTuple):
    """`danger` puts the rule set's own word on one scale, from 0 for no threat to 4 for past all its budgets."""

    word: str
    danger: int


class Budget(Protocol):
    def xp_for(self, challenge: Fraction) -> int: ...

    def rating(self, foes: Sequence[int], levels: Sequence[int]) -> Rating:
        """From each foe's XP and each character's level. Neither is empty."""
