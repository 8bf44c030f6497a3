"""An encounter as parts that are saved one by one: each field, each creature and each sheet."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import cache, reduce
from hashlib import sha256
from sqlite3 import Connection
from typing import Any, NamedTuple, get_type_hints
from zlib import crc32

from pydantic import TypeAdapter
from pydantic_core import to_json

from ambuscade.model.battlemap import BattleMap
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.party import Lineup
from ambuscade.model.sheet import Sheet
from ambuscade.storage.files import Damage
from ambuscade.storage.history.map_edits import edit_between, edited

_FIELDS = {name: kind for name, kind in get_type_hints(Encounter).items() if name != "creatures"}
_KINDS = {**_FIELDS, "lineup": Lineup, "roster": tuple[int, ...], "creature": Creature, "sheet": Sheet}
_STORED_ONCE = ("sheet", "map")
_ABSENT = object()
MAP_EDITS_IN_A_ROW = 500


class Snapshot(NamedTuple):
    """All that one step leaves behind."""

    encounter: Encounter
    lineup: Lineup


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    """Building one takes milliseconds, and using it microseconds."""
    return TypeAdapter(_KINDS[kind])


def parts_of(snapshot: Snapshot) -> dict[str, Any]:
    return _parts(snapshot, snapshot.encounter.creatures.values())


def _parts(snapshot: Snapshot, creatures: Iterable[Creature]) -> dict[str, Any]:
    encounter = snapshot.encounter
    parts = {name: getattr(encounter, name) for name in _FIELDS}
    parts["lineup"], parts["roster"] = snapshot.lineup, tuple(encounter.creatures)
    # Named apart from its map so that a picture which nothing uses can be found and deleted.
    parts["picture"] = encounter.map.picture if encounter.map else None
    for creature in creatures:
        parts[f"creature/{creature.id}"] = creature
        parts[f"sheet/{creature.id}"] = creature.sheet
    return parts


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
    """The rules keep what they leave alone, so nearly every part is settled by identity."""
    earlier = before.encounter.creatures if before else {}
    touched = [one for number, one in after.encounter.creatures.items() if earlier.get(number) is not one]
    old = _parts(before, (earlier[creature.id] for creature in touched if creature.id in earlier)) if before else {}
    for name, value in _parts(after, touched).items():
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
        if not value and not digest and name in _FIELDS:
            return getattr(Encounter(), name)
        adapter = _adapter(name.partition("/")[0])
        if digest is None:
            return adapter.validate_python(json.loads(value) | beside) if beside else adapter.validate_json(value)
        if digest not in blobs:
            blobs[digest] = adapter.validate_json(load_blob(connection, digest) or b"")
        return blobs[digest]

    creatures = {number: part(f"creature/{number}", sheet=part(f"sheet/{number}")) for number in part("roster")}
    return Snapshot(Encounter(creatures=creatures, **{name: part(name) for name in _FIELDS}), part("lineup"))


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
