"""Mirror image: whether an attack strikes a double, and whether that breaks it. The effect's level counts them."""

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.result import Images, Row
from ambuscade.model.rolls import Terms
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.attack import why_unseen
from ambuscade.rules.combat.results.settling import HITS, armour_of, first_outcome
from ambuscade.rules.dice.checks import roll_unasked
from ambuscade.rules.effects import durations
from ambuscade.rules.effects.modifiers import sense_of
from ambuscade.rules.step import Step

NEAR_MISS = 5
_DRAWS_THE_ATTACK = {1: 11, 2: 8, 3: 6}
_TAKES_THE_HIT = 3


def with_images(step: Step, row: Row) -> Row:
    """The doubles that earlier rows will break are not counted."""
    encounter, made = step.encounter, row.attack
    source, target = encounter.creatures.get(row.source or 0), encounter.creatures[row.target]
    effect = _doubles(target) if made and made.roll and not (row.images or row.spared or row.ruled) else None
    if not (made and made.roll and source and effect and effect.rule) or _sees_through(encounter, source, target):
        return row
    earlier = (one for one in encounter.result.rows if one.target == target.id and one.number < row.number)
    left = effect.level - sum(one.images.breaks_one for one in earlier if one.images)
    if left < 1:
        return row
    if effect.rule.images == "before-the-roll":
        roll = roll_unasked(step, None, "miss-chance", Terms())
        is_struck = roll.total >= _DRAWS_THE_ATTACK[min(left, 3)]
        breaks = is_struck and made.roll.natural != 1 and made.roll.total >= 10 + ability_modifier(target.sheet.dex)
        return replace(row, images=Images(left, roll, is_struck, breaks))
    by_lot = effect.rule.images == "by-lot"
    if first_outcome(encounter, row) not in HITS:
        is_near = by_lot and 0 < (armour_of(row) or 0) - made.roll.total <= NEAR_MISS
        return replace(row, images=Images(left, None, False, True)) if is_near else row
    roll = roll_unasked(step, None, "miss-chance", Terms(dice=f"1d{left + 1}" if by_lot else f"{left}d6kh1"))
    is_struck = roll.total > 1 if by_lot else roll.total >= _TAKES_THE_HIT
    return replace(row, images=Images(left, roll, is_struck, is_struck))


def break_an_image(step: Step, creature: Creature) -> None:
    creature = step.now(creature)
    effect = _doubles(creature)
    if effect and effect.level > 1:
        fewer = replace(effect, level=effect.level - 1)
        durations.set_effects(step, creature, tuple(fewer if one is effect else one for one in creature.effects))
    elif effect:
        durations.end_effects(step, creature, lambda one: one is effect, "used")


def _doubles(creature: Creature) -> ActiveEffect | None:
    """A second casting takes the place of the first."""
    return next((one for one in reversed(creature.effects) if one.rule and one.rule.images), None)


def _sees_through(encounter: Encounter, attacker: Creature, target: Creature) -> bool:
    """One that cannot see its target is not fooled either."""
    feet = feet_between(encounter, attacker, target) or 1
    blindsight = 0 if attacker.has("blindsense") else sense_of(encounter, attacker, "blindsight")
    is_keen = max(blindsight, sense_of(encounter, attacker, "truesight")) >= feet
    return is_keen or why_unseen(encounter, target, attacker) is not None
