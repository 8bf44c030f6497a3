"""Monsters' traits and characters' class features."""

import pytest
from tiny import ANN, BO, fight, prompts, ranked, scene, sneak

SWORD = "actions: [{name: Sword, attack: 5, damage: 5 slashing}]"
ORC = f"Orc, hp: 99, ac: 10, {SWORD}"


def hero(level, *features, more=""):
    return f"{ANN}, hp: 50, ac: 10, level: {level}, features: [{', '.join(features)}], {SWORD}{more}"


def damages(game):
    return [row["damage"] for row in game.state["result"]]


def test_sneak_attack_comes_once_in_a_turn_with_the_first_hit():
    game = fight(f"{hero(5, 'sneak-attack')}, at: A1", f"{ORC}, at: B1", f"{BO}, at: C1", map={"size": [4, 1]})
    game.do("total attack Ann=15", "total attack Ann=15", "dice damage Ann=1,2,3", *["use Ann sword on Orc"] * 2)
    assert damages(game) == [11, 5]
    game.do("dice damage Ann=4,4,4", "row 1 miss")
    assert damages(game) == [0, 17]
    game.do("apply", "total attack Ann=15", "use Ann sword on Orc")
    assert damages(game) == [5]


def test_without_a_map_the_gm_says_whether_an_ally_is_beside_the_target():
    game = fight(hero(1, "sneak-attack", "pack-tactics"), ORC, BO)
    game.do("dice attack Ann=15", "use Ann sword on Orc")
    assert damages(game) == [5] and "pack tactics and Sneak Attack" in game.rulings
    game.do("dice damage Ann=3", "row 1 with sneak", "row 1 with pack")
    attack = game.encounter.result.rows[0].attack
    assert attack.roll.faces[0] == 15 and attack.roll.natural == max(attack.roll.faces) and attack.terms.edge == 1
    assert damages(game)[0] >= 8


def test_only_the_first_attack_is_made_from_hiding_and_an_assassin_strikes_the_surprised_critically():
    game = ranked(sneak(scene("Scout, base: Scout", hero(1, "assassinate"), ORC), Scout=30))
    game.do("start", "use Scout multiattack on Ann")
    assert [row.attack.terms.edge for row in game.encounter.result.rows] == [1, 0]
    game = ranked(sneak(scene(hero(1, "assassinate"), ORC), Ann=30))
    game.do("start", "total attack Ann=10", "use Ann sword on Orc")
    assert game.state["result"][0]["outcome"] == "critical"


def test_false_appearance_holds_in_plain_view_until_it_moves():
    game = scene("Gargoyle, base: Gargoyle, at: A1", f"{ANN}, passive_perception: 30, at: C1", map={"size": [4, 1]})
    assert sneak(game, Gargoyle=1)["Gargoyle"]["hidden_from"] == ["Ann"]
    assert game.do("start").state["creatures"]["Ann"]["surprised"]


@pytest.mark.parametrize(("light", "keeps_its_action"), [("bright", False), ("dim", True)])
def test_shadow_stealth(light, keeps_its_action):
    game = fight("Shadow, base: Shadow", ANN, light=light)
    game.do("hide Shadow")
    assert game.table.run("dash Shadow").ok == keeps_its_action


def test_sunlight_sensitivity_is_a_reminder_until_the_gm_says_that_it_is_sunny():
    game = fight("Drow, base: Drow", ANN)
    game.do("use Drow shortsword on Ann")
    assert "Sunlight Sensitivity" in game.rulings
    game.do("effect Drow sunlit", "use Drow shortsword on Ann")
    assert [row.attack.terms.edge for row in game.encounter.result.rows] == [0, -1]


def test_magic_resistance_is_for_magic_alone():
    game = fight(f"{ANN}, actions: [{{name: Net, dc: 10, save: dex, effect: prone}}]", "Imp, base: Imp")
    game.do("use Ann net on Imp", "cast Ann fireball on Imp")
    assert [row.saves[0].terms.edge for row in game.encounter.result.rows] == [0, 1]


@pytest.mark.parametrize(
    ("line", "save", "hp"), [("30", 35, 1), ("30", 34, 0), ("30 radiant", 99, 0), ("30 critical", 99, 0)]
)
def test_undead_fortitude(line, save, hp):
    game = fight("Zombie, base: Zombie")
    game.do(f"total save Zombie={save}", f"damage Zombie {line}")
    assert (game["Zombie"]["hp"], "dead" in game["Zombie"]["conditions"]) == (hp, not hp)


@pytest.mark.parametrize(("kind", "hp", "conditions"), [("slashing", 10, []), ("fire", 0, ["dead"])])
def test_a_troll_dies_only_if_it_cannot_regenerate(kind, hp, conditions):
    game = fight(ANN, "Troll, base: Troll")
    game.do(f"damage Troll 90 {kind}", "next")
    assert (game["Troll"]["hp"], game["Troll"]["conditions"]) == (hp, conditions)


def test_traits_that_strike_back_or_burst_leave_rows():
    game = fight(
        f"{hero(1, more=', at: B1')}",
        "Mephit, base: Magma Mephit, at: A1",
        "Azer, base: Azer, at: C1",
        map={"size": [9, 1]},
    )
    game.do("total attack Ann=20", "use Ann sword on Azer", "apply", "damage Mephit 99", "light dim")
    assert [(row["action"], row["creature"]) for row in game.state["result"]] == [
        ("Heated Body", "Ann"),
        ("Death Burst", "Ann"),
    ]


