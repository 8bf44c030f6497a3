"""What a dragon, a mage and a level 10 party bring to a fight."""

from tiny import ANN, BO, fight, prompts

from ambuscade.views.gm.questions import questions_of

DRAGON = "Dragon, base: Adult Red Dragon"
ORC = "Orc, hp: 90, ac: 10, actions: [{name: Axe, attack: 5, damage: 9 slashing}]"
CASTER = f"{ANN}, hp: 50, level: 10, int: 20, wis: 20, spell_dc: 17, spell_attack: 9"


def rows(game):
    return [(row["creature"], row["outcome"], row["damage"]) for row in game.state["result"]]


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
