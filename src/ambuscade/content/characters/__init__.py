"""A ready-made party: a fighter, a rogue, a cleric and a wizard, for each rule set."""

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

from ambuscade.content.characters import dnd5e, pf1
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet

Role = Literal["fighter", "rogue", "cleric", "wizard"]
ROLES: tuple[Role, ...] = get_args(Role)
LEVELS = (1, 3, 5, 10)

# Each takes a role and one of `LEVELS`.
MAKERS: dict[RulesId, Callable[[str, int], Sheet]] = {
    "dnd2014": partial(dnd5e.character, revised=False),
    "dnd2024": partial(dnd5e.character, revised=True),
    "pf1": pf1.character,
}


def ready_made_party(level: int, rules: RulesId) -> list[Sheet]:
    """At the nearest of `LEVELS`."""
    return [stand_in(level, rules, role) for role in ROLES]


def stand_in(level: int, rules: RulesId, role: Role = "fighter") -> Sheet:
    """One of the party, at the nearest of `LEVELS`, or the lower of two as near."""
    nearest = min(LEVELS, key=lambda made: abs(made - level))
    return MAKERS.get(rules, MAKERS["dnd2014"])(role, nearest)
