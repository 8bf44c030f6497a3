"""A Foundry actor's stored values, with its items' and effects' changes applied as Foundry applies them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from ambuscade.formats.importers.draft import proficiency_bonus
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.tools.foundry.formula import worked_out
from ambuscade.model.abilities import ability_modifier
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import slug

_MODES = {"0": "custom", "1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}


def system_of(document: Node) -> Node:
    return document.first("system", "data")


def is_in_use(item: Node) -> bool:
    """Equipped, and attuned if it needs that. A feat or a class always is."""
    system = system_of(item)
    needs_attuning = system["attunement"].text in ("1", "required") and not system["attuned"]
    return (bool(system["equipped"]) or not system["equipped"].given) and not needs_attuning


def advancements(item: Node, sort: str) -> list[Node]:
    listed = system_of(item)["advancement"]
    return [step for step in ([step for _, step in listed.pairs()] or listed) if step["type"].text == sort]


def _scales_of(item: Node, level: int) -> Iterator[tuple[str, str]]:
    system = system_of(item)
    for scale in advancements(item, "ScaleValue"):
        steps = {Node(level, "scale").whole(): step for level, step in scale["configuration.scale"].pairs()}
        step = steps.get(max((at for at in steps if at <= level), default=0), Node())
        die = step.first("faces", "die")
        name = scale["configuration.identifier"].text or slug(scale["title"].text)
        value = f"{step.first('number', 'n').text}d{die.text}" if die else step["value"].text or "0"
        reference = f"@scale.{system['identifier'].text or slug(item['name'].text)}.{name}"
        parts = {"": value, ".number": step.first("number", "n").text or "1", ".faces": die.text, ".value": value}
        parts |= {".die": f"d{die.text}", ".denom": f"d{die.text}"}
        yield from ((reference + part, text[:20]) for part, text in parts.items())


class Actor:
    def __init__(self, document: Node) -> None:
        self.document = document
        self.system = system_of(document)
        self.items = [item for item in document["items"] if item.is_object]
        self.item_names = {item["_id"].text: item["name"].text[:80] for item in self.items}
        self.is_character = document["type"].text == "character"
        self.ignored: list[str] = []
        self.changes: dict[str, list[tuple[str, Node]]] = defaultdict(list)
        self.references: dict[str, float] = {}
        self._gather_changes()
        classes = {
            item.first("system.identifier", "data.identifier", "name").text.lower(): item for item in self.of("class")
        }
        levels = {f"classes.{name}.levels": system_of(item)["levels"].whole(1) for name, item in classes.items()}
        self.level = sum(levels.values()) or self.system["details.level"].first("value", "").whole(1)
        self._scales = {
            reference: value
            for item in self.of("class", "subclass", "race", "feat")
            for reference, value in _scales_of(item, self._level_of(item, levels))
        }
        self.proficiency = proficiency_bonus(self.level if self.is_character else self.system["details.cr"].number())
        self.references |= {**levels, "details.level": self.level, "prof": self.proficiency}
        self.references["attributes.prof"] = self.proficiency
        self.scores = {ability: self.whole(f"abilities.{ability}.value", 10) for ability in ABILITY_FIELDS}
        for ability, score in self.scores.items():
            self.references[f"abilities.{ability}.value"] = score
            self.references[f"abilities.{ability}.mod"] = ability_modifier(score)
            self.references[f"abilities.{ability}.dc"] = 8 + self.proficiency + ability_modifier(score)
        by_class = [system_of(item)["spellcasting.ability"].text for item in self.of("class", "subclass")]
        stated = self.text("attributes.spellcasting")
        self.spellcasting = stated if stated and stated in by_class else next(filter(None, by_class), stated)
        spell_dc = 8 + self.proficiency + self.modifier(self.spellcasting) + self.whole("bonuses.spell.dc")
        self.references |= {"attributes.spell.dc": spell_dc, "attributes.spelldc": spell_dc}
        self.references["attributes.spell.attack"] = self.proficiency + self.modifier(self.spellcasting)

    def _level_of(self, item: Node, levels: dict[str, int]) -> int:
        system = system_of(item)
        return system["levels"].whole(levels.get(f"classes.{system['classIdentifier'].text}.levels", self.level))

    def of(self, *types: str) -> list[Node]:
        return [item for item in self.items if item["type"].text in types]

    def modifier(self, ability: str) -> int:
        return int(self.references.get(f"abilities.{ability}.mod", 0))

    def scaled(self, formula: str) -> str:
        """With what `@scale.rogue.sneak-attack` and its like come to at the class's level."""
        return re.sub(
            r"@scale\.[\w-]+\.[\w-]+(?:\.[a-z]+)?", lambda name: self._scales.get(name[0], name[0]), formula[:1000]
        )

    def value_of(self, formula: Node | str, **more: float) -> float:
        """A formula that cannot be worked out counts as 0, and is noted."""
        text = formula if isinstance(formula, str) else formula.text
        value = worked_out(self.scaled(text), lambda name: more.get(name, self.references.get(name)))
        if value is None:
            self.ignored.append(f"the formula `{text[:60]}`")
        return value or 0

    def number(self, path: str, default: float = 0) -> float:
        stored = self.system[path]
        if stored.given and path.endswith(".value"):
            return self.changed(path, stored.number())
        return self.changed(path, self.value_of(stored) if stored.given else default)

    def whole(self, path: str, default: int = 0) -> int:
        return math.floor(self.number(path, default))

    def changed(self, path: str, value: float) -> float:
        for mode, change in self.changes.get(path, ())[:50]:
            by = self.value_of(change)
            results = {"multiply": value * by, "downgrade": min(value, by), "upgrade": max(value, by), "override": by}
            value = max(-1e6, min(results.get(mode, value - by if mode == "subtract" else value + by), 1e6))
        return value

    def terms(self, path: str) -> list[str]:
        """A formula that may hold dice, and what effects add to it."""
        return [node.text for node in (self.system[path], *(change for _, change in self.changes.get(path, ())[:10]))]

    def text(self, path: str) -> str:
        changes = self.changes.get(path)
        return changes[-1][1].text if changes else self.system[path].text

    def flag(self, name: str) -> bool:
        changes = self.changes.get(f"flags.dnd5e.{name}")
        flag = changes[-1][1] if changes else self.document[f"flags.dnd5e.{name}"]
        return bool(flag) and flag.text != "0"

    def _gather_changes(self) -> None:
        for effect in self._effects():
            passing = any(effect[f"duration.{unit}"] for unit in ("seconds", "rounds", "turns", "value"))
            for change in effect.first("changes", "system.changes"):
                path = change["key"].text.removeprefix("system.").removeprefix("data.")
                # A stat block's armour class counts its Mage Armor; no other passing spell belongs on a sheet.
                if passing and path != "attributes.ac.calc":
                    self.ignored.append(f"the passing effect `{effect.first('name', 'label').text[:60]}`")
                else:
                    self.changes[path].append((_MODES.get(change["mode"].text, change["type"].text), change["value"]))
        for changes in self.changes.values():
            changes.sort(key=lambda change: ("multiply", "add").count(change[0]), reverse=True)

    def _effects(self) -> Iterator[Node]:
        """Old versions copied an item's effects onto the actor, and new ones leave them on the item."""
        by_id = {item["_id"].text: item for item in self.items if item["_id"].text}
        copied = set()
        for effect in self.document["effects"]:
            origin = effect["origin"].text.rpartition(".")[2]
            copied.add(origin)
            if not effect["disabled"] and (origin not in by_id or is_in_use(by_id[origin])):
                yield effect
        for item in self.items:
            if is_in_use(item) and item["type"].text != "spell" and item["_id"].text not in copied - {""}:
                for effect in item["effects"]:
                    if effect["transfer"] and not effect["disabled"] and effect["type"].text != "enchantment":
                        yield effect
