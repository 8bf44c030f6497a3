"""What a dragon, a mage and a level 10 party bring to a fight."""

import json

import pytest
from playing import play
from tiny import ANN, BO, CY, fight, prompts

from ambuscade.content.characters import ready_made_party
from ambuscade.views.gm.questions import questions_of

DRAGON = "Dragon, base: Adult Red Dragon"
ORC = "Orc, hp: 90, ac: 10, actions: [{name: Axe, attack: 5, damage: 9 slashing}]"
CASTER = f"{ANN}, hp: 50, level: 10, int: 20, wis: 20, spell_dc: 17, spell_attack: 9"


def rows(game):
    return [(game.encounter.creatures[row.target].name, row.outcome, row.damage) for row in game.encounter.result.rows]


def test_protective_magic_offers_shield_while_it_has_uses():
    game = fight(ORC, "Mage, base: Mage, side: party", rules="dnd2024")
    game.do("total attack Orc=19", "use Orc axe on Mage", "yes Mage")
    assert rows(game) == [("Mage", "miss", 0)]
    assert game.encounter.named("Mage").spent.uses == {"Protective Magic": 1}
    game.do("apply", "next", "next", "uses Mage protective left 0", "total attack Orc=19", "use Orc axe on Mage")
    assert (rows(game), prompts(game)) == ([("Mage", "hit", 9)], [])


def test_a_zone_with_no_map_is_asked_about_once_in_each_foes_turn():
    game = fight(CASTER, ORC, BO)
    game.do("cast Ann spirit guardians", "next", "total save Orc=17", "total damage Ann=15")
    (question,) = questions_of(game.encounter, False)
    assert question.text == "Is Orc in Ann's Spirit Guardians?"
    game.do(question.buttons[0].line)
    assert rows(game) == [("Orc", "passed", 7)] and "Warning" not in game.rulings
    assert questions_of(game.encounter, False) == ()
    game.do("apply", "next")
    assert questions_of(game.encounter, False) == ()
    game.do("next")
    game.refused("use Ann spirit on Orc", seat="Ann")
    game.do("damage Ann 50")
    assert "no action" in game.refused("use Ann spirit on Orc")


def party_against_an_ogre(rules, first):
    party = [one.model_dump(mode="json", exclude_defaults=True, by_alias=True) for one in ready_made_party(10, rules)]
    ogre = {
        "name": "Ogre",
        "hp": 200,
        "ac": 11,
        "actions": [{"name": "Belch", "save": "dex", "dc": 15, "damage": "20"}],
    }
    scene = {"rules": rules, "creatures": [*({"side": "party", **one} for one in party), ogre]}
    return play(json.dumps(scene), f"total initiative {first}=40", "start")


def test_without_a_map_the_presence_in_a_multiattack_reaches_every_foe_once():
    game = fight(DRAGON, f"{ANN}, hp: 300", f"{BO}, hp: 300", ORC)
    game.do("use Dragon multiattack on Bo")
    assert [name for name, *_ in rows(game)] == ["Ann", "Bo", "Bo", "Bo", "Bo"]
    game.do("apply", "use Dragon multiattack on Bo")
    assert [name for name, *_ in rows(game)] == ["Bo"] * 3


def test_a_player_who_ends_the_turn_leaves_the_result_for_the_gm():
    game = fight(f"{ANN}, actions: [{{name: Bow, attack: 5, damage: '7'}}]", ORC)
    game.do("total attack Ann=15")
    game.do("use Ann bow on Orc", "next", seat="Ann")
    assert (game.state["turn"], rows(game)) == ("Orc", [("Orc", "hit", 7)])
    game.do("apply")
    assert game["Orc"]["hp"] == 83


def test_an_evoker_adds_to_one_roll_and_spares_her_friends():
    game = party_against_an_ogre("dnd2014", "Ysolde")
    game.do("total damage Ysolde=28", "total save Ogre=17 Ysolde=1", "cast Ysolde fireball on Ogre Pim Ysolde")
    assert rows(game) == [("Ogre", "passed", 16), ("Pim", "unaffected", 0), ("Ysolde", "failed", 33)]
    assert "from empowered evocation" in game.rulings
    game.do("drop", *(f"total attack Ysolde={total}" for total in (3, 15, 15)), *["total damage Ysolde=7"] * 2)
    game.do("cast Ysolde scorching ray on Ogre")
    assert [damage for *_, damage in rows(game)] == [0, 12, 7]


