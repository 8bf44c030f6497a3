"""Marking squares: lights, kinds of ground, the alarm, the goal, patrols, traps and notes."""

from itertools import pairwise

from ambuscade.model import limits
from ambuscade.model.battlemap import Lamp, Note, Trap
from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.setting import Alarm
from ambuscade.model.square import Square
from ambuscade.rules.drawing import events as ev
from ambuscade.rules.drawing.lines import redraw
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.step import Step

_LONGEST_PATROL = 100


def draw_light(step: Step, square: Square, bright: int, dim: int) -> None:
    """It takes the place of any light on that square."""
    map = require_ground(step.encounter, square).map
    if not 0 <= bright <= dim or not dim:
        raise Refusal("Both radii are measured from the light, so give the dim one as at least the bright one.")
    others = tuple(lamp for lamp in map.lamps if lamp.square != square)
    if len(others) >= limits.LAMPS:
        raise Refusal(f"A map holds {limits.LAMPS:,} lights at most.")
    lamp = Lamp(square.x + 0.5, square.y + 0.5, bright, dim)
    redraw(step, replace(map, lamps=(*others, lamp)))
    step.emit(ev.LampDrawn(lamp))


def work_lamp(step: Step, square: Square, *, lit: bool) -> None:
    map, fixtures = require_ground(step.encounter, square).map, step.encounter.fixtures
    lamps = {lamp for lamp in map.lamps if lamp.square == square}
    if not lamps:
        raise Refusal(f"There is no light on {square}.")
    step.set(fixtures=replace(fixtures, doused=fixtures.doused - lamps if lit else fixtures.doused | lamps))
    step.emit(ev.LampWorked(square, lit))


def mark(step: Step, kind: ev.GroundKind, squares: frozenset[Square], *, on: bool) -> None:
    map = require_ground(step.encounter, *squares).map
    change = frozenset.union if on else frozenset.difference
    match kind:
        case "cover":
            redraw(step, replace(map, cover=change(map.cover, squares)))
        case "hazard":
            redraw(step, replace(map, hazards=change(map.hazards, squares)))
        case "difficult":
            redraw(step, replace(map, difficult=change(map.difficult, squares)))
    step.emit(ev.GroundMarked(kind, squares, on))


def put_alarm(step: Step, square: Square | None) -> None:
    if square:
        require_ground(step.encounter, square)
    step.change_setting(alarm=square and replace(step.encounter.setting.alarm or Alarm(), at=square))
    step.emit(ev.LandmarkPut("alarm", square))


def put_goal(step: Step, square: Square | None) -> None:
    if square:
        require_ground(step.encounter, square)
    step.change_setting(goal=square)
    step.emit(ev.LandmarkPut("goal", square))


def put_patrol(step: Step, creature: Creature, loop: tuple[Square, ...]) -> None:
    ground = require_ground(step.encounter, *loop)
    if len(loop) > _LONGEST_PATROL:
        raise Refusal(f"A patrol has {_LONGEST_PATROL} waypoints at most.")
    for here, there in pairwise(loop):
        if ground.path(here, there, locked=frozenset()) is None:
            raise Refusal(f"There is no way from {here} to {there}.")
    step.change_watch(creature, patrol=loop, waypoint=None)
    step.emit(ev.PatrolDrawn(creature, loop))


def draw_trap(step: Step, trap: Trap) -> None:
    """It takes the place of any trap that it overlaps, and starts unfound."""
    map = require_ground(step.encounter, *trap.squares).map
    others = replace(map, traps=tuple(other for other in map.traps if other.squares.isdisjoint(trap.squares)))
    if len(others.traps) >= limits.MARKS:
        raise Refusal(f"A map holds {limits.MARKS} traps at most.")
    step.set(map=replace(map, traps=(*others.traps, trap)), fixtures=step.encounter.fixtures.on(others))
    step.emit(ev.TrapDrawn(trap))


def pin_note(step: Step, square: Square, text: str) -> None:
    """With no text, it takes the square's note away."""
    map = require_ground(step.encounter, square).map
    others = tuple(note for note in map.notes if note.at != square)
    if not text and others == map.notes:
        raise Refusal(f"There is no note on {square}.")
    if len(others) >= limits.MARKS:
        raise Refusal(f"A map holds {limits.MARKS} notes at most.")
    redraw(step, replace(map, notes=(*others, Note(square, text)) if text else others))
    step.emit(ev.NotePinned(square, bool(text)))
