"""The records that outlive an encounter, and changes to them that can be taken back."""

import json
from itertools import count
from sqlite3 import Connection
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from ambuscade.model.creature import PARTY
from ambuscade.model.party import Member
from ambuscade.model.words import folded

Record = dict[str, Any]
OPTIONS = ("table", "options")
PLAN = ("table", "plan")
RULES = ("table", "rules")
_RECORD = TypeAdapter(Record)


class Change(NamedTuple):
    """The fields of one record that changed, before and after. `None` is a record that is not there."""

    kind: str
    key: str
    old: Record | None
    new: Record | None

    def reversed(self) -> "Change":
        return self._replace(old=self.new, new=self.old)


def get(connection: Connection, kind: str, key: str) -> Record | None:
    row = connection.execute("SELECT value FROM kept WHERE kind = ? AND key = ?", (kind, key)).fetchone()
    return _RECORD.validate_json(row[0]) if row else None


def every(connection: Connection, kind: str) -> dict[str, Record]:
    """By key, the oldest first."""
    rows = connection.execute("SELECT key, value FROM kept WHERE kind = ? ORDER BY id", (kind,))
    return {key: _RECORD.validate_json(value) for key, value in rows}


def put(connection: Connection, kind: str, key: str, record: Record | None) -> None:
    if record is None:
        connection.execute("DELETE FROM kept WHERE kind = ? AND key = ?", (kind, key))
    else:
        connection.execute(
            "INSERT INTO kept (kind, key, value) VALUES (?, ?, ?) "
            "ON CONFLICT (kind, key) DO UPDATE SET value = excluded.value",
            (kind, key, json.dumps(record)),
        )


def differing(old: Record, new: Record) -> Record:
    return {field: value for field, value in new.items() if old.get(field) != value}


def update(connection: Connection, kind: str, key: str, fields: Record) -> Change:
    """Sets some of a record's fields, and says what they were."""
    record = get(connection, kind, key) or {}
    new = differing(record, fields)
    if new:
        put(connection, kind, key, record | new)
    return Change(kind, key, {field: record.get(field) for field in new}, new)


def member(connection: Connection, key: str) -> Member | None:
    record = get(connection, PARTY, key)
    return Member.from_record(record) if record else None


def member_keys(connection: Connection) -> dict[str, str]:
    """By folded name. A member's key stays the same when it is renamed, so that its encounters still know it."""
    rows = connection.execute("SELECT json_extract(value, '$.name'), key FROM kept WHERE kind = ?", (PARTY,))
    return {folded(str(name)): key for name, key in rows}


def enrol(connection: Connection, newcomer: Member) -> Change:
    name, record = folded(newcomer.name), newcomer.as_record()
    keys = (f"{name} {number}" if number else name for number in count())
    key = next(key for key in keys if get(connection, PARTY, key) is None)
    put(connection, PARTY, key, record)
    return Change(PARTY, key, None, record)


def plan_in(connection: Connection) -> list[str]:
    return (get(connection, *PLAN) or {}).get("names") or []


def rename_in_plan(connection: Connection, old: str, new: str) -> Change:
    plan = [new if folded(name) == folded(old) else name for name in plan_in(connection)]
    return update(connection, *PLAN, {"names": plan})
