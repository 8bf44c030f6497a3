"""The result of actions that were rolled and have not landed yet: a row for each target."""

from dataclasses import dataclass
from typing import Literal

from ambuscade.model.abilities import Ability
from ambuscade.model.action import Action
from ambuscade.model.damage import LOSSES
from ambuscade.model.effects import Effect
from ambuscade.model.rolls import Roll, Tally, Term, Terms

RowOutcome = Literal["hit", "critical", "miss", "passed", "failed", "waiting", "affected", "unaffected"]
CoverDegree = Literal["none", "half", "three-quarters", "total"]
ChangeKind = Literal["saved", "missed", "halved", "immunity", "resistance", "vulnerability", "reduction"]
NoteKind = Literal[
    "immune", "too-large", "wrong-type", "too-strong", "too-many-hit-dice", "resisted", "shrugged-off", "sculpted"
]


@dataclass(frozen=True)
class AttackRoll:
    """`armour` is None for a target with no AC, and leaves out cover. `follow_ups` are such as a confirmation."""

    terms: Terms
    armour: Tally | None
    melee: bool = True
    critical_from: int = 20
    critical_by: str = ""
    """The condition or trait that makes any hit critical."""
    to_confirm: int = 0
    """More that the roll to confirm a critical hit has."""
    certain_by: str = ""
    """What makes it hit, whatever the die."""
    miss_chance: int = 0
    concealed_by: str = ""
    roll: Roll | None = None
    follow_ups: tuple[Roll, ...] | None = None


@dataclass(frozen=True)
class Save:
    """`clause` is 0 for the action's own, and counts its riders from 1. `passed` is None while the die is awaited."""

    clause: int
    ability: Ability
    dc: int
    terms: Terms
    roll: Roll | None = None
    passed: bool | None = None
    decided_by: str = ""
    """The condition that fails it, or the trait that passes it, whatever the die."""
    name: str = ""
    """The rule set's word for it, such as `Fort`."""
    against: str = ""
    """The name of its rider."""


@dataclass(frozen=True)
class Barrier:
    """What a spell must get past before any attack or save, such as spell resistance."""

    name: str
    terms: Terms
    dc: int
    roll: Roll | None = None

    @property
    def holds(self) -> bool:
        return self.roll is not None and self.roll.total < self.dc


@dataclass(frozen=True)
class Images:
    """How an attack fared among `count` mirror images. A near miss breaks one with no roll."""

    count: int
    roll: Roll | None
    strikes_one: bool
    breaks_one: bool


@dataclass(frozen=True)
class Dispelling:
    """The attempt on one spell. One that is weak enough needs no roll."""

    spell: str
    dc: int
    roll: Roll | None

    @property
    def ends(self) -> bool:
        return self.roll is None or self.roll.total >= self.dc


@dataclass(frozen=True)
class Part:
    """Damage of one type, as it was rolled. `name` is the trait or spell that adds it, if any does."""

    dice: str
    type: str = ""
    name: str = ""
    clause: int = 0
    once_a_turn: bool = False
    roll: Roll | None = None
    further: Roll | None = None
    """The dice that were added when a hit was made critical."""
    is_critical: bool = False
    unstacked: int = 0
    """What it would have added, had it stacked."""

    @property
    def total(self) -> int:
        return sum(roll.total for roll in (self.roll, self.further) if roll)


@dataclass(frozen=True)
class Change:
    """A step between what was rolled and what is dealt. `name` is the trait or effect behind it, if there is one."""

    kind: ChangeKind
    leaves: int
    name: str = ""


@dataclass(frozen=True)
class Dealt:
    type: str
    rolled: int
    changes: tuple[Change, ...] = ()

    @property
    def amount(self) -> int:
        return self.changes[-1].leaves if self.changes else self.rolled

    def changed(self, kind: ChangeKind, leaves: int, name: str = "") -> "Dealt":
        return Dealt(self.type, self.rolled, (*self.changes, Change(kind, leaves, name)))


