"""Putting a map in, or taking it away."""

from ambuscade.model import limits
from ambuscade.model.battlemap import BattleMap, Fixtures
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.rules.drawing.events import LeftBehind, MapChanged
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.step import Step


def with_map(encounter: Encounter, map: BattleMap | None, fixtures: Fixtures) -> Encounter:
    """Another map, or none. Nothing that named a square of the old one carries over."""
    setting = encounter.setting
    creatures = {
        one.id: replace(one, at=None, facing=None, watch=replace(one.watch, patrol=(), sound=None, waypoint=None))
        for one in encounter.creatures.values()
    }
    return replace(
        encounter,
        map=map,
        fixtures=fixtures,
        creatures=creatures,
        # Without a map an alarm needs no square. On one, it would be rung from anywhere.
        setting=replace(
            setting, alarm=replace(setting.alarm, at=None) if setting.alarm and not map else None, goal=None
        ),
        fight=replace(encounter.fight, turn=encounter.turn and replace(encounter.turn, walked=())),
        knowledge=replace(encounter.knowledge, explored="", open_doors=frozenset(), locked_doors=frozenset()),
    )


def left_behind(encounter: Encounter, map: BattleMap | None) -> LeftBehind:
    patrollers = tuple(one for one in encounter.creatures.values() if one.watch.patrol)
    return LeftBehind(bool(encounter.setting.alarm and map), bool(encounter.setting.goal), patrollers)


def blank_grid(step: Step, width: int, height: int) -> None:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise Refusal(f"A map has from 1 to {limits.MAP_SIDE} squares each way.")
    _change_map(step, BattleMap(width, height))


def remove_map(step: Step) -> None:
    require_ground(step.encounter)
    _change_map(step, None)


def _change_map(step: Step, map: BattleMap | None) -> None:
    step.emit(MapChanged(map))
    step.emit(left_behind(step.encounter, map))
    step.encounter = with_map(step.encounter, map, Fixtures())
