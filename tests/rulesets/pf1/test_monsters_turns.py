"""Monsters that play themselves use Pathfinder's own ways to fight."""

import pytest
from pathfinder import ANN, FIELD, melee, rows
from tiny import prompts


def acted(kind, at, **heading):
    game = melee(f"Foe, base: {kind}, at: A2", f"{ANN}, ac: 15, at: {at}", map=FIELD, **heading)
    game.do("act")
    return game


@pytest.mark.parametrize(("at", "stands"), [("B2", "A2"), ("C2", "B2")])
def test_a_full_attack_after_a_five_foot_step_at_most(at, stands):
    game = acted("Ghoul", at)
    assert ([name for name, *_ in rows(game)], game["Foe"]["at"]) == (["Bite", "Claw", "Claw"], stands)


def test_a_charge_from_beyond_one_move():
    game = acted("Ghoul", "L2")
    assert (game["Foe"]["at"], game["Foe"]["conditions"], len(rows(game))) == ("K2", ["charging"], 1)


def test_an_archer_steps_back_and_provokes_nobody():
    bow = "actions: [{name: Bow, attack: 8, damage: 1d8, reach: range 100/1000 ft}]"
    game = melee(f"Foe, bab: 6, at: C2, {bow}", f"{ANN}, ac: 15, at: B2", map=FIELD)
    game.do("act")
    assert (game["Foe"]["at"][0], len(rows(game)), prompts(game)) == ("D", 2, [])


def test_power_attack_only_where_it_pays():
    def stances(bonus, damage):
        axe = f"actions: [{{name: Axe, attack: {bonus}, damage: {damage}}}]"
        game = melee(f"Foe, bab: 4, features: [power-attack], {axe}", ANN)
        return game.do("act").state["creatures"]["Foe"]["conditions"]

    assert (stances(15, 5), stances(0, 40)) == (["power attack"], [])
