"""What the players are told, and what a seat is offered."""

import pytest
from playing import play

from ambuscade.views.player.shared import players_view

PARTY = """
creatures:
  - {name: Wren, side: party, hp: 20, features: [cunning-action]}
  - {name: Borin, side: party, hp: 30}
"""
SCENE = PARTY + "  - {name: Orc, hp: 40}\n  - {name: Driver, side: neutral}"
ROLLS = "total initiative Wren=20 Orc=15 Borin=10 Driver=5"


def offered(game, seat):
    return {offer.kind: offer for offer in players_view(game.encounter, seat).seat.offers}


@pytest.mark.parametrize(
    ("damage", "word"), [(0, "unhurt"), (19, "hurt"), (20, "bloodied"), (30, "near death"), (40, "down")]
)
def test_a_foes_hit_points_are_only_a_word(damage, word):
    game = play(SCENE, ROLLS, "start", f"damage Orc {damage}")
    orc = players_view(game.encounter).rows[1]
    assert (orc.name, orc.health, orc.hit_points) == ("Orc", word, None)


def test_foes_that_hide_while_the_scene_is_set_leave_no_gap_in_the_numbers():
    game = play(PARTY + "  - {name: Goblin, count: 3}")
    assert "Goblin" not in str(game.players)
    game.do("total stealth Goblin1=30 Goblin2=30", "sneak Goblin1 Goblin2", "start")
    assert sorted(game.players["order"]) == ["Borin", "Goblin 1", "Wren"]


def test_the_dead_are_not_next():
    game = play(SCENE, ROLLS, "start")
    assert game.players["next"] == "Orc"
    game.do("damage Orc 40")
    assert game.players["next"] == "Borin"


def test_offers_follow_the_actions_that_are_left():
    game = play(SCENE, ROLLS, "start")
    assert list(offered(game, "Wren")) == [
        "attack",
        "cast",
        "hide",
        "dash",
        "dodge",
        "disengage",
        "help",
        "maneuver",
        "search",
        "ready",
        "end",
    ]
    assert offered(game, "Wren")["attack"].targets == ("Orc", "Driver")
    assert list(offered(game, "Borin")) == ["react"]
    game.do("ready Wren")
    assert list(offered(game, "Wren")) == ["cast", "hide", "dash", "disengage", "end"]
    game.do("next")
    assert list(offered(game, "Wren")) == ["trigger", "react"]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("dnd2014", ["start"]),
        ("dnd2014", ["start", "attack Wren Orc"]),
        ("dnd2014", ["start", "dash Wren", "ready Wren", "next", "react Borin"]),
        ("dnd2014", ["infiltrate"]),
        ("dnd2024", ["infiltrate", "hide Wren"]),
        ("pf1", ["start"]),
        ("pf1", ["start", "delay Wren"]),
    ],
)
def test_every_offer_is_accepted(rules, lines):
    game = play(f"rules: {rules}{SCENE}", ROLLS, *lines)
    offers = [(seat, offer) for seat in ("Wren", "Borin") for offer in offered(game, seat).values() if offer.line]
    assert offers
    for seat, offer in offers:
        line = " ".join((offer.line, *offer.targets[:1]))
        assert game.table.run(line, seat=seat).error is None, line
        game.do("undo")


def test_a_save_against_a_foes_effect_keeps_its_dc_back():
    game = play(SCENE, ROLLS, "start", "effect Wren frightened save 17", "next")
    asked = players_view(game.encounter, "Wren").seat.asked
    assert asked.note == "To end frightened"
    assert "17" not in str(asked)


def test_a_roll_to_notice_someone_is_not_shown():
    game = play(SCENE, "check Wren perception")
    assert players_view(game.encounter, "Wren").seat.rolled is None


def test_a_seat_whose_character_changed_sides_only_watches():
    game = play(SCENE, "set Wren side foes")
    assert players_view(game.encounter, "Wren") == players_view(game.encounter)
