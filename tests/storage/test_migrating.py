"""A campaign of an older format is brought up to date, whole or not at all."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playing import Game
from storage.saved_format import FROZEN

from ambuscade import AmbuscadeError, Table
from ambuscade.storage import backups, migrations
from ambuscade.storage.database import Database

OLD = FROZEN / "format-1.db"


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(OLD, tmp_path / "campaign.db"))


def contents(file):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def test_a_migration_imports_no_models():
    for source in Path(migrations.__file__).parent.glob("*.py"):
        for module in re.findall(r"^\s*(?:from|import) (ambuscade\S*)", source.read_text("utf-8"), re.MULTILINE):
            assert module.startswith("ambuscade.storage.migrations"), source.name


def test_the_old_campaign_is_backed_up_first_and_that_backup_stays(file):
    for _ in range(5):
        with Table.open(campaign=file) as table:
            Game(table).do("next")
    assert contents(backups.backups_of(file)[-1]) == contents(OLD)
    assert contents(file)[0] == migrations.FORMAT


def test_a_copy_is_migrated_and_the_file_left_alone(file):
    with Table.open(campaign=file, save=False) as table:
        assert Game(table).do("next").state["turn"] == "Borin"
    assert [one.read_bytes() for one in file.parent.iterdir()] == [OLD.read_bytes()]


def test_an_old_backup_is_restored_and_uploaded(tmp_path):
    backups.restore(tmp_path / "restored.db", OLD)
    with Table.open(campaign=tmp_path / "restored.db") as restored, Table.open(campaign=tmp_path / "new.db") as table:
        table.restore(OLD.read_bytes())
        assert table.encounter == restored.encounter
        assert Game(table).do("next").state["turn"] == "Borin"
    assert contents(tmp_path / "new.db")[0] == migrations.FORMAT


def test_a_damaged_old_campaign_is_left_as_it_is(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("""UPDATE parts SET value = replace(value, '"wounds":6', '"wounds":7')""")
    before = contents(file)
    with pytest.raises(AmbuscadeError, match="is damaged"):
        Table.open(campaign=file)
    assert contents(file) == before


def killed_at(moment, act):
    """Runs `act` in a process that dies, with no tidying up, at its Nth SQL statement or change to a folder."""
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 9
    left, connect = iter(range(moment)), sqlite3.connect

    def tick(*_):
        if next(left, None) is None:
            os._exit(9)

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA cache_size = 1")  # So that unfinished work reaches the disk.
        connection.set_trace_callback(tick)
        return connection

    try:
        sqlite3.connect = watched
        for name in ("replace", "rename", "unlink"):
            setattr(os, name, lambda *paths, real=getattr(os, name), **options: (tick(), real(*paths, **options)))  # noqa: B008
        act()
    finally:
        os._exit(0)


needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot fork")


@needs_fork
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_kill_at_any_moment_leaves_the_old_campaign_or_the_new_one(tmp_path, journal):
    def fresh(name):
        file = Path(shutil.copy(OLD, tmp_path / f"{name}.db"))
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(f"PRAGMA journal_mode = {journal}")
        return file

    Database(whole := fresh("whole")).close()
    old, new, formats = contents(OLD), contents(whole), []
    while len(formats) < 300 and migrations.FORMAT not in formats:
        file = fresh(len(formats))
        killed_at(11 * len(formats), lambda file=file: Database(file))
        left = contents(file)
        assert left in (old, new)
        formats.append(left[0])
        Database(file).close()
        assert contents(file) == new
    assert formats.count(1) > 15 and formats[-1] == migrations.FORMAT
    assert not list(tmp_path.rglob("*.part*"))


@needs_fork
def test_a_kill_at_any_moment_of_a_restore_leaves_a_campaign(tmp_path):
    def played_and_cut_short():
        Game(Table.open(campaign=file)).do("damage Wren 1")

    (tmp_path / "0").mkdir()
    file = Path(shutil.copy(OLD, tmp_path / "0" / "campaign.db"))
    killed_at(10**9, played_and_cut_short)
    seen, moment, was_killed = set(), 0, True
    while was_killed:
        moment += 1
        file = shutil.copytree(tmp_path / "0", tmp_path / str(moment)) / "campaign.db"
        was_killed = killed_at(moment * 2, lambda file=file: backups.restore(file, OLD))
        with Table.open(campaign=file, save=False) as table:
            seen.add(table.campaign.member("Wren").hp)
    assert seen == {13, 14}
