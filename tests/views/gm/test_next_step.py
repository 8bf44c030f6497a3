from pathfinder import ANN, melee
from tiny import fight, scene

from ambuscade.views.gm.creature.card import _left
from ambuscade.views.gm.next_step import next_step


def test_in_pathfinder_the_big_button_springs_the_ambush_of_whoever_is_hidden():
    game = scene(ANN, "Ghoul", "Shadow", rules="pf1")
    assert next_step(game.encounter, game.encounter.named("Ghoul")).label == "Ghoul starts the fight"
    game.do("total stealth Ghoul=25 Shadow=30", "sneak foes")
    assert next_step(game.encounter).label == "Shadow springs an ambush"
    assert next_step(game.encounter, game.encounter.named("Ghoul")).label == "Ghoul springs an ambush"
    assert next_step(game.encounter, game.encounter.named("Ann")).label == "Ann starts the fight"


def test_a_pathfinder_turn_is_told_in_its_own_actions():
    game = melee("Ghoul", ANN)
    assert _left(game.encounter, game.encounter.current) == "Left: standard action and move action"


def test_one_press_rolls_the_save_of_a_player_who_was_asked_for_it():
    game = fight("Drake, base: Red Dragon Wyrmling", ANN, player_dice="ask")
    game.do('use Drake "fire breath" on Ann')
    button = next_step(game.encounter)
    game.do(button.line, button.then)
    assert next_step(game.encounter).line == "apply"


def test_no_tactic_is_proposed_once_the_whole_party_is_down():
    game = fight("Orc, base: Orc", ANN, tactics=True)
    assert next_step(game.encounter).line.startswith("act")
    game.do("damage Ann 31")
    assert next_step(game.encounter).line == "next"
