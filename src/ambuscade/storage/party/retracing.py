"""Undoing or redoing what a step carried to the campaign, while sparing all that has happened there since."""

from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection

from pydantic import TypeAdapter

from ambuscade.model.creature import PARTY, Health
from ambuscade.model.party import Member, is_down, refitted
from ambuscade.model.words import folded
from ambuscade.storage import kept
from ambuscade.storage.kept import Change, Record

_VITALS = ("health", "healed", "maximum")
_HEALTH = TypeAdapter(Health)


def retrace(connection: Connection, changes: Iterable[Change]) -> None:
    for kind, key, old, new in changes:
        record = kept.get(connection, kind, key)
        if kind == PARTY and record and old and new:
            new = _member_retraced(Member.from_record(record), old, new)
        elif old is None or new is None:
            if not _is_same(kind, record, old):
                continue
        elif record is not None:
            new = record | _untouched(record, old, new)
        else:
            continue
        if kind != PARTY or new is None or kept.member_keys(connection).get(folded(new["name"]), key) == key:
            kept.put(connection, kind, key, new)


def _is_same(kind: str, record: Record | None, other: Record | None) -> bool:
    if kind == PARTY and record and other:
        return Member.from_record(record) == Member.from_record(other)
    return record == other


def _untouched(record: Record, old: Record, new: Record) -> Record:
    return {field: value for field, value in new.items() if record.get(field) == old.get(field)}


def _member_retraced(member: Member, old: Record, new: Record) -> Record:
    record = member.as_record()
    figures = {field: value for field, value in _untouched(record, old, new).items() if field not in _VITALS}
    after = Member.from_record(record | figures)
    after = replace(after, health=refitted(member.health, member.sheet.hp, after.sheet.hp))
    if "health" in new:
        start, end = _health(old, member.sheet.hp), _health(new, after.sheet.hp)
        if (member.health, member.healed) == (start, old["healed"]):
            after = replace(after, health=end, healed=new["healed"])
        elif not any(is_down(health, after.sheet.hp) for health in (start, end, after.health)):
            after = _shifted(after, end.wounds - start.wounds, old["healed"], new["healed"])
    return after.as_record()


def _health(vitals: Record, maximum: int | None) -> Health:
    return refitted(_HEALTH.validate_python(vitals["health"]), vitals.get("maximum", maximum), maximum)


def _shifted(member: Member, wounds: int, healed_before: int, healed_after: int) -> Member:
    """Of an old blow, only the part that has not been healed since is still there to be taken back."""
    if healed_before == healed_after:
        outstanding = max(0, abs(wounds) - max(0, member.healed - healed_before))
        wounds = outstanding if wounds > 0 else -outstanding
    health = refitted(replace(member.health, wounds=max(0, member.health.wounds + wounds)), None, member.sheet.hp)
    return replace(member, health=health, healed=member.healed + healed_after - healed_before)
