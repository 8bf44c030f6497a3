"""Carrying a step over to the campaign. Only what the step changed is touched, and an example touches nothing."""

from collections.abc import Container, Iterator
from dataclasses import asdict
from sqlite3 import Connection

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.party import Health, Member
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.storage import kept
from ambuscade.storage.kept import Change

OPTIONS = ("table", "options")
PLAN = ("table", "plan")


def carry_opening(connection: Connection, encounter: Encounter) -> None:
    """A scene's options and plan are its own, but its plan will do for a party that has none."""
    if encounter.example:
        return
    for creature in encounter.creatures.values():
        if creature.side == PARTY:
            _join(connection, creature, encounter)
    if not plan_in(connection) and (plan := _plan(encounter, encounter.creatures)):
        kept.update(connection, *PLAN, {"names": plan})


def carry_step(connection: Connection, before: Encounter, after: Encounter) -> list[Change]:
    changes = () if after.example else _carry(connection, before, after)
    return [change for change in changes if change.old != change.new]


def plan_in(connection: Connection) -> list[str]:
    return (kept.get(connection, *PLAN) or {}).get("names") or []


def rename_in_plan(connection: Connection, old: str, new: str) -> Change:
    plan = [new if folded(name) == folded(old) else name for name in plan_in(connection)]
    return kept.update(connection, *PLAN, {"names": plan})


def _carry(connection: Connection, before: Encounter, after: Encounter) -> Iterator[Change]:
    for creature in after.creatures.values():
        was = before.creatures.get(creature.id)
        if creature is was or creature.side != PARTY:
            continue
        if was is None or was.side != PARTY:
            yield _join(connection, creature, after)
        elif _outline(was) != _outline(creature):
            yield from _alter(connection, Member.of(was, before), Member.of(creature, after))
    if after.options is not before.options:
        yield kept.update(connection, *OPTIONS, kept.differing(dict(before.options), dict(after.options)))
    if after.plan != before.plan:
        # Somebody's leaving is not a new plan, and nor is a plan for the foes.
        plan = _plan(after, after.creatures)
        if plan != _plan(before, after.creatures) and (plan or not after.plan):
            yield kept.update(connection, *PLAN, {"names": plan})


def _outline(creature: Creature) -> tuple[object, ...]:
    return creature.name, creature.sheet, creature.npc, Health.of(creature)


def _plan(encounter: Encounter, among: Container[int]) -> list[str]:
    planned = (encounter.creatures.get(number) for number in encounter.plan if number in among)
    return [creature.name for creature in planned if creature and creature.side == PARTY]


def _join(connection: Connection, creature: Creature, encounter: Encounter) -> Change:
    """A newcomer is remembered whole. For a known member, the figures that were given replace the old ones."""
    key, record = folded(creature.name), Member.of(creature, encounter).as_record()
    known = kept.get(connection, PARTY, key)
    if known is None:
        return kept.swap(connection, PARTY, key, record)
    given = kept.differing(Member(Sheet(name=creature.name)).as_record(), record)
    health = Member.from_record(known).health_with(Member.from_record(known | given).sheet)
    return kept.update(connection, PARTY, key, given | {"health": asdict(health)})


def _alter(connection: Connection, was: Member, now: Member) -> Iterator[Change]:
    old_key, key = folded(was.name), folded(now.name)
    known = kept.get(connection, PARTY, old_key)
    if known is None:
        return
    record = known | kept.differing(was.as_record(), now.as_record())
    if now.health != was.health:
        record["health"] = asdict(now.health_with(now.sheet.model_copy(update={"hp": record["hp"]})))
    if key == old_key:
        yield kept.update(connection, PARTY, key, record)
    elif kept.get(connection, PARTY, key) is None:
        yield kept.swap(connection, PARTY, old_key, None)
        yield kept.swap(connection, PARTY, key, record)
        yield rename_in_plan(connection, was.name, now.name)
