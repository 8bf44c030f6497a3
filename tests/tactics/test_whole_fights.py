"""Whole fights, played by the tactics."""

from dataclasses import replace
from random import Random

import pytest
from rehearsing import FIELD, game_of, party

from ambuscade.analysis.fights.playing import Playout
from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.motives import Motive
from ambuscade.model.square import Square
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.turns.action_economy import can_act, has_turn
from ambuscade.rulesets import RULE_SETS
from ambuscade.tactics.combat.known import scene_known_to
from ambuscade.tactics.combat.moving import closing_in, searching
from ambuscade.tactics.combat.options import options_of
from ambuscade.tactics.combat.planning import best_tactic
from ambuscade.tactics.combat.positions import Spots
from ambuscade.tactics.combat.striking import on_a_map, without_a_map
from ambuscade.tactics.combat.worth import Idea, Judge

BANDS = [
    ("dnd2014", ["Orc"] * 4, False),
    ("dnd2014", ["Goblin"] * 4, False),
    ("dnd2014", ["Mage", "Guard", "Guard"], False),
    ("dnd2014", ["Priest", "Veteran", "Scout"], False),
    ("dnd2024", ["Red Dragon Wyrmling", "Kobold Warrior", "Kobold Warrior"], False),
    ("dnd2024", ["Ogre", "Wolf", "Wolf"], False),
    ("dnd2014", ["Wolf"] * 4, True),
    ("dnd2014", ["Scout", "Scout", "Orc"], True),
    ("dnd2014", ["Hell Hound", "Bandit", "Bandit"], True),
    ("dnd2024", ["Mage", "Guard", "Guard"], True),
    ("dnd2024", ["Skeleton", "Skeleton", "Ghoul"], True),
    ("pf1", ["Ogre", "Wolf", "Goblin"], True),
]
MATCHES = 8


def attack_the_nearest(encounter, creature):
    """Its hardest-hitting attack or Multiattack that reaches, on the nearest opponent, or else a dash toward it.

    Without a map, each creature has one opponent that is nearest to it: the one opposite, and then the next.
    """
    if not has_turn(encounter, creature) or can_act(encounter, creature) == "none":
        return None
    judge = Judge(scene_known_to(encounter, creature), creature)
    has_action = encounter.turn.actions and not encounter.turn.dashes
    if not judge.foes:
        return searching(judge) if has_action else None
    opposite = judge.foes[creature.id % len(judge.foes)]
    nearest = min(judge.foes, key=lambda foe: (feet_between(encounter, creature, foe) or 0, foe is not opposite))
    attacks = [one for one in options_of(judge.scene, creature) if any(step.action.is_attack for step in one.steps)]
    for option in sorted(attacks, key=lambda one: -judge.harm(one, nearest)):
        idea = Idea(1, option, (nearest,), Motive.NOTHING_TO_DO)
        spots = encounter.map and Spots(judge, creature.at)
        if tactic := on_a_map(judge, spots, idea, slips_away=False) if spots else without_a_map(judge, idea):
            return tactic
    return closing_in(judge) if has_action else None


def mirror_match(rules, bases, is_mapped):
    creatures = [
        {"name": f"{side} {base} {number}", "base": base, "side": side, "npc": side == "party"}
        | ({"at": str(Square(x, 3 + 2 * number))} if is_mapped else {})
        for side, x in (("party", 2), ("foes", 12))
        for number, base in enumerate(bases)
    ]
    heading = {"map": {"size": [16, 12]}} if is_mapped else {}
    return game_of(*creatures, rules=rules, options={"identical": "separate"}, **heading).encounter


def test_the_tactics_beat_attacking_the_nearest():
    wins = 0
    for index, band in enumerate(BANDS):
        encounter = mirror_match(*band)
        for number in range(MATCHES):
            clever = ("party", "foes")[number % 2]

            def choose(now, creature, clever=clever):
                return (best_tactic if creature.side == clever else attack_the_nearest)(now, creature)

            ending = Playout(encounter, Random(f"{index} {number}"), choose=choose).play("open").ending
            wins += ending == ("won" if clever == "party" else "lost")
    assert wins / (len(BANDS) * MATCHES) >= 0.6


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_creature_plays_a_fight_to_its_end_without_a_refused_move(rules):
    """Against one who lasts a few rounds and cannot miss. Every fourth plays on a map."""
    bolt = {
        "name": "Bolt",
        "attack": 60,
        "reach": "range 500 ft",
        "magical": True,
        "damage_type": "force" * (rules == "pf1"),
    }
    hero = {"name": "Hero", "side": "party", "ac": 12, "perception": 50}
    games = {
        False: game_of(hero, rules=rules),
        True: game_of(hero | {"at": "B6"}, rules=rules, map=FIELD),
    }
    for index, sheet in enumerate(BuiltIn().all(rules)):
        game = games[index % 4 == 0]
        game.do(f'add "{sheet.name}"{" at=K4" * (index % 4 == 0)}')
        encounter, me = game.encounter, game.encounter.named("Hero")
        armed = me.sheet.changed({"hp": 3 * sheet.hp, "actions": [bolt | {"damage": str(2 * sheet.hp // 3 + 1)}]})
        creatures = encounter.creatures | {me.id: replace(me, sheet=armed)}
        playout = Playout(replace(encounter, creatures=creatures), Random(index))
        assert (playout.play("open").ending != "undecided", playout.refused) == (True, 0), sheet.name
        game.do("undo")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("is_mapped", [False, True])
def test_the_ready_made_party_plays_too(rules, is_mapped):
    heroes = party(10, rules, ["B4", "B6", "A5", "A7"] * is_mapped)
    foes = [{"base": "Troll", "count": 2} | ({"at": ["L4", "L8"]} if is_mapped else {})]
    encounter = game_of(*heroes, *foes, rules=rules, **({"map": FIELD} if is_mapped else {})).encounter
    for number, start in enumerate(("open", "surprise", "ambush", "ambushed")):
        playout = Playout(encounter, Random(number))
        assert (playout.play(start).ending, playout.refused) == ("won", 0)