def test_sculpting_spares_one_more_than_the_spells_level():
    game = fight(f"{CASTER}, features: [sculpt-spells]", BO, CY, "Di, side: party", ORC)
    game.do("cast Ann burning hands on Bo Cy Di")
    assert [outcome == "unaffected" for _, outcome, _ in rows(game)] == [True, True, False]


@pytest.mark.parametrize(("rules", "damage"), [("dnd2014", 0), ("dnd2024", 4)])
def test_a_potent_cantrip_does_half_on_a_save_and_in_2024_on_a_miss(rules, damage):
    game = fight(f"{CASTER}, features: [potent-cantrip]", ORC, rules=rules)
    game.do("total save Orc=20", "total damage Ann=9", "cast Ann sacred flame on Orc")
    game.do("total attack Ann=3", "total damage Ann=9", "cast Ann fire bolt on Orc")
    assert rows(game) == [("Orc", "passed", 4), ("Orc", "miss", damage)]


def test_a_disciple_of_life_heals_two_and_the_slots_level_more():
    game = party_against_an_ogre("dnd2014", "Dagna")
    game.do("damage Pim 60", "total damage Dagna=18", "cast Dagna cure wounds on Pim level 3", "apply")
    assert game["Pim"]["hp"] == 23 + 18 + 5


def test_a_savage_critical_rolls_three_dice():
    game = party_against_an_ogre("dnd2014", "Harrek")
    game.do("dice attack Harrek=19", "dice damage Harrek=8,7,6", "use Harrek longsword on Ogre")
    assert rows(game) == [("Ogre", "critical", 28)]


@pytest.mark.parametrize(("rules", "outcome", "damage"), [("dnd2014", "failed", 20), ("dnd2024", "passed", 10)])
def test_indomitable_rolls_a_failed_save_again_once_a_day(rules, outcome, damage):
    game = party_against_an_ogre(rules, "Ogre")
    game.do("dice save Harrek=2", "use Ogre belch on Harrek", "dice save Harrek=4")
    game.do("yes Harrek", seat="Harrek")
    assert rows(game) == [("Harrek", outcome, damage)]
    game.do("apply", "dice save Harrek=2", "use Ogre belch on Harrek")
    assert prompts(game) == []


def test_a_vexed_foe_gives_advantage_once_and_only_to_whoever_vexed_it():
    game = party_against_an_ogre("dnd2024", "Pim")
    game.do("total attack Pim=20", "use Pim shortbow on Ogre", "apply", "use Dagna mace on Ogre")
    assert "advantage" not in game.rulings
    game.do("drop", "dice attack Pim=1,2", "dice attack Pim=2", "use Pim dagger on Ogre")
    assert "advantage from vexed" in game.rulings and game["Ogre"]["conditions"] == []


def test_concentration_ends_when_nobody_is_held():
    game = fight(CASTER, ORC)
    game.do("total save Orc=20", "cast Ann hold person on Orc")
    assert game["Ann"]["conditions"] == ["concentrating"]
    assert game.do("apply").state["creatures"]["Ann"]["conditions"] == []
    game.do("total save Orc=2", "cast Ann hold person on Orc", "apply", "next", "next")
    assert game["Ann"]["conditions"] == ["concentrating"]
    assert game.do("save Orc 20").state["creatures"]["Ann"]["conditions"] == []


@pytest.mark.parametrize(
    ("rules", "first", "second", "refusal"),
    [
        ("dnd2014", "healing word on Pim", "bless on Pim", "only a cantrip"),
        ("dnd2014", "bless on Pim", "healing word on Pim", "only a cantrip"),
        ("dnd2014", "healing word on Pim", "sacred flame on Ogre", None),
        ("dnd2024", "bless on Pim", "healing word on Pim", "already spent a spell slot"),
        ("dnd2024", "sacred flame on Ogre", "healing word on Pim", None),
    ],
)
def test_two_spells_in_one_turn(rules, first, second, refusal):
    game = party_against_an_ogre(rules, "Dagna")
    game.do(f"cast Dagna {first}", seat="Dagna")
    if refusal:
        assert refusal in game.refused(f"cast Dagna {second}", seat="Dagna")
    game.do(f"cast Dagna {second}")
    assert ("Warning" in game.rulings) == bool(refusal)
