"""What each condition does to both sides of a roll, and the actions that any creature has."""

import pytest
from tiny import ANN, BO, fight, prompts, scene

from ambuscade.rules.effects.modifiers import speed_of

WEAPONS = "actions: [{name: Axe, attack: 0, damage: 5}, {name: Bow, attack: 0, reach: range 60 ft, damage: 5}]"
HERO, ORC = f"{ANN}, hp: 40, ac: 10, {WEAPONS}", f"Orc, hp: 40, ac: 10, {WEAPONS}"


def edge(game, weapon="axe"):
    game.do(f"use Ann {weapon} on Orc")
    return game.encounter.result.rows[-1].attack.terms.edge


@pytest.mark.parametrize(
    ("line", "melee", "ranged"),
    [
        ("effect Orc prone", 1, -1),
        ("effect Ann prone", -1, -1),
        ("effect Orc blinded", 1, 1),
        ("effect Ann blinded", -1, -1),
        ("effect Orc invisible", -1, -1),
        ("effect Ann invisible", 1, 1),
        ("effect Ann Orc invisible", 0, 0),
        ("effect Orc restrained", 1, 1),
        ("effect Ann restrained", -1, -1),
        ("effect Orc stunned", 1, 1),
        ("effect Orc petrified", 1, 1),
        ("effect Orc unconscious", 1, 0),
        ("effect Orc incapacitated", 0, 0),
        ("effect Ann poisoned", -1, -1),
        ("effect Ann frightened by Orc", -1, -1),
        ("effect Orc dodging", -1, -1),
        ("light dark", 0, 0),
    ],
)
def test_advantage_and_disadvantage(line, melee, ranged):
    game = fight(HERO, ORC)
    game.do(line)
    assert (edge(game), edge(game, "bow")) == (melee, ranged)


def test_long_range_and_a_foe_beside_the_archer():
    bow = f"{ANN}, at: A1, actions: [{{name: Bow, attack: 0, reach: range 10/60 ft}}]"
    game = fight(bow, "Orc, at: C1", map={"size": [9, 2]})
    assert [edge(game.do(f"place Orc {square}") and game, "bow") for square in ("B1", "C1", "D1")] == [-1, 0, -1]


def test_fear_needs_its_source_in_sight():
    game = fight(HERO, ORC, "Hag")
    game.do("effect Ann frightened by Hag", "sight Ann Hag off")
    assert edge(game) == 0


@pytest.mark.parametrize(
    ("rules", "label", "speed"),
    [
        ("dnd2014", "incapacitated", 30),
        ("dnd2024", "incapacitated", 30),
        ("dnd2014", "stunned", 0),
        ("dnd2024", "stunned", 30),
        ("dnd2024", "paralyzed", 0),
        ("dnd2014", "haste", 60),
        ("dnd2014", "exhaustion 2", 15),
        ("dnd2014", "exhaustion 5", 0),
        ("dnd2024", "exhaustion 3", 15),
    ],
)
def test_speed(rules, label, speed):
    game = scene(ANN, rules=rules)
    game.do(f'effect Ann "{label}"')
    assert speed_of(game.encounter, game.encounter.named("Ann")) == speed


def test_exhaustion_mounts_halves_hit_points_and_is_slept_off():
    game = scene(HERO)
    game.do(*["effect Ann exhaustion"] * 4)
    assert (game["Ann"]["hp"], game["Ann"]["conditions"]) == (20, ["exhaustion"])
    assert game.do("heal Ann 9").state["creatures"]["Ann"]["hp"] == 20
    game.do("rest long")
    assert (game["Ann"]["hp"], game.encounter.named("Ann").effects[0].level) == (40, 3)
    game.do("effect Ann exhaustion 3")
    assert game["Ann"]["conditions"] == ["dead"]


def test_exhaustion_in_2024_takes_2_for_each_level():
    game = scene(ANN, rules="dnd2024")
    assert game.do("effect Ann exhaustion 3", "dice save Ann=10", "check Ann wis save").rolls[0].total == 4


