"""What people call their spreadsheets' columns."""

import re
import unicodedata
from dataclasses import dataclass

from ambuscade.formats.importers.draft import ABILITY_NAMES, RULED_SKILLS, SKILLS
from ambuscade.formats.importers.prose.distances import MOVES, SENSES
from ambuscade.model.cache import cached
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.rules.effects.features import FEATURES

_BONUS = (
    "{} bonus",
    "{} modifier",
    "{} mod",
    "{} total",
    "{} skill",
    "{} check",
    "skill {}",
    "skills {}",
    "skill bonus {}",
)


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
    "avg hp, hp average, hp avg, hp value, life, pv, pg, tp, current hp, hp current",
    "ac": "ac, armor class, armour class, total ac, ac total, normal ac, base ac, ac value, ca, rk",
    "touch_ac": "touch ac, touch, ac touch, touch armor class",
    "flat_footed_ac": "flat-footed ac, flat-footed, ac flat-footed, ff ac, ff, flat ac",
    "bab": "bab, base attack bonus, base attack, base atk",
    "cmb": "cmb, combat maneuver bonus",
    "cmd": "cmd, combat maneuver defense",
    "dr": "dr, damage reduction",
    "sr": "sr, spell resistance",
    "ac_parts": "ac mods, ac modifiers, ac components",
    "hp_remarks": "hp mods, hp extra",
    "save_remarks": "save mods, saves other",
    "melee": "melee, melee attack, melee attacks",
    "ranged": "ranged, ranged attack, ranged attacks",
    "space": "space",
    "reach": "reach",
    "aura": "aura",
    "languages": "languages",
    "environment": "environment",
    "organization": "organization, organisation",
    "treasure": "treasure",
    "special_attacks": "special attacks",
    "defensive_abilities": "defensive abilities",
    "special_qualities": "sq, special qualities",
    "weaknesses": "weaknesses, weak",
    "spell_like_abilities": "spell-like abilities, sla, slas",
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
        f"{short}_save": _forms(("{} save", "{} saving throw", "{} st", "save {}", "saving throw {}"), short, name)
        for short, name in ABILITY_NAMES.items()
    },
    "scores": "ability scores, stats, scores, pf1e stats, abilitiy scores",
    "speed": "speed, walking speed, walk speed, speed walk, base speed, land speed, movement speed, move speed, "
    "movement, move, walk, spd",
    **{move: _forms(("{} speed", "speed {}", "{}"), move) for move in MOVES},
    **{sense: _forms(("{}", "{} range", "senses {}"), sense) for sense in SENSES},
    "senses": "senses, vision, special senses, sight",
    "armor": "armor, armour, armor worn, armour worn, armor type, armour type, gear, armor desc",
    "features": "features, class features, features and traits",
    "traits": "traits, special abilities, special traits, special",
    "attacks": "actions, attacks",
    "bonus_actions": "bonus actions",
    "reactions": "reactions",
    "lair_actions": "lair actions",
    "feats": "feats, feat",
    "type": "creature type, type, meta",
    "subtype": "subtype, subtypes, creature subtype",
    "size": "size",
    "alignment": "alignment",
    "level": "level, character level, lvl",
    "vulnerabilities": "damage vulnerabilities, damage vulnerability, vulnerabilities, vulnerability, vulnerable",
    "resistances": "damage resistances, damage resistance, resistances, resistance, resist",
    "immunities": "damage immunities, damage immunity, immunities, immunity, immune",
    "condition_immunities": "condition immunities, condition immunity, condition immune",
    "spells": "spells, spells prepared, prepared spells, spells known",
    "slots": "spell slots, slots",
    "spell_dc": "spell save dc, spell dc",
    "spell_attack": "spell attack bonus, spell attack",
    "challenge": "challenge, cr, challenge rating, monster cr",
    "hit_dice": "hit dice, hd, hp formula",
    "defenses": "defenses, defences",
    "legendary_actions": "legendary actions, mythic actions",
    "saves": "saves, saving throws",
    "skills": "skills, skillsaves",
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


@cached(4096, by="value")
def meaning_of(header: str) -> Meaning | None:
    """`Speed (ft.)`, `MaxHP` and `passive_perception` are all known."""
    words = header[:100].casefold().replace("_", " ")
    unit = _UNITS.search(words) if header_key(words) not in _MEANINGS else None
    words = _UNITS.sub("", words) if unit else words
    aside = _ASIDE.search(words)
    known = _MEANINGS.get(header_key(words))
    if not known and aside and not _NOT_THE_FIGURE.search(aside[0]):
        known = _MEANINGS.get(header_key(words[: aside.start()]))
        known = known and (known[0], known[1] + 100)
    return Meaning(*known, {"m": "m", "s": "sq"}.get(unit[1][0], "") if unit else "") if known else None
