"""The keys that open the table. They are kept in the campaign, so they survive a restart."""

import json
from collections.abc import Iterable
from secrets import compare_digest, token_urlsafe

from ambuscade.storage import Campaign
from ambuscade.web.server.viewer import Viewer

SETTING = "keys"
KEY_BYTES = 18


class Keys:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        kept = [(Viewer(role, seat), key) for role, seat, key in json.loads(campaign.setting(SETTING) or "[]")]
        self._held: dict[str, tuple[Viewer, str]] = {viewer.tag: (viewer, key) for viewer, key in kept}

    def holder(self, key: str) -> Viewer | None:
        offered = key.encode(errors="replace")
        return next((viewer for viewer, own in self._held.values() if compare_digest(own.encode(), offered)), None)

    def still_opens(self, viewer: Viewer, key: str) -> bool:
        """For a key that `holder` has already accepted."""
        return viewer.tag in self._held and self._held[viewer.tag][1] == key

    def holders(self) -> list[Viewer]:
        return [viewer for viewer, _ in self._held.values()]

    def of(self, viewer: Viewer) -> str:
        """A key is made when it is first needed."""
        with self._campaign.lock:
            if viewer.tag not in self._held:
                self.renew([viewer])
            return self._held[viewer.tag][1]

    def renew(self, viewers: Iterable[Viewer]) -> None:
        """Their old keys stop working."""
        with self._campaign.lock:
            self._keep(self._held | {viewer.tag: (viewer, token_urlsafe(KEY_BYTES)) for viewer in viewers})

    def revoke(self, viewer: Viewer) -> None:
        with self._campaign.lock:
            self._keep({tag: pair for tag, pair in self._held.items() if tag != viewer.tag})

    def _keep(self, held: dict[str, tuple[Viewer, str]]) -> None:
        self._campaign.set_setting(SETTING, json.dumps([(one.role, one.seat, key) for one, key in held.values()]))
        self._held = held
