"""Which of the rules' features a creature's traits, feats and gear amount to."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ambuscade.model.words import one_line, slug
from ambuscade.rules.effects.features import FEATURES
from ambuscade.rules.effects.traits import TRAITS

# The feat Lucky is not the halfling's trait, nor is 5e's Uncanny Dodge Pathfinder's: their texts tell them apart.
# The rules know those in `TRAITS` by the trait's own name.
_BY_NAME = {id_: id_ for id_ in FEATURES if id_ not in ("lucky", "animal", "uncanny-dodge", *TRAITS)} | {
    "halfling-luck": "lucky",
    "boots-of-elvenkind": "stealth-advantage",
    "sentinel-shield": "initiative-advantage",
    "rod-of-alertness": "initiative-advantage",
}
_KEEN = {"hearing": "keen-hearing", "smell": "keen-smell", "sight": "keen-sight", "vision": "keen-sight"}
_PERCEPTION = re.compile(
    r"\badvantage on (?:wisdom \()?perception\)? checks(?: that rely on ([a-z, ]{1,40})| and on|\.)"
)
_STEALTH = re.compile(r"\bhas advantage on (?:dexterity \()?stealth\)? checks\.")
_INITIATIVE = re.compile(r"\b(?:has|have) advantage on initiative(?: rolls| checks)?\.")
_UNSURPRISED = re.compile(r"\b(?:can't|cannot) be surprised(?: while [a-z' ]{1,30}(?:conscious|incapacitated))?\.")
_LUCK = re.compile(r"roll a 1 on (?:the|a|an) (?:d20|attack)")
_CONDITIONAL = re.compile(r"\b(?:while|when|if|until|as an? (?:bonus )?action)\b")
_NOISY = re.compile(r"\b(?:padded|scale ?mail|half[ -]?plate|ring ?mail|chain ?mail|splint|plate)\b", re.I)
_QUIET = re.compile(r"mithral|mithril|breast plate", re.I)


def is_noisy(armor: str) -> bool:
    """Whether armour of that name gives disadvantage on Stealth."""
    plain = one_line(armor)
    return bool(_NOISY.search(plain)) and not _QUIET.search(plain)


def features_of(name: str, text: str = "") -> list[str]:
    """The features that one trait, feat or item gives."""
    key = slug(re.sub(r"\(.*", "", name[:200]))
    if key in _BY_NAME:
        return [_BY_NAME[key]]
    if "-of-warning" in key:
        return ["weapon-of-warning"]
    if key.startswith("keen-") and (senses := [_KEEN[word] for word in re.split("[-,]", key) if word in _KEEN]):
        return senses
    said = " ".join(text[:2000].lower().replace("’", "'").split())
    if key in ("uncanny-dodge", "improved-uncanny-dodge"):
        return ["uncanny-dodge"] if "flat-footed" in said else []
    if key in ("lucky", "luck"):
        return ["lucky"] if _LUCK.search(said) else []
    return _by_text(said)


def _by_text(said: str) -> list[str]:
    """Only a trait that opens with the benefit, and sets no condition on it, always applies."""
    first = said.partition(". ")[0].rstrip(".") + "."
    if _CONDITIONAL.search(_UNSURPRISED.sub("", first)):
        return []
    found = []
    if keen := _PERCEPTION.search(first):
        found += [_KEEN[word] for word in re.findall("[a-z]+", keen[1] or "sight hearing") if word in _KEEN]
    by_pattern = {"stealth-advantage": _STEALTH, "initiative-advantage": _INITIATIVE, "alert": _UNSURPRISED}
    return found + [feature for feature, pattern in by_pattern.items() if pattern.search(first)]


def features_in(actions: Iterable[Mapping[str, Any]], armor: str = "", creature_type: str = "") -> list[str]:
    """The features of a whole stat block."""
    found = ["noisy-armor"] if is_noisy(armor) else []
    for action in actions:
        if action["kind"] == "lair":
            found.append("lair-actions")
        else:
            found += features_of(action["name"], action.get("text", "") if action["kind"] == "trait" else "")
    if re.search(r"\bbeasts?\b", creature_type, re.I):
        found.append("animal")
    return list(dict.fromkeys(found))
