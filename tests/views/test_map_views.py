from dataclasses import replace
from random import Random

import numpy as np
import pytest
from playing import play

from ambuscade.geometry.chart import Chart
from ambuscade.geometry.floors import floors_of
from ambuscade.geometry.masks import unpack
from ambuscade.model.battlemap import BattleMap
from ambuscade.model.square import Square
from ambuscade.views.map.exposure import exposure_overlay, square_preview
from ambuscade.views.map.eyes import through_the_eyes_of
from ambuscade.views.map.gm import gm_map, patrol_routes
from ambuscade.views.map.party import explored_plan, known_walk, party_map
from ambuscade.views.map.square_menu import square_menu
from ambuscade.views.map.walks import route_preview, walk_preview

at = Square.named
TWO_ROOMS = """
light: dim
map:
  size: [12, 5]
  walls: [[[5, 0], [5, 2]], [[5, 3], [5, 5]]]
  doors: [[[5, 2], [5, 3]]]
  lights: [{at: G3, bright: 5, dim: 10}]
  cover: [G2]
creatures:
  - {name: Wren, side: party, stealth: 2, at: C3}
  - {name: Guard, passive_perception: 15, at: L3, facing: west, post: true}
"""
SNEAKING = ("total initiative Wren=20 Guard=1", "infiltrate")


def scene_and_wren(*lines):
    encounter = play(TWO_ROOMS, *lines).encounter
    return encounter, encounter.named("Wren")


def test_the_overlay_and_a_pointed_square_give_the_chance_and_the_reason():
    scene, wren = scene_and_wren(*SNEAKING)
    chances = np.reshape(exposure_overlay(scene, wren), (5, 12))
    # Behind the door; in dim light, needing an 11; in the lamplight; and in cover there, needing a 16.
    assert [chances[y, x] for x, y in map(at, ("C3", "J3", "G3", "G2"))] == [0, 40, 100, 65]
    pointed = square_preview(scene, wren, at("J3"))
    assert pointed["verdict"] == "40% to be noticed"
    assert [(one["name"], one["reason"]) for one in pointed["watchers"]] == [
        ("Guard", "passive Perception 10 (15; dim light)")
    ]


def test_the_overlay_follows_hide_and_a_total_that_stands():
    assert square_preview(*scene_and_wren(*SNEAKING, "hide Wren"), at("J3"))["verdict"] == "30% to be noticed"
    chances = exposure_overlay(*scene_and_wren("total stealth Wren=12", "sneak Wren"))
    assert (chances[2 * 12 + 9], chances[1 * 12 + 6]) == (0, 100)


def test_a_walk_is_judged_where_it_is_most_exposed():
    preview = walk_preview(*scene_and_wren(*SNEAKING), at("I3"))
    assert (preview["words"], preview["line"]) == ("30 of 30 ft to I3", "move Wren I3")
    assert [(one["chance"], one["reason"]) for one in preview["watchers"]] == [(100, "in plain view, at H3")]


def test_a_drag_is_a_walk_only_where_the_creature_could_walk():
    scene, wren = scene_and_wren(*SNEAKING)
    too_far = walk_preview(scene, wren, at("K3"))
    assert (too_far["line"], too_far["reach"], len(too_far["squares"])) == ("move Wren I3", 6, 8)
    assert walk_preview(scene, wren, at("K3"), placing=True)["line"] == "place Wren K3"
    assert walk_preview(scene, wren, at("L3"))["line"] is None
    out_of_turn = walk_preview(scene, scene.named("Guard"), at("A1"))
    assert (out_of_turn["line"], [one["name"] for one in out_of_turn["watchers"]]) == ("place Guard A1", ["Wren"])


def test_a_guard_that_is_dragged_before_turns_begin_opens_no_door():
    scene, _ = scene_and_wren()
    guard = scene.named("Guard")
    assert walk_preview(scene, guard, at("A1"))["line"] == "place Guard A1"
    assert ("Walk Guard here", "move Guard A1") in [choice[1:] for choice in square_menu(scene, at("A1"), guard)]


