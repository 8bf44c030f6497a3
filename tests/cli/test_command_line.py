import json
import subprocess
import sys
from pathlib import Path

import pytest

from ambuscade import Table
from ambuscade.cli import COMMANDS
from ambuscade.model import limits


def replies(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def hit_points(ambuscade, *options):
    return replies(ambuscade("play", "--json", *options))[0]["state"]["creatures"]["Søren"]["hp"]


def test_json_is_a_line_for_the_opening_and_one_for_each_command(ambuscade):
    ran = ambuscade("play", "road.yaml", "--json", typed="\ufeffdamage Søren 3\r\n\r\n  # a remark\r\nstart")
    opening, damage, start = replies(ran)
    assert list(opening) == ["ok", "error", "rulings", "state", "players"]
    assert (ran.status, damage["state"]["creatures"]["Søren"]["hp"], start["state"]["round"]) == (0, 17, 1)


def test_a_refused_line_gives_status_1_and_play_goes_on(ambuscade):
    ran = ambuscade("play", "road", "--json", typed=b"x" * 3 * limits.LINE_LENGTH + b"\n\xff\x00\nstart\n")
    assert (ran.status, [reply["ok"] for reply in replies(ran)]) == (1, [True, False, False, True])
    assert "20,000 characters at most" in replies(ran)[1]["error"]


def test_a_seed_repeats_the_dice(ambuscade):
    first, again, other = (ambuscade("play", "road", "--json", "--seed", seed, typed="start").out for seed in "112")
    assert first == again != other


def test_with_no_scene_the_last_encounter_resumes_and_can_be_undone(ambuscade):
    ambuscade("play", "road", "--json", typed="damage Søren 3")
    assert hit_points(ambuscade) == 17
    ambuscade("play", "--json", typed="undo")
    assert hit_points(ambuscade) == 20


def test_an_earlier_encounter_resumes_by_its_number(ambuscade):
    ambuscade("play", "road", "--json", typed="start")
    ambuscade("play", "road", "--json")
    _, newer, older, *_ = ambuscade("encounters").out.splitlines()
    assert newer.startswith("2") and "(current)" in newer and "Fight, round 1" in older
    assert replies(ambuscade("play", "--json", "--encounter", "1"))[0]["state"]["phase"] == "combat"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play"], "There is no encounter to resume"),
        (["play", "manr"], "did you mean `manor`?"),
        (["play", "slip.yaml"], "slip.yaml, line 2: `stelth`: did you mean `stealth`?"),
        (["play", "--encounter", "9" * 30], "has no encounter"),
        (["play", "road", "--seed", "x"], "`ambuscade play --help` lists the options"),
        (["play", "road", "--campaign", "road.yaml"], "is not an Ambuscade campaign"),
        (["plya"], "did you mean `play`?"),
        (["road.yaml"], "use `ambuscade serve road.yaml`"),
        (["--port", "70000"], "--port"),
        (["backup"], "There is no campaign at"),
        (["restore", "3"], "There is no backup called 3"),
        (["export", "template", "road.yaml"], "road.yaml already exists"),
        (["export", "template", "nowhere/party.csv"], "could not be saved"),
    ],
)
def test_unusable_input_gives_status_2_and_a_message(ambuscade, arguments, message):
    Path("slip.yaml").write_text("creatures:\n- {name: Ann, stelth: 3}", "utf-8")
    ran = ambuscade(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(ambuscade, command):
    assert f"\n  {command} " in ambuscade("--help").out
    assert f"Usage: ambuscade {command}" in ambuscade(command, "--help").out


def test_advice_names_the_command_that_started_it(ambuscade, monkeypatch):
    monkeypatch.setenv("AMBUSCADE_COMMAND", "python3 run.py")
    assert "`python3 run.py examples`" in ambuscade("play").err
    assert "`python3 run.py serve NAME`" in ambuscade("examples").out


def test_help_loads_no_models():
    code = "import sys; from ambuscade.cli import main; main(['-h']); main(['play', '-h']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "ambuscade.cli.play" in loaded and not {"pydantic", "numpy", "fastapi"} & set(loaded)


def test_the_examples_are_listed_with_the_demo_first(ambuscade):
    assert ambuscade("examples").out.splitlines()[1].startswith("manor ")


def test_exports(ambuscade):
    ambuscade("play", "road", "--json", typed="damage Søren 3")
    assert [ambuscade("export", what).status for what in ("scene", "log", "party", "template")] == [0] * 4
    assert hit_points(ambuscade, "the-road.yaml", "--campaign", "other.db") == 17
    assert "- **damage Søren 3**" in Path("the-road.md").read_text("utf-8")
    assert "Søren" in Path("party.csv").read_text("utf-8")
    assert Path("party-template.csv").read_text("utf-8-sig").startswith('"Name",')


def test_a_backup_can_be_made_in_mid_play_and_restored(ambuscade):
    mine = ("--campaign", "mine.db")
    with Table.open("road.yaml", campaign="mine.db") as table:
        table.run("damage Søren 3")
        assert ambuscade("backup", "copy.db", *mine).status == 0
        assert "already exists" in ambuscade("backup", "copy.db", *mine).err
        assert "already open" in ambuscade("restore", "copy.db", *mine).err
        table.run("damage Søren 3")
    assert "What was there is now" in ambuscade("restore", "copy.db", *mine).out
    assert hit_points(ambuscade, *mine) == 17
    assert ambuscade("restore", *mine).out.splitlines()[1].startswith("1 ")
    ambuscade("restore", "1", *mine)
    assert hit_points(ambuscade, *mine) == 14


def test_rehearsing_a_fight(ambuscade):
    ran = ambuscade("rehearse", "road.yaml", "--fight", "--runs", "4", "--json")
    starts = json.loads(ran.out)["starts"]
    assert list(starts) == ["open", "surprise", "ambush", "ambushed"]
    assert all(list(one[figure]) == ["value", "low", "high"] for one in starts.values() for figure in ("win", "rounds"))
    ran = ambuscade("rehearse", "road.yaml", "--fight", "--runs", "2", "--start", "Ambush", "--sample")
    assert all(words in ran.out for words in ("Søren has no attacks", "The party ambushes", "Round 1."))
    assert "add `--fight`" in ambuscade("rehearse", "road.yaml", "--start", "open").err
