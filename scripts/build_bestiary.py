"""Builds the built-in bestiary: python scripts/build_bestiary.py FOLDER

FOLDER holds, for 2014 and 2024, Open5e's tables (open5e-YEAR/Creature.json, CreatureAction.json and
CreatureTrait.json) and expected-YEAR.csv, which lists the creatures and corrects their figures.
"""

import csv
import json
import re
import sys
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

from multiattack import routine

from ambuscade.formats.importers.prose import MOVES, SENSES, action_in, recharge
from ambuscade.formats.importers.prose.traits import features_in
from ambuscade.model.abilities import ability_modifier
from ambuscade.model.sheet import Sheet

TARGET = Path(__file__).parent.parent / "src" / "ambuscade" / "content" / "bestiary"
EDITIONS = {"2014": "srd-5.1", "2024": "srd-5.2"}
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
PROPOSAL_KINDS = {"ACTION": "action", "BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary"}
CORRECTED = {
    **{field: field for field in ("dex", "ac", "hp", "stealth", "perception", "insight", "deception", *SENSES)},
    "wis": "wisdom",
    "cha": "charisma",
    "init": "initiative",
    "pp": "passive_perception",
    "hd": "hit_dice",
    "walk": "speed",
}
CONDITIONS = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|"
    "unconscious"
)
# The rest of the sentence on what follows from failing the first save.
FAILING = re.compile(r"(?:saving throw(?:[^.,]*? or ([^.]*)|\. On a fail\w+(?: save)?, ([^.]*)|)|Failure:? ([^.]*))")
# SRD 5.2 lists armour under Gear, which Open5e leaves out.
GEAR = {
    ("2024", "Hobgoblin Captain"): "half plate",
    ("2024", "Hobgoblin Warrior"): "half plate",
    ("2024", "Knight"): "plate",
    ("2024", "Tough Boss"): "chain mail",
    ("2024", "Warrior Veteran"): "splint",
}

# Recharges of SRD 5.1 that Open5e leaves out, by the action's key.
RECHARGES = {
    "Recharge 4-6": "air-elemental_whirlwind water-elemental_whelm blink-dog_teleport",
    "Recharge 5-6": "dragon-turtle_steam-breath ettercap_web giant-spider_web gibbering-mouther_blinding-spittle "
    "gorgon_petrifying-breath clay-golem_haste stone-golem_slow nalfeshnee_horror-nimbus storm-giant_lightning-strike",
    "Recharge 6": "ankheg_acid-spray dust-mephit_blinding-breath ice-mephit_frost-breath steam-mephit_steam-breath "
    "ghost_possession vrock_spores ice-devil_wall-of-ice",
    "Recharges after a Short or Long Rest": "cloaker_phantasms knight_leadership duergar_enlarge duergar_invisibility "
    "giant-octopus_ink-cloud octopus_ink-cloud",
}
MISSING_USES = {f"srd_{key}": limit for limit, keys in RECHARGES.items() for key in keys.split()}


def table(folder: Path, name: str) -> list[dict]:
    return [{"pk": row["pk"], **row["fields"]} for row in json.loads((folder / f"{name}.json").read_bytes())]


def uses(row: dict) -> str | None:
    number = row["uses_param"]
    if not number:
        return MISSING_USES.get(row["pk"])
    if row["uses_type"] == "PER_DAY":
        return f"{number}/Day"
    return recharge(number)


def actions_by_creature(folder: Path) -> dict[str, list[dict]]:
    actions = defaultdict(list)
    for row in table(folder, "CreatureTrait"):
        if not row["name"].startswith("Variant"):
            actions[row["parent"]].append(action_in(row["name"], row["desc"], "trait"))
    rows = [row for row in table(folder, "CreatureAction") if not row["name"].startswith("Variant")]
    for row in sorted(
        rows, key=lambda row: (list(PROPOSAL_KINDS).index(row["action_type"]), row["order_in_statblock"] or 0)
    ):
        kind = PROPOSAL_KINDS[row["action_type"]]
        cost = row["legendary_action_cost"] if kind == "legendary" else None
        actions[row["parent"]].append(action_in(row["name"], row["desc"], kind, uses=uses(row), cost=cost))
    return actions


