"""What every route can reach, and the dependencies that hand it over."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, nullcontext
from copy import copy
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.requests import HTTPConnection

from ambuscade.table import Table
from ambuscade.web.live.hub import Hub
from ambuscade.web.server.keys import Keys
from ambuscade.web.server.network import Network
from ambuscade.web.server.pace import Pace
from ambuscade.web.server.tunnel import Internet
from ambuscade.web.server.viewer import Viewer

T = TypeVar("T")

GM_ONLY = "Only the GM can do that."


class Site:
    def __init__(self, table: Table, network: Network) -> None:
        self.table = table
        self.network = network
        self.keys = Keys(table.campaign)
        self.hub = Hub(table.locked)
        self.internet = Internet(self.hub.refresh)
        self.paces: dict[str, Pace] = defaultdict(Pace)
        self.closing = ExitStack()
        """Unwound when the server stops."""
        self.closing.callback(table.watch(self.hub.table_changed))
        self._parts: dict[object, Any] = {}
        self.main = self
        """The site whose table the players see."""
        self._aside: Site | None = None

    @property
    def preparing(self) -> "Site":
        """This site, with the encounter that the GM is preparing in place of the one on the table."""
        main, table = self.main, self.main.table.preparing
        if table is main.table:
            return main
        if main._aside is None or main._aside.table is not table:
            main._aside = copy(main)
            main._aside.table, main._aside._parts = table, {}
            table.watch(self.hub.table_changed)
        return main._aside

    def refresh(self) -> None:
        """Draws the GM's screens again, after a change that the table does not know of. Any thread may call it."""
        self.hub.refresh()

    def part(self, make: "Callable[[Site], T]") -> T:
        """What `make` builds for this site, once: a cache, say, or a worker."""
        if make not in self._parts:
            with self.table.locked():
                if make not in self._parts:
                    self._parts[make] = make(self)
        part: T = self._parts[make]
        return part

    def one_at_a_time(self, viewer: Viewer) -> AbstractAsyncContextManager[None]:
        """A player's requests wait for each other, so that one seat never has more than one thread."""
        return nullcontext() if viewer.is_gm else self.paces[viewer.tag].one_at_a_time

    def seats(self) -> list[Viewer]:
        """The current encounter's player characters or, while none is open, the campaign's."""
        with self.table.locked():
            if not self.table.has_encounter:
                return [Viewer("seat", member.name) for member in self.table.campaign.party()]
            return [Viewer("seat", one.name) for one in self.table.encounter.creatures.values() if one.is_player]


async def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site.preparing if "preparing" in connection.query_params and connection.state.viewer.is_gm else site


async def _anyone(connection: HTTPConnection) -> AsyncIterator[Viewer]:
    viewer: Viewer = connection.state.viewer
    async with (await site_of(connection)).one_at_a_time(viewer):
        yield viewer


async def _gm(connection: HTTPConnection) -> Viewer:
    viewer: Viewer = connection.state.viewer
    if not viewer.is_gm:
        raise HTTPException(403, GM_ONLY)
    return viewer


At = Annotated[Site, Depends(site_of)]
Anyone = Annotated[Viewer, Depends(_anyone, scope="function")]
"""Whoever holds a key."""
gm_only = Depends(_gm)
"""For a whole router: `APIRouter(dependencies=[gm_only])`."""
Gm = Annotated[Viewer, gm_only]


def upload(limit: int) -> Any:
    """A file that the GM sends as the whole body: `data: Annotated[bytes, upload(limits.MAP_FILE_BYTES)]`."""

    async def read(request: Request, _: Gm) -> bytes:
        request.state.body_limit = limit
        return await request.body()

    return Depends(read)
