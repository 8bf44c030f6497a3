"""The players' copy of a map's picture: smaller, in tiles, and blank a square away from explored ground."""

from threading import Lock
from typing import TYPE_CHECKING

from ambuscade.model.encounter import Encounter
from ambuscade.web.server.site import Site

if TYPE_CHECKING:
    from ambuscade.formats.pictures import ExploredPicture, SharedPicture


class SharedPictures:
    """Keeps the current map's alone, since a decoded picture is large."""

    def __init__(self, site: Site) -> None:
        self._campaign = site.table.campaign
        self._lock = Lock()
        self._kept: dict[tuple[str, int, int], SharedPicture] = {}

    def of(self, encounter: Encounter) -> "ExploredPicture | None":
        map = encounter.map
        if not map or not map.picture:
            return None
        from ambuscade.formats.pictures import ExploredPicture, SharedPicture
        from ambuscade.geometry.masks import unpack

        key = map.picture, map.width, map.height
        shared = self._kept.get(key)
        if not shared:
            data = self._campaign.picture(map.picture)
            if data is None:
                return None
            with self._lock:
                shared = self._kept.get(key) or SharedPicture(data, map.width, map.height)
                self._kept = {key: shared}
        return ExploredPicture(shared, unpack(encounter.knowledge.explored, map.width, map.height))
