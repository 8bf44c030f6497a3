"""A campaign that any release saved opens in every later one."""

import shutil
from io import BytesIO

import pytest
from PIL import Image
from playing import Game
from storage.saved_format import FROZEN, shape

from ambuscade import Table
from ambuscade.storage.migrations import FORMAT


@pytest.mark.skipif(not (FROZEN / f"format-{FORMAT}.db").exists(), reason="this format is not frozen yet")
def test_what_is_saved_has_not_changed_shape():
    advice = (
        "Campaigns in the frozen format would no longer open. Raise FORMAT in storage/database.py, "
        "migrate older files in `Database._set_up`, and run tests/storage/saved_format.py."
    )
    assert shape() == (FROZEN / f"format-{FORMAT}.txt").read_text("utf-8").splitlines(), advice


@pytest.mark.parametrize("number", [int(file.stem.removeprefix("format-")) for file in FROZEN.glob("*.db")])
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
