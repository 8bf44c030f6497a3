"""The two routes that scripts may rely on."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, Field, ValidationError

from ambuscade.table import Reply, Table
from ambuscade.web.site import Anyone, At
from ambuscade.web.turns import is_stale
from ambuscade.web.viewer import TV, Viewer

router = APIRouter(prefix="/api")

STALE = "That turn had already ended, so nothing was done."
Token = Annotated[str, Field(max_length=100)]


class Command(BaseModel):
    line: str
    id: Token | None = None
    """A retry with the same id is answered, but not carried out again."""
    seen: Token | None = None
    """The turn that the sender was looking at."""


@router.get("/state")
def state(site: At, viewer: Anyone) -> Response:
    reply = site.table.look(seat=viewer.seat)
    return JSONResponse({key: value for key, value in reply.as_json().items() if viewer.is_gm or key != "state"})


async def _sent(request: Request) -> Command:
    """Read whatever the Content-Type says, since `curl -d` calls it a form."""
    try:
        return Command.model_validate_json(await request.body())
    except ValidationError:
        raise HTTPException(422, 'Send JSON such as {"line": "next"}.') from None


@router.post("/commands")
async def commands(command: Annotated[Command, Depends(_sent)], request: Request, site: At, viewer: Anyone) -> Response:
    if viewer == TV:
        raise HTTPException(403, "The shared screen only watches.")
    is_minimal = "return=minimal" in request.headers.get("prefer", "")
    return await run_in_threadpool(_answer, site.table, viewer, command, is_minimal)


def _answer(table: Table, viewer: Viewer, command: Command, is_minimal: bool) -> Response:
    with table.locked():
        if is_stale(table, viewer, command.line, command.seen) and not (
            command.id and table.has_run(command.id, viewer.seat)
        ):
            reply, status = replace(table.look(seat=viewer.seat), error=STALE), 409
        else:
            reply = table.run(command.line, seat=viewer.seat, request_id=command.id)
            status = status_of(reply)
    return JSONResponse({"ok": reply.ok, "error": reply.error} if is_minimal else reply.as_json(), status)


def status_of(reply: Reply) -> int:
    return 200 if reply.ok else 403 if reply.forbidden else 507 if reply.unsaved else 422
