"""Drawing walls, doors, windows and objects."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import Any

from ambuscade.model import limits
from ambuscade.model.battlemap import BattleMap, SecretDoor, Segment
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.rules.drawing.events import DoorSet, DoorState, Drew, LineKind, Point, SecretDoorDrawn
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.step import Step

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_LINES = ("walls", "doors", "windows", "objects")


def draw_line(step: Step, kind: LineKind, points: Sequence[Point]) -> None:
    """A wall, a door or a window takes the place of any of the three that it is drawn along."""
    # Imported here, so that a table without a map never loads the geometry.
    from ambuscade.geometry.editing import carved

    map = _holding(step.encounter, points)
    drawn = tuple(dict.fromkeys((*start, *end) for start, end in pairwise(points) if start != end))
    if not drawn:
        raise Refusal(f"A {kind} needs two different points, such as 5,0 5,2.")
    rivals = ("objects",) if kind == "object" else ("walls", "doors", "windows")
    lines: dict[str, Any] = {
        name: carved(getattr(map, name), drawn) if name in rivals else getattr(map, name) for name in _LINES
    }
    lines[f"{kind}s"] += drawn
    if kind != "object":
        lines["secret_doors"] = tuple(one for one in map.secret_doors if carved((one.line,), drawn) == (one.line,))
    redraw(step, replace(map, **lines))
    step.emit(Drew(kind, points[0], points[-1]))


def draw_room(step: Step, box: Box) -> None:
    """Four walls, which leave the doors and windows of a shared wall as they are."""
    from ambuscade.geometry.editing import carved

    left, top, right, bottom = box
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    map = _holding(step.encounter, corners)
    if left == right or top == bottom:
        raise Refusal("A room needs two opposite corners, such as 2,2 6,5.")
    sides = tuple((*start, *end) for start, end in pairwise(corners))
    redraw(step, replace(map, walls=carved(map.walls, sides) + carved(sides, map.doors + map.windows)))
    step.emit(Drew("room", corners[0], corners[2]))


def draw_secret_door(step: Step, start: Point, end: Point, dc: int) -> None:
    from ambuscade.geometry.secret_doors import with_secret_door

    map, door = _holding(step.encounter, (start, end)), SecretDoor((*start, *end), dc)
    if start == end:
        raise Refusal("A secret door needs two different points, such as 5,2 5,3.")
    if len(map.secret_doors) >= limits.MARKS:
        raise Refusal(f"A map holds {limits.MARKS} secret doors at most.")
    redraw(step, with_secret_door(map, door))
    step.emit(SecretDoorDrawn(door))


def set_door(step: Step, start: Point, end: Point, state: DoorState) -> None:
    """The door that runs between two points, where `open` and its kin could mean either of a pair."""
    map, fixtures = _holding(step.encounter, (start, end)), step.encounter.fixtures

    def gap(door: Segment) -> float:
        return min(dist(door, (*start, *end)), dist(door, (*end, *start)))

    door = min(map.doors, key=gap, default=None)
    if not door or gap(door) > 0.25:
        raise Refusal(f"There is no door from {written(start)} to {written(end)}.")
    opened = fixtures.open | {door} if state == "open" else fixtures.open - {door}
    locked = fixtures.locked | {door} if state == "locked" else fixtures.locked - {door}
    step.set(fixtures=replace(fixtures, open=opened, locked=locked))
    if state == "window":
        redraw(step, replace(map, doors=tuple(one for one in map.doors if one != door), windows=(*map.windows, door)))
    beside = Square(min(int(door[0] + door[2]) // 2, map.width - 1), min(int(door[1] + door[3]) // 2, map.height - 1))
    step.emit(DoorSet(beside, state))


def _holding(encounter: Encounter, points: Sequence[Point]) -> BattleMap:
    map = require_ground(encounter).map
    for x, y in points:
        if not (0 <= x <= map.width and 0 <= y <= map.height):
            raise Refusal(f"{written((x, y))} is off the map, which runs from 0,0 to {map.width},{map.height}.")
    return map


def redraw(step: Step, map: BattleMap) -> None:
    if sum(len(getattr(map, name)) for name in _LINES) > limits.WALLS:
        raise Refusal(f"A map holds {limits.WALLS:,} wall segments at most.")
    step.set(map=map, fixtures=step.encounter.fixtures.on(map))


def written(point: Point) -> str:
    """As a command takes it."""
    return f"{point[0]:g},{point[1]:g}"
