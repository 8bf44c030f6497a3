"""Entries into sheets, one by one, with the GM's corrections and a note of all that was assumed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ambuscade.formats.importers.draft import Candidate, Draft
from ambuscade.formats.importers.imported import Corrections, Found, Imported, Skipped
from ambuscade.model import limits
from ambuscade.model.entry import field_name
from ambuscade.model.errors import BadField, BadInput
from ambuscade.model.sheet import FIELD_ALIASES, Sheet
from ambuscade.model.words import folded, listed, one_line

ENTRIES = 5000
_ALL_ACTIONS = 100_000
_DEFAULTS = {
    "hp": "hit points are not tracked, since none are given",
    "speed": "speed is 30 ft",
}


def checked(file: Imported, candidates: list[Candidate], corrections: Corrections) -> Imported:
    """`file` brings the notes about the file as a whole. Its lines name their candidates by `where`."""
    if len(candidates) > ENTRIES:
        raise BadInput(f"a file can hold {ENTRIES:,} creatures at most; split it")
    values = {folded(key): fields for key, fields in corrections.values.items()}
    found: dict[str, Found] = {}
    skipped = []
    keys: set[str] = set()
    assumed: dict[str, list[str]] = defaultdict(list)
    ignored: dict[str, list[str]] = defaultdict(list)
    actions = 0
    keys_by_place = {}
    for candidate in candidates:
        key = one_line(candidate.name[: limits.NAME_LENGTH]) or candidate.where
        key = f"{key} ({candidate.where})" if folded(key) in keys else key
        keys.add(folded(key))
        keys_by_place[candidate.where] = key
        try:
            draft = candidate.read()
            sheet = _corrected(draft, values.get(folded(key), {}))
        except BadInput as error:
            field = str(error.path[0]) if isinstance(error, BadField) and error.path else ""
            skipped.append(Skipped(key, str(error) if candidate.where in key else f"{candidate.where}: {error}", field))
            continue
        if (actions := actions + len(sheet.actions)) > _ALL_ACTIONS:
            raise BadInput(f"a file can hold {_ALL_ACTIONS:,} traits and actions at most; split it")
        first = found.setdefault(folded(sheet.name), Found(key, sheet, draft.player, draft.given()))
        if first.sheet != sheet:
            skipped.append(Skipped(key, "an earlier entry has the same name; rename one of them", "name"))
            continue
        for notes, own in ((assumed, draft.assumed + _defaults(draft)), (ignored, draft.ignored)):
            for note in dict.fromkeys(own):
                notes[one_line(note)].append(sheet.name)
    return replace(
        file,
        creatures=tuple(found.values()),
        skipped=tuple(skipped),
        lines=tuple(replace(line, key=keys_by_place.get(line.key, "")) for line in file.lines),
        assumed=_notes(file.assumed, assumed),
        ignored=_notes(file.ignored, ignored),
    )


def _corrected(draft: Draft, typed: Mapping[str, Any]) -> Sheet:
    fields = {FIELD_ALIASES.get(field_name(name), field_name(name)): value for name, value in typed.items()}
    if (side := fields.pop("side", None)) is not None:
        if folded(str(side)) not in ("party", "foes"):
            raise BadField("`side`: use `party` or `foes`", "side")
        draft.player = folded(str(side)) == "party"
    fields = {name: None if value == "" and name in ("hp", "ac") else value for name, value in fields.items()}
    try:
        sheet: Sheet | None = draft.sheet()
    except BadField:
        if not fields:
            raise
        sheet = None
    draft.figures |= fields
    # Figures that follow from a corrected one move with it.
    return draft.sheet() if sheet is None else sheet.changed(fields) if fields else sheet


def _defaults(draft: Draft) -> list[str]:
    given = {name for name, value in draft.figures.items() if value not in (None, "")} | set(
        draft.figures.get("skills") or ()
    )
    notes = [note for name, note in _DEFAULTS.items() if name not in given]
    if draft.is_stat_block and "ac" not in given:
        notes.append("it has no armour class, since none could be read")
    if skills := draft.unknown_skills():
        notes.append(
            f"{listed(f'`{skill[:30]}`' for skill in skills)} is not Stealth, Perception or another known skill"
        )
    if draft.is_stat_block and "dex" in given:
        return notes
    from_dex = "the Dexterity modifier" if "dex" in given else "+0, since no Dexterity is given"
    notes += [f"{label} is {from_dex}" for label in ("initiative", "Stealth") if label.lower() not in given]
    if not given & {"perception", "passive_perception"}:
        notes.append("Perception is the Wisdom modifier" if "wisdom" in given else "passive Perception is 10")
    return notes


def _notes(of_file: tuple[str, ...], by_note: dict[str, list[str]]) -> tuple[str, ...]:
    of_creatures = (f"{listed(dict.fromkeys(names), most=5)}: {note}" for note, names in by_note.items())
    return (*dict.fromkeys(map(one_line, of_file)), *of_creatures)
