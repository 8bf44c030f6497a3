"""The one reader of 5e stat-block prose, for the bestiary's build, every importer and pasted text.

`action_in` reads one trait or action by itself. `completed` then reads what ties a creature's actions together: its
Multiattack, its spells and the uses that several actions share.
"""

import re
from collections.abc import Iterable
from typing import Any

from ambuscade.formats.importers.prose.damage import damage_fields, damage_in
from ambuscade.formats.importers.prose.effects import consequence_in, limits_in
from ambuscade.formats.importers.prose.reminders import reminders_in
from ambuscade.formats.importers.prose.rolls import rolls_in
from ambuscade.formats.importers.prose.routines import reference_in, routine_in
from ambuscade.formats.importers.prose.spells import add_spells, casting_in, lists_spells
from ambuscade.formats.importers.prose.text import TEXT_LENGTH, Fields, given, normal, plain_signs
from ambuscade.formats.importers.prose.unrolled import action_without_roll, trait_in, trigger_in
from ambuscade.model.words import one_line

_USES = re.compile(r" ?\((recharges?\b[^()]{0,60}|\d+ ?/ ?(?:day|turn|round|short|long|rest)[^()]{0,40})\)", re.I)
_COST = re.compile(r" ?\((?:costs )?([1-9]) actions?\)", re.I)
_CHOICE = re.compile(r"one of the following(?! spells)|as detailed below", re.I)
_OPTION = re.compile(r"(?:^|\n|(?<=[.:]) )[ *-]*([A-Z][a-z]+ (?:Breath|Roar))[.:][* ]*(?=[A-Z])")
_CHARGE = re.compile(r"straight toward [^.]{1,40}hits it with (?:an?|its) (\w+?)s?\b")
_KNOWN_BY_NAME = re.compile(
    r"(?:pack tactics|magic resistance|magic weapons|sunlight sensitivity|ambusher|assassinate|blood frenzy|flyby)$",
    re.I,
)
_FIGURES = frozenset(("attack", "save", "damage", "effects", "zone", "makes"))


def action_in(name: str, text: str, kind: str = "action", **known: Any) -> Fields:
    """An `Action`'s fields. Those that the file states outright, in `known`, win over those read from the text."""
    text = text.strip()[:TEXT_LENGTH]
    name = one_line(name)[:200].rstrip(".:") or "Unnamed"
    action: Fields = {"kind": kind, "text": text}
    if uses := _USES.search(name):
        name, action["uses"] = name.replace(uses[0], ""), plain_signs(uses[1])
    if cost := _COST.search(name):
        name, action["cost"] = name.replace(cost[0], ""), int(cost[1])
    stated = {field: value for field, value in known.items() if value is not None}
    figures = {} if _options(text) or lists_spells(name, text) else _figures(name, normal(text).lower(), kind)
    if "damage" in figures and "damage" not in stated:
        figures |= damage_fields(figures["damage"])
    return {"name": name, **figures, **action, **stated}


def _figures(name: str, text: str, kind: str) -> Fields:
    label = name.partition(" (")[0].lower()[:40].strip() or "effect"
    figures, variants = rolls_in(text, label)
    if kind == "trait" and _CHARGE.search(text):
        figures = {}
    elif kind == "trait" and figures:
        trigger = trigger_in(text)
        figures |= given(trigger=trigger and trigger.lastgroup)
    elif kind == "trait":
        figures = {} if _KNOWN_BY_NAME.match(label) else trait_in(text)
    elif not figures and "spellcasting ability" not in text and label != "multiattack":
        figures = action_without_roll(text, label)
    if "can't take this action again until" in text:
        figures["uses"] = "1/Round"
    if "save" in figures and "attack" not in figures and re.search(r"immune to [^.]{1,80} 24 hours", text):
        figures["immune_after_save"] = True
    reminders = reminders_in(text, variants) if kind != "trait" or "save" in figures or _CHARGE.search(text) else []
    return figures | given(summary=". ".join(reminders)[:500])


