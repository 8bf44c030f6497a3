"""A live screen: a page whose pieces are kept up to date over a socket."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ValidationError

from ambuscade.web.live.hub import OpenPage, Showing, State
from ambuscade.web.live.rendering import Pieces, page
from ambuscade.web.live.staleness import what_is_seen
from ambuscade.web.server.site import Site, site_of
from ambuscade.web.server.viewer import Viewer

CLOSING_SECONDS = 1
TURNED_AWAY = 1008


class Told(BaseModel):
    ping: int = 0
    state: State | None = None


class Screen:
    """`draw` runs off the server's thread with the table locked, after every change. It is for the GM unless told.

    A panel is part of another screen's page, which already tells the page whose turn it is.
    """

    def __init__(
        self,
        router: APIRouter,
        name: str,
        draw: Callable[[Site, Viewer, State], Pieces],
        *,
        for_players: bool = False,
        is_a_panel: bool = False,
    ) -> None:
        self.name = name
        self._draw = draw
        self._for_players = for_players
        self._is_a_panel = is_a_panel
        router.add_api_websocket_route(f"/socket/{name}", self._serve)

    def pieces(self, site: Site, viewer: Viewer, state: State) -> Pieces:
        pieces = self._draw(site, viewer, state)
        return pieces if self._is_a_panel else {**pieces, **what_is_seen(site.table, viewer)}

    def page(self, template: str, site: Site, viewer: Viewer, /, **context: Any) -> HTMLResponse:
        """The template gets `pieces`, to put in place: `<ol id="order">{{ pieces.order }}</ol>`."""
        with site.table.locked():
            pieces = self.pieces(site, viewer, {})
        return page(template, viewer, screen=self.name, pieces=pieces, **context)

    async def _serve(self, socket: WebSocket) -> None:
        site, viewer = await site_of(socket), socket.state.viewer
        if not (viewer.is_gm or self._for_players):
            await socket.close(TURNED_AWAY)
            return
        await socket.accept()
        open_page = OpenPage(Showing(self.name, viewer), partial(self.pieces, site, viewer), socket.state.is_admitted)
        jobs = (_listen(socket, site, open_page), _speak(socket, open_page), open_page.dismissed.wait())
        tasks = [asyncio.create_task(job) for job in jobs]
        site.hub.join(open_page)
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            site.hub.leave(open_page)
            for task in tasks:
                task.cancel()
        # The other end may be gone already, or may never read again.
        with suppress(RuntimeError, WebSocketDisconnect, TimeoutError):
            await asyncio.wait_for(socket.close(TURNED_AWAY), CLOSING_SECONDS)


async def _listen(socket: WebSocket, site: Site, open_page: OpenPage) -> None:
    viewer = open_page.showing.viewer
    while text := (await socket.receive()).get("text"):
        if not (viewer.is_gm or site.paces[viewer.tag].allows_another()):
            return
        try:
            told = Told.model_validate_json(text)
        except ValidationError:
            return
        open_page.ping = told.ping
        if told.state is not None:
            open_page.showing = open_page.showing._replace(state=json.dumps(told.state, sort_keys=True))
        site.hub.attend()


async def _speak(socket: WebSocket, open_page: OpenPage) -> None:
    with suppress(RuntimeError, WebSocketDisconnect):
        while True:
            await socket.send_text(await open_page.next_update())
