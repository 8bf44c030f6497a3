"""A trait, a condition or a lasting spell, as data over a few general modifiers. A GM can define another in a scene."""

from typing import Annotated, Literal

from pydantic import Field

from ambuscade.model import fields
from ambuscade.model.fields import AnyCase, Commas, Line, Strict, Whole
from ambuscade.model.modifiers import Ids, Modifier
from ambuscade.model.rolls import Check

Immunity = Literal["surprise", "flat-footed", "unseen-attackers"]
Special = Literal[
    "evasion",
    "undead-fortitude",
    "relentless",
    "death-ward",
    "empowered-evocation",
    "sculpt-spells",
    "disciple-of-life",
    "cantrips-half-on-a-save",
    "cantrips-half-on-a-miss",
    "savage-attacks",
    "legendary-resistance",
    "regenerates-from-zero",
    "false-appearance",
    "hides-in-shadow",
    "magic-weapons",
    "sees-invisible",
    "sees-in-magical-darkness",
    "cannot-be-invisible",
    "provokes-nothing",
    "ignores-difficult-ground",
    "extra-action",
    "no-reactions",
    "no-healing",
    "no-spells",
    "stops-missiles",
    "dies",
    "always-invisible",
    "denied-dexterity",
    "heals-while-down",
    "helpless",
    "incorporeal",
    "no-charging",
    "withdraws",
    "extra-attack",
    "force-armor",
    "free-movement",
    "keen",
    "low-light-vision",
    "scent",
]
"""What a modifier cannot say. Each is written into the rule that it changes."""
Lines = Annotated[tuple[Line, ...], Commas, Field(max_length=50)]


class Feature(Strict):
    """The fields from `checks` to `once` are a short way to write one modifier."""

    description: Line = Field(default="", description="A reminder of what it does.")
    checks: Annotated[tuple[Annotated[Check, AnyCase], ...], Commas] = Field(
        default=(), description="The checks it bears on."
    )
    bonus: fields.Modifier = Field(default=0, description="Added to the check, and to a passive score.")
    die: Annotated[int, Field(ge=0, le=100), Whole] = Field(default=0, description="The sides of a bonus die.")
    advantage: bool = Field(default=False, description="Gives advantage.")
    disadvantage: bool = Field(default=False, description="Gives disadvantage.")
    floor: Annotated[int, Field(ge=1, le=20), Whole] = Field(default=1, description="The die counts as at least this.")
    reroll: bool = Field(default=False, description="A natural 1 is rolled again.")
    needs: Annotated[Literal["sight", "hearing"], AnyCase] | None = Field(
        default=None, description="Helps Perception only with `sight` or `hearing`."
    )
    once: bool = Field(default=False, description="As an effect, it ends with the first check that it helps.")
    immune: Annotated[tuple[Annotated[Immunity, AnyCase], ...], Commas] = Field(
        default=(), description="Any of `surprise`, `flat-footed` and `unseen-attackers`."
    )
    hinders: Annotated[Literal["incapacitated", "one-action", "move-only", "immobile"], AnyCase] | None = Field(
        default=None, description="Leaves the creature `incapacitated`, with `one-action`, `move-only`, or `immobile`."
    )
    modifiers: tuple[Modifier, ...] = Field(
        default=(), max_length=30, description="A list, such as `[{on: ac, bonus: 2}]`."
    )
    bright: fields.Feet = Field(default=0, description="The radius of the bright light that its bearer sheds.")
    dim: fields.Feet = Field(default=0, description="The radius of all the light that its bearer sheds.")
    includes: Ids = Field(default=(), description="Conditions that come with it.")
    resistances: Lines = Field(default=(), description="Damage types that it resists, or `all`.")
    immunities: Lines = Field(default=(), description="Damage types that do no harm.")
    vulnerabilities: Lines = Field(default=(), description="Damage types that do more harm.")
    dr: Line = Field(default="", description="Pathfinder: damage reduction, such as `10/adamantine`.")
    condition_immunities: Ids = Field(default=(), description="Conditions that it keeps off.")
    special: Annotated[tuple[Annotated[Special, AnyCase], ...], Commas] = Field(
        default=(), description="Rules of its own, such as `evasion` or `no-reactions`."
    )
