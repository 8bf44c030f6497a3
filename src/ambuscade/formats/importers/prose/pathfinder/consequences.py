"""What an ability does to its victim, from its sentences or from the brackets after its name. All is in lower case."""

import re

from ambuscade.formats.importers.prose.pathfinder.text import ROLL
from ambuscade.formats.importers.prose.text import ABILITY, Fields, given
from ambuscade.model.abilities import PATHFINDER_SAVES
from ambuscade.model.setting import ROUNDS_IN

_ENERGY = "acid|cold|electricity|fire|sonic|force|negative(?! level)|positive|nonlethal|bludgeoning|piercing|slashing"
_AMOUNT = rf"(?<![\w+/-])(?P<amount>{ROLL}|\d{{1,3}})"
_DAMAGE = re.compile(
    rf"{_AMOUNT}(?: points? of)?(?: additional| extra| lethal)? (?:"
    rf"(?P<score>{ABILITY})\b(?: and (?P<second>{ABILITY})\b)?(?: (?P<lasting>drain)| damage)?(?! checks?| scores?)"
    rf"|(?:(?P<nonlethal>nonlethal) )?(?P<type>{_ENERGY})\b(?: energy)?(?: damage)?"
    r"|(?P<levels>negative levels?)|(?:(?!bleed)[a-z]{4,9} )?damage)"
)
_JOINT = re.compile(r",? (?:and|plus) ")
_SAVE = r"(fortitude|fort|reflex|ref|will)\b"
_SAVE_AND_DC = re.compile(rf"dc (\d\d?),? {_SAVE}|{_SAVE}(?: save| saving throw| half| negates)?,? \(?dc:? (\d\d?)")
_CONDITIONS = {
    "blinded": "blinded|blinds|blindness",
    "confused": "confused|confusion",
    "cowering": "cowers?|cowering",
    "dazed": "dazed",
    "dazzled": "dazzled",
    "deafened": "deafened",
    "entangled": "entangled",
    "exhausted": "exhausted",
    "fascinated": "fascinated|captivated|entranced",
    "fatigued": "fatigued",
    "frightened": "frightened",
    "nauseated": "nauseated|nausea",
    "panicked": "panicked",
    "paralyzed": "paralyzed|paralysis(?= for)",
    "petrified": "petrified|turn(?:s|ed)? to stone",
    "prone": "prone",
    "shaken": "shaken",
    "sickened": "sickened",
    "slow": "slowed|slow spell|slow effect",
    "staggered": "staggered",
    "stunned": "stunned",
    "unconscious": "unconscious(?:ness)?|lose consciousness|asleep|sleep(?= for)",
}
_CONDITION = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _CONDITIONS.items()))
_TIME = re.compile(rf"({ROLL}|\d{{1,3}}|one|an?) (round|minute|hour|day)s?\b")
_AFFLICTION = re.compile(r"(?<=[;:,] )save:? (?=[^;]{0,80}[;,] (?:frequency|onset|effect)\b)")
_FIELD = r"(?:onset|frequency|(?:initial |secondary )?effect|cure)\b"
_DESCRIPTORS = ("mind-affecting", "fear", "poison", "disease", "paralysis", "curse", "death", "charm", "compulsion")
_IMPLIED = {"paralyzed": "paralysis", "petrified": "petrification", "stunned": "stun"}
_AFFLICTED = {"poison": "poisoned", "disease": "diseased", "curse": "cursed"}
_FEAR = ("shaken", "frightened", "panicked", "cowering")


def damage_in(text: str) -> str:
    """The first damage that is named, with whatever is joined to it, as an action writes it."""
    parts: list[str] = []
    text = re.sub(r"\b(?:a|one) negative level", "1 negative level", text)
    found = _DAMAGE.search(text)
    while found and len(parts) < 5:
        parts += _parts(found)
        joint = _JOINT.match(text, found.end())
        found = _DAMAGE.match(text, joint.end()) if joint else None
    return joined_damage(parts)


def joined_damage(parts: list[str]) -> str:
    """A part without a type goes last, where it cannot be taken for more of the next part's dice."""
    return " + ".join(sorted(parts, key=lambda part: " " not in part))


def damage_parts(text: str) -> list[str]:
    """`1d6 fire` or `1d4 Wisdom drain`, if that is all of the text."""
    found = _DAMAGE.fullmatch(text)
    return _parts(found) if found else [text.replace(" ", "")] if re.fullmatch(rf"{ROLL}|\d{{1,3}}", text) else []


def _parts(found: re.Match[str]) -> list[str]:
    amount = found["amount"].replace(" ", "")
    if found["score"]:
        scores = filter(None, (found["score"], found["second"]))
        return [f"{amount} {score[:3]}{' drain' * bool(found['lasting'])}" for score in scores]
    return [f"{amount} {found['levels'] or found['nonlethal'] or found['type'] or ''}".strip()]


def dc_in(text: str) -> int | None:
    """That of a save, and not of a skill check."""
    if both := _SAVE_AND_DC.search(text):
        return int(both[1] or both[4])
    found = re.search(r"\bdc:? (?:is )?(\d\d?)\b(?! [a-z ,]{3,40} checks?)", text)
    return int(found[1]) if found else None


