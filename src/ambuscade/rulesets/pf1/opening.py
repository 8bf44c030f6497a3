"""How a Pathfinder fight begins: the aware act in a surprise round, and everyone starts flat-footed."""

from collections.abc import Sequence

from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal
from ambuscade.model.fight import SurpriseKind
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.surprise_round import ExpectedFight, LoneAmbush, StartBy, SuddenStrike, UnexpectedMeeting


class SurpriseRound:
    surprise: SurpriseKind = "surprise-round"
    moves = (ExpectedFight, UnexpectedMeeting, StartBy, LoneAmbush, SuddenStrike)
    catches_flat_footed = True
    observers_roll = True

    def start(self) -> Move:
        return ExpectedFight()

    def ambush(self, ambushers: Sequence[Creature], by_name: frozenset[int], targets: Sequence[Creature]) -> Move:
        if len(ambushers) > 1 or targets:
            raise Refusal("In Pathfinder, name only the one who springs the ambush. Allies and targets are a 5e rule.")
        return LoneAmbush(ambushers[0])

    def from_hiding(self, sneakers: Sequence[Creature], *, is_ambush: bool) -> Move:
        """A side that steals up is as quiet as its worst roll. An ambush is sprung by its best sneak."""
        if is_ambush:
            return LoneAmbush(max(sneakers, key=lambda one: one.sheet.stealth))
        return LoneAmbush(min(sneakers, key=lambda one: one.stealth or 0))
