"""The cases in cases/: a title, a scene, and then one step a line.

A step is a command that must be accepted, `! COMMAND` that must be refused, or `? FIELD OPERATOR VALUE`.
"""

import json
import re
from pathlib import Path

import pytest
from playing import play

CASES = [
    pytest.param(*body.split("\n---\n"), id=f"{path.stem}: {title}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for title, body in re.findall(r"^=== (.*)\n((?:(?!=== ).*\n?)*)", path.read_text("utf-8"), re.MULTILINE)
]
UNORDERED = ("hidden_from", "advantage_against", "in_sight", "conditions")


def field(reply, path):
    value = {**reply.state["creatures"], **reply.state, "players": json.loads(json.dumps(reply.players))}
    for key in path.split("."):
        value = value[key]
    return value


def holds(step, before, now):
    path, operator, text = re.fullmatch(r"\? (.+?) (=|has|lacks|unchanged) ?(.*)", step).groups()
    found, wanted = field(now, path), json.loads(text) if text else field(before, path)
    if operator == "has":
        return any(item.items() >= wanted.items() if isinstance(wanted, dict) else item == wanted for item in found)
    if operator == "lacks":
        return wanted.casefold() not in json.dumps(found).casefold()
    return sorted(found) == sorted(wanted) if path.endswith(UNORDERED) else found == wanted


def test_the_cases_are_found():
    assert len(CASES) >= 76


@pytest.mark.parametrize(("scene", "steps"), CASES)
def test_case(scene, steps):
    game = play(scene)
    before = now = game.table.look()
    for step in filter(None, steps.splitlines()):
        if step.startswith("? "):
            assert holds(step, before, now), step
        elif step.startswith("! "):
            game.refused(step[2:])
            before = now
        else:
            before, now = now, game.do(step)
