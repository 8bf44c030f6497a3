"""An encounter as a scene: where everyone stands and how they are, without the turn order."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import yaml
from pydantic import BaseModel

from ambuscade.formats.scene.drawing import LINES, SQUARES
from ambuscade.model.battlemap import BattleMap, Fixtures, Lamp, Segment, Trap
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Entry, marks_of
from ambuscade.model.group import Group
from ambuscade.model.options import Options
from ambuscade.model.sheet import Sheet
from ambuscade.model.square import Square
from ambuscade.model.zone import Zone

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_DERIVED = ("initiative", "stealth", "perception", "passive_perception")


@dataclass(frozen=True)
class SceneFile:
    """`name` is safe as a file's name, and ends in .yaml or .zip."""

    name: str
    data: bytes


def write_scene(encounter: Encounter, picture: bytes | None, table_options: Options) -> SceneFile:
    """With a picture it is a zip, which opens just as a scene does."""
    stem = file_stem(encounter)
    picture_name = picture and f"map.{_ending(picture)}"
    text = _yaml(_heading(encounter, table_options), compact=False)
    if encounter.map:
        text += "map:\n" + _drawing(encounter.map, encounter.fixtures, picture_name or None)
    if encounter.creatures:
        text += _yaml({"creatures": list(_entries(encounter))}, compact=True)
    if not picture or not picture_name:
        return SceneFile(f"{stem}.yaml", text.encode())
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(f"{stem}.yaml", text, ZIP_DEFLATED)
        archive.writestr(picture_name, picture)
    return SceneFile(f"{stem}.zip", packed.getvalue())


def file_stem(encounter: Encounter) -> str:
    """Its name, made safe for a file. Windows keeps a few names for its devices."""
    stem = "-".join(re.findall(r"\w+", encounter.name.casefold()))[:60] or "scene"
    return f"{stem}-scene" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def _ending(picture: bytes) -> str:
    return {b"\x89P": "png", b"\xff\xd8": "jpg", b"RI": "webp", b"GI": "gif"}.get(picture[:2], "picture")


def _yaml(fields: dict[str, Any], *, compact: bool) -> str:
    style = None if compact else False
    return yaml.dump(fields, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, default_flow_style=style, width=116)


def _heading(encounter: Encounter, table_options: Options) -> dict[str, Any]:
    usual = (dict(Options()), dict(table_options))
    alarm = encounter.setting.alarm
    fields = {
        "name": encounter.name,
        "rules": encounter.rules,
        "notes": encounter.briefing.notes,
        "options": {name: value for name, value in encounter.options if any(value != one[name] for one in usual)},
        "light": encounter.setting.light,
        "quiet": encounter.setting.quiet,
        "alarm": alarm and (str(alarm.at) if alarm.at else not encounter.map),
        "goal": encounter.setting.goal and str(encounter.setting.goal),
        "plan": [encounter.creatures[number].name for number in encounter.plan if number in _staying(encounter)],
        "hints": dict(encounter.briefing.hints),
        "groups": {
            name: {"response": group.response} | ({"notes": group.notes} if group.notes else {})
            for name, group in encounter.groups.items()
            if group.notes or group.response != Group().response
        },
        "features": {name: _given(one) for name, one in encounter.features.items()},
    }
    return {field: value for field, value in fields.items() if value}


def _drawing(battlemap: BattleMap, fixtures: Fixtures, picture_name: str | None) -> str:
    """Written directly: it is only numbers and squares, and there may be 50,000 walls."""
    doors = set(battlemap.doors)
    lists = {
        **{kind: _polylines(getattr(battlemap, kind), join=kind != "doors") for kind in LINES},
        "open": _polylines(sorted(fixtures.open & doors), join=False),
        "locked": _polylines(sorted(fixtures.locked & doors), join=False),
        "secret_doors": [
            f"{{line: {_polylines([door.line], join=False)[0]}, dc: {door.dc}}}" for door in battlemap.secret_doors
        ],
        "lights": [_light(lamp, lamp not in fixtures.doused) for lamp in battlemap.lamps],
    }
    lines = [f"file: {picture_name}"] if picture_name else []
    lines.append(f"size: [{battlemap.width}, {battlemap.height}]")
    for kind, items in lists.items():
        if items:
            lines += [f"{kind}:", *(f"- {item}" for item in items)]
    for kind in SQUARES:
        if squares := getattr(battlemap, kind):
            lines.append(f"{kind}: [{', '.join(map(str, sorted(squares)))}]")
    if marks := {kind: items for kind, items in _map_marks(battlemap, fixtures).items() if items}:
        lines += _yaml(marks, compact=True).split("\n")[:-1]
    return "".join(f"  {line}\n" for line in lines)


def _map_marks(battlemap: BattleMap, fixtures: Fixtures) -> dict[str, list[dict[str, Any]]]:
    """A zone that a spell made ends with the spell, so it is no part of the scene."""
    return {
        "traps": [_trap(trap, fixtures) for trap in battlemap.traps],
        "notes": [{"at": str(note.at), "text": note.text} for note in battlemap.notes],
        "zones": [_zone(zone) for zone in fixtures.zones if (zone.caster, zone.follows, zone.ends_at) == (None,) * 3],
    }


