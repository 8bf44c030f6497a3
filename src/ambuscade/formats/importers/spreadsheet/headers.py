"""What people call their spreadsheets' columns."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from ambuscade.formats.importers.draft import ABILITY_NAMES, RULED_SKILLS, SKILLS
from ambuscade.formats.importers.prose.distances import MOVES, SENSES
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.rules.effects.features import FEATURES

_BONUS = ("{} bonus", "{} modifier", "{} mod", "{} total", "{} skill", "{} check")


def _forms(patterns: tuple[str, ...], *words: str) -> str:
    return ", ".join(pattern.format(word) for pattern in patterns for word in words)


def _skill(*words: str) -> str:
    return _forms((*_BONUS, "{}"), *words)


# Where several columns could give one field, the header that stands first here wins.
_HEADERS = {
    "name": "character name, char name, pc name, creature name, monster name, npc name, character, name, pc, char, "
    "hero, creature, monster, combatant, adventurer, party member, member, npc, nom, nombre, nome, naam, namn, navn",
    "side": "side, team, pc/npc",
    "hp": _forms(
        ("max {}", "maximum {}", "{} max", "{} maximum", "total {}", "{} total"),
        "hp",
        "hit points",
        "hit point",
        "health",
    )
    + ", hp, hit points, hit pts, hps, health, health points, average hp, "
    "avg hp, life, pv, pg, tp, current hp, hp current",
    "ac": "ac, armor class, armour class, total ac, ac total, normal ac, base ac, ca, rk",
    "initiative": _forms((*_BONUS, "{} +"), "initiative", "init", "ini") + ", initiative, init, ini",
    "stealth": _skill("stealth", "sneak"),
    "perception": _skill("perception", "perc", "percep"),
    "passive_perception": "passive perception, perception passive, passive wisdom perception, passive wisdom, "
    "passive wis, passive perc, pass perc, passive per, passive percep, pass perception, p perception, p perc, "
    "passive perception score, pp, passive",
    "insight": _skill("insight", "sense motive"),
    "passive_insight": "passive insight, insight passive, passive wisdom insight, pass insight",
    "passive_stealth": "passive stealth, stealth passive",
    "deception": _skill("deception", "bluff"),
    "performance": _skill("performance", "perform"),
    **{field: _forms(("{} score", "{}"), short, ABILITY_NAMES[short]) for short, field in ABILITY_FIELDS.items()},
    **{f"{short}_modifier": _forms(_BONUS[:3], short, name) for short, name in ABILITY_NAMES.items()},
    **{
        f"{short}_save": _forms(("{} save", "{} saving throw", "{} st"), short, name)
        for short, name in ABILITY_NAMES.items()
    },
    "speed": "speed, walking speed, walk speed, base speed, land speed, movement speed, move speed, "
    "movement, move, walk, spd",
    **{move: _forms(("{} speed", "{}"), move) for move in MOVES},
    **{sense: _forms(("{}", "{} range"), sense) for sense in SENSES},
    "senses": "senses, vision, special senses, sight",
    "armor": "armor, armour, armor worn, armour worn, armor type, armour type",
    "features": "features, class features, traits, features and traits, special abilities, special",
    "feats": "feats, feat",
    "type": "type, creature type",
    "challenge": "challenge, cr, challenge rating",
    "hit_dice": "hit dice",
    "defenses": "defenses, defences",
    "legendary_actions": "legendary actions",
    "saves": "saves, saving throws",
    "skills": "skills",
    "speeds": "other speeds, speeds",
    "actions": "actions json",
    "more": "more json",
    **{skill.replace("-", "_"): _skill(skill) for skill in SKILLS if skill not in RULED_SKILLS},
    **{feature.replace("-", "_"): feature for feature in FEATURES},
}
for _field, _more in {
    "con_save": "fort, fortitude, fort save, fortitude save",
    "dex_save": "ref, reflex, ref save, reflex save",
    "wis_save": "will, will save",
    "darkvision": "dv",
    "alert": "alert feat",
    "noisy_armor": "noisy armour, noisy, stealth disadvantage, stealth disadv, stealth dis, "
    "disadvantage on stealth, heavy armor, heavy armour",
}.items():
    _HEADERS[_field] += f", {_more}"

COLUMN_FIELDS = tuple(_HEADERS)
"""What a column can be read as."""

_UNITS = re.compile(r"\b(?:in )?(ft|feet|m|meters|metres|squares|sq)\b")
_ASIDE = re.compile(r"[(\[].*")
_NOT_THE_FIGURE = re.compile(r"touch|flat|temp|roll|result|save|prof|rank|passive")


@dataclass(frozen=True)
class Meaning:
    """`rank` is lower for a surer header. `unit` is `m`, `sq` or empty."""

    field: str
    rank: int = 0
    unit: str = ""


def header_key(header: str) -> str:
    plain = unicodedata.normalize("NFKD", header[:100]).casefold().replace("&", "and")
    return re.sub(r"[^a-z0-9+]", "", plain)


_MEANINGS = {
    header_key(header): (field, rank)
    for field, headers in reversed(_HEADERS.items())
    for rank, header in reversed(list(enumerate(headers.split(", "))))
}


@lru_cache(maxsize=4096)
def meaning_of(header: str) -> Meaning | None:
    """`Speed (ft.)`, `MaxHP` and `passive_perception` are all known."""
    words = header[:100].casefold().replace("_", " ")
    unit = _UNITS.search(words)
    words = _UNITS.sub("", words)
    aside = _ASIDE.search(words)
    known = _MEANINGS.get(header_key(words))
    if not known and aside and not _NOT_THE_FIGURE.search(aside[0]):
        known = _MEANINGS.get(header_key(words[: aside.start()]))
        known = known and (known[0], known[1] + 100)
    return Meaning(*known, {"m": "m", "s": "sq"}.get(unit[1][0], "") if unit else "") if known else None
