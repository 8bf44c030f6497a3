"""The engine's shortcuts, which rehearsals rely on for their speed, change no ruling."""

from dataclasses import replace
from random import Random

import pytest
from random_scenes import random_scene

from ambuscade import Table
from ambuscade.model.cache import forget_everything
from ambuscade.rules import step
from ambuscade.rules.detection.senses import ground_under, light_levels
from ambuscade.rules.moves import play
from ambuscade.rules.scene import consequences
from ambuscade.rules.stealth import exposure, infiltration, watcher_turn
from ambuscade.rules.turns.next_turn import EndTurn
from ambuscade.tactics.sneakers import Sneakers
from ambuscade.wording.phrasebook import rulings_of


def played(encounter, seed):
    game = step.Step(encounter, Random(seed))
    play(game, infiltration.Infiltrate())
    tactics = Sneakers(game.encounter, encounter.setting.goal, "careless")
    for _ in range(40):
        if game.encounter.in_stealth_initiative and game.encounter.current.side == "party":
            tactics.play(game, game.encounter.current, 0)
        play(game, EndTurn())
        consequences.settle(game)
    return rulings_of(game.reports), game.encounter


@pytest.mark.parametrize("seed", range(8))
def test_play_is_the_same_without_them(seed, monkeypatch):
    with Table.open("manor") as table:
        scene = random_scene(seed, "dnd2014", mapped=True)
        scene = replace(scene, setting=replace(scene.setting, goal=table.encounter.setting.goal._replace(x=7)))
        encounter = table.encounter if seed < 3 else scene
    quickly = played(encounter, seed)
    monkeypatch.setattr(step, "replace", replace)
    monkeypatch.setattr(exposure, "within_reach_of_senses", lambda encounter, watcher, squares, sneaker: squares)
    for module in (watcher_turn, consequences):
        monkeypatch.setattr(module, "may_be_in_plain_view", lambda *_: True)
    assert played(encounter, seed) == quickly


def test_a_copy_keeps_nothing_stale():
    def derived(encounter):
        light = light_levels(encounter, ground_under(encounter)).tolist()
        return encounter.present, encounter.living, encounter.sides, encounter.places, light

    with Table.open("manor") as table:
        before = table.encounter
    _, after = played(before, 0)
    after = replace(after, setting=replace(after.setting, light="dim"))
    for field in ("creatures", "fight", "fixtures", "setting"):
        game = step.Step(before, Random(0))
        was = derived(before)
        game.set(**{field: getattr(after, field)})
        warm = derived(game.encounter)
        forget_everything()
        assert warm == derived(replace(before, **{field: getattr(after, field)}))
        assert warm != was or field == "fixtures"
