"""The campaign: one SQLite file with every encounter, its history, and what carries over between them."""

from ambuscade.model.party import Carried, Member
from ambuscade.storage.campaign import Campaign
from ambuscade.storage.files import CampaignError
from ambuscade.storage.history.position import Listing, Position
from ambuscade.storage.log import LogEntry

__all__ = ["Campaign", "CampaignError", "Carried", "Health", "Listing", "LogEntry", "Member", "Position"]
