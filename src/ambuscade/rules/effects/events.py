"""What the rules report about effects and concentration."""

from typing import Literal

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.events import Event

End = Literal[
    "cleared",
    "time",
    "turns-ended",
    "saved",
    "save-failed",
    "no-hold",
    "stood",
    "concentration",
    "another-spell",
    "incapacitated",
    "removed",
    "damage",
    "attack",
    "cast",
    "shake",
    "source-down",
    "escaped",
    "used",
    "cured",
    "dispelled",
    "rest",
    "no-spells",
]
"""Why an effect, or a creature's concentration, has ended."""


class EffectBegan(Event):
    """`anchor` is the creature whose turns time it."""

    creature: Creature
    effect: ActiveEffect
    anchor: Creature | None
    source: Creature | None


class EffectEnded(Event):
    creature: Creature
    effect: ActiveEffect
    why: End


class ImmuneToEffect(Event):
    """The GM has put it on all the same."""

    creature: Creature
    label: str


class OnlyAReminder(Event):
    """`meant` is the label that it may be a slip for."""

    label: str
    meant: str


class SaveOffered(Event):
    creature: Creature
    effect: ActiveEffect


class ConcentrationBegan(Event):
    creature: Creature
    label: str


class ConcentrationEnded(Event):
    creature: Creature
    label: str
    why: End
