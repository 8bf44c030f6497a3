"""One creature's cells, as people type them, into its figures."""

import json
import re
from collections.abc import Iterable
from typing import Any

from ambuscade.formats.importers.draft import ACTIONS, RULED_SKILLS, SKILLS, Draft, challenge_text
from ambuscade.formats.importers.labelled import lists
from ambuscade.formats.importers.labelled.headers import Meaning
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.damage import defences_in
from ambuscade.formats.importers.prose.distances import MOVES, SENSES, in_feet, senses_in, speeds_in, unread
from ambuscade.formats.importers.prose.text import Entry, plain_signs
from ambuscade.formats.importers.prose.traits import is_noisy
from ambuscade.formats.text import LIKE_A_FORMULA
from ambuscade.model.abilities import SIZES
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import whole_number
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import one_line, slug
from ambuscade.rules.effects.features import FEATURES

MONSTERS = re.compile(r"\b(?:monsters?|npcs?|foes?|enem(?:y|ies)|villains?|hostiles?|bestiary|neutral)\b", re.I)
_TEXTS = ("name", "type", "alignment", "challenge", "hit_dice", "defenses")
_ALSO_LISTS = ("features", "traits", "legendary_actions")
_NOTHING = ("", "-", "--", "n/a", "na", "none", "null", "nil", "?")
_NO = (*_NOTHING, "no", "n", "false", "0", "normal", "✗", "☐")
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "☑")
_EDGES = {
    ("stealth", "d"): "noisy-armor",
    ("stealth", "a"): "stealth-advantage",
    ("initiative", "a"): "initiative-advantage",
}
_DATE = re.compile(r"0?([248])[-. ]Jan|Jan[-. ]0?([248])|\d{4}-01-0([248])|\d{4}-0([248])-01|0?1[-. ](Feb|Apr|Aug)")
_MONTHS = {"Feb": "2", "Apr": "4", "Aug": "8"}
_WITH_REMARKS = {"ac": "armour class", "hp": "hit points", "cmb": "CMB", "cmd": "CMD", "sr": "spell resistance"}
_DEFENCES = ("vulnerabilities", "resistances", "immunities", "condition_immunities")
_LISTS = {"scores": lists.read_scores, "spells": lists.read_spells, "slots": lists.read_slots}


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and LIKE_A_FORMULA.match(cell) else cell


def drafted(
    cells: Iterable[tuple[Meaning, str]], player: bool, entries: Iterable[Entry] = (), is_stat_block: bool = False
) -> Draft:
    """`entries` are the traits and actions that come apart from the cells."""
    draft = Draft({"features": [], "saves": {}, "skills": {}, "speeds": {}}, player, is_stat_block=is_stat_block)
    entries, defences = list(entries), dict.fromkeys(_DEFENCES, "")
    # A column of its own wins over a figure that is mentioned in another.
    by_directness = sorted(cells, key=lambda pair: pair[0].field in Sheet.model_fields)
    for meaning, cell in by_directness:
        field, value = meaning.field, plain_signs(one_line(as_typed(cell)))[:5000]
        if field in _TEXTS or field == "actions":
            draft.figures[field] = {"actions": _actions, "challenge": _challenge}.get(field, as_typed)(cell)
        elif field == "more":
            _more(draft, cell)
        elif value.casefold() in _NOTHING:
            continue
        elif field in (*lists.KINDS, "features") and (lists.is_prose(cell) or field not in _ALSO_LISTS):
            entries += lists.read_prose(draft, cell, lists.KINDS.get(field, "trait"))
        elif field in defences:
            defences[field] = value
        else:
            _read(draft, meaning, value)
            if field == "senses" and "unimpeded by magical darkness" in value.casefold():
                entries.insert(0, Entry("Devil's Sight", "", "trait"))
    _complete(draft, entries, defences)
    side = next((cell for meaning, cell in by_directness if meaning.field == "side" and cell), None)
    draft.player = not MONSTERS.search(side) if side else player and not draft.figures.get("challenge")
    return draft


