"""Builds the built-in bestiary: python scripts/build_bestiary.py FOLDER

FOLDER holds, for 2014 and 2024, Open5e's tables (open5e-YEAR/Creature.json, CreatureAction.json and
CreatureTrait.json) and expected-YEAR.csv, which lists the creatures and corrects their figures. The two YAML files
beside this script hold further corrections, and the lines that stand in for the sentences.
"""

import csv
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import yaml

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.prose import action_in
from ambuscade.formats.importers.prose.damage import defences_in
from ambuscade.formats.importers.prose.distances import MOVES, SENSES
from ambuscade.formats.importers.prose.text import Entry, normal, recharge
from ambuscade.model.abilities import ability_modifier
from ambuscade.model.action import Action
from ambuscade.model.sheet import Sheet

HERE = Path(__file__).parent
TARGET = HERE.parent / "src" / "ambuscade" / "content" / "bestiary"
EDITIONS = {"2014": "srd-5.1", "2024": "srd-5.2"}
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
KINDS = {"ACTION": "action", "BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary"}
CORRECTED = {
    **{field: field for field in ("dex", "ac", "hp", "stealth", "perception", "insight", "deception", *SENSES)},
    "wis": "wisdom",
    "cha": "charisma",
    "init": "initiative",
    "pp": "passive_perception",
    "hd": "hit_dice",
    "walk": "speed",
}
# YAML would read the key `on` as true.
NOTES = yaml.load((HERE / "bestiary_notes.yaml").read_bytes(), yaml.BaseLoader)
CORRECTIONS = yaml.safe_load((HERE / "bestiary_corrections.yaml").read_bytes())
FIGURES = {
    "dc": r"DC (\d+)",
    "dice": r"(\d+d\d+)",
    "feet": r"(\d+) ft",
    "time": r"(\d+ (?:minute|hour)s?)",
    "amount": r"(\d+) damage",
}


def table(folder: Path, name: str) -> list[dict]:
    return [{"pk": row["pk"], **row["fields"]} for row in json.loads((folder / f"{name}.json").read_bytes())]


def corrected(year: str, kind: str, name: str) -> list[str]:
    """What the corrections of one kind give to a creature or an action."""
    return [value for value, names in CORRECTIONS[year].get(kind, {}).items() if name in names]


def printed(year: str, creature: str, row: dict) -> Entry:
    """A trait or an action as the document prints it."""
    name, text = row["name"].strip(), re.sub(r"\w+(?: \[Area of Effect\])?\|XPHB\|", "", row["desc"])
    text = text.strip() + "." * (text.strip()[-1:].isalpha() and "\n" not in text.strip())
    for wrong, right in CORRECTIONS[year]["misprints"].get(creature, {}).items():
        name, text = name.replace(wrong, right), text.replace(wrong, right)
    for spell, level in CORRECTIONS[year].get("spell levels", {}).get(creature, {}).items():
        text = re.sub(rf"\b{spell}(?=,|$)(?!, requiring)", f"{spell} (level {level} version)", text, flags=re.M)
    number, cost = row.get("uses_param"), row.get("legendary_action_cost") or 1
    limits = corrected(year, "uses", f"{creature}: {name}")
    if number and "(" not in name:
        limits = [f"{number}/Day" if row["uses_type"] == "PER_DAY" else recharge(number)]
    kind = KINDS.get(row.get("action_type"), "trait")
    limits += [f"Costs {cost} Actions"] * (kind == "legendary" and cost > 1)
    return Entry(name + "".join(f" ({limit})" for limit in limits), text, kind)


def with_note(year: str, creature: str, action: Action, form: str | None) -> dict:
    """The action without the document's sentences, and with our own line."""
    name = action.name if action.name.endswith("(legendary)") else action.name.partition(" (")[0]
    keys = (f"{year} {creature}: {name}", f"{creature}: {name}", f"{year} {name}", name)
    note = next((NOTES[key] for key in keys if key in NOTES), {})
    note = {"summary": note} if isinstance(note, str) else note
    text = normal(action.text)
    figures = {"hurt": (re.findall(r"(\d+ hit points) or fewer", text) or ["half its hit points"])[0] + " or less"}
    for figure, pattern in FIGURES.items():
        figures |= dict(zip((figure, f"{figure}2"), re.findall(pattern, text), strict=False))
    lines = [note.get("summary", "").format_map(figures), action.summary, (form or "").capitalize()]
    fields = {**dict(action), **note, "summary": ". ".join(filter(None, lines)), "text": ""}
    return {field: value for field, value in fields.items() if value != "null"}


