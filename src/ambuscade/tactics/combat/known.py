"""The fight as one creature knows it. Its tactic is planned on this alone, so nothing hidden can sway it."""

from ambuscade.model.abilities import Size
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature, Health
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.resources import Spent
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import slug
from ambuscade.rules.detection.memory import perceives
from ambuscade.rules.movement.dragging import dragged_by
from ambuscade.rules.ruleset import RuleSet, rules_of

ASSUMED_AC = 14
"""It reads nobody's sheet, so it takes every opponent's armour and saves to be middling, until blows show more."""


def scene_known_to(encounter: Encounter, creature: Creature) -> Encounter:
    """Its own side as it is, and the opponents that it perceives as they look from outside."""
    rules, known = rules_of(encounter), {}
    for other in encounter.living:
        if other.side == creature.side:
            known[other.id] = other
        elif not encounter.is_outside(other) and perceives(encounter, creature, other):
            known[other.id] = _from_outside(rules, other, _likely_ac(*encounter.part_of(other).shown_armour))
    for held in (one for one in dragged_by(encounter, creature) if one.id in known) if encounter.map else ():
        # It knows whom it holds, which slows its walk.
        grip = ActiveEffect("grappled", source=creature.id)
        known[held.id] = replace(known[held.id], effects=(*known[held.id].effects, grip))
    return replace(encounter, creatures=known)


def _likely_ac(missed: int, hit: int) -> int:
    return max(0, min(hit, missed + 2 if missed >= ASSUMED_AC else ASSUMED_AC))


@cached(2048)
def _from_outside(rules: RuleSet, creature: Creature, ac: int) -> Creature:
    """It sees the wounds that were dealt, but not how many more the creature can take."""
    shown = tuple(one.label for one in creature.effects if one.source or slug(one.label) in rules.conditions)
    return replace(
        creature,
        sheet=blank_sheet(creature.sheet.size, creature.sheet.type, ac),
        health=Health(creature.health.wounds, life=creature.health.life),
        effects=_bare(shown),
        spent=_UNSPENT,
    )


_UNSPENT = Spent()


def without_timing(effects: tuple[ActiveEffect, ...]) -> tuple[ActiveEffect, ...]:
    """The same object for the same conditions, so that what was worked out under them in another fight still holds."""
    if any(one.level > 1 or (one.rule and one.rule.gives) for one in effects):
        return effects
    return _bare(tuple(one.label for one in effects if not one.is_casting))


@cached(256, by="value")
def blank_sheet(size: Size, kind: str, ac: int = ASSUMED_AC) -> Sheet:
    return Sheet(name="Opponent", size=size, type=kind, ac=ac, saves=dict.fromkeys(ABILITY_FIELDS, 2))


@cached(256, by="value")
def _bare(labels: tuple[str, ...]) -> tuple[ActiveEffect, ...]:
    return tuple(map(ActiveEffect, labels))