def _complete(draft: Draft, entries: list[Entry], defences: dict[str, str]) -> None:
    figures = draft.figures
    if any(defences.values()):
        vulnerable, resistant, *immune = defences.values()
        figures |= {
            field: value for field, value in defences_in(vulnerable, resistant, "; ".join(immune)).items() if value
        }
    if dice := re.fullmatch(
        r"\(?(\d+d\d+(?:[+-]\d+)?)\)?", plain_signs(figures.get("hit_dice") or "").replace(" ", "")
    ):
        figures["hit_dice"] = dice[1]
    if draft.is_stat_block and (kind := str(figures.get("type") or "").lower()):
        size = "" if kind.startswith(SIZES) else figures.get("size", "")
        figures["type"] = (
            f"{size} {re.sub(r',(?![^(]*[)]).*', '', kind)}".strip().capitalize().replace("tiny ", "Tiny ")
        )
    if entries:
        draft.set_actions([action_in(*entry) for entry in entries[: ACTIONS + 1]], features=figures["features"])
    figures["features"] = list(dict.fromkeys(figures["features"]))


def _read(draft: Draft, meaning: Meaning, value: str) -> None:
    field, figures = meaning.field, draft.figures
    ability, _, part = field.partition("_")
    if field in ("features", "feats", "traits"):
        lists.read_features(draft, value, ids=field == "features")
    elif field in _LISTS:
        _LISTS[field](draft, value)
    elif field == "size":
        _size(draft, value)
    elif field == "dr":
        figures[field] = value.removeprefix("DR ")[:80]
    elif slug(field) in FEATURES:
        if value.casefold() in _YES or value.casefold().startswith(("dis", "adv")):
            figures["features"].append(slug(field))
        elif value.casefold() not in _NO:
            draft.ignored.append(f"`{value[:40]}` for {slug(field)}, which takes yes or no")
    elif field == "armor":
        figures["features"] += ["noisy-armor"] * is_noisy(value)
    elif field == "senses":
        figures |= _senses(draft, value)
    elif field in (*SENSES, *MOVES, "speed"):
        _distance(draft, meaning, value)
    elif field in ("saves", "skills", "speeds"):
        figures[field] |= lists.pairs(draft, field, value)
    elif ability in ABILITY_FIELDS and part == "save":
        figures["saves"][ability] = _number(value)
    elif ability in ABILITY_FIELDS and part == "modifier":
        figures[ABILITY_FIELDS[ability]] = _score(value)
    elif field in ("passive_insight", "passive_stealth"):
        figures[part] = number - 10 if isinstance(number := _number(value), int) else value
    elif field in ABILITY_FIELDS.values():
        figures[field] = _score(value) if re.match(r"-|\+[0-7]\b", value) else _number(value)
    elif field in Sheet.model_fields:
        figures[field] = _figure(draft, field, value)
    elif slug(field) in SKILLS:
        figures["skills"][slug(field)] = _number(value)


def _size(draft: Draft, value: str) -> None:
    word = value.casefold().partition(" ")[0]
    if size := next((size for size in SIZES if size.startswith(word)), None):
        draft.figures["size"] = size
    else:
        draft.ignored.append(f"the size `{value[:40]}`")


def _number(value: str) -> int | str:
    """What is not a number is passed on as it is, for the sheet to name and the GM to correct."""
    value = re.sub(r"^=(?=[+-]?\d+$)", "", value)
    if re.fullmatch(r"[1-9]\d{0,2}\.000", value):
        return f"{value[:-4]} or {value.replace('.', '')}"
    if re.fullmatch(r"[+-]?\d(?:\.\d{1,15})?[eE]\+?0?\d", value):
        value = f"{float(value):.10g}"
    try:
        return whole_number(re.sub(r"^([+-]?\d+),0{1,2}$", r"\1", value))
    except ValueError:
        return value


def _score(modifier: str) -> int | str:
    """The score in `+3 (17)`, or the even one that has that modifier."""
    number = _number(modifier)
    stated = re.search(r"\((\d\d?)\)", modifier)
    return number if isinstance(number, str) else int(stated[1]) if stated else 10 + 2 * number


def _figure(draft: Draft, field: str, value: str) -> int | str:
    figures = draft.figures
    edge = re.search(r"[ ,(]*\b(?:with )?(dis|adv|(?<=\()[da](?=\)))[a-z]*\.?\)?$", value[:80], re.I)
    feature = edge and _EDGES.get((field, edge[1][0].lower()))
    if edge and feature:
        figures["features"].append(feature)
        value = value[: edge.start()]
    elif edge:
        draft.ignored.append(f"the remark in `{value[:40]}`")
    if field in (*RULED_SKILLS, "initiative"):
        # `1d20+4`, and `14 (+4)`, where the passive score stands first.
        value = re.sub(r"(?i)^1?d20 ?(?=[+-])|^\d\d? ?\(([+-]\d\d?)\)$", r"\1", value)
    if field == "ac":
        figures["features"] += ["noisy-armor"] * is_noisy(value)
        for other, pattern in (("touch_ac", r"(?i)touch:? (\d+)"), ("flat_footed_ac", r"(?i)flat[ -]?footed:? (\d+)")):
            figures |= {other: int(found[1][:4])} if (found := re.search(pattern, value)) else {}
        value = re.sub(r"(?i)^ac ?|[,;] ?(?:touch|flat).*", "", value)
    if field == "hp":
        if dice := re.search(r"\((\d+d\d+(?:[+-]\d+)?)\)", value[:80].replace(" ", "")):
            figures.setdefault("hit_dice", dice[1])
        if wounded := re.fullmatch(r"-?\d+ ?/ ?(\d+)", value):
            draft.assumed.append("of two hit point figures, the second is the maximum")
            value = wounded[1]
        value = re.sub(r"(?i) ?hp$", "", value)
    return _leading(draft, field, value) if field in _WITH_REMARKS else _number(value)


