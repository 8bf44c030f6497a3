"""What a Pathfinder turn holds, what provokes, and the class features that are counted in rounds."""

import pytest
from pathfinder import ANN, FIELD, SWORD, deal, melee, rolled, rows
from tiny import prompts, ranked, scene

FIGHTER = f"{ANN}, at: A2, ac: 16, bab: 6, {SWORD}"
ORC = "Orc, hp: 90, ac: 10, actions: [{name: Axe, attack: 20, damage: 5 slashing}]"
FULL = 'use Ann "full attack" on Orc'
MAGE = f"{ANN}, at: A2, ac: 10, level: 5, int: 16, spells: [magic missile]"
QUICK = {"quick": {"special": "extra-attack"}}


def beside(hero=FIGHTER, at="B2", **heading):
    return melee(hero, f"{ORC}, at: {at}", map=FIELD, **heading)


def bonuses(game):
    return [row.attack.terms.modifier for row in game.encounter.result.rows]


def test_a_full_attack_has_its_iteratives_and_hastes_attack():
    game = beside(features=QUICK)
    game.do(FULL, seat="Ann")
    assert bonuses(game) == [5, 0]
    game.do("next", "next", "effect Ann quick", FULL)
    assert bonuses(game) == [5, 5, 0]


def test_a_full_attack_leaves_only_a_five_foot_step():
    game = beside(at="C2")
    game.do("move Ann B2", FULL, seat="Ann")
    assert "0 ft of movement left" in game.refused("move Ann B3")
    assert prompts(game) == []


def test_after_a_move_there_is_only_one_attack():
    game = beside(at="D2")
    game.do("move Ann C2", seat="Ann")
    assert "whole turn" in game.refused(FULL, seat="Ann")
    game.do("use Ann sword on Orc", seat="Ann")


def test_a_first_attack_can_become_a_full_attack():
    game = beside()
    game.do("use Ann sword on Orc", FULL, seat="Ann")
    assert bonuses(game) == [5, 0]
    assert "no action left" in game.refused(FULL, seat="Ann")


def test_standing_up_is_the_move_action_and_provokes():
    game = beside()
    game.do("effect Ann prone", "stand Ann")
    assert prompts(game) == [("opportunity", "Orc", None)]
    assert "whole turn" in game.refused(FULL, seat="Ann")
    game.do("use Ann sword on Orc", "move Ann A3", seat="Ann")


def test_a_charge_goes_straight_for_two_to_hit_and_two_off_ac():
    game = beside(at="N2")
    game.do("use Ann charge on Orc", seat="Ann")
    assert (game["Ann"]["at"], bonuses(game), game["Ann"]["ac"]) == ("M2", [7], 14)
    game.refused("move Ann M3")
    assert game.do("next", "next").state["creatures"]["Ann"]["ac"] == 16


@pytest.mark.parametrize(
    ("at", "before", "why"),
    [
        ("C2", "effect Ann dazzled", "too near"),
        ("P2", "effect Ann dazzled", "too far"),
        ("H2", "zone difficult 10 at D2", "no straight, open way"),
        ("H2", "effect Ann fatigued", "is fatigued"),
        ("H2", "move Ann B2", "whole turn"),
    ],
)
def test_what_rules_out_a_charge(at, before, why):
    game = beside(at=at)
    game.do(before)
    assert why in game.refused("use Ann charge on Orc", seat="Ann")


def test_in_a_surprise_round_a_charge_goes_only_its_speed():
    game = scene(FIGHTER, f"{ORC}, at: H2", "Imp, at: J4", rules="pf1", map=FIELD)
    ranked(game).do("total perception Orc=1 Imp=1", "start by Ann")
    while game.state["turn"] != "Ann":
        game.do("next")
    assert "too far" in game.refused("use Ann charge on Imp", seat="Ann")
    assert "whole turn" in game.refused(FULL, seat="Ann")
    game.do("use Ann charge on Orc", seat="Ann")
    assert game["Ann"]["at"] == "G2"


def test_a_lion_pounces_with_its_rakes():
    game = melee("Lion, base: Lion, at: A1", f"{ANN}, ac: 40, at: H2", map=FIELD)
    rolled(game, "use Lion charge on Ann", *[5] * 5)
    assert [name for name, *_ in rows(game)] == ["Bite", "Claw", "Claw", "Rake", "Rake"]
    assert bonuses(game) == [9] * 5


def test_reach_takes_in_the_second_diagonal_and_strikes_a_charger_first():
    game = melee(f"{FIGHTER}".replace("hp: 30", "hp: 5"), "Ogre, base: Ogre, at: H2", map=FIELD)
    rolled(game, "use Ann charge on Ogre", 15)
    game.do("dice attack Ogre=15", "yes Ogre", "apply")
    assert "comes to nothing" in game.rulings and game["Ogre"]["hp"] == 30
    game.do("place Ann F6", "place Ogre H3", "use Ogre greatclub on Ann")
    assert "ft away" not in game.rulings


def test_a_withdrawal_is_safe_only_from_its_first_square():
    game = beside(FIGHTER.replace("A2", "C2"))
    game.do("disengage Ann", "move Ann O2")
    assert prompts(game) == []
    game = melee(FIGHTER.replace("A2", "C2"), "Ogre, base: Ogre, at: A2", map=FIELD)
    game.do("disengage Ann", "move Ann H2")
    assert prompts(game) == [("opportunity", "Ogre", None)]


