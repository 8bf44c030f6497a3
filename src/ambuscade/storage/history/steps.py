"""Encounters and their steps. Outcomes are saved, never replayed, and undo only moves a pointer."""

import json
from collections.abc import Container, Mapping
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import ArgsKwargs

from ambuscade.model.encounter import Encounter
from ambuscade.storage.database import Database
from ambuscade.storage.files import Damage
from ambuscade.storage.history.dice_ahead import DiceAhead, dice_in, split, with_dice
from ambuscade.storage.history.parts import Snapshot, load_parts, parts_of, save_parts, store_blob
from ambuscade.storage.history.position import (
    Listing,
    Position,
    drop_previews,
    drop_steps,
    load_position,
    point,
    pointers,
)
from ambuscade.storage.kept import Change
from ambuscade.storage.log import LogEntry
from ambuscade.storage.party.carrying import carry_opening, carry_step
from ambuscade.storage.party.retracing import retrace

REQUESTS_REMEMBERED = 10_000

_ENTRY = TypeAdapter(LogEntry)
_LISTING = TypeAdapter(Listing)
_CHANGES = TypeAdapter(list[Change])


class Written(NamedTuple):
    position: Position
    entry: LogEntry
    """With the rulings to show for what was done."""
    changed_campaign: bool = False


