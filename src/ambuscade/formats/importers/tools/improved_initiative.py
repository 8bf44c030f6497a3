"""Improved Initiative: stat blocks, saved characters, and backups of its library."""

import json
import re
from typing import Any

from ambuscade.formats.importers.draft import Draft, challenge_text, defenses, scores
from ambuscade.formats.importers.markup import from_markdown
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose import action_in
from ambuscade.model.abilities import ability_modifier
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import slug

SOURCE = "Improved Initiative"
_KINDS = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}
# A key without an id is an index. Older backups have the prefix, and hold JSON in strings.
_LIBRARY_KEY = re.compile(r"(?:ImprovedInitiative\.)?(PersistentCharacters|PlayerCharacters|Creatures)\..+")


def backed_up(root: Node) -> list[Node]:
    """The creatures in a backup. Saved characters come first, since they replace the old player characters."""
    entries = []
    for key, value in root.value.items() if root.is_object else ():
        if match := _LIBRARY_KEY.fullmatch(key):
            try:
                entry = json.loads(value) if isinstance(value, str) else value
            except (ValueError, RecursionError):
                entry = None
            if match[1] == "PlayerCharacters" and isinstance(entry, dict):
                entry = {"StatBlock": entry}
            entries.append((match[1] != "PersistentCharacters", Node(entry)))
    return [entry for _, entry in sorted(entries, key=lambda pair: pair[0])]


def recognises(entry: Node) -> bool:
    block = entry.first("StatBlock", "")
    return block["Abilities.Dex"].given or block["HP.Value"].given


def name_of(entry: Node) -> str:
    return entry.first("Name", "StatBlock.Name").text


def read(entry: Node, rules: RulesId) -> Draft:
    block = entry.first("StatBlock", "")
    # A saved character may be a companion, marked `npc`.
    player = block["Player"].text.lower() != "npc" and bool(block["Player"] or entry["StatBlock"])
    dex = block["Abilities.Dex"].whole(10)
    figures = {
        "name": name_of(entry),
        **scores(lambda ability: block[f"Abilities.{ability.title()}"].figure),
        "initiative": ability_modifier(dex) + block["InitiativeModifier"].whole(),
        "hp": _value(block["HP"]),
        "ac": _value(block["AC"]),
        "hit_dice": "".join(re.findall(r"\d+d\d+(?:[+-]\d+)?", block["HP.Notes"].text[:40].replace(" ", ""))[:1]),
        "type": block["Type"].text[:200],
        "challenge": "" if player else challenge_text(block["Challenge"].text),
        "skills": _modifiers(block["Skills"]),
        "saves": {name[:3]: bonus for name, bonus in _modifiers(block["Saves"]).items() if name[:3] in ABILITY_FIELDS},
        **defenses(
            block["DamageVulnerabilities"].texts(),
            block["DamageResistances"].texts(),
            block["DamageImmunities"].texts() + block["ConditionImmunities"].texts(),
        ),
    }
    draft = Draft(figures, player)
    draft.read_senses(", ".join(block["Senses"].texts()))
    draft.read_speeds(", ".join(block["Speed"].texts()))
    draft.set_picture(block["ImageURL"].text)
    special = block["InitiativeSpecialRoll"].text
    if special not in ("", "advantage"):
        draft.ignored.append(f"the special initiative roll `{special[:40]}`")
    actions = [
        action_in(
            action["Name"].text, from_markdown(action["Content"].text), kind, uses=action["Usage"].text[:80] or None
        )
        for key, kind in _KINDS.items()
        for action in block[key]
    ]
    quick = block["InitiativeAdvantage"] or special == "advantage"
    draft.set_actions(actions, block["AC.Notes"].text, ["initiative-advantage"] if quick else [])
    return draft


def _value(noted: Node) -> Any:
    return (noted["Value"] if noted.is_object else noted).figure


def _modifiers(listed: Node) -> dict[str, Any]:
    return {slug(item["Name"].text): item["Modifier"].whole() for item in listed if slug(item["Name"].text)}
