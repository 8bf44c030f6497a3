"""A creature as a scene file or the `add` command describes it."""

from collections.abc import Mapping
from typing import Annotated, Any, Protocol

from pydantic import Field, field_validator

from ambuscade.model import limits
from ambuscade.model.creature import FOES, Awareness, Creature, Sleep, Style
from ambuscade.model.fields import Amount, AnyCase, Commas, Feet, Id, Name, Strict, Whole
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import FIELD_ALIASES, Sheet
from ambuscade.model.square import Facing, NamedSquare


class Bestiary(Protocol):
    """Where a `base` is looked up: the campaign's own creatures, then the built-in ones."""

    def find(self, name: str, rules: RulesId) -> Sheet | None: ...

    def names(self, rules: RulesId) -> list[str]: ...


class Entry(Strict):
    """The fields that are not figures. The figures are a `Sheet`'s."""

    name: Name | None = Field(default=None, description="What the creature is called. The default is its base's name.")
    base: Name | None = Field(
        default=None, description="Takes the figures from the bestiary or the campaign's imports."
    )
    template: Annotated[tuple[Id, ...], Commas] = Field(
        default=(), max_length=5, description="Pathfinder: `advanced`, `giant` or `young`, or a list of them."
    )
    count: Annotated[int, Field(ge=1, le=limits.CREATURES), Whole] = Field(default=1, description="How many, numbered.")
    side: Id = Field(default=FOES, description="`party`, `foes`, `neutral` (nobody's opponent) or a name of your own.")
    group: Id | None = Field(default=None, description="In a dungeon, those that it fights beside, such as `den`.")
    owner: Name | None = Field(default=None, description="Whose summons or familiar it is. It acts straight after.")
    npc: bool = Field(default=False, description="A member of the party that no player runs.")
    away: bool = Field(default=False, description="Waiting at a distance, out of everyone's notice.")
    reserve: bool = Field(default=False, description="Held back until you bring it in with `join`.")
    expecting: bool = Field(default=False, description="Pathfinder: aware without a check.")
    post: bool = Field(default=False, description="Stands at its post, and does not wander.")
    secret: bool = Field(default=False, description="The players do not see it until it attacks, or you reveal it.")
    awareness: Annotated[Awareness, AnyCase] = Field(default="unaware", description="Its step on the awareness track.")
    asleep: Annotated[Sleep, AnyCase] | None = Field(default=None, description="`natural` or `magical`.")
    at: Annotated[tuple[NamedSquare, ...], Commas] = Field(default=(), description="Its square; with a count, a list.")
    patrol: Annotated[tuple[NamedSquare, ...], Commas] = Field(
        default=(), max_length=200, description="A loop of squares."
    )
    facing: Annotated[Facing, AnyCase] | None = Field(default=None, description="`north`, `east`, `south` or `west`.")
    style: Annotated[Style, AnyCase] | None = Field(
        default=None,
        description="How it plays itself: `brute`, `archer`, `skulker`, `pack`, `caster` or `guardian`. "
        "The default comes from its figures.",
    )
    height: Feet = Field(default=0, description="Feet above the ground.")
    lantern: Feet = Field(
        default=0, description="Feet of bright light that it carries. Dim light reaches twice as far."
    )
    wounds: Amount = Field(default=0, description="Damage that it has already taken.")
    effects: Annotated[tuple[Name, ...], Commas] = Field(
        default=(), max_length=limits.EFFECTS, description="Conditions and effects that it starts with."
    )

    @field_validator("asleep", mode="before")
    @classmethod
    def _yes_or_no(cls, value: Any) -> Any:
        words = {"true": "natural", "yes": "natural", "false": None, "no": None}
        return words.get(str(value).casefold(), value)


FIGURES = (*(field for field in Sheet.model_fields if field != "name"), *FIELD_ALIASES)
FIELDS = (*Entry.model_fields, *FIGURES)


def field_name(typed: object) -> str:
    """`Passive Perception` and `passive-perception` both mean `passive_perception`."""
    return "_".join(str(typed).casefold().replace("-", " ").split())


def marks_of(creature: Creature) -> dict[str, Any]:
    """The fields of its entry that play does not use up."""
    marks, watch = creature.marks, creature.watch
    return {
        "side": creature.side,
        "group": creature.group or None,
        "npc": creature.npc,
        "away": marks.away,
        "reserve": creature.reserve,
        "expecting": marks.expecting,
        "post": watch.post,
        "secret": marks.secret,
        "asleep": creature.asleep,
        "facing": creature.facing,
        "patrol": watch.patrol,
        "style": marks.style,
        "height": creature.height,
        "lantern": creature.lantern,
    }


def figures_in(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in fields.items() if field in FIGURES}
