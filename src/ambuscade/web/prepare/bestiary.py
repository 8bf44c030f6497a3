"""Searching the bestiary, and adding several creatures at once."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import Response

from ambuscade.content.bestiary import BuiltIn
from ambuscade.model import limits
from ambuscade.model.creature import PARTY
from ambuscade.model.errors import BadField, Refusal
from ambuscade.model.fields import Id, Name, Positive, Strict, validated
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import folded
from ambuscade.rules.scene.templates import base_called, with_templates
from ambuscade.rulesets import RULE_SETS
from ambuscade.web.live.rendering import page
from ambuscade.web.prepare.steps import Answer, command, rules_in_use
from ambuscade.web.server.site import At, Gm, Site

router = APIRouter()
SHOWN = 400
_KIND = re.compile(r"\w+(?: or \w+)? ((?:magical |monstrous )?\w+)")
OFTEN_MET = ("Goblin", "Bandit", "Guard", "Orc", "Kobold", "Wolf", "Skeleton", "Zombie", "Cultist", "Bugbear", "Ogre")


class Shelf:
    """The GM's own creatures. Reading thousands of them at each keystroke would be slow."""

    def __init__(self, site: Site) -> None:
        self._campaign = site.table.campaign
        self._revision: int | None = None
        self._sheets: list[Sheet] = []

    @property
    def sheets(self) -> list[Sheet]:
        """The newest first."""
        with self._campaign.lock:
            if self._revision != self._campaign.revision:
                self._sheets, self._revision = self._campaign.creatures()[::-1], self._campaign.revision
            return self._sheets


class Picked(Strict):
    counts: dict[Name, Positive]
    side: Id = "foes"
    state: Literal["", "secret", "asleep", "reserve", "away"] = ""


def filters(rules: RulesId) -> dict[str, Any]:
    """The choices beside the search box."""
    sheets = BuiltIn().all(rules)
    kinds = (_KIND.match(sheet.type.casefold()) for sheet in sheets)
    return {
        "types": sorted({kind[1] for kind in kinds if kind}),
        "challenges": sorted({sheet.challenge for sheet in sheets if sheet.challenge}, key=Fraction),
    }


@router.get("/dialog/add")
def add_dialog(site: At, viewer: Gm) -> Response:
    return page("prepare/add.html", viewer, **filters(rules_in_use(site.table)))


@router.get("/bestiary")
def search(site: At, viewer: Gm, words: str = "", kind: str = "", challenge: str = "") -> Response:
    shelf, rules = site.part(Shelf).sheets, rules_in_use(site.table)
    matches = next(filter(None, (_matching(form, shelf, rules) for form in _singulars(words[:200]))), [])
    found = [pair for pair in matches if challenge in ("", pair[0].challenge) and kind in pair[0].type.casefold()]
    notes = {sheet.name: BuiltIn().note(sheet.name, rules) for sheet, is_own in found[:SHOWN] if not is_own}
    return page(
        "prepare/found.html",
        viewer,
        found=found[:SHOWN],
        more=len(found[SHOWN:]),
        notes=notes,
        templates=RULE_SETS[rules].templates,
        rolls_perception=RULE_SETS[rules].opening.observers_roll,
    )


def _singulars(words: str) -> list[str]:
    """As typed, and then in case it is a plural: goblins, wolves, harpies, liches."""
    endings = {"s": "", "ves": "f", "ies": "y", "es": ""}
    return [words, *(words.removesuffix(many) + one for many, one in endings.items() if words.endswith(many))]


def _matching(words: str, shelf: list[Sheet], rules: RulesId) -> list[tuple[Sheet, bool]]:
    """Each with whether it is the GM's own. Those come first, after an exact name."""
    own = [one for one in shelf if all(folded(word) in folded(one.name + one.type) for word in words.split())]
    replaced = {folded(sheet.name) for sheet in shelf}
    built_in = [sheet for sheet in BuiltIn().search(words, rules) if folded(sheet.name) not in replaced]
    if not words:
        ranks = {name: rank for rank, name in enumerate(OFTEN_MET)}
        built_in.sort(key=lambda sheet: ranks.get(sheet.name.removeprefix("Human ").split()[0], len(ranks)))
    found = [(sheet, True) for sheet in own] + [(sheet, False) for sheet in built_in]
    with suppress(BadField):
        if (base := base_called(words, rules, BuiltIn())) and base.ids:
            found.append((with_templates(base.plain, base.ids, rules), False))
    return sorted(found, key=lambda pair: folded(pair[0].name) != folded(words))


@router.post("/add")
def add(typed: dict[str, Any], site: At) -> Answer:
    table, picked = site.table, validated(Picked, typed)
    marks: dict[str, bool] = {picked.state: True} if picked.state else {}
    if picked.side == PARTY:
        marks["npc"] = True
    with table.locked():
        if len(table.encounter.creatures) + sum(picked.counts.values()) > limits.CREATURES:
            raise Refusal(f"An encounter holds {limits.CREATURES:,} creatures at most.")
        for name, count in picked.counts.items():
            command(table, "add", name, count=count, side=picked.side, **marks)
    return {}