def _leading(draft: Draft, field: str, value: str) -> int | str:
    """The usual figure stands first in `14, 11 while prone` and in `12 (15 with mage armor), 16 in bear form`."""
    number, first = _number(value), re.match(r"([+-]?\d{1,4})(?:[,;]? (?=\D)|[,;] )(?=.*[a-z]{3})", value, re.I)
    if isinstance(number, int) or not first:
        return number
    draft.assumed.append(f"{_WITH_REMARKS[field]} {first[1]}, for `{value[:60]}`")
    return int(first[1])


def _distance(draft: Draft, meaning: Meaning, value: str) -> None:
    field, figures = meaning.field, draft.figures
    value = re.sub(r"(?i)^yes\W{1,3}(\d[^()]*)\)?$", r"\1", value).replace("’", "'").replace("′", "'")
    feet: int | str = _number(value)
    if plain := re.fullmatch(r"(\d{1,4}(?:[.,]\d)?) ?(m|met[er]{2}s?|sq|squares?)?\.?", value, re.I):
        unit, distance = (plain[2] or meaning.unit)[:1].lower(), float(plain[1].replace(",", "."))
        feet = round(distance * 5) if unit == "s" else in_feet(distance, True) if unit == "m" else feet
    if field in SENSES and value.casefold() in _NO:
        feet = 0
    elif field == "darkvision" and value.casefold() in _YES:
        feet = 60
        draft.assumed.append("darkvision reaches 60 ft")
    elif field in SENSES and isinstance(feet, str):
        feet = senses_in(value).get(field, feet)
    elif field == "speed" and (isinstance(feet, str) or re.search("|".join(MOVES), value, re.I)):
        speeds = speeds_in(value)
        draft.ignored += [f"the speed `{part}`" for part in (unread(value) if speeds else [value[:40]])]
        if not speeds:
            return
        feet = speeds.pop("walk", 0)
        figures["speeds"] |= speeds
    if field not in MOVES:
        figures[field] = feet
    elif feet and value.casefold() not in _NO:
        figures["speeds"][field] = feet


def _senses(draft: Draft, value: str) -> dict[str, int]:
    senses = senses_in(value)
    if perception := re.search(r"(?<!passive )perception ([+-]\d\d?)", value, re.I):
        senses["perception"] = int(perception[1])
    if "darkvision" not in senses and "darkvision" in value.casefold().replace(" ", ""):
        senses["darkvision"] = 60
        draft.assumed.append("darkvision reaches 60 ft")
    if not senses and value.casefold() not in _NO:
        draft.ignored.append(f"the senses `{value[:40]}`")
    else:
        draft.ignored += [f"the sense `{part}`" for part in unread(value)]
    return senses


def _challenge(cell: str) -> str:
    """A spreadsheet program takes 1/4 for a day in January, or for the first of April."""
    if date := _DATE.match(cell):
        below = date[date.lastindex or 0]
        return f"1/{_MONTHS.get(below, below)}"
    cell = re.sub(r"(?i)^cr ?| ?\(.*|^[-—–].*", "", one_line(cell))
    return challenge_text(cell) if re.fullmatch(r"\d+\.\d+", cell) else as_typed(cell)


def _more(draft: Draft, cell: str) -> None:
    """An exported party's last column holds every field that has no column of its own."""
    fields = _actions(cell or "{}")
    if not isinstance(fields, dict):
        raise BadInput("its `More (JSON)` cell is damaged; clear it, or export the party again")
    draft.figures |= {name: value for name, value in fields.items() if name not in draft.figures}


def _actions(cell: str) -> Any:
    try:
        return json.loads(cell or "[]")
    except (ValueError, RecursionError):
        return cell
