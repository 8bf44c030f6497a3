"""A secret door lies along a wall, which stays whole until the door is found. So nothing drawn can give it away."""

from dataclasses import replace

from ambuscade.geometry.editing import carved, outside
from ambuscade.model.battlemap import BattleMap, SecretDoor, Segment

_MARGIN = 0.5


def with_secret_door(map: BattleMap, door: SecretDoor) -> BattleMap:
    """It takes the place of any door or window along its line, and any gap there is walled up."""
    line = (door.line,)
    others = tuple(other for other in map.secret_doors if carved((other.line,), line) == (other.line,))
    gaps = carved(line, _walls_near(map.walls, door.line))
    return replace(
        map,
        walls=map.walls + gaps if gaps else map.walls,
        doors=carved(map.doors, line),
        windows=carved(map.windows, line),
        secret_doors=(*others, door),
    )


def with_door_found(map: BattleMap, door: SecretDoor) -> BattleMap:
    """From now on it is a door like any other."""
    return replace(
        map,
        walls=carved(map.walls, (door.line,)),
        doors=(*map.doors, door.line),
        secret_doors=tuple(other for other in map.secret_doors if other != door),
    )


def _walls_near(walls: tuple[Segment, ...], line: Segment) -> set[Segment]:
    (left, right), (top, bottom) = sorted(line[::2]), sorted(line[1::2])
    return set(walls).difference(outside(walls, (left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN)))
