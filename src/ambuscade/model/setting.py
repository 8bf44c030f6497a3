"""Where and when an encounter takes place, and what its author wrote for the GM."""

from dataclasses import dataclass, field
from typing import Literal

from ambuscade.model.battlemap import Light
from ambuscade.model.square import Square

SECONDS_A_ROUND = 6
ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}

RestKind = Literal["short", "long"]
HintMoment = Literal[
    "exploring", "sneaker-turn", "watcher-turn", "suspicion", "alarm", "goal", "combat", "sneaking", "contact", "heard"
]


@dataclass(frozen=True)
class Alarm:
    at: Square | None = None
    rung: bool = False


@dataclass(frozen=True)
class Setting:
    """`unsighted` holds the pairs with no line of sight, where there is no map to say."""

    light: Light = "bright"
    quiet: bool = False
    alarm: Alarm | None = None
    goal: Square | None = None
    unsighted: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True)
class Clock:
    """The time that has gone by since the encounter opened, and the miles travelled in it."""

    seconds: int = 0
    miles: float = 0
    rested_at: int | None = None
    """When the last short rest ended. Hit dice can be spent until the clock moves on."""


@dataclass(frozen=True)
class Briefing:
    example: bool = False
    notes: str = ""
    hints: dict[HintMoment, str] = field(default_factory=dict)
