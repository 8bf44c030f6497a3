"""Turns being taken, in a fight or in Stealth Initiative: who takes part, in what order, and how far it has got."""

from dataclasses import dataclass, field
from typing import Literal

from ambuscade.model.order import Place, Turn
from ambuscade.model.square import Square

Phase = Literal["exploring", "stealth", "combat"]
SurpriseKind = Literal["first-turn", "initiative", "ambush", "surprise-round", "arrival"]


@dataclass(frozen=True)
class Participant:
    """What holds of a creature only until turns end. `fumbled` and `dashed` bear on its next Stealth check."""

    surprise: SurpriseKind | None = None
    flat_footed: bool = False
    has_had_turn: bool = False
    was_attacked: bool = False
    reactions_spent: int = 0
    immediate_spent: bool = False
    legendary_spent: int = 0
    readied: str | None = None
    delaying: bool = False
    resuming: bool = False
    fumbled: bool = False
    dashed: bool = False
    last_seen: dict[int, Square] = field(default_factory=dict)
    """Where it lost track of each opponent."""
    hardest_blow: int = 0
    """The most damage that it has been seen to deal at once."""
    shown_armour: tuple[int, int] = (0, 99)
    """The highest attack roll that has missed it, and the lowest that has hit."""
    shown_defences: dict[str, float] = field(default_factory=dict)
    """For each damage type or condition against which a defence was seen at work, the share that got through."""
    damage_types: frozenset[str] = frozenset()
    """Those that it has taken since its turn began."""
    shrugged_off: frozenset[tuple[int, str]] = frozenset()
    """The actions, each with its user, to which a save has made it immune."""


@dataclass(frozen=True)
class Ambush:
    """`sprung` once every ambusher has had a turn. Until `rolled`, the order holds only the ambushers."""

    ambushers: tuple[int, ...]
    sprung: bool = False
    rolled: bool = True


@dataclass(frozen=True)
class Fight:
    """`acted` holds the keys of the places that have had their turn in this round. While exploring, all is empty."""

    phase: Phase = "exploring"
    participants: dict[int, Participant] = field(default_factory=dict)
    round: int | None = None
    order: tuple[Place, ...] = ()
    waiting: tuple[Place, ...] = ()
    acted: frozenset[str] = frozenset()
    turn: Turn | None = None
    ambush: Ambush | None = None


@dataclass(frozen=True)
class Infiltration:
    """Stealth Initiative. During a fight that broke out of it, it keeps what is needed to resume."""

    side: str
    order: tuple[Place, ...] = ()
    round: int = 0
    stood_down: tuple[int, ...] = ()
