"""The rule sets, one file each."""

from ambuscade.model.encounter import Encounter
from ambuscade.model.options import RulesId
from ambuscade.rules.rulesets.dnd2014 import DND2014
from ambuscade.rules.rulesets.dnd2024 import DND2024
from ambuscade.rules.rulesets.pf1 import PF1
from ambuscade.rules.rulesets.ruleset import RuleSet

__all__ = ["RULE_SETS", "RuleSet", "rules_of"]

RULE_SETS: dict[RulesId, RuleSet] = {rules.id: rules for rules in (DND2014, DND2024, PF1)}


def rules_of(encounter: Encounter) -> RuleSet:
    return RULE_SETS[encounter.rules]
