import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playing import play

from ambuscade.formats.roll20 import mod_script, roll20_line

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
SCENE = """
options: {identical: separate}
creatures:
  - {name: Wren, side: party}
  - {name: Goblin, count: 2}
  - {name: Spy, secret: true, passive_perception: 40}
"""
ROLLS = "total initiative Wren=20 Goblin1=15 Spy=12 Goblin2=5"
AMBUSH = ("total stealth Wren=25", "sneak Wren", ROLLS, "start")


def line_after(*commands, scene=SCENE):
    return roll20_line(play(scene, *commands).encounter)


def paste(*messages, **tokens):
    game = {
        "script": mod_script(),
        "messages": [{"content": one} if isinstance(one, str) else one for one in messages],
        "tokens": [{"_id": id_, **({"name": one} if isinstance(one, str) else one)} for id_, one in tokens.items()],
    }
    stand_in = Path(__file__).with_name("roll20_stand_in.js")
    done = subprocess.run(["node", stand_in], input=json.dumps(game), capture_output=True, encoding="utf-8", check=True)
    return json.loads(done.stdout)


def rows(game):
    return [(row["id"], row["pr"], row["custom"]) for row in game["order"]]


def test_the_line_holds_nothing_of_a_hidden_creature():
    assert line_after(*AMBUSH) == "!ambuscade 1 Wren,Wren,20, Goblin%201,Goblin%201,15,s Goblin%202,Goblin%202,5,s end"


@needs_node
def test_tokens_are_found_by_name_and_the_rest_are_text_rows():
    game = paste(line_after(*AMBUSH), w="wren", g="Goblin 1", s="Spy", far={"name": "Goblin 2", "_pageid": "other"})
    assert rows(game) == [("w", 20, ""), ("g", 15, ""), ("-1", 5, "Goblin 2 (surprised)")]
    assert game["markers"] == {"w": "", "g": "screaming", "s": "", "far": ""}
    assert game["chat"] == ["/w gm The turn order is set. These have no token here, and are text rows: Goblin 2."]


@needs_node
def test_tokens_with_one_name_are_dealt_out_and_the_current_turn_is_on_top():
    game = paste(line_after(ROLLS, "start", "next"), w="Wren", a="Goblin", b="Goblin")
    assert [row["id"] for row in game["order"]] == ["a", "b", "w"]


@needs_node
def test_only_its_own_markers_are_taken_off():
    game = paste(line_after(*AMBUSH), line_after(), g={"name": "Goblin 1", "statusmarkers": "red@2"})
    assert (game["markers"], game["order"]) == ({"g": "red@2"}, [])


@needs_node
def test_the_flat_footed_are_marked():
    game = paste(line_after(ROLLS, "start", scene="rules: pf1" + SCENE), g="Goblin 2")
    assert "broken-shield" in game["markers"]["g"]


@needs_node
def test_a_player_or_a_damaged_line_changes_nothing():
    line = line_after(*AMBUSH)
    game = paste({"content": line, "playerid": "wren"}, line[:-12], line.replace("%20", "%"), w="Wren")
    assert game["order"] is None
    assert ["not whole" in text for text in game["chat"]] == [True, True]


@needs_node
def test_chat_finds_nothing_to_expand_in_a_name():
    line = line_after("start", scene="creatures: [{name: '[[1d6]] @{a} ?{b} <i>,é', side: party}, {name: Orc}]")
    game = paste(line, o="Orc")
    assert not re.search(r"[\[{<]", line + game["chat"][0])
    assert "[[1d6]] @{a} ?{b} ‹i›,é" in [row["custom"] for row in game["order"]]
