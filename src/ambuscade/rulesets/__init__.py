"""The rule sets. Importing this package registers them."""

from ambuscade.rules.ruleset import RULE_SETS, register
from ambuscade.rulesets.dnd5e.dnd2014 import DND2014
from ambuscade.rulesets.dnd5e.dnd2024 import DND2024
from ambuscade.rulesets.pf1.ruleset import PF1

__all__ = ["RULE_SETS"]

register(DND2014, DND2024, PF1)
