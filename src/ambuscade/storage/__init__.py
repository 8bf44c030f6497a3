"""The campaign: one SQLite file with every encounter, its history, and what carries over between them."""

from ambuscade.model.party import Carried, Health, Member
from ambuscade.storage.campaign import Campaign
from ambuscade.storage.database import CampaignError
from ambuscade.storage.history import Listing, Position, Step

__all__ = ["Campaign", "CampaignError", "Carried", "Health", "Listing", "Member", "Position", "Step"]
