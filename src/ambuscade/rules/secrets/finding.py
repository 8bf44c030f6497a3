"""Finding secret doors and traps: in passing, by a search, or at the GM's word."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ambuscade.model.battlemap import SecretDoor, Trap
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.records import replace
from ambuscade.model.rolls import Roll, Terms
from ambuscade.model.square import Body, Square
from ambuscade.rules.detection.noticing import EDGE
from ambuscade.rules.detection.senses import exposure_of_square, seen_as
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.knowledge.party_sight import party_sight
from ambuscade.rules.movement.space import require_ground, require_placed, way_walked
from ambuscade.rules.moves import Move, SoloMove
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.secrets.events import NothingFound, SearchesAround, SecretDoorUsed, SecretFound
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import require_able, require_action, spend_action

PASSIVE_FEET = 10
SEARCH_FEET = 30

Secret = SecretDoor | Trap


class _InView(NamedTuple):
    secret: Secret
    at: Square
    is_dim: bool


def notice_secrets(step: Step, creature: Creature) -> bool:
    """A member of the party finds what its passive Perception reaches, close by. Gives whether it found any."""
    found = False
    for secret, at, is_dim in _in_view(step.encounter, creature, PASSIVE_FEET):
        terms, sheet = _terms(step.encounter, creature, is_dim), creature.sheet
        score = sheet.passive_perception + terms.modifier - sheet.perception + EDGE * terms.edge
        if score >= secret.dc:
            _uncover(step, secret, SecretFound(creature, at, secret.dc, _as_trap(secret), score))
            found = True
    return found


def find_by_roll(step: Step, seeker: Creature, roll: Roll) -> bool:
    """Holds one Perception roll against every secret that the seeker can see nearby."""
    found = False
    for secret, at, is_dim in _in_view(step.encounter, seeker, SEARCH_FEET):
        # If the roll did not allow for the dim light there, that costs what it costs a passive score.
        total = roll.total + EDGE * min(0, _terms(step.encounter, seeker, is_dim).edge - roll.terms.edge)
        if total >= secret.dc:
            _uncover(step, secret, SecretFound(seeker, at, secret.dc, _as_trap(secret), total, was_rolled=True))
            found = True
    return found


class SearchAround(SoloMove):
    """Outside a fight, for traps and secret doors. It is allowed, and rolled, whether or not there are any."""

    def check(self, encounter: Encounter) -> None:
        if encounter.in_combat or not encounter.map or self.creature.side != PARTY:
            raise OpenRefusal("Only the party searches for traps and secret doors, on a map and outside a fight.")
        (require_able if encounter.is_exploring else require_action)(encounter, self.creature)
        require_placed(self.creature)

    def carry_out(self, step: Step) -> None:
        encounter, seeker = step.encounter, self.creature
        if not encounter.is_exploring:
            spend_action(step, seeker)
        # The dice that a player is asked for hang on the light where the seeker stands, and on nothing hidden.
        is_dim = seen_as(seeker, exposure_of_square(encounter, seeker, require_placed(seeker))) == "dim"
        roll = roll_check(step, seeker, "perception", _terms(encounter, seeker, is_dim))
        step.wait_for_dice()
        step.emit(SearchesAround(seeker, roll), "onlookers")
        if not find_by_roll(step, seeker, roll):
            step.emit(NothingFound(seeker), "onlookers")


class ShowSecret(Move):
    """The GM lets the party find the trap on a square, or else the secret door beside it."""

    square: Square

    def check(self, encounter: Encounter) -> None:
        self._secret(encounter)

    def carry_out(self, step: Step) -> None:
        secret = self._secret(step.encounter)
        _uncover(step, secret, SecretFound(None, self.square, secret.dc, _as_trap(secret)))

    def _secret(self, encounter: Encounter) -> Secret:
        require_ground(encounter, self.square)
        for secret, squares in _unfound(encounter):
            if self.square in squares:
                return secret
        raise Refusal(f"There is no trap or secret door to find at {self.square}.")


def notice_secret_doors_used(step: Step) -> None:
    """Those who live here pass through their secret doors, and shut them again. The party may see that."""
    if not (step.encounter.map and step.encounter.map.secret_doors and step.walked):
        return
    for identity in {identity for identity, _ in step.walked} & step.encounter.creatures.keys():
        creature, ground = step.encounter.creatures[identity], require_ground(step.encounter)
        for here, there in pairwise(way_walked(step, creature)):
            for door in ground.secret_doors_between(here, there):
                sight = party_sight(step.encounter)
                seen = [square for square in ground.beside(door) if sight is not None and sight[square.y, square.x]]
                if seen and door in require_ground(step.encounter).map.secret_doors:
                    step.emit(SecretDoorUsed(creature, seen[0]))
                    _uncover(step, door, SecretFound(None, seen[0], door.dc))


def _unfound(encounter: Encounter) -> Iterator[tuple[Secret, list[Square]]]:
    ground = require_ground(encounter)
    yield from ((one, sorted(one.squares)) for one in ground.map.traps if one.at not in encounter.fixtures.found_traps)
    yield from ((door, ground.beside(door)) for door in ground.map.secret_doors)


def _in_view(encounter: Encounter, seeker: Creature, feet: int) -> list[_InView]:
    map = encounter.map
    if not (map and (map.traps or map.secret_doors) and seeker.side == PARTY and seeker.at and seeker.is_conscious):
        return []
    ground, found = require_ground(encounter), []
    body = ground.body(seeker, seeker.at)
    for secret, squares in _unfound(encounter):
        near = (square for square in squares if ground.feet_apart(body, Body(square)) <= feet)
        lights = ((seen_as(seeker, exposure_of_square(encounter, seeker, square)), square) for square in near)
        if seen := [(light == "dim", square) for light, square in lights if light != "dark"]:
            is_dim, at = min(seen)
            found.append(_InView(secret, at, is_dim))
    return found


def _terms(encounter: Encounter, seeker: Creature, is_dim: bool) -> Terms:
    terms = terms_for(encounter, seeker, "perception", hears=False)
    hampers = is_dim and rules_of(encounter).has_advantage
    return replace(terms, disadvantages=(*terms.disadvantages, "dim light")) if hampers else terms


def _as_trap(secret: Secret) -> Trap | None:
    return secret if isinstance(secret, Trap) else None


def _uncover(step: Step, secret: Secret, event: SecretFound) -> None:
    from ambuscade.geometry.secret_doors import with_door_found

    fixtures = step.encounter.fixtures
    if isinstance(secret, Trap):
        step.set(fixtures=replace(fixtures, found_traps=fixtures.found_traps | {secret.at}))
    else:
        step.set(map=with_door_found(require_ground(step.encounter).map, secret))
    step.emit(event, "onlookers")
