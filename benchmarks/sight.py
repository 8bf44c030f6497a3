"""The overlay's sight lines for 20 watchers, against shapely's prepared `intersects` on the same rays.

    python benchmarks/sight.py

Ambuscade starts cold each time, and its time includes indexing the walls. Shapely's rays and index are built
beforehand, outside its time.
"""

import sys
from dataclasses import replace
from time import perf_counter

import numpy as np
import shapely
from generated_map import generated_map, spread_out

from ambuscade.battlemap.ground import ground_of
from ambuscade.model.battlemap import Fixtures

TARGET = 5
REPEATS = 7


def compare(walls: int) -> bool:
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
    print(
        f"{walls:>6,} walls: {ours * 1000:.1f} ms against {theirs * 1000:.1f} ms, {theirs / ours:.1f} times as fast"
        f" (target {TARGET}); {differences} of {np.size(blocked):,} answers differ"
    )
    return differences == 0 and theirs / ours >= TARGET


if __name__ == "__main__":
    results = [compare(2_000), compare(20_000)]
    sys.exit(0 if all(results) else 1)
