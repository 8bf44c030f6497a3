import doctest
import re

from playing import ROOT, play

import ambuscade
from ambuscade.formats.scene import document
from ambuscade.model import limits


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_export_loads_and_is_documented():
    words = set(re.findall(r"\w+", page("python.md") + page("odds.md")))
    for name in ambuscade.__all__:
        assert getattr(ambuscade, name).__name__ in words


def test_every_field_of_the_state_is_documented():
    game = play("creatures: [{name: Orc}]")
    assert {*game.state, *game["Orc"]} <= set(re.findall(r"`(\w+)`", page("python.md")))


def test_the_limits_are_stated_as_they_are():
    stated = re.findall(r"\d[\d,]*\d(?: MB)?|\d MB", page("limits.md"))
    values = {name: value for module in (limits, document) for name, value in vars(module).items() if name.isupper()}
    for name, value in values.items():
        if isinstance(value, int) and name != "MEGABYTE":
            assert (f"{value // limits.MEGABYTE} MB" if name.endswith("BYTES") else f"{value:,}") in stated, name
