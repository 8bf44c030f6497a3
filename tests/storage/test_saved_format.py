"""A campaign that any release saved opens in every later one."""

import json
import shutil
from io import BytesIO

import pytest
from PIL import Image
from playing import Game
from storage.saved_format import FROZEN, outline, shape

from ambuscade import Table
from ambuscade.storage.migrations import FORMAT


@pytest.mark.skipif(not (FROZEN / f"format-{FORMAT}.db").exists(), reason="this format is not frozen yet")
def test_what_is_saved_has_not_changed_shape():
    advice = (
        "Campaigns in the frozen format would no longer open. Add a migration to storage/migrations, "
        "and run tests/storage/saved_format.py."
    )
    assert shape() == (FROZEN / f"format-{FORMAT}.txt").read_text("utf-8").splitlines(), advice


@pytest.mark.parametrize("number", [int(file.stem.removeprefix("format-")) for file in FROZEN.glob("format-*.db")])
def test_a_frozen_campaign_opens_and_plays_on(number, tmp_path):
    with Table.open(campaign=shutil.copy(FROZEN / f"format-{number}.db", tmp_path)) as table:
        game, campaign = Game(table), table.campaign
        assert [(member.name, member.hp) for member in campaign.party()] == [("Wren", 14), ("Borin", 30)]
        assert (campaign.plan(), campaign.options().ties) == (["Borin", "Wren"], "rolloff")
        assert (campaign.creature("Troll").hp, campaign.setting("motto")) == (50, "Tread softly")
        assert table.has_run("The road: next")

        assert (game.state["order"], game.state["turn"]) == (["Wren", "Troll", "Borin"], "Troll")
        assert (game["Troll"]["hp"], game["Troll"]["conditions"]) == (50, ["poisoned"])
        assert game.do("redo").state["creatures"]["Troll"]["hp"] == 41
        assert game.do("next", "next").state["round"] == 2
        assert table.log()[1].line == "start"
        game.do(*["undo"] * 9)
        assert (game.state["phase"], campaign.member("Wren").hp) == ("exploring", 20)

        table.resume(1)
        yard = game.encounter
        assert (yard.name, yard.phase, yard.features["sure-footed"].bonus) == ("The yard", "stealth", 2)
        assert yard.fixtures.open == set(yard.map.doors) == {(4, 2, 4, 3)}
        assert Image.open(BytesIO(campaign.picture(yard.map.picture))).size == (80, 40)
        assert game.do("next").state["turn"] == "Borin"


@pytest.mark.parametrize("file", sorted(FROZEN.glob("evening-*.db")), ids=lambda file: file.stem)
def test_a_frozen_evening_is_undone_to_its_first_step_and_its_waiting_command_finishes(file):
    steps = [json.loads(line) for line in file.with_suffix(".jsonl").read_text("utf-8").splitlines()]
    with Table.open(campaign=file, save=False) as table:
        game = Game(table)
        for step in reversed(steps[1:]):
            assert outline(table) == step
            game.do("undo")
        assert (outline(table), table.can_undo) == (steps[0], False)
        game.do(*["redo"] * (len(steps) - 1))
        assert outline(table) == steps[-1]
        assert table.encounter.pending and not game.do("roll").encounter.pending


def test_format_1_s_concentration_still_ends_its_effects():
    with Table.open(campaign=FROZEN / "evening-1.db", save=False) as table:
        game = Game(table)
        assert game["Wren"]["conditions"] == ["blessed"]
        game.do("roll", "clear Borin concentrating")
        assert game["Wren"]["conditions"] == []
