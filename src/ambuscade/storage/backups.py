"""Copies of a campaign: a few rolling ones beside it, one wherever the GM likes, and the way back from either."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from ambuscade.storage.database import CampaignError, Damage, beside, claimed, explained, read_only

LATEST = 3
DAYS = 4
_STAMP = "%Y-%m-%dT%H%M%S.%fZ"


def backups_of(campaign: Path) -> list[Path]:
    """The rolling backups, newest first."""
    return sorted(beside(campaign, ".backups").glob("????-??-??T??????.??????Z.db"), reverse=True)


def made_at(backup: Path) -> datetime:
    """In local time."""
    return datetime.strptime(backup.stem, _STAMP).replace(tzinfo=UTC).astimezone()


def copy(connection: sqlite3.Connection, target: Path) -> None:
    """The target appears whole or not at all. Every row is read, so damage stops the copy."""
    draft = beside(target, ".part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        connection.execute("VACUUM INTO ?", (str(draft.resolve()),))
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def roll(connection: sqlite3.Connection, campaign: Path) -> Path:
    """Makes a rolling backup, and only then lets old ones go. A busy evening cannot push out last week's."""
    target = beside(campaign, ".backups") / f"{_stamp()}.db"
    target.parent.mkdir(exist_ok=True)
    copy(connection, target)
    backups = backups_of(campaign)
    last_of_each_day = {made_at(backup).date(): backup for backup in reversed(backups)}
    for old in set(backups[LATEST:]).difference(list(last_of_each_day.values())[-DAYS:]):
        old.unlink()
    return target


def restore(campaign: Path, backup: Path) -> Path | None:
    """Puts a backup in the campaign's place. What was there is set aside, and its new name is returned."""
    if not backup.is_file():
        raise CampaignError(f"There is no backup called {backup}. `ambuscade restore` lists them.")
    with claimed(campaign):
        if backup.resolve() == campaign.resolve():
            raise CampaignError(f"{backup} is the campaign itself. `ambuscade restore` lists its backups.")
        with explained(backup):
            source = read_only(backup)
        incoming = beside(campaign, ".restoring")
        with closing(source):
            with explained(backup):
                check_sound(source)
            with explained(campaign):
                copy(source, incoming)
        with explained(campaign):
            aside = aside_name(campaign)
            for ending in ("", "-wal", "-shm", "-journal"):
                if beside(campaign, ending).exists():
                    beside(campaign, ending).rename(beside(aside, ending))
            incoming.replace(campaign)
    return aside if aside.exists() else None


def check_sound(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damage


def aside_name(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem}-replaced-{_stamp()}{campaign.suffix}")


def _stamp() -> str:
    return datetime.now(UTC).strftime(_STAMP)
