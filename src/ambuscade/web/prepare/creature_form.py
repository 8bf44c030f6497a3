"""What a creature's form says, as a sheet and as marks. A form may hold any few of the fields."""

import re
from collections.abc import Mapping
from typing import Any

from ambuscade.formats.importers.draft import RULED_SKILLS
from ambuscade.model.dice_notation import formula
from ambuscade.model.entry import Entry
from ambuscade.model.errors import AmbuscadeError, BadField, BadInput
from ambuscade.model.fields import validated
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import one_line

Form = Mapping[str, Any]
MARKS = {
    "secret": "Secret",
    "reserve": "In reserve",
    "away": "Away",
    "post": "At its post",
    "expecting": "Expecting",
    "npc": "NPC",
}
"""The marks that are on or off, with their labels."""
_CHOSEN = ("side", "awareness", "lantern", "count")
_MAY_BE_UNKNOWN = ("hp", "ac")
_PRINTED = {
    "attack": re.compile(r"[^/]+(/\s*[-+−–]\d+\s*)+"),
    "damage": re.compile(r"[^/]+(/\s*(\d+[-–]20|[x×]\d)\s*)+"),
}


def sheet_from(form: Form, before: Sheet) -> Sheet:
    """Only what was changed counts as given, so that the figures which follow from it move too."""
    typed = {field: form[field] for field in Sheet.model_fields if field in form}
    given = {
        field: None if value == "" and field in _MAY_BE_UNKNOWN else value
        for field, value in typed.items()
        if _is_changed(value, getattr(before, field), field)
    }
    if saves := _group(form, "save"):
        given["saves"] = {ability: bonus for ability, bonus in saves.items() if str(bonus).strip()}
    if "has_actions" in form:
        given["actions"] = _actions(form)
    sheet = before.changed(given)
    for action in sheet.actions:
        if action.damage and action not in before.actions:
            _check_damage(action.name, action.damage)
    listed = {skill: getattr(sheet, skill) for skill in RULED_SKILLS if skill in sheet.skills}
    return sheet.changed({"skills": sheet.skills | listed})


def marks_from(form: Form) -> dict[str, Any]:
    """Where it stands in the scene, under a scene's names."""
    typed = {field: form[field] for field in (*MARKS, *_CHOSEN) if form.get(field, "") != ""}
    if "asleep" in form:
        typed["asleep"] = form["asleep"] or None
    entry = validated(Entry, typed)
    return {field: getattr(entry, field) for field in typed}


def _is_changed(typed: Any, old: Any, field: str) -> bool:
    if isinstance(old, tuple) and isinstance(typed, list):
        return set(map(str, typed)) != set(old)
    if isinstance(old, int) and field not in _MAY_BE_UNKNOWN and not str(typed).strip():
        return False
    return typed not in (str(old), f"{old:+}" if isinstance(old, int) else old)


def _group(form: Form, prefix: str) -> dict[str, Any]:
    return {field.partition(".")[2]: value for field, value in form.items() if field.startswith(f"{prefix}.")}


def _actions(form: Form) -> list[dict[str, Any]]:
    """From fields such as `action.3.damage`. A row with nothing typed in it is left out."""
    rows: dict[str, dict[str, Any]] = {}
    for key, value in _group(form, "action").items():
        row, _, field = key.partition(".")
        if value != "":
            rows.setdefault(row, {})[field] = value
    actions = [row for row in rows.values() if row.keys() - {"kind", "cost"}]
    if not all("name" in action for action in actions):
        raise BadField("Give each attack or trait a name.", "actions")
    for action in actions:
        _as_printed(action)
    return actions


def _as_printed(action: dict[str, Any]) -> None:
    """Pathfinder prints "+6/+1" and "1d4+1/19-20". The first figure is rolled, and the text keeps the rest."""
    for field, label in (("attack", "Full attack"), ("damage", "With its critical")):
        first, slash, _ = str(action.get(field, "")).partition("/")
        if slash and _PRINTED[field].fullmatch(action[field]):
            action["text"] = f"{action.get('text', '')} {label}: {action[field]}.".strip()
            action[field] = first


def _check_damage(name: str, damage: str) -> None:
    try:
        formula(damage)
    except AmbuscadeError as error:
        raise BadInput(f"{one_line(name)}: {error}") from None
