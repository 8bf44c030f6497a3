"""The XML of Fight Club 5e and Game Master 5e: a compendium's monsters."""

import re
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from ambuscade.formats.importers.draft import Candidate, Draft
from ambuscade.formats.importers.labelled import objects
from ambuscade.formats.importers.node import Node
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId

SOURCE = "Fight Club 5e"
_LISTS = {"trait": "traits", "action": "actions", "reaction": "reactions", "legendary": "legendary actions"}
_LABELS = {"init": "initiative bonus", "hpMax": "hp", "save": "saves", "skill": "skills"}
_BONUS_ACTION = re.compile(r" ?\(bonus action\)", re.I)
_ATTACK = re.compile(r"[^|]*\|([+-]?\d\d?)\|([\dd+ -]{1,30})")
_PREAMBLE = re.compile(r"\b([1-9]) legendary actions|legendary action uses:? ([1-9])|\(([1-9])/turn\)", re.I)


def candidates_in(root: Element, rules: RulesId) -> list[Candidate]:
    monsters = [element for element in root.iter() if element.tag in ("monster", "npc") and len(element)]
    if not monsters:
        raise BadInput("this XML holds no Fight Club monster; save the creatures as JSON, or paste their stat blocks")
    return [
        Candidate(monster.findtext("name", ""), f"entry {number}", partial(_draft, monster, rules))
        for number, monster in enumerate(monsters, 1)
    ]


def _draft(monster: Element, rules: RulesId) -> Draft:
    fields: dict[str, Any] = {}
    count = None
    for child in monster[:1000]:
        if child.tag not in _LISTS:
            label, text = _LABELS.get(child.tag, child.tag), (child.text or "").strip()
            fields[label] = ", ".join(filter(None, (fields.get(label), text))) if label not in _LISTS.values() else []
            continue
        name, text, label = child.findtext("name", "").strip(), _text(child), _LISTS[child.tag]
        if (
            child.tag == "legendary"
            and (preamble := _PREAMBLE.search(f"{name} {text}"))
            and name[:9] in ("", "Legendary")
        ):
            count = int("".join(preamble.groups("")))
        elif name not in ("Source", "Proficiency Bonus", "Lair Actions" * (not text)):
            label = (
                "bonus actions"
                if _BONUS_ACTION.search(name)
                else "lair actions"
                if child.get("category") == "lair"
                else label
            )
            fields.setdefault(label, []).append({"name": _BONUS_ACTION.sub("", name), "desc": text})
    if any("spellcasting" in trait["name"].lower() for kind in ("traits", "actions") for trait in fields.get(kind, ())):
        # The trait says which spells need a slot, and these lists do not.
        fields |= {"spells": "", "slots": ""}
    draft = objects.read(Node(fields), rules)
    if count:
        draft.figures["legendary_actions"] = count
        draft.assumed[:] = [note for note in draft.assumed if "legendary" not in note]
    return draft


def _text(entry: Element) -> str:
    text = "\n".join((line.text or "").strip() for line in entry.findall("text")).strip()
    attack = _ATTACK.fullmatch(entry.findtext("attack", "").strip())
    return f"{int(attack[1]):+} to hit. Hit: {attack[2]} damage." if attack and not text else text
