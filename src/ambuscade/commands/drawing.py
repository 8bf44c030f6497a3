"""The commands that change the map. The mouse's drawing tools send these too."""

from itertools import product
from typing import get_args

from ambuscade.commands import walking
from ambuscade.commands.declaring import Call, command
from ambuscade.commands.map_slots import DRAWING
from ambuscade.model.square import Square
from ambuscade.rules.movement.walking import require_ground
from ambuscade.rules.scene import drawing
from ambuscade.rules.scene.drawing import Box, DoorState, LineKind

TOPIC = "Drawing a map"


@command("douse SQUARE", topic=walking.TOPIC, example="douse H3")
def douse(call: Call) -> None:
    """Puts out the light on a square."""
    drawing.work_lamp(call.step, call["SQUARE"], lit=False)


@command("kindle SQUARE", topic=walking.TOPIC, example="kindle H3")
def kindle(call: Call) -> None:
    """Lights a doused light again."""
    drawing.work_lamp(call.step, call["SQUARE"], lit=True)


@command("map COLUMNS ROWS", "map none", topic=TOPIC, example="map 30 20", slots=DRAWING)
def change_map(call: Call) -> None:
    """Starts a blank grid in place of any map, or goes on without one.

    Everyone must then be placed again. To use a map file or a picture, drop it on the page, or name it in a scene.
    """
    if "none" in call:
        drawing.remove_map(call.step)
    else:
        drawing.blank_grid(call.step, call["COLUMNS"], call["ROWS"])


@command(
    "draw wall|door|window|object POINTS",
    "draw room FROM TO",
    "draw cover|hazard SQUARES",
    "draw light SQUARE BRIGHT [DIM]",
    "draw alarm|goal SQUARE",
    "draw patrol NAME WAYPOINTS",
    topic=TOPIC,
    example="draw wall 5,0 5,2",
    slots=DRAWING,
)
def draw(call: Call) -> None:
    """Adds to the map.

    A point is a corner of the grid: A1 runs from 0,0 to 1,1. A door or a window drawn along a wall is cut into it.
    A window blocks only movement, and an object only sight. B2:D4 is a block of squares. A light's radii are in feet,
    and it is dim to twice its bright radius unless you say otherwise.
    """
    if kind := call.choice(get_args(LineKind)):
        drawing.draw_line(call.step, kind, call["POINTS"])
    elif "room" in call:
        drawing.draw_room(call.step, _box(call))
    elif "SQUARES" in call:
        _mark(call, on=True)
    elif "light" in call:
        drawing.draw_light(call.step, call["SQUARE"], call["BRIGHT"], call.get("DIM", 2 * call["BRIGHT"]))
    else:
        _put(call)


@command(
    "erase FROM TO",
    "erase cover|hazard SQUARES",
    "erase alarm|goal",
    "erase patrol NAME",
    topic=TOPIC,
    example="erase 4,0 6,2",
    slots=DRAWING,
)
def erase(call: Call) -> None:
    """Rubs out all that is drawn in the box between two points, or one kind of thing."""
    if "FROM" in call:
        drawing.erase(call.step, _box(call))
    elif "SQUARES" in call:
        _mark(call, on=False)
    else:
        _put(call)


def _box(call: Call) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(call["FROM"], call["TO"], strict=True))
    return left, top, right, bottom


def _mark(call: Call, *, on: bool) -> None:
    squares: set[tuple[int, int]] = set()
    for first, last in set(call["SQUARES"]):
        require_ground(call.encounter, first, last)
        (left, right), (top, bottom) = map(sorted, zip(first, last, strict=True))
        squares.update(product(range(left, right + 1), range(top, bottom + 1)))
    drawing.mark(call.step, "cover" if "cover" in call else "hazard", frozenset(map(Square._make, squares)), on=on)


def _put(call: Call) -> None:
    if "patrol" in call:
        drawing.put_patrol(call.step, call["NAME"], call.get("WAYPOINTS", ()))
    else:
        (drawing.put_alarm if "alarm" in call else drawing.put_goal)(call.step, call.get("SQUARE"))


@command("door FROM TO open|closed|locked|window", topic=TOPIC, example="door 5,2 5,3 locked", slots=DRAWING)
def door(call: Call) -> None:
    """Sets the door between two points, or makes it a window."""
    drawing.set_door(call.step, call["FROM"], call["TO"], call.choice(get_args(DoorState)) or "closed")
