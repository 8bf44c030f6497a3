"""Whatever has happened at the table, every button on a phone works."""

import json
import os
from collections import Counter
from random import Random

import pytest
from playing import play
from random_play import crowded_scene, likely_line
from tiny import ANN, BO, fight

from ambuscade import commands
from ambuscade.content.characters import ready_made_party
from ambuscade.model.errors import Refusal
from ambuscade.model.words import quoted
from ambuscade.rulesets import RULE_SETS
from ambuscade.views.player.seat import open_menu
from ambuscade.views.player.shared import players_view

SEEDS = range(int(os.environ.get("AMBUSCADE_SEEDS", "2")))


def lines_on(encounter, seat):
    """Every button's line, and every line in the menus that can be reached."""
    for button in seat.offers:
        for target in () if button.number or not button.line else button.targets or [None]:
            yield button.kind, f"{button.line} {quoted(target)}" if target else button.line
    yield from (("answer", line) for question in seat.questions for _, line in question.answers)
    names = [button.menu for button in seat.offers if button.menu]
    for name in names:
        menu = open_menu(encounter, seat.name, name)
        yield from ((name.kind, item.line) for item in menu.items if item.line)
        if several := menu.several:
            chosen = [quoted(item.label) for item in several.targets if item.line][: several.most]
            yield name.kind, " ".join((several.line, *chosen))
        further = (*(item.opens for item in menu.items), *(other for tabs in menu.tabs for _, other in tabs))
        names += [other for other in dict.fromkeys(further) if other and other not in names]


def refusals(game, name, pressed):
    seat = players_view(game.encounter, name).seat
    for kind, line in lines_on(game.encounter, seat) if seat else ():
        pressed[kind] += 1
        try:
            commands.run(game.encounter, line, Random(0), game.table.bestiary, name)
        except Refusal as refusal:
            yield f"{line}: {refusal}"


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_button_is_accepted(rules, mapped):
    pressed, refused = Counter(), []
    for seed in SEEDS:
        game, random = crowded_scene(seed, rules, mapped), Random(seed)
        game.table.run("infiltrate" if seed % 2 else "start")
        for _ in range(50):
            game.table.run(likely_line(random, game.encounter))
            # While the GM previews a start, the whole table waits.
            for name in () if game.encounter.pending else ("Ann", "Bo"):
                refused += refusals(game, name, pressed)
    assert refused == []
    assert {"end", "dash", "attack"} <= pressed.keys()


@pytest.mark.parametrize(("rules", "mapped"), [("dnd2014", True), ("dnd2024", False)])
def test_every_attack_spell_and_feature_of_a_ready_made_party_is_accepted(rules, mapped):
    party = [
        one.model_dump(mode="json", exclude_defaults=True) | {"side": "party"} for one in ready_made_party(5, rules)
    ]
    creatures = [*party, {"base": "Ogre"}, {"base": "Wolf"}]
    for creature, square in zip(creatures, ("B2", "B3", "A2", "A3", "C2", "S2"), strict=True):
        creature |= {"at": square} if mapped else {}
    scene = {"rules": rules, "creatures": creatures, "map": {"size": [20, 5]} if mapped else None}
    game, pressed, refused = play(json.dumps(scene), "start"), Counter(), []
    for _ in creatures:
        for member in party:
            refused += refusals(game, member["name"], pressed)
        game.do("next")
    assert refused == []
    assert min(pressed["use"], pressed["cast"], pressed["maneuver"]) > 3


def test_help_lists_the_allies():
    game = fight(ANN, BO, "Orc")
    button = next(one for one in players_view(game.encounter, "Ann").seat.offers if one.kind == "help")
    menu = open_menu(game.encounter, "Ann", button.menu)
    assert (menu.title, [item.label for item in menu.items]) == ("Help whom?", ["Bo"])
    game.do(menu.items[0].line, seat="Ann")
    assert game["Bo"]["conditions"] == ["helped"]
