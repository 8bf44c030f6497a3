import pytest
from dungeons import dungeon, end_round
from tiny import scene, sneak

from ambuscade.model.square import Square
from ambuscade.rules.dungeon.listening import arrival_round, who_would_hear
from ambuscade.views.gm.order import sections_of

ANN, LOOKOUT = "Ann, side: party, hp: 30, at: F2", "Lookout, hp: 9, group: gate, post: true, at: H1"
COOK, BOSS = "Cook, hp: 9, group: den, post: true, at: N2", "Boss, group: lair, post: true, at: AL2"


def at_the_gate(*others, **heading):
    game = dungeon(ANN, LOOKOUT, *(others or (COOK, BOSS)), **heading)
    game.do("total initiative Ann=20 Lookout=10", "start")
    return game


@pytest.mark.parametrize("rules", ["dnd2014", "dnd2024", "pf1"])
def test_a_round_costs_no_key_for_those_outside(rules):
    game = at_the_gate(rules=rules)
    assert "Outside the fight: the den and the lair." in game.rulings
    assert game.do("next", "next").state["round"] == 2
    assert game.state["clock"] == 6


@pytest.mark.parametrize(("square", "speed", "round_"), [("N2", 30, 3), ("S1", 10, 5), ("P3", 10, 4)])
def test_a_group_arrives_in_the_round_that_was_foretold(square, speed, round_):
    game = at_the_gate(f"Cook, group: den, speed: {speed}, at: {square}")
    assert f"The den hears the fight, and will be here in round {round_}." in end_round(game)
    while "Cook" not in game.state["order"]:
        assert arrival_round(game.encounter, "den") == round_
        assert "hears" not in end_round(game)
    assert game.state["round"] == round_ and not game["Cook"]["surprised"]


def test_each_closed_door_counts_30_feet():
    game = dungeon(ANN, "Cook, group: den, at: N2", "Boss, group: lair, at: V2")
    assert [(one.group, one.feet) for one in who_would_hear(game.encounter, Square.named("H2"))] == [("den", 60)]
    game.do("open K2", "open U2")
    assert [one.feet for one in who_would_hear(game.encounter, Square.named("H2"))] == [30, 70]


def test_a_group_that_is_told_to_ignore_the_fight_never_became_alert():
    game = at_the_gate()
    end_round(game)
    game.do("group den ignore")
    end_round(game)
    assert (game["Cook"]["awareness"], game["Cook"]["at"]) == ("unaware", "N2")


def test_patrols_go_round_outside_a_fight():
    game = at_the_gate("Boss, group: lair, patrol: [AF1, AN1], at: AF1")
    end_round(game)
    assert game["Boss"]["at"] == "AL1"


@pytest.mark.parametrize(
    "line", ["damage Cook 1", "attack Ann Cook", "join den", "group den in", "set Cook group none"]
)
def test_what_brings_a_group_in(line):
    game = at_the_gate()
    assert game.do(line).state["waiting"] == ["Cook"]


def test_a_group_is_surprised_by_a_sneaker_that_looks_in_during_another_fight():
    game = dungeon(ANN, LOOKOUT, "Cook, group: den, facing: east, at: N2")
    sneak(game, Ann=25).do("total initiative Ann=20 Lookout=10", "start", "move Ann K2")
    assert game["Cook"]["surprised"] and "Cook" in game["Ann"]["hidden_from"]


def test_a_glimpse_on_the_way_past_a_door_counts():
    game = dungeon("Ann, side: party, at: J1", LOOKOUT, "Cook, group: den, at: T2")
    game.do("open K2", "total initiative Ann=20 Lookout=10", "start")
    assert game.state["order"] == ["Ann", "Lookout"]
    assert game.do("move Ann J3").state["waiting"] == ["Cook"]


def test_a_loud_noise_in_a_fight_makes_those_outside_warier():
    game = at_the_gate()
    game.do("noise loud by Ann")
    assert [game[name]["awareness"] for name in ("Cook", "Boss")] == ["cautious", "unaware"]


