"""Keeps open screens up to date. Those that show the same are drawn once, and each socket goes at its own pace."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from pydantic_core import to_json

from ambuscade.model.errors import AmbuscadeError
from ambuscade.web.live.rendering import Alone, Data, Pieces, Rows
from ambuscade.web.server.viewer import Viewer

State = dict[str, Any]
"""What a page has told the server with `tell`, such as who is selected. Trust none of it."""

UNDRAWN = "This screen could not be drawn. The game itself is saved."
SOCKETS_PER_PLAYER = 8
NO_STATE = "{}"


class Showing(NamedTuple):
    """Sockets with the same `Showing` get the same pieces. `state` is JSON."""

    screen: str
    viewer: Viewer
    state: str = NO_STATE


class Frame(NamedTuple):
    version: int
    pieces: Pieces
    error: str | None = None


@dataclass(eq=False)
class OpenPage:
    """One socket. It holds only the latest frame, so one that is not read costs nothing more as play goes on."""

    showing: Showing
    draw: Callable[[State], Pieces]
    is_admitted: Callable[[], bool]
    ping: int = 0
    dismissed: asyncio.Event = field(default_factory=asyncio.Event)
    _frame: Frame = field(default=Frame(0, {}))
    _pong: int = 0
    _sent: Pieces = field(default_factory=dict)
    _sent_pong: int = 0
    _sent_error: str | None = None
    _fresh: asyncio.Event = field(default_factory=asyncio.Event)

    def offer(self, frame: Frame, pong: int) -> None:
        if frame is not self._frame or pong != self._pong:
            self._frame, self._pong = frame, pong
            self._fresh.set()

    async def next_update(self) -> str:
        """Waits until there is something to say: a change that this screen does not show is not even hinted at."""
        while True:
            await self._fresh.wait()
            self._fresh.clear()
            _, pieces, error = self._frame
            for name, piece in pieces.items():
                if type(piece) is Alone and piece is not (sent := self._sent.get(name)) and piece != sent:
                    self._sent = {**self._sent, name: piece}
                    self._fresh.set()
                    return to_json(changes({}, {name: piece.piece})).decode()
            update = {} if error else changes(self._sent, pieces)
            if error and error != self._sent_error:
                update["error"] = error
            if self._pong != self._sent_pong:
                update["pong"] = self._pong
            self._sent, self._sent_pong, self._sent_error = self._sent if error else pieces, self._pong, error
            if update:
                return to_json(update).decode()


def changes(old: Pieces, new: Pieces) -> dict[str, Any]:
    update: dict[str, Any] = {}
    for name, piece in new.items():
        before = old.get(name)
        if piece is before or (not isinstance(piece, Rows) and piece == before):
            continue
        if isinstance(piece, Data) and (fields := _changed_fields(before, piece)):
            update.setdefault("fields", {})[name] = fields
        elif isinstance(piece, Data):
            update.setdefault("data", {})[name] = piece.value
        elif not isinstance(piece, Rows):
            update.setdefault("html", {})[name] = piece
        elif change := _changed_rows(before, piece):
            update.setdefault("rows", {})[name] = change
    return update


def _changed_fields(old: object, new: Data) -> dict[str, Any] | None:
    """Of an object that keeps its shape, such as the map, only these are sent."""
    before, after = old.value if isinstance(old, Data) else None, new.value
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        return {key: value for key, value in after.items() if value is not before[key] and value != before[key]}
    return None


def _changed_rows(old: object, new: Rows) -> dict[str, Any] | None:
    if not isinstance(old, Rows):
        return {"changed": new.rows, "order": list(new.rows)}
    if new.rows == old.rows and list(new.rows) == list(old.rows):
        return None
    before = old.rows.get
    changed = {key: row for key, row in new.rows.items() if before(key) is not row and before(key) != row}
    if (order := list(new.rows)) != list(old.rows):
        return {"changed": changed, "order": order}
    return {"changed": changed} if changed else None


class Hub:
    """`viewers`, `table_changed` and `refresh` are for any thread, and the rest for the server's own."""

    def __init__(self, locked: Callable[[], AbstractContextManager[object]]) -> None:
        self._locked = locked
        self._pages: tuple[OpenPage, ...] = ()
        self._frames: dict[Showing, Frame] = {}
        self._clock = count(1)
        self._gm_version = self._players_version = 0
        self._wanted = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def viewers(self) -> list[Viewer]:
        """One for each open socket."""
        return [page.showing.viewer for page in self._pages]

    def table_changed(self) -> None:
        """Draws in the thread that made the change, which is quicker than handing the work to another."""
        self._gm_version = self._players_version = next(self._clock)
        self._draw({page.showing: page.draw for page in self._pages})
        self._wake()

    def refresh(self) -> None:
        """Has the GM's screens drawn again."""
        self._gm_version = next(self._clock)
        self._wake()

    def _wake(self) -> None:
        if loop := self._loop:
            loop.call_soon_threadsafe(self._wanted.set)

    def join(self, page: OpenPage) -> None:
        viewer = page.showing.viewer
        self._pages += (page,)
        if not viewer.is_gm:
            # A phone that sleeps leaves dead sockets behind, so the oldest make way.
            for stale in [one for one in self._pages if one.showing.viewer == viewer][:-SOCKETS_PER_PLAYER]:
                stale.dismissed.set()
        self.refresh()

    def leave(self, page: OpenPage) -> None:
        self._pages = tuple(other for other in self._pages if other is not page)
        self.refresh()

    def attend(self) -> None:
        """A page has a new ping or state."""
        self._wanted.set()

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            while True:
                await self._wanted.wait()
                self._wanted.clear()
                await self._update()
        finally:
            self._loop = None

    async def _update(self) -> None:
        # Pings are noted first: a pong promises that the page shows all that happened before its ping.
        asked = [(page, page.showing, page.ping) for page in self._pages]
        frames = {showing: frame for _, showing, _ in asked if (frame := self._current_frame(showing))}
        if stale := {showing: page.draw for page, showing, _ in asked if showing not in frames}:
            frames |= await asyncio.to_thread(self._draw, stale)
        for closed in self._frames.copy().keys() - frames.keys():
            del self._frames[closed]
        for page, showing, ping in asked:
            if page.is_admitted():
                page.offer(frames[showing], ping)
            else:
                page.dismissed.set()

    def _version(self, showing: Showing) -> int:
        return self._gm_version if showing.viewer.is_gm else self._players_version

    def _current_frame(self, showing: Showing) -> Frame | None:
        frame = self._frames.get(showing)
        return frame if frame and frame.version == self._version(showing) else None

    def _draw(self, screens: dict[Showing, Callable[[State], Pieces]]) -> dict[Showing, Frame]:
        with self._locked():
            frames = {one: self._current_frame(one) or self._new_frame(one, draw) for one, draw in screens.items()}
            self._frames.update(frames)
        return frames

    def _new_frame(self, showing: Showing, draw: Callable[[State], Pieces]) -> Frame:
        version = self._version(showing)
        try:
            return Frame(version, draw({} if showing.state == NO_STATE else json.loads(showing.state)))
        except AmbuscadeError as error:
            return Frame(version, {}, str(error) if showing.viewer.is_gm else UNDRAWN)
        except Exception:
            # One broken screen must not freeze the others, or fail a command that is already saved.
            logging.getLogger(__name__).exception("Drawing the %s screen failed.", showing.screen)
            return Frame(version, {}, UNDRAWN)
