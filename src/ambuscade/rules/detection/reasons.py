"""Why one creature does or does not notice another."""

from enum import auto
from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.events import Cause, Reason, Why
from ambuscade.model.rolls import Terms


class Sighting(Cause):
    """What settles it with no figure."""

    ASLEEP = auto()
    UNCONSCIOUS = auto()
    TOO_FAR = auto()
    NOT_ON_THE_MAP = auto()
    UNSENSED = auto()
    FALSE_APPEARANCE = auto()
    PLAIN_VIEW = auto()
    LOCATED = auto()
    STILL_HIDDEN = auto()
    NOT_HIDDEN = auto()
    REVEALED = auto()
    NOT_SNEAKING = auto()


class PassivePerception(Reason):
    """`plain` is the score before advantage and disadvantage."""

    score: int
    plain: int
    terms: Terms


class HideDC(Reason):
    dc: int


class NotLocated(Reason):
    against: Why


class StealthTotal(Reason):
    total: int | None
    result: Literal["clears", "ties", "falls-short"]
    against: Why


class GroupCheck(Reason):
    passed: int
    size: int
    carried: bool
    against: Why
    tied: tuple[Creature, ...]


class Noticed(Reason):
    """A creature, with why it is noticed or hidden."""

    creature: Creature
    why: Why
