"""Dice, and rolls that remember how they came about."""

from dataclasses import dataclass, field, replace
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
    "damage",
    "recharge",
    "miss-chance",
]
CHECK_ALIASES: dict[str, Check] = {"sense_motive": "insight", "bluff": "deception", "healing": "damage"}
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


@dataclass(frozen=True)
class Term:
    """What one trait, effect or circumstance adds to a figure."""

    name: str
    amount: int
    type: str = ""
    unstacked: int = 0
    """What it would have added, had it stacked."""


@dataclass(frozen=True)
class Tally:
    """A figure, with its reasons. `kind` names it, where there are several, such as `touch AC`."""

    base: int
    terms: tuple[Term, ...] = ()
    kind: str = ""

    @property
    def total(self) -> int:
        return self.base + sum(term.amount for term in self.terms)

    def plus(self, name: str, amount: int) -> "Tally":
        return Tally(self.base, (*self.terms, Term(name, amount)), self.kind) if amount else self


@dataclass(frozen=True)
class Terms:
    """All that bears on one roll. `advantages` and `disadvantages` name their causes.

    A bonus die with negative sides is taken off. A roll of damage or healing has only `dice`, such as `2d6+3`.
    """

    modifier: int = 0
    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()
    bonus_dice: tuple[int, ...] = ()
    floor: int = 1
    rerolls_ones: bool = False
    sides: int = 20
    dice: str = ""
    reasons: tuple[Term, ...] = field(default=(), compare=False)
    """What has gone into `modifier`, besides the sheet's own figure."""
    withheld: tuple[Term, ...] = field(default=(), compare=False)
    """Those of `reasons` that would give away who is hiding. They are added to a total that is called out."""
    die_names: tuple[str, ...] = field(default=(), compare=False)
    """What gives each of `bonus_dice`."""

    @property
    def edge(self) -> int:
        """1 for advantage, -1 for disadvantage. Any of each cancel out."""
        return bool(self.advantages) - bool(self.disadvantages)

    @property
    def as_told(self) -> "Terms":
        """As whoever rolls may know them."""
        reasons = tuple(term for term in self.reasons if term not in self.withheld)
        modifier = self.modifier - sum(term.amount for term in self.withheld)
        return replace(self, modifier=modifier, reasons=reasons, withheld=())

    def kept(self, faces: tuple[int, ...]) -> int:
        """The face that counts."""
        return faces[0] if not self.edge else max(faces) if self.edge > 0 else min(faces)


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Supplied:
    """Real dice, typed in and kept for a creature's next check of that kind: a total, or the faces."""

    creature: int
    check: Check
    total: int | None = None
    faces: tuple[int, ...] = ()
    bonus_faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Wanted:
    """A roll that a player is asked for."""

    creature: int
    check: Check
    terms: Terms
    label: str = ""
    """What it is for, such as the name of an attack."""
