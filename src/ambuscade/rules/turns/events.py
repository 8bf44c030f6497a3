"""What happens to the order, and in a turn."""

from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.events import Event, Fact
from ambuscade.model.order import PlaceKind
from ambuscade.model.rolls import Roll


class NamedPlace(Fact):
    """A creature's turn, its lair or its second turn."""

    creature: Creature
    kind: PlaceKind


class RollsInitiative(Event):
    squad: tuple[Creature, ...]
    roll: Roll


class SquadChosen(Event):
    members: tuple[Creature, ...]


class TieRolledOff(Event):
    count: int | None
    faces: tuple[tuple[NamedPlace, int], ...]


class TieSettled(Event):
    """`merits` is best first."""

    count: int | None
    rule: str
    merits: tuple[tuple[NamedPlace, int], ...]


class JoinsLate(Event):
    creatures: tuple[Creature, ...]
    when: Literal["after-the-ambushers", "bottom", "next-round"]


class Swapped(Event):
    one: Creature
    other: Creature


class Reordered(Event):
    creature: Creature
    neighbour: Creature
    after: bool


class RoundBegins(Event):
    round: int


class TurnBegins(Event):
    place: NamedPlace
    is_lost: bool


class TurnSkipped(Event):
    creature: Creature


class AmbushersHaveActed(Event):
    pass


class WaitIsCutShort(Event):
    round: int | None


class WaitIsOver(Event):
    rounds: int
    place: NamedPlace


class Dashes(Event):
    creature: Creature
    is_loud: bool


class GainsAnAction(Event):
    creature: Creature


class Reacts(Event):
    creature: Creature
    immediate: bool


class Readies(Event):
    creature: Creature
    note: str


class Triggered(Event):
    creature: Creature
    note: str


class Delays(Event):
    creature: Creature


class StopsDelaying(Event):
    creature: Creature
