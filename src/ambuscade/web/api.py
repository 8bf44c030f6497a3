"""The two routes that scripts may rely on."""

from asyncio import to_thread
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field, ValidationError

from ambuscade.table import Reply, Table
from ambuscade.web.live.staleness import why_late
from ambuscade.web.server.site import Anyone, At, site_of
from ambuscade.web.server.viewer import TV, Viewer

router = APIRouter()

FEW_CREATURES = 30
Token = Annotated[str, Field(max_length=100)]


class Command(BaseModel):
    line: str
    then: Annotated[list[str], Field(max_length=3)] = []
    """More lines, with nobody else's command between them. They stop at a refusal."""
    id: Token | None = None
    """A retry with the same id is answered, but not carried out again."""
    seen: Token | None = None
    """The turn that the sender was looking at."""
    answers: Token | None = None
    """The question that this answers."""
    step: int | None = None
    """The latest step that the GM had seen."""


@router.get("/api/state")
def state(site: At, viewer: Anyone) -> Response:
    reply = site.table.look(seat=viewer.seat)
    return JSONResponse({key: value for key, value in reply.as_json().items() if viewer.is_gm or key != "state"})


async def commands(request: Request) -> Response:
    """Everyone waits on this route, so it does without FastAPI's dependencies. It reads any Content-Type as JSON."""
    site, viewer = await site_of(request), request.state.viewer
    if viewer == TV:
        raise HTTPException(403, "The shared screen only watches.")
    try:
        command = Command.model_validate_json(await request.body())
    except ValidationError:
        raise HTTPException(422, 'Send JSON such as {"line": "next"}.') from None
    is_minimal = "return=minimal" in request.headers.get("prefer", "")
    async with site.one_at_a_time(viewer):
        if _is_small(site.table) and site.table.campaign.lock.acquire(blocking=False):
            try:
                return _answer(site.table, viewer, command, is_minimal)
            finally:
                site.table.campaign.lock.release()
        return await to_thread(_answer, site.table, viewer, command, is_minimal)


router.add_route("/api/commands", commands, ["POST"])


def _is_small(table: Table) -> bool:
    """No command takes long there, so handing it to a thread and back would only add to the wait."""
    encounter = table.look().encounter
    return encounter is not None and not encounter.map and len(encounter.creatures) <= FEW_CREATURES


def _answer(table: Table, viewer: Viewer, command: Command, is_minimal: bool) -> Response:
    with table.locked():
        lines = [command.line, *command.then]
        late = why_late(table, viewer, lines, turn=command.seen, question=command.answers, step=command.step)
        if late and not (command.id and table.has_run(command.id, viewer.seat)):
            reply, status = replace(table.look(seat=viewer.seat), error=late), 409
        else:
            reply = _run_in_turn(table, viewer, lines, command.id)
            status = _status_of(reply)
    return JSONResponse({"ok": reply.ok, "error": reply.error} if is_minimal else reply.as_json(), status)


def _run_in_turn(table: Table, viewer: Viewer, lines: list[str], request_id: str | None) -> Reply:
    reply = table.run(lines[0], seat=viewer.seat, request_id=request_id)
    for index, line in enumerate(lines[1:], 1):
        if not reply.ok:
            break
        following = table.run(line, seat=viewer.seat, request_id=request_id and f"{request_id} then {index}")
        reply = replace(following, rulings=reply.rulings + following.rulings)
    return reply


def _status_of(reply: Reply) -> int:
    return 200 if reply.ok else 403 if reply.forbidden else 507 if reply.unsaved else 422
