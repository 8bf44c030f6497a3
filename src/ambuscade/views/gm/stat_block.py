"""The names of the saves."""

from collections.abc import Mapping

from ambuscade.model.abilities import Ability
from ambuscade.model.encounter import Encounter
from ambuscade.rules.ruleset import rules_of


def save_names(encounter: Encounter) -> Mapping[Ability, str]:
    return rules_of(encounter).vocabulary.saves