@dataclass(frozen=True)
class Note:
    """Why something does not follow. `name` is that effect, or what stops it."""

    kind: NoteKind
    name: str = ""


@dataclass(frozen=True)
class Unsure:
    """A trait or a rider that only the GM can judge, and what it would add. `edge` is 1 for advantage."""

    name: str
    edge: int = 0
    parts: tuple[Part, ...] = ()
    clause: int = 0
    bonus: int = 0


@dataclass(frozen=True)
class Row:
    """One target of one action. A trap has no `source`. The fields from `outcome` on follow from those before it."""

    number: int
    source: int | None
    target: int
    action: Action
    is_spell: bool = False
    clauses: tuple[int, ...] = (0,)
    """Those that can come into it: 0 for the action itself, and its riders from 1."""
    cover: CoverDegree = "none"
    cover_bonus: int = 0
    cover_name: str = "cover"
    barriers: tuple[Barrier, ...] = ()
    attack: AttackRoll | None = None
    saves: tuple[Save, ...] = ()
    parts: tuple[Part, ...] = ()
    healing_roll: Roll | None = None
    more_healing: tuple[Term, ...] = ()
    temp_hp: int = 0
    pool: Roll | None = None
    images: Images | None = None
    dispelling: tuple[Dispelling, ...] = ()
    unsure: tuple[Unsure, ...] = ()
    halved_by: str = ""
    spared: Note | None = None
    spared_riders: tuple[Note, ...] = ()
    follows: int | None = None
    """The row that set it off, as a bite does a trip."""
    sequels: frozenset[str] = frozenset()
    """The names of the rows that it has set off, so that one that was dropped does not come back."""
    ruled: RowOutcome | None = None
    ruled_amount: int | None = None
    knockout: bool = False
    answered: frozenset[str] = frozenset()
    """The offers that have been taken up or passed up, so that none is made twice."""
    outcome: RowOutcome = "affected"
    dealt: tuple[Dealt, ...] = ()
    effects: tuple[Effect, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def lands(self) -> bool:
        """Whether the action works on its target in full."""
        return self.outcome in ("hit", "critical", "failed", "affected")

    @property
    def matters(self) -> bool:
        """Whether applying it would change anything, or may yet."""
        action = self.action
        does_more = self.lands and bool(self.temp_hp or action.kills or action.cures or action.push)
        does_more |= bool(self.images and self.images.breaks_one) or any(one.ends for one in self.dispelling)
        return bool(
            self.damage or self.losses or self.healing or self.effects or does_more or self.outcome == "waiting"
        )

    @property
    def is_healing(self) -> bool:
        return self.healing_roll is not None and not self.parts

    @property
    def damage(self) -> int:
        """To hit points, after saves and defences."""
        if self.ruled_amount is not None and not (self.is_healing or self.takes_only_scores):
            return self.ruled_amount
        return sum(part.amount for part in self.dealt if part.type not in LOSSES)

    @property
    def losses(self) -> tuple[Dealt, ...]:
        """Ability damage and the like."""
        if self.ruled_amount is not None and self.takes_only_scores:
            return (Dealt(self.parts[0].type, self.ruled_amount),) if self.ruled_amount else ()
        return tuple(part for part in self.dealt if part.type in LOSSES and part.amount)

    @property
    def takes_only_scores(self) -> bool:
        return bool(self.parts) and all(part.type in LOSSES for part in self.parts)

    @property
    def healing(self) -> int:
        if self.ruled_amount is not None and self.is_healing:
            return self.ruled_amount
        more = sum(term.amount for term in self.more_healing)
        return max(0, self.healing_roll.total + more) if self.healing_roll and self.lands else 0


@dataclass(frozen=True)
class Result:
    """`numbered` is the last number given to a row. It goes on counting while any row is left, so none changes."""

    rows: tuple[Row, ...] = ()
    numbered: int = 0

    def row(self, number: int | None) -> Row | None:
        return next((row for row in self.rows if row.number == number), None)
