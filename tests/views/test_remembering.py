"""What is kept between two drawings of a screen must never show."""

import asyncio
from random import Random

import pytest
from random_play import crowded_scene, likely_line

from ambuscade.model.cache import forget_everything
from ambuscade.rulesets import RULE_SETS
from ambuscade.web.gm import screen
from ambuscade.web.player import screens
from ambuscade.web.server.network import Network
from ambuscade.web.server.site import Site
from ambuscade.web.server.viewer import GM, TV, Viewer

SCREENS = {GM: screen.SCREEN, TV: screens.TELEVISION, Viewer("seat", "Ann"): screens.PHONE}


def drawn(site):
    return {viewer: screen.pieces(site, viewer, {}) for viewer, screen in SCREENS.items()}


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
def test_screens_are_the_same_as_if_drawn_from_nothing(rules, mapped):
    """Each step is drawn warm, one after another. Only then is each drawn again, with every cache emptied first."""
    random, warm = Random(rules), []
    with crowded_scene(1, rules, mapped, "ask").table as table:
        site = Site(table, Network(0, asyncio.Protocol))
        for _ in range(60):
            line = "undo" if random.random() < 0.05 else likely_line(random, table.encounter)
            if table.run(line).ok:
                warm.append((line, drawn(site)))
    random = Random(rules)
    with crowded_scene(1, rules, mapped, "ask").table as table:
        for _ in range(60):
            forget_everything()
            line = "undo" if random.random() < 0.05 else likely_line(random, table.encounter)
            if table.run(line).ok:
                forget_everything()
                assert (line, drawn(Site(table, site.network))) == warm.pop(0)
    assert not warm
