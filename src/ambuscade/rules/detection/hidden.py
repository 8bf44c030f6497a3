"""Who is hidden from whom, in each phase of play."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from ambuscade.model.cache import cached
from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Why
from ambuscade.rules.detection.noticing import StealthDC, group_carries, need_against, stealth_dc
from ambuscade.rules.detection.reasons import GroupCheck, Noticed, NotLocated, PassivePerception, Sighting, StealthTotal
from ambuscade.rules.effects.modifiers import is_immune
from ambuscade.rules.step import Step


class Verdict(NamedTuple):
    hidden: bool
    reason: Why


def is_hidden_from(encounter: Encounter, creature: Creature, observer: Creature) -> bool:
    if creature.marks.away or not observer.is_conscious:
        return True
    if _are_fighting(encounter, creature, observer):
        is_settled_as_hidden = encounter.detection.of(observer.id, creature.id) is False
        return is_settled_as_hidden or (observer.marks.away and creature.stealth is not None)
    if is_infiltrating(encounter, creature):
        return not encounter.detection.of(observer.id, creature.id)
    return creature.stealth is not None and by_total(encounter, creature, observer).hidden


def _are_fighting(encounter: Encounter, one: Creature, other: Creature) -> bool:
    """Against a group that is outside the fight, standing totals still decide."""
    fight = encounter.fight
    return fight.phase == "combat" and one.id in fight.participants and other.id in fight.participants


def verdict(encounter: Encounter, creature: Creature, observer: Creature) -> Verdict:
    """`is_hidden_from`, with its reason."""
    hidden = is_hidden_from(encounter, creature, observer)
    if creature.marks.away or not observer.is_conscious:
        return Verdict(hidden, stealth_dc(encounter, observer, creature).reason)
    if is_infiltrating(encounter, creature):
        against = stealth_dc(encounter, observer, creature).reason
        return Verdict(hidden, NotLocated(against) if hidden else Sighting.LOCATED)
    if _are_fighting(encounter, creature, observer) and (hidden or creature.stealth is not None):
        return Verdict(hidden, Sighting.STILL_HIDDEN if hidden else Sighting.NOT_HIDDEN)
    if creature.stealth is None:
        return Verdict(hidden, Sighting.REVEALED if creature.sneak else Sighting.NOT_SNEAKING)
    return by_total(encounter, creature, observer)


def noticed(encounter: Encounter, creature: Creature, observer: Creature) -> Noticed:
    return Noticed(creature, verdict(encounter, creature, observer).reason)


def settle_pairs(step: Step, observers: Iterable[int], target: Creature, *, noticed: bool) -> None:
    step.set(detection=step.encounter.detection.settled(observers, target.id, noticed=noticed))


def hide_from_only(step: Step, creature: Creature, observers: Iterable[int]) -> None:
    """In a fight: it is hidden from these, and from nobody else."""
    seen = step.encounter.detection.without(lambda _, target, noticed: target == creature.id and not noticed)
    step.set(detection=seen.settled(observers, creature.id, noticed=False))


def forget_located(step: Step, watcher: Creature) -> None:
    step.set(detection=step.encounter.detection.without(lambda one, _, noticed: one == watcher.id and noticed))


def is_infiltrating(encounter: Encounter, creature: Creature) -> bool:
    infiltration = encounter.infiltration
    return encounter.in_stealth_initiative and infiltration is not None and creature.side == infiltration.side


def is_backstage(encounter: Encounter, creature: Creature) -> bool:
    """Without a map, the players are not shown a new foe before turns begin: the GM may yet send it into hiding."""
    is_new = creature.side not in (PARTY, NEUTRAL) and creature.id not in encounter.knowledge.labels
    return is_new and encounter.is_exploring and not encounter.map


def hidden_from(encounter: Encounter, creature: Creature) -> list[Creature]:
    """The opponents that it is hidden from."""
    return [other for other in encounter.opponents_of(creature) if is_hidden_from(encounter, creature, other)]


def strangers_to(encounter: Encounter, creature: Creature) -> list[Creature]:
    """Everyone that it would hide from: its opponents, and bystanders too."""
    return [other for side, members in encounter.sides.items() if side != creature.side for other in members]


def has_advantage_against(encounter: Encounter, attacker: Creature, target: Creature) -> bool:
    if attacker.has("assassinate") and encounter.in_combat and not encounter.part_of(target).has_had_turn:
        return True
    return is_hidden_from(encounter, attacker, target) and not is_immune(encounter, target, "unseen-attackers")


def standing_total(sneaker: Creature) -> int:
    """Before its first check, a sneaker counts as having rolled 10."""
    return 10 + sneaker.sheet.stealth if sneaker.stealth is None else sneaker.stealth


def rolls_as_group(encounter: Encounter, creature: Creature) -> bool:
    chosen = creature.sneak.method if creature.sneak else None
    return (chosen or encounter.options.stealth_check) == "group" and not creature.marks.away


def by_total(encounter: Encounter, sneaker: Creature, observer: Creature) -> Verdict:
    """A standing total, held against an observer."""
    dc = stealth_dc(encounter, observer, sneaker)
    if dc.is_certain:
        return Verdict(dc.need < 0, dc.reason)
    if _clears(sneaker, dc):
        return Verdict(True, StealthTotal(sneaker.stealth, "clears", dc.reason))
    if rolls_as_group(encounter, sneaker):
        passed, size, tied = _group_check(encounter, sneaker.side, observer)
        carried = size > 0 and group_carries(passed, size)
        return Verdict(carried, GroupCheck(passed, size, carried, dc.reason, tied))
    return Verdict(
        False, StealthTotal(sneaker.stealth, "ties" if _ties(encounter, sneaker, dc) else "falls-short", dc.reason)
    )


def _clears(sneaker: Creature, dc: StealthDC) -> bool:
    return (-inf if sneaker.stealth is None else sneaker.stealth) >= dc.need


def _ties(encounter: Encounter, sneaker: Creature, dc: StealthDC) -> bool:
    total = sneaker.stealth or 0
    return total < dc.need == need_against(encounter, total) and isinstance(dc.reason, PassivePerception)


@cached(1024)
def _group_check(encounter: Encounter, side: str, observer: Creature) -> tuple[int, int, tuple[Creature, ...]]:
    """How many pass, of how many, and who only ties."""
    group = [one for one in encounter.sides.get(side, ()) if one.stealth is not None and rolls_as_group(encounter, one)]
    dcs = [(one, stealth_dc(encounter, observer, one)) for one in group]
    tied = tuple(one for one, dc in dcs if _ties(encounter, one, dc))
    return sum(_clears(one, dc) for one, dc in dcs), len(group), tied
