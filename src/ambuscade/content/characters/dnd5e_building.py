"""Works out a 5e character's figures from its scores, level and training."""

from dataclasses import dataclass
from typing import Any, TypeVar

from ambuscade.model.abilities import Ability, ability_modifier

T = TypeVar("T")

_SKILLS: dict[str, Ability] = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "religion"), "int"),
    **dict.fromkeys(("insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}
_ON_EVERY_SHEET = ("stealth", "perception", "insight", "deception", "performance")
_SLOTS = {1: (2,), 3: (4, 2), 5: (4, 3, 2), 10: (4, 3, 3, 3, 2)}


@dataclass(frozen=True)
class Build:
    level: int
    scores: dict[Ability, int]

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.scores[ability])

    def figures(
        self, hit_die: int, saves: tuple[Ability, ...], trained: str, expert: str = "", more_hp: int = 0
    ) -> dict[str, Any]:
        """The first hit die counts in full, and the rest at their rounded-up average."""
        ranks = dict.fromkeys(trained.split(), 1) | dict.fromkeys(expert.split(), 2)
        skills = {name: self.modifier(uses) + ranks.get(name, 0) * self.proficiency for name, uses in _SKILLS.items()}
        return {
            **{str(ability): score for ability, score in self.scores.items()},
            **{name: skills[name] for name in _ON_EVERY_SHEET},
            "skills": {name: skills[name] for name in ranks if name not in _ON_EVERY_SHEET},
            "saves": {ability: self.modifier(ability) + self.proficiency for ability in saves},
            "level": self.level,
            "hit_dice": f"{self.level}d{hit_die}",
            "hp": hit_die + (self.level - 1) * (hit_die // 2 + 1) + self.level * (self.modifier("con") + more_hp),
        }

    def weapon(
        self, name: str, ability: Ability, damage: str, reach: str, more: int = 0, tags: str = ""
    ) -> dict[str, Any]:
        dice, kind = damage.split()
        return {
            "name": name,
            "attack": self.modifier(ability) + self.proficiency,
            "damage": f"{dice}{self.modifier(ability) + more:+} {kind}",
            "reach": reach,
            "tags": tags,
        }

    def casting(self, ability: Ability, spells: dict[int, str]) -> dict[str, Any]:
        """`spells` are by the level at which they are learnt."""
        attack = self.modifier(ability) + self.proficiency
        return {
            "spell_ability": ability,
            "spell_attack": attack,
            "spell_dc": 8 + attack,
            "slots": dict(enumerate(_SLOTS[self.level], start=1)),
            "spells": ", ".join(names for level, names in spells.items() if level <= self.level),
        }

    def gained(self, *things: tuple[int | None, T]) -> list[T]:
        """Those whose level has been reached. None is for what this edition lacks."""
        return [thing for level, thing in things if level is not None and level <= self.level]
