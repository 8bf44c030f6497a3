"""A scene's `map`: a file, a drawing, or a file with more drawn on it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from ambuscade.formats.scene.document import given, within
from ambuscade.formats.scene.marks import SecretDoorFields, Squares, on_map, read_notes, read_traps, read_zones
from ambuscade.model import limits
from ambuscade.model.battlemap import BattleMap, Fixtures, Lamp, SecretDoor, Segment
from ambuscade.model.errors import BadField, BadInput
from ambuscade.model.fields import Feet, Line, Strict, Whole, validated, whole_number
from ambuscade.model.square import Square
from ambuscade.model.words import one_line

LINES = ("walls", "objects", "doors", "windows")
SQUARES = ("cover", "hazards", "difficult")

FindFile = Callable[[str], bytes]
Side = Annotated[int, Field(ge=1, le=limits.MAP_SIDE), Whole]


class Drawing(Strict):
    file: Line | None = Field(default=None, description="A Universal VTT file or a picture, beside the scene.")
    width: Side | None = Field(default=None, description="A plain picture's width in squares.")
    size: Any = Field(default=None, description="`[columns, rows]`.")
    walls: list[Any] = Field(default=[], description="Lines of points. They block sight and movement.")
    objects: list[Any] = Field(default=[], description="Lines that block only sight.")
    windows: list[Any] = Field(default=[], description="Lines that block only movement.")
    doors: list[Any] = Field(default=[], description="Lines of two points. A door starts closed.")
    open: list[Any] = Field(default=[], description="Doors that start open.")
    locked: list[Any] = Field(default=[], description="Doors that start locked.")
    secret_doors: list[Any] = Field(default=[], max_length=limits.MARKS, description="Each has a `line` and a `dc`.")
    cover: Squares = Field(default=(), description="Squares to hide in, or blocks such as `B2:D4`.")
    hazards: Squares = Field(default=(), description="Squares that no watcher wanders or is lured into.")
    difficult: Squares = Field(default=(), description="Squares that cost double to enter.")
    traps: list[Any] = Field(default=[], max_length=limits.MARKS, description="Each has `at`, `dc` and an `action`.")
    notes: list[Any] = Field(default=[], max_length=limits.MARKS, description="Each has `at` and `text`.")
    zones: list[Any] = Field(default=[], max_length=limits.MARKS, description="Fog, darkness, silence and the like.")
    lights: list[Any] = Field(default=[], max_length=limits.LAMPS, description="Each has `at`, `bright` and `dim`.")


class Light(Strict):
    at: Any = Field(description="A square, or a point.")
    bright: Feet | None = Field(default=None, description="The bright radius in feet; half of `dim` by default.")
    dim: Feet | None = Field(default=None, description="The dim radius in feet; twice `bright` by default.")
    lit: bool = Field(default=True, description="False for one that has been put out.")


def read_drawing(fields: Any, find_file: FindFile) -> tuple[BattleMap, Fixtures, bytes | None, tuple[str, ...]]:
    """The map, its doors' and lamps' state, its picture, and what was mended in its file."""
    drawing = validated(Drawing, given({"file": fields} if isinstance(fields, str) else fields, "size: [10, 5]"))
    base, fixtures, picture, notes = _base(drawing, find_file)
    lines = {kind: (*getattr(base, kind), *_segments(drawing, kind, base)) for kind in LINES}
    if sum(map(len, lines.values())) > limits.WALLS:
        raise BadField(f"a map holds {limits.WALLS:,} wall segments at most", "walls")
    doors = {_ends(door): door for door in lines["doors"]}
    opened, locked = (
        {doors.setdefault(_ends(door), door) for door in _segments(drawing, state, base)}
        for state in ("open", "locked")
    )
    if opened & locked:
        raise BadField("`locked`: a door cannot be both open and locked", "locked")
    lamps = dict(_lamps(drawing, base))
    if len(base.lamps) + len(lamps) > limits.LAMPS:
        raise BadField(f"a map holds {limits.LAMPS:,} lights at most", "lights")
    traps = read_traps(drawing.traps, base)
    battlemap = replace(
        base,
        walls=lines["walls"],
        objects=lines["objects"],
        doors=tuple(doors.values()),
        windows=lines["windows"],
        lamps=(*base.lamps, *lamps),
        cover=base.cover | _squares(drawing, "cover", base),
        hazards=base.hazards | _squares(drawing, "hazards", base),
        difficult=_squares(drawing, "difficult", base),
        traps=tuple(trap for trap, _ in traps),
        notes=read_notes(drawing.notes, base),
    )
    battlemap = _with_secret_doors(battlemap, drawing.secret_doors)
    fixtures = Fixtures(
        open=(fixtures.open | opened) - locked,
        locked=fixtures.locked | locked,
        doused=fixtures.doused | {lamp for lamp, lit in lamps.items() if not lit},
        found_traps=frozenset(trap.at for trap, fields in traps if fields.found),
        spent_traps=frozenset(trap.at for trap, fields in traps if fields.spent),
        zones=read_zones(drawing.zones, base),
    )
    return battlemap, fixtures.on(battlemap), picture, notes


def _with_secret_doors(battlemap: BattleMap, listed: list[Any]) -> BattleMap:
    for index, typed in enumerate(listed):
        # Geometry is slow to load, and most scenes have no secret door.
        from ambuscade.geometry.secret_doors import with_secret_door

        with within("secret_doors", index):
            door = validated(SecretDoorFields, given(typed, "{line: [[5, 2], [5, 3]], dc: 15}"))
            ends = [_point(point, battlemap) for point in door.line] if isinstance(door.line, list) else []
            if len(ends) != 2 or ends[0] == ends[1]:
                raise BadField("`line`: give two points, such as [[5, 2], [5, 3]]", "line")
        battlemap = with_secret_door(battlemap, SecretDoor((*ends[0], *ends[1]), door.dc))
    return battlemap


def _base(drawing: Drawing, find_file: FindFile) -> tuple[BattleMap, Fixtures, bytes | None, tuple[str, ...]]:
    with within("size"):
        size = None if drawing.size is None else _size(drawing.size)
    if not drawing.file:
        if not size:
            raise BadField("a map needs a `file`, or a `size` such as [10, 5]")
        return BattleMap(*size), Fixtures(), None, ()
    # Geometry and pictures are slow to load, and most scenes need neither.
    from ambuscade.formats.uvtt import read_map

    with within("file"):
        found = read_map(find_file(drawing.file), size[0] if size else drawing.width)
    battlemap = found.map
    if size and size != (battlemap.width, battlemap.height):
        if battlemap != BattleMap(size[0], battlemap.height, picture=battlemap.picture):
            raise BadField(f"`size`: the file's map is [{battlemap.width}, {battlemap.height}]; remove this", "size")
        battlemap = replace(battlemap, height=size[1])
    return battlemap, found.fixtures, found.picture, found.notes


def _size(value: Any) -> tuple[int, int]:
    sides = value.casefold().replace("×", "x").replace(",", "x").split("x") if isinstance(value, str) else value
    if not isinstance(sides, list) or len(sides) != 2:
        raise BadInput("give the columns and the rows, such as [10, 5]")
    width, height = map(whole_number, sides)
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise BadInput(f"a map has from 1 to {limits.MAP_SIDE} squares each way")
    return width, height


def _point(value: Any, battlemap: BattleMap) -> tuple[float, float]:
    try:
        x, y = map(float, value if isinstance(value, list) else ())
    except (TypeError, ValueError):
        raise BadInput(f"`{one_line(str(value))[:40]}` is not a point; write two numbers, such as [5, 2]") from None
    if not (0 <= x <= battlemap.width and 0 <= y <= battlemap.height):
        raise BadInput(
            f"[{x:g}, {y:g}] is off the map, which runs from [0, 0] to [{battlemap.width}, {battlemap.height}]"
        )
    return x, y


def _segments(drawing: Drawing, kind: str, battlemap: BattleMap) -> list[Segment]:
    segments: list[Segment] = []
    for index, line in enumerate(getattr(drawing, kind)):
        with within(kind, index):
            if not isinstance(line, list) or len(line) < 2 or not isinstance(line[0], list):
                raise BadInput("each is a line of two points or more, so one alone is written [[[5, 0], [5, 2]]]")
            points = [_point(point, battlemap) for point in line]
        segments.extend((*start, *end) for start, end in pairwise(points) if start != end)
    return segments


def _ends(door: Segment) -> frozenset[tuple[float, float]]:
    return frozenset((door[:2], door[2:]))


def _squares(drawing: Drawing, kind: str, battlemap: BattleMap) -> frozenset[Square]:
    for index, square in enumerate(getattr(drawing, kind)):
        with within(kind, index):
            on_map(square, battlemap)
    return frozenset(getattr(drawing, kind))


def _lamps(drawing: Drawing, battlemap: BattleMap) -> Iterator[tuple[Lamp, bool]]:
    for index, fields in enumerate(drawing.lights):
        with within("lights", index):
            light = validated(Light, given(fields, "{at: H3, bright: 20, dim: 40}"))
            if isinstance(light.at, str):
                square = on_map(Square.named(light.at), battlemap)
                x, y = square.x + 0.5, square.y + 0.5
            else:
                x, y = _point(light.at, battlemap)
            if light.bright is None and light.dim is None:
                raise BadInput("give its radius in feet, such as `bright: 20`")
            bright = (light.dim or 0) // 2 if light.bright is None else light.bright
            dim = 2 * bright if light.dim is None else light.dim
            if dim < bright:
                raise BadInput(f"`dim` is measured from the light too, so it should be {bright} or more")
        yield Lamp(x, y, bright, dim), light.lit