def figures_of(key: str, action: dict, actions: list[dict]) -> str:
    """What stands in for an action's text: a Multiattack's routine, or the conditions that it brings."""
    if action["name"].startswith("Multiattack"):
        return routine(key, action["text"], [other["name"] for other in actions])
    text = " ".join(action["text"].replace("ft.", "ft").split())
    hit, save = re.search(r"Attack Roll:(.*?)(?:Saving Throw:|$)", text), FAILING.search(text)
    escape = re.search(r"escape DC \d+", text)
    parts = {
        "Hit may cause": conditions_in(hit[1]) if hit else ["grappled"] * bool(escape and not save),
        "Failed save": conditions_in("".join(save.groups(""))) if save and "save" in action else [],
    }
    figures = [f"{label}: {', '.join(conditions)}" for label, conditions in parts.items() if conditions]
    return "; ".join([*figures, *([escape[0]] if escape else [])])


def conditions_in(text: str) -> list[str]:
    """Only those that somebody comes to have, and not those that a sentence merely mentions."""
    gains = r"(?:has the|\bbe|becomes?|(?<!if the target )\bis|(?<!which )falls?|knocked) (?:magically )?"
    gained = re.findall(rf"{gains}((?:(?:{CONDITIONS})(?:,? and |, )?)+)", text, re.I)
    return list(dict.fromkeys(re.findall(CONDITIONS, " ".join(gained).lower())))


def defenses(row: dict) -> str:
    parts = {
        "Vulnerable": [row["damage_vulnerabilities_display"]],
        "Resistant": [row["damage_resistances_display"]],
        "Immune": [row["damage_immunities_display"], row["condition_immunities_display"]],
    }
    return ". ".join(f"{label}: {'; '.join(filter(None, what))}" for label, what in parts.items() if any(what))


def size_and_type(row: dict, hit_dice: str) -> str:
    """Open5e files the Tiny and the Medium-or-Small creatures of 2024 as Small; the hit die tells them apart."""
    size = row["size"].capitalize()
    if size == "Small":
        size = "Tiny" if "d4" in hit_dice else "Medium" if "d8" in hit_dice else size
    if row["name"].startswith("Swarm"):
        return f"{size} swarm of Tiny {'beasts' if row['type'] == 'beast' else row['type']}"
    return f"{size} {row['type']}"


def sheet(year: str, row: dict, right: dict[str, str], actions: list[dict]) -> Sheet:
    modifiers = {ability: ability_modifier(row[f"ability_score_{ability}"]) for ability in ABILITIES}
    saves = {ability: row[f"saving_throw_{ability}"] for ability in ABILITIES}
    skills = {key.removeprefix("skill_bonus_"): row[key] for key in row if key.startswith("skill_bonus_") and row[key]}
    kind = size_and_type(row, right["hd"])
    figures = {
        "name": right["name"],
        **{field: row[f"ability_score_{field}"] for field in ("strength", "intelligence")},
        "con": row["ability_score_constitution"],
        **{field: right[column] for column, field in CORRECTED.items()},
        "performance": skills.get("performance", ability_modifier(int(right["cha"]))),
        "saves": {name[:3]: bonus for name, bonus in saves.items() if bonus not in (None, 0, modifiers[name])},
        "skills": {skill: right.get(skill, bonus) for skill, bonus in skills.items()},
        "speeds": {move: right[move] for move in MOVES if int(right[move])},
        "type": kind,
        "challenge": str(Fraction(row["challenge_rating"])),
        "defenses": defenses(row),
        "legendary_actions": 3 if right["legendary"] == "True" else 0,
        "features": features_in(actions, GEAR.get((year, row["name"]), row["armor_detail"]), kind),
        "actions": [{**action, "text": figures_of(row["pk"], action, actions)} for action in actions],
    }
    return Sheet.model_validate(figures)


def built(source: Path, year: str) -> str:
    """One edition as JSON, a creature to a line."""
    folder = source / f"open5e-{year}"
    rows = {row["name"]: row for row in table(folder, "Creature")}
    actions = actions_by_creature(folder)
    with (source / f"expected-{year}.csv").open(encoding="utf-8", newline="") as file:
        listed = list(csv.DictReader(file))
    # The 2014 list has the giant rat only under the name of its variant, whose figures are the same.
    listed += [{**right, "name": "Giant Rat"} for right in listed if right["name"] == "Giant Rat (Diseased)"]
    listed.sort(key=lambda right: right["name"])
    sheets = [sheet(year, rows[right["name"]], right, actions[rows[right["name"]]["pk"]]) for right in listed]
    return "[\n" + ",\n".join(one.model_dump_json(exclude_defaults=True) for one in sheets) + "\n]\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for year, edition in EDITIONS.items():
        (TARGET / f"{edition}.json").write_text(built(Path(sys.argv[1]), year), encoding="utf-8", newline="\n")
