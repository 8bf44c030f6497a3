import json
from pathlib import Path

import pytest
from playing import play

from ambuscade import Table
from ambuscade.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AMBUSCADE_CAMPAIGN", "game.db")
    Path("party.csv").write_text("Name,HP,Sneakiness\nWren,27,7\n[red]Bo[/] :smile:,9,1\n", encoding="utf-8")

    def run(*words, status=0):
        assert main(words) == status
        return capsys.readouterr()

    return run


def party():
    with Table.open(campaign="game.db") as table:
        return {member.name: member.hp for member in table.campaign.party()}


def test_import_shows_names_as_text_and_saves(run):
    shown = run("import", "party.csv").out
    assert "[red]Bo[/] :smile:" in shown
    assert "Ignored: the column `Sneakiness`" in shown
    assert party() == {"Wren": 27, "[red]Bo[/] :smile:": 9}


def test_a_dry_run_takes_corrections_and_writes_nothing(run):
    words = ("--dry-run", "--json", "--column", "sneakiness=stealth", "--set", "wren:hp=30")
    wren = json.loads(run("import", "party.csv", *words).out)["creatures"][0]
    assert (wren["stealth"], wren["hp"], wren["ac"], wren["features"]) == (7, 30, None, [])
    assert not Path("game.db").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.csv"], "missing.csv cannot be read"),
        (["--set", "Wern:hp=3"], "`Wern`: there is no such column or creature"),
        (["--set", "hp=3"], "NAME:FIELD=VALUE"),
        (["--column", "Sneakiness=stelth"], "did you mean `stealth`?"),
    ],
)
def test_one_unusable_argument_saves_nothing(run, words, message):
    assert message in run("import", "party.csv", *words, status=2).err
    assert party() == {}


def test_a_bad_row_is_named_and_the_rest_are_saved(run):
    Path("party.csv").write_text("Name,HP\nWren,27\nBo,lots\n", encoding="utf-8")
    assert "skipped Bo: row 3" in run("import", "party.csv").err
    assert party() == {"Wren": 27}


def test_a_level_up_updates_the_character_and_leaves_the_fight_alone(run):
    scene = "creatures: [{name: Wren, side: party, hp: 20}, {name: Orc}]"
    with play(scene, "start", "damage Wren 5", campaign="game.db").table as table:
        fight = table.look().state
    assert "updated" in run("import", "party.csv").out
    assert party()["Wren"] == 22
    with Table.open(campaign="game.db") as table:
        assert table.look().state == fight


def test_bestiary_shows_one_or_lists_several(run):
    assert "Scimitar: +4 to hit; reach 5 ft; 1d6+2 slashing" in run("bestiary", "goblin").out
    assert "Young Red Dragon" in run("bestiary", "red", "dragon").out
    assert "did you mean `Goblin`?" in run("bestiary", "gobln", status=2).err


def test_bestiary_says_when_the_other_edition_stands_in(run):
    answer = json.loads(run("bestiary", "Goblin", "--rules", "dnd2024", "--json").out)
    assert (answer["creatures"][0]["stealth"], answer["assumed"]) == (
        6,
        ["Goblin has the figures of the Goblin Warrior, as 5e 2024 calls it"],
    )


def test_wildcards_are_expanded_where_the_shell_leaves_them(run):
    Path("a [b]").mkdir()
    for name in ("Ann", "Bo"):
        Path(f"a [b]/{name}.csv").write_text(f"Name,HP\n{name},9\n", encoding="utf-8")
    creatures = json.loads(run("import", "a [b]/*.csv", "--dry-run", "--json").out)["creatures"]
    assert [creature["name"] for creature in creatures] == ["Ann", "Bo"]
