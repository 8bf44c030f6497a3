"""A feature or a condition, as data over a few general modifiers. A GM can define another in a scene."""

from typing import Annotated, Literal

from pydantic import Field

from ambuscade.model.fields import AnyCase, Commas, Line, Modifier, Strict, Whole
from ambuscade.model.rolls import Check

Immunity = Literal["surprise", "flat-footed", "unseen-attackers"]


class Feature(Strict):
    description: Line = Field(default="", description="A reminder of what it does.")
    checks: Annotated[tuple[Annotated[Check, AnyCase], ...], Commas] = Field(
        default=(), description="The checks it bears on."
    )
    bonus: Modifier = Field(default=0, description="Added to the check, and to a passive score.")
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
    hinders: Annotated[Literal["incapacitated", "one-action", "immobile"], AnyCase] | None = Field(
        default=None, description="Leaves the creature `incapacitated`, with `one-action`, or `immobile`."
    )
