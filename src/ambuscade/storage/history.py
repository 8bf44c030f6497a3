"""Encounters and their steps. Outcomes are saved, never replayed, and undo only moves a pointer."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from sqlite3 import Connection

from pydantic import TypeAdapter
from pydantic_core import ArgsKwargs

from ambuscade.model.encounter import Encounter, Phase
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId
from ambuscade.model.rolls import Roll
from ambuscade.storage import kept
from ambuscade.storage.carrying import carry_opening, carry_step
from ambuscade.storage.database import Damage, Database
from ambuscade.storage.parts import load_parts, parts_of, save_parts, store_blob

REQUESTS_REMEMBERED = 10_000


@dataclass(frozen=True)
class Step:
    """A command, or an edit under its label. `phase` and `round` are as it left them."""

    number: int
    line: str
    seat: str | None
    phase: Phase
    round: int | None
    rulings: tuple[str, ...]
    rolls: tuple[Roll, ...]


@dataclass(frozen=True)
class Position:
    """An encounter at one step of its history. The steps after it, up to `last_step`, can be redone."""

    id: int
    step: int
    last_step: int
    encounter: Encounter


@dataclass(frozen=True)
class Listing:
    """One line in the list of encounters. `played` is in local time."""

    id: int
    name: str
    rules: RulesId
    phase: Phase
    round: int | None
    creatures: int
    steps: int
    example: bool
    is_current: bool
    played: datetime


_STEP = TypeAdapter(Step)
_LISTING = TypeAdapter(Listing)
_CHANGES = TypeAdapter(list[kept.Change])


@lru_cache(maxsize=256)
def _parsed(step: bytes) -> Step:
    """The GM's screen asks for the latest steps again after every command."""
    return _STEP.validate_json(step)


class History:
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
            step, last_step = _pointers(connection, encounter_id)
            return Position(encounter_id, step, last_step, load_parts(connection, encounter_id, step, {}))

    def as_prepared(self, encounter_id: int) -> Encounter:
        """The encounter just before its first fight or infiltration."""
        with self._database.reading() as connection:
            step, _ = _pointers(connection, encounter_id)
            (first,) = connection.execute(
                "SELECT min(number) FROM steps WHERE encounter = ? AND number <= ? AND phase != 'exploring'",
                (encounter_id, step),
            ).fetchone()
            return replace(load_parts(connection, encounter_id, first - 1 if first else step, {}), pending=None)

    def begin(self, encounter: Encounter, pictures: Mapping[str, bytes]) -> Position:
        with self._database.writing() as connection:
            for picture in pictures.values():
                store_blob(connection, picture)
            now = _insert(connection, encounter)
            _make_current(connection, now.id)
            carry_opening(connection, encounter)
        return now

    def shelve(self, encounter: Encounter) -> int:
        """Saves an encounter for later."""
        with self._database.writing() as connection:
            return _insert(connection, encounter).id

    def resume(self, encounter_id: int) -> Position:
        with self._database.writing() as connection:
            now = self.load(encounter_id)
            _make_current(connection, encounter_id)
            _point(connection, now)
        return now

    def delete(self, encounter_id: int) -> None:
        with self._database.writing() as connection:
            _pointers(connection, encounter_id)
            _drop_steps(connection, encounter_id, after=-1)
            connection.execute("DELETE FROM encounters WHERE id = ?", (encounter_id,))
            connection.execute("DELETE FROM blobs WHERE digest NOT IN (SELECT digest FROM parts WHERE digest NOTNULL)")

    def record(self, now: Position, after: Encounter, step: Step, request: str | None) -> Position:
        """Adds a step, in place of any that were undone."""
        position = Position(now.id, step.number, step.number, after)
        with self._database.writing() as connection:
            if now.last_step > now.step:
                _drop_steps(connection, now.id, after=now.step)
            save_parts(connection, now.id, step.number, now.encounter, after)
            carried = json.dumps(carry_step(connection, now.encounter, after))
            row = (now.id, step.number, step.phase, _STEP.dump_json(step), carried)
            connection.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", row)
            _point(connection, position)
            _remember(connection, request, step.rulings)
        return position

    def retrace(self, now: Position, *, back: bool, request: str | None) -> tuple[Position, Step]:
        """Undoes a step or redoes one. The step that is returned has the rulings to show for that."""
        number, target = (now.step, now.step - 1) if back else (now.step + 1, now.step + 1)
        with self._database.writing() as connection:
            where = (now.id, number)
            row = connection.execute("SELECT step, carried FROM steps WHERE encounter = ? AND number = ?", where)
            saved = row.fetchone()
            if not saved:
                raise Damage(number)
            unchanged = parts_of(now.encounter)
            for (name,) in connection.execute("SELECT name FROM parts WHERE encounter = ? AND step = ?", where):
                unchanged.pop(name, None)
            position = replace(now, step=target, encounter=load_parts(connection, now.id, target, unchanged))
            step = _parsed(saved[0])
            changes = _CHANGES.validate_json(saved[1])
            if back:
                kept.apply(connection, [change.reversed() for change in reversed(changes)])
                step = replace(step, rulings=(f"Undone: {step.line}",), rolls=())
            else:
                kept.apply(connection, changes)
                step = replace(step, rulings=(f"Redone: {step.line}", *step.rulings))
            _point(connection, position)
            _remember(connection, request, step.rulings)
        return position, step

    def steps(self, now: Position, last: int | None = None) -> list[Step]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT step FROM steps WHERE encounter = ? AND number > ? AND number <= ? ORDER BY number",
                (now.id, 0 if last is None else now.step - last, now.step),
            )
            return [_parsed(step) for (step,) in rows]

    def answer_to(self, request: str) -> tuple[str, ...] | None:
        """The rulings that a request was given, if it has been carried out."""
        with self._database.reading() as connection:
            row = connection.execute("SELECT rulings FROM requests WHERE request = ?", (request,)).fetchone()
            return tuple(json.loads(row[0])) if row else None


