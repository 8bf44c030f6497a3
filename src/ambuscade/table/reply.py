"""The table's answer to a command."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Roll
from ambuscade.views.player.shared import players_view
from ambuscade.views.state import state_of


@dataclass(frozen=True)
class Reply:
    """What a command did, and how things stood just after it. A seat's reply has no rulings and no rolls."""

    encounter: Encounter | None = field(repr=False)
    seat: str | None = None
    error: str | None = None
    """Why nothing was done."""
    forbidden: bool = False
    """It was not that seat's to do."""
    unsaved: bool = False
    """The rules allowed it, but the campaign could not be written."""
    rulings: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()

    @property
    def ok(self) -> bool:
        return self.error is None

    @cached_property
    def state(self) -> dict[str, Any]:
        """Everything, for the GM alone. It is empty while no encounter is open."""
        return state_of(self.encounter) if self.encounter else {}

    @cached_property
    def players(self) -> dict[str, Any]:
        """All that the seat, or else the players' shared screen, is told."""
        return asdict(players_view(self.encounter, self.seat)) if self.encounter else {}

    def as_json(self) -> dict[str, Any]:
        """The reply as `play --json` prints it. A seat's has no `state`."""
        state = {"state": self.state} if self.seat is None else {}
        return {"ok": self.ok, "error": self.error, "rulings": list(self.rulings), **state, "players": self.players}
