"""D&D 5e, 2024: the surprised roll initiative with disadvantage, and hiding needs a 15."""

from ambuscade.rules.combat.behaviours import Combat
from ambuscade.rules.effects.features import FEATURES
from ambuscade.rules.effects.traits import feature
from ambuscade.rules.ruleset import Hiding, Initiative, RuleSet
from ambuscade.rulesets.dnd5e.attacks import RevisedDefences, UnarmedStrikes
from ambuscade.rulesets.dnd5e.budgets import Budgets
from ambuscade.rulesets.dnd5e.casting import one_slot_a_turn
from ambuscade.rulesets.dnd5e.class_features import ClassFeatures
from ambuscade.rulesets.dnd5e.conditions import CONDITIONS_2024, EXHAUSTION_2024
from ambuscade.rulesets.dnd5e.dnd2014 import DND2014
from ambuscade.rulesets.dnd5e.dying import DeathSaves
from ambuscade.rulesets.dnd5e.opening import SurpriseByStealth
from ambuscade.rulesets.dnd5e.resting import ShortAndLongRests

DND2024 = RuleSet(
    id="dnd2024",
    name="5e (2024)",
    family="5e",
    summary="The surprised roll initiative with disadvantage. Hiding needs a 15.",
    opening=SurpriseByStealth("initiative"),
    budget=Budgets(),
    resting=ShortAndLongRests(hit_dice_regained=1, least_from_a_hit_die=1),
    economy=DND2014.economy,
    combat=Combat(
        UnarmedStrikes(),
        RevisedDefences(),
        DeathSaves(knocked_out_hp=1, highest_concentration_dc=30),
        class_actions=ClassFeatures(revised=True),
        levels={"exhaustion": EXHAUSTION_2024},
        spell_limit=one_slot_a_turn,
    ),
    features=FEATURES
    | {
        "assassinate": feature(
            FEATURES["assassinate"].description,
            {"on": "initiative", "advantage": True},
            {"on": "attack", "advantage": True, "when": "target-yet-to-act"},
        ),
        "sunlight-sensitivity": feature(
            "Under the effect `sunlit`, disadvantage on attacks and ability checks.",
            {"on": "attack, check", "disadvantage": True, "when": "in-sunlight"},
        ),
        "potent-cantrip": feature(
            "A cantrip does half its damage on a save or a miss.",
            special=("cantrips-half-on-a-save", "cantrips-half-on-a-miss"),
        ),
    },
    conditions=CONDITIONS_2024,
    hiding=Hiding(dc=15, in_a_fight="passive", gives_initiative_advantage=True, is_ended_by_casting=True),
    initiative=Initiative(warning="initiative-advantage"),
    talents={"alert": "swap-initiative", "thiefs-reflexes": "second-turn-when-surprised"},
)
