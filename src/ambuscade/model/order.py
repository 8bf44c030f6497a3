"""The turn order: its places, and the turn that is being taken."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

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
class SpellInTurn:
    """What the limit on spells in one turn needs to know of one."""

    caster: int
    is_bonus: bool
    is_action_cantrip: bool
    takes_a_slot: bool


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
    move_spent: bool = False
    """Its move action has gone on something other than walking."""
    strained: bool = False
    """It has acted while disabled, and has yet to pay for that."""
    spells: tuple[SpellInTurn, ...] = ()
    dashes: int = 0
    feet_moved: int = 0
    diagonals: int = 0
    walked: tuple[Stretch, ...] = ()
    seen_by: frozenset[int] = frozenset()
    """The watchers that this turn's walk has already made warier."""
    victims: tuple[int, ...] = ()
    reacting: int | None = None
    readied: bool = False
    """What it is reacting with was readied, so it may be a move."""
    last_target: int | None = None
    """Whom an attack that is rolled at the table was aimed at, until its damage is dealt."""
    direction: int = 1
    proposal_lapsed: bool = False

    @property
    def path(self) -> tuple[Square, ...]:
        return tuple(square for stretch in self.walked for square in stretch.squares)
