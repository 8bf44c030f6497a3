"""Carrying a step over to the campaign. Only what the step changed is touched, and an example touches nothing."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import asdict, replace
from sqlite3 import Connection

from ambuscade.model.creature import PARTY, Creature, Health
from ambuscade.model.encounter import Encounter
from ambuscade.model.party import Lineup, Member, is_down, refitted
from ambuscade.model.words import folded
from ambuscade.storage import kept
from ambuscade.storage.kept import OPTIONS, PLAN, Change, Record

_NOT_FIGURES = frozenset({"health", "healed"})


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
            changes += _alter(connection, key, Member.of(was, before), Member.of(now, after), own)
    if arrivals := [one for one in after.creatures.values() if can_join(one) and _is_new(one, before, lineup)]:
        lineup, joinings = _joined(connection, arrivals, after, lineup)
        changes += joinings
    changes += _table_changes(connection, before, after)
    return lineup, [change for change in changes if change.old != change.new]


def _outline(creature: Creature) -> tuple[object, ...]:
    return creature.name, creature.sheet, creature.npc, creature.health


def _is_new(creature: Creature, before: Encounter, lineup: Lineup) -> bool:
    was = before.creatures.get(creature.id)
    return not (was and can_join(was)) and creature.id not in lineup.members.values()


def _joined(
    connection: Connection, creatures: Iterable[Creature], encounter: Encounter, lineup: Lineup
) -> tuple[Lineup, list[Change]]:
    """A newcomer is kept whole. A known member is not touched: figures that differ are the encounter's own."""
    keys, changes = kept.member_keys(connection), []
    members, own_figures = dict(lineup.members), dict(lineup.own_figures)
    for creature in creatures:
        arrival, key = Member.of(creature, encounter), keys.get(folded(creature.name))
        if key is None:
            changes.append(kept.enrol(connection, arrival))
            key = changes[-1].key
        elif members.get(key) in encounter.creatures and members[key] != creature.id:
            continue
        known = kept.get(connection, PARTY, key) or {}
        members[key] = creature.id
        own_figures[key] = frozenset(kept.differing(Member.from_record(known).as_record(), arrival.as_record()))
    own_figures = {key: figures - _NOT_FIGURES for key, figures in own_figures.items() if figures - _NOT_FIGURES}
    return replace(lineup, members=members, own_figures=own_figures), changes


def _alter(connection: Connection, key: str, was: Member, now: Member, own: frozenset[str]) -> Iterator[Change]:
    known = kept.member(connection, key)
    if known is None:
        return
    changed = kept.differing(was.as_record(), now.as_record())
    figures = {field: changed[field] for field in changed.keys() - _NOT_FIGURES - (own - {"name"})}
    if "name" in figures and kept.member_keys(connection).get(folded(now.name), key) != key:
        del figures["name"]
    before = known.as_record()
    member = Member.from_record(before | figures)
    member = replace(member, health=refitted(known.health, known.sheet.hp, member.sheet.hp))
    member = member.with_health(_health_after(member, was.with_sheet(now.sheet), now))
    after = member.as_record()
    kept.put(connection, PARTY, key, after)
    old, new = ({field: record[field] for field in figures} for record in (before, after))
    if (known.health, known.sheet.hp) != (member.health, member.sheet.hp):
        old, new = old | _vitals(known), new | _vitals(member)
    yield Change(PARTY, key, old, new)
    if "name" in figures:
        yield kept.rename_in_plan(connection, known.name, member.name)


def _vitals(member: Member) -> Record:
    return {"health": asdict(member.health), "healed": member.healed, "maximum": member.sheet.hp}


def _health_after(member: Member, was: Member, now: Member) -> Health:
    """A fight that was left and resumed has an old copy of the member, so its blows are added, and not copied."""
    maximum, health = member.sheet.hp, member.health
    if was.health == now.health or (health.life == "dead" and was.health.life != "dead"):
        return health
    was_down, is_now_down = is_down(was.health, was.sheet.hp), is_down(now.health, now.sheet.hp)
    if is_now_down or (was_down and is_down(health, maximum)):
        return refitted(now.health, now.sheet.hp, maximum)
    if was_down or is_down(health, maximum):
        return health
    changed = kept.differing(asdict(was.health), asdict(now.health))
    is_current = refitted(health, maximum, was.sheet.hp) == was.health
    for tally in changed.keys() & {"wounds", "nonlethal", "max_hp_lost"}:
        if changed[tally] or not is_current:
            changed[tally] = max(0, getattr(health, tally) + changed[tally] - getattr(was.health, tally))
    return refitted(replace(health, **changed), None, maximum)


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
