"""One creature's cells, as people type them, into its figures."""

import json
import re
from collections.abc import Iterable
from typing import Any

from ambuscade.formats.importers.draft import RULED_SKILLS, SKILLS, Draft, challenge_text
from ambuscade.formats.importers.prose.distances import MOVES, SENSES, in_feet, senses_in, speeds_in
from ambuscade.formats.importers.prose.text import plain_signs
from ambuscade.formats.importers.prose.traits import features_of, is_noisy
from ambuscade.formats.importers.spreadsheet.headers import Meaning
from ambuscade.formats.text import LIKE_A_FORMULA
from ambuscade.model.errors import BadInput
from ambuscade.model.fields import whole_number
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import one_line, slug
from ambuscade.rules.effects.features import FEATURES

MONSTERS = re.compile(r"\b(?:monsters?|npcs?|foes?|enem(?:y|ies)|villains?|hostiles?|bestiary|neutral)\b", re.I)
_TEXTS = ("name", "type", "challenge", "hit_dice", "defenses")
_NOTHING = ("", "-", "--", "n/a", "na", "none", "null", "nil", "?")
_NO = (*_NOTHING, "no", "n", "false", "0", "normal", "✗", "☐")
_YES = ("yes", "y", "true", "x", "1", "✓", "✔", "☑")
_PAIR = re.compile(r"(.*?[^\s:=])[:=]?(?: ?([+-] ?\d{1,4})| (\d{1,5}))(?: ?ft\.?)?")
_EDGES = {
    ("stealth", "d"): "noisy-armor",
    ("stealth", "a"): "stealth-advantage",
    ("initiative", "a"): "initiative-advantage",
}
_DATE = re.compile(r"0?([248])[-. ]Jan|Jan[-. ]0?([248])|\d{4}-01-0([248])|\d{4}-0([248])-01|0?1[-. ](Feb|Apr|Aug)")
_MONTHS = {"Feb": "2", "Apr": "4", "Aug": "8"}
_SAVES = {"for": "con", "ref": "dex", "wil": "wis"} | {str(ability): ability for ability in ABILITY_FIELDS}


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and LIKE_A_FORMULA.match(cell) else cell


def drafted(cells: Iterable[tuple[Meaning, str]], player: bool) -> Draft:
    draft = Draft({"features": [], "saves": {}, "skills": {}, "speeds": {}}, player, is_stat_block=False)
    # A column of its own wins over a figure that is mentioned in another.
    by_directness = sorted(cells, key=lambda pair: pair[0].field in Sheet.model_fields)
    for meaning, cell in by_directness:
        if meaning.field in _TEXTS or meaning.field == "actions":
            draft.figures[meaning.field] = {"actions": _actions, "challenge": _challenge}.get(meaning.field, as_typed)(
                cell
            )
        elif meaning.field == "more":
            _more(draft, cell)
        elif (value := plain_signs(one_line(as_typed(cell)))[:5000]).casefold() not in _NOTHING:
            _read(draft, meaning, value)
    draft.figures["features"] = list(dict.fromkeys(draft.figures["features"]))
    side = next((cell for meaning, cell in by_directness if meaning.field == "side" and cell), None)
    draft.player = not MONSTERS.search(side) if side else player and not draft.figures.get("challenge")
    return draft


def _read(draft: Draft, meaning: Meaning, value: str) -> None:
    field, figures = meaning.field, draft.figures
    ability, _, part = field.partition("_")
    if field in ("features", "feats"):
        _features(draft, value, ids=field == "features")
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
        figures[field] |= _pairs(draft, field, value)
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
        value = re.sub(r"(?i)^ac ?|[,;] ?(?:touch|flat).*", "", value)
    if field == "hp":
        if dice := re.search(r"\((\d+d\d+(?:[+-]\d+)?)\)", value[:80].replace(" ", "")):
            figures.setdefault("hit_dice", dice[1])
        if wounded := re.fullmatch(r"-?\d+ ?/ ?(\d+)", value):
            draft.assumed.append("of two hit point figures, the second is the maximum")
            value = wounded[1]
        value = re.sub(r"(?i) ?hp$", "", value)
    return _number(value)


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
    elif field == "speed" and re.search("walk|" + "|".join(MOVES), value, re.I) and (speeds := speeds_in(value)):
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
    return senses


def _items(value: str) -> list[str]:
    return [item.strip() for item in re.split("[,;|]", value)[:100] if item.strip()]


def _features(draft: Draft, value: str, ids: bool) -> None:
    for item in _items(value):
        name = slug(item).replace("armour", "armor")
        known = [name] if name in FEATURES and (ids or name != "lucky") else features_of(item)
        if not known and ids and item == name and len(item) <= 80:
            known = [item]
            draft.assumed.append(f"`{item}` is a feature that a scene will define")
        if not known:
            draft.ignored.append(f"`{item[:40]}`, which the rules do not use")
        draft.figures["features"] += known


def _pairs(draft: Draft, field: str, value: str) -> dict[str, int]:
    """`Dex +5, Con +2`."""
    pairs = {}
    for item in _items(value):
        pair = _PAIR.fullmatch(item[:100])
        name = pair and (_SAVES.get(pair[1][:3].lower()) if field == "saves" else slug(pair[1]))
        if pair and name:
            pairs[name] = whole_number(pair[2] or pair[3])
        else:
            draft.ignored.append(f"`{item[:40]}` among its {field}")
    return pairs


def _challenge(cell: str) -> str:
    """A spreadsheet program takes 1/4 for a day in January, or for the first of April."""
    if date := _DATE.match(cell):
        below = date[date.lastindex or 0]
        return f"1/{_MONTHS.get(below, below)}"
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
