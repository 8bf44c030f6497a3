"""Freezes the current format of a campaign, for test_saved_format.py: `python tests/storage/saved_format.py`.

With `--again` it replaces a format that is frozen but that no release has saved yet.
"""

import json
import sys
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from io import BytesIO
from pathlib import Path
from typing import Literal, Union, get_args, get_origin, get_type_hints

from PIL import Image
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from ambuscade import Table
from ambuscade.content.characters import ready_made_party
from ambuscade.model.encounter import Encounter
from ambuscade.model.party import Lineup
from ambuscade.model.sheet import Sheet
from ambuscade.storage import LogEntry, Member, migrations
from ambuscade.storage.database import Database
from ambuscade.storage.history.dice_ahead import DiceAhead
from ambuscade.storage.migrations import FORMAT

FROZEN = Path(__file__).with_name("frozen")
SAVED = (Encounter, Lineup, DiceAhead, LogEntry, Member)

YARD = b"""
name: The yard
light: dim
alarm: H1
features: {sure-footed: {checks: [stealth], bonus: 2}}
map:
  file: yard.png
  width: 8
  walls: [[[4, 0], [4, 2]]]
  doors: [[[4, 2], [4, 3]]]
  cover: [B2]
  lights: [{at: G3, bright: 10}]
creatures:
  - {name: Wren, side: party, dex: 18, hp: 20, features: [sure-footed], at: A1}
  - {name: Borin, side: party, hp: 30, at: A2}
  - {name: Guard, hp: 11, at: F1, patrol: [F1, H4]}
"""
IN_THE_YARD = ("plan Borin Wren", "open D3", "total initiative Wren=20 Borin=10 Guard=5", "infiltrate")
ON_THE_ROAD = (
    *("total initiative Wren=20 Borin=10 Troll=15", "start", "damage Wren 6", "effect Troll poisoned for 2"),
    *("rule ties rolloff", "next", "damage Troll 9", "undo"),
)

CRYPT = b"""
name: The crypt
options: {ties: dex}
groups: {vault: {response: hold, notes: They will not leave the gold.}}
map:
  size: [14, 6]
  walls: [[[9, 0], [9, 4]], [[9, 5], [9, 6]]]
  doors: [[[9, 4], [9, 5]]]
  secret_doors: [{line: [[9, 0], [9, 1]], dc: 30}]
  difficult: [C5:D6]
  traps: [{at: H6, dc: 30, action: {name: Pit, save: dex, dc: 12, damage: 2d6 bludgeoning, effect: prone}}]
  notes: [{at: L2, text: The gold is here.}]
  zones: [{name: Mist, area: 5 ft sphere, at: H1, obscures: lightly}]
creatures:
  - {name: Harrek, side: party, ac: 21, at: C3}
  - {name: Dagna, side: party, at: B3}
  - {name: Ysolde, side: party, at: A3}
  - {base: Owl, owner: Ysolde, at: A1}
  - {base: Ogre, hp: 200, group: gate, at: F2}
  - {base: Skeleton, count: 2, group: vault, at: [M1, N1]}
"""
IN_THE_CRYPT = (
    *(
        'cast Ysolde "mage armor" on Ysolde',
        "apply",
        "draw cover E6",
        "damage Harrek 9",
        "set Ogre asleep natural",
        "rest short",
        "hitdie Harrek 4",
        "set Ogre asleep false",
    ),
    *("total initiative Harrek=20 Dagna=18 Ysolde=16 Ogre=2", "start", "move Harrek E3", "next"),
    *("cast Dagna bless on Harrek Dagna", "apply", "next", "total save Ogre=1", 'cast Ysolde "hold monster" on Ogre'),
    *("drop", "rule player_dice ask", "use Ogre greatclub on Dagna", "use Harrek longsword on Ogre"),
)


def outline(table):
    """What a frozen campaign must still say at each of its steps."""
    state, told = table.look().state, ("hp", "conditions", "at", "surprised", "hidden_from", "initiative")
    creatures = {name: [creature[field] for field in told] for name, creature in state["creatures"].items()}
    asked = [[prompt["kind"], prompt["creature"]] for prompt in state["prompts"]]
    return [state["phase"], state["round"], state["turn"], state["order"], asked, creatures]


