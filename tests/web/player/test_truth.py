"""A phone tells the truth, and its buttons stay put."""

import re

import pytest
from browsing import check_page, settle
from playing import play
from playwright.sync_api import expect

from ambuscade.views.player.shared import players_view

SCENE = """
options: {steps_per_round: any}
creatures:
  - {name: Wren, side: party, hp: 20, features: [cunning-action]}
  - {name: Lurker, secret: true}
  - {name: Shadow, secret: true}
  - {name: Guard, passive_perception: 12}
  - {name: Cook, asleep: natural}
"""
ORDER = "total initiative Wren=20 Lurker=15 Shadow=12 Guard=10 Cook=5"


def seat(game):
    return players_view(game.encounter, "Wren").seat


def test_a_turn_shows_as_over_however_it_ended_and_not_after_an_undo(serve, visit):
    served = serve(SCENE, ORDER, "start")
    wren = visit(served, "Wren")
    heading, end = wren.locator("h1"), wren.get_by_role("button", name="End turn")
    served.do("next")
    expect(heading).to_have_text("Turn ended", use_inner_text=True)
    expect(end).to_be_hidden()
    assert 'class="phone ended"' in wren.reload().text()
    served.do("next")
    wren.wait_for_selector("body[data-live]")
    settle(wren)
    expect(heading).to_have_text("Turn ended", use_inner_text=True)
    served.do("undo", "undo")
    expect(heading).to_have_text("Your turn", use_inner_text=True)
    expect(end).to_be_visible()


def test_no_action_moves_as_others_are_spent_or_news_comes(serve, visit):
    served = serve(SCENE, ORDER, "start")
    wren = visit(served, "Wren")
    dash = wren.get_by_role("button", name="Dash")
    place = dash.bounding_box()
    served.do("attack Wren Guard", "check Wren stealth", *["damage Wren 1"] * 5, "extra Wren", "ready Wren")
    expect(wren.get_by_role("button", name="Attack")).to_have_count(0)
    settle(wren)
    assert dash.bounding_box() == place
    expect(wren.locator("#news li").first).to_be_in_viewport()
    check_page(wren)


def test_a_script_at_a_seat_is_offered_nothing_once_its_turn_is_over():
    game = play(SCENE, ORDER, "start", "next")
    assert (game.players["turn"], seat(game).has_turn, seat(game).offers) == ("Wren", False, ())


@pytest.mark.parametrize(
    ("totals", "headline", "detail"),
    [
        ([20], "You are hidden", "From Guard."),
        ([3], "Still hidden, but only just", "Guard noticed something."),
        ([3, 20], "You are hidden", "From Guard."),
        ([3, 3, 3], "Spotted by Guard", ""),
    ],
)
def test_a_sneaker_is_told_how_its_check_went(totals, headline, detail):
    game = play(SCENE, ORDER, "infiltrate")
    for total in totals:
        while game.encounter.current.name != "Wren":
            game.do("skip")
        game.do(f"total stealth Wren={total}", "hide Wren", "next")
    assert (seat(game).hiding.headline, seat(game).hiding.detail) == (headline, detail)


def test_everyone_is_told_who_has_reached_the_goal():
    scene = "map: {size: [9, 3]}\ngoal: C1\ncreatures: [{name: Wren, side: party, at: A1}]"
    game = play(scene, "infiltrate")
    assert game.players["arrived"] is None
    assert game.do("move Wren C1").players["arrived"] == "Wren"


def test_a_foe_that_wakes_as_an_unseen_turn_ends_is_shown_awake():
    game = play(SCENE, ORDER, "infiltrate", "total stealth Wren=30", "next", "set Lurker awareness aware")
    assert players_view(game.encounter).rows[-1].badges == ("asleep",)
    game.do("next call")
    assert (game.encounter.current.name, players_view(game.encounter).rows[-1].badges) == ("Shadow", ("alert",))


def test_a_fatal_death_save_is_shown():
    game = play(
        SCENE, ORDER, "start", "damage Wren 20", "damage Wren 1", *["next"] * 5, "dice save Wren=1", "save Wren"
    )
    assert game.encounter.named("Wren").is_dead
    assert seat(game).rolled.faces == (1,)


def test_a_sleeper_is_shaken_and_the_room_searched_from_the_phone(serve, visit):
    served = serve(SCENE, ORDER, "start", "extra Wren")
    wren = visit(served, "Wren")
    for name in ("More", "Shake", "Cook", "More", "Search"):
        wren.get_by_role("button", name=re.compile(f"^{name}")).first.click()
        settle(wren)
    expect(wren.locator("#news li")).to_have_text(["Wren searches.", "Wren shakes Cook."])
