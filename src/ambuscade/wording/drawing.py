"""Changes to the map."""

from ambuscade.model.words import counted, listed
from ambuscade.rules.drawing import events as ev
from ambuscade.rules.drawing.lines import written
from ambuscade.wording.dungeon import group_name
from ambuscade.wording.phrasebook import names, ruling

_GROUND = {"cover": "cover", "hazard": "hazard", "difficult": "difficult ground"}


def _map_changed(e: ev.MapChanged) -> str:
    return f"The map is a blank grid, {e.map.width} by {e.map.height} squares." if e.map else "The map is put away."


def _left_behind(e: ev.LeftBehind) -> str:
    patrols = f"the patrol{'s' * (len(e.patrollers) > 1)} of {names(e.patrollers, most=6)}"
    lost = [what for what, was in (("the alarm", e.alarm), ("the goal", e.goal), (patrols, e.patrollers)) if was]
    return f"Not carried over: {listed(lost)}." if lost else ""


def _drew(e: ev.Drew) -> str:
    return f"Drew {'an' if e.kind == 'object' else 'a'} {e.kind} from {written(e.start)} to {written(e.end)}."


def _ground_marked(e: ev.GroundMarked) -> str:
    where = min(e.squares) if len(e.squares) == 1 else counted(len(e.squares), "square")
    return f"Marked {where} as {_GROUND[e.kind]}." if e.on else f"Cleared {where} of {_GROUND[e.kind]}."


def _landmark_put(e: ev.LandmarkPut) -> str:
    return f"The {e.kind} is {'on ' * (e.kind == 'alarm')}{e.square}." if e.square else f"There is no {e.kind}."


def _patrol_drawn(e: ev.PatrolDrawn) -> str:
    return f"{e.creature.name} {'patrols ' + ', '.join(map(str, e.loop)) if e.loop else 'has no patrol'}."


def _secret_door_drawn(e: ev.SecretDoorDrawn) -> str:
    line, dc = e.door
    return f"Drew a secret door from {written(line[:2])} to {written(line[2:])}. Perception {dc} finds it."


def _lamp_drawn(e: ev.LampDrawn) -> str:
    return f"A light on {e.lamp.square} is bright to {e.lamp.bright} ft, and dim to {e.lamp.dim} ft."


ruling(ev.MapChanged, _map_changed)
ruling(ev.LeftBehind, _left_behind)
ruling(ev.Drew, _drew)
ruling(ev.Erased, lambda e: f"Erased from {written(e.start)} to {written(e.end)}.")
ruling(ev.GroundMarked, _ground_marked)
ruling(ev.LampDrawn, _lamp_drawn)
ruling(ev.LampWorked, lambda e: f"The light on {e.square} is {'lit' if e.lit else 'out'}.")
ruling(ev.LandmarkPut, _landmark_put)
ruling(ev.PatrolDrawn, _patrol_drawn)
ruling(ev.DoorSet, lambda e: f"The door at {e.beside} is {'a window' if e.state == 'window' else e.state}.")
ruling(ev.SecretDoorDrawn, _secret_door_drawn)
ruling(ev.TrapDrawn, lambda e: f"A trap on {e.trap.at}: {e.trap.action.name}. Perception {e.trap.dc} finds it.")
ruling(ev.NotePinned, lambda e: f"A note is pinned to {e.square}." if e.on else f"The note on {e.square} is gone.")
ruling(ev.Stocked, lambda e: f"In {group_name(e.group)}: {names(e.creatures)}.")
