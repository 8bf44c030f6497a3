"""The party as a CSV file, which a spreadsheet program opens safely and the importer reads back unchanged."""

import csv
import io
import json
from collections.abc import Iterable, Mapping

from ambuscade.formats.text import LIKE_A_FORMULA
from ambuscade.model.sheet import Sheet

_ALWAYS = {
    "Name": "name",
    "Max HP": "hp",
    "AC": "ac",
    "Initiative Bonus": "initiative",
    "Stealth": "stealth",
    "Perception": "perception",
    "Passive Perception": "passive_perception",
    "Insight": "insight",
    "Deception": "deception",
    "Performance": "performance",
    "Speed": "speed",
    "Darkvision": "darkvision",
    "Str Score": "strength",
    "Dex Score": "dex",
    "Con Score": "con",
    "Int Score": "intelligence",
    "Wis Score": "wisdom",
    "Cha Score": "charisma",
    "Features": "features",
}
_WHEN_USED = {
    "Blindsight": "blindsight",
    "Tremorsense": "tremorsense",
    "Truesight": "truesight",
    "Other Speeds": "speeds",
    "Saves": "saves",
    "Skills": "skills",
    "Creature Type": "type",
    "Challenge": "challenge",
    "Hit Dice": "hit_dice",
    "Defenses": "defenses",
    "Legendary Actions": "legendary_actions",
    "Actions (JSON)": "actions",
}


def party_csv(party: Iterable[Sheet]) -> bytes:
    sheets = list(party)
    used = {header: field for header, field in _WHEN_USED.items() if any(getattr(one, field) for one in sheets)}
    columns = _ALWAYS | used
    # A challenge rating would otherwise mark its row as a monster's.
    side = ["party"] if "Challenge" in used else []
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    more = [_the_rest(sheet) for sheet in sheets]
    writer.writerow([*columns, *(["Side"] if side else []), *(["More (JSON)"] if any(more) else [])])
    for sheet, rest in zip(sheets, more, strict=True):
        writer.writerow([*(_cell(sheet, field) for field in columns.values()), *side, *([rest] if any(more) else [])])
    # Without the byte-order mark, Excel garbles accented names.
    return text.getvalue().encode("utf-8-sig")


def party_template() -> bytes:
    """The headers alone. Any column but Name can be left empty."""
    return party_csv(())


def _the_rest(sheet: Sheet) -> str:
    """The figures that have no column of their own."""
    rest = sheet.model_dump(mode="json", exclude_defaults=True, exclude={*_ALWAYS.values(), *_WHEN_USED.values()})
    return json.dumps(rest, ensure_ascii=False) if rest else ""


def _cell(sheet: Sheet, field: str) -> int | str:
    value = getattr(sheet, field)
    if isinstance(value, int):
        return value
    if field == "actions":
        actions = [action.model_dump(mode="json", exclude_defaults=True) for action in sheet.actions]
        return json.dumps(actions, ensure_ascii=False) if actions else ""
    if isinstance(value, Mapping):
        value = [f"{name} {number}" if field == "speeds" else f"{name} {number:+}" for name, number in value.items()]
    text = ", ".join(value) if isinstance(value, list | tuple) else value or ""
    return f"'{text}" if LIKE_A_FORMULA.match(text) else text
