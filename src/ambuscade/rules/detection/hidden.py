"""Who is hidden from whom, in each phase of play."""

from math import inf
from typing import NamedTuple

from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import listed
from ambuscade.rules.detection.noticing import Bar, bar_for, group_carries, need_against
from ambuscade.rules.effects.modifiers import is_immune


class Verdict(NamedTuple):
    hidden: bool
    reason: str

    def about(self, creature: Creature) -> str:
        """Its name and the reason. One with figures is a clause of its own, and any other describes the creature."""
        return f"{creature.name}, {'since' if any(map(str.isdigit, self.reason)) else 'who is'} {self.reason}"


def is_hidden_from(encounter: Encounter, creature: Creature, observer: Creature) -> bool:
    if creature.away or not observer.is_conscious:
        return True
    if encounter.phase == "combat":
        return observer.id in creature.hidden_from or (observer.away and creature.stealth is not None)
    if is_infiltrating(encounter, creature):
        return creature.id not in observer.watch.located
    return creature.stealth is not None and by_total(encounter, creature, observer).hidden


def verdict(encounter: Encounter, creature: Creature, observer: Creature) -> Verdict:
    """`is_hidden_from`, with its reason."""
    hidden = is_hidden_from(encounter, creature, observer)
    if creature.away or not observer.is_conscious:
        return Verdict(hidden, bar_for(encounter, observer, creature).reason)
    if is_infiltrating(encounter, creature):
        bar = bar_for(encounter, observer, creature)
        return Verdict(hidden, f"not located; {bar.reason}" if hidden else "located")
    if encounter.phase == "combat" and (hidden or creature.stealth is not None):
        return Verdict(hidden, "still hidden" if hidden else "not hidden")
    if creature.stealth is None:
        return Verdict(hidden, "revealed" if creature.sneak else "not sneaking")
    return by_total(encounter, creature, observer)


def is_infiltrating(encounter: Encounter, creature: Creature) -> bool:
    infiltration = encounter.infiltration
    return encounter.phase == "stealth" and infiltration is not None and creature.side == infiltration.side


def is_backstage(encounter: Encounter, creature: Creature) -> bool:
    """Without a map, the players are not shown a new foe before turns begin: the GM may yet send it into hiding."""
    is_new = creature.side not in (PARTY, NEUTRAL) and creature.id not in encounter.knowledge.labels
    return is_new and encounter.phase == "exploring" and not encounter.map


def hidden_from(encounter: Encounter, creature: Creature) -> list[Creature]:
    """The opponents that it is hidden from."""
    return [other for other in encounter.opponents_of(creature) if is_hidden_from(encounter, creature, other)]


def strangers_to(encounter: Encounter, creature: Creature) -> list[Creature]:
    """Everyone that it would hide from: its opponents, and bystanders too."""
    return [other for side, members in encounter.sides.items() if side != creature.side for other in members]


def has_advantage_against(encounter: Encounter, attacker: Creature, target: Creature) -> bool:
    if attacker.has("assassinate") and encounter.phase == "combat" and not target.has_had_turn:
        return True
    return is_hidden_from(encounter, attacker, target) and not is_immune(encounter, target, "unseen-attackers")


def standing_total(sneaker: Creature) -> int:
    """Before its first check, a sneaker counts as having rolled 10."""
    return 10 + sneaker.sheet.stealth if sneaker.stealth is None else sneaker.stealth


def rolls_as_group(encounter: Encounter, creature: Creature) -> bool:
    chosen = creature.sneak.method if creature.sneak else None
    return (chosen or encounter.options.stealth_check) == "group" and not creature.away


def by_total(encounter: Encounter, sneaker: Creature, observer: Creature) -> Verdict:
    """A standing total, held against an observer."""
    bar = bar_for(encounter, observer, sneaker)
    if bar.is_certain:
        return Verdict(bar.need < 0, bar.reason)
    if _clears(sneaker, bar):
        return Verdict(True, f"Stealth {sneaker.stealth} {'beats' if _is_passive(bar) else 'reaches'} {bar.reason}")
    if rolls_as_group(encounter, sneaker):
        key = ("group check", sneaker.side, observer.id, bar.reason)
        if key not in encounter.memo:
            encounter.memo[key] = _group_check(encounter, sneaker.side, observer, bar)
        found: Verdict = encounter.memo[key]
        return found
    verb = "only ties" if _ties(encounter, sneaker, bar) else "falls short of"
    return Verdict(False, f"Stealth {sneaker.stealth} {verb} {bar.reason}")


def _clears(sneaker: Creature, bar: Bar) -> bool:
    return (-inf if sneaker.stealth is None else sneaker.stealth) >= bar.need


def _ties(encounter: Encounter, sneaker: Creature, bar: Bar) -> bool:
    total = sneaker.stealth or 0
    return total < bar.need == need_against(encounter, total) and _is_passive(bar)


def _is_passive(bar: Bar) -> bool:
    return bar.reason.startswith("passive")


def _group_check(encounter: Encounter, side: str, observer: Creature, shown: Bar) -> Verdict:
    group = [one for one in encounter.sides.get(side, ()) if one.stealth is not None and rolls_as_group(encounter, one)]
    bars = [(one, bar_for(encounter, observer, one)) for one in group]
    passed = sum(_clears(one, bar) for one, bar in bars)
    beat = f"{'beat' if _is_passive(shown) else 'reached'} {shown.reason}"
    if group and group_carries(passed, len(group)):
        return Verdict(True, f"{passed} of {len(group)} {beat}, which is enough for the group")
    tied = [one.name for one, bar in bars if _ties(encounter, one, bar)]
    aside = f" ({listed(tied)} tied)" if tied else ""
    return Verdict(False, f"{f'only {passed}' if passed else 'none'} of {len(group)} {beat}{aside}")