def _pointers(connection: Connection, encounter_id: int) -> tuple[int, int]:
    # As text, since SQLite takes no integer past 64 bits.
    row = connection.execute("SELECT step, last_step FROM encounters WHERE id = ?", (str(encounter_id),)).fetchone()
    if not row:
        raise BadInput(f"The campaign has no encounter {encounter_id}.")
    step, last_step = row
    if not (isinstance(step, int) and isinstance(last_step, int) and 0 <= step <= last_step):
        raise Damage(encounter_id)
    return step, last_step


def _insert(connection: Connection, encounter: Encounter) -> Position:
    encounter_id = connection.execute("INSERT INTO encounters DEFAULT VALUES").lastrowid or 0
    position = Position(encounter_id, 0, 0, encounter)
    save_parts(connection, encounter_id, 0, None, encounter)
    _point(connection, position)
    return position


def _make_current(connection: Connection, encounter_id: int) -> None:
    connection.execute(
        "UPDATE encounters SET is_current = (id = :id) WHERE is_current OR id = :id", {"id": encounter_id}
    )


def _point(connection: Connection, now: Position) -> None:
    shown = now.encounter
    listed = (shown.name, shown.rules, shown.phase, shown.round, len(shown.creatures), shown.example)
    connection.execute(
        "UPDATE encounters SET step = ?, last_step = ?, played = ?, "
        "name = ?, rules = ?, phase = ?, round = ?, creatures = ?, example = ? WHERE id = ?",
        (now.step, now.last_step, time.time(), *listed, now.id),
    )


def _drop_steps(connection: Connection, encounter_id: int, after: int) -> None:
    connection.execute("DELETE FROM steps WHERE encounter = ? AND number > ?", (encounter_id, after))
    connection.execute("DELETE FROM parts WHERE encounter = ? AND step > ?", (encounter_id, after))


def _remember(connection: Connection, request: str | None, rulings: tuple[str, ...]) -> None:
    if request:
        row = connection.execute(
            "INSERT INTO requests (request, rulings) VALUES (?, ?)", (request, json.dumps(rulings))
        )
        connection.execute("DELETE FROM requests WHERE id <= ?", ((row.lastrowid or 0) - REQUESTS_REMEMBERED,))
