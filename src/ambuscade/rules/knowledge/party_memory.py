"""Bringing the party's knowledge up to date after a step."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ambuscade.model.battlemap import Segment
from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Event, with_names
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.records import replace
from ambuscade.rules.combat.events import SeenToStrike, StruckByTheUnseen
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.knowledge.labels import labels_for, match_numbers
from ambuscade.rules.knowledge.own_dice import note_dice
from ambuscade.rules.knowledge.own_hiding import note_hiding
from ambuscade.rules.knowledge.party_sight import known_to_party, lookouts, party_sight
from ambuscade.rules.knowledge.turn_shown import follow_turn
from ambuscade.rules.step import Step

if TYPE_CHECKING:
    from ambuscade.geometry.ground import Ground
    from ambuscade.geometry.masks import Mask

NEWS_KEPT = 12


def learn(step: Step, before: Encounter) -> list[Event]:
    """Gives the events that the players hear of, with their own names for the creatures in them."""
    encounter = step.encounter
    seen = known_to_party(encounter, step.revealed)
    knowledge = replace(encounter.knowledge, seen=seen, labels=labels_for(encounter, seen))
    knowledge = follow_turn(knowledge, before, encounter)
    knowledge = note_hiding(knowledge, before, encounter)
    heard = _heard(step, knowledge.labels, before.knowledge.seen | seen)
    if encounter.phase != before.phase:
        knowledge = replace(knowledge, rolls={})
    knowledge = note_dice(knowledge, step)
    knowledge = _explore(knowledge, step)
    # What is the same stays the very same object, so that it is neither saved nor drawn again.
    was = vars(encounter.knowledge)
    if learnt := {name: now for name, now in vars(knowledge).items() if now is not was[name] and now != was[name]}:
        step.set(knowledge=replace(encounter.knowledge, **learnt))
    match_numbers(step, encounter.knowledge)
    return heard


def with_news(encounter: Encounter, news: list[str]) -> Encounter:
    known = encounter.knowledge
    return replace(encounter, knowledge=replace(known, news=(*known.news, *news)[-NEWS_KEPT:])) if news else encounter


def _heard(step: Step, labels: dict[int, str], known: frozenset[int]) -> list[Event]:
    """The players hear of an event only if they know everyone in it."""
    heard: list[Event] = []
    for event, audience in step.reports:
        if audience != "gm":
            felt = _as_felt(event, known)
            with suppress(KeyError):
                heard.append(with_names(felt, {one: labels[one] for one in known if one in labels}))
    return heard


def _as_felt(event: Event, known: frozenset[int]) -> Event:
    """A character knows that it was attacked, if not by whom."""
    if isinstance(event, SeenToStrike) and event.attacker.id not in known and event.target.side == PARTY:
        return StruckByTheUnseen(event.target, event.hits)
    return event


def _explore(knowledge: Knowledge, step: Step) -> Knowledge:
    encounter, ground = step.encounter, ground_under(step.encounter)
    walkers = {creature.id: creature for creature in lookouts(encounter)}
    on_the_way = tuple((walkers[identity], square) for identity, square in step.walked if identity in walkers)
    sight = party_sight(encounter, on_the_way)
    if sight is None or not ground:
        return knowledge
    doors, fixtures = _doors_seen(ground, sight), encounter.fixtures
    return replace(
        knowledge,
        explored=_explored(knowledge.explored, sight),
        open_doors=(knowledge.open_doors - doors) | (fixtures.open & doors),
        locked_doors=knowledge.locked_doors - (doors - fixtures.locked),
    )


@cached(4)
def _doors_seen(ground: "Ground", sight: "Mask") -> frozenset[Segment]:
    return ground.doors_seen(sight)


@cached(4)
def _explored(so_far: str, sight: "Mask") -> str:
    from ambuscade.geometry.masks import pack, unpack

    height, width = sight.shape
    return pack(unpack(so_far, width, height) | sight)
