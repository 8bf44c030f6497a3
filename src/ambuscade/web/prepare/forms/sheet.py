"""What a creature's form says, as a sheet and as marks. A form may hold any few of the fields."""

from typing import Any

from ambuscade.formats.importers.draft import RULED_SKILLS
from ambuscade.model.entry import Entry
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import validated
from ambuscade.model.sheet import FIELD_ALIASES, Sheet
from ambuscade.model.uses import read_limit
from ambuscade.model.words import one_line
from ambuscade.web.prepare.forms.actions import actions_from
from ambuscade.web.prepare.forms.bonuses import bonuses_shown, read_bonuses
from ambuscade.web.prepare.forms.text import Form, changes_in, group, rows, shown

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
_LISTS = {"ac_parts": "The parts of AC", "skills": "Skills"}
_CHOSEN = ("side", "awareness", "lantern", "count")
_TABLES = {"save": "saves", "slot": "slots", "speed": "speeds", "skill": "skills", "line": "lines"}


def sheet_from(form: Form, before: Sheet) -> Sheet:
    """Only what was changed counts as given, so that the figures which follow from it move too."""
    given = changes_in({key: typed for key, typed in form.items() if key not in _LISTS}, before)
    given |= _lists(form, before)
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


def box_text(sheet: Sheet | None, field: str) -> str:
    """What one of a layout's boxes holds."""
    prefix, _, key = field.partition(".")
    if sheet and key:
        value = getattr(sheet, _TABLES[prefix]).get(key, "")
        return f"{value:+}" if prefix == "save" and value != "" else str(value)
    if sheet and field in _LISTS:
        bonuses = _other_skills(sheet) if field == "skills" else sheet.ac_parts
        return bonuses_shown(bonuses, is_name_first=field == "skills")
    return shown(sheet, field)


def _other_skills(sheet: Sheet) -> dict[str, int]:
    """Those with no box of their own."""
    return {key: bonus for key, bonus in sheet.skills.items() if not _has_a_box(key)}


def _has_a_box(skill: str) -> bool:
    return FIELD_ALIASES.get(skill.replace("-", "_"), skill) in RULED_SKILLS


def _lists(form: Form, before: Sheet) -> dict[str, Any]:
    """A skill that has a box of its own may be typed among the others too."""
    changed = (field for field in _LISTS if field in form and form[field] != box_text(before, field))
    given: dict[str, Any] = {field: read_bonuses(str(form[field]), _LISTS[field]) for field in changed}
    if "skills" in given:
        given |= {key.replace("-", "_"): bonus for key, bonus in given["skills"].items() if _has_a_box(key)}
        given["skills"] = {key: bonus for key, bonus in before.skills.items() if _has_a_box(key)} | given["skills"]
    return given


def spell_rows(sheet: Sheet) -> list[tuple[str, str, int | None]]:
    """Each spell with its uses, and any DC of its own. One with no uses takes a slot."""
    innate = ((name, one.uses or AT_WILL, one.dc) for name, one in sheet.innate.items())
    return [*((name, "", None) for name in sheet.spells), *innate]


def _spells(form: Form, before: Sheet) -> dict[str, Any]:
    spells, innate = [], {}
    for row in rows(form, "spell"):
        name, uses = (one_line(str(row.get(part, ""))) for part in ("name", "uses"))
        known = before.innate.get(name)
        if name and not uses and str(row.get("dc", "")).strip():
            raise BadInput(f"{name}: a spell that takes a slot has the sheet's DC. Give its uses, or no DC.")
        if name and not uses:
            spells.append(name)
        elif name:
            uses = "" if uses.casefold() == AT_WILL.casefold() else uses
            if uses and not read_limit(uses) and not (known and known.uses == uses):
                raise BadInput(f"{name}: write its uses as `2/Day` or `{AT_WILL}`, or leave them blank for a slot.")
            innate[name] = (dict(known) if known else {}) | {"uses": uses}
            innate[name] |= {"dc": str(row["dc"]).strip() or None} if "dc" in row else {}
    return {"spells": list(dict.fromkeys(spells)), "innate": innate}


def marks_from(form: Form) -> dict[str, Any]:
    """Where it stands in the scene, under a scene's names."""
    typed = {field: form[field] for field in (*MARKS, *_CHOSEN) if form.get(field, "") != ""}
    typed |= {field: form[field] or None for field in ("asleep", "group") if field in form}
    entry = validated(Entry, typed)
    return {field: getattr(entry, field) for field in typed}
