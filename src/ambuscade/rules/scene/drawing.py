"""Changing the map: putting one in or taking it away, and drawing on it or rubbing out."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import Any, Literal

from ambuscade.model import limits
from ambuscade.model.battlemap import BattleMap, Fixtures, Lamp, Segment
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.setting import Alarm
from ambuscade.model.square import Square
from ambuscade.model.words import counted, listed
from ambuscade.rules.movement.walking import require_ground
from ambuscade.rules.step import Step

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
LineKind = Literal["wall", "door", "window", "object"]
DoorState = Literal["open", "closed", "locked", "window"]

_LINES = ("walls", "doors", "windows", "objects")
_LONGEST_PATROL = 100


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


def left_behind(encounter: Encounter, map: BattleMap | None) -> list[str]:
    """What the GM must draw again after `with_map`: a sentence, or nothing."""
    patrollers = [one.name for one in encounter.creatures.values() if one.watch.patrol]
    lost = [
        *(["the alarm"] if encounter.setting.alarm and map else []),
        *(["the goal"] if encounter.setting.goal else []),
        *([f"the patrol{'s' * (len(patrollers) > 1)} of {listed(patrollers, most=6)}"] if patrollers else []),
    ]
    return [f"Not carried over: {listed(lost)}."] if lost else []


def _change_map(step: Step, map: BattleMap | None, ruling: str) -> None:
    for line in (ruling, *left_behind(step.encounter, map)):
        step.rule(line)
    step.encounter = with_map(step.encounter, map, Fixtures())


def blank_grid(step: Step, width: int, height: int) -> None:
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        raise Refusal(f"A map has from 1 to {limits.MAP_SIDE} squares each way.")
    _change_map(step, BattleMap(width, height), f"The map is a blank grid, {width} by {height} squares.")


def remove_map(step: Step) -> None:
    require_ground(step.encounter)
    _change_map(step, None, "The map is put away.")


def draw_line(step: Step, kind: LineKind, points: Sequence[Point]) -> None:
    """A wall, a door or a window takes the place of any of the three that it is drawn along."""
    # Imported here, so that a table without a map never loads the geometry.
    from ambuscade.geometry.editing import carved

    map = _holding(step.encounter, points)
    drawn = tuple(dict.fromkeys((*start, *end) for start, end in pairwise(points) if start != end))
    if not drawn:
        raise Refusal(f"A {kind} needs two different points, such as 5,0 5,2.")
    rivals = ("objects",) if kind == "object" else ("walls", "doors", "windows")
    lines: dict[str, Any] = {
        name: carved(getattr(map, name), drawn) if name in rivals else getattr(map, name) for name in _LINES
    }
    lines[f"{kind}s"] += drawn
    _redraw(step, replace(map, **lines))
    step.rule(f"Drew {'an' if kind == 'object' else 'a'} {kind} from {_named(points[0])} to {_named(points[-1])}.")


def draw_room(step: Step, box: Box) -> None:
    """Four walls, which leave the doors and windows of a shared wall as they are."""
    from ambuscade.geometry.editing import carved

    left, top, right, bottom = box
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    map = _holding(step.encounter, corners)
    if left == right or top == bottom:
        raise Refusal("A room needs two opposite corners, such as 2,2 6,5.")
    sides = tuple((*start, *end) for start, end in pairwise(corners))
    _redraw(step, replace(map, walls=carved(map.walls, sides) + carved(sides, map.doors + map.windows)))
    step.rule(f"Drew a room from {_named(corners[0])} to {_named(corners[2])}.")


def draw_light(step: Step, square: Square, bright: int, dim: int) -> None:
    """It takes the place of any light on that square."""
    map = require_ground(step.encounter, square).map
    if not 0 <= bright <= dim or not dim:
        raise Refusal("Both radii are measured from the light, so give the dim one as at least the bright one.")
    others = tuple(lamp for lamp in map.lamps if lamp.square != square)
    if len(others) >= limits.LAMPS:
        raise Refusal(f"A map holds {limits.LAMPS:,} lights at most.")
    _redraw(step, replace(map, lamps=(*others, Lamp(square.x + 0.5, square.y + 0.5, bright, dim))))
    step.rule(f"A light on {square} is bright to {bright} ft, and dim to {dim} ft.")


def mark(step: Step, kind: Literal["cover", "hazard"], squares: frozenset[Square], *, on: bool) -> None:
    map = require_ground(step.encounter, *squares).map
    if kind == "cover":
        _redraw(step, replace(map, cover=map.cover | squares if on else map.cover - squares))
    else:
        _redraw(step, replace(map, hazards=map.hazards | squares if on else map.hazards - squares))
    where = min(squares) if len(squares) == 1 else counted(len(squares), "square")
    step.rule(f"{'Marked' if on else 'Cleared'} {where} {'as' if on else 'of'} {kind}.")


def put_alarm(step: Step, square: Square | None) -> None:
    if square:
        require_ground(step.encounter, square)
    step.change_setting(alarm=square and replace(step.encounter.setting.alarm or Alarm(), at=square))
    step.rule(f"The alarm is on {square}." if square else "There is no alarm.")


def put_goal(step: Step, square: Square | None) -> None:
    if square:
        require_ground(step.encounter, square)
    step.change_setting(goal=square)
    step.rule(f"The goal is {square}." if square else "There is no goal.")


def put_patrol(step: Step, creature: Creature, loop: tuple[Square, ...]) -> None:
    ground = require_ground(step.encounter, *loop)
    if len(loop) > _LONGEST_PATROL:
        raise Refusal(f"A patrol has {_LONGEST_PATROL} waypoints at most.")
    for here, there in pairwise(loop):
        if ground.path(here, there, locked=frozenset()) is None:
            raise Refusal(f"There is no way from {here} to {there}.")
    step.change_watch(creature, patrol=loop, waypoint=None)
    step.rule(f"{creature.name} patrols {', '.join(map(str, loop))}." if loop else f"{creature.name} has no patrol.")


def erase(step: Step, box: Box) -> None:
    """Rubs out the lines in a box or on its edge, and whatever else has its middle there. A door goes whole."""
    from ambuscade.geometry.editing import outside

    encounter, (left, top, right, bottom) = step.encounter, box
    map = require_ground(encounter).map

    def is_spared(x: float, y: float, inset: float = 0) -> bool:
        return not (left <= x + inset <= right and top <= y + inset <= bottom)

    erased = replace(
        map,
        walls=outside(map.walls, box),
        objects=outside(map.objects, box),
        windows=outside(map.windows, box),
        doors=tuple(door for door in map.doors if is_spared((door[0] + door[2]) / 2, (door[1] + door[3]) / 2)),
        lamps=tuple(lamp for lamp in map.lamps if is_spared(lamp.x, lamp.y)),
        cover=frozenset(square for square in map.cover if is_spared(*square, 0.5)),
        hazards=frozenset(square for square in map.hazards if is_spared(*square, 0.5)),
    )
    if erased != map:
        _redraw(step, erased)
        step.rule(f"Erased from {_named((left, top))} to {_named((right, bottom))}.")
    if encounter.setting.alarm and encounter.setting.alarm.at and not is_spared(*encounter.setting.alarm.at, 0.5):
        put_alarm(step, None)
    if encounter.setting.goal and not is_spared(*encounter.setting.goal, 0.5):
        put_goal(step, None)
    if step.encounter is encounter:
        raise Refusal("There is nothing to erase there.")


def set_door(step: Step, start: Point, end: Point, state: DoorState) -> None:
    """The door that runs between two points, where `open` and its kin could mean either of a pair."""
    map, fixtures = _holding(step.encounter, (start, end)), step.encounter.fixtures

    def gap(door: Segment) -> float:
        return min(dist(door, (*start, *end)), dist(door, (*end, *start)))

    door = min(map.doors, key=gap, default=None)
    if not door or gap(door) > 0.25:
        raise Refusal(f"There is no door from {_named(start)} to {_named(end)}.")
    opened = fixtures.open | {door} if state == "open" else fixtures.open - {door}
    locked = fixtures.locked | {door} if state == "locked" else fixtures.locked - {door}
    step.set(fixtures=replace(fixtures, open=opened, locked=locked))
    if state == "window":
        _redraw(step, replace(map, doors=tuple(one for one in map.doors if one != door), windows=(*map.windows, door)))
    beside = Square(min(int(door[0] + door[2]) // 2, map.width - 1), min(int(door[1] + door[3]) // 2, map.height - 1))
    step.rule(f"The door at {beside} is {'a window' if state == 'window' else state}.")


def work_lamp(step: Step, square: Square, *, lit: bool) -> None:
    map, fixtures = require_ground(step.encounter, square).map, step.encounter.fixtures
    lamps = {lamp for lamp in map.lamps if lamp.square == square}
    if not lamps:
        raise Refusal(f"There is no light on {square}.")
    step.set(fixtures=replace(fixtures, doused=fixtures.doused - lamps if lit else fixtures.doused | lamps))
    step.rule(f"The light on {square} is {'lit' if lit else 'out'}.")


def _holding(encounter: Encounter, points: Sequence[Point]) -> BattleMap:
    map = require_ground(encounter).map
    for x, y in points:
        if not (0 <= x <= map.width and 0 <= y <= map.height):
            raise Refusal(f"{_named((x, y))} is off the map, which runs from 0,0 to {map.width},{map.height}.")
    return map


def _redraw(step: Step, map: BattleMap) -> None:
    """A door or a lamp that is gone leaves no state behind for the next one drawn there."""
    if sum(len(getattr(map, name)) for name in _LINES) > limits.WALLS:
        raise Refusal(f"A map holds {limits.WALLS:,} wall segments at most.")
    old = step.encounter.fixtures
    kept = old.open.intersection(map.doors), old.locked.intersection(map.doors), old.doused.intersection(map.lamps)
    step.set(map=map, fixtures=Fixtures(*kept))


def _named(point: Point) -> str:
    return f"{point[0]:g},{point[1]:g}"