def save_in(text: str) -> str | None:
    both = _SAVE_AND_DC.search(text)
    named = re.search(rf"{_SAVE} (?:sav|half|halves|negates|partial)", text)
    word = (both[2] or both[3]) if both else named[1] if named else ""
    return PATHFINDER_SAVES.get(word)


def rounds_in(text: str) -> str:
    """The first length of time, in rounds. Minutes and hours that are rolled count as their average."""
    if not (time := _TIME.search(text)):
        return ""
    amount, each = time[1].replace(" ", ""), ROUNDS_IN[time[2]]
    if "d" not in amount:
        return str(min((int(amount) if amount.isdigit() else 1) * each, 100_000))
    count, sides, bonus = (int(number or 0) for number in re.findall(r"(\d+)d(\d+)([+-]\d+)?", amount)[0])
    return amount if each == 1 else str(min(max(int((count * (sides + 1) / 2 + bonus) * each), 1), 100_000))


def effects_in(text: str) -> list[Fields]:
    """The first condition that is named, for as long as its own sentence says."""
    if not (found := _CONDITION.search(text)):
        return []
    rest = text[found.end() :].partition(". ")[0][:80]
    lasts = re.search(r"\b(?:for|until) .*", rest) or re.search(r"duration of .{1,30}", text)
    return [given(name=found.lastgroup, rounds=lasts and rounds_in(lasts[0]))]


def descriptors_in(text: str, effects: list[Fields]) -> list[str]:
    said = " ".join(re.findall(r"(?<!secondary effect )\bis an? ([a-z, -]{1,70}) [ae]ffect", text))
    names = [effect["name"] for effect in effects]
    tags = [tag for tag in _DESCRIPTORS if tag in said] + [_IMPLIED[name] for name in names if name in _IMPLIED]
    is_fear = "fear" in tags or any(name in _FEAR for name in names)
    return list(dict.fromkeys(tags + ["mind-affecting", "fear"] * is_fear))


def consequence_in(text: str) -> Fields:
    """A rider's fields: the save, and the damage and the condition that hang on it."""
    if _AFFLICTION.search(text):
        return _affliction(text)
    save = save_in(text)
    # What comes before the save is mostly colour, and what comes long after it is mostly an exception.
    asked = _SAVE_AND_DC.search(text)
    start = text.rfind(". ", 0, asked.start()) + 1 if asked else 0
    near = ". ".join(text[start:].split(". ")[:2])
    before = text[: start + len(near)]
    damage = damage_in(near.partition(". ")[0]) or damage_in(text[:start])
    effects = effects_in(near.partition(". ")[0])
    if damage and not effects:
        effects = next((effects_in(one) for one in text[:start].split(". ") if damage_in(one)), [])
    elif not effects:
        effects = effects_in(near) or effects_in(before) or effects_in(" ".join(re.findall(r"fail[^.]*", text)))
    damage = damage or ("" if effects else damage_in(near))
    is_halved = bool(re.search(r"\bhalf\b|\bhalves\b", before))
    return given(
        save=save,
        dc=dc_in(text),
        damage=damage,
        on_save="none" if damage and save and not is_halved else "",
        effects=effects,
        tags=descriptors_in(text, effects),
    )


def _affliction(text: str) -> Fields:
    """`Bite—injury; save Fort DC 14; frequency 1/round for 6 rounds; effect 1d2 Str; cure 1 save`."""
    start = _AFFLICTION.search(text)
    assert start
    line = text[start.start() :]
    said = dict(reversed(re.findall(rf"[;,.] ({_FIELD}):? ([^;.]*)", line)))
    frequency, does = said.get("frequency", ""), said.get("initial effect") or said.get("effect", "")
    lead = text[: start.start()].rpartition(". ")[2]
    kind = next(
        (kind for kind in ("poison", "disease", "curse") if kind in lead), "disease" if "day" in frequency else "poison"
    )
    called = re.search(r"([a-z][a-z' -]{2,40}): [a-z ]+[,-] ?[a-z ,]+; $", lead) if kind != "poison" else None
    damage = damage_in(does)
    effects = effects_in(does)
    is_prompt = said.get("onset", "immediate").startswith("immediate")
    lasting: Fields = {"name": called[1] if called else _AFFLICTED[kind]}
    if damage and is_prompt and (rounds := re.match(r"1/(?:round|rd\.?)(?: for (\d\d?))?", frequency)):
        cure = re.search(r"\d", said.get("cure", ""))
        lasting |= given(damage=damage, rounds=rounds[1], repeat_save="end", cure=int(cure[0]) if cure else 99)
    elif does:
        course = (
            f"Onset {said.get('onset')}" * (not is_prompt),
            damage or "",
            frequency,
            said.get("cure", "").strip(" -"),
        )
        lasting["gives"] = {"description": "; ".join(filter(None, course))[:400]}
    return given(
        save=save_in(line) or "con",
        dc=dc_in(line),
        damage=damage * is_prompt,
        on_save="none" * bool(damage and is_prompt),
        effects=[*effects * is_prompt, *[lasting] * (bool(damage) or not effects or not is_prompt)],
        tags=[kind, *["sleep"] * does.startswith("sleep")],
    )


def is_affliction(text: str) -> bool:
    return bool(_AFFLICTION.search(text))
