"""Playing a tiny scene in a test."""

from pathlib import Path
from textwrap import dedent

import pytest

from ambuscade import Table

ROOT = Path(__file__).parent.parent


class Game:
    def __init__(self, table):
        self.table = table
        self.rulings = ""

    def do(self, *lines, seat=None):
        """Runs commands that must be accepted, and returns the last reply."""
        reply = self.table.look(seat=seat)
        for line in lines:
            reply = self.table.run(line, seat=seat)
            assert reply.ok, f"`{line}` was refused: {reply.error}"
            self.rulings = "\n".join(reply.rulings)
        return reply

    def refused(self, line, seat=None):
        """Runs a command that must be refused and change nothing, and returns the reason."""
        before = self.encounter
        reply = self.table.run(line, seat=seat)
        assert reply.error, f"`{line}` was accepted: {reply.rulings}"
        assert self.encounter == before
        return reply.error

    @property
    def encounter(self):
        return self.table.encounter

    @property
    def state(self):
        return self.table.look().state

    @property
    def players(self):
        return self.table.look().players

    def __getitem__(self, name):
        return self.state["creatures"][name]


def play(scene, *lines, seed=1, campaign=None):
    """Opens a scene from its YAML, in memory unless a campaign is named, and runs the commands."""
    game = Game(Table.open(campaign=campaign, seed=seed))
    game.table.open_scene_text(dedent(scene).encode())
    game.do(*lines)
    return game


def shared_data(*parts):
    """A path among the real files that are kept beside the project. Without them the test is skipped."""
    path = ROOT.parent.joinpath("shared", "data", *parts)
    if not path.exists():
        pytest.skip(f"../shared/data/{'/'.join(parts)} is not here", allow_module_level=True)
    return path
