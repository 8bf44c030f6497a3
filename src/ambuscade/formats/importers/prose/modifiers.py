"""What a trait or a lasting effect does to rolls, speed and armour class, as a `Feature`'s fields."""

import re

from ambuscade.formats.importers.prose.text import ABILITY, AMOUNT, CONDITIONS, Fields, amount_of, given
from ambuscade.model.rolls import ABILITY_CHECKS

_CHECKS = list(dict.fromkeys((*ABILITY_CHECKS, "check")))
_ROLLS = {
    r"attack rolls?|d20 tests?": ["attack"],
    r"(?:ability|strength|dexterity) checks?|d20 tests?": _CHECKS,
    r"saving throws?|d20 tests?": ["save"],
}
_EDGE = re.compile(r"\b(?:ha(?:s|ve)|gains?) (dis)?advantage on ([^.]{1,200})")
_SPECIALS = {
    "no-healing": r"can't regain hit points(?! unless| except)",
    "no-reactions": r"can't (?:take|use) (?:a bonus action or )?reactions?",
    "provokes-nothing": r"doesn't provoke (?:an )?opportunity attack",
    "magic-weapons": r"weapon attacks are magical",
    "ignores-difficult-ground": r"ignores difficult terrain",
}
_CIRCUMSTANCES = {
    "charged": r"move[ds] (?:at least )?\d+\+? ft straight toward",
    "with-advantage": r"had advantage",
    "target-grappled": r"(?:target is|creature) grappled by",
    "target-wounded": r"doesn't have all its hit points",
    "first-round": r"during the first round",
    "bloodied": r"(?<!target is )bloodied|has half of its hit points",
    "in-sunlight": r"in sunlight",
    "in-bright-light": r"in bright light",
}


def circumstances_in(text: str) -> list[str]:
    return [name for name, pattern in _CIRCUMSTANCES.items() if re.search(pattern, text)]


def feature_in(text: str) -> Fields:
    """`text` is in lower case, and every circumstance that it might set is known to hold."""
    modifiers = [*_edges(text), *_changes(text)]
    special = [name for name, pattern in _SPECIALS.items() if re.search(pattern, text)]
    immobile = re.search(r"speed (?:is|reduced to) 0\b", text)
    return given(modifiers=modifiers[:10], special=special, hinders=immobile and "immobile")


def _edges(text: str) -> list[Fields]:
    if re.search(r"attack rolls? (?:made )?against [^.]{1,70}(?:has|with) (dis)?advantage", text):
        edge = "disadvantage" if "disadvantage" in text else "advantage"
        return [given(on="attacked", once="next attack" in text) | {edge: True}]
    if not (match := _EDGE.search(text)):
        return []
    edge, rolls = "disadvantage" if match[1] else "advantage", re.split(r", and (?:the|it|can)\b", match[2])[0]
    against = re.search(r"(?:against|resist) (?!any creature)(.*)", rolls)
    found = []
    for pattern, figures in _ROLLS.items():
        if not (named := re.search(rf"((?:\w+(?:-based)?,? (?:and )?){{0,3}})(?:{pattern})", rolls)):
            continue
        abilities = re.findall(rf"\b{ABILITY}\b", re.split(r"rolls,|checks,? and|throws and", named[0])[-1])
        when = ["melee"] * ("melee" in named[0] or (figures == ["attack"] and "str" in abilities))
        when += ["concentration"] * ("concentration" in rolls)
        modifier = given(on=figures, when=when, abilities=figures != ["attack"] and abilities, once="next" in named[0])
        found += [modifier | {edge: True} | threat for threat in (_threats(against[1]) if against else [{}])]
    return found


def _threats(against: str) -> list[Fields]:
    """What a save is against. One that names nothing that the rules know gives no modifier."""
    named = [name for name in (*CONDITIONS, "poison") if re.search(rf"\b{name}\b", against)]
    named += ["poisoned"] * ("poison" in named)
    magic = [{"when": ["magical" if "magic" in against else "spell"]}] * bool(re.search("magic|spell", against))
    return [*magic, *[{"against": named}] * bool(named)]


def _changes(text: str) -> list[Fields]:
    found: list[Fields] = []
    if "speed is halved" in text:
        found.append({"on": "speed", "times": 0.5})
    if slower := re.search(r"speed (?:decreases|is reduced) by (\d\d?) ft", text):
        found.append({"on": "speed", "bonus": -int(slower[1])})
    if armor := re.search(r"(?:target takes|gains) a ([+-]\d) \w+ to (?:its )?ac\b(?! it)|ac increases by (\d)", text):
        found.append({"on": "ac", "bonus": int(armor[1] or armor[2])})
    if weaker := re.search(rf"subtracts {AMOUNT} from its damage", text):
        found.append({"on": "hit-damage", "dice": f"-{amount_of(weaker)}"})
    if baned := re.search(r"rolls (\dd\d\d?) whenever it makes an ability check or attack roll and subtracts", text):
        found.append({"on": ["attack", *_CHECKS], "dice": f"-{baned[1]}"})
    return found
