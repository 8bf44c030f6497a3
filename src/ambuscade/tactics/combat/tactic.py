"""A proposed turn, or the part of one that comes before its result is applied."""

from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.events import Why
from ambuscade.model.square import Square
from ambuscade.model.zone import Template
from ambuscade.rules.moves import Move


class Tactic(NamedTuple):
    """`moves` are made in order. `action` names the one that matters, and `square` is where its area is aimed."""

    creature: Creature
    moves: tuple[Move, ...]
    why: Why
    worth: float = 0
    action: str | None = None
    targets: tuple[Creature, ...] = ()
    path: tuple[Square, ...] = ()
    square: Square | None = None
    area: Template | None = None

    @property
    def to(self) -> Square | None:
        return self.path[-1] if self.path else None
