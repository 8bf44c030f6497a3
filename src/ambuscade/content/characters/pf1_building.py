"""Works out a Pathfinder character's figures from its scores, level, feats and gear."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ambuscade.model.abilities import Ability, ability_modifier
from ambuscade.model.words import slug
from ambuscade.rulesets.pf1.features import FEATURES

_SKILLS: dict[str, Ability] = {
    "climb": "str",
    **dict.fromkeys(("acrobatics", "disable-device", "escape-artist", "stealth"), "dex"),
    **dict.fromkeys(("knowledge-arcana", "knowledge-planes", "spellcraft"), "int"),
    **dict.fromkeys(("insight", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidate", "performance"), "cha"),
}
_ON_EVERY_SHEET = ("stealth", "perception", "insight", "deception", "performance")
_SLOTS = {1: (1,), 3: (2, 1), 5: (3, 2, 1), 10: (4, 4, 3, 3, 2)}
_CLASS_SKILL = 3
_SMALL_ON_STEALTH = 4


class Armor(NamedTuple):
    name: str = ""
    bonus: int = 0
    shield: int = 0
    check_penalty: int = 0


class Magic(NamedTuple):
    """The bonuses of the items that everyone has at a level."""

    cloak: int = 0
    ring: int = 0
    amulet: int = 0
    weapon: int = 0


_UNARMORED = Armor()
_MAGIC = {1: Magic(), 3: Magic(cloak=1), 5: Magic(1, 1, 0, 1), 10: Magic(3, 1, 1, 2)}


def trait(name: str, summary: str, *modifiers: dict[str, Any]) -> dict[str, Any]:
    gives = {"description": summary, "modifiers": modifiers} if modifiers else None
    return {"name": name, "kind": "trait", "summary": summary, "gives": gives}


@dataclass(frozen=True)
class Build:
    """`feats` are by the level of the party that first has them. `racial` has bonuses on skills, and on `saves`."""

    level: int
    scores: dict[Ability, int]
    bab: int
    feats: dict[int, str]
    armor: Armor = _UNARMORED
    is_small: bool = False
    racial: dict[str, int] = field(default_factory=dict)

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.scores[ability])

    @property
    def feat_names(self) -> list[str]:
        return [name for level, names in self.feats.items() if level <= self.level for name in names.split(", ")]

    def has(self, feat: str) -> bool:
        return feat in self.feat_names

    def figures(
        self, hit_die: int, good_saves: tuple[Ability, ...], class_skills: str, other_skills: str = "", item: str = ""
    ) -> dict[str, Any]:
        """The first hit die counts in full, and the rest at their rounded-up average. A favored class adds 1 a level.

        Each named skill has a rank for every level. `item` raises its best score at level 10.
        """
        level, skills = self.level, self._skills(class_skills.split(), other_skills.split())
        more_hp = level * (self.modifier("con") + 1 + self.has("Toughness"))
        return {
            **{str(ability): score for ability, score in self.scores.items()},
            **{name: skills.pop(name) for name in _ON_EVERY_SHEET},
            **self._defences(),
            "skills": skills,
            "saves": {ability: self._save(ability, ability in good_saves) for ability in ("con", "dex", "wis")},
            "level": level,
            "hit_dice": f"{level}d{hit_die}+{more_hp}",
            "hp": hit_die + (level - 1) * (hit_die // 2 + 1) + more_hp,
            "initiative": self.modifier("dex") + 4 * self.has("Improved Initiative"),
            "bab": self.bab,
            "cmb": self.bab + self.modifier("str") - self.is_small,
            "features": [slug(name) for name in self.feat_names if slug(name) in FEATURES],
            "lines": {"Feats": ", ".join(self.feat_names), "Gear": self._gear(item)},
        }

    def _skills(self, own: list[str], others: list[str]) -> dict[str, int]:
        ranks = dict.fromkeys(own, self.level + _CLASS_SKILL) | dict.fromkeys(others, self.level)
        return {
            name: self.modifier(ability)
            + ranks.get(name, 0)
            + self.racial.get(name, 0)
            - self.armor.check_penalty * (ability in ("str", "dex"))
            + _SMALL_ON_STEALTH * (self.is_small and name == "stealth")
            for name, ability in _SKILLS.items()
            if name in ranks or name in _ON_EVERY_SHEET
        }

    def _save(self, ability: Ability, is_good: bool) -> int:
        base = 2 + self.level // 2 if is_good else self.level // 3
        will = 2 * (ability == "wis" and self.has("Iron Will"))
        return base + self.modifier(ability) + _MAGIC[self.level].cloak + self.racial.get("saves", 0) + will

    def _defences(self) -> dict[str, Any]:
        magic, dex, dodge = _MAGIC[self.level], self.modifier("dex"), int(self.has("Dodge"))
        worn = {"armor": self.armor.bonus, "natural-enhancement": magic.amulet, "shield": self.armor.shield}
        parts = {**worn, "deflection": magic.ring, "dex": dex, "dodge": dodge, "size": int(self.is_small)}
        ac = 10 + sum(parts.values())
        return {
            "ac": ac,
            "touch_ac": ac - sum(worn.values()),
            "flat_footed_ac": ac - dex - dodge,
            "ac_parts": {kind: bonus for kind, bonus in sorted(parts.items()) if bonus},
            "cmd": 10 + self.bab + self.modifier("str") + dex + dodge + magic.ring - self.is_small,
        }

    def _gear(self, item: str) -> str:
        magic = _MAGIC[self.level]
        items = {
            "cloak of resistance": magic.cloak,
            "ring of protection": magic.ring,
            "amulet of natural armor": magic.amulet,
        }
        worn = (
            self.armor.name,
            *(f"{name} +{bonus}" for name, bonus in items.items() if bonus),
            item * (self.level >= 10),
        )
        return ", ".join(filter(None, worn)) or "spellbook"

    def weapon(
        self,
        name: str,
        damage: str,
        critical: str,
        reach: str = "reach 5 ft",
        *,
        to_hit: int = 0,
        more: int = 0,
        is_best: bool = False,
        tags: str = "",
        reloads: bool = False,
    ) -> dict[str, Any]:
        """The best weapon is masterwork at level 3, and magic from level 5. One that `reloads` shoots once a round."""
        dice, kind = damage.split()
        is_ranged, enhancement = reach.startswith("range"), _MAGIC[self.level].weapon * is_best
        craft = max(enhancement, is_best and self.level >= 3)
        attack = self.bab + self.modifier("dex" if is_ranged or tags == "finesse" else "str") + self.is_small
        attack += craft + to_hit
        bonus = self.modifier("str") * (not is_ranged) + enhancement + more
        return {
            "name": name,
            "attack": attack,
            "iteratives": [] if reloads else [attack - later for later in range(5, self.bab, 5)],
            "damage": f"{dice}{bonus:+} {kind}" if bonus else damage,
            "critical": critical,
            "reach": reach,
            "tags": tags,
            "magical": enhancement > 0,
        }

    def casting(self, ability: Ability, spells: dict[int, str], domain_slots: int = 0) -> dict[str, Any]:
        """`spells` are by the level of the party that first has them."""
        modifier = self.modifier(ability)
        slots = enumerate(_SLOTS[self.level], start=1)
        return {
            "spell_ability": ability,
            "spell_dc": 10 + modifier,
            "caster_level": self.level,
            "slots": {level: usual + domain_slots + max(0, (modifier - level) // 4 + 1) for level, usual in slots},
            "spells": ", ".join(names for level, names in spells.items() if level <= self.level),
        }
