"""The senses that a creature has and the light that it gives, with all that its effects add."""

from typing import NamedTuple

from ambuscade.model import limits
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.square import Square
from ambuscade.rules.effects.modifiers import has_special, light_shed, sense_of

DEVILS_SIGHT = 120
SCENT = 30

Lanterns = tuple[tuple[Square, int, int], ...]
"""Each light's square, its bright radius and its whole radius."""


class Senses(NamedTuple):
    """Ranges in feet. `darksight` sees as in bright light in any darkness, and `low_light` in dim light."""

    darkvision: int = 0
    blindsight: int = 0
    tremorsense: int = 0
    truesight: int = 0
    darksight: int = 0
    low_light: int = 0
    scent: int = 0


def senses_of(encounter: Encounter, creature: Creature) -> Senses:
    return _senses(creature.sheet, creature.effects, encounter.features, encounter.rules)


def light_carried(encounter: Encounter, creature: Creature) -> tuple[int, int]:
    """The radii of its bright light and of all its light. A lantern is dim as far again."""
    return _light_of(creature, encounter.features, encounter.rules)


def lanterns(encounter: Encounter) -> Lanterns:
    return lanterns_of(encounter.present, encounter.features, encounter.rules)


@cached(8)
def lanterns_of(creatures: tuple[Creature, ...], features: dict[str, Feature], rules: RulesId) -> Lanterns:
    sheets = {id(one.sheet): one.sheet for one in creatures}
    glowing = {key for key, sheet in sheets.items() if any(_shed(sheet, (), features, rules))}
    bearers = [one for one in creatures if one.lantern or one.effects or id(one.sheet) in glowing]
    return tuple((one.at, *radii) for one in bearers if one.at and any(radii := _light_of(one, features, rules)))


@cached(2048)
def _light_of(creature: Creature, features: dict[str, Feature], rules: RulesId) -> tuple[int, int]:
    bright, dim = _shed(creature.sheet, creature.effects, features, rules)
    return max(bright, creature.lantern), max(bright, dim, 2 * creature.lantern)


@cached(2048)
def _senses(sheet: Sheet, effects: tuple[ActiveEffect, ...], features: dict[str, Feature], rules: RulesId) -> Senses:
    scene, creature = Encounter(rules=rules, features=features), Creature(sheet=sheet, effects=effects)
    truesight = sense_of(scene, creature, "truesight")
    return Senses(
        sense_of(scene, creature, "darkvision"),
        sense_of(scene, creature, "blindsight"),
        sense_of(scene, creature, "tremorsense"),
        truesight,
        max(truesight, DEVILS_SIGHT * has_special(scene, creature, "sees-in-magical-darkness")),
        limits.NUMBER * has_special(scene, creature, "low-light-vision"),
        SCENT * has_special(scene, creature, "scent"),
    )


@cached(2048)
def _shed(
    sheet: Sheet, effects: tuple[ActiveEffect, ...], features: dict[str, Feature], rules: RulesId
) -> tuple[int, int]:
    return light_shed(Encounter(rules=rules, features=features), Creature(sheet=sheet, effects=effects))
