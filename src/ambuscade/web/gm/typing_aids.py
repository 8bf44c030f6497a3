"""What the GM's screen asks for as something is typed: the command bar's help, and spells."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import HTMLResponse, Response
from pydantic import TypeAdapter, ValidationError

from ambuscade import commands
from ambuscade.content.spells import BuiltInSpells
from ambuscade.model import limits
from ambuscade.views.gm.creature.targeting import spells_found
from ambuscade.views.gm.forecast import forecast_of
from ambuscade.web.gm.focus import focus_of
from ambuscade.web.live.hub import State
from ambuscade.web.live.rendering import fragment
from ambuscade.web.live.staleness import turn_token
from ambuscade.web.server.site import At, Gm

router = APIRouter()
_STATE = TypeAdapter(State)


@router.get("/completions")
def completions(site: At, _: Gm, text: Annotated[str, Query(max_length=limits.LINE_LENGTH)] = "") -> object:
    table = site.table
    found = commands.complete(table.encounter, text, table.bestiary)
    verb = "".join(text.casefold().split()[:1])
    command = next((command for command in commands.COMMANDS if command.name == verb), None)
    forecast = forecast_of(table.encounter, text, table.bestiary)
    return {
        "completions": [completion._asdict() for completion in found],
        "usages": command.usages if command else [],
        "summary": command.summary if command else "",
        "forecast": forecast._asdict() if command else None,
    }


@router.get("/spells")
def spells(site: At, viewer: Gm, state: str = "{}", words: Annotated[str, Query(max_length=80)] = "") -> Response:
    """For the creature that the page's `state` is about."""
    encounter, typed = site.table.encounter, " ".join(words.split())
    try:
        told = _STATE.validate_json(state)
    except ValidationError:
        raise HTTPException(422, "`state` must be a JSON object.") from None
    focus = focus_of(encounter, told, turn_token(site.table, viewer))
    found = BuiltInSpells().search(typed, encounter.rules)
    listed = tuple(spells_found(encounter, focus.actor, focus.pick, typed, found)) if focus.actor else ()
    return HTMLResponse(fragment("gm/targeting.html", "spells", listed))
