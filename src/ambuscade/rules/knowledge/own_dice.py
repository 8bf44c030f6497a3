"""What a player knows of their character's dice: its latest roll, and the real dice that they sent ahead."""

from ambuscade.model.creature import Creature
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check, Roll, Supplied
from ambuscade.rules.step import Step

SECRET_CHECKS: tuple[Check, ...] = ("perception", "insight", "tiebreak", "direction", "performance", "check")
"""A roll to notice someone, or to break a tie with them, would tell a player that they are there."""


def note_entered(step: Step, roll: Supplied) -> None:
    """Of a secret check only the latest is noted, since the player cannot know how many are left."""
    knowledge = step.encounter.knowledge
    earlier = [one for one in knowledge.entered if roll.check not in SECRET_CHECKS or not _is_like(one, roll)]
    step.set(knowledge=replace(knowledge, entered=(*earlier, roll)))


def drop_entered(step: Step, creature: Creature, check: Check | None = None) -> None:
    """Never refused: that would tell the player that a secret check had been made."""
    knowledge, kept = step.encounter.knowledge, list(step.encounter.supplied)
    dropped = [one for one in knowledge.entered if one.creature == creature.id and check in (None, one.check)]
    for roll in dropped:
        if roll in kept:
            kept.remove(roll)
    entered = tuple(one for one in knowledge.entered if one not in dropped)
    step.set(supplied=tuple(kept), knowledge=replace(knowledge, entered=entered))


def is_shown(roll: Roll) -> bool:
    """Damage is shown with its target, since it may be rolled only because somebody unseen was caught."""
    return roll.check not in SECRET_CHECKS and roll.check != "damage"


def note_dice(knowledge: Knowledge, step: Step) -> Knowledge:
    creatures, kept = step.encounter.creatures, list(step.encounter.supplied)
    own = {
        roll.creature: roll
        for roll in step.rolls
        if is_shown(roll) and roll.creature in creatures and creatures[roll.creature].is_player
    }
    # The oldest are used first.
    unused: list[Supplied] = []
    for roll in reversed(knowledge.entered):
        if roll in kept:
            kept.remove(roll)
        elif roll.check not in SECRET_CHECKS:
            continue
        unused.insert(0, roll)
    if not own and len(unused) == len(knowledge.entered):
        return knowledge
    return replace(knowledge, rolls=knowledge.rolls | own, entered=tuple(unused))


def _is_like(one: Supplied, other: Supplied) -> bool:
    return (one.creature, one.check) == (other.creature, other.check)
