"""A march past traps, secret doors, bystanders and the fallen."""

import pytest
from dungeons import corridor
from tiny import scene

ANN, BO, CY = (f"{name}, side: party, hp: 30, at: {at}" for name, at in (("Ann", "C2"), ("Bo", "B2"), ("Cy", "A2")))
PIT = {"name": "Pit", "save": "dex", "dc": 30, "damage": "4 bludgeoning", "on_save": "none", "effect": "prone"}


def trapped(squares, dc, *creatures):
    return scene(*creatures or (ANN, BO, CY), map=corridor(2) | {"traps": [{"at": squares, "dc": dc, "action": PIT}]})


def file_of(game):
    return " ".join(str(one.at) for one in game.encounter.living if one.side == "party")


def test_a_trap_strikes_the_leader_and_lands_before_time_goes_on():
    game = trapped("F2", 20)
    game.do("march J2")
    assert file_of(game) == "F2 D2 C2"
    for line in ("march J2", "rest short", "pass 1 minute"):
        assert "Pit has yet to land on Ann" in game.refused(line)
    game.do("apply", "march J2")
    assert "marches 20 ft to J2" in game.rulings, "She stands up, and does not crawl."
    assert (game["Ann"]["conditions"], [game[name]["hp"] for name in ("Ann", "Bo", "Cy")]) == ([], [26, 30, 30])


def test_it_halts_10_ft_from_a_trap_that_it_finds_and_then_all_go_round():
    game = trapped("G2", 10)
    game.do("march J2")
    assert game["Ann"]["at"] == "E2" and "Ann finds a trap" in game.rulings
    game.do("march J2")
    assert game["Ann"]["at"] == "J2" and not game.encounter.fixtures.spent_traps


def test_a_straggler_goes_round_a_known_trap_too():
    game = trapped("F1:F2", 10, ANN, "Bo, side: party, at: H1")
    game.do("march A1", "march A1")
    assert game.encounter.named("Bo").at.x == 1 and not game.encounter.fixtures.spent_traps


def test_a_known_trap_from_wall_to_wall_is_entered_only_on_purpose():
    game = trapped("F1:F3", 10)
    game.do("march J2", "march J2")
    assert game["Ann"]["at"] == "E2" and "bars the way. Disarm it" in game.refused("march J2")
    game.do("march F2")
    assert game.state["result"][0]["creature"] == "Ann"


@pytest.mark.parametrize(("dc", "finds"), [(10, True), (11, False)])
def test_a_secret_door_is_no_way_until_it_is_found(dc, finds):
    door = {"line": [[10, 1], [10, 2]], "dc": dc}
    game = scene(ANN, BO, map={"size": [20, 3], "walls": [[[10, 0], [10, 3]]], "secret_doors": [door]})
    assert "no way" in game.refused("march P2")
    game.do("march J2")
    assert game["Ann"]["at"] == ("H2" if finds else "J2")
    assert game.table.run("march P2").ok == finds
    assert file_of(game) == ("P2 O2" if finds else "J2 I2")


def test_the_fallen_are_stepped_over_and_named():
    game = scene(ANN, BO, CY, map=corridor(2))
    game.do("damage Bo 30 knockout", "march P2")
    assert file_of(game) == "P2 B2 O2" and "left behind: Bo." in game.rulings


def test_one_that_is_locked_out_is_named_and_holds_nobody_up():
    game = scene(ANN, "Bo, side: party, at: P2", CY, map=corridor(2))
    game.do("lock K2", "march H2")
    assert file_of(game) == "H2 P2 G2" and "left behind: Bo." in game.rulings


def test_a_bystander_is_passed_and_never_stood_on():
    game = scene(ANN, BO, CY, "Cow, side: neutral, at: H2", map=corridor(2))
    game.do("march H2")
    assert "H2" not in file_of(game) and len(set(file_of(game).split())) == 3
    game.do("march P2")
    assert file_of(game) == "P2 O2 N2"


@pytest.mark.parametrize("plan", ["Ann Horse Cy", "Horse Ann Cy"])
def test_a_large_marcher_overlaps_nobody(plan):
    game = scene(ANN, "Horse, side: party, size: large, at: A1", "Cy, side: party, at: A3", map=corridor(3))
    game.do(f"plan {plan}")
    for goal in ("P2", "B1", "Z2", "M1"):
        game.do(f"march {goal}")
        ann, horse, cy = (one.at for one in game.encounter.living)
        under = {(horse.x + x, horse.y + y) for x in (0, 1) for y in (0, 1)}
        assert len(under | {ann, cy}) == 6 and max(ann.x, horse.x, cy.x) - min(ann.x, horse.x, cy.x) <= 4, goal


def test_a_scout_that_the_gm_walks_halts_as_a_march_does():
    game = scene(ANN, BO, "Cook, group: den, at: S2", map=corridor(2))
    game.do("move Ann R2")
    assert game["Ann"]["at"] == "K2" and game["Cook"]["awareness"] == "alert"


def test_patrols_and_the_clock_keep_step_on_a_march_that_is_halted():
    game = scene(ANN, "Guard, patrol: [AF1, AN1], at: AF1", map=corridor(4))
    game.do("lock K2", "place Ann G2", "march P2")
    assert (game["Ann"]["at"], game["Guard"]["at"], game.state["clock"]) == ("J2", "AL1", 6)
