"""The campaign's file: opening it safely, transactions, and its faults in plain words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from json import JSONDecodeError
from pathlib import Path
from threading import RLock

from filelock import FileLock, Timeout
from pydantic import ValidationError

from ambuscade.model.errors import BadInput

FORMAT = 1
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
    _check_format(path, int.from_bytes(header[60:64]))


def read_only(path: Path) -> sqlite3.Connection:
    """With no write-ahead log nobody has the file open, and `immutable` keeps SQLite from making one."""
    check_header(path)
    mode = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True, isolation_level=None)


def _check_format(path: Path | None, version: int) -> None:
    if version > FORMAT:
        raise CampaignError(
            f"{path} was saved by a newer Ambuscade, and was left as it is. Update Ambuscade to open it."
        )


class Database:
    """One connection, which threads take in turn. Without a path it lives in memory."""

    def __init__(self, path: Path | None, copy_of: Path | None = None) -> None:
        self.path = path or copy_of
        self.lock = RLock()
        self.is_open = True
        self.changed = False
        self.was_cut_short = False
        with ExitStack() as stack, explained(self.path):
            if path:
                if path.is_file() and path.stat().st_size and not beside(path, ".lock").exists():
                    check_header(path)  # Somebody else's file gets no lock file beside it.
                stack.enter_context(claimed(path))
                self._prepare(path)
            self._connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
            stack.callback(self._connection.close)
            if copy_of and copy_of.exists() and copy_of.stat().st_size:
                with closing(read_only(copy_of)) as original:
                    original.backup(self._connection)
            self._set_up()
            self._cleanup = stack.pop_all()

    def _prepare(self, path: Path) -> None:
        if not path.exists():
            path.touch(mode=0o600)  # It holds the table's access keys.
        if path.stat().st_size:
            check_header(path)
        path.open("ab").close()  # SQLite would open a read-only file, and fail only in mid-play.
        self.was_cut_short = beside(path, "-wal").exists()

    def _set_up(self) -> None:
        connection = self._connection
        connection.execute("PRAGMA synchronous = FULL")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        _check_format(self.path, version)
        if version == 0:
            schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
            marks = f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}; PRAGMA user_version = {FORMAT};"
            connection.executescript(f"BEGIN; {marks}\n{schema}\nCOMMIT;")
        connection.execute("PRAGMA journal_mode = WAL")
        # A large picture swells the write-ahead log; this lets it shrink again.
        connection.execute("PRAGMA journal_size_limit = 8000000")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self.lock, explained(self.path):
            if not self.is_open:
                raise CampaignError("The campaign has been closed.")
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        with self.reading() as connection:
            try:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.commit()
            finally:
                connection.rollback()
            self.changed = True

    def close(self) -> None:
        with self.lock:
            self.is_open = False
            self._cleanup.close()
