"""The engine's shortcuts, which rehearsals rely on for their speed, change no ruling."""

from dataclasses import replace
from functools import cached_property
from random import Random

import pytest
from random_scenes import random_scene

from ambuscade import Table
from ambuscade.model.encounter import Encounter
from ambuscade.rules import step
from ambuscade.rules.detection.senses import ground_under, light_levels
from ambuscade.rules.scene import consequences
from ambuscade.rules.stealth import infiltration, watcher_turn
from ambuscade.rules.turns.next_turn import next_turn
from ambuscade.tactics.sneakers import Tactics


def played(encounter, seed):
    game = step.Step(encounter, Random(seed))
    infiltration.infiltrate(game, "party")
    tactics = Tactics(game.encounter, encounter.goal, "careless")
    for _ in range(40):
        if game.encounter.phase == "stealth" and game.encounter.current.side == "party":
            tactics.play(game, game.encounter.current, 0)
        next_turn(game)
        consequences.settle(game)
    return game.rulings, game.encounter


@pytest.mark.parametrize("seed", range(8))
def test_play_is_the_same_without_them(seed, monkeypatch):
    with Table.open("manor") as table:
        scene = replace(random_scene(seed, "dnd2014", mapped=True), goal=table.encounter.goal._replace(x=7))
        encounter = table.encounter if seed < 3 else scene
    quickly = played(encounter, seed)
    monkeypatch.setattr(step, "encounter_with", lambda old, changes: replace(old, **changes))
    monkeypatch.setattr(step, "creature_with", lambda old, changes: replace(old, **changes))
    monkeypatch.setattr(infiltration, "within_reach_of_senses", lambda encounter, watcher, squares: squares)
    for module in (watcher_turn, consequences):
        monkeypatch.setattr(module, "lies_open", lambda *_: True)
    assert played(encounter, seed) == quickly


def test_a_copy_keeps_nothing_stale():
    with Table.open("manor") as table:
        before = table.encounter
    cached = [name for name, value in vars(Encounter).items() if isinstance(value, cached_property) and name != "memo"]
    _, after = played(before, 0)
    for field in ("creatures", "order", "fixtures", "light"):
        game = step.Step(replace(before), Random(0))
        _ = [getattr(game.encounter, name) for name in cached], light_levels(game.encounter, ground_under(before))
        changes = {field: "dim" if field == "light" else getattr(after, field)}
        game.set(**changes)
        ours, fresh = game.encounter, replace(before, **changes)
        assert [getattr(ours, name) for name in cached] == [getattr(fresh, name) for name in cached]
        assert (light_levels(ours, ground_under(ours)) == light_levels(fresh, ground_under(fresh))).all()
