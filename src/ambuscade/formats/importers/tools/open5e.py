"""Open5e: monsters from version 1 of its API, and creatures from version 2."""

import re
from typing import Any

from ambuscade.formats.importers.draft import ABILITY_NAMES, Draft, challenge_text, defenses, scores
from ambuscade.formats.importers.markup import from_markdown
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.distances import MOVES, SENSES, in_feet, speeds_in
from ambuscade.formats.importers.prose.text import recharge
from ambuscade.model.options import RulesId
from ambuscade.model.words import slug

SOURCE = "Open5e"
_LISTS = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
_KINDS = {"BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary", "LAIR_ACTION": "lair"}


def recognises(entry: Node) -> bool:
    is_typed = any(entry[key].text for key in ("skills", "saving_throws", "actions") if entry[key])
    return not is_typed and (
        entry["ability_scores"].is_object or (entry["dexterity"].given and entry["hit_points"].given)
    )


def name_of(entry: Node) -> str:
    return entry["name"].text


def read(entry: Node, rules: RulesId) -> Draft:
    skills = entry.first("skill_bonuses", "skills").pairs()
    saves = {short: entry.first(f"saving_throws.{name}", f"{name}_save") for short, name in ABILITY_NAMES.items()}
    harms = entry.first("resistances_and_immunities", "")
    legendary = re.search(r"\b([1-9]) legendary actions", entry["legendary_desc"].text)
    figures = {
        "name": name_of(entry),
        **scores(lambda ability: entry.first("ability_scores", "")[ABILITY_NAMES[ability]].figure),
        "initiative": entry["initiative_bonus"].figure,
        "hp": entry["hit_points"].figure,
        "ac": entry["armor_class"].figure,
        "hit_dice": entry["hit_dice"].text[:40].replace(" ", ""),
        "type": " ".join(entry.first(f"{key}.name", key).text[:80] for key in ("size", "type")).strip().capitalize(),
        "challenge": challenge_text(entry.first("challenge_rating_text", "challenge_rating", "cr").text),
        "skills": {slug(skill): bonus.whole() for skill, bonus in skills if bonus.given},
        "saves": {ability: bonus.whole() for ability, bonus in saves.items() if bonus.given},
        **defenses(
            [_harm(harms, "damage_vulnerabilities")],
            [_harm(harms, "damage_resistances")],
            [_harm(harms, "damage_immunities"), _harm(harms, "condition_immunities")],
        ),
        "legendary_actions": legendary[1] if legendary else None,
        **{sense: entry[f"{sense}_range"].figure for sense in SENSES},
        "perception": entry.first("skill_bonuses_all.perception", "skills.perception", "perception").figure,
        "stealth": entry["skill_bonuses_all.stealth"].figure,
        "insight": entry["skill_bonuses_all.insight"].figure,
        "deception": entry["skill_bonuses_all.deception"].figure,
        "passive_perception": entry["passive_perception"].figure,
    }
    draft = Draft(figures)
    draft.read_senses(entry["senses"].text)
    draft.set_speeds(_speeds(entry["speed"]))
    actions = [
        _action(action, kind)
        for key, kind in _LISTS.items()
        for action in sorted(entry[key], key=lambda action: action["order_in_statblock"].number())
        if action.is_object
    ]
    draft.set_actions(actions, entry.first("armor_detail", "armor_desc").text)
    return draft


def _harm(harms: Node, key: str) -> str:
    return harms.first(f"{key}_display", key).text


def _speeds(speed: Node) -> dict[str, int]:
    """From `speed`, never `speed_all`, which adds the speeds at which anyone can climb or swim."""
    if not speed.is_object:
        return speeds_in(speed.text)
    metric = speed["unit"].text.startswith("m")
    return {move: in_feet(speed[move].number(), metric) for move in ("walk", *MOVES) if speed[move].given}


def _action(action: Node, kind: str) -> dict[str, Any]:
    """The figures come from the text: the structured attacks have wrong damage types and lack their bonuses."""
    kind = _KINDS.get(action["action_type"].text, kind)
    limit, number = action["usage_limits.type"].text, action["usage_limits.param"].whole()
    uses = None if not number else f"{number}/Day" if limit == "PER_DAY" else recharge(number)
    cost = action["legendary_action_cost"].whole() if kind == "legendary" else 0
    text = from_markdown(action["desc"].text)
    return action_in(action["name"].text, text, kind, uses=uses, cost=cost if cost > 1 else None)
