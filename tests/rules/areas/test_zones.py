"""Zones at the table."""

import pytest
from tiny import ANN, BO, check, fight, infiltration, scene

HALL = {"size": [24, 3]}
SPIKES = {"name": "Spikes", "area": "5 ft sphere", "at": "E2", "action": {"name": "Spikes", "damage": "3 piercing"}}


def names(game):
    return [zone["name"] for zone in game.state["zones"]]


def struck(game):
    return [row["creature"] for row in game.state["result"]]


@pytest.mark.parametrize(
    ("zone", "senses", "after"),
    [
        ("marker", "", "cautious"),
        ("fog", "", "unaware"),
        ("haze", ", darkvision: 60", "unaware"),
        ("darkness", ", darkvision: 60", "unaware"),
        ("darkness", ", truesight: 60", "cautious"),
        ("fog", ", truesight: 60", "unaware"),
        ("fog", ", blindsight: 60", "cautious"),
    ],
)
def test_a_sneaker_in_a_zone_is_in_plain_view_only_to_senses_that_pierce_it(zone, senses, after):
    game = infiltration(f"{ANN}, at: A2", f"Guard, post: true, at: F2{senses}", map=HALL)
    game.do(f"zone {zone} 10 at A2")
    check(game, 25)
    assert game["Guard"]["awareness"] == after


def test_silence_that_moves_with_a_sneaker_covers_its_steps():
    game = infiltration(f"{ANN}, at: A2", "Guard, post: true, at: J2", light="dark", map=HALL)
    game.do("zone silence 5 on Ann", "move Ann G2")
    check(game, 1)
    assert game["Guard"]["awareness"] == "unaware"
    game.do("remove Ann")
    assert names(game) == []


def test_the_players_see_by_a_zone_of_light_and_not_through_fog():
    game = scene(f"{ANN}, at: A2", "Orc, at: T2", light="dark", map=HALL)
    assert not game.encounter.knowledge.seen - {1}
    game.do("zone light 10 at R2")
    assert game.encounter.knowledge.seen == {1, 2}
    game.do("zone fog 10 at J2")
    assert game.encounter.knowledge.seen == {1}
    game.do("zone move fog to X2", "zone end 2")
    assert (game.encounter.knowledge.seen, names(game)) == ({1, 2}, ["light"])


def test_a_zone_ends_by_the_clock():
    game = fight(f"{ANN}, at: A2", map=HALL)
    game.do("zone fog 10 at J2 for 2", "next")
    assert names(game) == ["fog"]
    game.do("next")
    assert names(game) == []


def test_a_zone_stops_and_strikes_whoever_enters_it_once_in_a_turn():
    zones = [{**SPIKES, "strikes": ["enter", "start"]}]
    game = fight(f"{ANN}, hp: 20, speed: 60, at: A2", f"{BO}, at: A1", map={**HALL, "zones": zones})
    game.do("move Ann H2")
    assert (game["Ann"]["at"], struck(game)) == ("D2", ["Ann"])
    game.do("apply", "move Ann E2 via B2")
    assert (game["Ann"]["at"], struck(game)) == ("E2", [])
    game.do("next", "next")
    assert struck(game) == ["Ann"]


def test_difficult_ground_that_the_party_has_not_seen_costs_the_walk_and_not_the_plan():
    game = scene(f"{ANN}, at: A1", map={"size": [12, 1]})
    game.do("light dark", "zone difficult 5 at E1", "start")
    game.do("move Ann G1", seat="Ann")
    assert game["Ann"]["at"] == "E1"


@pytest.mark.parametrize(
    ("line", "reason"),
    [("zone fog 15 at B2 cone", "needs a direction"), ("zone fog 5 at Z9", "off the map"), ("zone end 1", "no zones")],
)
def test_a_zone_that_makes_no_sense_is_refused(line, reason):
    assert reason in scene(f"{ANN}, at: A2", map=HALL).refused(line)


@pytest.mark.parametrize(("rules", "at_once", "carried"), [("dnd2014", [], []), ("dnd2024", ["Imp"], ["Orc"])])
def test_spirit_guardians_need_no_aim_and_in_2024_strike_those_that_they_are_carried_onto(rules, at_once, carried):
    game = fight(f"{ANN}, at: A1", "Imp, at: A2", "Orc, at: H1", map=HALL, rules=rules)
    game.do("cast Ann spirit guardians")
    assert struck(game) == at_once
    game.do(*["drop"] * len(at_once), "move Ann E1")
    assert struck(game) == carried


def test_a_player_is_told_of_an_attack_out_of_the_fog_and_can_strike_back_at_a_square():
    bow = "actions: [{name: Bow, attack: 5, damage: 1d8, reach: range 80 ft}]"
    game = fight(f"Orc, at: H2, {bow}", f"{ANN}, at: A2, ac: 12, {bow}", map=HALL)
    game.do("zone fog 10 at H2", "total attack Orc=3", "use Orc Bow on Ann", "next")
    assert game.table.look(seat="Ann").players["news"][-1] == "Something unseen misses Ann."
    game.do("use Ann Bow at H2", seat="Ann")
    assert struck(game) == ["Orc"]


def test_a_zone_cast_on_the_caster_lies_on_its_square():
    game = fight("Mage, base: Mage, spells: [darkness], at: E2", f"{ANN}, at: X1", map=HALL)
    game.do("cast Mage darkness on Mage")
    assert [zone.template.target for zone in game.encounter.fixtures.zones] == [game.encounter.named("Mage").at]
