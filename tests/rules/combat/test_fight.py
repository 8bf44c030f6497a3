"""Hit points, death saves, concentration, effects, lairs and legendary actions in 5e."""

import pytest
from tiny import ANN, BO, fight, prompts, ranked, scene, sneak, turns

HERO = f"{ANN}, hp: 12"
DRAGON = "Dragon, legendary_actions: 3, features: [lair-actions], actions: [{name: Wing, kind: legendary, cost: 2}]"


def dying():
    game = fight("Orc", HERO)
    game.do("damage Ann 12")
    return game


def death_saves(game, *rolls):
    for roll in rolls:
        game.do("next", roll, "save Ann", "next")
    return game["Ann"]["conditions"]


def test_temporary_hit_points_go_first_and_healing_stops_at_the_maximum():
    game = fight(HERO)
    game.do("temp Ann 3", "temp Ann 5", "damage Ann 7")
    assert (game["Ann"]["hp"], game["Ann"]["temp_hp"]) == (10, 0)
    game.do("heal Ann 2d4+9")
    assert game["Ann"]["hp"] == 12


def test_dice_are_rolled_once_for_all_and_can_be_halved():
    game = fight("Rat, count: 3, hp: 200")
    game.do("damage Rat 20d6 saved Rat3")
    lost = [200 - game[f"Rat {number}"]["hp"] for number in (1, 2, 3)]
    assert lost[0] == lost[1] >= 20 and lost[2] == lost[0] // 2


@pytest.mark.parametrize("creature", ["Orc, hp: 5", "Orc, hp: 5, side: party, npc: true"])
def test_a_monster_dies_at_0_and_is_not_healed(creature):
    game = fight(ANN, creature)
    game.do("damage Orc 9", "heal Orc 3")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"]) == (0, ["dead"])
    game.do("set Orc dead false")
    assert game["Orc"]["hp"] == 1 and turns(game, 1) == ["Orc"]


@pytest.mark.parametrize(
    ("rolls", "conditions"),
    [
        (["dice save Ann=10"] * 3, ["unconscious", "stable"]),
        (["dice save Ann=9", "dice save Ann=10", "dice save Ann=9"], ["unconscious", "dying"]),
        (["dice save Ann=9"] * 3, ["dead"]),
        (["dice save Ann=1", "dice save Ann=9"], ["dead"]),
        (["total save Ann=1", "total save Ann=9"], ["dead"]),
        (["total save Ann=20"], []),
    ],
)
def test_death_saves(rolls, conditions):
    assert death_saves(dying(), *rolls) == conditions


@pytest.mark.parametrize(
    ("lines", "dead"),
    [
        (["damage Ann 1", "damage Ann 1"], False),
        (["damage Ann 1", "damage Ann 1 critical"], True),
        (["damage Ann 12"], True),
        (["damage Ann 1 critical", "heal Ann 1", "damage Ann 1", "damage Ann 1 critical"], False),
    ],
)
def test_damage_at_0(lines, dead):
    game = dying()
    game.do(*lines)
    assert ("dead" in game["Ann"]["conditions"]) == dead


def test_the_stable_make_no_saves_until_they_are_hurt_again():
    game = dying()
    game.do("set Ann stable true", "next", "next")
    assert not prompts(game)
    game.do("damage Ann 1", "next")
    assert prompts(game) == [("death-save", "Ann", 10)]
    game.do("heal Ann 1")
    assert not prompts(game)


@pytest.mark.parametrize(("rules", "hp"), [("dnd2014", 0), ("dnd2024", 1)])
def test_a_knockout(rules, hp):
    game = fight(ANN, "Orc, hp: 9", rules=rules)
    game.do("damage Orc 3 knockout")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"]) == (6, [])
    game.do("damage Orc 40 knockout", "damage Orc 2 knockout")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"]) == (hp, ["unconscious", "stable"])
    game.do("heal Orc 1")
    assert game["Orc"]["conditions"] == []


def test_untracked_hit_points_never_run_out():
    game = fight("Orc")
    game.do("damage Orc 500")
    assert (game["Orc"]["hp"], game["Orc"]["conditions"]) == (None, [])


@pytest.mark.parametrize(("rules", "amount", "dc"), [("dnd2014", 21, 10), ("dnd2014", 71, 35), ("dnd2024", 71, 30)])
def test_the_concentration_dc(rules, amount, dc):
    game = fight(f"{ANN}, hp: 200", rules=rules)
    game.do("concentrate Ann fly", f"damage Ann {amount}", f"damage Ann {amount}")
    assert prompts(game) == [("concentration", "Ann", dc)] * 2


