import json
import re
from functools import partial

import pytest
from playing import ROOT

from ambuscade import surprise_odds
from ambuscade.analysis import surprise
from ambuscade.cli import main

SCENE = """
name: "[red]The ford"
creatures:
  - {name: Wren, side: party, stealth: -1}
  - {name: "[b]Orc", passive_perception: 16}
"""
TANGLED = """
map: {size: [9, 1], cover: [A1, I1]}
light: dim
creatures:
  - {name: Hero, side: party, count: 2, at: [A1, I1]}
  - {name: Orc, count: 2, darkvision: 15, at: [C1, G1]}
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def run(command, *flags, scene=SCENE, status=0):
        (tmp_path / "scene.yaml").write_text(scene, "utf-8")
        assert main([command, str(tmp_path / "scene.yaml"), *flags]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in flags else out

    return run


def test_odds_as_json(run):
    found = run("odds", "--json")
    assert (found["exact"], found["surprised"], found["count"]) == (True, {"[b]Orc": "3/20"}, ["17/20", "3/20"])
    assert (found["help"][0]["label"], found["help"][0]["gain"]) == ("Pass without Trace", "1/2")
    assert [row["rule"] for row in found["rules"]] == ["2014 surprise", "2024 surprise", "Ambush rule"]
    assert run("odds", "--json", "--side", "Foes")["surprised"] == {"Wren": "1/2"}


def test_odds_as_charts_keep_names_as_text(run):
    out = run("odds")
    for text in ("[red]The ford", "[b]Orc 15% ███", "3/20", "Pass without Trace", "Ambush rule", "in a row", "Exact"):
        assert text in out


def test_an_estimate_is_labelled(run, monkeypatch):
    monkeypatch.setattr(surprise, "surprise_odds", partial(surprise_odds, budget=1))
    found = run("odds", "--json", scene=TANGLED)
    assert (found["exact"], len(found["intervals"])) == (False, 3)
    assert "An estimate from 20,000 throws" in run("odds", scene=TANGLED)


def test_rehearse(run):
    found = run("rehearse", "--runs", "20", "--goal", "e1", "--json", scene=TANGLED)
    assert (found["runs"], found["goal"], set(found["alarm"])) == (20, "E1", {"value", "low", "high"})
    out = run("rehearse", "--runs", "20", "--style", "careless")
    for text in ("20 careless runs", "No alarm", "Round 2", "[b]Orc notices Wren"):
        assert text in out


def test_a_refusal_is_a_message(run):
    assert "Try `party` or `foes`" in run("odds", "--side", "elves", status=2)
    assert "has no goal" in run("rehearse", scene=TANGLED, status=2)


def test_the_manuals_python_runs(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/odds.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
    fraction, _, rules, alarm = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"\d+/\d+", fraction) and "Ambush rule" in rules and alarm.startswith("Estimate(value=")
