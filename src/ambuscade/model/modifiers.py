"""A modifier: what it bears on, when it counts, and what it does. It goes by the name of the feature that gives it."""

from typing import Annotated, Literal

from pydantic import Field

from ambuscade.model import fields
from ambuscade.model.abilities import NamedAbility
from ambuscade.model.dice_notation import DiceText
from ambuscade.model.fields import Amount, AnyCase, Commas, Id, Strict
from ambuscade.model.rolls import Check

Figure = Literal[
    Check,
    # Rolls that others make: an attack on the bearer, and the damage of a hit on it.
    "attacked",
    "damaged",
    "ac",
    "speed",
    "fly",
    "max-hp",
    "darkvision",
    "blindsight",
    "tremorsense",
    "truesight",
    "score",
    "cmb",
    "cmd",
    "sr",
    "caster-level",
    "hit-damage",
]
"""`check` is every ability check, and `score` an ability score."""

Circumstance = Literal[
    # The attack, or whatever forces the save.
    "melee",
    "ranged",
    "weapon",
    "spell",
    "magical",
    "finesse-or-ranged",
    "touch",
    "opportunity",
    "two-handed",
    "off-hand",
    "grapple",
    "within-5-ft",
    "within-30-ft",
    "with-advantage",
    "with-disadvantage",
    "critical",
    "death-save",
    "concentration",
    # The other creature: the bearer's target, or its attacker.
    "ally-beside-target",
    "flanking",
    "target-surprised",
    "target-yet-to-act",
    "target-flat-footed",
    "target-open-to-precision",
    "target-wounded",
    "target-grappled",
    "target-marked",
    "other-is-source",
    "other-is-marked",
    "sees-other",
    "seen-by-other",
    # The bearer.
    "sees-source",
    "first-round",
    "charged",
    "bloodied",
    "incapacitated",
    "immobile",
    "motionless",
    "in-sunlight",
    "in-bright-light",
    "by-sight",
    "by-hearing",
]
"""`target-marked`: it bears an effect of the same name from the bearer. `charged`: it has moved 20 ft in this turn."""

Circumstances = Annotated[tuple[Annotated[Circumstance, AnyCase], ...], Commas]
Ids = Annotated[tuple[Id, ...], Commas, Field(max_length=50)]


class Modifier(Strict):
    on: Annotated[tuple[Annotated[Figure, AnyCase], ...], Commas] = Field(description="The figures it bears on.")
    when: Circumstances = Field(default=(), description="All of these must hold.")
    when_any: Circumstances = Field(default=(), description="One of these must hold.")
    unless: Circumstances = Field(default=(), description="None of these may hold.")
    abilities: Annotated[tuple[NamedAbility, ...], Commas] = Field(
        default=(), description="Only saves, checks or scores of these abilities."
    )
    against: Ids = Field(default=(), description="Only against these conditions, damage types or types of creature.")
    type: Annotated[str, AnyCase] = Field(
        default="", description="Such as `morale`, where the rule set stacks by type."
    )
    bonus: fields.Modifier = Field(default=0, description="Added.")
    dice: DiceText = Field(default="", description="Added, such as `1d4` or `-1d4`.")
    damage_type: Annotated[str, AnyCase] = Field(
        default="", description="Of added damage. The default is the weapon's."
    )
    advantage: bool = Field(default=False, description="Gives advantage.")
    disadvantage: bool = Field(default=False, description="Gives disadvantage.")
    fails: bool = Field(default=False, description="The save fails without a roll.")
    critical: bool = Field(default=False, description="A hit is critical.")
    critical_from: Amount = Field(default=0, description="The lowest face that is a critical hit.")
    miss_chance: Amount = Field(default=0, description="The percentage of hits that miss after all.")
    times: Annotated[float, Field(ge=0, le=10)] = Field(default=1, description="Multiplies a speed or hit points.")
    doubles_at_most: bool = Field(default=False, description="The bonus is no more than the figure that it adds to.")
    at_least: Amount = Field(default=0, description="The least that the figure, or a roll's die, counts as.")
    base: Amount = Field(default=0, description="AC is at least this plus the Dexterity modifier.")
    reroll: bool = Field(default=False, description="A natural 1 is rolled again.")
    once: bool = Field(default=False, description="The effect ends with the first roll that it bears on.")
    optional: bool = Field(default=False, description="It is offered when an attack or a save would fail without it.")
    once_a_turn: bool = Field(default=False, description="Added damage counts once in a turn.")
