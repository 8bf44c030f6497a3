"""The records that outlive an encounter, and changes to them that can be taken back."""

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from pydantic import TypeAdapter

Record = dict[str, Any]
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


def every(connection: Connection, kind: str) -> list[Record]:
    rows = connection.execute("SELECT value FROM kept WHERE kind = ? ORDER BY id", (kind,))
    return [_RECORD.validate_json(value) for (value,) in rows]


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


def swap(connection: Connection, kind: str, key: str, record: Record | None) -> Change:
    change = Change(kind, key, get(connection, kind, key), record)
    put(connection, kind, key, record)
    return change


def apply(connection: Connection, changes: Iterable[Change]) -> None:
    """Makes changes again, or takes them back, sparing whatever has since been changed by other means."""
    for kind, key, old, new in changes:
        record = get(connection, kind, key)
        if old is None or new is None:
            if record == old:
                put(connection, kind, key, new)
        elif record is not None:
            untouched = {field: value for field, value in new.items() if record.get(field) == old.get(field)}
            put(connection, kind, key, record | untouched)