@pytest.mark.parametrize(("fields", "face"), [("con: 16", 7), ("saves: {con: 6}", 4)])
def test_a_save_adds_the_bonus(fields, face):
    game = fight(f"{HERO}, {fields}")
    game.do("concentrate Ann fly", "damage Ann 1", f"dice save Ann={face}", "save Ann")
    assert game["Ann"]["conditions"] == ["concentrating"]
    game.do("damage Ann 1", f"dice save Ann={face - 1}", "save Ann")
    assert game["Ann"]["conditions"] == []


@pytest.mark.parametrize(
    "line", ["effect Ann stunned", "damage Ann 12", "set Ann asleep magical", "concentrate Ann fly", "remove Ann"]
)
def test_a_spell_ends_with_the_concentration(line):
    game = fight(HERO, "Orc")
    game.do("concentrate Ann hex", "effect Orc hex", "concentrate Ann hex")
    assert game["Orc"]["conditions"] == ["hex"]
    game.do(line)
    assert game["Orc"]["conditions"] == [] and not prompts(game)


def lasts(game, name="Orc"):
    """The round and the turn in which the creature is first free of its effects."""
    while game[name]["conditions"]:
        game.do("next")
        assert game.state["round"] < 9
    return game.state["round"], game.state["turn"]


@pytest.mark.parametrize(
    ("lines", "ends"),
    [
        (["effect Orc hex until start Bo"], (2, "Bo")),
        (["effect Orc hex until end Bo"], (2, "Orc")),
        (["effect Orc hex until end Orc"], (2, "Ann")),
        (["effect Orc hex for 2"], (3, "Bo")),
        (["effect Orc hex for 1", "set Bo initiative 40"], (2, "Bo")),
        (["effect Orc hex for 2", "remove Bo"], (3, "Orc")),
        (["effect Orc hex for 1", "leave Bo", "join Bo", "set Bo initiative 1"], (2, "Bo")),
        (["effect Orc hex until end Ann", "set Ann dead true"], (2, "Bo")),
        (["effect Orc hex for 5", "effect Orc hex for 1"], (6, "Bo")),
    ],
)
def test_how_long_an_effect_lasts(lines, ends):
    game = fight(ANN, BO, "Orc")
    game.do("next", *lines)
    assert lasts(game) == ends


def test_rounds_that_began_before_the_fight_count_the_bearers_turns_and_outlast_it():
    game = ranked(scene(ANN, "Orc"))
    game.do("effect Orc hex for 3", "effect Ann dodging until start Orc", "start", "end")
    assert game["Ann"]["conditions"] == [] and "Orc's hex" in game.rulings
    ranked(game).do("start")
    assert lasts(game) == (3, "Orc")


def test_an_effect_with_a_save_and_a_limit():
    game = fight(f"{ANN}, wisdom: 16", "Orc")
    game.do("effect Ann frightened for 2 save 13 with wis", "next", "dice save Ann=9", "save Ann")
    assert lasts(game, "Ann") == (3, "Ann") and not prompts(game)
    game.do("effect Ann frightened save 13 with wis", "next", "dice save Ann=10", "save Ann")
    assert game["Ann"]["conditions"] == []
    assert "no save" in game.refused("save Ann")


@pytest.mark.parametrize("label", ["paralyzed", "petrified", "stunned", "unconscious", "Incapacitated"])
def test_what_incapacitates(label):
    game = fight(ANN, "Orc")
    game.do(f"effect Ann {label}")
    assert (game["Ann"]["can_act"], game["Ann"]["can_react"]) == ("none", False)
    game.do(f"clear Ann {label}", "attack Ann Orc")
    game.refused(f"clear Ann {label}")


@pytest.mark.parametrize(
    ("rules", "label", "count"),
    [
        ("dnd2014", "poisoned", 4),
        ("dnd2014", "frightened", 4),
        ("dnd2014", "exhaustion", 4),
        ("dnd2014", "stunned", 9),
        ("dnd2024", "stunned", 4),
        ("dnd2024", "exhaustion", 7),
        ("pf1", "poisoned", 9),
        ("pf1", "shaken", 7),
        ("pf1", "deafened", 5),
    ],
)
def test_conditions_bear_on_initiative(rules, label, count):
    game = scene(f"{ANN}, effects: [{label}]", rules=rules)
    game.do("dice initiative Ann=9,4", "start")
    assert game["Ann"]["initiative"] == count


