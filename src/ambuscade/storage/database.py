"""The campaign's database: opening it, bringing it up to the present format, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import RLock

from ambuscade.storage import backups
from ambuscade.storage.files import (
    APPLICATION_ID,
    CampaignError,
    Damage,
    beside,
    check_format,
    check_header,
    claimed,
    explained,
    read_only,
)
from ambuscade.storage.migrations import FORMAT, migrate


class Database:
    """One connection, which threads take in turn. Without a path it lives in memory."""

    def __init__(self, path: Path | None, copy_of: Path | None = None) -> None:
        self.path = path or copy_of
        self.lock = RLock()
        self.is_open = True
        self.commits = 0
        self.was_cut_short = False
        with ExitStack() as stack, explained(self.path):
            if path:
                if path.is_file() and path.stat().st_size and not beside(path, ".lock").exists():
                    check_header(path)  # Somebody else's file gets no lock file beside it.
                stack.enter_context(claimed(path))
                self._prepare(path)
            # A database with an empty name is a temporary one, which goes to disk only if it is large.
            place = path or ("" if copy_of else ":memory:")
            self._connection = sqlite3.connect(place, isolation_level=None, check_same_thread=False)
            stack.callback(self._connection.close)
            if copy_of and copy_of.exists() and copy_of.stat().st_size:
                with closing(read_only(copy_of)) as original:
                    original.backup(self._connection)
            self._set_up(path)
            self._cleanup = stack.pop_all()

    def _prepare(self, path: Path) -> None:
        if not path.exists():
            path.touch(mode=0o600)  # It holds the table's access keys.
        if path.stat().st_size:
            check_header(path)
        path.open("ab").close()  # SQLite would open a read-only file, and fail only in mid-play.
        self.was_cut_short = beside(path, "-wal").exists()
        backups.sweep(path)

    def _set_up(self, path: Path | None) -> None:
        connection = self._connection
        connection.execute("PRAGMA synchronous = FULL")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        check_format(self.path, version)
        if version == 0:
            schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
            marks = f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}; PRAGMA user_version = {FORMAT};"
            connection.executescript(f"BEGIN; {marks}\n{schema}\nCOMMIT;")
        elif version < FORMAT:
            if path:
                backups.roll(connection, path, "updating")
            try:
                migrate(connection, version)
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                raise Damage from error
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
        """One transaction: all of it is on disk when the block ends, or none of it. They can be nested."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            try:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.commit()
            finally:
                connection.rollback()
            self.commits += 1

    def close(self) -> None:
        with self.lock:
            self.is_open = False
            self._cleanup.close()
