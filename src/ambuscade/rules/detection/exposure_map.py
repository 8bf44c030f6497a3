"""The bar on every square of the map at once.

To one observer, most squares lie alike. They are sorted into kinds, and `stealth_dc` is asked about one square of each.
"""

from math import inf

import numpy as np
from numpy.typing import NDArray

from ambuscade.geometry.masks import Mask, mask_of
from ambuscade.model.battlemap import BattleMap
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.rules.detection.noticing import stealth_dc
from ambuscade.rules.detection.senses import heading_of, light_levels
from ambuscade.rules.movement.walking import require_ground

Needs = NDArray[np.float64]


def needs_by_square(encounter: Encounter, sneaker: Creature) -> Needs:
    """[row, column]: the highest `StealthDC.need` that any opponent on the map would set the sneaker there."""
    ground = require_ground(encounter)
    needs = np.full((ground.height, ground.width), -inf)
    for observer in encounter.opponents_of(sneaker):
        if observer.at:
            np.maximum(needs, _needs_against(encounter, observer, observer.at, sneaker), out=needs)
    return needs


def _needs_against(encounter: Encounter, observer: Creature, at: Square, sneaker: Creature) -> Needs:
    kinds = _kinds_of_square(encounter, observer, at)
    examples = np.full(int(kinds.max()) + 1, -1)
    examples[kinds.ravel()] = np.arange(kinds.size)
    needs = np.empty(len(examples))
    for kind in (examples >= 0).nonzero()[0].tolist():
        y, x = divmod(int(examples[kind]), kinds.shape[1])
        needs[kind] = stealth_dc(encounter, observer, sneaker, Square(x, y)).need
    return needs[kinds]


def _kinds_of_square(encounter: Encounter, observer: Creature, at: Square) -> NDArray[np.intp]:
    """Squares get the same number when nothing in their `Exposure` could tell their bars apart."""
    ground, sheet = require_ground(encounter), observer.sheet
    facts = [ground.sight_from(at), ground.sound_from(at, encounter.options.earshot), _cover(ground.map)]
    if heading := heading_of(encounter, observer):
        y, x = np.ogrid[: ground.height, : ground.width]
        facts.append(heading[0] * (x - at.x) + heading[1] * (y - at.y) >= 0)
    reaches = {sheet.darkvision, sheet.blindsight, sheet.tremorsense, sheet.truesight} - {0}
    facts += [ground.feet_from(at) <= reach for reach in reaches]
    kinds = light_levels(encounter, ground).astype(np.intp)
    for fact in facts:
        kinds += kinds + fact
    return kinds


@cached(4)
def _cover(map: BattleMap) -> Mask:
    return mask_of(map.cover, map.width, map.height)
