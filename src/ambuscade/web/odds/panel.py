"""The GM's odds panel, and its two dialogs. They have a socket of their own, which no player can open."""

from typing import Annotated

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from pydantic import Field

from ambuscade.analysis import phrasing
from ambuscade.analysis.comparing import compare_rules
from ambuscade.analysis.rehearsal import Rehearsal
from ambuscade.analysis.sharing_out import RUNS
from ambuscade.model.cache import cached
from ambuscade.model.creature import NEUTRAL, PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.fields import Line, Strict, Whole
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.infiltration import Infiltrate
from ambuscade.tactics.sneakers import Care
from ambuscade.views.gm.buttons import likely_to_sneak
from ambuscade.web.live.hub import State
from ambuscade.web.live.rendering import Data, Pieces, fragment, render
from ambuscade.web.live.screens import Screen
from ambuscade.web.odds.fights import fight_dialog
from ambuscade.web.odds.jobs import WORKER, Forecaster, Rehearsing, Stage
from ambuscade.web.server.site import At, Site, gm_only
from ambuscade.web.server.viewer import Viewer

router = APIRouter()


class Choices(Strict):
    goal: Line = ""
    side: Line = PARTY
    style: Care = "careful"
    runs: Annotated[int, Whole] = RUNS
    seed: Annotated[int, Field(ge=0), Whole] = 0


def draw(site: Site, viewer: Viewer, state: State) -> Pieces:
    encounter = site.table.encounter if site.table.has_encounter else Encounter()
    sides = tuple(side for side in encounter.sides if side != NEUTRAL)
    side = state["side"] if state.get("side") in sides else likely_to_sneak(encounter)
    can_infiltrate = Infiltrate in rules_of(encounter).opening.moves
    return {
        "odds-panel": Data(_panel(site, encounter, side, sides, can_infiltrate)),
        "odds-choices": fragment("odds/rehearsal.html", "choices", side, bool(encounter.map), encounter.setting.goal),
        "odds-result": _rehearsal(site, encounter),
        **fight_dialog(site),
    }


SCREEN = Screen(router, "odds", draw, is_a_panel=True)


def _panel(site: Site, encounter: Encounter, side: str, sides: tuple[str, ...], can_rehearse: bool) -> Markup:
    is_unplaced = encounter.map is not None and not any(one.at for one in encounter.sides.get(side, ()))
    if encounter.in_combat or len(sides) < 2 or is_unplaced:
        return Markup()
    if encounter.in_stealth_initiative:
        return fragment("odds/rehearsal.html", "opener", "Rehearse from here")
    found, is_fresh = site.part(Forecaster).latest(encounter, side)
    return render(
        "odds/panel.html", found=found, fresh=is_fresh, side=side, sides=sides, can_rehearse=can_rehearse, say=phrasing
    )


def _rehearsal(site: Site, encounter: Encounter) -> Markup:
    job = site.part(Stage).latest
    if job and job.encounter_id != site.table.encounter_id:
        job.cancel.set()
        job = None
    if not job:
        return fragment("odds/rehearsal.html", "introduction")
    return _result(job, job.done, job.result, job.error, job.encounter is not encounter)


@cached(2)
def _result(job: Rehearsing, done: int, result: Rehearsal | None, error: str | None, is_old: bool) -> Markup:
    return render("odds/result.html", job=job, done=done, result=result, error=error, is_old=is_old, say=phrasing)


@router.get("/odds/rules", dependencies=[gm_only])
def compare(site: At, side: str = PARTY) -> HTMLResponse:
    openings = WORKER.ask(compare_rules, site.table.encounter, side)
    return HTMLResponse(render("odds/rules.html", openings=openings, side=side, say=phrasing))


@router.post("/odds/rehearsal", dependencies=[gm_only])
def start_rehearsal(site: At, choices: Choices) -> dict[str, bool]:
    site.part(Stage).start(choices.goal or None, rounds=None, **choices.model_dump(exclude={"goal"}))
    return {"ok": True}


@router.post("/odds/rehearsal/cancel", dependencies=[gm_only])
def cancel_rehearsal(site: At) -> dict[str, bool]:
    site.part(Stage).cancel()
    return {"ok": True}
