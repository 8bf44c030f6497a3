"""The three pages, which stay up to date as the table changes."""

from fastapi import APIRouter
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup

from ambuscade.content.bestiary import attribution
from ambuscade.content.characters import LEVELS
from ambuscade.formats.examples import DEMOS, examples
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.options import RulesId
from ambuscade.rulesets import RULE_SETS
from ambuscade.storage.log import stage
from ambuscade.web.live.hub import State
from ambuscade.web.live.rendering import Data, Pieces, render
from ambuscade.web.live.screens import Screen
from ambuscade.web.map.routes import map_piece
from ambuscade.web.odds.fights import difficulty, fight_dialog
from ambuscade.web.prepare.bestiary import Shelf, filters
from ambuscade.web.prepare.homebrew import mismatches
from ambuscade.web.prepare.party import is_under_way
from ambuscade.web.prepare.steps import party_rules, rules_in_use
from ambuscade.web.server.site import At, Gm, Site
from ambuscade.web.server.viewer import Viewer

router = APIRouter()
OWN_SHOWN = 200


def _bar(site: Site, page: str) -> Pieces:
    return {"bar": render("prepare/bar.html", table=site.main.table, page=page)}


def _figures(rules: RulesId, template: str, **context: object) -> Markup:
    """Rows of figures. Where Perception is rolled, its bonus takes the place of the passive score."""
    rolls_perception = RULE_SETS[rules].opening.observers_roll
    return render(template, rolls_perception=rolls_perception, levels=LEVELS, **context)


def _welcome(site: Site, viewer: Viewer, state: State) -> Pieces:
    party, listings = site.table.campaign.party(), site.table.encounters()
    is_newcomer = not party and all(listing.example for listing in listings)
    return {
        **_bar(site, "welcome"),
        "ways-in": render("prepare/ways_in.html", examples=examples(), party=party, is_newcomer=is_newcomer),
        "encounters": render("prepare/encounters.html", listings=listings, rule_sets=RULE_SETS, stage=stage),
    }


def _by_side(encounter: Encounter) -> dict[str, list[Creature]]:
    sides: dict[str, list[Creature]] = {PARTY: []}
    for creature in encounter.creatures.values():
        sides.setdefault(creature.side, []).append(creature)
    return sides


def _encounter(site: Site, viewer: Viewer, state: State) -> Pieces:
    site = site.main.preparing
    table = site.table
    if not table.has_encounter:
        return {
            **_bar(site, "encounter"),
            "setting": render("prepare/gone.html"),
            "roster": Markup(),
            "difficulty": Markup(),
        }
    encounter = table.encounter
    absent = [member for member in table.campaign.party() if not encounter.named(member.name)]
    return {
        **_bar(site, "encounter"),
        "setting": render(
            "prepare/setting.html", table=table, on_table=site.main.table, encounter=encounter, rule_sets=RULE_SETS
        ),
        "roster": _figures(
            encounter.rules,
            "prepare/roster.html",
            encounter=encounter,
            sides=_by_side(encounter),
            absent=absent,
            notices=table.notices,
            mismatches=mismatches(table, site.part(Shelf).sheets),
            own_figures={table.lineup.members.get(key) for key in table.lineup.own_figures},
        ),
        "difficulty": difficulty(site),
        **fight_dialog(site),
        "map": map_piece(site, viewer),
        "shelf": Data([encounter.rules, table.campaign.revision]),
    }


def _party(site: Site, viewer: Viewer, state: State) -> Pieces:
    table, own, rules = site.table, site.part(Shelf).sheets, party_rules(site.table)
    return {
        **_bar(site, "party"),
        "members": _figures(
            rules, "prepare/members.html", party=table.campaign.party(), is_under_way=is_under_way(table)
        ),
        "own": _figures(
            rules,
            "prepare/own.html",
            sheets=own[:OWN_SHOWN],
            more=len(own[OWN_SHOWN:]),
            mismatches=mismatches(table.preparing, own),
            table=table.preparing,
        ),
    }


WELCOME = Screen(router, "welcome", _welcome)
ENCOUNTER = Screen(router, "roster", _encounter)
PARTY_PAGE = Screen(router, "party", _party)


@router.get("/prepare")
def welcome(site: At, viewer: Gm) -> Response:
    shipped = {"examples": examples()[len(DEMOS) :], "rule_sets": RULE_SETS, "attribution": attribution()}
    return WELCOME.page("prepare/welcome.html", site, viewer, **shipped)


@router.get("/prepare/encounter")
def encounter(site: At, viewer: Gm) -> Response:
    if not site.table.preparing.has_encounter:
        return RedirectResponse("/prepare", 303)
    return ENCOUNTER.page(
        "prepare/encounter.html", site, viewer, is_preparing=True, **filters(rules_in_use(site.table.preparing))
    )


@router.get("/prepare/party")
def party(site: At, viewer: Gm) -> Response:
    return PARTY_PAGE.page("prepare/party.html", site, viewer)
