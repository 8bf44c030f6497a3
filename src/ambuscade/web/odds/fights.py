"""Rehearsing a fight, from the table or from the preparing page, and the difficulty that is shown while preparing."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter
from markupsafe import Markup
from pydantic import Field

from ambuscade.analysis.fights import phrasing
from ambuscade.analysis.fights.cast import is_foe
from ambuscade.analysis.fights.gauging import rated_groups
from ambuscade.analysis.fights.rehearsal import FightRehearsal, Rehearser, require_runs
from ambuscade.analysis.sharing_out import RUNS
from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.fields import Line, Strict, Whole
from ambuscade.rules.dungeon.groups import groups_in
from ambuscade.rules.scene.experience import difficulty_of
from ambuscade.views.gm.dungeon import group_title
from ambuscade.web.live.rendering import Pieces, fragment, render
from ambuscade.web.odds.fight_jobs import FightJob, FightStage, Gauger
from ambuscade.web.server.site import At, Site, gm_only
from ambuscade.wording.difficulty import left_out

router = APIRouter(dependencies=[gm_only])


class Choices(Strict):
    group: Line = ""
    others_come: bool = True
    runs: Annotated[int, Whole] = RUNS
    seed: Annotated[int, Field(ge=0), Whole] = 0


class Rated(NamedTuple):
    """One line of the difficulty. `figure` is the quick rehearsal's, or why there is none."""

    group: str
    title: str
    xp: int
    rating: str
    danger: int
    figure: str
    runs: int
    detail: str


def fight_dialog(site: Site) -> Pieces:
    encounter = site.table.encounter if site.table.has_encounter else Encounter()
    groups = tuple((name, group_title(name)) for name in groups_in(encounter))
    job = site.main.part(FightStage).latest
    if job and job.encounter_id == site.table.encounter_id:
        result = _result(job, job.result, job.error, job.is_running, job.encounter is not encounter)
    else:
        result = fragment("odds/fight.html", "introduction")
    return {
        "fight-choices": fragment("odds/fight.html", "choices", groups, encounter.in_combat),
        "fight-result": result,
    }


@cached(2)
def _result(job: FightJob, result: FightRehearsal | None, error: str | None, is_running: bool, is_old: bool) -> Markup:
    shown = {"result": result, "error": error, "is_running": is_running, "is_old": is_old}
    return render("odds/fight_result.html", runs=job.runs, say=phrasing, group_title=group_title, **shown)


def difficulty(site: Site) -> Markup:
    encounter, gauger = site.table.encounter, site.main.part(Gauger)
    if not any(map(is_foe, encounter.living)):
        gauger.drop()
        return Markup()
    has_party = PARTY in encounter.sides
    figures = gauger.latest(encounter) if has_party and encounter.is_exploring else {}
    is_awaited = has_party and encounter.is_exploring
    lines = [
        _rated(encounter, group, figures.get(group) or figures.get(None), is_awaited)
        for group in rated_groups(encounter)
    ]
    return fragment("odds/fight.html", "difficulty", tuple(lines), left_out(difficulty_of(encounter)), has_party)


def _rated(encounter: Encounter, group: str | None, found: FightRehearsal | str | None, is_awaited: bool) -> Rated:
    rated, figure, detail = difficulty_of(encounter, group), "Rehearsing…" * is_awaited, ""
    runs = 0
    if isinstance(found, str):
        figure = found
    elif found:
        figure, detail = phrasing.headline(found), phrasing.roughness(found)
        runs = found.runs
    word, danger = rated.rating or ("", 0)
    return Rated(group or "", group_title(group) if group else "", rated.xp, word, danger, figure, runs, detail)


@router.post("/odds/fight")
def start_rehearsal(site: At, choices: Choices) -> dict[str, bool]:
    require_runs(choices.runs)
    with site.table.locked():
        encounter = site.table.encounter
        rehearser = Rehearser(encounter, group=choices.group or None, alone=not choices.others_come, seed=choices.seed)
        site.main.part(FightStage).start(FightJob(encounter, site.table.encounter_id, choices.runs), rehearser)
    return {"ok": True}


@router.post("/odds/fight/cancel")
def cancel_rehearsal(site: At) -> dict[str, bool]:
    site.main.part(FightStage).cancel()
    return {"ok": True}