def test_a_drag_gives_its_true_cost_and_whom_it_provokes_but_a_player_hears_only_of_foes_in_sight():
    setting_out = (
        "add Orc at=D3",
        "add Spy at=D2 secret=true",
        "draw difficult B3",
        "total initiative Wren=40",
        "start",
    )
    scene, wren = scene_and_wren(*setting_out)
    whole, known = walk_preview(scene, wren, at("B3")), known_walk(scene, wren, at("B3"))
    assert (whole["words"], whole["provoked"]) == ("10 of 30 ft to B3", [("Orc", at("C3")), ("Spy", at("C3"))])
    assert (known["words"], known["provoked"]) == ("10 of 30 ft", [("Orc", at("C3"))])


def test_the_quiet_route_counts_a_walk_that_was_already_seen():
    scene, wren = scene_and_wren(*SNEAKING, "move Wren F3", "move Wren C3")
    assert route_preview(scene, wren, at("A1"))["verdict"] == "0% to go unnoticed, past Guard"


@pytest.mark.parametrize("square", ["A1", "D4", "E1", "J3", "L3"])
@pytest.mark.parametrize("lines", [(), SNEAKING, ("start",)])
def test_every_choice_on_a_square_is_accepted(square, lines):
    game = play(TWO_ROOMS, "draw trap D4 dc=30", "draw secret-door 5,0 5,1 dc 30", "zone fog 10 at A1", *lines)
    for name in ("Wren", "Guard"):
        for choice in square_menu(game.encounter, at(square), game.encounter.named(name)):
            game.do(choice.line, "undo")


def test_players_are_shown_a_zone_only_where_they_know_of_it():
    game = play(TWO_ROOMS, "zone silence 10 at J3", "zone haze 5 at B2")
    assert [zone["look"] for zone in gm_map(game.encounter)["zones"]] == ["silence", "haze"]
    assert [zone["look"] for zone in party_map(game.encounter)["zones"]] == ["haze"]


def test_the_quiet_route_gives_its_chance():
    assert route_preview(*scene_and_wren(*SNEAKING), at("A1"))["verdict"] == "100% to go unnoticed"
    assert route_preview(*scene_and_wren(*SNEAKING), at("G3"))["verdict"] == "0% to go unnoticed, past Guard"


def test_the_gm_sees_awareness_the_ghost_path_and_the_patrol():
    scene, _ = scene_and_wren("draw patrol Guard L3 J3", *SNEAKING, "next")
    shown, guard = gm_map(scene), scene.named("Guard")
    assert shown["proposal"][:2] == (at("K3"), at("J3"))
    assert [(token["heading"], token["states"]) for token in shown["tokens"]] == [
        (None, ["sneaker"]),
        ((-1, 0), ["unaware", "unseen"]),
    ]
    assert patrol_routes(scene) == {guard.id: list(map(at, ["L3", "K3", "J3", "K3", "L3"]))}


def all_that_wren_is_told(encounter):
    walks = [known_walk(encounter, encounter.named("Wren"), Square(x, y)) for x in range(12) for y in range(5)]
    return party_map(encounter), explored_plan(encounter).drawing, walks


