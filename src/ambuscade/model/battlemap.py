"""A map as it is drawn, and what changes on it in play. Points are in squares, with y running down."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.square import Square
from ambuscade.model.zone import Zone

Light = Literal["dark", "dim", "bright"]
LIGHTS: tuple[Light, ...] = ("dark", "dim", "bright")

Segment = tuple[float, float, float, float]


class Lamp(NamedTuple):
    """A light at a point. Both radii are in feet, from the lamp."""

    x: float
    y: float
    bright: int
    dim: int

    @property
    def square(self) -> Square:
        return Square(int(self.x), int(self.y))


class SecretDoor(NamedTuple):
    """A door along one of the map's walls, which nobody has found yet. `dc` is the Perception that finds it."""

    line: Segment
    dc: int


@dataclass(frozen=True)
class Trap:
    """Its action strikes whoever steps on one of its squares, and gives it its name. `dc` finds it."""

    squares: frozenset[Square]
    dc: int
    action: Action

    @property
    def at(self) -> Square:
        """The square that it is known by. No two traps share a square."""
        return min(self.squares)


class Note(NamedTuple):
    """The GM's note, pinned to a square. It comes up when the party first sees into that room."""

    at: Square
    text: str


@dataclass(frozen=True)
class BattleMap:
    """Objects block sight only, and windows block movement only. `picture` is the key of a stored picture."""

    width: int
    height: int
    walls: tuple[Segment, ...] = ()
    objects: tuple[Segment, ...] = ()
    doors: tuple[Segment, ...] = ()
    windows: tuple[Segment, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    cover: frozenset[Square] = frozenset()
    hazards: frozenset[Square] = frozenset()
    picture: str | None = None
    difficult: frozenset[Square] = frozenset()
    secret_doors: tuple[SecretDoor, ...] = ()
    traps: tuple[Trap, ...] = ()
    notes: tuple[Note, ...] = ()

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height


@dataclass(frozen=True)
class Fixtures:
    """What changes in play. It is kept apart from the drawing, which is large and is stored once."""

    open: frozenset[Segment] = frozenset()
    locked: frozenset[Segment] = frozenset()
    doused: frozenset[Lamp] = frozenset()
    found_traps: frozenset[Square] = frozenset()
    """The traps that the party knows of, each by its `at`."""
    spent_traps: frozenset[Square] = frozenset()
    """Those that are sprung or disarmed."""
    notes_shown: frozenset[Square] = frozenset()
    zones: tuple[Zone, ...] = ()

    def on(self, map: BattleMap) -> "Fixtures":
        """Without the state of whatever the map no longer has, which would pass to the next thing drawn there."""
        traps = {trap.at for trap in map.traps}
        return replace(
            self,
            open=self.open.intersection(map.doors),
            locked=self.locked.intersection(map.doors),
            doused=self.doused.intersection(map.lamps),
            found_traps=self.found_traps & traps,
            spent_traps=self.spent_traps & traps,
            notes_shown=self.notes_shown & {note.at for note in map.notes},
        )
