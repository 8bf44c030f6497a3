"""All that differs between rule sets. The rules ask for these facts, and never for a rule set's id."""

from dataclasses import dataclass, field
from typing import Literal

from ambuscade.model.creature import SurpriseKind
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.options import RulesId

Start = Literal["surprise-by-stealth", "surprise-round"]
Talent = Literal["swap-initiative", "rage-when-surprised", "critical-on-surprised", "second-turn-when-surprised"]


@dataclass(frozen=True)
class RuleSet:
    id: RulesId
    name: str
    summary: str
    start: Start
    surprise: SurpriseKind
    """What it means to be surprised by an ordinary start."""
    features: dict[str, Feature]
    conditions: dict[str, Feature]
    ties: Literal["dex", "modifier"] = "dex"
    rehide: Literal["active", "passive"] = "active"
    late_joiners: Literal["next-round", "immediate"] = "next-round"
    has_advantage: bool = True
    hide_dc: int | None = None
    hidden_initiative_advantage: bool = False
    casting_reveals: bool = False
    warning: Literal["no-surprise", "initiative-advantage"] = "no-surprise"
    """What a weapon of warning gives to those near it."""
    talents: dict[str, Talent] = field(default_factory=dict)
    """Features that do more in this rule set than a modifier can say."""
    dying: Literal["death-saves", "negative-hit-points"] = "death-saves"
    knocked_out_hp: int = 0
    damage_tests_concentration: bool = True
    highest_concentration_dc: int | None = None
    natural_saves: bool = False
    flat_footed: bool = False
    """Creatures start flat-footed, and reactions are attacks of opportunity and immediate actions."""
    counts_shift: bool = False
    """Delaying and readying move a creature in the order."""
    alternating_diagonals: bool = False
    dash_name: str = "Dash"
    bonus_action_name: str = "bonus action"
    knockout_name: str = "Knock out"
    skill_names: dict[str, str] = field(default_factory=dict)


RULE_SETS: dict[RulesId, RuleSet] = {}


def register(*rule_sets: RuleSet) -> None:
    RULE_SETS.update({rules.id: rules for rules in rule_sets})


def rules_of(encounter: Encounter) -> RuleSet:
    return RULE_SETS[encounter.rules]
