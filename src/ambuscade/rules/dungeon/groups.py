"""Which groups a fight draws in, as it starts and as it goes on."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Because, Why
from ambuscade.model.group import Group
from ambuscade.model.records import replace
from ambuscade.rules.dungeon.contact import sighting
from ambuscade.rules.dungeon.events import GroupJoins, StayOutside
from ambuscade.rules.openings.latecomers import arrive
from ambuscade.rules.step import Step


def groups_in(encounter: Encounter) -> dict[str, list[Creature]]:
    """The living members of each group, by its name. The party is in every fight, whatever its members' groups."""
    return _groups_of(encounter.living)


@cached(4)
def _groups_of(living: tuple[Creature, ...]) -> dict[str, list[Creature]]:
    groups: dict[str, list[Creature]] = {}
    for creature in living:
        if creature.group and creature.side != PARTY:
            groups.setdefault(creature.group, []).append(creature)
    return groups


@cached(4)
def groups_outside(encounter: Encounter) -> dict[str, list[Creature]]:
    """While a fight is on, the groups that have not come into it."""
    return {name: members for name, members in groups_in(encounter).items() if all(map(encounter.is_outside, members))}


def groups_in_contact(encounter: Encounter) -> list[str]:
    """Before a fight: those of which a member on its feet, or asleep, sees an opponent or is seen by one."""
    groups = groups_in(encounter)
    grouped = [member for members in groups.values() for member in members if not member.is_fallen]
    ungrouped = [one for one in encounter.living if not one.group or one.side == PARTY]
    return list(dict.fromkeys(member.group for member, _ in sighting(encounter, ungrouped, grouped)))


def groups_drawn_in(encounter: Encounter, involved: Iterable[Creature] = ()) -> set[str]:
    """Those that a fight would begin with. Without a map that is all of them, unless some are named or involved."""
    groups = groups_in(encounter)
    chosen = {one.group for one in involved if one.group in groups}
    chosen |= {name for name in groups if encounter.group(name).drawn_in}
    met = groups_in_contact(encounter) if encounter.map else () if chosen else groups
    return chosen | {name for name in met if encounter.group(name).drawn_in is not False}


def without_outsiders(encounter: Encounter, involved: Iterable[Creature] = ()) -> Encounter:
    """The scene as a fight's opening sees it: the groups that it does not draw in are as good as in reserve."""
    groups = groups_in(encounter)
    if not groups:
        return encounter
    outside = groups.keys() - groups_drawn_in(encounter, involved)
    aside = {one.id: replace(one, reserve=True) for name in outside for one in groups[name]}
    return replace(encounter, creatures=encounter.creatures | aside) if aside else encounter


@contextmanager
def only_those_drawn_in(step: Step, involved: Iterable[Creature] = ()) -> Iterator[None]:
    """A fight is opened inside this, so that no rule of surprise or initiative need know about groups."""
    before = step.encounter
    step.encounter = without_outsiders(before, involved)
    aside = {one.id: one for one in before.living if step.now(one).reserve}
    if aside:
        nobody = not any(step.encounter.opponents_of(one) for one in step.encounter.living)
        step.emit(StayOutside(tuple(dict.fromkeys(one.group for one in aside.values())), nobody))
    yield
    if aside:
        step.set(creatures=step.encounter.creatures | aside)


def draw_in(step: Step, name: str, why: Why | None = None) -> None:
    """The group's members that are outside the fight come in as late joiners."""
    step.emit(GroupJoins(name, why))
    arrive(step, [one for one in groups_in(step.encounter).get(name, ()) if step.encounter.is_outside(one)])


def draw_in_those_met(step: Step) -> None:
    """A group joins when it sees the fight or is seen from it, is hurt, or has the GM's word."""
    encounter, participants = step.encounter, step.encounter.fight.participants
    outsiders = [one for one in encounter.living if one.id not in participants]
    if not outsiders:
        return
    outside, combatants = groups_outside(encounter), encounter.combatants
    reasons: dict[str, Why] = {name: Because.GM for name in outside if encounter.group(name).drawn_in}
    for one in outsiders:
        was = step.before.creatures.get(one.id, one)
        if one.group in outside and one.health.wounds > was.health.wounds:
            reasons.setdefault(one.group, Because.DAMAGE)
    on_the_way = [
        replace(encounter.creatures[identity], at=square)
        for identity, square in step.walked
        if identity in encounter.fight.participants and identity in encounter.creatures
    ]
    watching = [one for one in outsiders if not one.is_fallen and encounter.group(one.group).drawn_in is not False]
    sides = {one.side for one in watching}
    opponents = [one for one in (*combatants, *on_the_way) if sides != {one.side}]
    for member, why in sighting(encounter, opponents, watching):
        reasons.setdefault(member.group, why)
    for name, reason in reasons.items():
        if name in outside:
            draw_in(step, name, reason)
    # One that has lost its group, or whose group is in the fight, has no business outside.
    arrive(step, [one for one in outsiders if step.encounter.is_outside(one) and not _has_group_outside(one, outside)])


def _has_group_outside(creature: Creature, outside: Collection[str]) -> bool:
    return creature.side != PARTY and creature.group in outside


def forget_who_was_drawn_in(step: Step) -> None:
    groups = step.encounter.groups
    if any(group.drawn_in is not None for group in groups.values()):
        step.set(groups={name: replace(group, drawn_in=None) for name, group in groups.items()})


def change_group(step: Step, name: str, group: Group) -> None:
    step.set(groups=step.encounter.groups | {name: group})
