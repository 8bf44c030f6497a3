"""What a creature's features, traits and conditions do to it."""

from typing import Literal

from ambuscade.model.abilities import Ability
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Immunity, Special
from ambuscade.model.modifiers import Circumstance
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check, Tally, Term, Terms
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.bearing import meaning_of as meaning_of
from ambuscade.rules.effects.figures import (
    Situation,
    applying,
    is_in_bright_light,
    is_motionless,
    score_change,
    tally,
    terms_from,
)
from ambuscade.rules.ruleset import Talent, rules_of

HIDE_BONUS = 2
FUMBLE_PENALTY = 2

Sense = Literal["darkvision", "blindsight", "tremorsense", "truesight"]
CHECK_ABILITIES: dict[Check, Ability] = {
    "stealth": "dex",
    "initiative": "dex",
    "perception": "wis",
    "insight": "wis",
    "deception": "cha",
    "performance": "cha",
}
"""The checks that have a figure of their own on the sheet."""


def is_immune(encounter: Encounter, creature: Creature, to: Immunity) -> bool:
    return to in bearing_on(encounter, creature).immune and creature.is_conscious


def has_special(encounter: Encounter, creature: Creature, special: Special) -> bool:
    return special in bearing_on(encounter, creature).special


def has_talent(encounter: Encounter, creature: Creature, talent: Talent) -> bool:
    return any(given == talent and creature.has(feature) for feature, given in rules_of(encounter).talents.items())


def hindrances(encounter: Encounter, creature: Creature) -> frozenset[str]:
    return bearing_on(encounter, creature).hindrances


def is_incapacitated(encounter: Encounter, creature: Creature) -> bool:
    return not creature.is_conscious or "incapacitated" in hindrances(encounter, creature)


def hides_as_bonus_action(encounter: Encounter, creature: Creature) -> bool:
    if creature.has("cunning-action") or creature.has("nimble-escape"):
        return True
    return has_special(encounter, creature, "hides-in-shadow") and not is_in_bright_light(encounter, creature)


def passes_for_an_object(encounter: Encounter, creature: Creature) -> bool:
    """False Appearance: while it keeps still, no Perception finds it."""
    return has_special(encounter, creature, "false-appearance") and is_motionless(encounter, creature)


def speed_of(encounter: Encounter, creature: Creature, mode: str = "walk") -> int:
    """`mode` is `walk`, or one of the sheet's other speeds. One that cannot walk moves at its best speed."""
    sheet, bearing = creature.sheet, bearing_on(encounter, creature)
    if not creature.is_conscious or "immobile" in bearing.hindrances:
        return 0
    base = (sheet.speed or max(sheet.speeds.values(), default=0)) if mode == "walk" else sheet.speeds.get(mode, 0)
    if not bearing.modifiers:
        return base
    if mode == "fly":
        base = tally(encounter, creature, "fly", base).total
    return max(0, tally(encounter, creature, "speed", base).total) if base else 0


def sense_of(encounter: Encounter, creature: Creature, sense: Sense) -> int:
    """Its range in feet."""
    feet: int = getattr(creature.sheet, sense)
    return tally(encounter, creature, sense, feet).total if creature.effects or creature.sheet.features else feet


def light_shed(encounter: Encounter, creature: Creature) -> tuple[int, int]:
    """The radii of the bright light and of all the light that its effects and traits shed."""
    features = [giver.feature for giver in bearing_on(encounter, creature).givers]
    return max((0, *(one.bright for one in features))), max((0, *(one.dim for one in features)))


def armour_class(encounter: Encounter, creature: Creature) -> Tally | None:
    return rules_of(encounter).combat.attacks.armour(encounter, creature, None)


def terms_for(
    encounter: Encounter,
    creature: Creature,
    check: Check,
    *,
    modifier: int = 0,
    sees: bool = True,
    hears: bool = True,
    ability: Ability | None = None,
) -> Terms:
    """All that the creature itself brings to a check. `modifier` is for a check with no figure on the sheet."""
    if check in CHECK_ABILITIES:
        modifier, ability = modifier + getattr(creature.sheet, check), CHECK_ABILITIES[check]
    borne = bearing_on(encounter, creature).modifiers
    terms = Terms(modifier)
    if check in borne or "score" in borne:
        found = applying(encounter, creature, check, Situation(ability, facts=_SENSED[sees, hears]))
        terms = terms_from(encounter, modifier, found, score_change(encounter, creature, ability))
    return _sneaking(encounter, creature, terms) if check == "stealth" else terms


_SENSED: dict[tuple[bool, bool], frozenset[Circumstance]] = {
    (True, True): frozenset(("by-sight", "by-hearing")),
    (True, False): frozenset(("by-sight",)),
    (False, True): frozenset(("by-hearing",)),
    (False, False): frozenset(),
}


def _sneaking(encounter: Encounter, creature: Creature, terms: Terms) -> Terms:
    turn, part = encounter.turn, encounter.part_of(creature)
    if turn is not None and turn.creature == creature.id and turn.hiding:
        terms = with_bonus(terms, "hiding", HIDE_BONUS)
    if part.fumbled:
        terms = with_bonus(terms, "a fumble", -FUMBLE_PENALTY)
    return with_edge(terms, "disadvantage", "dashing") if part.dashed else terms


def with_bonus(terms: Terms, name: str, amount: int) -> Terms:
    if not amount:
        return terms
    return replace(terms, modifier=terms.modifier + amount, reasons=(*terms.reasons, Term(name, amount)))


def with_edge(terms: Terms, edge: Literal["advantage", "disadvantage"] | None, cause: str) -> Terms:
    if edge == "advantage" and cause not in terms.advantages:
        return replace(terms, advantages=(*terms.advantages, cause))
    if edge == "disadvantage" and cause not in terms.disadvantages:
        return replace(terms, disadvantages=(*terms.disadvantages, cause))
    return terms
