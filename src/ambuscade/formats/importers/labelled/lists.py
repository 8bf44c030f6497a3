"""Cells that hold a list or prose: features, bonuses, defences, spells, and traits and actions in sentences."""

import re

from ambuscade.formats.importers.draft import ABILITY_NAMES, Draft
from ambuscade.formats.importers.prose.entries import entries_in
from ambuscade.formats.importers.prose.spells import spell_name
from ambuscade.formats.importers.prose.text import CONDITIONS, Entry
from ambuscade.formats.importers.prose.traits import features_of
from ambuscade.model.fields import whole_number
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import one_line, slug
from ambuscade.rules.effects.features import EFFECTS, FEATURES

KINDS = {
    "traits": "trait",
    "attacks": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "lair_actions": "lair",
}
"""The fields that may hold sentences, and the kind of action that these make."""
_PAIR = re.compile(r"(.*?[^\s:=])[:=]?(?: ?([+-] ?\d{1,4})| (\d{1,5}))(?: ?ft\.?)?\.?(?: ?\(.*)?")
_SAVES = {"for": "con", "ref": "dex", "wil": "wis"} | {str(ability): ability for ability in ABILITY_FIELDS}
_SENTENCE = re.compile(r"[\w)*>][.:][*\s]+(?:<[^<>]{1,20}>\s*)*\S+ \S+ \S|\w \w+ \w+ \w+\.(?:\s|<|$)")


def is_prose(cell: str) -> bool:
    return bool(_SENTENCE.search(cell[:2000]))


def read_prose(draft: Draft, cell: str, kind: str) -> list[Entry]:
    if not (entries := entries_in(cell, kind)):
        draft.ignored.append(f"`{one_line(cell)[:40]}`, which does not begin with a name and a full stop")
    return entries


def items(value: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;|](?![^()]{0,80}\))", value)[:100] if item.strip()]


def read_features(draft: Draft, value: str, ids: bool) -> None:
    """With `ids`, a word that is not known may be a feature that a scene defines."""
    for item in items(value):
        name = slug(item).replace("armour", "armor")
        known = [name] if name in FEATURES and (ids or name != "lucky") else features_of(item)
        if not known and ids and item == name and len(item) <= 80 and name not in (*CONDITIONS, *EFFECTS):
            known = [item]
            draft.assumed.append(f"`{item}` is a feature that a scene will define")
        if not known:
            draft.ignored.append(f"`{item[:40]}`, which the rules do not use")
        draft.figures["features"] += known


def pairs(draft: Draft, field: str, value: str) -> dict[str, int]:
    """`Dex +5, Con +2`."""
    found = {}
    for item in items(re.sub(r"(?<=[+-]\d) (?=[A-Z])|(?<=[+-]\d\d) (?=[A-Z])", ", ", value)):
        pair = _PAIR.fullmatch(item[:100])
        name = pair and (_SAVES.get(pair[1][:3].lower()) if field == "saves" else slug(pair[1]))
        if pair and name:
            found[name] = whole_number(pair[2] or pair[3])
        else:
            draft.ignored.append(f"`{item[:40]}` among its {field}")
    return found


def read_scores(draft: Draft, value: str) -> None:
    """`Str 16, Dex 13, ...`, or six numbers in that order."""
    named = re.findall(rf"\b({'|'.join(ABILITY_NAMES)})[a-z]*:? ?(\d\d?)\b", value.lower())
    numbers = re.findall(r"\b\d\d?\b", re.sub(r"\([^()]*\)", "", value))
    scores = (
        dict(named) if named or len(numbers) != len(ABILITY_NAMES) else dict(zip(ABILITY_NAMES, numbers, strict=True))
    )
    draft.figures |= {field: scores[ability] for ability, field in ABILITY_FIELDS.items() if ability in scores}
    if not scores:
        draft.ignored.append(f"the scores `{value[:40]}`")


def read_spells(draft: Draft, value: str) -> None:
    names = filter(None, (spell_name(item[:80]) for item in items(value)))
    draft.figures["spells"] = list(dict.fromkeys([*draft.figures.get("spells", ()), *names]))


def read_slots(draft: Draft, value: str) -> None:
    """`4/3/2` or `4, 3, 2`, from the first level up."""
    if re.fullmatch(r"\d\d?(?: ?[,/; ] ?\d\d?){0,8},?", value):
        counts = map(int, re.findall(r"\d+", value))
        draft.figures["slots"] = {level: count for level, count in enumerate(counts, 1) if count}
    else:
        draft.ignored.append(f"the slots `{value[:40]}`; write them as 4/3/2")
