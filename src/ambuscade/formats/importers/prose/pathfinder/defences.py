"""Immunities, resistances and weaknesses, and the bonuses that count only against some threats."""

import re

from ambuscade.formats.importers.prose.pathfinder.text import items, plain
from ambuscade.formats.importers.prose.text import Fields, given
from ambuscade.model.damage import DAMAGE_TYPES
from ambuscade.model.words import slug

_ENERGIES = tuple(kind for kind in DAMAGE_TYPES if kind not in ("poison", "precision"))
_IMMUNITIES = {
    **{name: name for name in ("fear", "charm", "compulsion", "poison", "disease", "sleep", "paralysis", "bleed")},
    **{name: name for name in ("petrification", "death", "precision", "flanking", "magic", "nonlethal", "curse")},
    **{name: slug(name) for name in ("critical hits", "ability damage", "ability drain", "energy drain")},
    **{name: slug(name) for name in ("mind-affecting", "weapon damage", "polymorph", "phantasm", "trip")},
    **{"stun": "stun", "daze": "dazed", "blind": "blinded", "deaf": "deafened", "nause": "nauseated"},
    **{"sicken": "sickened", "fatigue": "fatigued", "exhaust": "exhausted", "confus": "confused"},
}
_AGAINST = re.compile(r"([+-]\d\d?) (?:([a-z]+) )?(?:bonus )?(?:vs|against) ([a-z -]+)")
_FILLER = re.compile(r"\b(?:effects?|attacks?|and abilities|spell-like abilities)\b")


def defences_in(immune: str, resist: str, weaknesses: str) -> tuple[Fields, list[str]]:
    """A sheet's lists, and the immunities and resistances that they cannot hold."""
    kinds, conditions, others = [], [], []
    for item in items(plain(immune).replace("magic sleep", "sleep")):
        named = [kind for kind in _ENERGIES if re.search(rf"\b{kind}\b", item)]
        spared = [tag for word, tag in _IMMUNITIES.items() if re.search(rf"\b{word}", item)]
        kinds += named
        conditions += spared
        # The traits of a type, such as the undead's, follow from the type.
        others += [item] * (not named and not spared and not item.endswith("traits"))
    resisted = []
    for item in items(plain(resist)):
        amount = re.search(r"\d{1,3}", item)
        named = [kind for kind in _ENERGIES if kind in item]
        resisted += [f"{kind} {amount[0]}" for kind in named if amount]
        others += [f"resists {item}"] * (not named or not amount)
    weak = [item for item in items(plain(weaknesses)) if item.startswith("vulnerab") or item in _ENERGIES]
    vulnerable = [kind for kind in _ENERGIES if any(re.search(rf"\b{kind}\b", item) for item in weak)]
    lists = {"immunities": kinds, "condition_immunities": conditions, "resistances": resisted}
    return given(**{name: list(dict.fromkeys(one)) for name, one in lists.items()}, vulnerabilities=vulnerable), others


def bonuses_against(text: str, on: str, ability: str = "", usual: int = 0) -> list[Fields]:
    """`+4 vs. poison, +2 resistance vs. evil`. In brackets, a figure above the `usual` one is a total."""
    modifiers = []
    for bonus, kind, threats in _AGAINST.findall(plain(text))[:8]:
        names = [name.strip() for name in re.split(" and | or ", _FILLER.sub("", threats)) if name.strip()]
        against = [slug(name.removesuffix("s"))[:40] for name in names if name != "spells"][:6]
        modifier = {"on": [on], "bonus": int(bonus) - usual * (int(bonus) > usual and "bonus" not in text)}
        modifier |= given(type={"deflect": "deflection"}.get(kind, kind), abilities=[ability] * bool(ability))
        modifiers += [modifier | {"against": against}] * bool(against) + [modifier | {"when": ["spell"]}] * (
            "spells" in names
        )
    return modifiers
