"""The eraser."""

from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.rules.drawing.events import Erased
from ambuscade.rules.drawing.lines import Box, redraw
from ambuscade.rules.drawing.marks import put_alarm, put_goal
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.step import Step


def erase(step: Step, box: Box) -> None:
    """Rubs out the lines in a box or on its edge, and whatever else has its middle there. Doors and traps go whole."""
    from ambuscade.geometry.editing import outside

    encounter, (left, top, right, bottom) = step.encounter, box
    map, setting = require_ground(encounter).map, encounter.setting

    def is_spared(x: float, y: float) -> bool:
        return not (left <= x <= right and top <= y <= bottom)

    def is_square_spared(square: Square) -> bool:
        return is_spared(square.x + 0.5, square.y + 0.5)

    erased = replace(
        map,
        walls=outside(map.walls, box),
        objects=outside(map.objects, box),
        windows=outside(map.windows, box),
        doors=tuple(door for door in map.doors if is_spared((door[0] + door[2]) / 2, (door[1] + door[3]) / 2)),
        secret_doors=tuple(door for door in map.secret_doors if outside((door.line,), box) == (door.line,)),
        lamps=tuple(lamp for lamp in map.lamps if is_spared(lamp.x, lamp.y)),
        cover=frozenset(filter(is_square_spared, map.cover)),
        hazards=frozenset(filter(is_square_spared, map.hazards)),
        difficult=frozenset(filter(is_square_spared, map.difficult)),
        traps=tuple(trap for trap in map.traps if all(is_square_spared(one) for one in trap.squares)),
        notes=tuple(note for note in map.notes if is_square_spared(note.at)),
    )
    if erased != map:
        redraw(step, erased)
        step.emit(Erased((left, top), (right, bottom)))
    if setting.alarm and setting.alarm.at and not is_square_spared(setting.alarm.at):
        put_alarm(step, None)
    if setting.goal and not is_square_spared(setting.goal):
        put_goal(step, None)
    if step.encounter is encounter:
        raise Refusal("There is nothing to erase there.")
