import re
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from playing import play
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.plain_text import PlainTextOutput
from rich.console import Console

from ambuscade.cli.shared import plain_console
from ambuscade.cli.terminal import Terminal, board
from ambuscade.cli.terminal.lookups import LOOKUPS, QUIT
from ambuscade.cli.terminal.prompt import TableCompleter, converse
from ambuscade.commands import COMMANDS

ROAD = "creatures: [{name: Wren, side: party, hp: 20}, {name: Orc, hp: 15}, {name: Old Tom, perception: 9}]"
START = ("total stealth Wren=15", "sneak Wren", "total initiative Wren=20 Orc=12 OldTom=5", "start")


def squeezed(text):
    return " ".join(text.split())


@pytest.fixture
def answer(capsys):
    def run(game, line):
        Terminal(game.table, plain_console()).answer(line)
        return capsys.readouterr().out

    return run


def test_a_script_gets_each_ruling_and_then_the_order(ambuscade):
    script = "total stealth Søren=20\nsneak party\ntotal initiative Søren=20 Goblin1=9\nstart\ndamage Goblin2 3\nnxt\n"
    ran = ambuscade("play", "road", typed=script)
    shown = squeezed(ran.out)
    assert ran.status == 1 and "\x1b" not in ran.out
    assert "Stealth 20 beats passive Perception 9" in shown and "did you mean `next`?" in shown
    assert re.search(r"Round 1 ─+ ► 20 Søren 20/20 .* 9 Goblin 1 7/7 .* 9 Goblin 2 4/7 ■■■··· surprised", shown)


def test_an_example_plays_to_round_2(ambuscade):
    script = "total stealth Goblin1=15 Goblin2=15 Goblin3=15 Goblin4=15\nsneak foes\nambush foes\n" + "next\n" * 9
    ran = ambuscade("play", "goblin-ambush", "--seed", "1", typed=script)
    assert ran.status == 0 and "The fight · Round 2" in ran.out


def test_why_gives_each_reason(answer):
    shown = squeezed(answer(play(ROAD, *START[:2]), "why wren"))
    assert "Orc would be surprised Wren hidden Stealth 15 beats passive Perception 10" in shown
    assert "Old Tom would not be surprised Wren noticed" in shown


def test_help_lists_every_command_and_explains_each(answer):
    game = play(ROAD)
    assert {command.name for command in COMMANDS} <= set(answer(game, "help").split())
    for command in COMMANDS:
        shown = squeezed(answer(game, f"help {command.name}"))
        assert command.usages[0] in shown and command.example in shown
    assert "did you mean `damage`?" in answer(game, "help damge")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("show orc", "Surprised:"),
        ("show nobody", "Nobody here is called"),
        ("log 1", "› start"),
        ("log lots", "as in `log 20`"),
        ("options", "stealth_check individual"),
        ("look", "has no map"),
    ],
)
def test_looking_changes_nothing(answer, line, expected):
    game = play(ROAD, *START)
    assert expected in squeezed(answer(game, line))
    assert len(game.table.log()) == len(START)


def test_the_terminals_own_words_hide_no_command():
    assert not {command.name for command in COMMANDS} & {*LOOKUPS, *QUIT}


def test_the_table_says_how_to_answer_what_it_asks(answer):
    game = play(ROAD, "rule player_dice ask", "sneak Wren")
    assert "answer stealth Wren total N or roll Wren" in squeezed(answer(game, "show"))
    assert game.do("answer stealth Wren total 17").state["creatures"]["Wren"]["stealth"] == 17


def test_the_map_in_letters(answer):
    game = play("""
        map: {size: [4, 2], walls: [[[2, 0], [2, 1]]], doors: [[[2, 1], [2, 2]]], cover: [A2]}
        creatures: [{name: Wren, side: party, at: A1}, {name: Orc, count: 2, at: [D1, D2]}]
    """)
    assert [line.rstrip() for line in answer(game, "look").splitlines()[2:7]] == [
        "     A  B  C  D",
        "          │",
        "  1  Wr · │·  O1",
        "          │",
        "  2  %  · D·  O2",
    ]


def test_a_long_order_is_cut_to_the_rows_around_the_turn():
    game = play("creatures: [{name: Wren, side: party}, {name: Rat, count: 30}]", "start", *["next"] * 15)
    console = Console(file=StringIO())
    console.print(board.board(game.encounter, most_rows=5))
    _, *rows, rest = console.file.getvalue().splitlines()
    assert len(rows) == 5 and "►" in rows[1] and game.state["turn"] in rows[1] and "26 others" in rest


def test_names_stay_text(answer):
    game = play(r'creatures: [{name: "[/red]:cat:\e[2J", hp: 5}, {name: Wren, side: party}]', "sneak party")
    for line in ("show", "show foes", "why", "damage foes 1", "log", "preview start", "show"):
        shown = answer(game, line)
        assert "[/red]:cat:" in shown and "\x1b" not in shown, line


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("dam", ["damage"]),
        ("wh", ["why"]),
        ("damage ol", ['"Old Tom"']),
        ("show w", ["Wren"]),
        ("help amb", ["ambush"]),
    ],
)
def test_completion(typed, offered):
    found = TableCompleter(play(ROAD).table).get_completions(Document(typed), None)
    assert [completion.text for completion in found] == offered


def type_at(game, keys):
    screen = StringIO()

    def sit_down():
        with create_pipe_input() as keyboard, create_app_session(keyboard, PlainTextOutput(screen)):
            keyboard.send_text(keys)
            converse(Terminal(game.table, plain_console()))

    # Once a browser test has run, Playwright's event loop occupies this thread.
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(sit_down).result()
    return screen.getvalue()


def test_enter_takes_the_likely_step_and_ctrl_c_first_clears_the_line():
    game = play(ROAD)
    screen = type_at(game, "\r\rend\x03\rquit\r")
    assert [step.line for step in game.table.log()] == ["start", "next"]
    assert "Start the fight  [Enter]" in screen and "Round 1" in screen


def test_pasted_lines_run_until_one_is_refused():
    game = play(ROAD)
    type_at(game, "\x1b[200~damage Orc 1\n# a remark\ndamage Orc 2\nnonsense\ndamage Orc 4\x1b[201~\r\x04")
    assert game["Orc"]["hp"] == 12
