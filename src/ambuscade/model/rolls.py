"""Dice, and rolls that remember how they came about."""

from dataclasses import dataclass
from typing import Literal, Protocol

Check = Literal[
    "stealth",
    "perception",
    "insight",
    "deception",
    "performance",
    "initiative",
    "tiebreak",
    "save",
    "direction",
    "attack",
    "check",
]
CHECK_ALIASES: dict[str, Check] = {"sense_motive": "insight", "bluff": "deception"}
ABILITY_CHECKS: tuple[Check, ...] = (
    "stealth",
    "perception",
    "insight",
    "deception",
    "performance",
    "initiative",
    "check",
)


class Dice(Protocol):
    """`random.Random` is one."""

    def randint(self, a: int, b: int, /) -> int: ...


@dataclass(frozen=True, slots=True)
class Terms:
    """All that bears on one check. `advantages` and `disadvantages` name their causes."""

    modifier: int = 0
    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()
    bonus_dice: tuple[int, ...] = ()
    floor: int = 1
    rerolls_ones: bool = False
    sides: int = 20

    @property
    def edge(self) -> int:
        """1 for advantage, -1 for disadvantage. Any of each cancel out."""
        return bool(self.advantages) - bool(self.disadvantages)

    def kept(self, faces: tuple[int, ...]) -> int:
        """The face that counts."""
        return faces[0] if not self.edge else max(faces) if self.edge > 0 else min(faces)


@dataclass(frozen=True, slots=True)
class Roll:
    """A check that was made. A total that a player called out has no faces."""

    creature: int
    check: Check
    total: int
    terms: Terms
    faces: tuple[int, ...] = ()
    bonus_faces: tuple[int, ...] = ()

    @property
    def natural(self) -> int | None:
        return self.terms.kept(self.faces) if self.faces else None


@dataclass(frozen=True, slots=True)
class Supplied:
    """Real dice, typed in and kept for a creature's next check of that kind: a total, or the faces."""

    creature: int
    check: Check
    total: int | None = None
    faces: tuple[int, ...] = ()
    bonus_faces: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Wanted:
    """A roll that a player is asked for."""

    creature: int
    check: Check
    terms: Terms
