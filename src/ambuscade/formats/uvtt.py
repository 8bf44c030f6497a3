"""Reads a Universal VTT map, or a plain picture as a map without walls."""

import base64
import codecs
import json
import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ambuscade.formats import pictures
from ambuscade.geometry.mending import bridges, tidied, without_doubles
from ambuscade.model import limits
from ambuscade.model.battlemap import BattleMap, Fixtures, Lamp, Segment
from ambuscade.model.errors import BadInput
from ambuscade.model.square import FEET_PER_SQUARE

Point = tuple[float, float]
PortalKind = Literal["doors", "windows", "ask"]
"""What a portal with `closed: false` is. Dungeondraft means a window, and Arkenforge an open door."""

_NOT_A_MAP = "This is not a map. Use a Universal VTT file (.dd2vtt, .uvtt or .df2vtt), or a PNG, JPEG or WebP picture."
_MOST_VALUES = 40 * limits.WALLS


@dataclass(frozen=True)
class MapFile:
    """`map.picture` is the key of `picture`. `notes` tell the GM what was assumed."""

    map: BattleMap
    fixtures: Fixtures
    picture: bytes | None
    notes: tuple[str, ...]


class NeedsWidth(BadInput):
    """A plain picture does not say how large its squares are."""

    def __init__(self, pixels: tuple[int, int]) -> None:
        super().__init__("This is a plain picture, so it needs its width in squares.")
        self.pixels = pixels


class NeedsPortalKind(BadInput):
    def __init__(self, count: int) -> None:
        super().__init__("The file does not say whether its open portals are doors or windows.")
        self.count = count


