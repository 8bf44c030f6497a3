"""What the GM is attending to. The page tells it, so none of it is trusted, and most of it lasts for one turn."""

from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.views.gm.creature.targets import Aim, Edge, aim_of
from ambuscade.web.live.hub import State


class Told(BaseModel):
    """`during` is the turn in which the selection, the target and the edge were chosen."""

    unfolded: list[str] = []
    during: str = ""
    selected: list[int] = []
    target: int | None = None
    edge: Edge | None = None


class Focus(NamedTuple):
    """`actor` is the one creature that is selected, and otherwise the one whose turn it is."""

    selected: list[Creature]
    actor: Creature | None
    aim: Aim
    unfolded: set[str]
    """The groups whose members are listed."""

    @property
    def alone(self) -> Creature | None:
        return self.selected[0] if len(self.selected) == 1 else None


_NOTHING_TOLD = Told()


def focus_of(encounter: Encounter, state: State, turn: str) -> Focus:
    told = _read(state) if state else _NOTHING_TOLD
    told = told if told.during == turn else Told(unfolded=told.unfolded) if told.unfolded else _NOTHING_TOLD
    selected = [encounter.creatures[one] for one in dict.fromkeys(told.selected) if one in encounter.creatures]
    actor = selected[0] if len(selected) == 1 else encounter.current
    aim = aim_of(encounter, actor, told.target, told.edge) if actor else Aim()
    attended = [*selected, *([aim.target] if aim.target and aim.target.id == told.target else [])]
    return Focus(selected, actor, aim, {*told.unfolded, *(one.group for one in attended)})


def _read(state: State) -> Told:
    try:
        return Told.model_validate(state)
    except ValidationError:
        return _NOTHING_TOLD
