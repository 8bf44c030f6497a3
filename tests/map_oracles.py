"""Small random maps, and slow, exact answers about them."""

from fractions import Fraction
from heapq import heappop, heappush
from itertools import product

from hypothesis import settings
from hypothesis import strategies as st

from ambuscade.model.battlemap import BattleMap, Fixtures
from ambuscade.model.square import Square

QUICK = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def side(a, b, c):
    turn = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (turn > 0) - (turn < 0)


def lies_on(a, b, c):
    return side(a, b, c) == 0 and all(min(a[i], b[i]) <= c[i] <= max(a[i], b[i]) for i in (0, 1))


def touches(start, end, segment):
    """The test maps' points are multiples of 1/64, so scaling them makes the arithmetic exact."""
    a, b = [(64 * x + 32, 64 * y + 32) for x, y in (start, end)]
    c, d = [(int(64 * x), int(64 * y)) for x, y in (segment[:2], segment[2:])]
    crosses = side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
    return crosses or lies_on(a, b, c) or lies_on(a, b, d) or lies_on(c, d, a) or lies_on(c, d, b)


def is_clear(a, b, segments):
    return a == b or not any(touches(a, b, segment) for segment in segments)


def squares_of(map):
    return [Square(x, y) for y in range(map.height) for x in range(map.width)]


@st.composite
def scenes(draw):
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 7))
    # Whole numbers give joints on the diagonals; halves give walls through centres and along rays.
    grain = draw(st.sampled_from([1, 1, 2, 64]))
    random = draw(st.randoms(use_true_random=True))

    def segments(most):
        found = []
        for _ in range(random.randint(0, most)):
            x, y = random.randint(0, width * grain), random.randint(0, height * grain)
            dx, dy = random.randint(-3 * grain, 3 * grain), random.randint(-3 * grain, 3 * grain)
            dx, dy = random.choice([(dx, 0), (0, dy), (dx, dy)])
            found.append((x / grain, y / grain, (x + dx) / grain, (y + dy) / grain))
        return tuple(found)

    map = BattleMap(width, height, walls=segments(10), objects=segments(2), doors=segments(4), windows=segments(2))
    open = frozenset(door for door in map.doors if random.random() < 0.4)
    locked = frozenset(door for door in map.doors if door not in open and random.random() < 0.4)
    square = st.sampled_from(squares_of(map))
    return map, Fixtures(open=open, locked=locked), draw(square), draw(square)


def steps_from(map, square, barriers):
    around = [Square(square.x + dx, square.y + dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
    return {step for step in around if map.holds(step) and is_clear(square, step, barriers)}


def walking_feet(map, start, barriers, alternating, blocked=()):
    found, queue = {}, [(Fraction(0), start)]
    while queue:
        length, here = heappop(queue)
        if here not in found:
            found[here] = 5 * int(length)
            for step in steps_from(map, here, barriers) - set(blocked):
                is_long = alternating and step.x != here.x and step.y != here.y
                heappush(queue, (length + (Fraction(3, 2) if is_long else 1), step))
    return found
