"""What is reported when the map is changed."""

from typing import Literal

from ambuscade.model.battlemap import BattleMap, Lamp, SecretDoor, Trap
from ambuscade.model.creature import Creature
from ambuscade.model.events import Event
from ambuscade.model.square import Square

Point = tuple[float, float]
LineKind = Literal["wall", "door", "window", "object"]
GroundKind = Literal["cover", "hazard", "difficult"]
DoorState = Literal["open", "closed", "locked", "window"]


class MapChanged(Event):
    map: BattleMap | None


class LeftBehind(Event):
    """What named a square of the old map, and must be drawn again."""

    alarm: bool
    goal: bool
    patrollers: tuple[Creature, ...]


class Drew(Event):
    kind: LineKind | Literal["room"]
    start: Point
    end: Point


class Erased(Event):
    start: Point
    end: Point


class GroundMarked(Event):
    kind: GroundKind
    squares: frozenset[Square]
    on: bool


class LampDrawn(Event):
    lamp: Lamp


class LampWorked(Event):
    square: Square
    lit: bool


class LandmarkPut(Event):
    kind: Literal["alarm", "goal"]
    square: Square | None


class PatrolDrawn(Event):
    creature: Creature
    loop: tuple[Square, ...]


class DoorSet(Event):
    beside: Square
    state: DoorState


class SecretDoorDrawn(Event):
    door: SecretDoor


class TrapDrawn(Event):
    trap: Trap


class NotePinned(Event):
    square: Square
    on: bool


class Stocked(Event):
    creatures: tuple[Creature, ...]
    group: str
