"""Slots, concentration, and the spells that a sneak lives by."""

import pytest
from tiny import ANN, BO, CY, fight, prompts, scene, sneak

MAP = {"size": [20, 3]}


def test_two_castings_count_once_and_end_apart():
    game = fight(ANN, BO, CY)
    game.do("cast Ann bless on Cy Ann", "cast Bo bless on Cy", "apply")
    assert len(game.do("check Cy wis save").rolls[0].bonus_faces) == 1
    game.do("clear Ann concentration")
    assert (game["Ann"]["conditions"], game["Cy"]["conditions"]) == ([], ["blessed"])
    game.do("cast Bo bless on Ann", "apply")
    assert (game["Ann"]["conditions"], game["Cy"]["conditions"]) == (["blessed"], [])


def test_a_spell_that_is_lost_before_it_lands_leaves_nothing():
    game = fight(ANN, BO)
    game.do("cast Ann haste on Bo", "cast Ann bless on Bo", "apply")
    assert game["Bo"]["conditions"] == ["blessed"]


def test_an_effect_by_a_spells_name_gives_what_that_gives():
    game = fight(f"{ANN}, ac: 12", "Orc")
    game.do("effect Ann haste", 'effect Orc "hold person"')
    assert (game["Ann"]["ac"], game["Orc"]["conditions"], game["Orc"]["can_act"]) == (
        14,
        ["hold person", "paralyzed"],
        "none",
    )
    game.do("next", "next", "dash Ann", "dash Ann")


def test_slots_and_higher_levels():
    game = fight(f"{ANN}, spells: [magic missile], slots: {{1: 1, 3: 1}}", "Orc")
    for darts, slots in ((3, {"1": 0, "3": 1}), (5, {"1": 0, "3": 0})):
        game.do("cast Ann magic missile on Orc", seat="Ann")
        assert (len(game.state["result"]), game["Ann"]["slots"]) == (darts, slots)
        game.do("next", "next")
    assert "no level 1 slot" in game.refused("cast Ann magic missile on Orc", seat="Ann")
    assert "Fire Bolt is not among Ann's spells" in game.do("cast Ann fire bolt on Orc").rulings[0]
    assert "cannot be cast lower" in game.refused("cast Ann fireball level 2")
    assert "did you mean `Fireball`" in game.refused("cast Ann firebal on Orc")


def test_an_innate_spell_has_its_own_uses():
    game = fight("Drow, base: Drow", ANN)
    game.do("cast Drow darkness")
    assert {name.casefold(): left for name, left in game["Drow"]["uses"].items()} == {"darkness": 0, "faerie fire": 1}


def test_a_spell_ends_with_its_time_and_its_concentration_with_it():
    game = scene(f"{ANN}, at: A1", map=MAP)
    game.do("cast Ann fog cloud at J2", "pass 59 minutes")
    assert game["Ann"]["conditions"] == ["concentrating"] and game.state["zones"]
    game.do("pass 1 minutes")
    assert game["Ann"]["conditions"] == [] and not game.state["zones"]


@pytest.mark.parametrize(("spell", "stays"), [("invisibility", False), ("greater invisibility", True)])
def test_an_attack_from_invisibility(spell, stays):
    game = fight(ANN, "Orc")
    game.do(f"cast Ann {spell} on Ann", "apply", "cast Ann fire bolt on Orc")
    assert game.encounter.result.rows[0].attack.terms.edge == 1
    assert game["Ann"]["conditions"] == ["invisible", "concentrating"] * stays


@pytest.mark.parametrize(("line", "edge"), [("cast Ann see invisibility", 0), ("cast Ann faerie fire on Orc", 1)])
def test_what_undoes_invisibility(line, edge):
    game = fight(ANN, "Orc, effects: [invisible]", apply="auto")
    game.do("total save Orc=1", line, "rule apply ask", "cast Ann fire bolt on Orc")
    assert game.encounter.result.rows[0].attack.terms.edge == edge


def test_sleep_takes_the_weakest_first_and_ends_with_damage_or_a_shaking():
    game = fight(ANN, "Ox, hp: 20", "Rat, hp: 4", "Cat, hp: 5", "Zombie, base: Zombie")
    game.do("total damage Ann=28", "cast Ann sleep on foes", "apply")
    assert [name for name in ("Ox", "Rat", "Cat", "Zombie") if game[name]["conditions"]] == ["Rat", "Cat"]
    game.do("damage Rat 1", "next", "shake Ox Cat")
    assert game["Rat"]["conditions"] == game["Cat"]["conditions"] == []


def test_sleep_in_2024_deepens_with_a_second_failure():
    game = fight(ANN, "Orc", rules="dnd2024")
    game.do("total save Orc=1", "cast Ann sleep on Orc", "apply", "next", "next", "save Orc 1")
    assert game["Orc"]["conditions"] == ["unconscious"]


def test_pass_without_trace():
    game = scene(ANN, BO)
    game.do("cast Ann pass without trace on party", "apply", "dice stealth party=3", "sneak party")
    assert game["Ann"]["stealth"] == game["Bo"]["stealth"] == 13


