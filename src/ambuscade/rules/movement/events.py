"""What happens as creatures move, and at doors."""

from enum import auto
from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.events import Cause, Event
from ambuscade.model.square import Square

DoorVerb = Literal["open", "close", "lock", "unlock"]


class Halt(Cause):
    """Why a walk ends before its goal."""

    LOCKED_DOOR = auto()
    SOMEONE_IN_THE_WAY = auto()
    NO_MOVEMENT_LEFT = auto()
    FIND = auto()
    TRAP_AHEAD = auto()
    TRAP_SPRUNG = auto()
    ZONE = auto()
    CONTACT = auto()


class Walks(Event):
    """`creature` is as it arrives."""

    creature: Creature
    feet: int
    manner: Literal["walk", "crawl", "fly", "swim", "climb"]
    is_squeezed: bool


class Halts(Event):
    creature: Creature
    why: Halt


class ReachesTheGoal(Event):
    creature: Creature


class StandsUp(Event):
    creature: Creature
    feet: int | None


class Provokes(Event):
    creature: Creature
    opponent: Creature
    at: Square | None
    action: str = ""


class Placed(Event):
    creature: Creature


class Overlaps(Event):
    creature: Creature
    others: tuple[Creature, ...]


class SquareTaken(Event):
    """It comes out of reserve, and must be placed again."""

    creature: Creature
    other: Creature


class DoorWorked(Event):
    square: Square
    verb: DoorVerb
    is_open: bool


class DoorIsLocked(Event):
    pass


class Falls(Event):
    creature: Creature
    feet: int


class Teleports(Event):
    creature: Creature


class Pushed(Event):
    creature: Creature
    feet: int


class Dragged(Event):
    creature: Creature
    grappler: Creature