def _trap(trap: Trap, fixtures: Fixtures) -> dict[str, Any]:
    state = {"found": trap.at in fixtures.found_traps, "spent": trap.at in fixtures.spent_traps}
    where = {"at": [str(square) for square in sorted(trap.squares)], "dc": trap.dc}
    return where | {name: True for name in state if state[name]} | {"action": _given(trap.action)}


def _zone(zone: Zone) -> dict[str, Any]:
    area, source, target, _ = zone.template
    size = f"{area.size} ft {area.shape}" + (f", {area.width} ft wide" if area.shape == "line" else "")
    where = {"at": str(source.at), "toward": str(target)} if zone.template.starts_at_source else {"at": str(target)}
    effect = _given(zone.effect.model_copy(update={"rounds": None, "follows": None}))
    return {"name": zone.name, "area": size, **where, **effect} | (
        {"action": _given(zone.action)} if zone.action else {}
    )


def _given(model: BaseModel) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True)


def _point(x: float, y: float) -> str:
    return f"[{str(x).removesuffix('.0')}, {str(y).removesuffix('.0')}]"


def _polylines(segments: Iterable[Segment], *, join: bool) -> list[str]:
    lines: list[list[str]] = []
    for segment in segments:
        start, end = _point(*segment[:2]), _point(*segment[2:])
        if join and lines and lines[-1][-1] == start:
            lines[-1].append(end)
        else:
            lines.append([start, end])
    return [f"[{', '.join(points)}]" for points in lines]


def _light(lamp: Lamp, lit: bool) -> str:
    at = lamp.square if (lamp.x % 1, lamp.y % 1) == (0.5, 0.5) else _point(lamp.x, lamp.y)
    return f"{{at: {at}, bright: {lamp.bright}, dim: {lamp.dim}{'' if lit else ', lit: false'}}}"


def _entries(encounter: Encounter) -> Iterator[dict[str, Any]]:
    """Creatures that one `count` made stay one entry while they are alike, so that they still form squads."""
    squares = _squares(encounter)
    kinds: set[str] = set()
    # An owner is written before what it owns.
    everyone = sorted(_staying(encounter).values(), key=lambda one: max(one.id, (one.owner or 0) + 0.5))
    for _, run in groupby(everyone, lambda one: (one.entry, one.sheet, _marks(one, encounter))):
        alike = list(run)
        first, at = alike[0], [squares[one.id] for one in alike if one.id in squares]
        numbered = [f"{first.kind} {number}" for number in range(1, len(alike) + 1)] == [one.name for one in alike]
        if len(alike) > 1 and numbered and len(at) in (0, len(alike)) and first.kind.casefold() not in kinds:
            where = {"at": [str(square) for square in at]} if at else {}
            yield {
                "name": first.kind,
                "count": len(alike),
                **_marks(first, encounter),
                **where,
                **_figures(first.sheet),
            }
        else:
            for one in alike:
                square = {"at": str(squares[one.id])} if one.id in squares else {}
                yield {"name": one.name, **_marks(one, encounter), **square, **_figures(one.sheet)}
        kinds.update(one.kind.casefold() for one in alike)


def _staying(encounter: Encounter) -> dict[int, Creature]:
    """A summoned creature leaves with its spell, so it is no part of the scene."""
    return {number: one for number, one in encounter.creatures.items() if not one.summoned_by}


def _squares(encounter: Encounter) -> dict[int, Square]:
    """A scene has one creature to a square, so a body gives way to whoever stands over it."""
    holders = {one.at: one.id for one in sorted(encounter.present, key=lambda one: not one.is_fallen) if one.at}
    waiting = {one.id: one.at for one in encounter.creatures.values() if one.reserve and one.at}
    return {number: square for square, number in holders.items()} | waiting


def _marks(creature: Creature, encounter: Encounter) -> dict[str, Any]:
    """A scene has nobody at 0 hit points, so the fallen are written unhurt."""
    owner = encounter.creatures.get(creature.owner or 0)
    fields = {
        **marks_of(creature),
        "owner": owner and owner.name,
        "patrol": [str(square) for square in creature.watch.patrol],
        "asleep": creature.asleep,
        "awareness": creature.watch.awareness,
        "wounds": creature.health.wounds if not creature.is_fallen and (creature.hp is None or creature.hp > 0) else 0,
        "effects": [effect.label for effect in creature.effects],
    }
    return {field: value for field, value in fields.items() if value and value != Entry.model_fields[field].default}


def _figures(sheet: Sheet) -> dict[str, Any]:
    """The fewest figures that give this sheet again."""
    figures = sheet.model_dump(mode="json", exclude_defaults=True) | {name: getattr(sheet, name) for name in _DERIVED}
    plain = {name: figures[name] for name in ("name", "dex", *_DERIVED) if name in figures}
    for name in reversed(_DERIVED):
        fewer = {other: value for other, value in plain.items() if other != name}
        if Sheet.of(fewer) == Sheet.of(plain):
            plain = fewer
            del figures[name]
    del figures["name"]
    return figures
