import io
import sys
from typing import NamedTuple

import pytest

from ambuscade.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def ambuscade(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, with `typed` piped in."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    (tmp_path / "road.yaml").write_text(
        "name: The road\ncreatures: [{name: Søren, side: party, hp: 20, stealth: 7}, {base: Goblin, count: 2}]", "utf-8"
    )

    def run(*arguments, typed=""):
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "cp1252"))
        return Ran(main(arguments), *capsys.readouterr())

    return run
