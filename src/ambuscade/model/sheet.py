"""A creature's figures: what stands on its character sheet or in its stat block."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from ambuscade.model.fields import (
    Amount,
    AnyCase,
    Commas,
    Feet,
    Id,
    Line,
    Modifier,
    Name,
    Positive,
    Prose,
    Score,
    Strict,
    validated,
)

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITY_FIELDS: dict[Ability, str] = {
    "str": "strength",
    "dex": "dex",
    "con": "con",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
FIELD_ALIASES: dict[str, str] = {
    "sense_motive": "insight",
    "bluff": "deception",
    "dexterity": "dex",
    "constitution": "con",
    **{short: field for short, field in ABILITY_FIELDS.items() if short != field},
}


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


class Action(Strict):
    """A trait or an action. `damage` is dice notation, and only an imported creature has `text`."""

    name: Line
    kind: Annotated[Literal["trait", "action", "bonus", "reaction", "legendary", "lair"], AnyCase] = "action"
    attack: Modifier | None = None
    reach: Line = ""
    damage: Line = ""
    damage_type: Line = ""
    dc: Amount | None = None
    save: Annotated[Ability, AnyCase] | None = None
    cost: Positive = 1
    uses: Line = ""
    text: Prose = ""


class Sheet(Strict):
    """Build one with `Sheet.of`, which works out the figures that follow from others."""

    name: Name
    strength: Score = 10
    dex: Score = 10
    con: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    initiative: Modifier = 0
    stealth: Modifier = 0
    perception: Modifier = 0
    passive_perception: Modifier = 10
    insight: Modifier = 0
    deception: Modifier = 0
    performance: Modifier = 0
    hp: Positive | None = None
    ac: Amount | None = None
    speed: Feet = 30
    darkvision: Feet = 0
    blindsight: Feet = 0
    tremorsense: Feet = 0
    truesight: Feet = 0
    features: Annotated[tuple[Id, ...], Commas, Field(max_length=50)] = ()
    saves: dict[Annotated[Ability, AnyCase], Modifier] = Field(default_factory=dict)
    skills: dict[Id, Modifier] = Field(default_factory=dict, max_length=60)
    speeds: dict[Id, Feet] = Field(default_factory=dict, max_length=10)
    type: Line = ""
    challenge: Line = ""
    hit_dice: Line = ""
    defenses: Line = ""
    legendary_actions: Score = 0
    actions: tuple[Action, ...] = Field(default=(), max_length=300)

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Sheet":
        """Raises `BadField`."""
        return cls(name="Nobody").changed({"name": "", **fields})

    def changed(self, fields: Mapping[str, Any]) -> "Sheet":
        """This sheet with other figures. Those that follow from one move with it, unless they are given too."""
        given = {FIELD_ALIASES.get(field, field): value for field, value in fields.items()}
        new = validated(Sheet, {**dict(self), **given})
        nimbler = ability_modifier(new.dex) - ability_modifier(self.dex)
        follows = {
            "initiative": self.initiative + nimbler,
            "stealth": self.stealth + nimbler,
            "passive_perception": self.passive_perception + new.perception - self.perception,
            "perception": new.passive_perception - 10 if "passive_perception" in given else self.perception,
        }
        return validated(Sheet, {**dict(new), **{key: follows[key] for key in follows.keys() - given.keys()}})

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, ABILITY_FIELDS[ability])
        return score

    def save_bonus(self, ability: Ability) -> int:
        return self.saves.get(ability, ability_modifier(self.score(ability)))
