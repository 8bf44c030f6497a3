"""What an action leaves behind it: effects on creatures, zones and summoned creatures."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ambuscade.model.abilities import NamedAbility, Size
from ambuscade.model.damage import read_damage
from ambuscade.model.dice_notation import DiceText
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.features import Feature
from ambuscade.model.fields import Amount, AnyCase, Commas, Feet, Line, Name, Positive, Score, Strict
from ambuscade.model.modifiers import Ids

Edge = Literal["start", "end"]
Until = Literal["source-start", "source-end", "target-start", "target-end"]
Ending = Literal["damage", "attack", "cast", "shake", "source-down"]
"""The bearer takes damage, attacks, casts or is shaken, or its source is incapacitated."""


def _readable(text: str) -> str:
    try:
        read_damage(text)
    except OpenRefusal as refusal:
        raise ValueError(str(refusal)) from None
    return text


DamageText = Annotated[Line, AfterValidator(_readable)]


class Effect(Strict):
    """A condition, or a lasting spell. With no time given it lasts until it is cleared, or its concentration ends."""

    name: Name = Field(description="A condition, a feature that the rule set knows, or a label for `gives`.")
    gives: Feature | None = Field(default=None, description="What it does, where the name does not say.")
    on_self: bool = Field(default=False, description="It goes on whoever acts, and not on the target.")
    rounds: DiceText = Field(default="", description="How long it lasts. A minute is 10.")
    level: DiceText = Field(default="", description="For a condition with levels, how many it adds.")
    until: Annotated[Until, AnyCase] | None = Field(default=None, description="Which next turn ends it.")
    repeat_save: Annotated[Literal["start", "end"], AnyCase] | None = Field(
        default=None, description="The save is made again at the `start` or `end` of the bearer's turns."
    )
    save_on_damage: bool = Field(default=False, description="Damage brings another save.")
    save: NamedAbility | None = Field(default=None, description="For the repeated save, if not the action's.")
    dc: Amount | None = Field(default=None, description="For the repeated save, if not the action's.")
    tags: Ids = Field(default=(), description="What the repeated save is against, such as `poison`.")
    cure: Score = Field(default=0, description="Saves in a row that end it. Its `damage` comes only with a failure.")
    worsens_to: Name | None = Field(default=None, description="What it becomes if the repeated save fails.")
    escape_dc: Amount | None = Field(default=None, description="An action and a check end it. 0 is the action's DC.")
    ends_on: Annotated[tuple[Annotated[Ending, AnyCase], ...], Commas] = Field(
        default=(), description="Any of `damage`, `attack`, `cast`, `shake` and `source-down`."
    )
    damage: DamageText = Field(default="", description="Taken in each of the bearer's turns.")
    heal: DiceText = Field(default="", description="Regained in each of the bearer's turns.")
    temp_hp: DiceText = Field(default="", description="Temporary hit points in each of the bearer's turns.")
    retorts: DamageText = Field(default="", description="Taken by whoever hits the bearer in melee, from beside it.")
    images: Literal["by-lot", "before-the-roll", "on-a-hit"] | None = Field(
        default=None, description="It has `level` mirror images, which work as in Pathfinder, 2014 or 2024."
    )
    leaves: Name | None = Field(default=None, description="What follows it in a fight, through the bearer's next turn.")
    dispel_dc: Amount = Field(default=0, description="For a spell's effect, the DC to dispel it.")
    ticks_at: Annotated[Edge, AnyCase] = Field(default="start", description="When `damage` and `heal` come.")
    up_to_size: Annotated[Size, AnyCase] | None = Field(default=None, description="Larger creatures are spared.")
    spares: Ids = Field(default=(), description="Types of creature that it spares, such as `[elf, undead]`.")
    fails_by: Amount = Field(default=0, description="It comes only if the save fails by this much.")
    despite_save: bool = Field(default=False, description="It comes even if the save is passed.")
    if_saved: bool = Field(default=False, description="It comes only if the save is passed.")

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, dict | Effect) else value


Effects = Annotated[tuple[Effect, ...], Commas, BeforeValidator(_as_list), Field(max_length=10)]


class ZoneEffect(Strict):
    """What an action's area does while it lasts."""

    rounds: Positive | None = Field(default=None, description="How long it lasts.")
    obscures: Literal["lightly", "heavily"] | None = Field(default=None, description="Fog, smoke or foliage.")
    darkness: bool = Field(default=False, description="Magical darkness.")
    gloom: bool = Field(default=False, description="The light is a step lower, whatever lamps there are.")
    silence: bool = Field(default=False, description="No sound is made in it, or crosses it.")
    bright: Feet = Field(default=0, description="The radius of the bright light that it sheds.")
    dim: Feet = Field(default=0, description="The radius of all the light that it sheds.")
    difficult: bool = Field(default=False, description="Difficult ground.")
    follows: Literal["source", "target"] | None = Field(default=None, description="Whom it moves with.")
    strikes: tuple[Literal["enter", "start", "end"], ...] = Field(
        default=(), description="When the action's own save, damage and effects strike a creature in it."
    )
    strikes_at_once: bool = Field(default=True, description="Whether they also strike as it appears.")


class Summons(Strict):
    creatures: Annotated[tuple[Name, ...], Commas] = Field(
        min_length=1, description="Names in the bestiary to choose from, the usual one first."
    )
    count: DiceText = Field(default="1", description="How many.")
    rounds: Positive | None = Field(default=None, description="How long they stay.")
    own_initiative: bool = Field(default=False, description="They roll initiative, and do not follow their owner.")
