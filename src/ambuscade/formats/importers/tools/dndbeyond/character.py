"""A D&D Beyond character's choices and modifiers, from which every figure is derived."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ambuscade.formats.importers.draft import ABILITY_NAMES, proficiency_bonus
from ambuscade.formats.importers.node import Node
from ambuscade.model.abilities import Ability, ability_modifier

ABILITY_BY_ID: dict[int, Ability] = dict(enumerate(ABILITY_NAMES, 1))
LIGHT, MEDIUM, HEAVY, SHIELD = 1, 2, 3, 4
_ADDS_PROFICIENCY = "1"
_CONDITION = re.compile(r"while|when|if|against|during|until|only", re.I)
_REVISED_SOURCES = ("145", "148")
_NO_RESTRICTION = re.compile(r"maximum|already|^$", re.I)


class Character:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.assumed: list[str] = []
        self.ignored: list[str] = []
        self.is_revised = any(_is_revised(taken["definition"]) for taken in root["classes"])
        self.level = sum(taken["level"].whole() for taken in root["classes"]) or 1
        self.proficiency = proficiency_bonus(self.level)
        self.equipped = [item for item in root["inventory"] if item["equipped"]]
        self.armors = [
            item["definition"] for item in self.equipped if armor_type(item["definition"]) in (LIGHT, MEDIUM, HEAVY)
        ]
        self.shields = [item["definition"] for item in self.equipped if armor_type(item["definition"]) == SHIELD]
        self.in_heavy_armor = any(armor_type(armor) == HEAVY for armor in self.armors)
        self.class_features = {
            feature.first("definition", "")["id"].text or feature.first("definition", "")["name"].text: (
                taken,
                feature.first("definition", ""),
            )
            for taken in root["classes"]
            for source in ("subclassDefinition.classFeatures", "classFeatures")
            for feature in taken[source]
        }
        self._modifiers: dict[tuple[str, str], list[Node]] = defaultdict(list)
        for modifier in self._in_force():
            self._modifiers[modifier["type"].text, modifier["subType"].text].append(modifier)
        self.scores: dict[Ability, int] = {}
        self.scores = {ability: self._score(number, ability) for number, ability in ABILITY_BY_ID.items()}

    def modifier(self, ability: Ability | None) -> int:
        return ability_modifier(self.scores.get(ability, 10)) if ability else 0

    def level_in(self, name: str) -> int:
        return sum(
            taken["level"].whole() for taken in self.root["classes"] if taken["definition.name"].text.lower() == name
        )

    def all(self, kind: str, subject: str) -> list[Node]:
        """Whatever their restrictions."""
        return self._modifiers.get((kind, subject), [])

    def subjects(self, kind: str) -> list[str]:
        return [subject.replace("-", " ") for other, subject in self._modifiers if other == kind]

    def always(self, kind: str, subject: str) -> list[Node]:
        """Those that need nothing which a sheet cannot know. The others are noted as ignored."""
        kept = []
        for modifier in self.all(kind, subject):
            restriction = modifier["restriction"].text
            if "heavy armor" in restriction.lower():
                kept += [] if self.in_heavy_armor else [modifier]
            elif _NO_RESTRICTION.search(restriction):
                kept.append(modifier)
            elif kind == "bonus" and modifier["value"].whole() < 0 and not _CONDITION.match(restriction):
                # Homebrew makes a lesser shield by taking something off, with a note that says why.
                self.assumed.append(f"{modifier['value'].whole()} on {subject} always counts: {restriction[:80]}")
                kept.append(modifier)
            else:
                self.ignored.append(f"{kind} on {subject}, which has a condition: {restriction[:80]}")
        return kept

    def worth(self, modifier: Node) -> int:
        """Its own value, with an ability's modifier or the proficiency bonus where it names one."""
        proficiency = self.proficiency if _ADDS_PROFICIENCY in modifier["bonusTypes"].texts() else 0
        value = modifier["value"] if modifier["dice"] else modifier.first("value", "fixedValue")
        return value.whole() + self.modifier(ABILITY_BY_ID.get(modifier["statId"].whole())) + proficiency

    def bonus(self, *subjects: str) -> int:
        return sum(self.worth(modifier) for subject in subjects for modifier in self.always("bonus", subject))

    def custom(self, type_id: int, value_id: int | str | None = None) -> Node:
        """A value that the player typed over the sheet."""
        values = (value for value in self.root["characterValues"] if value["typeId"].whole() == type_id)
        return next(
            (value["value"] for value in values if value_id is None or value["valueId"].text == str(value_id)), Node()
        )

    def _score(self, number: int, ability: Ability) -> int:
        base, extra, override = (
            next((stat["value"] for stat in self.root[key] if stat["id"].whole() == number), Node())
            for key in ("stats", "bonusStats", "overrideStats")
        )
        subject = f"{ABILITY_NAMES[ability]}-score"
        raised = self.always("bonus", subject)
        limits = [int(most) for one in raised for most in re.findall(r"\b[23]\d\b", one["restriction"].text)]
        maxima = [one for one in self.all("bonus", "ability-score-maximum") if one["statId"].whole() == number]
        most = max(20 + sum(one["value"].whole() for one in maxima), base.whole(10), *limits)
        score = (
            min(base.whole(10) + sum(one.first("value", "fixedValue").whole() for one in raised), most) + extra.whole()
        )
        return override.whole() or max([score, *(one["value"].whole() for one in self.always("set", subject))])

    def _in_force(self) -> Iterator[Node]:
        of_items = defaultdict(list)
        for source, modifiers in self.root["modifiers"].pairs():
            for modifier in modifiers:
                if source == "item":
                    of_items[modifier["componentId"].text].append(modifier)
                elif source != "condition" and (source != "class" or self._is_earned(modifier)):
                    yield modifier
        for item in {
            item["definition.id"].text or str(index): item for index, item in enumerate(self.equipped)
        }.values():
            definition = item["definition"]
            for modifier in of_items.get(definition["id"].text or "?") or definition["grantedModifiers"]:
                needs = (
                    modifier.first("requiresAttunement")
                    if definition["canAttune"].value is None
                    else definition["canAttune"]
                )
                if not definition["isConsumable"] and (item["isAttuned"] or not needs):
                    yield modifier

    def _is_earned(self, modifier: Node) -> bool:
        taken, feature = self.class_features.get(modifier["componentId"].text, (Node(), Node()))
        second_class = taken["isStartingClass"].value is False and modifier["availableToMulticlass"].value is False
        return feature["requiredLevel"].whole() <= taken["level"].whole() and not second_class


def _is_revised(definition: Node) -> bool:
    """Whether a class is from the 2024 books."""
    return any(source["sourceId"].text in _REVISED_SOURCES for source in definition["sources"])


def armor_type(definition: Node) -> int:
    return definition["armorTypeId"].whole()
