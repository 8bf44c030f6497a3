"""A campaign's rows as plain JSON, for the migrations."""

import json
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import groupby
from sqlite3 import Connection
from typing import Any
from zlib import crc32

Json = dict[str, Any]
_STORED_ONCE = ("sheet", "map")


def encounter_ids(connection: Connection) -> list[int]:
    return [number for (number,) in connection.execute("SELECT id FROM encounters").fetchall()]


def rewrite_parts(connection: Connection, encounter_id: int, convert: Callable[[Json], Json]) -> None:
    """`convert` gets all the parts of the encounter at each step in turn, and must not change them in place."""
    rows, stored = [], dict[str, Any]()
    for step, parts in states(connection, encounter_id):
        for name, value in convert(parts).items():
            if name not in stored or (value is not stored[name] and value != stored[name]):
                stored[name] = value
                rows.append((encounter_id, step, name, *_columns(connection, name, value)))
    connection.execute("DELETE FROM parts WHERE encounter = ?", (encounter_id,))
    connection.executemany("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)", rows)


def states(connection: Connection, encounter_id: int) -> Iterator[tuple[int, Json]]:
    """Each step that changed anything, with every part as that step left it. Damage raises `ValueError`."""
    query = "SELECT step, name, CAST(value AS BLOB), digest, checksum FROM parts WHERE encounter = ? ORDER BY step"
    parts: Json = {}
    for step, rows in groupby(connection.execute(query, (encounter_id,)).fetchall(), lambda row: row[0]):
        parts = parts | {name: _value(connection, name, *columns) for _, name, *columns in rows}
        yield step, parts


def _value(connection: Connection, name: str, value: bytes | None, digest: str | None, checksum: int) -> Any:
    if name == "picture":
        return digest
    if digest is None:
        is_sound = crc32(value or b"") == checksum
    else:
        (value,) = connection.execute("SELECT CAST(data AS BLOB) FROM blobs WHERE digest = ?", (digest,)).fetchone()
        is_sound = sha256(value or b"").hexdigest() == digest
    if not is_sound:
        raise ValueError(f"{name} is not as it was saved")
    return json.loads(value or b"")


def _columns(connection: Connection, name: str, value: Any) -> tuple[bytes | None, str | None, int]:
    if name == "picture":
        return None, value, 0
    data = _packed(value)
    if name.partition("/")[0] not in _STORED_ONCE:
        return data, None, crc32(data)
    digest = sha256(data).hexdigest()
    connection.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (digest, data))
    return None, digest, 0


def _packed(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def drop_unused_blobs(connection: Connection) -> None:
    connection.execute("DELETE FROM blobs WHERE digest NOT IN (SELECT digest FROM parts WHERE digest NOTNULL)")


def kept(connection: Connection, kind: str) -> dict[str, Json]:
    rows = connection.execute("SELECT key, value FROM kept WHERE kind = ? ORDER BY id", (kind,))
    return {key: json.loads(value) for key, value in rows}


def rewrite_kept(connection: Connection, kind: str, convert: Callable[[Json], Json]) -> None:
    rows = [(json.dumps(convert(record)), kind, key) for key, record in kept(connection, kind).items()]
    connection.executemany("UPDATE kept SET value = ? WHERE kind = ? AND key = ?", rows)


def carried(connection: Connection, encounter_id: int) -> Iterator[list[Any]]:
    """What an encounter's steps changed in the campaign: each a kind, a key, and the fields before and after."""
    for (changes,) in connection.execute("SELECT carried FROM steps WHERE encounter = ?", (encounter_id,)).fetchall():
        yield from json.loads(changes)


def rewrite_steps(connection: Connection, entry: Callable[[Json], Json], change: Callable[..., list[Any]]) -> None:
    """Converts each step's log entry, and each change that it carried to the campaign."""
    for row, saved, changes in connection.execute("SELECT rowid, step, carried FROM steps").fetchall():
        converted = _packed(entry(json.loads(saved))), json.dumps([change(*one) for one in json.loads(changes)])
        connection.execute("UPDATE steps SET step = ?, carried = ? WHERE rowid = ?", (*converted, row))
