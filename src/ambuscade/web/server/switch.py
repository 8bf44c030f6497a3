"""The GM's network switch. It is remembered for an evening, so that phones find the table again after a restart."""

import json
import time

from ambuscade.storage import Campaign
from ambuscade.web.server import network

SETTING = "network"
REMEMBERED_SECONDS = 12 * 60 * 60


def remember_switch(campaign: Campaign, *, is_open: bool) -> None:
    opened = {"until": time.time() + REMEMBERED_SECONDS, "addresses": network.local_addresses()}
    campaign.set_setting(SETTING, json.dumps(opened) if is_open else None)


def was_left_open(campaign: Campaign) -> bool:
    """Not if the laptop has since moved to another network."""
    opened = json.loads(campaign.setting(SETTING) or "{}")
    return bool(opened) and time.time() < opened["until"] and opened["addresses"] == network.local_addresses()
