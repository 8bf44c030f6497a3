"""An encounter as parts that are saved one by one: each field, each creature, each sheet and each participant."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import cache, reduce
from hashlib import sha256
from operator import attrgetter
from sqlite3 import Connection
from typing import Any, NamedTuple, get_type_hints
from zlib import crc32

from pydantic import TypeAdapter
from pydantic_core import to_json

from ambuscade.model.battlemap import BattleMap
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Fight, Participant
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.party import Lineup
from ambuscade.model.sheet import Sheet
from ambuscade.storage.files import Damage
from ambuscade.storage.history.map_edits import edit_between, edited

_RECORDS: dict[str, Any] = {"fight": Fight, "knowledge": Knowledge}
"""Those that nearly every step changes a little. Each of their fields is a part."""
_FIELDS = {name: kind for name, kind in get_type_hints(Encounter).items() if name not in ("creatures", *_RECORDS)}
_INNER = {name: get_type_hints(kind) for name, kind in _RECORDS.items()}
_KINDS = {
    **_FIELDS,
    **{f"{record}.{name}": kind for record, fields in _INNER.items() for name, kind in fields.items()},
    **dict.fromkeys(("roster", "fight.participants"), tuple[int, ...]),
    **{"lineup": Lineup, "creature": Creature, "sheet": Sheet, "participant": Participant},
}
_STORED_ONCE = ("sheet", "map")
_ABSENT = object()
_NOTHING = Encounter()
MAP_EDITS_IN_A_ROW = 500


class Snapshot(NamedTuple):
    """All that one step leaves behind."""

    encounter: Encounter
    lineup: Lineup


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    """Building one takes milliseconds, and using it microseconds."""
    return TypeAdapter(_KINDS[kind])


def parts_of(snapshot: Snapshot, beside: Snapshot | None = None) -> dict[str, Any]:
    """Without the creatures and records that it shares with the one `beside`. The rules keep what they leave alone."""
    encounter, other = snapshot.encounter, beside.encounter if beside else _NOTHING
    parts = {name: getattr(encounter, name) for name in _FIELDS}
    # The picture is named apart from its map so that one which nothing uses can be found and deleted.
    parts["lineup"], parts["picture"] = snapshot.lineup, encounter.map.picture if encounter.map else None
    for name, fields in _INNER.items():
        if (record := getattr(encounter, name)) is not getattr(other, name):
            parts.update((f"{name}.{field}", getattr(record, field)) for field in fields)
    if "fight.participants" in parts:
        parts["fight.participants"] = tuple(encounter.fight.participants)
        for number, part in _unshared(encounter.fight.participants, other.fight.participants):
            parts[f"participant/{number}"] = part
    parts["roster"] = tuple(encounter.creatures)
    for number, creature in _unshared(encounter.creatures, other.creatures):
        parts[f"creature/{number}"], parts[f"sheet/{number}"] = creature, creature.sheet
    return parts


def _unshared(these: Mapping[int, Any], those: Mapping[int, Any]) -> list[tuple[int, Any]]:
    return [] if these is those else [(number, one) for number, one in these.items() if those.get(number) is not one]


def store_blob(connection: Connection, data: bytes) -> str:
    digest = sha256(data).hexdigest()
    connection.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (digest, data))
    return digest


def save_parts(connection: Connection, encounter_id: int, step: int, before: Snapshot | None, after: Snapshot) -> None:
    rows = []
    for name, value in _changes(before, after):
        edit = _map_edit(connection, encounter_id, before.encounter.map, value) if name == "map" and before else None
        rows.append((encounter_id, step, name, *(edit or _stored(connection, name, value))))
    connection.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?)", rows)


def _changes(before: Snapshot | None, after: Snapshot) -> Iterator[tuple[str, Any]]:
    old = parts_of(before, after) if before else {}
    for name, value in parts_of(after, before).items():
        was = old.get(name, _ABSENT)
        if value is not was and value != was:
            yield name, value


def _stored(connection: Connection, name: str, value: Any) -> tuple[bytes | None, str | None, int]:
    kind = name.partition("/")[0]
    if kind == "picture":
        return None, value, 0
    data = _adapter(kind).dump_json(value, exclude={"sheet"} if kind == "creature" else None)
    return (None, store_blob(connection, data), 0) if kind in _STORED_ONCE else (data, None, crc32(data))


def _map_edit(
    connection: Connection, encounter_id: int, old: BattleMap | None, new: BattleMap | None
) -> tuple[bytes, None, int] | None:
    """Another map is stored whole. So is an edited one now and then, so that opening it stays quick."""
    if not old or not new or (old.width, old.height) != (new.width, new.height):
        return None
    query = "SELECT count(digest) FROM (SELECT digest FROM parts WHERE encounter = ? AND name = 'map' "
    (whole,) = connection.execute(query + "ORDER BY step DESC LIMIT ?)", (encounter_id, MAP_EDITS_IN_A_ROW)).fetchone()
    data = to_json(edit_between(old, new)) if whole else b""
    return (data, None, crc32(data)) if data else None


def load_parts(
    connection: Connection, encounter_id: int, step: int, known: Mapping[str, Any], skipped: range = range(0)
) -> Snapshot:
    """The encounter at a step, in one look-up for each part that is not `known`, however long its history."""
    blobs: dict[str, Any] = {}

    def versions(name: str) -> Iterator[tuple[bytes, str | None]]:
        """The newest first."""
        rows = connection.execute(
            "SELECT CAST(ifnull(value, '') AS BLOB), digest, checksum FROM parts "
            "WHERE encounter = ? AND name = ? AND step <= ? AND (step < ? OR step >= ?) ORDER BY step DESC",
            (encounter_id, name, step, skipped.start, skipped.stop),
        )
        with closing(rows):
            for value, digest, checksum in rows:
                if crc32(value) != checksum:
                    raise Damage(name)
                yield value, digest

    def part(name: str, **beside: Any) -> Any:
        if name in known and all(getattr(known[name], field) is value for field, value in beside.items()):
            return known[name]
        if name == "map":
            return _map_from(connection, versions(name))
        value, digest = next(versions(name), (b"", None))
        if not value and not digest and (name in _FIELDS or "." in name):
            return attrgetter(name)(_NOTHING)
        adapter = _adapter(name.partition("/")[0])
        if digest is None:
            return adapter.validate_python(json.loads(value) | beside) if beside else adapter.validate_json(value)
        if digest not in blobs:
            blobs[digest] = adapter.validate_json(load_blob(connection, digest) or b"")
        return blobs[digest]

    records = {name: {field: part(f"{name}.{field}") for field in fields} for name, fields in _INNER.items()}
    records["fight"]["participants"] = {one: part(f"participant/{one}") for one in records["fight"]["participants"]}
    whole = {name: part(name) for name in _FIELDS} | {name: _RECORDS[name](**records[name]) for name in records}
    creatures = {number: part(f"creature/{number}", sheet=part(f"sheet/{number}")) for number in part("roster")}
    return Snapshot(Encounter(creatures=creatures, **whole), part("lineup"))


def _map_from(connection: Connection, versions: Iterator[tuple[bytes, str | None]]) -> Any:
    """The last map that was stored whole, with the edits since."""
    edits: list[Any] = []
    for value, digest in versions:
        if digest is None:
            edits.append(json.loads(value))
            continue
        whole = load_blob(connection, digest) or b"?"
        if edits:
            return _adapter("map").validate_python(reduce(edited, reversed(edits), json.loads(whole)))
        return _adapter("map").validate_json(whole)
    raise Damage("map")


def load_blob(connection: Connection, digest: str) -> bytes | None:
    row = connection.execute("SELECT CAST(data AS BLOB) FROM blobs WHERE digest = ?", (digest,)).fetchone()
    if row and sha256(row[0] or b"").hexdigest() != digest:
        raise Damage(digest)
    return row[0] if row else None
