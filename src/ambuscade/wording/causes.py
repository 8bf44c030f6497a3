"""The reasons that many rules share."""

from ambuscade.model.events import Because
from ambuscade.wording.phrasebook import CAUSES

CAUSES.update(
    {
        Because.GM: "the GM says so",
        Because.DAMAGE: "it took damage",
        Because.SHAKEN: "it was shaken",
        Because.ALL_CLEAR: "the fight is over",
        Because.ATTACKED: "it attacked",
        Because.CAST_ALOUD: "it cast a spell aloud",
        Because.SURVIVED_A_TAKEDOWN: "it was attacked, and is still standing",
        Because.FAILED_SIGNAL: "the signal went wrong",
        Because.WEAPON_OF_WARNING: "a weapon of warning is near",
        Because.ALARM: "the alarm rang",
        Because.ASLEEP: "it is asleep",
        Because.UNCONSCIOUS: "it is unconscious",
        Because.TOO_FAR: "it is too far away",
        Because.IMMUNE_TO_SURPRISE: "it cannot be surprised while it is conscious",
        Because.NOBODY_NEAR: "no opponent is near",
        Because.NOTICES_NOBODY: "it notices nobody",
        Because.NOBODY_ELSE_SURPRISED: "nobody else is",
        Because.SNEAKING: "it is sneaking",
        Because.BEGINS_THE_FIGHT: "it begins the fight",
        Because.EXPECTING: "it was expecting this",
        Because.EVERYONE_EXPECTS: "everyone expects the fight",
        Because.WAS_ATTACKED: "it was attacked",
        Because.HEARS_THE_FIGHT: "it hears the fight",
        Because.FOUGHT: "it was in the fight",
    }
)
