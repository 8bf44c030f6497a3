"""A creature as a piece on the map."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypedDict

from ambuscade.geometry.ground import Ground
from ambuscade.model.cache import cached
from ambuscade.model.creature import TRACK, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import LARGE, Square
from ambuscade.rules.detection.senses import heading_of

# These are told by the token's own look, or by a sign on it.
_STATES = frozenset((*TRACK, "dead", "dying", "stable", "asleep", "surprised", "sneaker", "unseen", "outside"))


class Token(TypedDict):
    id: int | str
    """Players get its label, since a number would betray those in between."""
    name: str
    side: str
    at: Square | None
    width: int
    height: int
    heading: tuple[int, int] | None
    lantern: int
    states: list[str]
    conditions: list[str]
    health: int
    """The percent of its hit points that is left."""
    picture: str


def token_of(
    encounter: Encounter,
    creature: Creature,
    id: int | str,
    name: str,
    side: str,
    badges: Sequence[str],
    health: int,
    width: int,
) -> Token:
    return Token(
        id=id,
        name=name,
        side=side,
        at=creature.at,
        width=width,
        height=creature.height,
        heading=heading_of(encounter, creature) if creature.is_conscious else None,
        lantern=creature.lantern,
        states=[badge for badge in badges if badge in _STATES],
        conditions=[badge for badge in badges if badge not in _STATES],
        health=health,
        picture=picture_key(creature.sheet.picture),
    )


def width_of(ground: Ground, creature: Creature) -> int:
    """In squares. One that is squeezing is narrower than its size."""
    return ground.body(creature, creature.at).side if creature.sheet.size in LARGE and creature.at else 1


def percent_left(creature: Creature) -> int:
    """Only the unhurt have 100, and only the fallen 0."""
    harm, most = creature.health.wounds + creature.health.nonlethal, creature.sheet.hp
    if creature.is_fallen:
        return 0
    return max(1, 100 * (most - harm) // most) if most else 100


@cached(256)
def picture_key(picture: str) -> str:
    return picture and hashlib.blake2b(picture.encode(), digest_size=8).hexdigest()


def picture_among(creatures: Iterable[Creature], key: str) -> str | None:
    return next((one.sheet.picture for one in creatures if picture_key(one.sheet.picture) == key), None)
