"""What a creature's form says, as a sheet and as marks. A form may hold any few of the fields."""

from typing import Any

from ambuscade.formats.importers.draft import RULED_SKILLS
from ambuscade.model.entry import Entry
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import validated
from ambuscade.model.sheet import Sheet
from ambuscade.model.uses import read_limit
from ambuscade.model.words import one_line
from ambuscade.web.prepare.forms.actions import actions_from
from ambuscade.web.prepare.forms.text import Form, changes_in, group, rows

MARKS = {
    "secret": "Secret",
    "reserve": "In reserve",
    "away": "Away",
    "post": "At its post",
    "expecting": "Expecting",
    "npc": "NPC",
}
"""The marks that are on or off, with their labels."""
AT_WILL = "At will"
_CHOSEN = ("side", "awareness", "lantern", "count")
_TABLES = {"save": "saves", "slot": "slots", "speed": "speeds", "skill": "skills"}


def sheet_from(form: Form, before: Sheet) -> Sheet:
    """Only what was changed counts as given, so that the figures which follow from it move too."""
    given = changes_in(form, before)
    for prefix, field in _TABLES.items():
        if typed := group(form, prefix):
            figures = {str(key): figure for key, figure in getattr(before, field).items()} | typed
            given[field] = {key: figure for key, figure in figures.items() if str(figure).strip()}
    if "has_actions" in form:
        given["actions"] = actions_from(form, before.actions)
    if "has_spells" in form:
        given |= _spells(form, before)
    sheet = before.changed(given)
    moved = (skill for skill in RULED_SKILLS if getattr(sheet, skill) != getattr(before, skill))
    listed = {skill: getattr(sheet, skill) for skill in moved if skill in sheet.skills}
    return sheet.changed({"skills": sheet.skills | listed})


def spell_rows(sheet: Sheet) -> list[tuple[str, str]]:
    """Each spell with its uses. One with none takes a slot."""
    return [(name, "") for name in sheet.spells] + [(name, one.uses or AT_WILL) for name, one in sheet.innate.items()]


def _spells(form: Form, before: Sheet) -> dict[str, Any]:
    spells, innate = [], {}
    for row in rows(form, "spell"):
        name, uses = (one_line(str(row.get(part, ""))) for part in ("name", "uses"))
        known = before.innate.get(name)
        if name and not uses:
            spells.append(name)
        elif name:
            uses = "" if uses.casefold() == AT_WILL.casefold() else uses
            if uses and not read_limit(uses) and not (known and known.uses == uses):
                raise BadInput(f"{name}: write its uses as `2/Day` or `{AT_WILL}`, or leave them blank for a slot.")
            innate[name] = (dict(known) if known else {}) | {"uses": uses}
    return {"spells": list(dict.fromkeys(spells)), "innate": innate}


def marks_from(form: Form) -> dict[str, Any]:
    """Where it stands in the scene, under a scene's names."""
    typed = {field: form[field] for field in (*MARKS, *_CHOSEN) if form.get(field, "") != ""}
    typed |= {field: form[field] or None for field in ("asleep", "group") if field in form}
    entry = validated(Entry, typed)
    return {field: getattr(entry, field) for field in typed}
