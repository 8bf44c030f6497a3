"""How a typed line is read, and the slips that must never be misread."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny import ANN, fight, scene

from ambuscade.commands import COMMANDS, complete
from ambuscade.commands.parsing import parse
from ambuscade.model.dice_notation import formula, throw
from ambuscade.model.errors import OpenRefusal
from ambuscade.rules.step import Step


def goblins():
    return scene(ANN, "Goblin, count: 2, hp: 100", "Gorgon, hp: 100")


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("damage goblin2 5", [0, 5, 0]),
        ("DAMAGE Goblin 2 5", [0, 5, 0]),
        ("damage Goblin 2", [2, 2, 0]),
        ("damage goblins 2 + 3", [5, 5, 0]),
        ("damage Goblin 9 half", [4, 4, 0]),
        ("damage Goblin 1, gor 3", [3, 0, 3]),
        ('damage Goblin "2" +3', [5, 5, 0]),
        ("damage “Goblin 1” 2d1 − 1", [1, 0, 0]),
        ("damage foes 8 saved Goblin 2", [8, 4, 8]),
    ],
)
def test_names_and_numbers(line, lost):
    game = goblins()
    game.do(line)
    assert [100 - game[name]["hp"] for name in ("Goblin 1", "Goblin 2", "Gorgon")] == lost


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("damage Goblin 9 5", "Nobody here is called `Goblin 9`"),
        ("damage Goblin 9 d6", "Nobody here is called `Goblin 9`"),
        ("effect Goblin 9 prone", "Nobody here is called `Goblin 9`"),
        ("damage Goblin 9 fyre", "`fyre` is not a type of damage; did you mean `fire`?"),
        ("damage Gorgon 5 3", "`3` is not a type of damage"),
        ("damage Gorgon 2d6 3", "`3` is not a type of damage"),
        ("damage go 3", "could be Goblin 1, Goblin 2 or Gorgon"),
        ("damage Gorgon -3", "`heal`"),
        ("total stelth Ann=3", "did you mean `stealth`? Write"),
        ("dice stealth Ann=23", "use `total`"),
        ("effect Ann hex for 2 weeks", "`weeks` does not belong here"),
        ("clear Ann surprised", "`set WHO surprised false`"),
        ("add Orc 3", "count=3"),
        ("effect Ann hex for 0", "from 1 to"),
        ("flee Gorgon", "`leave NAME`"),
        ("join Ann", "already in the scene"),
    ],
)
def test_a_slip_is_refused_with_advice(line, said):
    assert said in goblins().refused(line)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("effect Ann poisened", "did you mean `poisoned`?"),
        ("effect Ann surprised", "`set WHO surprised true`"),
        ("add Wolfs count=2", "did you mean `Wolf`?"),
        ("effect Ann hex for 3 rounds", "for 3 rounds"),
        ("effect Ann hex for 1 minute", "for 10 rounds"),
        ("effect Ann hex for 2d1", "for 2 rounds"),
        ("damage Gorgon 100 nonlethal", "knocked out"),
        ("total save Ann=12", "Ann's next save"),
    ],
)
def test_the_ruling_says_how_a_line_was_taken(line, said):
    game = goblins()
    game.do(line)
    assert said in game.rulings


def test_a_quoted_word_never_joins_a_name():
    game = fight(ANN, "Goblin", "Goblin 2")
    game.do("effect Goblin prone save 2", "next", "next", 'save Goblin "2"')
    assert game["Goblin"]["conditions"] == []


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_each_commands_example_fits_its_usage(command):
    table = scene("Wren, side: party", "Borin", "Chief", "Dragon", "Bandit, count: 2").table
    assert parse(Step(table.encounter, Random(1)), command.example, table.bestiary, None)[0] is command


@settings(max_examples=300)
@given(st.text("0123456789dDkhl%+-− .x²٣", max_size=14))
def test_any_dice_are_rolled_or_refused(text):
    try:
        dice = formula(text)
    except OpenRefusal:
        return
    assert not re.search(r"\w\s+\w", text)
    swing = sum(abs(handful.keep) * handful.sides for handful in dice.handfuls)
    assert abs(throw(Random(1), dice).total - dice.bonus) <= swing


def test_any_text_after_any_command_is_carried_out_or_refused():
    table = fight(ANN, "Goblin, count: 2, hp: 7").table

    @settings(max_examples=200)
    @given(st.sampled_from([command.name for command in COMMANDS]), st.sampled_from(["", "Ann", "Goblin"]), st.text())
    def typed(command, name, text):
        before = table.encounter
        reply = table.run(f"{command} {name} {text}")
        assert reply.ok or (reply.error and table.encounter == before)

    typed()


@pytest.mark.parametrize(
    ("line", "name"), [("add Goblin", "Goblin 3"), ("add Gorgon", "Gorgon 2"), ("add Goblin 7 hp=1", "Goblin 7")]
)
def test_numbering_carries_on(line, name):
    assert list(goblins().do(line).state["creatures"])[-1] == name


def test_names_are_completed_in_the_scenes_order():
    table = goblins().table
    offered = [one.text for one in complete(table.encounter, "attack g", table.bestiary)]
    assert offered == ['"Goblin 1"', '"Goblin 2"', "Gorgon"]