def shape():
    """Every table, and every field that is saved, with its type."""
    lines, seen = {}, set()

    def spelt(kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Literal:
            return " | ".join(sorted(map(repr, parts)))
        if origin in (Union, type(int | None)):
            return " | ".join(sorted(map(spelt, parts)))
        if origin:
            return f"{origin.__name__}[{', '.join('...' if part is ... else spelt(part) for part in parts)}]"
        if issubclass(kind, Enum):
            return " | ".join(repr(member.value) for member in kind)
        hints = get_type_hints(kind)
        if issubclass(kind, tuple):
            return f"tuple[{', '.join(map(spelt, hints.values()))}]"
        if kind not in seen and (is_dataclass(kind) or issubclass(kind, BaseModel)):
            seen.add(kind)
            for field in getattr(kind, "model_fields", hints):
                lines[f"{kind.__name__}.{field}"] = spelt(hints[field])
        return kind.__name__

    for root in SAVED:
        spelt(root)
    with Database(None).reading() as connection:
        tables = [" ".join(sql.split()) for (sql,) in connection.execute("SELECT sql FROM sqlite_master") if sql]
    return [*tables, *(f"{field}: {kind}" for field, kind in sorted(lines.items()))]


def records():
    """Each saved record's fields, with their defaults and the records in them, for a migration to spell out."""
    found = {}

    def held(kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, type(int | None)):
            return next(filter(None, map(held, parts)), None)
        if origin is dict or (origin is tuple and parts[-1] is ...):
            inner = held(parts[origin is dict])
            return inner and (f"{{{inner}}}" if origin is dict else f"[{inner}]")
        if origin or not (is_dataclass(kind) or issubclass(kind, BaseModel)):
            return None
        if kind.__name__ not in found:
            found[kind.__name__] = record = {}
            hints, defaults = get_type_hints(kind), defaults_of(kind)
            record["needs"] = [name for name, default in defaults.items() if default is MISSING]
            record["defaults"] = {name: to_jsonable_python(one) for name, one in defaults.items() if one is not MISSING}
            record["holds"] = {name: inner for name in defaults if (inner := held(hints[name]))}
        return kind.__name__

    for root in SAVED:
        held(root)
    lines = (f"{json.dumps(name)}: {json.dumps(record)}" for name, record in sorted(found.items()))
    return "{\n" + ",\n".join(lines) + "\n}\n"


def defaults_of(kind):
    if is_dataclass(kind):
        return {
            one.name: one.default if one.default_factory is MISSING else one.default_factory() for one in fields(kind)
        }
    declared = kind.model_fields.items()
    return {
        name: MISSING if one.is_required() else one.get_default(call_default_factory=True) for name, one in declared
    }


def freeze(campaign):
    picture = BytesIO()
    Image.new("RGB", (80, 40), "green").save(picture, "PNG")
    with Table.open(seed=1) as table:
        table.campaign.keep(creatures=[Sheet.of({"name": "Troll", "hp": 50})])
        table.campaign.set_setting("motto", "Tread softly")
        for scene, lines in ((YARD, IN_THE_YARD), (b"name: The road\ncreatures: [{base: Troll}]", ON_THE_ROAD)):
            table.open_scene_text(scene, files={"yard.png": picture.getvalue()})
            for line in lines:
                assert table.run(line, request_id=f"{table.encounter.name}: {line}").ok, line
        campaign.write_bytes(table.campaign.as_bytes())
    campaign.with_suffix(".txt").write_text("\n".join(shape()) + "\n", "utf-8")


def freeze_an_evening(campaign):
    """A dungeon with spells, a result that waits, a command that waits for dice, and a die typed ahead."""
    with Table.open(seed=1) as table:
        table.campaign.keep(party=ready_made_party(5, "dnd2014"))
        table.open_scene_text(CRYPT)
        steps = [outline(table)]
        for line in IN_THE_CRYPT:
            reply = table.run(line)
            assert reply.ok, f"{line}: {reply.error}"
            steps.append(outline(table))
        assert table.encounter.pending and table.run("total stealth Dagna=12", seat="Dagna").ok
        campaign.write_bytes(table.campaign.as_bytes())
    campaign.with_suffix(".jsonl").write_text("".join(f"{json.dumps(step)}\n" for step in steps), "utf-8")


if __name__ == "__main__":
    target = FROZEN / f"format-{FORMAT}.db"
    if target.exists() and "--again" not in sys.argv:
        sys.exit(f"{target} is frozen: people's campaigns are in that format. Raise FORMAT, and migrate from it.")
    Path(migrations.__file__).with_name(f"format_{FORMAT}.json").write_text(records(), "utf-8")
    freeze(target)
    freeze_an_evening(FROZEN / f"evening-{FORMAT}.db")
