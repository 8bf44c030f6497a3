"""Working out any figure, with its reasons."""

from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import NamedTuple

from ambuscade.model.abilities import ABILITY_NAMES, Ability, ability_modifier
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula
from ambuscade.model.encounter import Encounter
from ambuscade.model.modifiers import Circumstance, Figure
from ambuscade.model.rolls import Tally, Term, Terms
from ambuscade.rules.effects.bearing import Given, Giver, bearing_on
from ambuscade.rules.ruleset import rules_of

CHARGE_FEET = 20
SUNLIT = "sunlit"
"""The effect with which the GM says that a creature stands in sunlight."""

Test = Callable[[Circumstance, Giver], bool | None]
"""Whether a circumstance holds. None is for one that only the GM can tell."""


class Situation(NamedTuple):
    """What a figure is wanted for. `facts` are circumstances that hold, and `test` is asked about the others."""

    ability: Ability | None = None
    against: frozenset[str] = frozenset()
    facts: frozenset[Circumstance] = frozenset()
    test: Test | None = None


ANYWHERE = Situation()


def holds(
    encounter: Encounter, creature: Creature, circumstance: Circumstance, giver: Giver, situation: Situation
) -> bool | None:
    if circumstance in situation.facts:
        return True
    if of_bearer := _OF_THE_BEARER.get(circumstance):
        return of_bearer(encounter, creature, giver)
    return situation.test(circumstance, giver) if situation.test else False


def _counts(encounter: Encounter, creature: Creature, given: Given, situation: Situation) -> bool | None:
    giver, modifier = given
    if modifier.abilities and situation.ability not in modifier.abilities:
        return False
    if modifier.against and situation.against.isdisjoint(modifier.against):
        return False
    if not (modifier.when or modifier.when_any or modifier.unless):
        return True

    def each(circumstances: Iterable[Circumstance]) -> list[bool | None]:
        return [holds(encounter, creature, one, giver, situation) for one in circumstances]

    needed, either = each(modifier.when), each(modifier.when_any) or [True]
    if False in needed or not {True, None} & {*either} or True in each(modifier.unless):
        return False
    return None if None in needed or True not in either else True


def counting(
    encounter: Encounter, creature: Creature, candidates: Iterable[Given], situation: Situation
) -> list[Given]:
    return [one for one in candidates if not one.modifier.optional and _counts(encounter, creature, one, situation)]


def applying(encounter: Encounter, creature: Creature, on: Figure, situation: Situation = ANYWHERE) -> list[Given]:
    """The modifiers that count. Of two effects with one name, only the stronger does."""
    candidates = bearing_on(encounter, creature).modifiers.get(on)
    if not candidates:
        return []
    found = counting(encounter, creature, candidates, situation)
    if len(found) < 2:
        return found
    strongest: dict[str, Given] = {}
    for given in found:
        rival = strongest.setdefault(given.giver.name, given)
        if abs(given.modifier.bonus) > abs(rival.modifier.bonus):
            strongest[given.giver.name] = given
    return [given for given in found if given.giver is strongest[given.giver.name].giver]


def undecided(encounter: Encounter, creature: Creature, on: Figure, situation: Situation) -> list[Given]:
    """The modifiers that may count, for all that the product can tell."""
    candidates = bearing_on(encounter, creature).modifiers.get(on, ())
    return [given for given in candidates if _counts(encounter, creature, given, situation) is None]


def stacked(encounter: Encounter, found: Iterable[Given]) -> tuple[Term, ...]:
    """A bonus that does not stack is kept as a term that adds nothing, so that a ruling can say so."""
    bonuses = [Term(giver.name, modifier.bonus, modifier.type) for giver, modifier in found if modifier.bonus]
    kept = rules_of(encounter).combat.stacking(bonuses) if len(bonuses) > 1 else bonuses
    # By identity, since one trait can give the same bonus for two reasons.
    counting = set(map(id, kept))
    return tuple(one if id(one) in counting else Term(one.name, 0, one.type, one.amount) for one in bonuses)


def tally(encounter: Encounter, creature: Creature, on: Figure, base: int, situation: Situation = ANYWHERE) -> Tally:
    """A figure that is not rolled, such as AC or speed."""
    found = applying(encounter, creature, on, situation)
    if not found:
        return Tally(base)
    found = [_no_more_than(one, base) if one.modifier.doubles_at_most else one for one in found]
    figure = Tally(base)
    for giver, modifier in found:
        if modifier.base:
            figure = figure.plus(
                giver.name, max(0, modifier.base + ability_modifier(creature.sheet.dex) - figure.total)
            )
    figure = Tally(base, figure.terms + stacked(encounter, found))
    for giver, modifier in found:
        figure = figure.plus(giver.name, max(0, modifier.at_least - figure.total) if modifier.at_least else 0)
    if (times := prod(modifier.times for _, modifier in found)) != 1:
        names = ", ".join(giver.name for giver, modifier in found if modifier.times != 1)
        figure = figure.plus(names, int(figure.total * times) - figure.total)
    return figure


