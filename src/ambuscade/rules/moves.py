"""Moves are values. Commands, both screens and the bots all ask `why_not` whether one may be made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self, TypeVar, dataclass_transform

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.rules.step import Step

KINDS: list[type["Move"]] = []


@dataclass_transform(frozen_default=True)
class Move:
    """A subclass is a frozen dataclass of its annotations. Its creatures are those of the encounter as it stands."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
        KINDS.append(cls)

    def check(self, encounter: Encounter) -> None:
        """Raises `Refusal` unless the move may be made. It rolls nothing, and is all that stands in the way."""

    def carry_out(self, step: Step) -> None:
        raise NotImplementedError

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        """The moves of this kind that the creature might try, legal or not."""
        return ()


M = TypeVar("M", bound=Move)


def why_not(encounter: Encounter, move: Move) -> Refusal | None:
    try:
        move.check(encounter)
    except Refusal as refusal:
        return refusal
    return None


def is_legal(encounter: Encounter, move: Move) -> bool:
    return why_not(encounter, move) is None


def play(step: Step, move: Move) -> None:
    """Raises the `Refusal` that `why_not` would give."""
    move.check(step.encounter)
    move.carry_out(step)


def legal_of(kind: type[M], encounter: Encounter, creature: Creature) -> Iterator[M]:
    return (move for move in kind.candidates(encounter, creature) if is_legal(encounter, move))


def legal_moves(encounter: Encounter, creature: Creature) -> Iterator[Move]:
    """All that the creature may do now, but for moves that need a square or some words."""
    for kind in KINDS:
        yield from legal_of(kind, encounter, creature)


class SoloMove(Move):
    """A move that needs nothing but the creature that makes it."""

    creature: Creature

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return () if cls is SoloMove else (cls(creature),)
