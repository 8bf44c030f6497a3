"""The ground that creatures can make out, as the players' map shows it."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from ambuscade.model.battlemap import Light
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import FEET_PER_SQUARE, Body, Square
from ambuscade.rules.detection.senses_and_lights import Lanterns, Senses, lanterns, senses_of

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ambuscade.geometry.ground import Ground
    from ambuscade.geometry.masks import Mask


class _Eye(NamedTuple):
    body: Body
    senses: Senses
    is_blind: bool


def field_of_view(encounter: Encounter, ground: "Ground", lookouts: "Iterable[tuple[Creature, Square]]") -> "Mask":
    """What they see from those squares, whichever way they face. Do not write to it."""
    eyes = tuple(_Eye(ground.body(one, at), senses_of(encounter, one), one.is_under("blinded")) for one, at in lookouts)
    return _seen(ground, eyes, encounter.setting.light, lanterns(encounter))


@cached(4, by="value")
def _seen(ground: "Ground", eyes: tuple[_Eye, ...], light: Light, carried: Lanterns) -> "Mask":
    lit = ground.light(light, carried) > 0
    return reduce(or_, (_seen_by(ground, eye, light, carried) for eye in eyes), lit & False)


@cached(64, by="value")
def _seen_by(ground: "Ground", eye: _Eye, light: Light, carried: Lanterns) -> "Mask":
    body, senses, is_blind = eye
    feet = ground.feet_from_body(body, 1, 0)
    # Even in the dark, a creature can feel what is next to it.
    felt = max(FEET_PER_SQUARE, senses.blindsight, senses.tremorsense)
    seen: Mask = ground.bare.sight_from_body(body) & (feet <= felt)
    if not is_blind:
        seen |= ground.sight_from_body(body) & ((ground.light(light, carried) > 0) | (feet <= senses.darkvision))
        if senses.darksight:
            seen |= ground.without_darkness.sight_from_body(body) & (feet <= senses.darksight)
    return seen
