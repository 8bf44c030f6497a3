"""How a 5e fight begins: whoever has noticed no opponent is surprised."""

from collections.abc import Sequence
from dataclasses import dataclass

from ambuscade.model.creature import Creature
from ambuscade.model.fight import SurpriseKind
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.ambush import PlanAmbush, SpringAmbush
from ambuscade.rules.openings.fight import StartFight
from ambuscade.rules.stealth.infiltration import Infiltrate
from ambuscade.rules.stealth.signals import Signal


@dataclass(frozen=True)
class SurpriseByStealth:
    surprise: SurpriseKind
    moves = (StartFight, SpringAmbush, PlanAmbush, Signal, Infiltrate)
    catches_flat_footed = False
    observers_roll = False

    def start(self) -> Move:
        return StartFight()

    def ambush(self, ambushers: Sequence[Creature], by_name: frozenset[int], targets: Sequence[Creature]) -> Move:
        return SpringAmbush(tuple(ambushers), by_name, tuple(targets))

    def from_hiding(self, sneakers: Sequence[Creature], *, is_ambush: bool) -> Move:
        return SpringAmbush(tuple(sneakers)) if is_ambush else StartFight()
