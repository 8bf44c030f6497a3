"""A campaign's file: claiming it, checking that it is one, and its faults in plain words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path, PurePath

from filelock import FileLock, Timeout
from pydantic import ValidationError

from ambuscade.model.errors import BadInput
from ambuscade.storage.migrations import FORMAT

APPLICATION_ID = b"AMBU"
RESTORE = "`ambuscade restore` lists the backups that you can go back to."

_DAMAGED = f"is damaged. {RESTORE}"
_UNWRITABLE = "cannot be written to. Make it and its folder writable, or copy it to a folder that is."
_FULL = "could not be saved: the disk is full or failing. Nothing has changed. Free some space and try again."
_FAULTS = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _FULL,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_BUSY: "is in use by another program. Close that, and try again.",
}
_SYSTEM_FAULTS: dict[int | None, str] = {
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _UNWRITABLE),
    **dict.fromkeys((errno.ENOSPC, errno.EFBIG), _FULL),
}


class CampaignError(BadInput):
    """The campaign cannot be read or written. Nothing was changed."""


class Damage(Exception):
    """Something that a sound campaign would hold is missing."""


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turns the faults of a disk or a database into a `CampaignError`."""
    name = path or "The campaign"
    try:
        yield
    except (Damage, ValidationError, JSONDecodeError, UnicodeDecodeError) as error:
        raise CampaignError(f"{name} {_DAMAGED}") from error
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
        raise CampaignError(f"{name} {fault}") from error
    except OSError as error:
        fault = _SYSTEM_FAULTS.get(error.errno) or f"cannot be used: {error.strerror or error}."
        raise CampaignError(f"{name} {fault}") from error


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keeps every other Ambuscade out. The system lets go of the lock if this one is killed."""
    lock = FileLock(beside(path, ".lock"), blocking=False, thread_local=False)
    with explained(path):
        if path.is_dir():
            raise CampaignError(f"{path} is a folder. Name a file for the campaign, such as {path / 'campaign.db'}.")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise CampaignError(
                f"{path} is already open in another Ambuscade. Use that one, or close it first, "
                "or name another file with --campaign."
            ) from None
    try:
        yield
    finally:
        lock.release()


def check_header(path: Path) -> None:
    """Looks without SQLite, which would tidy up another program's database just by opening it."""
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0") or header[68:72] != APPLICATION_ID:
        raise CampaignError(
            f"{path} is not an Ambuscade campaign, and was left as it is. If it once was one, {RESTORE}"
        )
    check_format(path, int.from_bytes(header[60:64]))


def read_only(path: Path) -> sqlite3.Connection:
    """With no write-ahead log nobody has the file open, and `immutable` keeps SQLite from making one."""
    check_header(path)
    mode = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{sqlite_uri(path.resolve())}?{mode}", uri=True, isolation_level=None)


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a network share goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def check_format(path: Path | None, version: int) -> None:
    if version > FORMAT:
        raise CampaignError(
            f"{path} was saved by a newer Ambuscade, and was left as it is. Update Ambuscade to open it."
        )
