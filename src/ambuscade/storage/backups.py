"""Copies of a campaign: a few rolling ones beside it, one wherever the GM likes, and the way back from either."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from ambuscade.storage.files import CampaignError, Damage, beside, claimed, explained, read_only

LATEST = 3
DAYS = 4
DAYS_AFTER_DELETING = 30
Occasion = Literal["", "deleting", "updating"]
OCCASIONS: dict[str, str] = {"deleting": "before an encounter was deleted", "updating": "before Ambuscade was updated"}
_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_UNFINISHED = ".ambuscade.part"
_ABANDONED_SECONDS = 600
_JOURNALS = ("-wal", "-shm", "-journal")


def backups_of(campaign: Path) -> list[Path]:
    """The backups that Ambuscade made by itself, newest first."""
    folder, stamp = beside(campaign, ".backups"), "????-??-??T??????.??????Z"
    endings = ("", *(f"-{occasion}" for occasion in OCCASIONS))
    return sorted((file for ending in endings for file in folder.glob(f"{stamp}{ending}.db")), reverse=True)


def made_at(backup: Path) -> datetime:
    """In local time."""
    return datetime.strptime(backup.stem.partition("Z")[0] + "Z", _STAMP).replace(tzinfo=UTC).astimezone()


def occasion_of(backup: Path) -> str:
    return backup.stem.partition("Z-")[2]


def described(backup: Path) -> str:
    """Why it was made, unless it is an ordinary one."""
    return OCCASIONS.get(occasion_of(backup), "")


def copy(connection: sqlite3.Connection, target: Path) -> None:
    """The target appears whole or not at all. Every row is read, so damage stops the copy."""
    _sweep(target.parent, f"*{_UNFINISHED}*", _ABANDONED_SECONDS)
    draft = beside(target, _UNFINISHED)
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        connection.execute("VACUUM INTO ?", (str(draft.resolve()),))
        _put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _put_in_place(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def sweep(campaign: Path) -> None:
    """Deletes what a killed backup or restore left behind. Only whoever has claimed the campaign may call it."""
    _sweep(beside(campaign, ".backups"), "*.part*", 0)
    _sweep(campaign.parent, f"*{_UNFINISHED}*", _ABANDONED_SECONDS)
    for ending in (".restoring", ".restoring.part", f".restoring{_UNFINISHED}"):
        with suppress(OSError):
            beside(campaign, ending).unlink()


def _sweep(folder: Path, pattern: str, seconds: int) -> None:
    for file in folder.glob(pattern):
        with suppress(OSError):
            if not seconds or time.time() - file.stat().st_mtime > seconds:
                file.unlink()


def roll(connection: sqlite3.Connection, campaign: Path, occasion: Occasion = "") -> Path:
    """Makes a backup beside the campaign, and only then lets old ones go."""
    target = beside(campaign, ".backups") / f"{_stamp()}{'-' * bool(occasion)}{occasion}.db"
    target.parent.mkdir(exist_ok=True)
    copy(connection, target)
    for old in _no_longer_kept(backups_of(campaign)):
        old.unlink()
    return target


def _no_longer_kept(backups: list[Path]) -> set[Path]:
    """A busy evening pushes out neither last week's backup nor one that was made for an occasion."""
    rolling = [backup for backup in backups if not occasion_of(backup)]
    last_of_each_day = {made_at(backup).date(): backup for backup in reversed(rolling)}
    expiry = datetime.now(UTC) - timedelta(DAYS_AFTER_DELETING)
    expired = {backup for backup in backups if occasion_of(backup) == "deleting" and made_at(backup) < expiry}
    return expired | set(rolling[LATEST:]).difference(list(last_of_each_day.values())[-DAYS:])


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
            aside = _set_aside(campaign) if campaign.exists() else None
            for ending in _JOURNALS:
                beside(campaign, ending).unlink(missing_ok=True)
            incoming.replace(campaign)
    return aside


def _set_aside(campaign: Path) -> Path:
    """Copies it, so that there is a campaign under its own name at every moment. It may be damaged."""
    aside = aside_name(campaign)
    for ending in (*_JOURNALS, ""):
        if beside(campaign, ending).exists():
            draft = Path(shutil.copy(beside(campaign, ending), beside(aside, ending + _UNFINISHED)))
            draft.chmod(0o600)
            _put_in_place(draft, beside(aside, ending))
    if beside(campaign, "-wal").exists():
        # Its latest steps go into the file itself before their log is deleted.
        with suppress(sqlite3.Error), closing(sqlite3.connect(campaign)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return aside


def check_sound(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Damage


def aside_name(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.stem}-replaced-{_stamp()}{campaign.suffix}")


def _stamp() -> str:
    return datetime.now(UTC).strftime(_STAMP)
