"""What the party can tell at this moment: the ground that it sees, who is there, and how they look."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from ambuscade.model.battlemap import Light
from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.fight import Participant
from ambuscade.model.options import RulesId
from ambuscade.model.order import Place
from ambuscade.model.setting import Setting
from ambuscade.model.square import Square
from ambuscade.model.words import slug
from ambuscade.rules.combat.hit_points import conditions_of
from ambuscade.rules.detection.field_of_view import field_of_view
from ambuscade.rules.detection.hidden import is_backstage, is_hidden_from
from ambuscade.rules.detection.senses import ground_under, is_watcher, those_on
from ambuscade.rules.ruleset import rules_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ambuscade.geometry.ground import Ground


_PLAIN_TO_SEE = {"dead", "unconscious", "dying", "disabled", "staggered"}


def player_of(encounter: Encounter, creature: Creature) -> Creature | None:
    """The character whose player runs it: itself, or its owner."""
    character = creature if creature.owner is None else encounter.creatures.get(creature.owner)
    return character if character and character.is_player and not creature.marks.secret else None


def is_run_by(creature: Creature, character: Creature) -> bool:
    return character.id in (creature.id, creature.owner) and not creature.marks.secret


def lookouts(encounter: Encounter) -> list[Creature]:
    return [one for one in encounter.sides.get(PARTY, ()) if one.is_conscious and not one.marks.secret]


def party_sight(encounter: Encounter, more: tuple[tuple[Creature, Square], ...] = ()) -> "NDArray[np.bool_] | None":
    """The squares that the party sees now, or None without a map. Do not write to it."""
    ground = ground_under(encounter)
    if not ground:
        return None
    if more:
        return field_of_view(encounter, ground, (*_standing_lookouts(encounter), *more))
    return _sight(ground, encounter.creatures, encounter.setting.light, encounter.rules, encounter.features)


@cached(4)
def _sight(
    ground: "Ground", creatures: dict[int, Creature], light: Light, rules: RulesId, features: dict[str, Feature]
) -> "NDArray[np.bool_]":
    scene = Encounter(rules=rules, features=features, setting=Setting(light=light), creatures=creatures)
    return field_of_view(scene, ground, _standing_lookouts(scene))


def _standing_lookouts(encounter: Encounter) -> list[tuple[Creature, Square]]:
    return [(one, one.at) for one in lookouts(encounter) if one.at]


def known_to_party(encounter: Encounter, revealed: Collection[int] = ()) -> frozenset[int]:
    """The party itself, and whoever one of its members can make out. Nobody secret is among them."""
    ground, sight = ground_under(encounter), party_sight(encounter)
    party = [one for one in encounter.sides.get(PARTY, ()) if not one.marks.secret]

    in_view = _in_view(ground, sight, encounter.present) if ground and sight is not None else encounter.present

    def is_known(creature: Creature) -> bool:
        if creature.marks.secret or creature.side == PARTY:
            return not creature.marks.secret
        if is_backstage(encounter, creature) and creature.id not in revealed:
            return False
        if not party:
            return not creature.marks.away and creature.stealth is None
        return not all(is_hidden_from(encounter, creature, member) for member in party)

    return frozenset(creature.id for creature in in_view if is_known(creature))


@cached(4)
def _in_view(ground: "Ground", sight: "NDArray[np.bool_]", present: tuple[Creature, ...]) -> tuple[Creature, ...]:
    return (*(one for one in present if one.side == PARTY), *those_on(ground, sight, present))


def places_shown(encounter: Encounter) -> list[Place]:
    """The order as the players have it."""
    known = encounter.knowledge
    return [place for place in known.held_order or encounter.places.values() if place.creature in known.seen]


@cached(4)
def badges_shown(encounter: Encounter) -> dict[int, tuple[str, ...]]:
    """For each creature that the party knows of, in the order first seen."""
    known, held = encounter.knowledge, encounter.knowledge.held_badges
    return {
        identity: held[identity] if identity in held else public_badges(encounter, encounter.creatures[identity])
        for identity in known.labels
        if identity in known.seen
    }


def public_badges(encounter: Encounter, creature: Creature) -> tuple[str, ...]:
    """Of a stranger, the players get only what shows: the rule set's conditions, never the GM's own labels."""
    is_watching = encounter.in_stealth_initiative and creature.side != PARTY and is_watcher(encounter, creature)
    return _badges(creature, encounter.part_of(creature), is_watching, encounter.rules, encounter.features)


@cached(2048)
def _badges(
    creature: Creature, part: Participant, is_watching: bool, rules: RulesId, features: dict[str, Feature]
) -> tuple[str, ...]:
    encounter = Encounter(rules=rules, features=features)
    badges = conditions_of(encounter, creature)
    if creature.side != PARTY:
        shown = _PLAIN_TO_SEE | rules_of(encounter).conditions.keys() - {"charmed"}
        badges = [slug(badge) for badge in badges if slug(badge) in shown]
    if creature.asleep:
        badges = ["asleep" if badge == "unconscious" else badge for badge in badges]
    if creature.is_dead:
        return tuple(badges)
    if is_watching and creature.is_conscious:
        badges.append(creature.awareness)
    marks = {
        "surprised": part.surprise,
        "flat-footed": part.flat_footed,
        "delaying": part.delaying,
        "readied": part.readied is not None and creature.side == PARTY,
    }
    return (*badges, *(mark for mark, holds in marks.items() if holds))
