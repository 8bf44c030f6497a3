"""The overlay's sight lines for 20 watchers, against shapely's prepared `intersects` on the same rays.

Ambuscade starts cold each time, and its time includes indexing the walls. Shapely's rays and index are built
beforehand, outside its time.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import numpy as np
import shapely
from generated_map import generated_map, spread_out
from target import Target

from ambuscade.geometry.ground import ground_of
from ambuscade.model.battlemap import Fixtures

REPEATS = 7


def compare(walls: int) -> Target:
    map = generated_map(walls)
    watchers = spread_out(20)
    blockers = shapely.multilinestrings(np.reshape(map.walls + map.doors, (-1, 2, 2)))
    shapely.prepare(blockers)
    centres = np.mgrid[: map.height, : map.width][::-1].reshape(2, -1).T + 0.5
    rays = [
        shapely.linestrings(np.stack([np.broadcast_to(np.add(at, 0.5), centres.shape), centres], 1)) for at in watchers
    ]

    ours = theirs = float("inf")
    for _ in range(REPEATS):
        unseen_map = replace(map, walls=tuple(list(map.walls)))  # noqa: C414 (a copy misses every cache)
        start = perf_counter()
        ground = ground_of(unseen_map, Fixtures(), alternating=False)
        seen = [ground.sight_from(at) for at in watchers]
        middle = perf_counter()
        blocked = [shapely.intersects(blockers, fan) for fan in rays]
        ours, theirs = min(ours, middle - start), min(theirs, perf_counter() - middle)

    differences = int((np.reshape(seen, (20, -1)) == np.array(blocked)).sum())
    detail = f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms, for {np.size(blocked):,} rays"
    return Target(
        f"Sight lines, {walls:,} walls", theirs / ours, "at least", 5, detail, "times as fast", not differences
    )


def measure(_: Path) -> Iterator[Target]:
    return map(compare, (2_000, 20_000))
