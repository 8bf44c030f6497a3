"""The odds as the GM's panel asks for them, from a worker."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.analysis.advice import Help, what_would_help
from ambuscade.analysis.contests import as_met
from ambuscade.analysis.surprise import Odds, surprise_odds
from ambuscade.model.encounter import Encounter
from ambuscade.rules.openings.surprise import findings_at_start
from ambuscade.rules.ruleset import rules_of


class Forecast(NamedTuple):
    side: str
    odds: Odds
    helps: list[Help]
    as_rolled: int | None
    """How many the totals that now stand would surprise, once the side has rolled and nothing is left to chance."""


def forecast(encounter: Encounter, side: str) -> Iterator[Forecast]:
    encounter = as_met(encounter, side)
    odds, as_rolled = surprise_odds(encounter, side), None
    members = encounter.sides[side]
    if not rules_of(encounter).opening.observers_roll and any(one.sneak for one in members):
        findings = findings_at_start(encounter)
        as_rolled = sum(findings[one.id].surprised for one in encounter.opponents_of(members[0]))
    yield Forecast(side, odds, what_would_help(encounter, side), as_rolled)
