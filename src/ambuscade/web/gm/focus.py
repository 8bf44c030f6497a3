"""What the GM is attending to. The page tells it, so none of it is trusted, and most of it lasts for one turn."""

from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.combat.attack import Edge
from ambuscade.views.gm.creature.targets import TargetPick, pick_target
from ambuscade.views.gm.creature.using import Using
from ambuscade.web.live.hub import State


class Told(BaseModel):
    """`during` is the turn in which all but `unfolded` were chosen."""

    unfolded: list[str] = []
    during: str = ""
    selected: list[int] = []
    target: int | None = None
    edge: Edge | None = None
    using: Using | None = None


class Focus(NamedTuple):
    """`actor` is the one creature that is selected, and otherwise the one whose turn it is."""

    selected: list[Creature]
    actor: Creature | None
    pick: TargetPick
    unfolded: set[str]
    """The groups whose members are listed."""
    using: Using | None

    @property
    def alone(self) -> Creature | None:
        return self.selected[0] if len(self.selected) == 1 else None


_NOTHING_TOLD = Told()


def focus_of(encounter: Encounter, state: State, turn: str) -> Focus:
    told = _read(state) if state else _NOTHING_TOLD
    told = told if told.during == turn else Told(unfolded=told.unfolded) if told.unfolded else _NOTHING_TOLD
    selected = [encounter.creatures[one] for one in dict.fromkeys(told.selected) if one in encounter.creatures]
    actor = selected[0] if len(selected) == 1 else encounter.current
    pick = pick_target(encounter, actor, told.target, told.edge) if actor else TargetPick()
    pick = pick._replace(selected=tuple(selected)) if len(selected) > 1 else pick
    attended = [*selected, *([pick.target] if pick.target and pick.target.id == told.target else [])]
    return Focus(selected, actor, pick, {*told.unfolded, *(one.group for one in attended)}, told.using)


def _read(state: State) -> Told:
    try:
        return Told.model_validate(state)
    except ValidationError:
        return _NOTHING_TOLD
