"""Each fault of the campaign's file gets a clear message, and harms nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path, PureWindowsPath
from random import Random
from tempfile import TemporaryDirectory

import pytest
from playing import Game, play

from ambuscade import AmbuscadeError, Table
from ambuscade.storage import backups
from ambuscade.storage.files import sqlite_uri
from ambuscade.storage.migrations import FORMAT

SCENE = "creatures: [{name: Wren, side: party, hp: 2000}, {base: Goblin, count: 3}]"
NOBODY = 65534
needs_posix = pytest.mark.skipif(os.name != "posix", reason="Windows has neither permission bits nor size limits")


@pytest.fixture
def file(tmp_path):
    play(SCENE, "damage Wren 5", campaign=tmp_path / "campaign.db").table.close()
    return tmp_path / "campaign.db"


def wounds(file):
    with Table.open(campaign=file) as table:
        return table.encounter.named("Wren").health.wounds


def refusal(file):
    before = file.read_bytes()
    with pytest.raises(AmbuscadeError) as caught:
        Table.open(campaign=file)
    assert file.read_bytes() == before
    assert file.name in str(caught.value)
    return str(caught.value)


def execute(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(statement)


def test_a_file_that_is_no_campaign(tmp_path):
    (tmp_path / "notes.txt").write_text("The butler did it.", "utf-8")
    execute(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    for name in ("notes.txt", "other.db"):
        assert "is not an Ambuscade campaign" in refusal(tmp_path / name)
    with pytest.raises(AmbuscadeError, match="is a folder"):
        Table.open(campaign=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.txt", "other.db"]


def test_a_campaign_from_a_newer_version(file):
    execute(file, f"PRAGMA user_version = {FORMAT + 1}")
    assert "saved by a newer Ambuscade" in refusal(file)


def test_a_campaign_that_is_open_in_another_process(file):
    with Table.open(campaign=file) as table:
        command = [sys.executable, "-m", "ambuscade", "play", "--campaign", file]
        other = subprocess.run(command, input="", capture_output=True, encoding="utf-8")
        assert other.returncode == 2 and "already open in another Ambuscade" in other.stderr
        Game(table).do("damage Wren 1")
    assert wounds(file) == 6


@pytest.mark.parametrize(
    "statement",
    [
        None,
        "DELETE FROM parts WHERE name = 'roster'",
        "UPDATE parts SET value = '[1' WHERE name = 'creature/1'",
        """UPDATE parts SET value = replace(value, '"wounds":5', '"wounds":7')""",
        "UPDATE blobs SET data = replace(data, '2000', '2001')",
    ],
)
def test_a_damaged_campaign_points_to_its_backups_which_restore_it(file, statement):
    if statement:
        execute(file, statement)
    else:
        os.truncate(file, 9000)
    damaged = file.read_bytes()
    assert "is damaged. `ambuscade restore`" in refusal(file)
    aside = backups.restore(file, backups.backups_of(file)[0])
    assert (wounds(file), aside.read_bytes()) == (5, damaged)


def test_damage_anywhere_is_never_a_traceback(file):
    sound, dice, refused = file.read_bytes(), Random(1), 0
    filled = [place for place, byte in enumerate(sound) if byte]
    for attempt in range(100):
        place = dice.choice(filled)
        copy = file.with_name(f"{attempt}.db")
        copy.write_bytes((sound[:place] + dice.randbytes(8) + sound[place + 8 :])[: len(sound)])
        try:
            with Table.open(campaign=copy, save=False) as table:
                table.encounters(), table.log(), table.campaign.carried(), table.run("undo").as_json()
        except AmbuscadeError:
            refused += 1
    assert refused > 30


def test_a_damaged_backup_replaces_nothing(file):
    (backup,) = backups.backups_of(file)
    os.truncate(backup, 9000)
    with pytest.raises(AmbuscadeError, match="is damaged"):
        backups.restore(file, backup)
    assert wounds(file) == 5


def test_an_open_campaign_takes_an_uploaded_backup_and_keeps_its_keys(file):
    with Table.open(campaign=file) as table:
        backup = table.campaign.as_bytes()
        Game(table).do("damage Wren 10")
        table.campaign.set_setting("key", "new")
        for wrong, reason in ((b"", "is not an Ambuscade campaign"), (backup[:9000], "is damaged")):
            with pytest.raises(AmbuscadeError, match=f"^That file {reason}. The campaign is as it was"):
                table.restore(wrong)
        aside = table.restore(backup)
        assert table.campaign.setting("key") == "new"
        Game(table).do("damage Wren 1")
    assert (wounds(file), wounds(aside)) == (6, 15)


def test_backups_keep_the_latest_three_and_one_from_each_of_four_days(file):
    (backup,) = backups.backups_of(file)
    for day in range(1, 7):
        for minute in (1, 2):
            shutil.copy(backup, backup.with_name(f"2020-01-0{day}T12{minute:02}00.000000Z.db"))
    for _ in range(4):
        play(SCENE, campaign=file).table.close()
    kept = backups.backups_of(file)
    assert [backups.made_at(one).date() > date(2021, 1, 1) for one in kept] == [True] * 3 + [False] * 3
    assert [one.name[8:15] for one in kept[3:]] == ["06T1202", "05T1202", "04T1202"]


def test_the_backup_before_a_delete_is_not_pushed_out(file):
    with Table.open(campaign=file) as table:
        for number in [table.duplicate(1) for _ in range(4)]:
            table.delete(number)
    for _ in range(4):
        play(SCENE, campaign=file).table.close()
    (before,) = [backup for backup in backups.backups_of(file) if backups.occasion_of(backup) == "deleting"]
    with Table.open(campaign=before, save=False) as table:
        assert len(table.encounters()) == 5


def test_what_a_killed_backup_left_is_cleared_away(file):
    left = [backups.backups_of(file)[0].with_name("2020.db.part"), file.with_name("campaign.db.restoring")]
    for one in left:
        one.touch()
    assert wounds(file) == 5
    assert not any(one.exists() for one in left)


def test_sqlite_takes_the_address_of_a_network_share():
    assert sqlite_uri(PureWindowsPath(r"\\nas\games\a #1.db")) == "file:////nas/games/a%20%231.db"
    assert sqlite_uri(PureWindowsPath(r"C:\games\a.db")) == "file:///C:/games/a.db"


def test_a_killed_table_loses_nothing_and_leaves_no_lock(file):
    command = [sys.executable, "-m", "ambuscade", "play", "--json", "--campaign", file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as table:
        table.stdin.write(b"damage Wren 2\n")
        table.stdout.readline(), table.stdout.readline()
        table.kill()
    assert wounds(file) == 7
    assert wounds(backups.backups_of(file)[0]) == 7


@contextmanager
def disk_of(size):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@needs_posix
def test_a_full_disk_refuses_the_command_and_play_goes_on_once_there_is_room(file):
    with Table.open(campaign=file) as table:
        with disk_of(200_000):
            replies = [table.run("damage Wren 1") for _ in range(40)]
        saved = sum(reply.ok for reply in replies)
        assert 0 < saved < 40
        assert replies[-1].unsaved and "the disk is full" in replies[-1].error
        assert table.encounter.named("Wren").health.wounds == 5 + saved
        Game(table).do("damage Wren 100")
    assert wounds(file) == 105 + saved


@needs_posix
def test_a_full_disk_leaves_no_half_of_a_backup(file):
    with Table.open(campaign=file) as table, disk_of(9000), pytest.raises(AmbuscadeError, match="the disk is full"):
        table.campaign.back_up(file.with_name("copy.db"))
    assert not list(file.parent.glob("copy*"))


@needs_posix
def test_with_no_room_for_its_backup_a_delete_waits_for_the_word(file):
    with Table.open(campaign=file) as table:
        with disk_of(9000), pytest.raises(AmbuscadeError, match="No backup could be made, so nothing was deleted"):
            table.delete(1)
        assert table.has_encounter
        table.delete(1, without_backup=True)
        assert not table.encounters()


@contextmanager
def unprivileged():
    """Root ignores permissions."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@needs_posix
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)], ids=["folder", "file"])
def test_a_read_only_campaign_is_refused_but_can_be_read(file, folder_mode, file_mode):
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copy(file, folder))
        copy.chmod(file_mode)
        copy.parent.chmod(folder_mode)
        with unprivileged():
            assert "cannot be written to" in refusal(copy)
            with Table.open(campaign=copy, save=False) as table:
                assert table.encounter.named("Wren").health.wounds == 5
