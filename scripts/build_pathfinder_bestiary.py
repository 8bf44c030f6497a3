"""Builds the built-in Pathfinder bestiary: python scripts/build_pathfinder_bestiary.py FOLDER

FOLDER holds creatures.json, the first Bestiary's creatures from the PSRD-Data project. Each is written out as a stat
block and read as a pasted one is. pathfinder_notes.yaml, beside this script, holds the corrections, and the lines that
stand in for the sentences.
"""

import html
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import yaml

from ambuscade.formats.importers import read_creatures
from ambuscade.formats.importers.prose.pathfinder import LISTS
from ambuscade.formats.importers.prose.pathfinder.text import items, titled
from ambuscade.model.sheet import Sheet

HERE = Path(__file__).parent
TARGET = HERE.parent / "src" / "ambuscade" / "content" / "bestiary" / "pathfinder.json"
# YAML would read the key `on` as true.
NOTES = yaml.load((HERE / "pathfinder_notes.yaml").read_bytes(), yaml.BaseLoader)
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
AFFLICTION = ("save", "onset", "frequency", "effect", "initial_effect", "secondary_effect", "cure")


def text_of(markup: str) -> str:
    lines = re.sub(r"<p\b[^>]*>", "\n", markup.replace("&mdash;", "—").replace("&mdash", "—"))
    return "\n".join(
        " ".join(line.split()) for line in html.unescape(re.sub("<[^>]+>", "", lines)).strip().splitlines()
    )


def table_name(listed: str) -> str:
    """`Wolf, Dire` as `Dire Wolf`, and `Demon, Balor` as `Balor`."""
    family, *kinds = (word for word in listed.split(", ") if word not in ("Chromatic", "Metallic"))
    if kinds and kinds[0] in NOTES["stand alone"].get(family, ()):
        return kinds[0]
    return f"{kinds[0]} Swarm" if family == "Swarm" else " ".join([*reversed(kinds), family])


def paragraph(section: dict) -> str:
    if section["type"] == "table":
        return ""
    words = text_of(section.get("body", ""))
    if section["type"] == "affliction":
        parts = (
            f"{key.replace('_', ' ')} {text_of(section[key]).strip(' ,.')}" for key in AFFLICTION if key in section
        )
        name = section["name"].partition(",")[0]
        words = f"{name}: {section['subtype']}—{text_of(section['contracted'])}; {'; '.join(parts)}."
    return " ".join(" ".join((words, *map(paragraph, section.get("sections", ())))).split())


def special_abilities(row: dict) -> Iterator[str]:
    for section in row.get("sections", ()):
        for ability in section["sections"] if section.get("subtype") == "special_abilities" else ():
            yield f"{ability['name'].partition(' (')[0]} (Ex) {paragraph(ability).lstrip(') ')}"


def printed(row: dict) -> str:
    """A creature as the book lays it out."""
    said = {key: text_of(value) for key, value in row.items() if isinstance(value, str)}
    name = table_name(row["name"])

    def line(between: str = "; ", **labels: str) -> str:
        return between.join(f"{label} {said[key]}" for key, label in labels.items() if key in said)

    subtype = f" ({said['creature_subtype']})" if "creature_subtype" in said else ""
    spells = [f"{title.title()} {text_of(listed)}" for one in row.get("spells", ()) for title, listed in one.items()]
    abilities = [*special_abilities(row), *NOTES["paragraphs"].get(name, ())]
    lines = [
        f"{name} CR {said.get('cr') or NOTES['challenge'][name]}",
        line(xp="XP"),
        f"{said.get('super_race', name).capitalize()} {said['level']}" if "level" in said else "",
        f"{said['alignment']} {said['size']} {said['creature_type'].lower()}{subtype}",
        line(init="Init", senses="Senses"),
        line(aura="Aura"),
        "DEFENSE",
        line(ac="AC"),
        line(hp="hp"),
        line(", ", fortitude="Fort", reflex="Ref", will="Will"),
        line(defensive_abilities="Defensive Abilities", dr="DR", immune="Immune", resist="Resist", sr="SR"),
        line(weaknesses="Weaknesses"),
        "OFFENSE",
        *(line(speed="Speed"), line(melee="Melee"), line(ranged="Ranged"), line(space="Space", reach="Reach")),
        line(special_attacks="Special Attacks"),
        *spells,
        "STATISTICS",
        line(", ", **{score: score[:3].title() for score in SCORES}),
        line(base_attack="Base Atk", cmb="CMB", cmd="CMD"),
        line(feats="Feats"),
        line(skills="Skills", racial_modifiers="Racial Modifiers"),
        *(line(languages="Languages"), line(special_qualities="SQ"), line(gear="Gear")),
        "ECOLOGY" * ("environment" in said),
        *(line(environment="Environment"), line(organization="Organization")),
        "SPECIAL ABILITIES" * bool(abilities),
        *abilities,
    ]
    text = "\n".join(filter(None, lines))
    for wrong, right in NOTES["misprints"].get(name, {}).items():
        assert wrong in text, (name, wrong)
        text = text.replace(wrong, right)
    return text


def rows(source: Path) -> list[dict]:
    return json.loads((source / "creatures.json").read_bytes())


def as_read(row: dict) -> Sheet:
    """The creature with the book's sentences."""
    imported = read_creatures(printed(row).encode(), "pf1")
    assert not imported.skipped and not imported.ignored, imported
    return imported.creatures[0].sheet


def note_for(creature: str, name: str) -> dict | None:
    note = next((NOTES["lines"][key] for key in (f"{creature}: {name}", name) if key in NOTES["lines"]), None)
    return {"summary": note} if isinstance(note, str) else note


def with_notes(sheet: Sheet) -> Sheet:
    """Without the book's sentences, and with our own lines. An ability that then says nothing is left out."""
    actions = {action.name: action.model_dump(exclude_defaults=True, exclude={"text"}) for action in sheet.actions}
    listed = (titled(re.sub(r" ?[(\d+].*", "", item)) for line in LISTS for item in items(sheet.lines.get(line, "")))
    added = (key.partition(": ")[2] for key in NOTES["lines"] if key.startswith(f"{sheet.name}: "))
    noted = []
    for name in dict.fromkeys((*actions, *listed, *added)):
        action, note = actions.get(name, {"name": name, "kind": "trait"}), note_for(sheet.name, name) or {}
        # What the reader could only name, a note's own figures replace.
        read = "" if note.keys() & {"riders", "effects"} and "attack" in action else action.get("summary")
        summary = ". ".join(filter(None, (read, note.get("summary"))))
        action = {
            field: value for field, value in {**action, **note, "summary": summary}.items() if value not in ("null", "")
        }
        noted += [action] * bool(action.keys() - {"name", "kind"})
    return sheet.changed({"actions": noted})


def built(source: Path) -> str:
    """JSON, a creature to a line. `listed` is its name in the book's index, where that differs."""
    lines = []
    for row in rows(source):
        figures = with_notes(as_read(row)).model_dump(mode="json", exclude_defaults=True)
        listed = {"listed": row["name"]} if row["name"] != figures["name"] else {}
        lines.append(json.dumps(figures | listed, ensure_ascii=False, separators=(",", ":")))
    return "[\n" + ",\n".join(lines) + "\n]\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    TARGET.write_text(built(Path(sys.argv[1])), encoding="utf-8", newline="\n")
