"""A creature's figures: what stands on its character sheet or in its stat block."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from ambuscade.model.abilities import SIZES, NamedAbility, Size
from ambuscade.model.abilities import Ability as Ability
from ambuscade.model.abilities import ability_modifier as ability_modifier
from ambuscade.model.action import Action as Action
from ambuscade.model.damage import Defences, read_defences
from ambuscade.model.features import Lines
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
    Score,
    Strict,
    Whole,
    validated,
)
from ambuscade.model.modifiers import Ids

SpellLevel = Annotated[int, Field(ge=1, le=9), Whole]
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
_ALIGNMENTS = ("lawful", "chaotic", "good", "evil")


class Innate(Strict):
    """A spell that is cast without a slot."""

    uses: Line = Field(default="", description="Such as `2/Day`. The default is at will.")
    level: SpellLevel | None = Field(default=None, description="The level it is cast at, if not its own.")
    dc: Amount | None = Field(default=None, description="Its DC, if not the sheet's.")
    caster_level: Score | None = Field(default=None, description="If not the sheet's.")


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
    saves: dict[NamedAbility, Modifier] = Field(
        default_factory=dict, description="Bonuses by ability, such as `{dex: 5}`. The rest use the ability's modifier."
    )
    skills: dict[Id, Modifier] = Field(
        default_factory=dict, max_length=60, description="Other skills, such as `{athletics: 5}`."
    )
    speeds: dict[Id, Feet] = Field(
        default_factory=dict, max_length=10, description="Other speeds, such as `{fly: 60}`."
    )
    size: Annotated[Size, AnyCase] = Field(default="medium", description="Such as `large`. `type` may begin with it.")
    type: Line = Field(default="", description="Such as `Medium humanoid`. Some spells ask for it.")
    alignment: Line = Field(default="", description="Such as `CE` or `chaotic evil`. Some spells ask for it.")
    level: Score | None = Field(default=None, description="A character's level.")
    xp: Annotated[int, Field(ge=0, le=10_000_000), Whole] | None = Field(
        default=None, description="What it is worth, if not the usual for its challenge."
    )
    challenge: Line = Field(default="", description="Shown in the stat block.")
    hit_dice: Line = Field(default="", description="Such as `2d8+4`. Some spells count them.")
    resistances: Lines = Field(
        default=(), description="Such as `[fire, nonmagical slashing]`. Pathfinder gives amounts: `[fire 10]`."
    )
    immunities: Lines = Field(default=(), description="Such as `[poison, nonmagical piercing unless silver]`.")
    vulnerabilities: Lines = Field(default=(), description="Such as `[bludgeoning]`.")
    condition_immunities: Ids = Field(default=(), description="Such as `[poisoned, prone]`.")
    defenses: Line = Field(default="", description="The same in one line: `Resistant: cold. Immune: fire; poisoned`.")
    spells: Annotated[tuple[Name, ...], Commas, Field(max_length=400)] = Field(default=(), description="Their names.")
    slots: dict[SpellLevel, Score] = Field(default_factory=dict, description="By level, such as `{1: 4, 2: 2}`.")
    slots_return: Annotated[Literal["long", "short"], AnyCase] = Field(
        default="long", description="The rest that brings its slots back: `long`, or a warlock's `short`."
    )
    innate: dict[Name, Innate] = Field(
        default_factory=dict, max_length=100, description="Spells that need no slot: `{fireball: {uses: 2/Day}}`."
    )
    spell_dc: Amount | None = Field(
        default=None, description="The DC of its spells. Pathfinder adds the spell's level."
    )
    spell_attack: Modifier | None = Field(default=None, description="The bonus to hit with a spell.")
    spell_ability: NamedAbility | None = Field(
        default=None, description="What it casts with. The default is the best of `int`, `wis` and `cha`."
    )
    caster_level: Score | None = Field(
        default=None, description="For spells that grow with it. The default is `level`."
    )
    touch_ac: Amount | None = Field(default=None, description="Pathfinder: against touch attacks.")
    flat_footed_ac: Amount | None = Field(default=None, description="Pathfinder: while flat-footed.")
    ac_parts: dict[Id, Modifier] = Field(
        default_factory=dict, max_length=20, description="Pathfinder: the bonuses in `ac`, such as `{armor: 4}`."
    )
    bab: Modifier | None = Field(default=None, description="Pathfinder: base attack bonus.")
    cmb: Modifier | None = Field(default=None, description="Pathfinder: combat maneuver bonus.")
    cmd: Amount | None = Field(default=None, description="Pathfinder: combat maneuver defense.")
    cmb_for: dict[Id, Modifier] = Field(
        default_factory=dict, max_length=20, description="Pathfinder: CMB where it differs, such as `{grapple: 12}`."
    )
    cmd_against: dict[Id, Amount] = Field(
        default_factory=dict, max_length=20, description="Pathfinder: CMD where it differs, such as `{trip: 18}`."
    )
    dr: Line = Field(default="", description="Pathfinder: damage reduction, such as `5/silver`.")
    sr: Amount | None = Field(default=None, description="Pathfinder: spell resistance.")
    lines: dict[Name, Line] = Field(
        default_factory=dict, max_length=40, description="Other lines of its stat block, by heading."
    )
    picture: str = Field(
        default="",
        max_length=40_000,
        pattern=r"^(data:image/webp;base64,[A-Za-z0-9+/=]+)?$",
        repr=False,
        description="Its token's picture. Drop one on the token.",
    )
    legendary_actions: Score = Field(default=0, description="How many in a round.")
    actions: tuple[Action, ...] = Field(
        default=(), max_length=300, description="A list of attacks, other actions and traits."
    )

    @model_validator(mode="before")
    @classmethod
    def _size_from_type(cls, fields: Any) -> Any:
        return _size_in(fields) | fields if isinstance(fields, dict) else fields

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Sheet":
        """Raises `BadField`."""
        return cls(name="Nobody").changed({"name": "", **fields})

    def changed(self, fields: Mapping[str, Any]) -> "Sheet":
        """This sheet with other figures. Those that follow from one move with it, unless they are given too."""
        given = {FIELD_ALIASES.get(field, field): value for field, value in fields.items()}
        new = validated(Sheet, {**dict(self), **_size_in(given), **given})
        nimbler = ability_modifier(new.dex) - ability_modifier(self.dex)

        def moved(figure: int) -> int:
            """One that was given where Dexterity was not is a total, with Dexterity already in it."""
            return figure if self.dex == 10 and figure else figure + nimbler

        follows = {
            "initiative": moved(self.initiative),
            "stealth": moved(self.stealth),
            "passive_perception": self.passive_perception + new.perception - self.perception,
            "perception": new.passive_perception - 10 if "passive_perception" in given else self.perception,
        }
        return validated(Sheet, {**dict(new), **{key: follows[key] for key in follows.keys() - given.keys()}})

    def score(self, ability: Ability) -> int:
        score: int = getattr(self, ABILITY_FIELDS[ability])
        return score

    def save_bonus(self, ability: Ability) -> int:
        return self.saves.get(ability, ability_modifier(self.score(ability)))

    @property
    def defences(self) -> Defences:
        return read_defences(
            self.resistances, self.immunities, self.vulnerabilities, self.condition_immunities, self.defenses
        )

    @property
    def proficiency(self) -> int:
        """5e's bonus for its level or challenge."""
        rank = self.level or (int(self.challenge) if self.challenge.isdecimal() else 0) or 1
        return 2 + (rank - 1) // 4

    @property
    def casting_ability(self) -> Ability:
        mental: tuple[Ability, ...] = ("int", "wis", "cha")
        return self.spell_ability or max(mental, key=self.score)

    @property
    def casting_modifier(self) -> int:
        return ability_modifier(self.score(self.casting_ability))

    @property
    def hit_dice_count(self) -> int:
        """Without `hit_dice`, its level or challenge stands in."""
        counted = sum(map(int, re.findall(r"(\d{1,3})d\d", self.hit_dice)))
        return counted or self.level or (int(self.challenge) if self.challenge.isdecimal() else 0) or 1

    @property
    def alignments(self) -> frozenset[str]:
        """Which of `lawful`, `chaotic`, `good` and `evil` it is."""
        words = re.findall(r"[a-z]+", self.alignment.casefold())
        if "any" in words:
            return frozenset()
        letters = [letter for word in words if re.fullmatch("[lnc][gne]", word) for letter in word]
        return frozenset(name for name in _ALIGNMENTS if name in words or name[0] in letters)

    def is_a(self, *types: str) -> bool:
        """Whether its type, such as `Medium humanoid (elf)`, has one of these words."""
        return not _words_in(self.type).isdisjoint(types)


@lru_cache(maxsize=1024)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold()))


def _size_in(fields: Mapping[str, Any]) -> dict[str, Any]:
    first = str(fields.get("type", "")).casefold().partition(" ")[0]
    return {"size": first} if first in SIZES else {}
