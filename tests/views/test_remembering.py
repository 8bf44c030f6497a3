"""What is kept between two drawings of a screen must never show."""

import asyncio
from dataclasses import replace
from random import Random

import pytest
from random_play import crowded_scene, likely_line

from ambuscade.rulesets import RULE_SETS
from ambuscade.views.remembering import Latest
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
def test_screens_are_the_same_as_if_drawn_from_nothing(monkeypatch, rules, mapped):
    random = Random(rules)
    with crowded_scene(1, rules, mapped, "ask").table as table:
        site = Site(table, Network(0, asyncio.Protocol))
        for _ in range(80):
            line = "undo" if random.random() < 0.05 else likely_line(random, table.encounter)
            if not table.run(line).ok:
                continue
            kept = drawn(site)
            with monkeypatch.context() as patch:
                patch.setattr(Latest, "get", lambda _, key, basis, make, *arguments: make(*arguments))
                patch.setattr(table, "_now", replace(table._now, encounter=replace(table.encounter)))
                assert drawn(Site(table, site.network)) == kept, line
