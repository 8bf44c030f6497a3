"""The actions that a character's features bring, with the amounts for its level."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.action import Action
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import slug
from ambuscade.rules.effects.traits import feature
from ambuscade.rulesets.dnd5e.conditions import raging

Fields = dict[str, Any]


def _steps(level: int, *at: int) -> int:
    """How many of these levels it has reached."""
    return bisect_right(at, level)


@dataclass(frozen=True)
class ClassFeatures:
    """`revised` is for 2024."""

    revised: bool = False

    def __call__(self, sheet: Sheet) -> Iterator[Action]:
        # A monster's Uncanny Dodge is often listed as a bare trait.
        for key in dict.fromkeys((*sheet.features, *(slug(one.name) for one in sheet.actions if one.is_bare))):
            if key in _MAKERS and (fields := _MAKERS[key](self, sheet, sheet.level or 1)):
                name = key.replace("-", " ").title()
                yield Action.model_validate({"name": name, **fields})

    def extra_attack(self, sheet: Sheet, level: int) -> Fields:
        """Only a fighter, who has Action Surge, gains a third and a fourth."""
        weapons = [one.name for one in sheet.actions if one.kind == "action" and one.is_attack and not one.spell_attack]
        times = 2 + _steps(level, 11, 20) * ("action-surge" in sheet.features)
        is_listed = any(one.kind == "action" and one.makes for one in sheet.actions)
        return {"makes": f"{times} {'/'.join(weapons)}"[:500]} if weapons and not is_listed else {}

    def rage(self, sheet: Sheet, level: int) -> Fields:
        effect = {"name": "raging", "on_self": True, "rounds": 100 if self.revised else 10}
        return {
            "kind": "bonus",
            "reach": "self",
            "uses": f"{2 + _steps(level, 3, 6, 12, 17)}/Day",
            "regains": int(self.revised),
            "effects": effect | {"gives": raging(2 + _steps(level, 9, 16)), "ends_on": "source-down"},
            "summary": "It ends early after a turn with no fighting.",
        }

    def reckless_attack(self, sheet: Sheet, level: int) -> Fields:
        gives = feature(
            "Advantage on its Strength attacks, and on all attacks against it.",
            {"on": "attack", "advantage": True, "when": "weapon, melee", "abilities": "str"},
            {"on": "attacked", "advantage": True},
        )
        effect = {"name": "reckless", "on_self": True, "until": "source-start", "gives": gives}
        return {"kind": "free", "reach": "self", "effects": effect}

    def second_wind(self, sheet: Sheet, level: int) -> Fields:
        uses = f"{2 + _steps(level, 4, 10)}/Day" if self.revised else "1/Short Rest"
        return {"kind": "bonus", "reach": "self", "heal": f"1d10+{level}", "uses": uses, "regains": int(self.revised)}

    def action_surge(self, sheet: Sheet, level: int) -> Fields:
        return {"kind": "free", "reach": "self", "extra_action": True, "uses": f"{1 + _steps(level, 17)}/Short Rest"}

    def bardic_inspiration(self, sheet: Sheet, level: int) -> Fields:
        die = f"1d{6 + 2 * _steps(level, 5, 10, 15)}"
        gives = feature(
            f"May add {die} to one attack, save or check.",
            {"on": "attack, save", "dice": die, "once": True, "optional": True},
        )
        return {
            "kind": "bonus",
            "reach": "range 60 ft",
            "targets": 1,
            "affects": "allies",
            "uses": f"{max(1, ability_modifier(sheet.charisma))}/{'Short Rest' if level >= 5 else 'Day'}",
            "effects": {"name": "inspired", "rounds": 600 if self.revised else 100, "gives": gives},
        }

    def divine_smite(self, sheet: Sheet, level: int) -> Fields:
        return {
            "kind": "bonus" if self.revised else "free",
            "trigger": "hits-in-melee",
            "damage": "2d8 radiant",
            "magical": True,
            "scaling": {"damage": "1d8", "most": None if self.revised else 3},
            "riders": [{"only": "undead, fiend", "damage": "1d8 radiant"}],
        }

    def uncanny_dodge(self, sheet: Sheet, level: int) -> Fields:
        halves = feature("Halves the damage of one hit that it sees.", {"on": "damaged", "times": 0.5})
        return {"kind": "reaction", "reach": "self", "trigger": "hit", "gives": halves}

    def indomitable(self, sheet: Sheet, level: int) -> Fields:
        again = {"on": "save", "optional": True, "reroll": True, "bonus": level if self.revised else 0}
        gives = feature(f"A failed save may be rolled again{f', at +{level}' * self.revised}.", again)
        return {"kind": "trait", "uses": f"{1 + _steps(level, 13, 17)}/Day", "gives": gives}

    def sneak_attack(self, sheet: Sheet, level: int) -> Fields:
        return {"kind": "trait", "damage": f"{(level + 1) // 2}d6"}

    def relentless(self, sheet: Sheet, level: int) -> Fields:
        return {"kind": "trait", "uses": "1/Day"}

    def legendary_resistance(self, sheet: Sheet, level: int) -> Fields:
        return {"kind": "trait", "uses": "3/Day"}


_MAKERS: dict[str, Callable[[ClassFeatures, Sheet, int], Fields]] = {
    "extra-attack": ClassFeatures.extra_attack,
    "rage": ClassFeatures.rage,
    "reckless-attack": ClassFeatures.reckless_attack,
    "second-wind": ClassFeatures.second_wind,
    "action-surge": ClassFeatures.action_surge,
    "bardic-inspiration": ClassFeatures.bardic_inspiration,
    "divine-smite": ClassFeatures.divine_smite,
    "uncanny-dodge": ClassFeatures.uncanny_dodge,
    "indomitable": ClassFeatures.indomitable,
    "sneak-attack": ClassFeatures.sneak_attack,
    "relentless": ClassFeatures.relentless,
    "legendary-resistance": ClassFeatures.legendary_resistance,
}
