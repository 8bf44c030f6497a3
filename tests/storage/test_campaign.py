"""Several encounters, and what carries over between them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playing import Game, play

from ambuscade import AmbuscadeError, Table
from ambuscade.formats.examples import examples
from ambuscade.model.sheet import Sheet

ROAD = """
name: The road
creatures:
  - {name: Wren, side: party, dex: 18, hp: 20}
  - {name: Borin, side: party, hp: 30}
  - {base: Goblin, count: 2}
"""
CAVE = "name: The cave\ncreatures: [{base: Ogre}]"


def then(game, scene):
    game.table.open_scene_text(scene.encode())
    return game


def test_the_party_its_wounds_its_plan_and_the_options_carry_over(tmp_path):
    file = tmp_path / "new folder" / "campaign.db"
    play(ROAD, "damage Wren 6", "plan Borin Wren", "rule stealth_check group", campaign=file).table.close()
    cave = play(CAVE, campaign=file)
    assert list(cave.state["creatures"]) == ["Wren", "Borin", "Ogre"]
    assert (cave["Wren"]["hp"], cave.encounter.named("Wren").sheet.dex) == (14, 18)
    assert [cave.encounter.creatures[number].name for number in cave.encounter.plan] == ["Borin", "Wren"]
    assert cave.encounter.options.stealth_check == "group"
    cave.table.close()


def test_a_scene_that_lists_a_party_uses_only_those_and_they_keep_their_wounds():
    game = then(play(ROAD, "damage Wren 6"), "creatures: [{name: wren, side: party}, {name: Pip, side: party}]")
    assert [(one.name, one.hp) for one in game.encounter.present] == [("wren", 14), ("Pip", None)]
    assert [member.name.title() for member in game.table.campaign.party()] == ["Wren", "Borin", "Pip"]


def test_a_scene_s_options_are_its_own():
    game = then(play(f"options: {{stealth_check: group}}{ROAD}"), CAVE)
    assert game.encounter.options.stealth_check == "individual"


def test_undo_takes_back_what_was_carried_over():
    game = play(ROAD, "damage Wren 6", "rule ties rolloff", "add Pip side=party", "undo", "undo", "undo")
    then(game, CAVE)
    assert (list(game.state["creatures"]), game["Wren"]["hp"]) == (["Wren", "Borin", "Ogre"], 20)
    assert game.encounter.options.ties == "auto"


def test_the_examples_leave_the_party_alone():
    game = play(ROAD)
    before = game.table.campaign.carried()
    for example in examples():
        game.table.open_example(example.name)
        game.do("rule ties rolloff", "damage party 1")
    assert len(game.table.encounters()) > 1
    assert game.table.campaign.carried() == before


def test_a_level_up_leaves_a_fight_alone_and_keeps_the_wounds():
    game = play(ROAD, "start", "damage Wren 6")
    game.table.campaign.keep(party=[Sheet.of({"name": "Wren", "hp": 26})])
    assert game["Wren"]["hp"] == 14
    assert then(game, CAVE)["Wren"]["hp"] == 20


def test_a_renamed_character_keeps_its_wounds_and_its_places():
    game = play(ROAD, "damage Wren 6", "plan Borin Wren", "set Borin name Bo")
    campaign = game.table.campaign
    campaign.rename("wren", "Jenny")
    assert [(member.name, member.hp) for member in campaign.party()] == [("Jenny", 14), ("Bo", 30)]
    assert campaign.plan() == ["Bo", "Jenny"]


def test_a_rest_heals_the_party():
    game = play(ROAD, "damage Wren 6")
    game.table.campaign.rest()
    assert then(game, CAVE)["Wren"]["hp"] == 20


def test_an_earlier_encounter_resumes_with_its_own_history():
    game = play(ROAD, "start", "next")
    road, paused = game.table.encounter_id, game.encounter
    then(game, CAVE).refused("undo")
    assert [(one.name, one.is_current) for one in game.table.encounters()] == [("The cave", True), ("The road", False)]
    game.table.resume(road)
    assert game.encounter == paused
    assert game.do("undo", "undo").state["phase"] == "exploring"


def test_a_duplicate_is_as_it_was_prepared_and_outlives_the_original():
    game = play(ROAD, "add Ogre", "start", "damage Ogre 9", "damage Wren 6")
    road = game.table.encounter_id
    copy = game.table.duplicate(road)
    game.table.delete(road)
    assert game.table.run("next").error == "No encounter is open."
    with pytest.raises(AmbuscadeError, match="no encounter"):
        game.table.resume(road)
    game.table.resume(copy)
    assert (game.encounter.name, game.state["phase"]) == ("The road (copy)", "exploring")
    assert (game["Ogre"]["hp"], game["Wren"]["hp"]) == (59, 14)


def test_a_new_command_takes_the_place_of_those_undone():
    game = play(ROAD, "damage Wren 1", "damage Borin 2", "undo", "undo", "light dim")
    assert game.refused("redo") == "There is nothing to redo."
    assert [step.line for step in game.table.log()] == ["light dim"]
    assert game.table.campaign.history.current().saved.encounter == game.encounter


def test_a_retry_applies_once_even_after_a_restart(tmp_path):
    with play(ROAD, campaign=tmp_path / "campaign.db").table as table:
        first = table.run("damage Wren 3", request_id="a")
    with Table.open(campaign=tmp_path / "campaign.db") as table:
        assert table.has_run("a") and not table.has_run("a", "Wren") and not table.has_run("b")
        again = table.run("damage Wren 3", request_id="a")
        assert (again.ok, again.rulings, Game(table)["Wren"]["hp"]) == (True, first.rulings, 17)


def test_a_seat_cannot_undo_and_is_told_no_rulings():
    game = play(ROAD, "light dim")
    assert game.table.run("undo", seat="Wren").forbidden
    reply = game.do("total stealth Wren=12", seat="Wren")
    assert not reply.rulings and "state" not in reply.as_json()


def test_threads_take_turns():
    game = play(ROAD, "set Borin hp 100")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(game.table.run, ["damage Borin 1"] * 60))
    assert game["Borin"]["hp"] == 40


def test_a_table_on_a_copy_saves_nothing(tmp_path):
    file = tmp_path / "campaign.db"
    with play(ROAD, "damage Wren 6", campaign=file).table as table, Table.open(campaign=file, save=False) as copy:
        assert Game(copy).do("damage Wren 1").state["creatures"]["Wren"]["hp"] == 13
        assert table.campaign.member("Wren").hp == 14


def test_the_log_is_markdown_in_which_names_stay_text():
    log = play("creatures: [{name: <b>Orc*, hp: 9}]", "damage <b>Orc* 2", "light dim", "undo").table.log_as_markdown()
    assert "## Exploring\n\n- **damage \\<b\\>Orc\\* 2**\n  - " in log
    assert "<b>" not in log and "dim" not in log