def size_and_type(row: dict, hit_dice: str) -> str:
    """Open5e files the Tiny and the Medium-or-Small creatures of 2024 as Small; the hit die tells them apart."""
    size = row["size"].capitalize()
    if size == "Small":
        size = "Tiny" if "d4" in hit_dice else "Medium" if "d8" in hit_dice else size
    if row["name"].startswith("Swarm"):
        return f"{size} swarm of Tiny {'beasts' if row['type'] == 'beast' else row['type']}"
    return f"{size} {row['type']}"


def draft(year: str, row: dict, right: dict[str, str], entries: list[Entry]) -> Draft:
    name = right["name"]
    modifiers = {ability: ability_modifier(row[f"ability_score_{ability}"]) for ability in ABILITIES}
    saves = {ability: row[f"saving_throw_{ability}"] for ability in ABILITIES}
    skills = {key.removeprefix("skill_bonus_"): row[key] for key in row if key.startswith("skill_bonus_") and row[key]}
    defences = [
        "; ".join([row[f"damage_{kind}_display"], *corrected(year, kind, name)])
        for kind in ("vulnerabilities", "resistances", "immunities")
    ]
    figures = {
        "name": name,
        **{field: row[f"ability_score_{field}"] for field in ("strength", "intelligence")},
        "con": row["ability_score_constitution"],
        **{field: right[column] for column, field in CORRECTED.items()},
        "performance": skills.get("performance", ability_modifier(int(right["cha"]))),
        "saves": {name[:3]: bonus for name, bonus in saves.items() if bonus not in (None, 0, modifiers[name])},
        "skills": {skill: right.get(skill, bonus) for skill, bonus in skills.items()},
        "speeds": {move: right[move] for move in MOVES if int(right[move])},
        "type": size_and_type(row, right["hd"]),
        "challenge": str(Fraction(row["challenge_rating"])),
        **defences_in(*defences[:2], f"{defences[2]}; {row['condition_immunities_display']}"),
        "legendary_actions": 3 if right["legendary"] == "True" else 0,
    }
    creature = Draft(figures | CORRECTIONS[year].get("figures", {}).get(name, {}))
    armor = ", ".join([row["armor_detail"] or "", *corrected(year, "armor", name)])
    creature.set_actions([action_in(*entry) for entry in entries], armor)
    return creature


def creatures(source: Path, year: str) -> Iterator[tuple[Sheet, list[Entry], dict[str, str]]]:
    """Each creature with the document's sentences, its entries as printed, and the forms that limit its actions."""
    folder = source / f"open5e-{year}"
    rows = {row["name"]: row for row in table(folder, "Creature")}
    actions = table(folder, "CreatureAction")
    actions.sort(key=lambda row: (list(KINDS).index(row["action_type"]), row["order_in_statblock"] or 0))
    owned = defaultdict(list)
    for row in (*table(folder, "CreatureTrait"), *actions):
        if not row["name"].startswith("Variant"):
            owned[row["parent"]].append(row)
    with (source / f"expected-{year}.csv").open(encoding="utf-8", newline="") as file:
        listed = list(csv.DictReader(file))
    # The 2014 list has the giant rat only under the name of its variant, whose figures are the same.
    listed += [{**right, "name": "Giant Rat"} for right in listed if right["name"] == "Giant Rat (Diseased)"]
    for right in sorted(listed, key=lambda right: right["name"]):
        row = rows[right["name"]]
        entries = [printed(year, row["name"], one) for one in owned[row["pk"]]]
        entries[:0] = [Entry(trait, "", "trait") for trait in corrected(year, "traits", row["name"])]
        forms = {one["name"].strip(): one["limited_to_form"] for one in owned[row["pk"]] if one.get("limited_to_form")}
        yield draft(year, row, right, entries).sheet(), entries, forms


def built(source: Path, year: str) -> str:
    """One edition as JSON, a creature to a line."""
    lines = []
    for sheet, _, forms in creatures(source, year):
        actions = [with_note(year, sheet.name, action, forms.get(action.name)) for action in sheet.actions]
        lines.append(Sheet.model_validate({**dict(sheet), "actions": actions}).model_dump_json(exclude_defaults=True))
    return "[\n" + ",\n".join(lines) + "\n]\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for year, edition in EDITIONS.items():
        (TARGET / f"{edition}.json").write_text(built(Path(sys.argv[1]), year), encoding="utf-8", newline="\n")
