"""What foes are worth: how hard an encounter is, and the experience for winning it."""

import re
from fractions import Fraction
from typing import NamedTuple

from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.words import listed
from ambuscade.rules.budgets import Rating
from ambuscade.rules.moves import Move
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.scene.events import XpAwarded, XpEarned
from ambuscade.rules.step import Step


class Difficulty(NamedTuple):
    """`xp` is the plain sum. Without a foe that has a worth, or a character that has a level, there is no rating."""

    xp: int
    rating: Rating | None
    unrated: tuple[str, ...]
    """The foes that have neither a challenge nor XP, and are not counted."""
    without_level: tuple[str, ...]
    """The characters that have no level. They count as the average of those that have."""


def xp_of(encounter: Encounter, creature: Creature) -> int | None:
    sheet, budget = creature.sheet, rules_of(encounter).budget
    challenge = re.match(r"\d{1,3}(/[1-9]|\.\d{1,3})?", sheet.challenge)
    return budget.xp_for(Fraction(challenge[0])) if sheet.xp is None and budget and challenge else sheet.xp


def _is_foe(creature: Creature) -> bool:
    return creature.side not in (PARTY, NEUTRAL) and not creature.summoned_by


def difficulty_of(encounter: Encounter, group: str | None = None) -> Difficulty:
    """Of the living foes, those in reserve among them, or of one group with those that are in every fight."""
    foes = [one for one in encounter.creatures.values() if _is_foe(one) and not one.is_dead]
    worth = {one.name: xp_of(encounter, one) for one in foes if group is None or one.group in (group, "")}
    characters = [one for one in encounter.sides.get(PARTY, ()) if one.is_player]
    known = [one.sheet.level for one in characters if one.sheet.level]
    levels = [one.sheet.level or round(sum(known) / len(known)) for one in characters if known]
    counted_xp, budget = [xp for xp in worth.values() if xp], rules_of(encounter).budget
    return Difficulty(
        sum(counted_xp),
        budget.rating(counted_xp, levels) if budget and counted_xp and levels else None,
        tuple(name for name, xp in worth.items() if xp is None),
        tuple(one.name for one in characters if not one.sheet.level),
    )


def beaten_foes(encounter: Encounter) -> list[Creature]:
    """The fallen for whom no experience has been given yet."""
    return [one for one in encounter.creatures.values() if _is_foe(one) and one.is_fallen and not one.marks.awarded]


class AwardXp(Move):
    """Shares out the XP for these foes among the players' characters, and tells the players."""

    foes: tuple[Creature, ...]

    def xp(self, encounter: Encounter) -> tuple[int, int]:
        """In all, and for each."""
        total = sum(xp_of(encounter, foe) or 0 for foe in self.foes)
        return total, total // max(1, sum(one.is_player for one in encounter.present))

    def check(self, encounter: Encounter) -> None:
        if again := [foe.name for foe in self.foes if foe.marks.awarded]:
            raise Refusal(f"XP was already given for {listed(again)}.")
        if not any(one.is_player for one in encounter.present):
            raise Refusal("No player's character is here to earn it.")
        if not self.xp(encounter)[0]:
            raise Refusal("No XP is owed. For foes that fled or gave up, name them; one needs a `challenge` or `xp`.")

    def carry_out(self, step: Step) -> None:
        step.emit(XpAwarded(*self.xp(step.encounter), len(self.foes)))
        step.emit(XpEarned(self.xp(step.encounter)[1]), "players")
        for foe in self.foes:
            step.change_marks(foe, awarded=True)
