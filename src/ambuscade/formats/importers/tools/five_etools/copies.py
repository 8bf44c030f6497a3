"""5etools' `_copy`: a monster that is another one, with changes."""

from typing import Any

from ambuscade.content.bestiary import BuiltIn
from ambuscade.formats.importers.node import Node
from ambuscade.model.action import Action
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import folded, one_line

_CHAIN = 5


def linked(monsters: list[Node], lairs: Node) -> list[Node]:
    """From the same file, a copy gets its monster under `_copy.original`, and a monster its `lairActions`."""
    lair_actions = {folded(lair["name"].text): lair["lairActions"].value or [] for lair in lairs}
    by_name: dict[str, list[Node]] = {}
    for monster in monsters:
        by_name.setdefault(folded(monster["name"].text), []).append(monster)
    for monster in monsters:
        if (lair := folded(monster.first("legendaryGroup.name", "legendaryGroup").text)) and lair in lair_actions:
            monster.value["lairActions"] = lair_actions[lair]
        if (copy := monster["_copy"]).is_object:
            others = [other for other in by_name.get(folded(copy["name"].text), ())[:20] if other is not monster]
            others.sort(key=lambda other: other["source"].text != copy["source"].text)
            copy.value["original"] = others[0].value if others else None
    return monsters


def resolved(monster: Node, rules: RulesId, assumed: list[str], ignored: list[str], depth: int = 0) -> Node:
    copy = monster["_copy"]
    if not copy.is_object:
        return monster
    name = one_line(copy["name"].text)[:80]
    edition: RulesId = "dnd2024" if copy["source"].text.upper() == "XMM" else "dnd2014"
    if depth > _CHAIN:
        raise BadInput("it is a copy of a copy, round and round; give it figures of its own")
    if copy["original"].is_object:
        original = resolved(copy["original"], rules, assumed, ignored, depth + 1).value
    elif sheet := BuiltIn().find(name, edition):
        original = _as_monster(sheet)
        assumed.append(f"it copies {name} from another file, so the built-in {sheet.name} stands in")
    else:
        raise BadInput(f"it copies `{name}`, which is not in this file; add that monster to the file, or its figures")
    fields = {**original, **monster.value}
    for key, changes in copy["_mod"].pairs():
        for change in changes:
            if (changed := _modified(list(Node(fields)[key]), change)) is None:
                ignored.append(f"its `{change.first('mode', '').text[:40]}` change to the monster that it copies")
            else:
                fields[key] = [item.value for item in changed]
    if copy["_templates"] or copy["_trait"]:
        ignored.append("the template that it lays over the monster that it copies")
    return Node(fields)


def _modified(items: list[Node], change: Node) -> list[Node] | None:
    def named(item: Node) -> str:
        return item.first("name", "").text

    new = list(change["items"])
    match change.first("mode", "").text:
        case "remove":
            return []
        case "appendArr" | "insertArr" | "appendIfNotExistsArr":
            return items + new
        case "prependArr":
            return new + items
        case "removeArr":
            gone = {*change["names"].texts(), *change["items"].texts()}
            return [item for item in items if named(item) not in gone]
        case "replaceArr" | "replaceOrAppendArr":
            return [item for item in items if named(item) != change["replace"].text] + new
    return None


def _as_monster(sheet: Sheet) -> dict[str, Any]:
    def listed(action: Action) -> dict[str, Any]:
        return {"name": action.name, "builtIn": action}

    senses = ("darkvision", "blindsight", "tremorsense", "truesight")
    return {
        **{ability: sheet.score(ability) for ability in ABILITY_FIELDS},
        "type": sheet.type.partition(" ")[2],
        "ac": [{"ac": sheet.ac, "from": ["plate" if "noisy-armor" in sheet.features else ""]}],
        "hp": {"average": sheet.hp, "formula": sheet.hit_dice},
        "speed": {"walk": sheet.speed, **sheet.speeds},
        "initiative": None if sheet.initiative == (sheet.dex - 10) // 2 else sheet.initiative,
        "save": sheet.saves,
        "skill": sheet.skills,
        "passive": sheet.passive_perception,
        "senses": [f"{sense} {getattr(sheet, sense)} ft." for sense in senses],
        "cr": sheet.challenge,
        "size": sheet.size[0].upper(),
        "vulnerable": list(sheet.vulnerabilities),
        "resist": list(sheet.resistances),
        "immune": list(sheet.immunities),
        "conditionImmune": list(sheet.condition_immunities),
        "builtInSpells": sheet,
        "legendaryActions": sheet.legendary_actions,
        **{
            kind: [listed(action) for action in sheet.actions if action.kind == kind]
            for kind in ("trait", "action", "bonus", "reaction", "legendary")
        },
    }
