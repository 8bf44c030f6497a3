"""A button that the screen offers is one that works."""

import re
from random import Random

import pytest
from playing import play

from ambuscade.formats.examples import examples
from ambuscade.model.words import quoted
from ambuscade.views.gm.card import card_of
from ambuscade.views.gm.overview import gm_view
from ambuscade.views.gm.stage import stage_of

# Whether these are accepted depends on the target that the GM picks, or on the dice.
UNSURE = ("distract", "shake", "preview ambush party")


def lines_offered(encounter, selected):
    view, stage, card = (
        gm_view(encounter, selected),
        stage_of(encounter, selected),
        card_of(encounter, selected),
    )
    offers = [view.next_step, *(offer for ask in view.asks for offer in ask.offers)]
    if not encounter.pending:
        offers += [*stage.ambushes, *stage.pathfinder, *stage.proposals, *card.offers, *card.marks]
    target = quoted(card.targets[0].name) if card.targets else ""
    lines = (re.sub(r" \[.*\]", "", offer.line).replace("{target}", target) for offer in offers if offer)
    return [line for line in lines if line and not line.startswith(UNSURE)]


@pytest.mark.parametrize("example", [example.name for example in examples()])
def test_every_offer_is_accepted(example):
    random, game = Random(example), play("creatures: [{name: Wren}]")
    with game.table as table:
        table.open_example(example)
        for _ in range(40):
            encounter = game.encounter
            anyone = random.choice(list(encounter.creatures.values()))
            lines = lines_offered(encounter, random.choice([anyone, encounter.current or anyone]))
            for line in lines:
                game.do(line)
                if game.encounter != encounter:
                    game.do("undo")
            game.do(random.choice([lines[0], random.choice(lines)]))


def test_the_first_target_is_the_nearest_one_in_sight():
    game = play(
        """
        map: {size: [8, 3], walls: [[[1, 0], [1, 2]]]}
        creatures:
          - {name: Orc, at: B1}
          - {name: Ann, side: party, at: A1}
          - {name: Bo, side: party, at: F1}
        """
    )
    game.do("total initiative Orc=30", "start")
    assert card_of(game.encounter, game.encounter.current).targets == (
        ("Bo", "20 ft"),
        ("Ann", "no sight, 5 ft"),
    )
    assert "Orc has no line of sight to Ann." in game.do("attack Orc Ann").rulings