def test_running():
    game = melee(f"{ANN}, at: A2, speed: 20, ac: 15, dex: 16", "Orc, at: A8", map=FIELD)
    game.do("run Ann", "move Ann Q2", seat="Ann")
    assert game["Ann"]["ac"] == 12


def test_a_shot_provokes_and_the_attack_that_it_provokes_comes_first():
    game = beside(
        f"{ANN}, at: A2, ac: 10, actions: [{{name: Bow, attack: 9, damage: 4, reach: range 60/600 ft}}]", apply="auto"
    )
    game.do("damage Ann 26", "dice attack Ann=10", "dice attack Orc=10", "use Ann bow on Orc", "yes Orc")
    assert (game["Ann"]["hp"], game["Orc"]["hp"]) == (-1, 90)


@pytest.mark.parametrize(("die", "is_cast"), [(7, False), (8, True)])
def test_a_wound_may_spoil_the_spell_that_provoked_it(die, is_cast):
    game = beside(MAGE)
    game.do("cast Ann magic missile on Orc", "dice attack Orc=10", "yes Orc", f"dice check Ann={die}", "apply")
    assert (game["Orc"]["hp"] < 90) == is_cast


@pytest.mark.parametrize(("die", "is_cast"), [(8, False), (9, True)])
def test_casting_defensively(die, is_cast):
    game = beside(MAGE)
    game.do(f"dice check Ann={die}", 'use Ann "cast defensively"', "cast Ann magic missile on Orc")
    assert (bool(rows(game)), prompts(game)) == (is_cast, [])


def test_the_nauseated_can_only_move():
    game = beside()
    game.do("effect Ann nauseated")
    for line in ("use Ann sword on Orc", "attack Ann Orc", "cast Ann sleep", "dodge Ann"):
        assert "is nauseated" in game.refused(line)
    game.do("move Ann A7")


def test_a_standard_action_costs_the_disabled_a_hit_point():
    game = beside(at="C2")
    game.do("damage Ann 30")
    assert "15 ft of movement" in game.refused("move Ann A8")
    game.do("move Ann B2")
    deal(game, "use Ann sword on Orc", 10)
    assert (game["Ann"]["hp"], game["Orc"]["hp"], "dying" in game["Ann"]["conditions"]) == (-1, 84, True)


def test_an_immediate_action_takes_the_next_swift_action():
    game = melee("Orc", f"{ANN}, actions: [{{name: Flash, kind: bonus, reach: self, effects: [dazzled]}}]")
    game.do("react Ann immediate", "next")
    assert "no swift action left" in game.refused("use Ann flash", seat="Ann")


def test_a_readied_action_may_be_a_move():
    game = beside(at="H2")
    game.do("ready Ann if it comes", "next", seat="Ann")
    game.do("trigger Ann", "move Ann A7", seat="Ann")
    game.refused("move Ann A6", seat="Ann")


def test_rage_is_counted_in_rounds_and_ends_in_fatigue():
    game = melee(f"{ANN}, level: 3, con: 14, features: [rage]", "Orc")
    game.do("use Ann rage", "next", "next", "damage Ann 33")
    assert (game["Ann"]["hp"], game["Ann"]["uses"]) == (3, {"Rage": 8})
    game.do("use Ann end", "apply")
    assert (game["Ann"]["hp"], game["Ann"]["conditions"][0], game.encounter.named("Ann").effects[0].turns) == (
        -3,
        "fatigued",
        4,
    )


def test_inspire_courage_lasts_while_the_bard_performs():
    game = melee(
        "Bo, side: party, at: A1, hp: 9, level: 5, features: [inspire-courage]", FIGHTER, f"{ORC}, at: B2", map=FIELD
    )
    game.do("use Bo inspire", "apply", "next")
    row = rolled(game, "use Ann sword on Orc", 10)
    assert (row.attack.roll.total, row.damage) == (17, 8)
    game.do("damage Bo 12")
    assert game["Ann"]["conditions"] == []


def test_cleave_and_vital_strike():
    hero = (
        f"{ANN}, at: A2, ac: 16, features: [cleave, vital-strike], actions: [{{name: Axe, attack: 9, damage: 2d1+3}}]"
    )
    game = melee(hero, f"{ORC}, at: B2", "Imp, at: B3, hp: 9, ac: 10", map=FIELD)
    deal(game, "use Ann cleave on Orc", 10, 10)
    assert (game["Orc"]["hp"], game["Imp"]["hp"], game["Ann"]["ac"]) == (85, 4, 14)
    assert rolled(game, "use Ann vital on Orc", 20, 10).damage == 2 * 5 + 2


def test_a_breath_comes_back_after_its_rounds():
    game = melee("Wyrm, actions: [{name: Breath, damage: 5 fire, uses: 2 rounds}]", ANN)
    game.do("use Wyrm breath on Ann", "next", "next")
    assert game["Wyrm"]["uses"] == {"Breath": 0}
    assert game.do("next", "next").state["creatures"]["Wyrm"]["uses"] == {"Breath": 1}