@pytest.mark.parametrize(
    ("line", "awareness"),
    [
        ("cast Ann thunderwave toward C1", "cautious"),
        ("cast Ann minor illusion at G1", "cautious"),
        ("cast Ann mage armor on Ann", "unaware"),
    ],
)
def test_who_hears_a_spell(line, awareness):
    game = sneak(scene(f"{ANN}, at: A1", "Guard, at: L1", map=MAP, light="dark"), Ann=30)
    game.do(line)
    assert game["Guard"]["awareness"] == awareness


def test_knock_misty_step_and_silence():
    door = {"doors": [[[2, 0], [2, 1]]]}
    game = scene(f"{ANN}, at: A1, hp: 9", map=MAP | door)
    game.do("lock C1", "cast Ann knock at C1", "open C1", "cast Ann misty step at F1", "cast Ann silence at F1")
    assert game["Ann"]["at"] == "F1"
    assert "silenced" in game.refused("cast Ann misty step at A1", seat="Ann")
    assert game.do("damage Ann 5 thunder").state["creatures"]["Ann"]["hp"] == 9


def test_a_zone_strikes_as_a_turn_starts():
    game = fight(f"{ANN}, at: A1", "Orc, hp: 50, at: C1", map=MAP)
    game.do("cast Ann spirit guardians", "total damage Ann=12", "total save Orc=1", "next", "apply")
    assert game["Orc"]["hp"] == 38


def test_a_spiritual_weapon_strikes_again_with_no_slot():
    game = fight(f"{ANN}, slots: {{2: 1}}", "Orc")
    game.do("cast Ann spiritual weapon on Orc", seat="Ann")
    game.do("next", "next")
    game.do("use Ann spiritual weapon on Orc", seat="Ann")
    assert len(game.state["result"]) == 1 and game["Ann"]["conditions"] == []


def test_a_mark_adds_only_against_its_quarry():
    game = fight(f"{ANN}, actions: [{{name: Bow, attack: 5, damage: 5}}]", "Orc", "Imp")
    game.do("cast Ann hunter's mark on Orc", "apply", "total attack Ann=15", "total attack Ann=15", "dice damage Ann=3")
    game.do("use Ann bow on Imp", "use Ann bow on Orc")
    assert [row["damage"] for row in game.state["result"]] == [5, 8]


def test_the_summoned_are_played_from_their_owners_seat_and_leave_with_the_spell():
    game = fight(f"{ANN}, hp: 20, at: A1", "Orc, at: E1", map=MAP)
    game.do("cast Ann conjure animals with lion at C1", seat="Ann")
    assert [game[f"Lion {number}"]["side"] for number in (1, 2)] == ["party"] * 2
    assert game["Lion 1"]["at"] == "C1" and game["Lion 2"]["at"] not in (None, "C1")
    game.do("damage Ann 1", "save Ann 1")
    assert list(game.state["creatures"]) == ["Ann", "Orc"] and not prompts(game)


def test_healing_raising_and_aid():
    game = fight(f"{ANN}, wisdom: 16", f"{BO}, hp: 10", f"{CY}, hp: 10", apply="auto")
    game.do(
        "damage Bo 10", "damage Cy 20", "dice damage Ann=2", "cast Ann cure wounds on Bo", "cast Ann revivify on Cy"
    )
    assert [(game[name]["hp"], game[name]["conditions"]) for name in ("Bo", "Cy")] == [(5, []), (1, [])]
    assert game.do("cast Ann aid on Bo", "heal Bo 99").state["creatures"]["Bo"]["hp"] == 15
    assert game.do("clear Bo aid").state["creatures"]["Bo"]["hp"] == 10


def test_aid_raises_hit_points_once():
    game = fight(f"{ANN}, hp: 10, wounds: 8", apply="auto")
    assert game.do("cast Ann aid on Ann").state["creatures"]["Ann"]["hp"] == 7


def test_a_player_cannot_put_a_spell_behind_a_wall():
    game = fight(f"{ANN}, at: A1", map=MAP | {"walls": [[[2, 0], [2, 3]]]})
    assert game.refused("cast Ann misty step at D1", seat="Ann") == "That square is behind total cover."
    game.do("cast Ann dimension door at D1", seat="Ann")
    assert game["Ann"]["at"] == "D1"


def test_a_spell_that_picks_its_target_needs_to_see_it():
    game = fight(f"{ANN}, spells: [Magic Missile, Fire Bolt], slots: {{1: 2}}", "Orc, hp: 15")
    game.do("effect Ann blinded")
    assert game.table.run("cast Ann magic missile on Orc", seat="Ann").error == "Ann cannot see Orc."
    game.do("cast Ann fire bolt on Orc", seat="Ann")


def test_aid_is_no_healing_for_a_disciple_of_life():
    game = fight(f"{ANN}, features: [disciple-of-life]", f"{BO}, hp: 10")
    assert game.do("cast Ann aid on Bo").state["result"][0]["healing"] == 5
