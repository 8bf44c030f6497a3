"""What the GM does to the scene, and to those in it."""

from collections.abc import Sequence

from ambuscade.model.battlemap import Light
from ambuscade.model.creature import Creature
from ambuscade.model.events import Event
from ambuscade.model.rulings import Prompt


class Added(Event):
    creatures: tuple[Creature, ...]


class NotInTheBestiary(Event):
    name: str
    known: Sequence[str]


class Arrives(Event):
    creature: Creature


class Leaves(Event):
    creature: Creature


class JoinTheScene(Event):
    creatures: tuple[Creature, ...]


class GoIntoReserve(Event):
    creatures: tuple[Creature, ...]


class Removed(Event):
    creatures: tuple[Creature, ...]


class Travels(Event):
    pace: str
    miles: float
    in_all: float


class LightSet(Event):
    light: Light


class SightSet(Event):
    one: Creature
    other: Creature
    clear: bool


class OptionSet(Event):
    option: str
    value: object


class StateRuled(Event):
    creature: Creature
    state: str
    holds: bool


class FieldRuled(Event):
    creatures: tuple[Creature, ...]
    field: str
    typed: str | None


class HitPointsRuled(Event):
    creature: Creature


class Renamed(Event):
    creature: Creature
    name: str


class HidingRuled(Event):
    creature: Creature
    observer: Creature
    hidden: bool


class Rages(Event):
    creature: Creature


class Declined(Event):
    creature: Creature
    prompt: Prompt


class FindsNowhereToHide(Event):
    creature: Creature


class XpAwarded(Event):
    total: int
    each: int
    foes: int


class XpEarned(Event):
    each: int
