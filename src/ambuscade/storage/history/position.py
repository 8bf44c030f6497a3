"""Where an encounter stands in its history, and the rows that say so."""

import time
from dataclasses import dataclass, field
from datetime import datetime
from sqlite3 import Connection

from pydantic import TypeAdapter

from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import BadInput
from ambuscade.model.fight import Phase
from ambuscade.model.options import RulesId
from ambuscade.storage.files import Damage
from ambuscade.storage.history.dice_ahead import DiceAhead
from ambuscade.storage.history.parts import Snapshot, load_parts

_ROLLS = TypeAdapter(DiceAhead)


@dataclass(frozen=True)
class Position:
    """An encounter at one step of its history. The steps after it, up to `last_step`, can be redone."""

    id: int
    step: int
    last_step: int
    saved: Snapshot
    ahead: DiceAhead = field(default_factory=DiceAhead)
    """The dice that players have typed since the last step."""
    drafts: int = 0
    """The steps of an open preview. They are stored after `last_step`, and become one step or none."""
    draft: Encounter | None = None

    @property
    def undone(self) -> range:
        return range(self.step + 1, self.last_step + 1)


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


def pointers(connection: Connection, encounter_id: int) -> tuple[int, int, int]:
    """Its step, its last step and its drafts."""
    # As text, since SQLite takes no integer past 64 bits.
    query = "SELECT step, last_step, drafts FROM encounters WHERE id = ?"
    row = connection.execute(query, (str(encounter_id),)).fetchone()
    if not row:
        raise BadInput(f"The campaign has no encounter {encounter_id}.")
    step, last_step, drafts = row
    if not (all(isinstance(number, int) and number >= 0 for number in row) and step <= last_step):
        raise Damage(encounter_id)
    return step, last_step, drafts


def load_position(connection: Connection, encounter_id: int) -> Position:
    step, last_step, drafts = pointers(connection, encounter_id)
    (ahead,) = connection.execute("SELECT ahead FROM encounters WHERE id = ?", (encounter_id,)).fetchone()
    undone = range(step + 1, last_step + 1)
    draft = load_parts(connection, encounter_id, last_step + drafts, {}, undone).encounter if drafts else None
    saved = load_parts(connection, encounter_id, step, {})
    return Position(encounter_id, step, last_step, saved, _ROLLS.validate_json(ahead), drafts, draft)


def point(connection: Connection, now: Position) -> None:
    shown = now.saved.encounter
    listed = (shown.name, shown.rules, shown.phase, shown.round, len(shown.creatures), shown.briefing.example)
    connection.execute(
        "UPDATE encounters SET step = ?, last_step = ?, drafts = ?, ahead = ?, played = ?, "
        "name = ?, rules = ?, phase = ?, round = ?, creatures = ?, example = ? WHERE id = ?",
        (now.step, now.last_step, now.drafts, _ROLLS.dump_json(now.ahead), time.time(), *listed, now.id),
    )


def drop_steps(connection: Connection, encounter_id: int, after: int) -> None:
    connection.execute("DELETE FROM steps WHERE encounter = ? AND number > ?", (encounter_id, after))
    connection.execute("DELETE FROM parts WHERE encounter = ? AND step > ?", (encounter_id, after))


def drop_previews(connection: Connection) -> None:
    """A change to the party or the options makes every open preview stale."""
    for encounter_id, last_step in connection.execute("SELECT id, last_step FROM encounters WHERE drafts").fetchall():
        drop_steps(connection, encounter_id, last_step)
        connection.execute("UPDATE encounters SET drafts = 0 WHERE id = ?", (encounter_id,))
