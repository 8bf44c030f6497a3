"""The map that the benchmarks play on: rooms with rough walls, doors, open arches, pillars and lamps."""

import math
from itertools import pairwise, product
from random import Random

from ambuscade.model.battlemap import BattleMap, Lamp, Segment
from ambuscade.model.square import Square

ROOM = 10


def generated_map(walls: int = 2000, side: int = 60, lamps: int = 20, seed: int = 1) -> BattleMap:
    """More `walls` cut the same rooms into finer segments, so sight reaches as far, and the work grows."""
    random = Random(seed)
    outlines, doors = [], []
    for line, start, is_upright in product(range(ROOM, side, ROOM), range(0, side, ROOM), (True, False)):
        gap = start + random.randint(2, ROOM - 4)
        has_door = random.random() < 0.5
        stops = [(line, along) for along in (start, gap, gap + (1 if has_door else 3), start + ROOM)]
        stops = [stop if is_upright else stop[::-1] for stop in stops]
        outlines += [(*stops[0], *stops[1]), (*stops[2], *stops[3])]
        if has_door:
            doors.append((*stops[1], *stops[2]))
    for left, top in product(range(0, side, ROOM), repeat=2):
        x, y = left + random.randint(3, ROOM - 3), top + random.randint(3, ROOM - 3)
        ring = [(x + 0.4 * math.cos(turn * math.pi / 2), y + 0.4 * math.sin(turn * math.pi / 2)) for turn in range(5)]
        outlines += [(*a, *b) for a, b in pairwise(ring)]
    lights = [Lamp(x + 0.5, y + 0.5, 20, 40) for x, y in spread_out(lamps, side, seed + 1)]
    each, spare = divmod(walls, len(outlines))
    roughness = Random(seed)
    pieces = [piece for i, line in enumerate(outlines) for piece in _rough(line, each + (i < spare), roughness)]
    return BattleMap(side, side, walls=tuple(pieces), doors=tuple(doors), lamps=tuple(lights))


def spread_out(count: int, side: int = 60, seed: int = 1) -> list[Square]:
    """Different squares, at random."""
    return [Square(*divmod(number, side)) for number in Random(seed).sample(range(side * side), count)]


def _rough(line: Segment, pieces: int, random: Random) -> list[Segment]:
    x1, y1, x2, y2 = line
    points = []
    for i in range(pieces + 1):
        shake = 0.04 if 0 < i < pieces else 0
        point = (x1 + (x2 - x1) * i / pieces, y1 + (y2 - y1) * i / pieces)
        # Binary fractions mean the same to every library.
        points.append([round((value + random.uniform(-shake, shake)) * 4096) / 4096 for value in point])
    return [(a[0], a[1], b[0], b[1]) for a, b in pairwise(points)]
