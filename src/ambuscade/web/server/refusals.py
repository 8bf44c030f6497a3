"""How the server says no: a page for a browser that is navigating, and JSON for everything else."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse, RedirectResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ambuscade.model.errors import AmbuscadeError, NotYours, OpenRefusal
from ambuscade.model.words import printable
from ambuscade.storage import CampaignError
from ambuscade.web.live.rendering import page
from ambuscade.web.server.viewer import Viewer

TITLES = {401: "You need a link to join", 403: "Not this way", 404: "Nothing here", 429: "Too fast"}


def refusal(connection: HTTPConnection, status: int, message: str) -> Response:
    message = printable(message)
    if "text/html" not in connection.headers.get("accept", ""):
        challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"ok": False, "error": message}, status, challenge)
    title = TITLES.get(status, "That did not work")
    return page("message.html", _viewer(connection), status=status, title=title, message=message)


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(AmbuscadeError)
    async def refused(request: Request, error: AmbuscadeError) -> Response:
        status = 507 if isinstance(error, CampaignError) else 403 if isinstance(error, NotYours) else 422
        viewer = _viewer(request)
        may_read = isinstance(error, OpenRefusal) or (viewer and viewer.is_gm)
        return refusal(request, status, str(error) if may_read else "That cannot be done now.")

    @app.exception_handler(HTTPException)
    async def turned_away(request: Request, error: HTTPException) -> Response:
        viewer = _viewer(request)
        if viewer and not viewer.is_gm and request.url.path == "/":
            return RedirectResponse(viewer.home, 303)
        message = "There is no such page." if error.detail == "Not Found" else error.detail
        return refusal(request, error.status_code, message)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "request")
        return refusal(request, 422, f"{where[:80]}: {first['msg']}.")

    @app.exception_handler(ClientDisconnect)
    async def cut_short(request: Request, _: ClientDisconnect) -> Response:
        return refusal(request, 400, "The request was cut short.")

    @app.exception_handler(Exception)
    async def failed(request: Request, _: Exception) -> Response:
        return refusal(request, 500, "Something went wrong in Ambuscade. The game is saved up to the last command.")


def _viewer(connection: HTTPConnection) -> Viewer | None:
    return getattr(connection.state, "viewer", None)