class History:
    """Each change is one transaction, or part of the caller's."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def listings(self) -> list[Listing]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT id, name, rules, phase, round, creatures, step, example, is_current, "
                "datetime(played, 'unixepoch', 'localtime') FROM encounters ORDER BY played DESC, id DESC"
            )
            return [_LISTING.validate_python(ArgsKwargs(row)) for row in rows]

    def current(self) -> Position | None:
        with self._database.reading() as connection:
            row = connection.execute("SELECT id FROM encounters WHERE is_current").fetchone()
            return self.load(row[0]) if row else None

    def load(self, encounter_id: int) -> Position:
        with self._database.reading() as connection:
            return load_position(connection, encounter_id)

    def as_prepared(self, encounter_id: int) -> Snapshot:
        """The encounter just before its first fight or infiltration."""
        with self._database.reading() as connection:
            step = pointers(connection, encounter_id)[0]
            (first,) = connection.execute(
                "SELECT min(number) FROM steps WHERE encounter = ? AND number <= ? AND phase != 'exploring'",
                (encounter_id, step),
            ).fetchone()
            encounter, lineup = load_parts(connection, encounter_id, first - 1 if first else step, {})
            return Snapshot(replace(encounter, pending=None), lineup)

    def begin(self, opening: Snapshot, pictures: Mapping[str, bytes], guests: Container[int]) -> Position:
        """Saves a new encounter, whose characters join the party unless they are guests."""
        with self._database.writing() as connection:
            for picture in pictures.values():
                store_blob(connection, picture)
            drop_previews(connection)
            return self.shelve(opening._replace(lineup=carry_opening(connection, *opening, guests)))

    def shelve(self, opening: Snapshot) -> Position:
        with self._database.writing() as connection:
            encounter_id = connection.execute("INSERT INTO encounters DEFAULT VALUES").lastrowid or 0
            position = Position(encounter_id, 0, 0, opening)
            save_parts(connection, encounter_id, 0, None, opening)
            point(connection, position)
        return position

    def make_current(self, now: Position) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE encounters SET is_current = (id = :id) WHERE is_current OR id = :id", vars(now))
            point(connection, now)

    def delete(self, encounter_id: int) -> None:
        with self._database.writing() as connection:
            pointers(connection, encounter_id)
            drop_steps(connection, encounter_id, after=-1)
            connection.execute("DELETE FROM encounters WHERE id = ?", (encounter_id,))
            connection.execute("DELETE FROM blobs WHERE digest NOT IN (SELECT digest FROM parts WHERE digest NOTNULL)")

    def record(self, now: Position, before: Snapshot, after: Encounter, entry: LogEntry) -> Written:
        """Adds a step, in place of any that were undone and of any drafts. `before` is what the table showed."""
        entry = replace(entry, number=now.step + 1)
        with self._database.writing() as connection:
            if now.last_step + now.drafts > now.step:
                drop_steps(connection, now.id, after=now.step)
            if now.ahead != DiceAhead():
                now = _amended(connection, now, dice_in(before.encounter))
            lineup, changes = carry_step(connection, before.encounter, after, before.lineup)
            position = Position(now.id, entry.number, entry.number, Snapshot(after, lineup))
            save_parts(connection, now.id, entry.number, now.saved, position.saved)
            _insert(connection, now.id, entry.number, entry, changes)
            point(connection, position)
            if changes:
                drop_previews(connection)
        return Written(position, entry, bool(changes))

    def record_draft(self, now: Position, after: Encounter, entry: LogEntry) -> Written:
        """Adds a step to the open preview, or opens one. Nothing reaches the campaign, and redo is kept."""
        position = replace(now, drafts=now.drafts + 1, draft=after)
        entry, number = replace(entry, number=now.step + position.drafts), now.last_step + position.drafts
        before = now.saved._replace(encounter=now.draft or now.saved.encounter)
        with self._database.writing() as connection:
            save_parts(connection, now.id, number, before, before._replace(encounter=after))
            _insert(connection, now.id, number, entry, [])
            point(connection, position)
        return Written(position, entry)

    def drop_drafts(self, now: Position, keeping: int = 0) -> Position:
        with self._database.writing() as connection:
            drop_steps(connection, now.id, after=now.last_step + keeping)
            draft = load_parts(connection, now.id, now.last_step + keeping, {}, now.undone) if keeping else None
            position = replace(now, drafts=keeping, draft=draft.encounter if draft else None)
            point(connection, position)
        return position

    def record_ahead(self, now: Position, dice: DiceAhead) -> Position:
        """Keeps the dice that are waiting to be used, after a player has typed some or dropped some."""
        earlier, ahead = split(dice, dice_in(now.saved.encounter))
        with self._database.writing() as connection:
            position = replace(_amended(connection, now, earlier), ahead=ahead)
            point(connection, position)
        return position

    def retrace(self, now: Position, *, back: bool) -> Written:
        """Undoes a step, or redoes one."""
        number, target = (now.step, now.step - 1) if back else (now.step + 1, now.step + 1)
        with self._database.writing() as connection:
            where = (now.id, number)
            query = "SELECT step, carried FROM steps WHERE encounter = ? AND number = ?"
            row = connection.execute(query, where).fetchone()
            if not row:
                raise Damage(number)
            unchanged = parts_of(now.saved)
            for (name,) in connection.execute("SELECT name FROM parts WHERE encounter = ? AND step = ?", where):
                unchanged.pop(name, None)
            position = replace(now, step=target, saved=load_parts(connection, now.id, target, unchanged))
            changes = _CHANGES.validate_json(row[1])
            retrace(connection, [change.reversed() for change in reversed(changes)] if back else changes)
            point(connection, position)
            if changes:
                drop_previews(connection)
            return Written(position, _ENTRY.validate_json(row[0]), bool(changes))

    def entries(self, now: Position, last: int | None = None) -> list[LogEntry]:
        """Oldest first, an open preview's included."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT step FROM steps WHERE encounter = ? AND (number BETWEEN ? AND ? OR number > ?) ORDER BY number",
                (now.id, 0 if last is None else now.step - last + 1, now.step, now.last_step),
            ).fetchall()
            return [
                _ENTRY.validate_json(entry) for (entry,) in (rows if last is None else rows[-last:] if last else ())
            ]

    def entry(self, encounter_id: int, number: int) -> LogEntry | None:
        with self._database.reading() as connection:
            query = "SELECT step FROM steps WHERE encounter = ? AND number = ?"
            row = connection.execute(query, (encounter_id, number)).fetchone()
            return _ENTRY.validate_json(row[0]) if row else None

    def remember(self, request: str, rulings: tuple[str, ...]) -> None:
        with self._database.writing() as connection:
            query = "INSERT INTO requests (request, rulings) VALUES (?, ?)"
            number = connection.execute(query, (request, json.dumps(rulings))).lastrowid or 0
            connection.execute("DELETE FROM requests WHERE id <= ?", (number - REQUESTS_REMEMBERED,))

    def answer_to(self, request: str) -> tuple[str, ...] | None:
        """The rulings that a request was given, if it has been carried out."""
        with self._database.reading() as connection:
            row = connection.execute("SELECT rulings FROM requests WHERE request = ?", (request,)).fetchone()
            return tuple(json.loads(row[0])) if row else None


def _insert(connection: Connection, encounter_id: int, number: int, entry: LogEntry, changes: list[Change]) -> None:
    row = (encounter_id, number, entry.phase, _ENTRY.dump_json(entry), json.dumps(changes))
    connection.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", row)


def _amended(connection: Connection, now: Position, dice: DiceAhead) -> Position:
    """Amends the step at the pointer, so that undoing the step which uses these dice gives them back."""
    saved = now.saved._replace(encounter=with_dice(now.saved.encounter, dice))
    save_parts(connection, now.id, now.step, now.saved, saved)
    return replace(now, saved=saved)
