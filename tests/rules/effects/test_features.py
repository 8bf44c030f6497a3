"""Each feature, and those that a scene defines."""

import pytest
from tiny import ANN, BO, fight, infiltration, prompts, ranked, scene, sneak, turns, who


def ann(*features):
    return f"{ANN}, features: [{', '.join(features)}]"


def jumped(*party, start="start", **heading):
    """An unseen orc starts the fight. The party is first in the order."""
    game = ranked(sneak(scene(*party, "Orc", **heading), Orc=20))
    game.do(start)
    return game


@pytest.mark.parametrize(
    ("creature", "lines", "total"),
    [
        (ann("stealth-advantage"), ["dice stealth Ann=4,16"], 16),
        (ann("stealth-advantage", "noisy-armor"), ["dice stealth Ann=9,16"], 9),
        (ann("stealth-advantage", "noisy-armor"), ["effect Ann poisoned", "dice stealth Ann=9,2"], 9),
        (ann("reliable-talent"), ["dice stealth Ann=2"], 10),
        (ann("reliable-talent"), ["total stealth Ann=2"], 2),
        (ann("lucky"), ["dice stealth Ann=1,17"], 17),
        (ann("lucky"), ["dice stealth Ann=1", "dice stealth Ann=17"], 17),
        (ann("lucky"), ["dice stealth Ann=1,1"], 1),
        (ann("lucky"), ["dice stealth Ann=2,17"], 2),
        (ann("lucky", "noisy-armor"), ["dice stealth Ann=12,1,17"], 12),
        (ANN, ["effect Ann Pass without Trace", "dice stealth Ann=4"], 14),
        (ANN, ["effect Ann pass-without-trace", "total stealth Ann=4"], 4),
    ],
)
def test_stealth_rolls(creature, lines, total):
    game = scene(creature)
    game.do(*lines, "sneak Ann")
    assert game["Ann"]["stealth"] == total


def test_guidance_helps_one_check():
    game = scene(ANN)
    game.do("effect Ann guidance", "dice stealth Ann=10", "sneak Ann")
    assert 11 <= game["Ann"]["stealth"] <= 14 and game["Ann"]["conditions"] == []


@pytest.mark.parametrize(
    ("feature", "rules", "counts"),
    [
        ("initiative-advantage", "dnd2014", [16, 4]),
        ("feral-instinct", "dnd2014", [16, 4]),
        ("assassinate", "dnd2014", [4, 4]),
        ("assassinate", "dnd2024", [16, 4]),
        ("weapon-of-warning", "dnd2014", [16, 4]),
        ("weapon-of-warning", "dnd2024", [16, 16]),
        ("alert", "dnd2014", [4, 4]),
    ],
)
def test_initiative_rolls(feature, rules, counts):
    game = scene(ann(feature), BO, rules=rules)
    game.do("dice initiative party=4,16", "start")
    assert [game["Ann"]["initiative"], game["Bo"]["initiative"]] == counts


def test_alert_in_2014():
    game = jumped(ann("alert"), f"{BO}, features: [alert], asleep: natural")
    assert who(game, "surprised") == ["Bo"] and game["Orc"]["advantage_against"] == ["Bo"]
    game.refused("swap Ann Bo")


def test_alert_in_2024():
    game = jumped(ann("alert"), BO, rules="dnd2024")
    assert who(game, "surprised") == ["Ann", "Bo"]
    game.refused("swap Ann Orc")
    game.do("swap Bo Ann")
    assert [(name, game[name]["initiative"]) for name in game.state["order"][:2]] == [("Bo", 30), ("Ann", 28)]