def _no_more_than(given: Given, most: int) -> Given:
    return given._replace(modifier=given.modifier.model_copy(update={"bonus": min(given.modifier.bonus, most)}))


def score_change(encounter: Encounter, creature: Creature, ability: Ability | None) -> tuple[Term, ...]:
    """What changes to a score add to all that follows from it. A score of 0 is one that it does not have."""
    if not ability or "score" not in bearing_on(encounter, creature).modifiers:
        return ()
    if not (score := creature.sheet.score(ability)):
        return ()
    now = max(0, tally(encounter, creature, "score", score, Situation(ability)).total)
    change = ability_modifier(now) - ability_modifier(score)
    return (Term(f"{ABILITY_NAMES[ability]} {now}", change),) if change else ()


def terms_from(encounter: Encounter, base: int, found: Sequence[Given], more: tuple[Term, ...] = ()) -> Terms:
    """The terms of a roll with the sheet's bonus, these modifiers, and `more` that always count."""
    if not found and not more:
        return Terms(base)
    reasons = stacked(encounter, found) + more
    dice = [
        (giver.name, handful.sign * handful.sides)
        for giver, modifier in found
        if modifier.dice
        for handful in formula(modifier.dice).handfuls
        for _ in range(handful.dice)
    ]
    return Terms(
        base + sum(term.amount for term in reasons),
        advantages=tuple(dict.fromkeys(giver.name for giver, modifier in found if modifier.advantage)),
        disadvantages=tuple(dict.fromkeys(giver.name for giver, modifier in found if modifier.disadvantage)),
        bonus_dice=tuple(sides for _, sides in dice),
        floor=max((1, *(modifier.at_least for _, modifier in found))),
        rerolls_ones=any(modifier.reroll for _, modifier in found),
        reasons=reasons,
        die_names=tuple(name for name, _ in dice),
    )


def _sees_source(encounter: Encounter, creature: Creature, giver: Giver) -> bool:
    """A fear with no known source always counts."""
    # Imported here, since what a creature can sense is itself a figure.
    from ambuscade.rules.detection.senses import exposure

    if not giver.effect or giver.effect.source is None:
        return True
    source = encounter.creatures.get(giver.effect.source)
    return bool(source and not source.reserve and not source.is_dead and exposure(encounter, creature, source).line)


def is_in_bright_light(encounter: Encounter, creature: Creature) -> bool:
    from ambuscade.rules.detection.senses import exposure

    return exposure(encounter, creature, creature).light == "bright"


def _in_sunlight(encounter: Encounter, creature: Creature, giver: Giver) -> bool | None:
    """Bright light may be the sun's."""
    return creature.is_under(SUNLIT) or (None if encounter.setting.light == "bright" else False)


def _charged(encounter: Encounter, creature: Creature, giver: Giver) -> bool | None:
    turn = encounter.turn
    if not turn or turn.creature != creature.id:
        return False
    return turn.feet_moved >= CHARGE_FEET if encounter.map and creature.at else None


def is_motionless(encounter: Encounter, creature: Creature) -> bool:
    """It has neither been revealed nor walked in this turn."""
    turn = encounter.turn
    has_walked = turn is not None and turn.creature == creature.id and turn.feet_moved > 0
    return not (has_walked or encounter.part_of(creature).has_had_turn or (creature.sneak and creature.sneak.revealed))


_OF_THE_BEARER: dict[Circumstance, Callable[[Encounter, Creature, Giver], bool | None]] = {
    "sees-source": _sees_source,
    "first-round": lambda encounter, *_: encounter.in_combat and (encounter.round or 0) <= 1,
    "charged": _charged,
    "bloodied": lambda _, creature, __: creature.hp is not None and 2 * creature.hp <= (creature.max_hp or 0),
    "incapacitated": lambda encounter, creature, _: "incapacitated" in bearing_on(encounter, creature).hindrances,
    "immobile": lambda encounter, creature, _: "immobile" in bearing_on(encounter, creature).hindrances,
    "motionless": lambda encounter, creature, _: is_motionless(encounter, creature),
    "in-sunlight": _in_sunlight,
    "in-bright-light": lambda encounter, creature, _: is_in_bright_light(encounter, creature),
}
