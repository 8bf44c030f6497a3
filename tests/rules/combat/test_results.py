"""A result's rows: rolling them, changing them, and letting them land."""

import pytest
from tiny import ANN, BO, fight, prompts

ORC = "Orc, hp: 30, ac: 13, actions: [{name: Axe, attack: 5, damage: 1d12+3 slashing}]"
DRAKE = "Drake, actions: [{name: Breath, dc: 15, save: dex, damage: 21 fire, uses: Recharge 5-6}]"
HERO = f"{ANN}, hp: 60, ac: 15"


def rows(game):
    return [(row["creature"], row["outcome"], row["damage"]) for row in game.state["result"]]


def test_a_miss_that_is_ruled_a_hit_rolls_its_damage_and_a_critical_adds_to_it():
    game = fight(ORC, HERO)
    game.do("dice attack Orc=2", "use Orc axe on Ann", "dice damage Orc=6", "row 1 hit")
    assert rows(game) == [("Ann", "hit", 9)]
    game.do("dice damage Orc=4", "row 1 critical")
    assert rows(game) == [("Ann", "critical", 13)]
    game.do("row 1 hit")
    assert rows(game) == [("Ann", "hit", 9)]
    game.do("row 1 amount 2", "apply")
    assert game["Ann"]["hp"] == 58


def test_a_critical_hit_rolls_its_dice_twice_and_its_bonus_once():
    game = fight(ORC, HERO)
    game.do("dice attack Orc=20", "dice damage Orc=12,11", "use Orc axe on Ann")
    assert rows(game) == [("Ann", "critical", 26)]


@pytest.mark.parametrize(
    ("cover", "face", "outcome"),
    [("half", 12, "hit"), ("half", 11, "miss"), ("three-quarters", 14, "miss"), ("total", 19, "miss")],
)
def test_cover_on_an_attack(cover, face, outcome):
    game = fight(ORC, HERO)
    game.do(f"dice attack Orc={face}", "use Orc axe on Ann", f"row 1 cover {cover}")
    assert rows(game)[0][1] == outcome


def test_cover_on_a_save_can_be_given_and_taken_back():
    game = fight(DRAKE, HERO)
    game.do("dice save Ann=13", "use Drake breath on Ann", "row 1 cover half")
    assert rows(game) == [("Ann", "passed", 10)]
    game.do("row 1 cover none")
    assert rows(game) == [("Ann", "failed", 21)]


def test_a_real_die_takes_the_place_of_a_rows_own():
    game = fight(ORC, DRAKE, HERO)
    game.do("dice attack Orc=2", "use Orc axe on Ann", "total save Ann=1", "use Drake breath on Ann")
    game.do("total damage Orc=7", "row 1 dice 10", "row 2 total 15")
    assert rows(game) == [("Ann", "hit", 7), ("Ann", "passed", 10)]
    assert "cannot show 21" in game.refused("row 1 dice 21")
    assert "no row 3" in game.refused("row 3 miss")
    assert "no attack roll" in game.refused("row 2 hit")


def test_rows_keep_their_numbers_and_lapse_with_the_turn():
    game = fight(DRAKE, HERO, f"{BO}, hp: 60")
    game.do("total save party=1", "use Drake breath on party", "drop 1")
    assert [row["row"] for row in game.state["result"]] == [2]
    game.do("next")
    assert "lapsed" in game.rulings and not rows(game) and game["Bo"]["hp"] == 60


def test_a_players_save_holds_up_only_its_own_row():
    game = fight(DRAKE, HERO, "Ox, side: party, npc: true, hp: 60")
    game.do("rule player_dice ask", "total save Ox=1", "use Drake breath on party")
    assert rows(game) == [("Ann", "waiting", 0), ("Ox", "failed", 21)] and prompts(game) == [("save", "Ann", 15)]
    game.do("apply")
    assert (game["Ox"]["hp"], rows(game)) == (39, [("Ann", "waiting", 0)])
    assert "waiting for a save from Ann" in game.refused("apply")
    game.do("save Ann dice 15", seat="Ann")
    assert "no save" in game.refused("save Ann dice 15", seat="Ann")
    game.do("apply")
    assert game["Ann"]["hp"] == 50 and not game.encounter.supplied


