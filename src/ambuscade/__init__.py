"""Run a tabletop fight, from the first sneaking step to the last round."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ambuscade.analysis.advice import what_would_help
    from ambuscade.analysis.comparing import compare_rules
    from ambuscade.analysis.fights.rehearsal import FightRehearsal, rehearse_fight
    from ambuscade.analysis.rehearsal import Rehearsal, rehearse
    from ambuscade.analysis.surprise import Odds, surprise_odds
    from ambuscade.model.errors import AmbuscadeError
    from ambuscade.table import Reply, Table

__all__ = [
    "AmbuscadeError",
    "FightRehearsal",
    "Odds",
    "Rehearsal",
    "Reply",
    "Table",
    "compare_rules",
    "rehearse",
    "rehearse_fight",
    "surprise_odds",
    "what_would_help",
]

# Loaded on first use, so that `ambuscade --help` loads no models.
_HOMES = {
    "AmbuscadeError": "model.errors",
    "Reply": "table",
    "Table": "table",
    "Odds": "analysis.surprise",
    "surprise_odds": "analysis.surprise",
    "what_would_help": "analysis.advice",
    "compare_rules": "analysis.comparing",
    "Rehearsal": "analysis.rehearsal",
    "rehearse": "analysis.rehearsal",
    "FightRehearsal": "analysis.fights.rehearsal",
    "rehearse_fight": "analysis.fights.rehearsal",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
