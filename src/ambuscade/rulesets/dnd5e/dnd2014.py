"""D&D 5e, 2014: the surprised lose their first turn."""

from ambuscade.model.features import Feature
from ambuscade.model.rolls import ABILITY_CHECKS
from ambuscade.rules.effects.features import FEATURES, SHARED_CONDITIONS
from ambuscade.rules.ruleset import RuleSet
from ambuscade.rulesets.dnd5e.budgets import Thresholds
from ambuscade.rulesets.dnd5e.economy import ActionAndBonus
from ambuscade.rulesets.dnd5e.opening import SurpriseByStealth
from ambuscade.rulesets.dnd5e.resting import ShortAndLongRests

_HAMPERED = Feature(
    description="Disadvantage on checks and attacks.", checks=(*ABILITY_CHECKS, "attack"), disadvantage=True
)

DND2014 = RuleSet(
    id="dnd2014",
    name="5e (2014)",
    family="5e",
    summary="The surprised lose their first turn and their reactions.",
    opening=SurpriseByStealth("first-turn"),
    budget=Thresholds(),
    resting=ShortAndLongRests(hit_dice_regained=0.5, least_from_a_hit_die=0),
    economy=ActionAndBonus(),
    features=FEATURES
    | {"alert": Feature(description=FEATURES["alert"].description, immune=("surprise", "unseen-attackers"))},
    conditions=SHARED_CONDITIONS
    | {
        "charmed": Feature(description="Will not attack its charmer."),
        "exhaustion": Feature(description="Disadvantage on checks.", checks=ABILITY_CHECKS, disadvantage=True),
        "frightened": _HAMPERED,
        "poisoned": _HAMPERED,
        "restrained": Feature(
            description="Cannot move; disadvantage on attacks.",
            checks=("attack",),
            disadvantage=True,
            hinders="immobile",
        ),
        "blessed": Feature(description="+1d4 on attacks and saves.", checks=("attack", "save"), die=4),
    },
    talents={"feral-instinct": "rage-when-surprised", "assassinate": "critical-on-surprised"},
)
