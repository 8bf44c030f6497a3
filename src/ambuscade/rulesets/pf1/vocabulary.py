"""Pathfinder's own words."""

from ambuscade.rules.ruleset import Vocabulary

VOCABULARY = Vocabulary(
    dash="Double move",
    bonus_action="swift action",
    knockout="Nonlethal",
    react="Opportunity",
    dodge="Total defense",
    disengage="Withdraw",
    skills={"insight": "Sense Motive", "deception": "Bluff", "performance": "Perform"},
    saves={"con": "Fort", "dex": "Ref", "wis": "Will"},
)
