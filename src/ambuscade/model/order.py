"""The turn order: its places, and the turn that is being taken."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from ambuscade.model.abilities import Ability
from ambuscade.model.battlemap import Fixtures, Light
from ambuscade.model.square import Square

PlaceKind = Literal["turn", "lair", "second"]


class Tier(IntEnum):
    """Counts are compared only within a tier. A fight without an ambush is all one pool."""

    PLANNED = 0
    AMBUSHERS = 1
    POOL = 2
    BOTTOM = 3


@dataclass(frozen=True)
class Place:
    """One entry in the order. A `vacant` one is not shown: it stays only until the effects timed to it end."""

    creature: int
    kind: PlaceKind = "turn"
    count: int | None = None
    tier: Tier = Tier.POOL
    squad: int | None = None
    vacant: bool = False

    @property
    def key(self) -> str:
        return str(self.creature) if self.kind == "turn" else f"{self.creature}:{self.kind}"


@dataclass(frozen=True)
class Stretch:
    """Part of a turn's walk, with the doors and the light as they stood."""

    squares: tuple[Square, ...]
    fixtures: Fixtures
    light: Light


@dataclass(frozen=True)
class Turn:
    """`key` is the place whose turn it is. `reacting` may attack out of turn, having just reacted."""

    key: str = ""
    creature: int = 0
    actions: int = 1
    bonus_actions: int = 1
    acted: bool = False
    attacking: bool = False
    hiding: bool = False
    attacks: int = 0
    used: frozenset[tuple[int, str]] = frozenset()
    """What can be used only once in a turn, each with its user."""
    dashes: int = 0
    feet_moved: int = 0
    diagonals: int = 0
    walked: tuple[Stretch, ...] = ()
    seen_by: frozenset[int] = frozenset()
    """The watchers that this turn's walk has already made warier."""
    victims: tuple[int, ...] = ()
    reacting: int | None = None
    last_damage: int | None = None
    last_target: int | None = None
    """Whom the last attack was aimed at, until it misses or its damage is dealt."""
    nonlethal: bool = False
    """Whether the last action's damage is."""
    last_save: tuple[Ability, int] | None = None
    """The save that the last action called for, and its DC. Like `last_damage`, it is kept until damage is dealt."""
    saved: tuple[int, ...] = ()
    """Who has passed a save since."""
    direction: int = 1
    proposal_lapsed: bool = False

    @property
    def path(self) -> tuple[Square, ...]:
        return tuple(square for stretch in self.walked for square in stretch.squares)
