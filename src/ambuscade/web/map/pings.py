"""Pointing at a square, for every screen to see. It is no step of the game, so it is neither saved nor undone."""

from typing import TypedDict

from ambuscade.model.square import Square
from ambuscade.web.server.site import Site


class Ping(TypedDict):
    at: Square
    by: str
    number: int
    """Tells a second ping on one square from the first."""


class Pings:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.latest: Ping | None = None

    def send(self, at: Square, by: str) -> None:
        with self._site.table.locked():
            self.latest = Ping(at=at, by=by, number=self.latest["number"] + 1 if self.latest else 1)
            self._site.hub.table_changed()