def test_rage():
    game = fight(hero(9, "rage"), ORC)
    assert game.do("damage Ann 4 slashing").state["creatures"]["Ann"]["hp"] == 46
    game.do("use Ann rage", "damage Ann 4 slashing", "damage Ann 4 fire", "total attack Ann=15", "use Ann sword on Orc")
    assert (game["Ann"]["hp"], damages(game), game["Ann"]["uses"]) == (40, [8], {"Rage": 3})
    assert "while raging" in game.refused("cast Ann shield", seat="Ann")
    assert game.do("effect Ann stunned").state["creatures"]["Ann"]["conditions"] == ["stunned"]


def test_a_fighters_turn_and_what_each_rest_gives_back():
    game = fight(hero(5, "extra-attack", "second-wind", "action-surge", more=", slots: {1: 1}"), ORC)
    game.do("damage Ann 20", "dice damage Ann=4")
    game.do(*["use Ann sword on Orc"] * 2, seat="Ann")
    game.refused("use Ann sword on Orc", seat="Ann")
    game.do("use Ann action surge", *["use Ann sword on Orc"] * 2, "use Ann second wind", seat="Ann")
    game.refused("use Ann sword on Orc", seat="Ann")
    game.do("cast Ann bless", "apply", "end")
    assert (game["Ann"]["hp"], game["Ann"]["uses"]) == (39, {"Second Wind": 0, "Action Surge": 0})
    game.do("rest short")
    assert (game["Ann"]["uses"], game["Ann"]["slots"]) == ({"Second Wind": 1, "Action Surge": 1}, {"1": 0})
    assert game.do("rest long").state["creatures"]["Ann"]["slots"] == {"1": 1}


def test_uncanny_dodge_halves_one_hit_that_it_sees():
    game = fight(ORC, hero(5, "uncanny-dodge"))
    game.do("total attack Orc=15", "total attack Orc=15", *["use Orc sword on Ann"] * 2, "no Ann", "yes Ann")
    assert damages(game) == [5, 2] and not prompts(game)
    game.do("next", "next", "effect Orc invisible", "total attack Orc=15", "use Orc sword on Ann")
    assert not prompts(game)


def test_a_smite_takes_a_slot_and_is_doubled_on_a_critical():
    game = fight(hero(5, "divine-smite", more=", slots: {1: 1, 2: 1}"), "Zombie, base: Zombie")
    game.do("dice attack Ann=20", "use Ann sword on Zombie", f"dice damage Ann={','.join('1' * 8)}")
    game.do("yes Ann level 2", seat="Ann")
    assert (damages(game), game["Ann"]["slots"]) == ([5 + 8], {"1": 1, "2": 0})


def test_inspiration_is_offered_for_a_miss_and_spent_only_if_it_is_taken():
    game = fight(f"{BO}, level: 5, features: [bardic-inspiration]", hero(1), ORC)
    game.do("use Bo bardic on Ann", "apply", "next", "total attack Ann=10", "use Ann sword on Orc")
    assert not prompts(game) and game["Ann"]["conditions"] == ["inspired"]
    game.do("total attack Ann=7", "use Ann sword on Orc", "dice damage Ann=3", "yes Ann")
    assert damages(game) == [5, 5] and game["Ann"]["conditions"] == []


def test_a_drain_lowers_the_maximum_until_a_long_rest():
    game = fight("Wight, base: Wight", hero(1))
    game.do("total attack Wight=15", "total damage Wight=6", "total save Ann=1", "use Wight life drain on Ann", "apply")
    assert game.do("heal Ann 9").state["creatures"]["Ann"]["hp"] == 44
    assert game.do("end", "rest long").state["creatures"]["Ann"]["hp"] == 50


@pytest.mark.parametrize(("level", "attacks"), [(5, 2), (11, 3)])
def test_extra_attack_is_one_action(level, attacks):
    game = fight(hero(level, "extra-attack", "action-surge"), ORC)
    assert len(game.do("use Ann extra attack on Orc").state["result"]) == attacks


@pytest.mark.parametrize(("rules", "damage"), [("dnd2014", 10), ("dnd2024", 20)])
def test_evasion_while_paralysed(rules, damage):
    game = fight(ORC, hero(7, "evasion", more=", effects: [paralyzed]"), rules=rules)
    game.do("total damage Orc=20", "cast Orc fireball on Ann")
    assert damages(game) == [damage]


def test_no_legendary_resistance_is_offered_against_what_does_no_harm():
    game = fight(ANN, "Dragon, base: Adult Red Dragon")
    game.do("total save Dragon=1", "cast Ann fireball on Dragon")
    assert not prompts(game)


@pytest.mark.parametrize("rules", ["dnd2014", "dnd2024"])
def test_an_invisible_stalker_is_invisible(rules):
    game = fight("Stalker, base: Invisible Stalker", "Ann, side: party, hp: 40, ac: 10", rules=rules)
    game.do("use Stalker multiattack on Ann")
    assert game.encounter.result.rows[0].attack.terms.edge == 1


def test_an_imp_that_casts_invisibility_on_nobody_means_itself():
    game = fight("Imp, base: Imp", "Ann, side: party", rules="dnd2024")
    game.do("use Imp invisibility", "apply")
    assert game.encounter.named("Imp").is_under("invisible")


def test_a_medusa_spares_her_allies_and_a_bad_failure_skips_being_restrained():
    game = fight(
        "Ann, side: party, hp: 40, at: A1",
        "Bo, side: party, hp: 40, at: A2",
        "Orc, at: B2",
        "Medusa, base: Medusa, at: C1",
        map={"size": [6, 3]},
    )
    game.do("total save Bo=2", "next", "apply")
    assert game["Bo"]["conditions"] == ["petrified"]
    assert game.do("next").state["result"] == []


def test_in_2024_sunlight_hampers_every_check():
    game = scene("Kobold, features: [sunlight-sensitivity]", "Ann, side: party", rules="dnd2024")
    game.do("effect Kobold sunlit", "sneak Kobold")
    assert "disadvantage" in game.rulings
