"""D&D 5e, 2024: the surprised roll initiative with disadvantage, and hiding needs a 15."""

from ambuscade.model.features import Feature
from ambuscade.model.rolls import ABILITY_CHECKS
from ambuscade.rules.effects.features import FEATURES
from ambuscade.rules.ruleset import Hiding, Initiative, RuleSet
from ambuscade.rulesets.dnd5e.budgets import Budgets
from ambuscade.rulesets.dnd5e.dnd2014 import DND2014
from ambuscade.rulesets.dnd5e.opening import SurpriseByStealth
from ambuscade.rulesets.dnd5e.resting import ShortAndLongRests

_SLOW_OFF_THE_MARK = {
    label: condition.model_copy(
        update={
            "description": f"{condition.description} Disadvantage on initiative.",
            "checks": ("initiative",),
            "disadvantage": True,
        }
    )
    for label, condition in DND2014.conditions.items()
    if condition.hinders == "incapacitated"
}

DND2024 = RuleSet(
    id="dnd2024",
    name="5e (2024)",
    family="5e",
    summary="The surprised roll initiative with disadvantage. Hiding needs a 15.",
    opening=SurpriseByStealth("initiative"),
    budget=Budgets(),
    resting=ShortAndLongRests(hit_dice_regained=1, least_from_a_hit_die=1),
    economy=DND2014.economy,
    features=FEATURES
    | {"assassinate": Feature(description=FEATURES["assassinate"].description, checks=("initiative",), advantage=True)},
    conditions=DND2014.conditions
    | _SLOW_OFF_THE_MARK
    | {
        "exhaustion": Feature(description="-2 on every d20.", checks=(*ABILITY_CHECKS, "save", "attack"), bonus=-2),
        "invisible": Feature(
            description="Is never in plain view; advantage on initiative and attacks.",
            checks=("initiative", "attack"),
            advantage=True,
        ),
    },
    hiding=Hiding(dc=15, in_a_fight="passive", gives_initiative_advantage=True, is_ended_by_casting=True),
    initiative=Initiative(warning="initiative-advantage"),
    talents={"alert": "swap-initiative", "thiefs-reflexes": "second-turn-when-surprised"},
    knocked_out_hp=1,
    highest_concentration_dc=30,
)
