import pytest
from playing import play

from ambuscade.geometry.masks import unpack
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.square import Square
from ambuscade.views.map.aiming import aim_preview, attack_preview

FIELD = """
map: {size: [20, 5], walls: [[[14, 0], [14, 5]]], cover: [H1]}
creatures:
  - name: Maud
    side: party
    spells: [Fireball, Fire Bolt, Burning Hands, Magic Missile, Thunderwave]
    slots: {1: 2, 3: 1}
    spell_dc: 13
    spell_attack: 5
    actions: [{name: Staff, attack: 2, damage: 1d6}]
    at: A1
  - {name: Borin, side: party, at: F4}
  - {name: Orc, ac: 13, at: H1}
  - {name: Spy, secret: true, at: I4}
  - {name: Cook, group: kitchen, at: P3}
"""


def fight(*lines):
    return play(FIELD, "total initiative Maud=20 Borin=10 Orc=5 Spy=1", "start", *lines)


def aimed(game, line, squares, seat=None):
    return aim_preview(game.encounter, line, list(map(Square.named, squares.split())), game.table.bestiary, seat)


def test_an_area_names_those_that_the_command_then_strikes_allies_first():
    game = fight()
    preview = aimed(game, "cast Maud fireball", "I3")
    assert [(row.name, row.is_ally) for row in preview["rows"]] == [("Borin", True), ("Orc", False), ("Spy", False)]
    assert preview["rows"][0].words == "60% to fail the save"
    assert unpack(preview["area"], 20, 5)[2].nonzero()[0].tolist() == list(range(4, 13))
    game.do(preview["line"])
    assert sorted(row["creature"] for row in game.state["result"]) == ["Borin", "Orc", "Spy"]


def test_an_attack_gives_its_range_cover_and_chance():
    game = fight()
    bolt = aimed(game, "cast Maud fire bolt", "H1")
    # +5 against AC 13 and half cover needs a 10.
    assert (bolt["words"], bolt["rows"][0].words) == ("Fire Bolt, 35 ft away", "55% to hit, half cover")
    assert aimed(game, "cast Maud fire bolt", "H2")["line"] is None
    assert "35 ft" in aimed(game, "use Maud staff", "H1")["warning"]
    assert aimed(game, "cast Maud magic missile", "H1 I4")["line"] == "cast Maud magic missile on Orc Spy"
    maud, orc = map(game.encounter.named, ("Maud", "Orc"))
    assert attack_preview(game.encounter, maud, orc)["rows"] == [("Staff", "out of reach", False)]


def test_a_loud_spell_says_which_groups_would_hear_it():
    game = fight("draw door 14,2 14,3")
    assert aimed(game, "cast Maud thunderwave", "B1")["warning"] == "Heard by the kitchen."


@pytest.mark.parametrize(
    "line", ["cast Maud fireball", "cast Maud fire bolt", "cast Maud burning hands", "use Maud staff"]
)
def test_a_seats_aim_tells_nothing_that_the_party_does_not_know(line):
    plain, changed = fight(), fight("remove Spy", "set Orc ac 20", "draw wall 16,0 16,5", "place Cook O1")
    for square in ("B2", "H1", "I4", "N3", "P3", "R3"):
        assert aimed(plain, line, square, "Maud") == aimed(changed, line, square, "Maud")


def test_a_seat_sees_whom_it_knows_to_be_caught_and_is_refused_what_is_out_of_reach():
    game = fight()
    assert [row.name for row in aimed(game, "cast Maud fireball", "I3", "Maud")["rows"]] == ["Borin", "Orc"]
    assert aimed(game, "use Maud staff", "H1", "Maud")["line"] is None
    with pytest.raises(OpenRefusal, match="Only an action or a spell"):
        aimed(game, "dodge Maud", "H1", "Maud")


def test_an_areas_chances_count_cover_from_where_it_spreads():
    game = fight()
    (from_afar,), (from_beside,) = (
        [row.words for row in aimed(game, "cast Maud fireball", square)["rows"] if row.name == "Orc"]
        for square in ("F1", "H1")
    )
    assert (from_afar, from_beside) == ("50% to fail the save, half cover", "60% to fail the save")
