"""The order: ties, squads, latecomers and edits."""

import pytest
from tiny import ANN, BO, CY, fight, ranked, scene, sneak, turns, who


@pytest.mark.parametrize(
    ("ties", "order"),
    [
        ("dex", ["Orc", "Ann", "Imp"]),
        ("modifier", ["Imp", "Ann", "Orc"]),
        ("rolloff", ["Imp", "Orc", "Ann"]),
        ("players", ["Ann", "Imp", "Orc"]),
        ("monsters", ["Imp", "Orc", "Ann"]),
    ],
)
def test_ties(ties, order):
    game = scene(f"{ANN}, dex: 14", "Orc, dex: 15, initiative: 0", "Imp, initiative: 9", ties=ties)
    game.do("total initiative Ann=9 Orc=9 Imp=9", "dice tiebreak Ann=1 Orc=2 Imp=3", "start")
    assert game.state["order"] == order


def test_a_newcomer_to_a_tie_does_not_unsettle_it():
    game = scene(ANN, BO, late_joiners="immediate")
    game.do("total initiative Ann=9 Bo=9", "dice tiebreak Ann=2 Bo=8", "start")
    assert not [roll for roll in game.do("add Imp dex=18", "set Imp initiative 9").rolls if roll.check == "tiebreak"]
    game.do("add Orc dex=10", "dice tiebreak Orc=10 Ann=19 Bo=3", "set Orc initiative 9")
    assert game.state["order"] == ["Imp", "Bo", "Orc", "Ann"]


def test_only_the_tied_can_swap_and_a_player_only_with_a_player():
    game = scene(f"{ANN}, dex: 16", f"{BO}, dex: 14", CY, "Orc")
    game.do("total initiative Ann=9 Bo=9 Orc=9 Cy=20", "start")
    assert "not tied" in game.refused("swap Ann Cy")
    assert "another player" in game.refused("swap Ann Orc", seat="Ann")
    game.do("swap Ann Bo", seat="Ann")
    game.do("swap Ann Orc")
    assert game.state["order"] == ["Cy", "Bo", "Orc", "Ann"]


def squads(game):
    """The numbers of those that share each initiative roll."""
    rolls = [roll for roll in game.do("start").rolls if roll.check == "initiative"]
    found = {}
    for place in game.encounter.places.values():
        found.setdefault((place.squad or place.key, place.count), []).append(place.creature)
    assert len(found) == len(rolls)
    return sorted(found.values())


@pytest.mark.parametrize(
    ("count", "options", "sizes"),
    [
        (7, {}, [3, 2, 2]),
        (4, {}, [2, 2]),
        (7, {"squad_size": 4}, [4, 3]),
        (7, {"identical": "together"}, [7]),
        (3, {"identical": "separate"}, [1, 1, 1]),
    ],
)
def test_squads_are_few_and_even(count, options, sizes):
    assert [len(squad) for squad in squads(scene(f"Rat, count: {count}", **options))] == sizes


@pytest.mark.parametrize(
    ("squares", "expected"),
    [("A1, T1, B1, S1", [[1, 3], [2, 4]]), ("A1, T1, B1, S1, C1", [[1, 3, 5], [2, 4]])],
)
def test_on_a_map_squads_form_by_nearness(squares, expected):
    count = len(squares.split())
    assert squads(scene(f"Rat, count: {count}, at: [{squares}]", map={"size": [20, 1]})) == expected


def test_a_roll_for_any_member_is_the_squads():
    game = scene("Rat, count: 3")
    game.do("total initiative Rat3=17", "start")
    assert [game[name]["initiative"] for name in game.state["order"]] == [17, 17, 17]


def test_in_2024_a_partly_surprised_squad_splits():
    game = scene(ANN, "Rat, count: 3", rules="dnd2024")
    game.do("set Rat2 surprised true", "dice initiative Rat1=18 Rat2=17,3", "start")
    assert [game[f"Rat {number}"]["initiative"] for number in (1, 2, 3)] == [18, 3, 18]


@pytest.mark.parametrize("hider", [1, 2])
def test_in_2024_only_the_hidden_of_a_squad_roll_with_advantage(hider):
    game = sneak(scene(ANN, "Rat, count: 3", rules="dnd2024"), **{f"Rat{hider}": 25})
    game.do(f"dice initiative Rat{hider}=4,16 Rat3=7,19", "start")
    counts = [game[f"Rat {number}"]["initiative"] for number in (1, 2, 3)]
    assert counts == [16 if number == hider else 7 for number in (1, 2, 3)]


def test_the_gm_chooses_a_squad_before_the_roll():
    game = scene("Rat, count: 4", "Wolf")
    game.do("squad Rat1 Rat4 Wolf")
    assert squads(game) == [[1, 4, 5], [2, 3]]


def test_a_squad_chosen_in_a_fight_takes_its_first_members_count_and_loses_no_turn():
    game = fight(ANN, "Orc", BO, "Imp")
    assert "one side" in game.refused("squad Orc Bo")
    game.do("squad Orc Imp")
    assert game["Imp"]["initiative"] == 28 and turns(game, 4) == ["Orc", "Imp", "Bo", "Ann"]