@pytest.mark.parametrize(
    ("rules", "totals"), [("dnd2014", [True, False]), ("dnd2024", [True, True]), ("pf1", [True, False])]
)
def test_guidance(rules, totals):
    game = scene(ANN, rules=rules)
    game.do("effect Ann guidance")
    rolled = [game.do("dice check Ann=10", "check Ann athletics").rolls[0].total for _ in totals]
    assert [total > 10 for total in rolled] == totals and (rules != "pf1" or rolled[0] == 11)


def test_the_petrified_resist_everything_and_the_immune_are_spared_a_condition():
    spit = "{name: Spit, dc: 30, save: con, damage: 9 acid, effect: poisoned}"
    game = fight(f"{ANN}, actions: [{spit}]", "Orc, hp: 20, effects: [petrified]")
    game.do("use Ann spit on Orc", "apply")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"]) == (16, ["petrified"])


def test_dodging_lasts_until_its_next_turn_and_help_for_one_attack():
    game = fight(ORC, f"{BO}", HERO)
    game.do("dodge Orc", "next", "assist Bo Ann", "next")
    assert [edge(game), edge(game)] == [0, -1]
    assert game.do("next").state["creatures"]["Orc"]["conditions"] == []


@pytest.mark.parametrize(("total", "conditions"), [(12, []), (13, ["grappled"])])
def test_a_2014_grapple_is_a_contest_that_the_defender_wins_on_a_tie(total, conditions):
    game = fight(HERO, ORC)
    game.do(f"total attack Ann={total}", "total check Orc=12", "maneuver Ann grapple on Orc", "apply")
    assert game["Orc"]["conditions"] == conditions


def test_a_2024_shove_is_a_save_and_spares_the_huge():
    game = fight(f"{HERO}, strength: 16, level: 5", ORC, "Giant, size: huge", rules="dnd2024")
    game.do("total save Orc=13 Giant=1", "maneuver Ann shove on Orc", "maneuver Ann shove on Giant", "apply")
    assert (game["Orc"]["conditions"], game["Giant"]["conditions"]) == (["prone"], [])


@pytest.mark.parametrize(
    ("lines", "is_free"),
    [
        (["total check Ann=11", "escape Ann"], False),
        (["total check Ann=12", "escape Ann"], True),
        (["effect Croc stunned"], True),
        (["place Croc F1"], True),
    ],
)
def test_a_grapple_ends(lines, is_free):
    game = fight("Croc, base: Crocodile, at: A1", f"{HERO}, at: C1", map={"size": [9, 2]})
    game.do("total attack Croc=20", "use Croc bite on Ann", "apply", "next")
    assert game["Ann"]["conditions"] == ["grappled", "restrained"] and not prompts(game)
    game.do(*lines)
    assert (game["Ann"]["conditions"] == []) == is_free


def test_the_later_blows_of_a_multiattack_are_critical_on_one_that_the_first_dropped():
    game = fight("Bear, base: Owlbear", "Ann, side: party, hp: 40, ac: 10")
    game.do("set Ann hp 1", "total attack Bear=15", "total attack Bear=15", "use Bear multiattack on Ann", "apply")
    assert game.encounter.named("Ann").health.saves_failed == 2


@pytest.mark.parametrize(
    ("rules", "label", "moves"),
    [
        ("dnd2014", "incapacitated", True),
        ("dnd2024", "incapacitated", True),
        ("dnd2024", "stunned", True),
        ("dnd2014", "stunned", False),
        ("dnd2024", "paralyzed", False),
        ("pf1", "dazed", False),
    ],
)
@pytest.mark.parametrize("begin", [scene, fight])
def test_one_that_cannot_act_walks_if_it_has_a_speed(begin, rules, label, moves):
    game = begin(f"{ANN}, at: A1", "Orc, at: H1", rules=rules, map={"size": [8, 2]})
    game.do(f"effect Ann {label}")
    if moves:
        assert game.do("move Ann C1").state["creatures"]["Ann"]["at"] == "C1"
        assert game.refused("dash Ann")
    else:
        assert "incapacitated" in game.refused("move Ann C1")
