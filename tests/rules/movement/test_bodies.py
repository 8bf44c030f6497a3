"""Big creatures, rough ground, flying and opportunity attacks."""

import pytest
from tiny import ANN, BO, fight, scene

FIELD = {"size": [20, 8]}
DOORWAY = {"size": [10, 6], "walls": [[[5, 0], [5, 2]], [[5, 3], [5, 6]]], "doors": [[[5, 2], [5, 3]]]}
OGRE = "Ogre, size: large, speed: 40"


def offers(game):
    return [prompt["creature"] for prompt in game.state["prompts"] if prompt["kind"] == "opportunity"]


def test_a_large_creature_squeezes_through_a_door_at_double_cost_and_a_huge_one_cannot():
    game = fight(f"{OGRE}, at: D3", "Giant, size: huge, at: A1", map=DOORWAY)
    game.do("move Ogre E3")
    assert "10 ft to E3, squeezing" in game.rulings
    game.do("move Ogre G2", "next")
    assert game.encounter.fixtures.open
    assert "no way" in game.refused("move Giant H4")


def test_a_large_creature_sees_and_is_seen_from_any_of_its_squares():
    game = scene(f"{OGRE}, at: B2", f"{ANN}, at: J3", map={**DOORWAY, "doors": []})
    assert (game["Ogre"]["in_sight"], game["Ann"]["in_sight"]) == (["Ann"], ["Ogre"])
    assert "Ogre" in str(game.players)


def test_creatures_that_overlap_can_walk_apart_but_not_together():
    game = fight("Dragon, size: gargantuan, at: B2", f"{ANN}, at: C3", f"{BO}, at: H3", map=FIELD)
    assert "Ann leaves no room" in game.refused("move Dragon C2")
    game.do("move Dragon D5", "place Bo E6")
    assert "Bo overlaps Dragon" in game.rulings
    game.do("next", "next", "move Bo A6")


def test_one_that_is_put_where_it_cannot_fit_can_get_out():
    game = scene("Giant, size: huge, at: A1", map={"size": [8, 4], "walls": [[[0, 1], [4, 1]]]})
    game.do("move Giant F1")


@pytest.mark.parametrize(("rules", "goal", "feet"), [("dnd2014", "C1", 30), ("pf1", "B1", 20), ("pf1", "B2", 30)])
def test_crawling_over_difficult_ground(rules, goal, feet):
    game = fight(f"{ANN}, at: A1, effects: [prone]", rules=rules, map={**FIELD, "difficult": ["A1:T8"]})
    game.do(f"move Ann {goal}")
    assert f"Ann crawls {feet} ft" in game.rulings


@pytest.mark.parametrize(("rules", "left"), [("dnd2014", 15), ("pf1", 5)])
def test_standing_up_costs_movement(rules, left):
    """In Pathfinder it is the move action, which leaves a 5-foot step."""
    game = fight(f"{ANN}, at: A1, effects: [prone]", rules=rules, map=FIELD)
    game.do("stand Ann", seat="Ann")
    assert game["Ann"]["conditions"] == []
    assert f"has {left} ft of movement left" in game.refused("move Ann F1")
    assert "not prone" in game.refused("stand Ann")


def test_swimming_is_slow_without_a_speed_for_it():
    game = fight("Croc, at: A1, speed: 20, speeds: {swim: 30}", f"{ANN}, at: A8", map={**FIELD, "difficult": ["A1:T1"]})
    game.refused("move Croc G1")
    game.do("move Croc G1 swimming", "next", "effect Ann swimming")
    game.refused("move Ann E8")
    game.do("move Ann D8")
    assert "Ann swims 30 ft" in game.rulings


def test_a_flier_rises_on_its_way_and_passes_overhead():
    game = fight("Imp, at: A1, speeds: {fly: 40}", f"{ANN}, at: E1", map={"size": [12, 1]})
    assert "no way" in game.refused("move Imp G1")
    game.do("move Imp B1 height 15", "move Imp G1")
    assert "flies 25 ft to G1, 15 ft up" in game.rulings
    assert offers(game) == []
    assert "0 ft of movement left" in game.refused("height Imp 10")
    game.do("next")
    assert "cannot fly" in game.refused("move Ann D1 flying")


def test_flying_straight_up_out_of_reach_provokes():
    game = fight("Imp, at: A1, speeds: {fly: 40}", f"{ANN}, at: B1", map=FIELD)
    game.do("height Imp 5")
    assert offers(game) == []
    game.do("height Imp 10")
    assert offers(game) == ["Ann"]