def test_applying_by_itself_waits_for_a_shield():
    game = fight(ORC, f"{HERO}, spells: [shield], slots: {{1: 1}}", apply="auto")
    game.do("total attack Orc=20", "total damage Orc=5", "use Orc axe on Ann")
    assert game["Ann"]["hp"] == 55 and not prompts(game)
    game.do("total attack Orc=19", "total damage Orc=5", "use Orc axe on Ann")
    assert game["Ann"]["hp"] == 55 and prompts(game) == [("reaction", "Ann", None)]
    game.do("yes Ann shield", seat="Ann")
    assert (game["Ann"]["hp"], game["Ann"]["ac"], game["Ann"]["slots"], rows(game)) == (55, 20, {"1": 0}, [])
    assert not game["Ann"]["can_react"]
    assert game.do("next").state["creatures"]["Ann"]["ac"] == 15


def test_a_shield_covers_the_rest_of_a_multiattack_and_stops_missiles():
    game = fight("Troll, base: Troll", f"{HERO}, spells: [shield], slots: {{1: 2}}", "Imp")
    game.do(*(f"total attack Troll={total}" for total in (25, 16, 19)), "use Troll multiattack on Ann", "yes Ann")
    assert [outcome for _, outcome, _ in rows(game)] == ["hit", "miss", "miss"]
    game.do("drop", "next", "next", 'cast Imp "magic missile" on Ann', "yes Ann", "apply")
    assert game["Ann"]["hp"] == 60


def test_a_multiattack_is_spread_and_picks_what_reaches():
    archer = "Scout, base: Scout, at: A1"
    game = fight(archer, f"{HERO}, at: J1", f"{BO}, at: J2", map={"size": [10, 2]})
    game.do("use Scout multiattack on Ann Bo")
    assert [(row["action"], row["creature"]) for row in game.state["result"]] == [("Longbow", "Ann"), ("Longbow", "Bo")]
    game.do("drop", "use Scout multiattack on Ann with shortsword")
    assert {row["action"] for row in game.state["result"]} == {"Shortsword"} and "45 ft away" in game.rulings


def test_a_frightful_presence_is_saved_against_once_in_a_fight():
    game = fight("Dragon, base: Adult Red Dragon", f"{ANN}, hp: 500")
    for rolled in (4, 3):
        game.do("use Dragon multiattack on Ann")
        assert len(rows(game)) == rolled
        game.do("apply", "next", "next")


def test_a_hit_brings_a_save_for_its_poison_which_a_critical_does_not_double():
    game = fight("Spider, base: Giant Spider", HERO)
    game.do("dice attack Spider=20", "dice damage Spider=1,1", "dice damage Spider=4,5", "total save Ann=11")
    game.do("use Spider bite on Ann")
    assert rows(game) == [("Ann", "critical", 5 + 4)] and not game.encounter.supplied
    game.do("row 1 failed")
    assert rows(game) == [("Ann", "critical", 5 + 9)]


@pytest.mark.parametrize(
    ("line", "lost"), [("use Orc axe on Ghost", 5), ("use Orc brand on Ghost", 11), ("use Orc fang on Ghost", 11)]
)
def test_a_defence_against_nonmagical_attacks(line, lost):
    weapons = ", ".join(
        f"{{name: {name}, attack: 99, damage: 11 slashing, {more}}}"
        for name, more in (("Axe", "cost: 1"), ("Brand", "magical: true"), ("Fang", "tags: [silver]"))
    )
    game = fight(
        f"Orc, actions: [{weapons}]", "Ghost, hp: 50, ac: 10, resistances: [nonmagical slashing unless silver]"
    )
    game.do("total attack Orc=15", line, "apply")
    assert game["Ghost"]["hp"] == 50 - lost


