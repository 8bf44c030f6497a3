import pytest
from tiny import scene

from ambuscade.rules.scene.experience import difficulty_of


def party(count, level):
    return f"Hero, side: party, count: {count}, level: {level}"


def foes(count, challenge):
    return f"Foe, hp: 5, count: {count}, challenge: '{challenge}'"


@pytest.mark.parametrize(
    ("rules", "heroes", "against", "xp", "rating"),
    [
        ("dnd2014", party(4, 1), foes(3, "1/4"), 150, "hard"),
        ("dnd2014", party(6, 1), foes(3, "1/4"), 150, "easy"),
        ("dnd2014", party(2, 3), foes(1, 2), 450, "hard"),
        ("dnd2014", party(4, 3), foes(1, 17), 18_000, "deadly"),
        ("dnd2014", party(4, 10), foes(2, 0), 20, "trivial"),
        ("dnd2024", party(4, 1), foes(4, "1/4"), 200, "low"),
        ("dnd2024", party(4, 1), foes(5, "1/4"), 250, "moderate"),
        ("dnd2024", party(4, 3), foes(1, 17), 18_000, "beyond high"),
        ("pf1", party(4, 1), foes(3, "1/3"), 405, "average"),
        ("pf1", party(4, 1), foes(1, "1/2"), 200, "easy"),
        ("pf1", party(3, 5), foes(2, 4), 2400, "hard"),
        ("pf1", party(6, 5), foes(1, 9), 6400, "epic"),
    ],
)
def test_each_rule_set_rates_by_its_own_budgets(rules, heroes, against, xp, rating):
    found = difficulty_of(scene(heroes, against, rules=rules).encounter)
    assert (found.xp, found.rating.word) == (xp, rating)


def test_it_says_what_it_could_not_count():
    found = difficulty_of(scene("Ann, side: party", foes(1, 1), "Stranger").encounter)
    assert found == (200, None, ("Stranger",), ("Ann",))


def test_a_group_is_rated_alone():
    game = scene(party(4, 1), "Cook, group: den, challenge: 1", "Boss, group: lair, xp: 700")
    assert [difficulty_of(game.encounter, group).xp for group in ("den", "lair", None)] == [200, 700, 900]


def test_xp_is_shared_out_once():
    game = scene(party(4, 1), foes(3, "1/2"))
    game.do("damage Foe1 Foe2 5", "award")
    assert game.rulings == "200 XP for 2 foes: 50 for each character."
    assert game.players["news"][-1] == "Each of you earns 50 XP."
    assert "No XP is owed" in game.refused("award") and "already" in game.refused("award Foe1")
    assert "100 XP" in game.do("award Foe3").rulings[0]
