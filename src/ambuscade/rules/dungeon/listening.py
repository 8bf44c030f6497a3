"""The dungeon listens: as each round ends, the groups outside the fight take their turns, and then hear it or not."""

from math import dist, inf

from ambuscade.model.creature import NEUTRAL, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Because
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.rules.detection.senses import ground_under, hears_sound, is_deaf
from ambuscade.rules.dungeon.events import Hearing, HearsTheFight
from ambuscade.rules.dungeon.groups import change_group, draw_in, draw_in_those_met, groups_in, groups_outside
from ambuscade.rules.dungeon.roaming import approach_for, is_coming, roam, roamers
from ambuscade.rules.effects.modifiers import speed_of
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.walking import with_doors_opened
from ambuscade.rules.stealth.awareness import is_at_least, wake
from ambuscade.rules.step import Step

MOST_ROUNDS_AWAY = 20


def end_round_outside(step: Step) -> None:
    if step.encounter.in_combat and groups_in(step.encounter):
        _wake_those_in_the_fight(step)
    outside = groups_outside(step.encounter)
    if not outside:
        return
    encounter = step.encounter
    outsiders = [member for members in outside.values() for member in members]
    coming = dict.fromkeys(one.group for one in outsiders if is_on_its_way(encounter, one))
    for name in coming:
        # The GM's word kept it out of the fight only for as long as it stayed away.
        if encounter.group(name).drawn_in is False:
            change_group(step, name, replace(encounter.group(name), drawn_in=None))
        if not encounter.map:
            draw_in(step, name)
    if encounter.map:
        roam(step, roamers(encounter, outsiders))
        draw_in_those_met(step)
    _listen(step)


def is_on_its_way(encounter: Encounter, creature: Creature) -> bool:
    """Without a map, a sound has no square to be remembered by."""
    if encounter.map:
        return is_coming(encounter, creature)
    return is_at_least(creature, "alert") and encounter.group(creature.group).response == "come"


def _wake_those_in_the_fight(step: Step) -> None:
    """A din that wakes the next room wakes this one too."""
    sleepers = {str(one.id): [one] for one in step.encounter.combatants if one.asleep == "natural"}
    for key in _feet_to_those_who_hear(step.encounter, sleepers, _din(step.encounter)) if sleepers else ():
        wake(step, sleepers[key][0], "alert", None, Because.HEARS_THE_FIGHT)


def _din(encounter: Encounter) -> tuple[Square, ...]:
    """The squares that a fight is heard from."""
    return tuple(one.at for one in encounter.combatants if one.at and one.is_conscious and one.side != NEUTRAL)


def _listen(step: Step) -> None:
    encounter = step.encounter
    sources, outside = _din(encounter), groups_outside(encounter)
    for name, feet in _feet_to_those_who_hear(encounter, outside, sources).items():
        response, members = encounter.group(name).response, outside[name]
        if response == "ignore":
            continue
        knew = any(is_at_least(one, "alert") and (one.watch.sound or not encounter.map) for one in members)
        here = next((one.at for one in members if one.at), None)
        sound = min(sources, key=lambda source: dist(source, here)) if here and sources else None
        for member in members:
            if member.asleep == "natural" and not member.is_fallen:
                member = step.change(member, asleep=None)
            if member.is_conscious:
                step.change_watch(member, awareness="aware" if member.awareness == "aware" else "alert", sound=sound)
        if not knew:
            rounds = rounds_to_arrive(step.encounter, list(map(step.now, members)), sources)
            step.emit(HearsTheFight(Hearing(name, feet, response, rounds), encounter.round or 0))


def _feet_to_those_who_hear(
    encounter: Encounter, groups: dict[str, list[Creature]], sources: tuple[Square, ...]
) -> dict[str, int]:
    """By the way round walls, with each closed door counted. Without a map, every group that has ears hears."""
    ground, carries = ground_under(encounter), encounter.options.fight_range
    feet = ground.muffled_feet(sources, carries) if ground else None
    heard: dict[str, int] = {}
    for name, members in groups.items():
        for member in members:
            far = 0 if feet is None else feet.item(member.at.y, member.at.x) if member.at else inf
            if far <= carries and _can_hear(encounter, member):
                heard[name] = int(min(far, heard.get(name, far)))
    return heard


def _can_hear(encounter: Encounter, creature: Creature) -> bool:
    is_rousable = creature.is_conscious or (creature.asleep == "natural" and not creature.is_fallen)
    return is_rousable and not is_deaf(creature) and not creature.marks.away


def rounds_to_arrive(encounter: Encounter, members: list[Creature], sources: tuple[Square, ...]) -> int | None:
    """The dashes that the quickest needs to come in line with one of those squares, or None if none has a way."""
    if not encounter.map:
        return 1
    ways = []
    for member in members:
        speed = speed_of(encounter, replace(member, asleep=None) if member.asleep == "natural" else member)
        approach = approach_for(encounter, member, sources)
        if member.at and speed and (feet := approach.feet_from(member.at)) is not None:
            ways.append((feet / speed, member.id, member.at, 2 * speed, approach))
    if not ways:
        return None
    _, _, start, dash, approach = min(ways)
    for rounds in range(1, MOST_ROUNDS_AWAY):
        way = (start, *approach.path_from(start, rounds * dash))
        ground = require_ground(with_doors_opened(encounter, way))
        if any(ground.sees(source, way[-1]) for source in sources):
            return rounds
    return MOST_ROUNDS_AWAY


def who_would_hear(encounter: Encounter, *squares: Square) -> list[Hearing]:
    """The groups that would hear a fight on these squares, soonest first."""
    require_ground(encounter, *squares)
    groups = groups_outside(encounter) if encounter.in_combat else groups_in(encounter)
    hearings = [
        Hearing(name, feet, encounter.group(name).response, rounds_to_arrive(encounter, groups[name], squares))
        for name, feet in _feet_to_those_who_hear(encounter, groups, squares).items()
    ]
    return sorted(hearings, key=lambda one: (one.response != "come", one.rounds or inf, one.feet))


def who_would_hear_a_noise(encounter: Encounter, square: Square, carries: int) -> list[str]:
    """The groups that a loud noise or spell on this square would make cautious. Doors do not muffle it."""
    require_ground(encounter, square)
    return [
        name
        for name, members in groups_in(encounter).items()
        if any(_can_hear(encounter, one) and hears_sound(encounter, one, square, carries) for one in members)
    ]


def arrival_round(encounter: Encounter, name: str) -> int | None:
    """The first round that a group which is on its way would act in."""
    members = [one for one in groups_outside(encounter).get(name, ()) if is_on_its_way(encounter, one)]
    rounds = rounds_to_arrive(encounter, members, _din(encounter)) if members else None
    return None if rounds is None else (encounter.round or 0) + rounds
