"""Setting the scene for a rehearsed fight: which group is met, and where the party stands when it meets it."""

from math import inf
from typing import NamedTuple

from ambuscade.analysis.fights.cast import is_foe
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.detection import Detection
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal, did_you_mean
from ambuscade.model.fight import Fight
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.model.words import folded, listed
from ambuscade.rules.dungeon.contact import in_line_with
from ambuscade.rules.dungeon.groups import groups_in
from ambuscade.rules.dungeon.march import marching_order
from ambuscade.rules.dungeon.roaming import approach_for
from ambuscade.rules.movement.space import require_ground, standing_on
from ambuscade.rules.movement.walking import with_doors_opened
from ambuscade.wording.dungeon import group_name

MEETING_FEET = 60
"""A party that is brought up to its foes stops where it first has a line to one, but no farther off than this."""


class Stage(NamedTuple):
    """`group` is the one that the fight begins with, if it begins with a single one."""

    encounter: Encounter
    group: str | None
    notes: tuple[str, ...]


def group_named(encounter: Encounter, name: str) -> str:
    groups = groups_in(encounter)
    if found := next((group for group in groups if folded(group) == folded(name)), None):
        return found
    advice = did_you_mean(name, groups) or (f"choose {listed(groups, 'or')}." if groups else "this scene has none.")
    raise Refusal(f"No group is called `{name}`; {advice}")


def staged(encounter: Encounter, group: str | None, *, alone: bool) -> Stage:
    """A fight that is under way stays as it is. With `alone`, the other groups never come."""
    encounter = replace(encounter, supplied=(), pending=None)
    if encounter.in_combat:
        return Stage(
            _without(encounter, [one for one in encounter.living if alone and encounter.is_outside(one)]), None, ()
        )
    encounter, notes = _before_any_stealth(encounter), []
    if encounter.map and (unplaced := [one for one in encounter.living if not one.at and not one.group]):
        notes.append(f"Played without the map, where {listed((one.name for one in unplaced), most=3)} has no square.")
        encounter = _without_its_map(encounter)
    foes = [one for one in encounter.living if is_foe(one) and not one.is_fallen]
    if group is None and encounter.map and not in_line_with(encounter, encounter.sides[PARTY], foes):
        group = _nearest(encounter, foes).group or None
    if group is not None:
        foes = [one for one in foes if one.group == group]
        encounter = replace(
            encounter, groups=encounter.groups | {group: replace(encounter.group(group), drawn_in=True)}
        )
        others = [one for members in groups_in(encounter).values() for one in members if one.group != group]
        encounter = _without(encounter, others if alone else [])
    if not foes:
        raise Refusal(f"Nobody in `{group}` is left to fight.")
    if encounter.map and not in_line_with(encounter, encounter.sides[PARTY], foes):
        encounter, way = _brought_up(encounter, foes)
        passed = _groups_along(encounter, way[:-1], group) if group else {}
        encounter = _in_single_file(_without(encounter, [one for some in passed.values() for one in some]), way)
        notes.append(f"The party is brought up in single file to {way[-1]}, where it first has a line to them.")
        if passed:
            notes.append(f"Taken as beaten already, since it would meet them first: {listed(map(group_name, passed))}.")
    return Stage(encounter, group, tuple(notes))


def _without(encounter: Encounter, creatures: list[Creature]) -> Encounter:
    return replace(encounter, creatures=encounter.creatures | {one.id: replace(one, reserve=True) for one in creatures})


def _before_any_stealth(encounter: Encounter) -> Encounter:
    """Each run rolls its own Stealth. The watchers stay as wary as they are."""
    creatures = {one.id: replace(one, sneak=None) for one in encounter.creatures.values()}
    return replace(encounter, creatures=creatures, fight=Fight(), infiltration=None, detection=Detection())


def _without_its_map(encounter: Encounter) -> Encounter:
    creatures = {
        one.id: replace(one, at=None, watch=replace(one.watch, patrol=(), sound=None))
        for one in encounter.creatures.values()
    }
    return replace(encounter, map=None, fixtures=Encounter().fixtures, creatures=creatures)


def _leader(encounter: Encounter) -> tuple[Creature, Square]:
    party = marching_order(encounter)
    if not party or not party[0].at:
        raise Refusal("Nobody of the party is on the map and able to walk. Place them first.")
    return party[0], party[0].at


def _nearest(encounter: Encounter, foes: list[Creature]) -> Creature:
    leader, start = _leader(encounter)
    approach = approach_for(encounter, leader, (start,))
    return min(foes, key=lambda foe: (foe.at and approach.feet_from(foe.at)) or inf)


def _brought_up(encounter: Encounter, foes: list[Creature]) -> tuple[Encounter, tuple[Square, ...]]:
    """The party's way, and the scene with its doors opened, the one that it stops at among them."""
    leader, start = _leader(encounter)
    squares = tuple(foe.at for foe in foes if foe.at)
    way = (start, *approach_for(encounter, leader, squares).path_from(start)) if squares else ()
    for steps in range(1, len(way)):
        there = with_doors_opened(encounter, way[: steps + 1])
        ground, square = require_ground(there), way[steps - 1]
        if any(ground.feet(square, foe) <= MEETING_FEET and ground.sees(square, foe) for foe in squares):
            return there, way[:steps]
    raise Refusal(f"The party has no way to {listed((foe.name for foe in foes), most=3)}. Move it nearer first.")


def _groups_along(encounter: Encounter, way: tuple[Square, ...], besides: str) -> dict[str, list[Creature]]:
    ground = require_ground(encounter)
    return {
        name: members
        for name, members in groups_in(encounter).items()
        if name != besides
        and any(
            ground.feet(at, one.at) <= MEETING_FEET and ground.sees(one.at, at)
            for one in members
            if one.at
            for at in way
        )
    }


def _in_single_file(encounter: Encounter, way: tuple[Square, ...]) -> Encounter:
    """Those for whom the way is too short stay where they are."""
    ground, back = require_ground(encounter), iter(reversed(way))
    for member in marching_order(encounter):
        free = (at for at in back if not standing_on(ground, encounter.living, member, at))
        moved = replace(member, at=next(free, member.at))
        encounter = replace(encounter, creatures=encounter.creatures | {member.id: moved})
    return encounter
