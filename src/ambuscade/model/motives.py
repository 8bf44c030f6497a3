"""Why a creature would play its turn as it proposes to."""

from enum import auto
from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.events import Cause, Event, Reason, Why
from ambuscade.model.square import Square

Appeal = Literal["", "wounded", "dangerous", "beset", "nearest", "unseen"]


class Catches(Reason):
    action: str
    foes: int
    allies: int


class BestAttack(Reason):
    """`edge` is what makes this target the one, if anything does."""

    target: Creature
    edge: Appeal


class Hinders(Reason):
    target: Creature
    effect: str


class Heals(Reason):
    ally: Creature


class Strengthens(Reason):
    action: str


class ClosesIn(Reason):
    target: Creature


class Seeks(Reason):
    """`square` is where it last saw or heard an opponent."""

    square: Square | None


class RunsForHelp(Reason):
    group: str


class Motive(Cause):
    GUARDS = auto()
    FLEES = auto()
    BREAKS_FREE = auto()
    STANDS_UP = auto()
    ANOTHER_ACTION = auto()
    OPPORTUNITY = auto()
    NOTHING_TO_DO = auto()


class Decides(Event):
    creature: Creature
    why: Why


class RunsInto(Event):
    creature: Creature
    other: Creature


class Thwarted(Event):
    creature: Creature
