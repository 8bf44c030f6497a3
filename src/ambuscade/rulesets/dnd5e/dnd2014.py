"""D&D 5e, 2014: the surprised lose their first turn."""

from ambuscade.model.features import Feature
from ambuscade.rules.combat.behaviours import Combat
from ambuscade.rules.combat.d20 import Halving
from ambuscade.rules.effects.features import FEATURES
from ambuscade.rules.effects.traits import feature
from ambuscade.rules.ruleset import RuleSet
from ambuscade.rulesets.dnd5e.attacks import Contests
from ambuscade.rulesets.dnd5e.budgets import Thresholds
from ambuscade.rulesets.dnd5e.casting import after_a_bonus_spell
from ambuscade.rulesets.dnd5e.class_features import ClassFeatures
from ambuscade.rulesets.dnd5e.conditions import CONDITIONS_2014, EXHAUSTION_2014
from ambuscade.rulesets.dnd5e.dying import DeathSaves
from ambuscade.rulesets.dnd5e.economy import ActionAndBonus
from ambuscade.rulesets.dnd5e.opening import SurpriseByStealth
from ambuscade.rulesets.dnd5e.resting import ShortAndLongRests

DND2014 = RuleSet(
    id="dnd2014",
    name="5e (2014)",
    family="5e",
    summary="The surprised lose their first turn and their reactions.",
    opening=SurpriseByStealth("first-turn"),
    budget=Thresholds(),
    resting=ShortAndLongRests(hit_dice_regained=0.5, least_from_a_hit_die=0),
    economy=ActionAndBonus(),
    combat=Combat(
        Contests(),
        Halving(),
        DeathSaves(),
        class_actions=ClassFeatures(),
        levels={"exhaustion": EXHAUSTION_2014},
        spell_limit=after_a_bonus_spell,
    ),
    features=FEATURES
    | {
        "alert": Feature(description=FEATURES["alert"].description, immune=("surprise", "unseen-attackers")),
        "assassinate": feature(
            FEATURES["assassinate"].description,
            {"on": "attack", "advantage": True, "when": "target-yet-to-act"},
            {"on": "attack", "critical": True, "when": "target-surprised"},
        ),
    },
    conditions=CONDITIONS_2014,
    talents={"feral-instinct": "rage-when-surprised", "assassinate": "critical-on-surprised"},
)
