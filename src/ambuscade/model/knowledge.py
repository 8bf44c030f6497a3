"""What the party has learnt. Every player's screen is built from this, and from the party's own sheets."""

from dataclasses import dataclass, field

from ambuscade.model.battlemap import Segment
from ambuscade.model.order import Place, Turn
from ambuscade.model.rolls import Roll, Supplied


@dataclass(frozen=True)
class KnownHiding:
    """How a character's hiding stands, among the opponents that the party can see."""

    hidden_from: tuple[int, ...] = ()
    found_by: tuple[int, ...] = ()
    stirred: tuple[int, ...] = ()
    """Those that its last Stealth check made warier, without finding it."""


@dataclass(frozen=True)
class Knowledge:
    labels: dict[int, str] = field(default_factory=dict)
    """What the players call each creature that they have met, in the order first seen."""
    seen: frozenset[int] = frozenset()
    """Who they know of now."""
    turn: Turn | None = None
    """The last turn shown. It and `round` stand still while an unseen creature acts."""
    round: int | None = None
    turn_is_over: bool = False
    """The turn shown has ended, and an unseen creature is acting. Only the player whose turn it was is told."""
    turns_ended: dict[int, int] = field(default_factory=dict)
    """How many turns each player's character has finished."""
    held_badges: dict[int, tuple[str, ...]] = field(default_factory=dict)
    """Badges as they were before an unseen turn began, since a change would give that turn away."""
    held_order: tuple[Place, ...] = ()
    """Likewise the order, if it changed as the turn passed: a latecomer entered it, say."""
    news: tuple[str, ...] = ()
    rolls: dict[int, Roll] = field(default_factory=dict)
    """The latest roll that each player knows its character to have made."""
    entered: tuple[Supplied, ...] = ()
    """Real dice that players sent ahead. One for a secret check stays here after it is used."""
    hiding: dict[int, KnownHiding] = field(default_factory=dict)
    explored: str = ""
    """One bit for each square, in hexadecimal."""
    open_doors: frozenset[Segment] = frozenset()
    """Doors as they were last seen."""
    locked_doors: frozenset[Segment] = frozenset()
