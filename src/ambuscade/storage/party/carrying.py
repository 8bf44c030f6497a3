"""Carrying a step over to the campaign. Only what the step changed is touched, and an example touches nothing."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from sqlite3 import Connection

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.lasting import lasting_on
from ambuscade.model.party import Lineup, Member
from ambuscade.model.words import folded
from ambuscade.storage import kept
from ambuscade.storage.kept import OPTIONS, PLAN, Change, Record
from ambuscade.storage.party.state import STATE, state_after


def can_join(creature: Creature) -> bool:
    """A familiar or a summoned creature belongs to its encounter."""
    return creature.side == PARTY and creature.owner is None and not creature.summoned_by


def carry_opening(connection: Connection, encounter: Encounter, lineup: Lineup, guests: Container[int]) -> Lineup:
    """Its characters join the party, but for the guests. A scene's plan will do for a party that has none."""
    if encounter.briefing.example:
        return lineup
    party = (one for one in encounter.creatures.values() if can_join(one) and one.id not in guests)
    lineup, _ = _joined(connection, party, encounter, lineup)
    if not kept.plan_in(connection) and (plan := _plan(encounter, lineup.members.values())):
        kept.update(connection, *PLAN, {"names": plan})
    return lineup


def carry_step(
    connection: Connection, before: Encounter, after: Encounter, lineup: Lineup
) -> tuple[Lineup, list[Change]]:
    if after.briefing.example:
        return lineup, []
    changes: list[Change] = []
    for key, number in lineup.members.items():
        was, now = before.creatures.get(number), after.creatures.get(number)
        if was and now and was is not now and _outline(was) != _outline(now):
            own = lineup.own_figures.get(key, frozenset())
            own_effects = lineup.own_effects.get(key, frozenset())
            old, new = _as_member(was, before, own_effects), _as_member(now, after, own_effects)
            changes += _alter(connection, key, old, new, own)
    if arrivals := [one for one in after.creatures.values() if can_join(one) and _is_new(one, before, lineup)]:
        lineup, joinings = _joined(connection, arrivals, after, lineup)
        changes += joinings
    changes += _table_changes(connection, before, after)
    return lineup, [change for change in changes if change.old != change.new]


def _outline(creature: Creature) -> tuple[object, ...]:
    return creature.name, creature.sheet, creature.npc, creature.health, creature.spent, creature.effects


def _as_member(creature: Creature, encounter: Encounter, own_effects: frozenset[str]) -> Member:
    return replace(Member.of(creature, encounter), effects=lasting_on(creature, encounter, own_effects))


def _is_new(creature: Creature, before: Encounter, lineup: Lineup) -> bool:
    was = before.creatures.get(creature.id)
    return not (was and can_join(was)) and creature.id not in lineup.members.values()


def _joined(
    connection: Connection, creatures: Iterable[Creature], encounter: Encounter, lineup: Lineup
) -> tuple[Lineup, list[Change]]:
    """A newcomer is kept whole. A known member is not touched: figures that differ are the encounter's own."""
    keys, changes = kept.member_keys(connection), []
    members, own_figures, own_effects = dict(lineup.members), dict(lineup.own_figures), dict(lineup.own_effects)
    for creature in creatures:
        arrival, key = Member.of(creature, encounter), keys.get(folded(creature.name))
        if key is None:
            changes.append(kept.enrol(connection, arrival))
            key = changes[-1].key
        elif members.get(key) in encounter.creatures and members[key] != creature.id:
            continue
        known = kept.member(connection, key) or arrival
        members[key] = creature.id
        own_figures[key] = frozenset(kept.differing(known.as_record(), arrival.as_record())) - STATE
        own_effects[key] = frozenset(
            {one.label for one in creature.effects} - {one.effect.label for one in known.effects}
        )
    own_figures, own_effects = (
        {key: names for key, names in own.items() if names} for own in (own_figures, own_effects)
    )
    return replace(lineup, members=members, own_figures=own_figures, own_effects=own_effects), changes


def _alter(connection: Connection, key: str, was: Member, now: Member, own: frozenset[str]) -> Iterator[Change]:
    before = kept.get(connection, PARTY, key)
    if before is None:
        return
    figures = {}
    if (was.sheet, was.npc) != (now.sheet, now.npc):
        changed = kept.differing(was.as_record(), now.as_record())
        figures = {field: changed[field] for field in changed.keys() - STATE - (own - {"name"})}
    if "name" in figures and kept.member_keys(connection).get(folded(now.name), key) != key:
        del figures["name"]
    changed = figures | kept.differing(before, state_after(before, figures.get("hp", before["hp"]), was, now))
    after = before | changed
    kept.put(connection, PARTY, key, after)
    old, new = ({field: record.get(field) for field in changed} for record in (before, after))
    if changed.keys() & {"health", "hp"}:
        old, new = old | _vitals(before), new | _vitals(after)
    yield Change(PARTY, key, old, new)
    if "name" in figures:
        yield kept.rename_in_plan(connection, before["name"], now.name)


def _vitals(record: Record) -> Record:
    return {"health": record["health"], "healed": record["healed"], "maximum": record["hp"]}


def _table_changes(connection: Connection, before: Encounter, after: Encounter) -> Iterator[Change]:
    if after.options is not before.options:
        yield kept.update(connection, *OPTIONS, kept.differing(dict(before.options), dict(after.options)))
    if after.plan != before.plan:
        # Somebody's leaving is not a new plan, and nor is a plan for the foes.
        plan = _plan(after, after.creatures)
        if plan != _plan(before, after.creatures) and (plan or not after.plan):
            yield kept.update(connection, *PLAN, {"names": plan})


def _plan(encounter: Encounter, among: Container[int]) -> list[str]:
    planned = (encounter.creatures.get(number) for number in encounter.plan if number in among)
    return [creature.name for creature in planned if creature and creature.side == PARTY]