def unseen_edit(random):
    def square():
        return Square(random.randint(6, 10), random.randint(0, 4))

    def point():
        return f"{random.randint(12, 24) / 2},{random.randint(0, 10) / 2}"

    return random.choice(
        [
            f"draw {random.choice(['wall', 'door', 'window', 'object'])} {point()} {point()}",
            f"draw {random.choice(['cover', 'hazard', 'difficult', 'alarm', 'goal'])} {square()}",
            f"draw light {square()} 30",
            f"draw patrol Guard {square()} {square()}",
            f"erase {point()} {point()}",
            f"place Guard {square()}",
            f"add Orc at={square()} lantern=20",
            random.choice(["douse G3", "lock E3", "set Guard awareness alert"]),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_nothing_behind_a_closed_door_changes_what_players_are_told(seed):
    random, game = Random(seed), play(TWO_ROOMS, *SNEAKING * (seed % 2))
    before = all_that_wren_is_told(game.encounter)
    accepted = 0
    for line in (unseen_edit(random) for _ in range(12)):
        accepted += game.table.run(line).ok
        assert all_that_wren_is_told(game.encounter) == before, line
    assert accepted > 6


def test_secrets_in_plain_sight_change_nothing_that_players_are_told():
    game = play(TWO_ROOMS)
    before = all_that_wren_is_told(game.encounter)
    game.do("draw secret-door 5,0 5,1 dc 30", "draw trap D3:D4 dc=30 damage=1d6", "draw note B2 The key is here")
    assert all_that_wren_is_told(game.encounter) == before
    shown = gm_map(game.encounter)
    assert [len(shown[kind]) for kind in ("secret_doors", "traps", "notes")] == [1, 1, 1]


def test_a_token_shows_its_size_and_conditions_but_players_get_only_a_rough_idea_of_its_wounds():
    game = play(TWO_ROOMS, "add Ogre at=A1", "damage Ogre 7", "effect Ogre prone", "effect Ogre cursed-ring")
    exact, rough = (shown(game.encounter)["tokens"][-1] for shown in (gm_map, party_map))
    assert (exact["width"], exact["health"], exact["conditions"]) == (2, 88, ["prone", "cursed-ring"])
    assert (rough["width"], rough["health"], rough["conditions"]) == (2, 75, ["prone"])


def test_through_its_eyes_a_guard_sees_what_is_ahead_and_lit_and_hears_what_is_near():
    game = play(TWO_ROOMS, "light dark", "add Orc at=G3", "add Kobold at=J3", "place Guard I3")
    guard, orc, kobold = map(game.encounter.named, ("Guard", "Orc", "Kobold"))
    perceived = through_the_eyes_of(game.encounter, guard)
    sight = unpack(perceived["sight"], 12, 5)
    assert [bool(sight[y, x]) for x, y in map(at, ("G3", "F1", "J3", "C3"))] == [True, True, False, False]
    assert (perceived["seen"], perceived["heard"]) == ([guard.id, orc.id], [1, kobold.id])
    assert perceived["words"] == "Guard sees no opponent, and is within earshot of Wren."


def test_the_party_keeps_the_ground_that_it_has_seen_but_not_the_guard():
    game = play(TWO_ROOMS)
    assert explored_plan(game.encounter).lamps == []
    game.do("open E3")
    assert [token["name"] for token in party_map(game.encounter)["tokens"]] == ["Wren", "Guard"]
    game.do("close E3")
    shown = party_map(game.encounter)
    assert ([token["name"] for token in shown["tokens"]], shown["doused"]) == (["Wren"], [0])
    assert known_walk(game.encounter, game.encounter.named("Wren"), at("L3"))["line"] == "move Wren L3"


def test_a_wall_is_charted_only_as_far_as_it_was_seen():
    # A long wall, one that branches off behind it, and one that runs close behind it.
    map = BattleMap(6, 6, walls=((2, 0, 2, 6), (2, 1, 6, 1), (2.3, 0, 2.3, 1)))
    explored = np.zeros((6, 6), bool)
    explored[:2, :2] = True
    assert Chart(map, map.walls).known(explored).tolist() == [[200, 0, 200, 100], [200, 100, 200, 200]]


def test_a_closed_space_is_floored_and_the_rest_is_lawn():
    hut = BattleMap(4, 3, walls=((0, 0, 2, 0), (2, 0, 2, 2), (0, 0, 0, 2), (0, 2, 1, 2)), doors=((1, 2, 2, 2),))
    assert floors_of(hut).tobytes() == b"bbll" * 2 + b"llll"
    assert floors_of(replace(hut, doors=())).tobytes() == b"l" * 12
    hollow = BattleMap(4, 4, walls=((2, 0.1, 3.9, 2), (3.9, 2, 2, 3.9), (2, 3.9, 0.1, 2), (0.1, 2, 2, 0.1)))
    assert floors_of(hollow)[1:3, 1:3].tobytes() == b"cccc"
