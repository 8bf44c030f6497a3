"""What needs no roll: healing, teleports, clouds, auras, parries, and the traits that are always at work."""

import re

from ambuscade.formats.importers.prose.aim import aim_in
from ambuscade.formats.importers.prose.damage import damage_in
from ambuscade.formats.importers.prose.effects import consequence_in
from ambuscade.formats.importers.prose.modifiers import circumstances_in, feature_in
from ambuscade.formats.importers.prose.text import AMOUNT, Fields, amount_of, given, sentences
from ambuscade.model.damage import DAMAGE_TYPES

_TRIGGERS = {
    "death": r"when (?:it|the [\w' -]{1,30}) dies",
    "other-starts-turn": r"(?:creature|enemy|humanoid)[^.]{0,60} starts its turn (?:within|in (?:an?|th)\w* (?:\d|a))",
    "turn-start": r"^at the start of each of the [^.]{1,30} turns, each creature",
    "turn-end": r"^at the end of each of the [^.]{1,30} turns, each creature",
    "hit-in-melee": r"a creature that (?:touches [\w' -]{1,30} or )?hits [\w' -]{1,30} with a melee attack",
}
_OWN = re.compile(
    r"(?:while (?:in \w+(?: light)?|bloodied), )?(?:the [\w'-]+(?: [\w'-]+)?|it|you|attack rolls against)"
)
_CURES = {
    "poison": "poisoned",
    "blindness": "blinded",
    "deafness": "deafened",
    "disease": "diseased",
    "curse": "cursed",
}
_HEALS = re.compile(rf"\bregains {AMOUNT} hit points")


def trigger_in(text: str) -> re.Match[str] | None:
    """Its `lastgroup` names the trigger, with underscores."""
    return re.search("|".join(f"(?P<{name.replace('-', '_')}>{words})" for name, words in _TRIGGERS.items()), text)


def trait_in(text: str) -> Fields:
    """A trait that calls for no save. `text` is in lower case."""
    first = next(iter(sentences(text)), "")
    if (heals := _HEALS.search(first)) and "at the start of" in first:
        stops = re.search(r"if [\w' -]{1,30} takes ([^.]{1,60}), this trait", text)
        stopped_by = [kind for kind in DAMAGE_TYPES if stops and kind in stops[1]]
        undying = "dies only if" in text and {"special": ["regenerates-from-zero"]}
        return given(trigger="turn-start", heal=amount_of(heals), stopped_by=stopped_by, gives=undying)
    if (trigger := trigger_in(text)) and (damage := damage_in(text[trigger.start() :], dice_only=True).notation):
        aim = {} if trigger.lastgroup == "hit_in_melee" else aim_in(first)
        return {"trigger": trigger.lastgroup, "damage": damage} | aim
    if "extra" in first and "included in the attack" not in text:
        return given(damage=damage_in(first, dice_only=True).notation)
    return given(gives=_always(text, first))


def _always(text: str, first: str) -> Fields:
    if absorbed := re.match(r"whenever [\w' -]{1,30} is subjected to (\w+) damage, it [^.]*regains", text):
        return {"immunities": [absorbed[1]]}
    if re.fullmatch(r"the \w+ (?:is invisible|has the invisible condition)\.", text):
        return {"includes": ["invisible"]}
    if "swarm can't regain hit points" in text:
        return {"special": ["no-healing"]}
    proviso = re.search(
        r"\b(?:while|if|until|when(?! it (?:flies|moves))|as an? (?:bonus )?action|made to|can gain)", first
    )
    when = circumstances_in(first)
    if not _OWN.match(first) or (proviso and not when) or ("against any" in first and not when):
        return {}
    feature = feature_in(first)
    modifiers = [one | given(when=[*one.get("when", ()), *when]) for one in feature.get("modifiers", ())]
    return feature | given(modifiers=modifiers)


def action_without_roll(text: str, label: str) -> Fields:
    if parry := re.search(r"adds (\d) to its ac against", text):
        gives = {"modifiers": [{"on": "ac", "bonus": int(parry[1]), "once": True}]}
        return {"trigger": "hit", "effects": [{"name": label, "on_self": True, "gives": gives}]}
    if re.search(r"(?:turns?|becomes?|ha(?:s|ve) the) invisible (?:condition )?until", text):
        ends_on = ["attack", *["cast"] * ("casts a spell" in text)]
        return {"reach": "self", "concentration": True, "effects": [{"name": "invisible", "ends_on": ends_on}]}
    if heard := re.search(r"audible within (\d{1,4}) ft", text):
        return {"noise": int(heard[1])}
    if jump := re.search(r"teleports?\b[^.]{0,80}up to (\d{1,4}) ft", text):
        return {"teleport": int(jump[1])}
    return _cloud(text) or _help(text, label) or _harm(text)


def _cloud(text: str) -> Fields:
    darkness, ink = "magical darkness" in text, "heavily obscured" in text
    reach = aim_in(text).get("reach") if darkness or ink else None
    minutes = re.search(r"(\d\d?) minute", text)
    zone = given(darkness=darkness, follows=darkness and "source", obscures=ink and "heavily")
    zone |= given(rounds=minutes and 10 * int(minutes[1]))
    return given(reach=reach, zone=zone, concentration="concentrat" in text) if reach else {}


def _help(text: str, label: str) -> Fields:
    heals, shields = _HEALS.search(text), re.search(rf"gains {AMOUNT} temporary hit points", text)
    effects = consequence_in(text, label).effects if re.search(r"\b(?:gains|ac increases)\b", text) else []
    if not (heals or shields or effects):
        return {}
    is_for_another = re.search(r"\b(?:another|one) creature|the wearer", text)
    aim = {"targets": 1} | aim_in(text) if is_for_another else {"reach": "self"}
    if not is_for_another:
        effects = [effect | {"on_self": True} for effect in effects]
    ends = re.search(r"(?:freed from|removes)[^.]*", text)
    cures = [condition for word, condition in _CURES.items() if ends and word in ends[0]]
    return aim | given(
        heal=heals and amount_of(heals), temp_hp=shields and amount_of(shields), cures=cures, effects=effects
    )


def _harm(text: str) -> Fields:
    if " swallows " in text:
        return given(targets=1, effects=consequence_in(text, "swallowed").effects[:1])
    damage = damage_in(text, dice_only=True).notation
    return given(damage=damage, drains="regains hit points equal to" in text and "all") | aim_in(text) if damage else {}
