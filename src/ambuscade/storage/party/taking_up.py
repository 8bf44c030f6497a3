"""Laying the campaign's party, plan and options over an encounter. It is no step, so undo and redo pass through it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random

from ambuscade import commands
from ambuscade.model import limits
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.lasting import as_lasting, lasting_on
from ambuscade.model.options import Options
from ambuscade.model.party import Lineup, Member
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.rules.scene.arrivals import remove
from ambuscade.rules.step import Step
from ambuscade.storage.party.carrying import can_join


def follows_the_campaign(encounter: Encounter) -> bool:
    """A fight or an infiltration keeps the party that it began with, until it ends."""
    return not encounter.briefing.example and encounter.is_exploring


def taken_up(
    encounter: Encounter, lineup: Lineup, members: Mapping[str, Member], plan: Iterable[str], options: Options
) -> tuple[Encounter, Lineup]:
    """The same objects, if they are up to date."""
    gone = [number for key, number in lineup.members.items() if key not in members]
    now = _without(encounter, [encounter.creatures[number] for number in gone if number in encounter.creatures])
    linked = {key: number for key, number in lineup.members.items() if key in members}
    for key, number in linked.items():
        if number in now.creatures:
            now = _with_member(now, now.creatures[number], members[key], lineup.own_figures.get(key, frozenset()))
    for key in [key for key in members if key not in linked]:
        # It joined the party after this was prepared. A guest of that name becomes the member.
        now = now if lineup.is_closed else with_newcomer(now, members[key])
        creature = now.named(members[key].name)
        if creature and can_join(creature) and creature.id not in linked.values():
            now, linked[key] = _with_member(now, creature, members[key]), creature.id
    now = with_effects(now, {linked[key]: (members[key], lineup.own_effects.get(key, frozenset())) for key in linked})
    own = {option: getattr(now.options, option) for option in lineup.own_options}
    now = replace(
        now, options=options.model_copy(update=own), plan=now.plan if lineup.has_own_plan else _plan(now, plan)
    )
    lineup = lineup if linked == lineup.members else replace(lineup, members=linked)
    return encounter if now == encounter else commands.opened(now), lineup


def _with_member(
    encounter: Encounter, creature: Creature, member: Member, own: frozenset[str] = frozenset()
) -> Encounter:
    """With the creature as the campaign has that member, but for the figures that are the encounter's own."""
    namesake = encounter.named(member.name)
    keeps_name = namesake is not None and (namesake.id != creature.id or "name" in own)
    figures = {field: getattr(creature.sheet, field) for field in {*own, "name"} if field in Sheet.model_fields}
    sheet = member.sheet.model_copy(update=figures)
    now = replace(
        creature,
        name=creature.name if keeps_name else member.name,
        sheet=creature.sheet if sheet == creature.sheet else sheet,
        npc=creature.npc if "npc" in own else member.npc,
    )
    now = member.wounding(now)
    if now == encounter.creatures.get(creature.id):
        return encounter
    return replace(
        encounter, creatures=encounter.creatures | {now.id: now}, features=member.own_features | encounter.features
    )


def with_effects(encounter: Encounter, members: Mapping[int, tuple[Member, frozenset[str]]]) -> Encounter:
    """Gives these creatures their members' lasting effects, beside those with the labels that are the scene's own."""
    creatures = dict(encounter.creatures)
    had, has = dict[int | None, str | None](), dict[int | None, str | None]()
    for number in members.keys() & creatures.keys():
        creature, (member, own) = creatures[number], members[number]
        lasting = lasting_on(creature, encounter, own)
        brought = tuple(one.on(creature, encounter) for one in member.effects if one.effect.label not in own)
        had.update((one.on(creature, encounter).source, one.spell) for one in lasting if one.spell)
        has.update((one.on(creature, encounter).source, one.spell) for one in member.effects if one.spell)
        if brought != tuple(one.on(creature, encounter) for one in lasting):
            local = (one for one in creature.effects if one.label in own or not as_lasting(one, encounter))
            creatures[number] = replace(creature, effects=(*local, *brought))
    for caster in (number for number in creatures if had.get(number) != has.get(number)):
        creatures[caster] = replace(creatures[caster], concentration=has.get(caster))
    return encounter if creatures == encounter.creatures else replace(encounter, creatures=creatures)


def with_newcomer(encounter: Encounter, member: Member) -> Encounter:
    """With the member added, if its name is free and there is room."""
    if encounter.named(member.name) or len(encounter.creatures) >= limits.CREATURES:
        return encounter
    number = encounter.serial + 1
    return _with_member(
        replace(encounter, serial=number), Creature(number, member.name, member.sheet, number, PARTY), member
    )


def _without(encounter: Encounter, creatures: list[Creature]) -> Encounter:
    if not creatures:
        return encounter
    step = Step(encounter, Random(encounter.serial))
    remove(step, creatures)
    return step.encounter


def _plan(encounter: Encounter, names: Iterable[str]) -> tuple[int, ...]:
    """A plan for the foes is the encounter's own."""
    if any(encounter.creatures[number].side != PARTY for number in encounter.plan):
        return encounter.plan
    party = {folded(one.name): one.id for one in encounter.creatures.values() if one.side == PARTY}
    return tuple(dict.fromkeys(party[folded(name)] for name in names if folded(name) in party))