def test_the_preview_can_leave_out_a_group_and_add_another():
    game = dungeon(ANN, LOOKOUT, COOK)
    game.do("preview start", "group gate out", "group den in", "confirm")
    assert sorted(game.state["order"]) == ["Ann", "Cook"]
    game.do("end", "start")
    assert sorted(game.state["order"]) == ["Ann", "Lookout"]


def test_an_ambush_draws_in_its_targets_and_no_one_else():
    game = dungeon(ANN, "Lookout, group: gate, facing: east, at: H1", COOK)
    sneak(game, Ann=25).do("ambush party on gate")
    assert game.state["order"] == ["Ann", "Lookout"] and game["Lookout"]["surprised"]


def test_those_outside_neither_spoil_nor_share_the_partys_surprise():
    game = dungeon(ANN, LOOKOUT, COOK, light="dim")
    sneak(game, Lookout=25).do("start")
    assert game["Ann"]["surprised"] and not game["Cook"]["surprised"]


def test_a_group_that_heard_the_last_fight_is_not_surprised():
    game = at_the_gate("Cook, group: den, facing: east, at: N2", groups={"den": {"response": "hold"}})
    end_round(game)
    game.do("damage Lookout 9", "end")
    sneak(game, Ann=30).do("march L2", "start")
    assert "Cook is not surprised: it is alert." in game.rulings


def test_a_creature_that_is_stocked_in_mid_fight_stays_with_its_group():
    game = at_the_gate()
    game.do("add Goblin group=den at=P1", "add Orc group=gate at=B1")
    assert game.state["waiting"] == ["Orc"]


def test_far_groups_stay_on_the_map_when_a_fight_breaks_out_of_stealth():
    game = dungeon(ANN, LOOKOUT, COOK, BOSS, light="dim")
    game.do("total initiative Ann=20 Lookout=10", "infiltrate", "start")
    assert game.state["order"] == ["Ann", "Lookout"] and not game["Boss"]["reserve"]
    game.do("damage Lookout 9", "end")
    assert game.state["phase"] == "stealth" and {"Cook", "Boss"} < set(game.state["order"])


def test_without_a_map_the_named_group_fights_and_the_others_come():
    game = scene("Ann, side: party", "Lookout, group: gate", "Cook, group: den")
    game.do("start with gate")
    assert "will be here in round 3" in end_round(game)
    end_round(game)
    assert "Cook" in game.state["order"]


def test_groups_are_renamed_and_merged_with_their_notes():
    game = dungeon(ANN, LOOKOUT, COOK, groups={"den": {"response": "hold", "notes": "Drunk."}})
    game.do("group den as guard room", "group gate notes Bored.")
    assert game.encounter.group("guard-room").response == "hold"
    game.do("group gate as guard room")
    assert list(game.encounter.groups) == ["guard-room"] and game["Lookout"]["group"] == "guard-room"
    assert game.encounter.group("guard-room").notes == "Drunk. Bored."
    assert "did you mean `guard-room`" in game.refused("start with gaurd-room")
    assert "no group" in game.refused("group Ann as heroes")


def test_groups_survive_a_scene_file():
    game = dungeon(ANN, COOK, groups={"den": {"response": "hold", "notes": "Drunk."}})
    before = game.encounter
    game.table.open_scene_text(game.table.export().data)
    assert game.encounter.groups == before.groups and game["Cook"]["group"] == "den"


def test_a_group_cannot_take_a_sides_name():
    assert "name of a side" in dungeon(ANN, COOK).refused("group den as Party")


def test_those_who_come_do_not_stop_on_their_own_trap():
    game = at_the_gate("Cook, group: den, speed: 10, at: R2")
    game.do("draw trap N1:N3 name=Pit dc=20 damage=1d6", *["next"] * 4)
    assert game.encounter.named("Cook").at.x == Square.named("O1").x


def test_the_dead_of_one_room_are_not_listed_in_the_next_fight():
    game = at_the_gate()
    game.do("damage Lookout 9", "end")
    assert [section.title for section in sections_of(game.encounter)] == ["Party", "Den", "Lair", "Gate"]
    game.do("march M2", "march M2", "start")
    assert [section.title for section in sections_of(game.encounter)] == ["Order", "Lair"]