def _options(text: str) -> list[tuple[str, str]]:
    """The choices in one action, such as a dragon's two breaths."""
    lead, *rest = _OPTION.split(text)
    return list(zip(rest[::2], rest[1::2], strict=True)) if _CHOICE.search(lead) else []


def completed(actions: Iterable[Fields]) -> Fields:
    """A sheet's `actions`, with its spells and the figures that it casts them with."""
    actions = _with_options([dict(action) for action in actions])
    sheet = casting_in(action.get("text", "") for action in sorted(actions, key=lambda one: not _is_spell_list(one)))
    ordinary = {action["name"] for action in actions if action["kind"] != "legendary"}
    for action in actions:
        if _is_spell_list(action):
            add_spells(sheet, action["text"], action.pop("uses", ""))
            action["kind"] = "trait"
        elif action["kind"] == "legendary" and action["name"] in ordinary:
            action["name"] += " (legendary)"
    for action in actions:
        text = normal(action.get("text", ""))
        if action["kind"] == "trait":
            _add_charge(text.lower(), actions)
        elif text and not action.keys() & _FIGURES:
            _add_routine(action, text, actions)
    return sheet | {"actions": actions}


def _is_spell_list(action: Fields) -> bool:
    is_own = "coven" not in action["name"].lower() and not action.get("uses", "").startswith("Recharge")
    return is_own and lists_spells(action["name"], action.get("text", ""))


def _with_options(actions: list[Fields]) -> list[Fields]:
    """Each choice becomes an action that spends the uses of the one that offers it."""
    found: list[Fields] = []
    offer: Fields | None = None
    for action in actions:
        if offer and re.fullmatch(r"\w+ (?:Breath|Roar)", action["name"]) and "uses" not in action:
            offer["makes"] = "/".join(filter(None, (offer.get("makes"), action["name"])))
            found.append(action | {"shares": offer["name"]})
            continue
        found.append(action)
        text = action.get("text", "")
        offer = action if _CHOICE.search(text) and not action.keys() & _FIGURES else None
        if offer and (options := _options(text)):
            lead = _OPTION.split(text)[0]
            offer |= {"makes": "/".join(name for name, _ in options), "text": lead.strip()}
            found += [action_in(name, words, action["kind"], shares=action["name"]) for name, words in options]
    return found


def _add_routine(action: Fields, text: str, actions: list[Fields]) -> None:
    others = {
        other["name"]: other.get("reach", "") if "attack" in other else None
        for other in actions
        if other is not action and other["kind"] in ("action", "bonus") and not other["name"].startswith("Multiattack")
    }
    makes = routine_in(text, others) if action["name"].startswith("Multiattack") else reference_in(text, list(others))
    bite = next((other for other in actions if other["name"] == makes and "attack" in other), None)
    if bite and "swallowed" in text:
        action |= {field: bite[field] for field in ("attack", "reach", "damage", "damage_type") if field in bite}
        action["effects"] = consequence_in(text.lower().partition(". ")[2], "swallowed").effects[:1]
    elif makes:
        action |= given(makes=makes, dc=casting_in([text]).get("spell_dc"))


def _add_charge(text: str, actions: list[Fields]) -> None:
    """A Charge or a Pounce is a rider on the attack that it names."""
    if not (charge := _CHARGE.search(text)):
        return
    after = text[charge.end() :].partition("if the target is prone")[0]
    figures, _ = rolls_in(after, "charge")
    extra, save = damage_in(after).notation, given(**{key: figures.get(key) for key in ("save", "dc", "effects")})
    for attack in actions:
        if "attack" in attack and attack["name"].lower().startswith(charge[1]):
            kind = "" if " " in extra else attack.get("damage_type", "").partition(",")[0]
            riders: list[Fields] = [given(damage=extra and f"{extra} {kind}".strip()), save]
            limits = {"when": ["charged"]} | given(up_to_size=limits_in(after).get("up_to_size"))
            attack["riders"] = [*attack.get("riders", ()), *(limits | rider for rider in riders if rider)][:10]
