"""The manual's walk-throughs play as they are printed, and its reference pages are current."""

import re
import runpy
from unittest.mock import ANY

import pytest
from playing import ROOT, play

from ambuscade import Table
from ambuscade.formats.examples import examples

PAGES = {path.stem: path.read_text("utf-8") for path in sorted((ROOT / "docs").glob("*.md"))}
WALKS = [
    pytest.param(example, int(seed), transcript, id=f"{name}: {example}")
    for name, page in PAGES.items()
    for example, seed, transcript in re.findall(r"\$ ambuscade play (\S+) --seed (\d+)\n(.*?)```", page, re.DOTALL)
]


@pytest.mark.parametrize(("example", "seed", "transcript"), WALKS)
def test_a_walk_through_plays_as_it_is_printed(example, seed, transcript):
    """Rulings that a page leaves out are counted there, so that none can come or go unnoticed."""
    with Table.open(example, seed=seed) as table:
        for exchange in transcript.replace("\n    ", " ").split("› ")[1:]:
            line, *shown = (text.strip() for text in exchange.splitlines())
            reply = table.run(line)
            said = [f"· {ruling}" for ruling in reply.rulings] if reply.ok else [f"× {reply.error}"]
            if line.startswith(("total ", "dice ")) and not shown:
                assert said and all(text.startswith("· Kept for") for text in said), line
                continue
            printed = []
            for text in shown:
                left_out = re.fullmatch(r"· \((\d+) more\)", text)
                printed += [ANY] * int(left_out[1]) if left_out else [text]
            assert said == printed, line


def test_every_example_has_a_walk_through():
    assert {walk.values[0] for walk in WALKS} == {example.name for example in examples()}


def test_the_reference_pages_are_current():
    for path, text in runpy.run_path(str(ROOT / "scripts" / "build_reference.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "Run `python scripts/build_reference.py`."
        assert not re.search(r"^\| `\w+` \|  \| (`.*`)? \|$", text, re.MULTILINE), "A field has no description."


@pytest.mark.parametrize("name", ["features", "scenes"])
def test_the_scenes_in_the_reference_open(name):
    game = play(re.search(r"```yaml\n(.*?)```", PAGES[name], re.DOTALL)[1], "sneak party", "start")
    assert game.state["round"] == 1 and not game.table.notices