def test_legendary_actions_come_back_at_the_start_of_its_turn():
    game = fight(ANN, DRAGON)
    game.do("legendary Dragon wing")
    game.refused("legendary Dragon wing")
    game.do("legendary Dragon", "next")
    game.refused("legendary Dragon")
    assert turns(game, 1) == ["Dragon's lair"]
    game.do("legendary Dragon wing")


@pytest.mark.parametrize(
    ("rules", "start", "has_them"),
    [("dnd2014", "start", False), ("dnd2024", "start", True), ("dnd2024", "ambush Ann", True)],
)
def test_a_surprised_creature_has_no_lair_or_legendary_actions_except_in_2024(rules, start, has_them):
    game = sneak(scene(ANN, DRAGON, rules=rules), Ann=20)
    game.do("total initiative Ann=25 Dragon=5", start)
    assert game.table.run("legendary Dragon").ok == has_them
    assert turns(game, 1) == ["Dragon's lair" if has_them else "Dragon"]


def test_a_lair_comes_and_goes_with_the_feature_and_the_creature():
    game = fight(ANN, "Dragon, hp: 9")
    assert game.do("set Dragon features lair-actions").state["order"] == ["Ann", "Dragon", "Dragon's lair"]
    assert game.do("set Dragon features none").state["order"] == ["Ann", "Dragon"]
    game.do("set Dragon features lair-actions", "damage Dragon 9")
    assert turns(game, 2) == ["Ann", "Ann"]


@pytest.mark.parametrize(("faces", "result"), [(1, "a miss"), (9, "a miss"), (10, "a hit"), (20, "a critical hit")])
def test_an_attack_from_the_stat_block(faces, result):
    game = fight("Orc, actions: [{name: Axe, attack: 5, damage: 1d12+3}]", f"{HERO}, ac: 15")
    game.do(f"dice attack Orc={faces}", "use Orc axe on Ann")
    assert f"AC 15: {result}." in game.rulings and ("damage" in game.rulings) == (faces >= 10)
    assert game["Ann"]["hp"] == 12


def test_a_legendary_action_rolls_the_attack_that_it_names():
    game = fight(f"{ANN}, ac: 10", "Dragon, base: Adult Red Dragon")
    game.do("dice attack Dragon=10", 'legendary Dragon "Tail Attack" on Ann')
    assert "Dragon, Tail: 24" in game.rulings and game.state["result"][0]["damage"] >= 10
    assert not game.do("legendary Dragon detect").rolls


def test_damage_by_hand_takes_the_place_of_an_areas_rows():
    game = fight("Dragon, base: Adult Red Dragon", f"{ANN}, hp: 50", f"{BO}, hp: 50")
    game.do("total save Ann=21 Bo=20", 'use Dragon "Fire Breath" on party')
    assert [row["outcome"] for row in game.state["result"]] == ["passed", "failed"]
    game.do("damage party 10 saved Ann")
    assert (game.state["result"], game["Ann"]["hp"], game["Bo"]["hp"]) == ([], 45, 40)


def test_an_area_attack_ends_hiding():
    game = sneak(ranked(scene("Dragon, base: Adult Red Dragon", ANN)), Dragon=20)
    game.do("start", 'use Dragon "Fire Breath"')
    assert game["Dragon"]["hidden_from"] == []


def test_a_lair_that_is_taken_away_in_its_own_turn_passes_it():
    game = fight(ANN, DRAGON)
    assert turns(game, 2) == ["Dragon", "Dragon's lair"]
    assert game.do("set Dragon features none").state["turn"] == "Ann"


@pytest.mark.parametrize(
    ("what", "kind", "total"),
    [("athletics", "check", 17), ("acrobatics", "check", 12), ("dex save", "save", 12), ("will", "save", 15)],
)
def test_a_check_finds_its_modifier(what, kind, total):
    game = scene(f"{ANN}, dex: 14, skills: {{athletics: 7}}, saves: {{wis: 5}}")
    assert game.do(f"dice {kind} Ann=10", f"check Ann {what}").rolls[0].total == total


def test_death_saves_go_on_after_the_fight_until_they_are_settled():
    game = fight(HERO, "Orc")
    game.do("damage Ann 12", "end")
    for _ in range(3):
        assert prompts(game) == [("death-save", "Ann", 10)]
        game.do("save Ann 12")
    assert "stable" in game["Ann"]["conditions"] and not prompts(game)
