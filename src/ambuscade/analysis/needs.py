"""The Stealth DCs that a crowd sets, before turns begin, without asking about every pair."""

from math import inf

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.rules.detection.noticing import stealth_dc
from ambuscade.rules.detection.senses import ground_under, those_on
from ambuscade.rules.detection.senses_and_lights import senses_of


def needs_set_by(encounter: Encounter, observers: list[Creature], sneakers: list[Creature]) -> dict[int, list[float]]:
    """For each sneaker, by its id, each observer's `StealthDC.need`."""
    find = _on_a_map if encounter.map else _without_a_map
    return dict(zip((one.id for one in sneakers), find(encounter, observers, sneakers), strict=True))


def _on_a_map(encounter: Encounter, observers: list[Creature], sneakers: list[Creature]) -> list[list[float]]:
    """Sight and sound go both ways. Apart from tremorsense, only those that the sneaker could sense can sense it."""
    from ambuscade.rules.detection.exposure_map import squares_sensed_by

    ground, needs = ground_under(encounter), []
    feeling = {one.id for one in observers if senses_of(encounter, one).tremorsense}
    for sneaker in sneakers:
        near = (
            those_on(ground, squares_sensed_by(encounter, sneaker, sneaker.at), observers)
            if ground and sneaker.at
            else []
        )
        asked = feeling.union(one.id for one in near)
        needs.append([stealth_dc(encounter, one, sneaker).need if one.id in asked else -inf for one in observers])
    return needs


def _without_a_map(encounter: Encounter, observers: list[Creature], sneakers: list[Creature]) -> list[list[float]]:
    """A run of observers that differ only in name set the same DCs, unless the GM has ruled on one's line of sight."""
    ruled = {identity for pair in encounter.setting.unsighted for identity in pair}
    rows: list[list[float]] = []
    last = None
    for observer in observers:
        kind = observer if observer.id in ruled else _nameless(observer)
        rows.append(rows[-1] if kind == last else [stealth_dc(encounter, observer, one).need for one in sneakers])
        last = kind
    return [list(column) for column in zip(*rows, strict=True)]


@cached(2048)
def _nameless(creature: Creature) -> Creature:
    return replace(creature, id=0, name="")
