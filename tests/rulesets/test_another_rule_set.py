"""A whole rule set in one file: three actions in a turn, and a critical hit for beating the AC by 10."""

from dataclasses import replace

import pytest
from tiny import fight

from ambuscade.model.options import RULES_IDS
from ambuscade.rules.combat.d20 import D20Attacks
from ambuscade.rules.ruleset import RULE_SETS, register
from ambuscade.rulesets.dnd5e.dnd2014 import DND2014
from ambuscade.rulesets.dnd5e.economy import ActionAndBonus


class ThreeActions(ActionAndBonus):
    def fresh(self, encounter, turn):
        return replace(turn, actions=3, bonus_actions=0)

    def pay(self, encounter, creature, turn, cost):
        return super().pay(encounter, creature, turn, "action")


class ByTen(D20Attacks):
    def judge(self, action, made, armour):
        margin = made.roll.total - armour
        return "critical" if margin >= 10 else "hit" if margin >= 0 else "miss"

    def critical_dice(self, action, dice, *, is_added):
        return dice


THRICE = replace(
    DND2014, id="thrice", name="Thrice", economy=ThreeActions(), combat=replace(DND2014.combat, attacks=ByTen())
)


@pytest.fixture
def game():
    register(THRICE)
    yield fight(
        "Ann, side: party, hp: 30, ac: 14, actions: [{name: Sword, attack: 8, damage: 5 slashing}]",
        "Ogre, base: Ogre",
        rules="thrice",
    )
    del RULE_SETS["thrice"]
    RULES_IDS.remove("thrice")


def test_a_turn_has_three_attacks_and_a_wide_margin_doubles_the_damage(game):
    for die in (13, 12, 2):
        game.do(f"dice attack Ann={die}")
        assert game.table.run("use Ann Sword on Ogre", seat="Ann").ok
    assert [(row["outcome"], row["damage"]) for row in game.state["result"]] == [
        ("critical", 10),
        ("hit", 5),
        ("miss", 0),
    ]
    assert not game.table.run("use Ann Sword on Ogre", seat="Ann").ok
    game.do("apply")
    assert game["Ogre"]["hp"] == 59 - 15


def test_its_monsters_spend_all_three_by_themselves(game):
    game.do("temp Ann 200", "next")
    swings = 0
    while (game.state["tactic"] or {}).get("action"):
        swings += len(game.do("act").state["result"])
        game.do("apply")
    assert swings == 3
