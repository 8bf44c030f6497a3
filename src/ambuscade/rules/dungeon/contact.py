"""Who has come into sight of whom, or been heard: what draws a group into a fight, and what halts a march."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from ambuscade.model.creature import Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import FEET_PER_SQUARE, WIDEST_BODY
from ambuscade.rules.detection.hidden import is_hidden_from, noticed
from ambuscade.rules.detection.noticing import stealth_dc
from ambuscade.rules.detection.senses import exposure, ground_under, seen_as, those_on
from ambuscade.rules.dungeon.events import ComesIntoSight, NoticesTheParty, Sighted
from ambuscade.rules.stealth.awareness import is_at_least
from ambuscade.rules.step import Step

if TYPE_CHECKING:
    from ambuscade.geometry.masks import Mask


def sees(encounter: Encounter, observer: Creature, other: Creature) -> bool:
    if not observer.is_conscious or other.marks.secret or observer.marks.away:
        return False
    is_lit = seen_as(observer, exposure(encounter, observer, other)) != "dark"
    return is_lit and not is_hidden_from(encounter, other, observer)


def lines_from(encounter: Encounter, creatures: Iterable[Creature]) -> "Mask | None":
    """The squares that any of them has a line of sight to. None if there is no map, or none of them is on it."""
    ground = ground_under(encounter)
    squares = {square for one in creatures if ground and one.at for square in ground.body(one, one.at).squares}
    return reduce(or_, map(ground.sight_from, squares)) if ground and squares else None


def in_line_with(encounter: Encounter, few: Iterable[Creature], many: Iterable[Creature]) -> list[Creature]:
    """A quick sieve: those of the many that have a line of sight to any of the few."""
    ground, lines = ground_under(encounter), lines_from(encounter, few)
    if not ground or lines is None:
        return []
    return those_on(ground, lines, many)


def sighting(
    encounter: Encounter, few: Sequence[Creature], many: Iterable[Creature]
) -> Iterator[tuple[Creature, Sighted]]:
    """Each of the many that sees an opponent among the few, or is seen by one."""
    for one in in_line_with(encounter, few, many):
        pairs = (pair for other in few if other.opposes(one) for pair in ((other, one), (one, other)))
        if found := next((pair for pair in pairs if sees(encounter, *pair)), None):
            yield one, Sighted(*found)


class Contact(NamedTuple):
    """How things stand between a party that is exploring and its opponents, each by id."""

    in_sight: frozenset[int]
    noticing: dict[int, NoticesTheParty]


def contact_with(encounter: Encounter, party: Sequence[Creature], *, is_quiet: bool = False) -> Contact:
    """A party that `is_quiet`, as at rest, can be seen but not heard."""
    opponents = [one for one in encounter.opponents_of(party[0]) if not one.is_fallen] if party else []
    in_line = in_line_with(encounter, party, opponents)
    in_sight = frozenset(one.id for one in in_line if any(sees(encounter, member, one) for member in party))
    noticing = {}
    for watcher in in_line if is_quiet or not opponents else (*in_line, *_within_earshot(encounter, party, opponents)):
        for member in party:
            by_sight = sees(encounter, watcher, member)
            if by_sight or (not is_quiet and watcher.id not in noticing and _hears(encounter, watcher, member)):
                noticing[watcher.id] = NoticesTheParty(watcher, noticed(encounter, member, watcher), by_sight)
            if by_sight:
                break
    return Contact(in_sight, noticing)


def _within_earshot(encounter: Encounter, party: Sequence[Creature], opponents: list[Creature]) -> list[Creature]:
    """A quick sieve: those inside a box round the party, with room to spare for the largest body."""
    squares = [member.at for member in party if member.at]
    margin = encounter.options.earshot // FEET_PER_SQUARE + WIDEST_BODY
    (left, *_, right), (top, *_, bottom) = (sorted(axis * 2) for axis in zip(*squares, strict=True))
    return [
        one
        for one in opponents
        if one.at and left - margin <= one.at.x <= right + margin and top - margin <= one.at.y <= bottom + margin
    ]


def _hears(encounter: Encounter, watcher: Creature, member: Creature) -> bool:
    return stealth_dc(encounter, watcher, member).can_notice and not is_hidden_from(encounter, member, watcher)


def report_new_contact(step: Step, before: Contact, now: Contact, *, counts_sight: bool = True) -> bool:
    """Gives whether there was any. A watcher that sees the party is alert, and one that only hears it is cautious."""
    everyone = step.encounter.creatures
    sighted = tuple(everyone[identity] for identity in sorted(now.in_sight - before.in_sight) if counts_sight)
    noticing = [
        event
        for identity, event in now.noticing.items()
        if identity not in before.noticing or event.by_sight > before.noticing[identity].by_sight
    ]
    if sighted:
        step.emit(ComesIntoSight(sighted), "onlookers")
    for event in noticing:
        step.emit(event)
        wariness: Awareness = "alert" if event.by_sight else "cautious"
        if not is_at_least(event.watcher, wariness):
            step.change_watch(event.watcher, awareness=wariness)
    return bool(sighted or noticing)