@pytest.mark.parametrize(
    ("heading", "coming", "count"),
    [
        ({}, ["Orc", "Ann", "Wolf"], 29),
        ({"late_joiners": "immediate"}, ["Wolf", "Orc", "Ann"], 29),
        ({"late_joiners": "bottom"}, ["Orc", "Wolf", "Ann"], None),
        ({"rules": "pf1"}, ["Wolf", "Orc", "Ann"], 29),
    ],
)
def test_late_joiners(heading, coming, count):
    game = fight(ANN, "Orc", "Wolf, reserve: true", **heading)
    game.do("total initiative Wolf=29", "join Wolf")
    assert (turns(game, 3), game["Wolf"]["initiative"]) == (coming, count)


def test_the_bottom_is_in_order_of_arrival():
    game = fight(ANN, late_joiners="bottom")
    game.do("add Wolf", "add Imp", "add Goblin count=2")
    assert game.state["order"] == ["Ann", "Wolf", "Imp", "Goblin 1", "Goblin 2"]


def test_a_latecomer_is_surprised_only_if_everyone_is_hidden_from_it():
    game = ranked(sneak(scene(ANN, "Orc"), Ann=15))
    game.do("start", "add Cook hp=4", "add Elf passive_perception=15")
    assert who(game, "surprised") == ["Orc", "Cook"]


def test_in_2024_a_surprised_latecomer_rolls_with_disadvantage():
    game = ranked(sneak(scene(ANN, "Orc", "Cook, reserve: true", rules="dnd2024"), Ann=15))
    game.do("start", "dice initiative Cook=19,4", "join Cook")
    assert (game["Cook"]["initiative"], game["Cook"]["can_act"]) == (4, "full")


@pytest.mark.parametrize(("rules", "start"), [("dnd2014", "ambush Ann"), ("pf1", "start")])
def test_after_an_ambush_and_in_pathfinder_it_lacks_only_reactions(rules, start):
    game = ranked(sneak(scene(ANN, "Orc", rules=rules), Ann=15))
    game.do(start, "add Cook initiative=-20", "set Cook surprised true", "next")
    assert (game["Cook"]["can_react"], game["Cook"]["can_act"]) == (False, "full")
    assert turns(game, 1) == ["Cook"] and game["Cook"]["can_react"]


def test_leaving_and_rejoining_gives_no_second_turn_and_no_reaction():
    game = fight(ANN, "Orc", "Imp", late_joiners="immediate")
    game.do("next", "react Ann", "leave Ann", "total initiative Ann=1", "join Ann")
    assert not game["Ann"]["can_react"]
    assert turns(game, 2) == ["Imp", "Orc"]


def test_an_edit_ticks_no_effect():
    game = fight(ANN, "Orc", "Imp")
    game.do("effect Orc dazzled for 1", "next", "set Ann initiative 1", "reorder Imp before Orc", "add Wolf")
    assert (game.state["turn"], game["Orc"]["conditions"]) == ("Orc", ["dazzled"])


def test_a_count_can_be_set_for_one_that_waits_while_an_effect_is_timed_to_it():
    game = fight(ANN, "Orc", "Imp")
    game.do("effect Ann hexed until start Imp", "leave Imp", "join Imp", "set Imp initiative 40")
    assert (game.state["order"], game.state["waiting"]) == (["Ann", "Orc"], ["Imp"])
    assert turns(game, 2) == ["Orc", "Imp"]


def test_one_raised_from_the_dead_gets_a_place():
    game = scene(ANN, "Orc, hp: 5")
    game.do("damage Orc 5", "start", "set Orc hp 3")
    assert game.state["waiting"] == ["Orc"]


def test_turns_stop_when_all_are_dead_and_go_on_when_someone_comes():
    game = fight("Orc, hp: 5")
    game.do("damage Orc 5", "next")
    assert "Nobody is left" in game.refused("next")
    assert game.do("add Wolf").state["turn"] == "Wolf"


def test_the_incapacitated_have_no_reaction():
    game = fight(ANN, "Orc")
    game.do("effect Orc paralyzed")
    assert "incapacitated" in game.refused("react Orc")


def test_in_5e_a_readied_action_spends_the_reaction_and_moves_nobody():
    game = fight(ANN, "Orc", "Imp")
    game.do("ready Ann when it moves")
    game.refused("attack Ann Orc")
    game.do("next", "next")
    game.refused("attack Ann Imp")
    game.do("trigger Ann")
    assert "when it moves" in game.rulings
    game.do("attack Ann Imp")
    assert game.state["order"] == ["Ann", "Orc", "Imp"] and not game["Ann"]["can_react"]
    assert "Pathfinder" in game.refused("delay Imp")


def test_extra_grants_another_action():
    game = fight(ANN, "Orc")
    game.do("attack Ann Orc", "attack Ann Orc")
    game.refused("dash Ann")
    game.do("extra Ann", "dash Ann")
    game.refused("hide Ann")


def test_a_turncoat_hides_from_none_of_its_new_friends():
    game = ranked(sneak(scene(ANN, BO, "Orc"), Ann=15))
    game.do("start", "set Ann side foes", "set Ann side party")
    assert game["Ann"]["hidden_from"] == []
