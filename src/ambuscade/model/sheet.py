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

    name: Line = Field(description="What it is called.")
    kind: Annotated[Literal["trait", "action", "bonus", "reaction", "legendary", "lair"], AnyCase] = Field(
        default="action", description="`action`, `trait`, `bonus`, `reaction`, `legendary` or `lair`."
    )
    attack: Modifier | None = Field(default=None, description="The bonus to hit.")
    reach: Line = Field(default="", description="Its reach or range, as a reminder.")
    damage: Line = Field(default="", description="Dice, such as `1d8+3`.")
    damage_type: Line = Field(default="", description="Such as `slashing`.")
    dc: Amount | None = Field(default=None, description="The DC of its save.")
    save: Annotated[Ability, AnyCase] | None = Field(
        default=None, description="The ability for that save, such as `dex`."
    )
    cost: Positive = Field(default=1, description="In legendary actions.")
    uses: Line = Field(default="", description="Such as `Recharge 5-6`, as a reminder.")
    text: Prose = Field(default="", description="What it does.")


class Sheet(Strict):
    """Build one with `Sheet.of`, which works out the figures that follow from others."""

    name: Name
    strength: Score = Field(default=10, description="A score. `str` for short.")
    dex: Score = Field(default=10, description="A score.")
    con: Score = Field(default=10, description="A score.")
    intelligence: Score = Field(default=10, description="A score. `int` for short.")
    wisdom: Score = Field(default=10, description="A score. `wis` for short.")
    charisma: Score = Field(default=10, description="A score. `cha` for short.")
    initiative: Modifier = Field(default=0, description="A modifier. The default is the Dexterity modifier.")
    stealth: Modifier = Field(default=0, description="A modifier. The default is the Dexterity modifier.")
    perception: Modifier = Field(default=0, description="A modifier.")
    passive_perception: Modifier = Field(
        default=10, description="This and `perception` differ by 10, unless you give both."
    )
    insight: Modifier = Field(default=0, description="A modifier. Pathfinder may write `sense_motive`.")
    deception: Modifier = Field(default=0, description="A modifier. Pathfinder may write `bluff`.")
    performance: Modifier = Field(default=0, description="A modifier.")
    hp: Positive | None = Field(default=None, description="Its maximum. Without it, damage is only added up.")
    ac: Amount | None = Field(default=None, description="Armour class.")
    speed: Feet = Field(default=30, description="In feet.")
    darkvision: Feet = Field(default=0, description="Its range in feet.")
    blindsight: Feet = Field(default=0, description="Its range in feet.")
    tremorsense: Feet = Field(default=0, description="Its range in feet.")
    truesight: Feet = Field(default=0, description="Its range in feet.")
    features: Annotated[tuple[Id, ...], Commas, Field(max_length=50)] = Field(
        default=(), description="A list of ids, such as `[noisy-armor, alert]`."
    )
    saves: dict[Annotated[Ability, AnyCase], Modifier] = Field(
        default_factory=dict, description="Bonuses by ability, such as `{dex: 5}`. The rest use the ability's modifier."
    )
    skills: dict[Id, Modifier] = Field(
        default_factory=dict, max_length=60, description="Other skills, such as `{athletics: 5}`."
    )
    speeds: dict[Id, Feet] = Field(
        default_factory=dict, max_length=10, description="Other speeds, such as `{fly: 60}`."
    )
    type: Line = Field(default="", description="Shown in the stat block.")
    challenge: Line = Field(default="", description="Shown in the stat block.")
    hit_dice: Line = Field(default="", description="Shown in the stat block.")
    defenses: Line = Field(default="", description="Resistances and immunities, as a reminder.")
    legendary_actions: Score = Field(default=0, description="How many in a round.")
    actions: tuple[Action, ...] = Field(
        default=(), max_length=300, description="A list of attacks, other actions and traits."
    )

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
