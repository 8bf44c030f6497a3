"""The gate that every request and socket passes: its Host, its Origin, its key, its pace and its size."""

import re
import socket
from functools import partial

from fastapi import APIRouter, HTTPException, Request
from fastapi.requests import HTTPConnection
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ambuscade.model.limits import MEGABYTE
from ambuscade.web.server.network import LOOPBACK
from ambuscade.web.server.pace import WrongKeys
from ambuscade.web.server.public import sender_of
from ambuscade.web.server.refusals import refusal
from ambuscade.web.server.site import At, Site
from ambuscade.web.server.viewer import Viewer

PLAYER_BODY_BYTES = MEGABYTE // 8
GM_BODY_BYTES = 2 * MEGABYTE
COOKIE_SECONDS = 400 * 24 * 60 * 60
NO_KEY = (
    "This device has no key to the table, or its key was revoked. Players: scan your code in the GM's Players window. "
    "GM: open the link that Ambuscade printed when it started."
)
OLD_LINK = "This link no longer works. Ask the GM for a new one."
JOIN = "/join/"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'{socket}; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = Headers(
    {
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
    }
).raw
_HOST = re.compile(r"(?P<name>(?P<number>\d{1,3}(\.\d{1,3}){3})|[a-z0-9_.-]+)(:\d{1,5})?", re.ASCII)

router = APIRouter()


@router.get("/join/{key}")
async def join(key: str, site: At, request: Request) -> Response:
    """Swaps the key in a link for a cookie, so that it does not stay in the address bar."""
    viewer: Viewer = request.state.viewer
    return with_cookie(RedirectResponse(viewer.home, 303), site, viewer, key, secure=request.state.is_public)


@router.get("/socket")
async def still_admitted() -> Response:
    """A page asks this when its socket closes, to tell a revoked key from a dead network."""
    return Response(status_code=204)


def with_cookie(response: Response, site: Site, viewer: Viewer, key: str, *, secure: bool = False) -> Response:
    response.set_cookie(
        _cookie_prefix(site) + viewer.tag, key, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax"
    )
    return response


def _cookie_prefix(site: Site) -> str:
    # A browser shares cookies between ports, and another campaign may be open on another port.
    return f"ambuscade-{site.network.port}-"


class Gate:
    """Leaves `viewer`, `origin`, `is_public`, `is_admitted` and `body_limit` in the connection's state."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._wrong_keys = WrongKeys()
        own = socket.gethostname().lower()
        self._names = {"localhost", own, f"{own.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        fault = self._admit(connection)
        if scope["type"] == "websocket":
            await (send({"type": "websocket.close"}) if fault else self._app(scope, receive, send))
        else:
            answer = refusal(connection, *fault) if fault else self._app
            await answer(scope, _capped(receive, connection), partial(self._send_guarded, send, connection))

    def _admit(self, connection: HTTPConnection) -> tuple[int, str] | None:
        public = self._site.internet.address
        is_public = public is not None and public.brought(connection)
        host = self._own_host(connection)
        origin = public.url if public and is_public else host and f"http://{host}"
        connection.state.origin, connection.state.is_public = origin, is_public
        if origin is None:
            return 403, "Ambuscade answers only at this computer's own address."
        if connection.headers.get("origin", origin).lower() != origin:
            return 403, "Ambuscade answers only its own pages."
        if not self._is_in_reach(connection):
            return 403, "The GM has closed the table to the network."
        connection.state.body_limit = PLAYER_BODY_BYTES
        return None if connection.scope["path"].startswith("/static/") else self._admit_by_key(connection)

    def _admit_by_key(self, connection: HTTPConnection) -> tuple[int, str] | None:
        path: str = connection.scope["path"]
        is_joining = path.startswith(JOIN)
        offered = [path.removeprefix(JOIN)] if is_joining else self._offered(connection)
        held = [(viewer, key) for key in offered if (viewer := self._site.keys.holder(key))]
        if connection.state.is_public and offered:
            # A player who has joined is never shut out by a stranger behind the same address.
            has_joined = held and not is_joining and "authorization" not in connection.headers
            if not has_joined and self._wrong_keys.are_too_many(sender_of(connection)):
                return 429, "Too many wrong links were tried from here. Wait a minute, and try again."
            if not held:
                self._wrong_keys.note(sender_of(connection))
        if not held:
            return 401, OLD_LINK if is_joining else NO_KEY
        viewer, key = min(held, key=lambda pair: pair[0].role)
        if viewer.is_gm and connection.state.is_public:
            return 403, "This address is for players. The GM's link works only at the GM's own address."
        connection.state.viewer = viewer
        connection.state.is_admitted = lambda: (
            self._is_in_reach(connection) and self._site.keys.still_opens(viewer, key)
        )
        if viewer.is_gm:
            connection.state.body_limit = GM_BODY_BYTES
        elif not self._site.paces[viewer.tag].allows_another():
            return 429, "This seat is sending too much at once. Wait a moment, and try again."
        return None

    def _own_host(self, connection: HTTPConnection) -> str | None:
        """Another site can point its own name at this computer, but it cannot go by a number or by our name."""
        host = _HOST.fullmatch(connection.headers.get("host", "").lower())
        return host[0] if host and (host["number"] or host["name"] in self._names) else None

    def _is_in_reach(self, connection: HTTPConnection) -> bool:
        public = self._site.internet.address
        if connection.state.is_public and not (public and public.url == connection.state.origin):
            return False
        return self._site.network.is_open or connection.scope["server"][0] == LOOPBACK

    def _offered(self, connection: HTTPConnection) -> list[str]:
        """One browser may hold several keys. A page says whose it is with `as`; otherwise the GM's comes first."""
        scheme, _, key = connection.headers.get("authorization", "").partition(" ")
        if scheme:
            return [key.strip()] if scheme.lower() == "bearer" else []
        wanted = _cookie_prefix(self._site) + connection.query_params.get("as", "")
        return [key for name, key in connection.cookies.items() if name.startswith(wanted)]

    async def _send_guarded(self, send: Send, connection: HTTPConnection, message: Message) -> None:
        if message["type"] == "http.response.start":
            names = {name for name, _ in message["headers"]}
            message["headers"] = [*message["headers"], *_guards(connection.state.origin)]
            if b"cache-control" not in names:
                message["headers"].append((b"cache-control", b"no-cache" if b"etag" in names else b"no-store"))
        await send(message)


def _guards(origin: str | None) -> list[tuple[bytes, bytes]]:
    # Older phones do not count a socket to the same host as 'self'.
    policy = POLICY.format(socket=origin.replace("http", " ws", 1) if origin else "")
    return [*HEADERS, (b"content-security-policy", policy.encode())]


def _capped(receive: Receive, connection: HTTPConnection) -> Receive:
    promised, received = int(connection.headers.get("content-length", 0)), 0

    async def receive_within_limit() -> Message:
        nonlocal received
        limit = connection.state.body_limit
        if promised <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"That is too large. The limit is {limit / MEGABYTE:.3g} MB.")

    return receive_within_limit
