"""The campaign: one SQLite file with every encounter, its history, and what carries over between them."""

from ambuscade.files.campaign.campaign import Campaign
from ambuscade.files.campaign.database import CampaignError
from ambuscade.files.campaign.history import Listing, Position, Step
from ambuscade.files.campaign.party import Carried, Health, Member

__all__ = ["Campaign", "CampaignError", "Carried", "Health", "Listing", "Member", "Position", "Step"]