def test_an_opportunity_is_judged_where_the_reach_was_left_and_lapses_with_the_turn():
    pike = "actions: [{name: Pike, attack: 3, reach: reach 10 ft}]"
    game = fight(f"{ANN}, at: B1", f"Guard, at: A1, {pike}", map=FIELD)
    game.do("move Ann C1")
    assert offers(game) == []
    game.do("move Ann F1")
    assert [str(prompt.at) for prompt in game.encounter.prompts] == ["C1"]
    game.do("next")
    assert offers(game) == []


@pytest.mark.parametrize("line", ["react Orc", "effect Orc blinded", "effect Ann invisible", "zone fog 10 at A1"])
def test_there_is_no_opportunity_without_a_reaction_or_sight(line):
    game = fight(f"{ANN}, at: B1", "Orc, at: A1", map=FIELD)
    game.do(line, "move Ann F1")
    assert offers(game) == []


def test_in_pathfinder_any_step_in_reach_provokes_but_a_lone_5_foot_step():
    game = fight("Orc, at: B2", f"{ANN}, at: A1", rules="pf1", map=FIELD)
    game.do("next", "move Ann B1")
    assert offers(game) == []
    game.do("move Ann C1")
    assert offers(game) == ["Orc"]


@pytest.mark.parametrize(
    "line", ["move Ann Z99 via D1", "move Ann T1 via D1", "move Ann F1 via" + " D1 E1" * 1200], ids=len
)
def test_a_seat_is_refused_alike_whether_or_not_someone_unseen_is_on_the_way(line):
    games = [fight(f"{ANN}, at: A1", f"Spy, secret: true, at: {at}", map=FIELD) for at in ("D1", "T8")]
    assert len({game.refused(line, seat="Ann") for game in games}) == 1


def test_a_walk_into_someone_unseen_stops_short_and_costs_its_steps():
    game = fight(f"{ANN}, at: A1", f"{BO}, at: C1", "Spy, secret: true, at: D1", map={"size": [9, 1]})
    game.do("move Ann F1 via E1", seat="Ann")
    assert game["Ann"]["at"] == "B1"
    assert game.encounter.turn.feet_moved > 0
    assert "Spy" not in str(game.players)


@pytest.mark.parametrize(
    ("fields", "line", "height", "dice"),
    [
        ("speeds: {fly: 60}", "effect Bat prone", 0, ["3d6"]),
        ("speeds: {fly: 60}", "effect Bat paralyzed", 0, ["3d6"]),
        ("speeds: {fly: 60}", "damage Bat 99", 0, []),
        ("speeds: {fly: 60}", "effect Bat poisoned", 35, []),
        ("speeds: {fly: 60}, condition_immunities: [prone]", "effect Bat paralyzed", 35, []),
        ("speed: 30", "effect Bat prone", 35, []),
    ],
    ids=["knocked prone", "paralyzed", "killed", "only poisoned", "hovering", "on a ledge"],
)
def test_a_flier_that_cannot_keep_itself_up_falls(fields, line, height, dice):
    game = scene(f"Bat, hp: 50, at: C1, height: 35, {fields}", map={"size": [5, 1]})
    game.do(line)
    assert game.encounter.named("Bat").height == height
    assert [row.action.parts[0].dice for row in game.encounter.result.rows] == dice


@pytest.mark.parametrize(("size", "furthest"), [("medium", "F1"), ("tiny", "I1")])
def test_a_grappler_drags_its_victim_at_half_speed_and_provokes_nothing_from_it(size, furthest):
    game = fight(f"{ANN}, at: C1", f"Imp, size: {size}, at: B1", map=FIELD, rules="dnd2024")
    game.do("total save Imp=1", "maneuver Ann grapple on Imp", "apply", f"move Ann {furthest}")
    behind = chr(ord(furthest[0]) - 1) + "1"
    assert (game["Imp"]["at"], game["Imp"]["conditions"], offers(game)) == (behind, ["grappled"], [])
    assert "0 ft of movement left" in game.refused("move Ann J1")


def test_a_swarm_shares_a_square():
    game = fight("Rats, base: Swarm of Rats, at: A1", f"{ANN}, at: C1", map=FIELD)
    game.do("move Rats C1", "next", "move Ann D1", "move Ann C1")
    assert game["Rats"]["at"] == game["Ann"]["at"] == "C1"