def test_the_gm_is_warned_where_a_seat_is_refused():
    bow = "{name: Bow, attack: 5, reach: range 10/20 ft, damage: 3, uses: 1/Day}"
    game = fight(f"{HERO}, at: A1, actions: [{bow}]", f"{ORC}, at: J1", map={"size": [10, 1]})
    assert game.refused("use Ann bow on Orc", seat="Ann") == "Orc is 45 ft away, and Bow reaches 20 ft."
    game.do("use Ann bow on Orc", "place Orc C1")
    assert "no action left" in game.refused("use Ann bow on Orc", seat="Ann")
    game.do("extra Ann")
    assert "no use of Bow left" in game.refused("use Ann bow on Orc", seat="Ann")
    game.do("use Ann bow on Orc")
    assert "Warning: Ann has no use of Bow left." in game.rulings and len(rows(game)) == 2
    game.do("uses Ann bow left 1", "next")
    assert "not Ann's turn" in game.refused("use Ann bow on Orc", seat="Ann")
    game.refused("apply", seat="Ann")


def test_a_player_rolls_the_attack_and_then_the_damage():
    game = fight(f"{HERO}, actions: [{{name: Sword, attack: 5, damage: 2d6+3 slashing}}]", ORC)
    game.do("rule player_dice ask")
    game.do("use Ann sword on Orc", "answer attack Ann dice 12", seat="Ann")
    assert [(one.check, one.terms.dice, one.label) for one in game.encounter.pending.wanted] == [
        ("damage", "2d6+3", "Sword")
    ]
    assert "not asked" in game.refused("answer attack Ann dice 12", seat="Ann")
    game.refused("answer damage Ann dice 7,1", seat="Ann")
    game.do("answer damage Ann dice 6,1", seat="Ann")
    assert rows(game) == [("Orc", "hit", 10)] and not game.encounter.supplied
    assert "13" not in str(game.table.look(seat="Ann").players)


def test_an_area_asks_for_the_same_dice_whether_or_not_someone_is_hidden_in_it():
    def asked(square):
        game = fight(f"{HERO}, at: A1", f"Spy, secret: true, at: {square}", map={"size": [30, 1]})
        game.do("rule player_dice ask")
        return game.do("cast Ann fireball at J1", seat="Ann").players, game.encounter.pending.wanted

    assert asked("J1") == asked("Z1")


def test_a_legendary_resistance_is_offered_for_a_repeated_save_and_lapses_with_the_turn():
    game = fight("Dragon, base: Adult Red Dragon", ANN)
    game.do("effect Dragon poisoned save 30", "concentrate Dragon fly", "next", "save Dragon 1", "yes Dragon")
    assert (game["Dragon"]["conditions"], game["Dragon"]["uses"]["Legendary Resistance"]) == (["concentrating"], 2)
    game.do("damage Dragon 1", "save Dragon 1", "next")
    assert (game["Dragon"]["conditions"], game["Dragon"]["uses"]["Legendary Resistance"]) == ([], 2)


def test_an_opportunity_attack_is_one_word():
    game = fight(f"{HERO}, at: B1", f"{ORC}, at: A1", map={"size": [9, 1]})
    game.do("move Ann F1", "total attack Orc=15", "total damage Orc=4", "yes Orc")
    assert rows(game) == [("Ann", "hit", 4)] and "Warning" not in game.rulings
    assert not game["Orc"]["can_react"] and not prompts(game)


def test_a_row_goes_with_its_target_and_outlasts_its_source():
    game = fight(HERO, DRAKE, f"{BO}, hp: 60")
    game.do("total save party=1", "use Drake breath on party", "remove Bo", "remove Drake", "apply")
    assert game["Ann"]["hp"] == 39
