"""Numbered migrations, each leading from one saved format to the next.

They work on raw JSON and import no models: the models will change again, and a migration must not.
"""

from sqlite3 import Connection

from ambuscade.storage.migrations import to_format_2

MIGRATIONS = {2: to_format_2.migrate}
FORMAT = max(MIGRATIONS)


def migrate(connection: Connection, saved_format: int) -> None:
    """One transaction for them all, so that a kill at any moment leaves the old campaign or the new one."""
    try:
        connection.execute("BEGIN IMMEDIATE")
        for number in range(saved_format + 1, FORMAT + 1):
            MIGRATIONS[number](connection)
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        connection.commit()
    finally:
        connection.rollback()
