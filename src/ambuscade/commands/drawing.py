"""The commands that change the map. The mouse's drawing tools send these too."""

from collections.abc import Iterable
from itertools import product
from typing import get_args

from ambuscade.commands import walking
from ambuscade.commands.declaring import Call, command
from ambuscade.commands.map_slots import DRAWING
from ambuscade.model.action import Action
from ambuscade.model.battlemap import Trap
from ambuscade.model.damage import read_damage
from ambuscade.model.entry import field_name
from ambuscade.model.fields import Amount, Strict, validated
from ambuscade.model.square import Square
from ambuscade.rules.drawing import erasing, lines, marks, stocking, whole_map
from ambuscade.rules.drawing.events import DoorState, GroundKind, LineKind
from ambuscade.rules.drawing.lines import Box
from ambuscade.rules.movement.space import require_ground

USUAL_DC = 15
TOPIC = "Drawing a map"


@command("douse SQUARE", topic=walking.TOPIC, example="douse H3")
def douse(call: Call) -> None:
    """Puts out the light on a square."""
    marks.work_lamp(call.step, call["SQUARE"], lit=False)


@command("kindle SQUARE", topic=walking.TOPIC, example="kindle H3")
def kindle(call: Call) -> None:
    """Lights a doused light again."""
    marks.work_lamp(call.step, call["SQUARE"], lit=True)


@command("map COLUMNS ROWS", "map none", topic=TOPIC, example="map 30 20", slots=DRAWING)
def change_map(call: Call) -> None:
    """Starts a blank grid in place of any map, or goes on without one.

    Everyone must then be placed again. To use a map file or a picture, drop it on the page, or name it in a scene.
    """
    if "none" in call:
        whole_map.remove_map(call.step)
    else:
        whole_map.blank_grid(call.step, call["COLUMNS"], call["ROWS"])


@command(
    "draw wall|door|window|object POINTS",
    "draw room FROM TO",
    "draw cover|hazard|difficult SQUARES",
    "draw light SQUARE BRIGHT [DIM]",
    "draw alarm|goal SQUARE",
    "draw patrol NAME WAYPOINTS",
    "draw secret-door FROM TO [dc DC]",
    "draw trap BLOCK FIELD=VALUE...",
    "draw note SQUARE TEXT",
    topic=TOPIC,
    example="draw wall 5,0 5,2",
    slots=DRAWING,
)
def draw(call: Call) -> None:
    """Adds to the map.

    A point is a corner of the grid: A1 runs from 0,0 to 1,1. A door or a window drawn along a wall is cut into it.
    A window blocks only movement, and an object only sight. B2:D4 is a block of squares. A light's radii are in feet,
    and it is dim to twice its bright radius unless you say otherwise. A trap takes `name`, the `dc` that finds it,
    and an action's fields, such as `save=dex save_dc=13 damage=2d6 effect=prone`.
    """
    if kind := call.choice(get_args(LineKind)):
        lines.draw_line(call.step, kind, call["POINTS"])
    elif "room" in call:
        lines.draw_room(call.step, _box(call))
    elif "SQUARES" in call:
        _mark(call, on=True)
    elif "secret-door" in call:
        lines.draw_secret_door(call.step, call["FROM"], call["TO"], call.get("DC", USUAL_DC))
    elif "trap" in call:
        marks.draw_trap(call.step, _trap(call))
    elif "light" in call:
        marks.draw_light(call.step, call["SQUARE"], call["BRIGHT"], call.get("DIM", 2 * call["BRIGHT"]))
    else:
        _put(call)


@command(
    "erase FROM TO",
    "erase cover|hazard|difficult SQUARES",
    "erase alarm|goal",
    "erase patrol NAME",
    "erase note SQUARE",
    topic=TOPIC,
    example="erase 4,0 6,2",
    slots=DRAWING,
)
def erase(call: Call) -> None:
    """Rubs out all that is drawn in the box between two points, or one kind of thing."""
    if "FROM" in call:
        erasing.erase(call.step, _box(call))
    elif "SQUARES" in call:
        _mark(call, on=False)
    else:
        _put(call)


def _box(call: Call) -> Box:
    (left, right), (top, bottom) = map(sorted, zip(call["FROM"], call["TO"], strict=True))
    return left, top, right, bottom


def _squares(call: Call, blocks: Iterable[tuple[Square, Square]]) -> frozenset[Square]:
    squares: set[tuple[int, int]] = set()
    for first, last in set(blocks):
        require_ground(call.encounter, first, last)
        (left, right), (top, bottom) = map(sorted, zip(first, last, strict=True))
        squares.update(product(range(left, right + 1), range(top, bottom + 1)))
    return frozenset(map(Square._make, squares))


def _mark(call: Call, *, on: bool) -> None:
    marks.mark(call.step, call.choice(get_args(GroundKind)) or "cover", _squares(call, call["SQUARES"]), on=on)


class _TrapDcs(Strict):
    dc: Amount = USUAL_DC
    save_dc: Amount = USUAL_DC


def _trap(call: Call) -> Trap:
    fields: dict[str, object] = {field_name(field): value for field, value in call["FIELD=VALUE..."]}
    dcs = validated(_TrapDcs, {field: fields.pop(field) for field in _TrapDcs.model_fields if field in fields})
    action = validated(Action, {"name": "Trap", **fields, "dc": dcs.save_dc if "save" in fields else None})
    # `Action` lets damage that is not dice stand as a reminder, which in a trap would silently do nothing.
    read_damage(action.damage)
    return Trap(_squares(call, [call["BLOCK"]]), dcs.dc, action)


def _put(call: Call) -> None:
    if "note" in call:
        marks.pin_note(call.step, call["SQUARE"], call.get("TEXT", ""))
    elif "patrol" in call:
        marks.put_patrol(call.step, call["NAME"], call.get("WAYPOINTS", ()))
    else:
        (marks.put_alarm if "alarm" in call else marks.put_goal)(call.step, call.get("SQUARE"))


@command("door FROM TO open|closed|locked|window", topic=TOPIC, example="door 5,2 5,3 locked", slots=DRAWING)
def door(call: Call) -> None:
    """Sets the door between two points, or makes it a window."""
    lines.set_door(call.step, call["FROM"], call["TO"], call.choice(get_args(DoorState)) or "closed")


@command(
    "stock CREATURE at SQUARE [count COUNT] [asleep|distracted|post]",
    "stock rooms",
    topic=TOPIC,
    example="stock Goblin at C3 count 3",
    slots=DRAWING,
)
def stock(call: Call) -> None:
    """Puts creatures from the bestiary into a room, as one group with those who are there.

    The `distracted` can be crept up on even in bright light, and those at a `post` do not wander. `stock rooms` groups
    by room everyone on the map who has no group yet.
    """
    if "rooms" in call:
        stocking.group_by_room(call.step)
        return
    fields = {"base": call["CREATURE"], "count": call.get("COUNT", 1), "post": "post" in call}
    state = {"asleep": "natural"} if "asleep" in call else {"awareness": "distracted"} if "distracted" in call else {}
    stocking.stock(call.step, fields | state, call["SQUARE"], call.bestiary)
