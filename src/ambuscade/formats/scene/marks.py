"""What a scene marks on its map besides lines and lights: secret doors, traps, notes and zones."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ambuscade.formats.scene.document import given, within
from ambuscade.model import limits
from ambuscade.model.action import Action
from ambuscade.model.battlemap import BattleMap, Note, Trap
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.errors import BadField, BadInput
from ambuscade.model.fields import Amount, Commas, Line, Name, Prose, Strict, validated
from ambuscade.model.reach import read_reach
from ambuscade.model.square import Body, NamedSquare, Square
from ambuscade.model.zone import Template, Zone


def _blocks(value: Any) -> Any:
    """`B2:D4` stands for every square from one corner to the other."""
    if not isinstance(value, list | tuple):
        return value
    squares: list[Square] = []
    for item in value:
        first, _, last = str(item).partition(":")
        one, other = Square.named(first), Square.named(last or first)
        (left, right), (top, bottom) = sorted((one.x, other.x)), sorted((one.y, other.y))
        if last and max(right, bottom) >= limits.MAP_SIDE:
            raise ValueError(f"{one}:{other} is off the map")
        squares += (Square(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
        if len(squares) > 2 * limits.MAP_SIDE**2:
            raise ValueError("these are more squares than a map has")
    return tuple(squares)


Squares = Annotated[tuple[NamedSquare, ...], BeforeValidator(_blocks), Commas]


class SecretDoorFields(Strict):
    line: Any = Field(description="Two points. Until it is found, it is a wall.")
    dc: Amount = Field(default=15, description="The Perception that finds it.")


class TrapFields(Strict):
    at: Squares = Field(min_length=1, description="Its squares, or a block such as `B2:B3`.")
    dc: Amount = Field(default=15, description="The Perception that finds it.")
    action: Any = Field(description="What it does, with a `name`, as a creature's action is written.")
    found: bool = Field(default=False, description="The party knows of it.")
    spent: bool = Field(default=False, description="It has been sprung or disarmed.")


class NoteFields(Strict):
    at: NamedSquare = Field(description="The square that it is pinned to.")
    text: Prose = Field(description="It comes up when the party first sees into that room.")


class ZoneFields(ZoneEffect):
    name: Name = Field(description="Such as `fog`.")
    area: Line = Field(description="Such as `20 ft sphere` or `30 ft cone`.")
    at: NamedSquare = Field(description="Its middle, or where a cone or a line starts.")
    toward: NamedSquare | None = Field(default=None, description="Where a cone or a line points.")
    action: Any = Field(default=None, description="What strikes a creature in it, as a creature's action is written.")


def on_map(square: Square, battlemap: BattleMap) -> Square:
    if not battlemap.holds(square):
        last = Square(battlemap.width - 1, battlemap.height - 1)
        raise BadInput(f"{square} is off the map, which runs from A1 to {last}")
    return square


def read_traps(listed: list[Any], battlemap: BattleMap) -> list[tuple[Trap, TrapFields]]:
    traps, taken = [], set[Square]()
    for index, typed in enumerate(listed):
        with within("traps", index):
            fields = validated(TrapFields, given(typed, "{at: B2, dc: 13, action: {name: Pit, damage: 2d6}}"))
            squares = frozenset(on_map(square, battlemap) for square in fields.at)
            if shared := squares & taken:
                raise BadField(f"`at`: another trap is already at {min(shared)}", "at")
            taken |= squares
            traps.append((Trap(squares, fields.dc, _action(fields.action)), fields))
    return traps


def read_notes(listed: list[Any], battlemap: BattleMap) -> tuple[Note, ...]:
    notes: dict[Square, Note] = {}
    for index, typed in enumerate(listed):
        with within("notes", index):
            fields = validated(NoteFields, given(typed, "{at: C3, text: The floor is wet.}"))
            if on_map(fields.at, battlemap) in notes:
                raise BadField(f"`at`: another note is already at {fields.at}", "at")
            notes[fields.at] = Note(fields.at, fields.text.strip())
    return tuple(notes.values())


def read_zones(listed: list[Any], battlemap: BattleMap) -> tuple[Zone, ...]:
    zones = []
    for index, typed in enumerate(listed):
        with within("zones", index):
            example = "{name: fog, area: 20 ft sphere, at: C3, obscures: heavily}"
            zones.append(_zone(index + 1, validated(ZoneFields, given(typed, example)), battlemap))
    return tuple(zones)


def _zone(number: int, fields: ZoneFields, battlemap: BattleMap) -> Zone:
    area = read_reach(fields.area).area
    if not area or area.size > limits.MAP_SIDE * 5:
        raise BadField("`area`: give its size and shape, such as `20 ft sphere`", "area")
    if area.shape in ("cone", "line") and fields.toward in (None, fields.at):
        raise BadField(f"a {area.shape} needs `toward`, the square that it points at")
    for unplaced in ("follows", "rounds"):
        if getattr(fields, unplaced):
            raise BadField(f"`{unplaced}`: a scene's zone stays where it is until you end it", unplaced)
    template = Template(area, Body(on_map(fields.at, battlemap)), on_map(fields.toward or fields.at, battlemap))
    effect = ZoneEffect(**{name: getattr(fields, name) for name in ZoneEffect.model_fields})
    return Zone(number, fields.name, template, effect, None if fields.action is None else _action(fields.action))


def _action(typed: Any) -> Action:
    with within("action"):
        return validated(Action, given(typed, "{name: Pit, save: dex, dc: 13, damage: 2d6 bludgeoning}"))