class Margins(NamedTuple):
    """The pixels round a picture's grid."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


NO_MARGINS = Margins()


def read_map(
    data: bytes, width_in_squares: int | None = None, *, margins: Margins = NO_MARGINS, portals: PortalKind = "doors"
) -> MapFile:
    """`width_in_squares` and `margins` are used only for a plain picture."""
    if len(data) > limits.MAP_FILE_BYTES:
        raise BadInput(f"The map file is over {limits.MAP_FILE_BYTES // limits.MEGABYTE} MB. Export a smaller one.")
    if data[:1000].lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16 + b"\0 \t\r\n").startswith(b"{"):
        return _universal(_parsed(data), portals)
    return _plain(data, width_in_squares, margins)


def _plain(data: bytes, width: int | None, margins: Margins) -> MapFile:
    try:
        across, down = pictures.size_of(data)
    except pictures.NotAPicture:
        raise BadInput(_NOT_A_MAP) from None
    if width is None:
        raise NeedsWidth((across, down))
    left, top, right, bottom = box = margins.left, margins.top, across - margins.right, down - margins.bottom
    if min(margins) < 0 or right <= left or bottom <= top:
        raise BadInput(f"Those margins do not fit the picture, which is {across} by {down} pixels.")
    height = max(1, math.ceil(width * (bottom - top) / (right - left) - 0.25))
    _check_size(width, height)
    picture = pictures.fitted(data, width, height, keep_shape=True, crop=box if any(margins) else None)
    note = "A plain picture has no walls, so everyone on it is in sight until you draw some."
    return MapFile(BattleMap(width, height, picture=pictures.key_of(picture)), Fixtures(), picture, (note,))


def _parsed(data: bytes) -> dict[str, Any]:
    # Parsing takes many times the memory of the text, so the values are counted first.
    if sum(data.count(mark) for mark in (b",", b"[", b"{")) > _MOST_VALUES:
        raise BadInput(f"The map file holds far too much. A map can have {limits.WALLS:,} wall segments.")
    try:
        document: dict[str, Any] = json.loads(data)
    except (ValueError, RecursionError):
        raise BadInput("The map file is damaged or cut short. Export or download it again.") from None
    if not isinstance(document.get("resolution"), dict):
        raise BadInput(_NOT_A_MAP)
    return document


def _universal(document: dict[str, Any], portals: PortalKind) -> MapFile:
    resolution = document["resolution"]
    across, down = _point(resolution.get("map_size"), "map_size")
    width, height = math.ceil(across - 0.01), math.ceil(down - 0.01)
    _check_size(width, height)
    origin = _point(resolution.get("map_origin") or {"x": 0, "y": 0}, "map_origin")
    notes = []

    walls = tidied(_polylines(document, "line_of_sight", origin), width, height)
    objects = tidied(_polylines(document, "objects_line_of_sight", origin), width, height)
    if objects and not walls:
        walls, objects = objects, ()
        notes.append("The file has objects but no walls, so its objects are taken as walls.")
    shut, ajar = (tidied(doors, width, height) for doors in _portals(document, origin))
    if len(walls) + len(objects) + len(shut) + len(ajar) > limits.WALLS:
        raise BadInput(f"The map has over {limits.WALLS:,} wall segments. Export a smaller part of it.")
    doors = without_doubles(shut + ajar)
    opened = frozenset(doors) - frozenset(shut)
    if opened and portals == "ask":
        raise NeedsPortalKind(len(opened))
    if walls or doors:
        walls += bridges(walls + doors)[: limits.WALLS - len(walls) - len(objects) - len(doors)]
    else:
        notes.append("The file has no walls, so everyone on it is in sight until you draw some.")

    windows: tuple[Segment, ...] = ()
    if portals == "windows":
        windows, doors = (tuple(one for one in doors if (one in opened) == is_open) for is_open in (True, False))
        opened = frozenset()
    elif opened:
        notes.append(f"Open portals are taken as open doors ({len(opened)}). Right-click one to call it a window.")

    map = BattleMap(width, height, walls, objects, doors, windows, lamps=_lamps(document, origin, width, height))
    picture = None
    if document.get("image"):
        picture = pictures.fitted(_image(document.pop("image")), width, height, keep_shape=down != height)
        map = replace(map, picture=pictures.key_of(picture))
    return MapFile(map, Fixtures(open=opened), picture, tuple(notes))


def _check_size(width: int, height: int) -> None:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise BadInput(f"The map would be {width} by {height} squares. Each side must be from 1 to {limits.MAP_SIDE}.")


def _polylines(document: dict[str, Any], field: str, origin: Point) -> list[Segment]:
    return [
        (*start, *end)
        for line in _list(document.get(field), field)
        for start, end in pairwise(_point(point, field, origin) for point in _list(line, field))
    ]


def _portals(document: dict[str, Any], origin: Point) -> tuple[list[Segment], list[Segment]]:
    shut: list[Segment] = []
    ajar: list[Segment] = []
    for portal in _list(document.get("portals"), "portals"):
        bounds = _list(_field(portal, "bounds", "portals"), "portals")
        if len(bounds) < 2:
            raise _unreadable("portals", "a door needs two ends")
        door = (*_point(bounds[0], "portals", origin), *_point(bounds[-1], "portals", origin))
        (shut if portal.get("closed", True) else ajar).append(door)
    return shut, ajar


def _lamps(document: dict[str, Any], origin: Point, width: int, height: int) -> tuple[Lamp, ...]:
    lamps: dict[Lamp, None] = {}
    for light in _list(document.get("lights"), "lights"):
        x, y = _point(_field(light, "position", "lights"), "lights", origin)
        dim = min(_number(_field(light, "range", "lights"), "lights"), 2 * limits.MAP_SIDE) * FEET_PER_SQUARE
        if 0 <= x <= width and 0 <= y <= height and dim > 0:
            x, y = round(min(x, width - 0.001), 3), round(min(y, height - 0.001), 3)
            lamps[Lamp(x, y, round(dim / 2), round(dim))] = None
    if len(lamps) > limits.LAMPS:
        raise BadInput(f"The map has over {limits.LAMPS:,} lights. Export a smaller part of it.")
    return tuple(lamps)


def _image(text: Any) -> bytes:
    try:
        return base64.b64decode(text.partition(",")[2] if text.startswith("data:") else text)
    except (ValueError, AttributeError):
        raise _unreadable("image", "it is not base64") from None


def _point(value: Any, where: str, origin: Point = (0, 0)) -> Point:
    return _number(_field(value, "x", where), where) - origin[0], _number(_field(value, "y", where), where) - origin[1]


def _field(value: Any, name: str, where: str) -> Any:
    if not isinstance(value, dict) or name not in value:
        raise _unreadable(where, f"`{name}` is missing")
    return value[name]


def _list(value: Any, where: str) -> list[Any]:
    if not isinstance(value, list | None):
        raise _unreadable(where, "it should hold a list")
    return value or []


def _number(value: Any, where: str) -> float:
    if type(value) not in (int, float) or not abs(value) < 1e9:
        raise _unreadable(where, "it holds something that is not a usable number")
    return float(value)


def _unreadable(where: str, why: str) -> BadInput:
    return BadInput(f"The map's `{where}` cannot be read: {why}. Export the map again.")
