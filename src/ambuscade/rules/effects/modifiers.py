"""What a creature's features and conditions do to it."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature, Immunity, Special
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check, Terms
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import slug
from ambuscade.rules.effects.features import EFFECTS
from ambuscade.rules.ruleset import Talent, rules_of

HIDE_BONUS = 2
FUMBLE_PENALTY = 2


def meaning_of(encounter: Encounter, label: str) -> Feature | None:
    """What a feature, condition or effect does. The scene's own definition wins."""
    rules, key = rules_of(encounter), slug(label)
    return encounter.features.get(key) or rules.conditions.get(key) or rules.features.get(key) or EFFECTS.get(key)


def bearing_on(encounter: Encounter, creature: Creature) -> list[tuple[str, Feature]]:
    if not creature.sheet.features and not creature.effects and creature.is_conscious:
        return []
    labels = [*creature.sheet.features, *(effect.label for effect in creature.effects)]
    if not creature.is_conscious:
        labels.append("unconscious")
    return [(label, feature) for label in dict.fromkeys(labels) if (feature := meaning_of(encounter, label))]


def is_immune(encounter: Encounter, creature: Creature, to: Immunity) -> bool:
    return creature.is_conscious and any(to in feature.immune for _, feature in bearing_on(encounter, creature))


def has_talent(encounter: Encounter, creature: Creature, talent: Talent) -> bool:
    return any(given == talent and creature.has(feature) for feature, given in rules_of(encounter).talents.items())


def hindrances(encounter: Encounter, creature: Creature) -> set[str]:
    return {feature.hinders for _, feature in bearing_on(encounter, creature) if feature.hinders}


def is_incapacitated(encounter: Encounter, creature: Creature) -> bool:
    return not creature.is_conscious or "incapacitated" in hindrances(encounter, creature)


def has_special(encounter: Encounter, creature: Creature, special: Special) -> bool:
    return any(special in feature.special for _, feature in bearing_on(encounter, creature))


def sense_of(encounter: Encounter, creature: Creature, sense: str) -> int:
    feet: int = getattr(creature.sheet, sense)
    return feet


def light_shed(encounter: Encounter, creature: Creature) -> tuple[int, int]:
    """The radii of the bright light and of all the light that its effects shed."""
    features = [feature for _, feature in bearing_on(encounter, creature)]
    return max((0, *(one.bright for one in features))), max((0, *(one.dim for one in features)))


def speed_of(encounter: Encounter, creature: Creature, mode: str = "walk") -> int:
    if hindrances(encounter, creature) & {"immobile", "incapacitated"}:
        return 0
    if mode != "walk":
        return creature.sheet.speeds.get(mode, 0)
    return creature.sheet.speed or max(creature.sheet.speeds.values(), default=0)


def terms_for(
    encounter: Encounter, creature: Creature, check: Check, *, modifier: int = 0, sees: bool = True, hears: bool = True
) -> Terms:
    """All that the creature itself brings to a check. `modifier` is for a check with no figure on the sheet."""
    modifier += getattr(creature.sheet, check) if check in Sheet.model_fields else 0
    features = [
        (label.replace("-", " ").replace("armor", "armour"), feature)
        for label, feature in bearing_on(encounter, creature)
        if check in feature.checks and (sees or feature.needs != "sight") and (hears or feature.needs != "hearing")
    ]
    terms = Terms(modifier)
    if features:
        terms = Terms(
            modifier + sum(feature.bonus for _, feature in features),
            advantages=tuple(label for label, feature in features if feature.advantage),
            disadvantages=tuple(label for label, feature in features if feature.disadvantage),
            bonus_dice=tuple(feature.die for _, feature in features if feature.die),
            floor=max(feature.floor for _, feature in features),
            rerolls_ones=any(feature.reroll for _, feature in features),
        )
    return _sneaking(encounter, creature, terms) if check == "stealth" else terms


def _sneaking(encounter: Encounter, creature: Creature, terms: Terms) -> Terms:
    turn, part = encounter.turn, encounter.part_of(creature)
    hiding = turn is not None and turn.creature == creature.id and turn.hiding
    if not (hiding or part.fumbled or part.dashed):
        return terms
    return replace(
        terms,
        modifier=terms.modifier + HIDE_BONUS * hiding - FUMBLE_PENALTY * part.fumbled,
        disadvantages=terms.disadvantages + ("dashing",) * part.dashed,
    )