@pytest.mark.parametrize(("rules", "surprised"), [("dnd2014", ["Cy", "Di"]), ("dnd2024", ["Ann", "Bo", "Cy", "Di"])])
def test_a_weapon_of_warning_reaches_30_ft(rules, surprised):
    sleepers = ("Bo, at: G1, asleep: natural", "Cy, at: H1, asleep: natural", "Di, at: B1, asleep: magical")
    party = (f"{ann('weapon-of-warning')}, at: A1", *(f"{sleeper}, side: party" for sleeper in sleepers))
    game = jumped(*party, rules=rules, map={"size": [9, 1]})
    assert who(game, "surprised") == surprised and who(game, "conditions") == ["Cy", "Di"]


@pytest.mark.parametrize(("answer", "can_act"), [("yes", "full"), ("no", "none")])
def test_feral_instinct_offers_to_rage(answer, can_act):
    game = jumped(ann("feral-instinct"), skip_surprised=True)
    assert prompts(game) == [("rage", "Ann", None)]
    game.do(f"{answer} Ann")
    assert (game.state["turn"], game["Ann"]["can_act"]) == ("Ann", can_act)
    assert not prompts(jumped(ann("feral-instinct"), rules="dnd2024"))


def test_assassinate_gives_advantage_against_those_that_have_not_had_a_turn():
    assert fight("Orc", ann("assassinate"), "Imp")["Ann"]["advantage_against"] == ["Imp"]


@pytest.mark.parametrize(("rules", "reminds"), [("dnd2014", True), ("dnd2024", False)])
def test_assassinate_reminds_of_the_critical_hit(rules, reminds):
    game = ranked(sneak(scene(ann("assassinate"), "Orc", rules=rules), Ann=20))
    game.do("start", "attack Ann Orc")
    assert ("critical" in game.rulings) == reminds


def test_thiefs_reflexes_gives_a_second_turn_in_round_1():
    game = fight(ann("thiefs-reflexes"), "Orc")
    game.do("effect Orc hex until start Ann", "effect Orc bane for 1")
    assert turns(game, 2) == ["Orc", "Ann's second turn"] and game["Orc"]["conditions"] == ["bane"]
    game.do("attack Ann Orc")
    assert turns(game, 3) == ["Ann", "Orc", "Ann"] and game.state["order"] == ["Ann", "Orc"]


def test_the_second_turn_follows_a_new_count():
    game = fight(ann("thiefs-reflexes"), "Orc")
    assert game.do("set Ann initiative 39").state["order"] == ["Ann", "Ann's second turn", "Orc"]


@pytest.mark.parametrize(("rules", "has_it"), [("dnd2014", False), ("dnd2024", True)])
def test_a_surprised_thief(rules, has_it):
    assert ("Ann's second turn" in jumped(ann("thiefs-reflexes"), rules=rules).state["order"]) == has_it


@pytest.mark.parametrize(
    ("feature", "lines", "allowed"),
    [
        ("cunning-action", ["attack Ann Orc", "hide Ann"], True),
        ("cunning-action", ["dash Ann", "attack Ann Orc"], True),
        ("cunning-action", ["dash Ann", "dash Ann"], True),
        ("cunning-action", ["dash Ann", "hide Ann", "attack Ann Orc"], False),
        ("nimble-escape", ["hide Ann", "dash Ann"], True),
        ("nimble-escape", ["attack Ann Orc", "dash Ann"], False),
    ],
)
def test_bonus_actions(feature, lines, allowed):
    game = infiltration(ann(feature), "Orc")
    game.do(*lines[:-1])
    assert game.table.run(lines[-1]).ok == allowed


def test_a_scene_defines_its_own():
    features = {
        "cloak": {"checks": ["stealth"], "bonus": 2, "advantage": True, "floor": 5},
        "sixth-sense": {"immune": ["surprise"]},
        "webbed": {"hinders": "incapacitated"},
    }
    game = scene(ann("cloak"), "Orc, features: [sixth-sense], passive_perception: 1", features=features)
    game.do("dice stealth Ann=2,3", "sneak Ann", "start", "effect Orc webbed")
    assert (game["Ann"]["stealth"], game["Orc"]["surprised"], game["Orc"]["can_act"]) == (7, False, "none")
