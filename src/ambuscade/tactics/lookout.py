"""What a careful sneaker makes of the watchers: the total that each square needs now, and after their next walk."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.memo import Memo
from ambuscade.model.creature import Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.limits import MEGABYTE
from ambuscade.model.proposal import ProposalKind
from ambuscade.model.records import replace
from ambuscade.rules.detection.exposure_map import needs_by_square
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.walking import walk
from ambuscade.rules.stealth.proposals import proposal_to
from ambuscade.rules.step import Step

Needs = NDArray[np.uint8]
"""By square, row after row: an index into `NEEDS`. There are many to remember, so each square gets one byte."""

NEEDS = np.array([-np.inf, *range(-99, 155), np.inf])
SEEN = len(NEEDS) - 1
REMEMBERED_BYTES = 16 * MEGABYTE
_NEXT_WALK: dict[Awareness, ProposalKind] = {"unaware": "patrol", "cautious": "investigate", "alert": "search"}


class Lookout:
    """It takes every unlocked door to be open, and each watcher to be alone, so that its answers keep."""

    def __init__(self, encounter: Encounter, sneaker: Creature) -> None:
        ground = require_ground(encounter)
        unlocked = frozenset(ground.map.doors) - encounter.fixtures.locked
        fixtures, fight = replace(encounter.fixtures, open=unlocked), replace(encounter.fight, turn=None)
        self._scene = replace(encounter, fixtures=fixtures, fight=fight)
        self._sneaker = replace(sneaker, at=None)
        self._nothing = np.zeros(ground.width * ground.height, np.uint8)
        self._now: Memo[object, Needs] = Memo(REMEMBERED_BYTES // self._nothing.size)
        self._soon: Memo[object, Needs] = Memo(REMEMBERED_BYTES // self._nothing.size)

    def now(self, watchers: list[Creature]) -> Needs:
        highest: Needs = np.maximum.reduce([self._nothing, *map(self._where_it_stands, watchers)])
        return highest

    def soon(self, watchers: list[Creature]) -> Needs:
        """For a sneaker left on the square: `SEEN` if a walk brings it into plain view, else as the walk ends."""
        highest: Needs = np.maximum.reduce([self._nothing, *map(self._as_it_walks, watchers)])
        return highest

    def _where_it_stands(self, watcher: Creature) -> Needs:
        key = watcher.id, watcher.at, watcher.facing, watcher.watch.diverted, watcher.awareness == "distracted"
        if not watcher.is_conscious:
            return self._nothing
        if key not in self._now:
            pair = replace(self._scene, creatures={watcher.id: watcher, self._sneaker.id: self._sneaker})
            self._now.keep(key, np.searchsorted(NEEDS, needs_by_square(pair, self._sneaker).ravel()).astype(np.uint8))
        return self._now[key]

    def _as_it_walks(self, watcher: Creature) -> Needs:
        kind = _NEXT_WALK.get(watcher.awareness)
        if not kind or (kind == "patrol" and not watcher.watch.patrol):
            return self._nothing
        key = watcher.id, watcher.at, kind, watcher.watch.waypoint if kind == "patrol" else watcher.watch.sound
        if key not in self._soon:
            undiverted = replace(watcher, watch=replace(watcher.watch, diverted=False))
            alone = Step(replace(self._scene, creatures={watcher.id: undiverted}), Random(0))
            seen = last = self._nothing
            for square in proposal_to(alone.encounter, undiverted, kind).path:
                walk(alone, watcher, (square,))
                last = self._where_it_stands(alone.now(watcher))
                seen = np.maximum(seen, last)
            self._soon.keep(key, np.where(seen == SEEN, seen, last))
        return self._soon[key]
