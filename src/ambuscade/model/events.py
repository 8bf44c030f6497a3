"""What the rules report, as typed values. The `wording` package turns them into sentences."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeVar, cast, dataclass_transform

from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace

Audience = Literal["gm", "onlookers", "players"]
"""`onlookers` are the GM and the players; `players` are the players alone. They hear only of those they know."""


@dataclass_transform(eq_default=False)
class Fact:
    """A subclass is a dataclass of its annotations. Its creatures are as they were when it was made."""

    def __init_subclass__(cls) -> None:
        # There are hundreds of kinds, so each is spared the methods that it would never use.
        dataclass(eq=False, repr=False)(cls)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)


class Event(Fact):
    """Something that happened, or was ruled."""


class Reason(Fact):
    """Why, where that has figures or creatures in it."""


class Cause(Enum):
    """Why, where that needs no figures. Each part of the rules may have its own kinds."""


class Because(Cause):
    GM = auto()
    DAMAGE = auto()
    SHAKEN = auto()
    ALL_CLEAR = auto()
    ATTACKED = auto()
    CAST_ALOUD = auto()
    SURVIVED_A_TAKEDOWN = auto()
    FAILED_SIGNAL = auto()
    WEAPON_OF_WARNING = auto()
    ALARM = auto()
    ASLEEP = auto()
    UNCONSCIOUS = auto()
    TOO_FAR = auto()
    IMMUNE_TO_SURPRISE = auto()
    NOBODY_NEAR = auto()
    NOTICES_NOBODY = auto()
    NOBODY_ELSE_SURPRISED = auto()
    SNEAKING = auto()
    BEGINS_THE_FIGHT = auto()
    EXPECTING = auto()
    EVERYONE_EXPECTS = auto()
    FOUGHT = auto()
    HEARS_THE_FIGHT = auto()
    WAS_ATTACKED = auto()


Why = Cause | Reason


class Report(NamedTuple):
    event: Event
    audience: Audience


class Objection(Refusal):
    """A refusal that rests on a reason, and so must be worded before anyone reads it."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(type(reason).__name__)
        self.reason = reason


T = TypeVar("T")


def with_names(value: T, names: Mapping[int, str]) -> T:
    """A copy of an event in which each creature goes by another name. Raises `KeyError` for one that has none."""
    renamed: object = value
    if isinstance(value, Creature):
        renamed = replace(value, name=names[value.id])
    elif isinstance(value, Fact):
        renamed = type(value)(**with_names(vars(value), names))
    elif isinstance(value, dict):
        renamed = {key: with_names(item, names) for key, item in value.items()}
    elif isinstance(value, tuple | list) and type(value) in (tuple, list):
        renamed = type(value)(with_names(item, names) for item in value)
    return cast(T, renamed)
