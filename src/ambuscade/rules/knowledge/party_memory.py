"""Bringing the party's knowledge up to date after a step."""

from contextlib import suppress
from itertools import count

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Event, with_names
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.records import replace
from ambuscade.model.words import folded, listed, split_number
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.knowledge.own_dice import note_dice
from ambuscade.rules.knowledge.own_hiding import note_hiding
from ambuscade.rules.knowledge.party_sight import eye_of, known_to_party, lookouts, party_sight
from ambuscade.rules.knowledge.turn_shown import follow_turn
from ambuscade.rules.step import Step

NEWS_KEPT = 12


def learn(step: Step, before: Encounter) -> list[Event]:
    """Gives the events that the players hear of, with their own names for the creatures in them."""
    encounter = step.encounter
    seen = known_to_party(encounter, step.revealed)
    knowledge = replace(encounter.knowledge, seen=seen, labels=_labels(encounter, seen))
    knowledge = follow_turn(knowledge, before, encounter)
    knowledge = note_hiding(knowledge, before, encounter)
    heard = _heard(step, knowledge.labels, before.knowledge.seen | seen)
    if encounter.phase != before.phase:
        knowledge = replace(knowledge, rolls={})
    knowledge = note_dice(knowledge, step)
    knowledge = _explore(knowledge, step)
    if knowledge != encounter.knowledge:
        step.set(knowledge=knowledge)
    if encounter.options.renumber and not encounter.pending:
        _renumber(step)
    elif len(knowledge.labels) > len(encounter.knowledge.labels):
        _warn_of_numbers(step, encounter.knowledge)
    return heard


def with_news(encounter: Encounter, news: list[str]) -> Encounter:
    known = encounter.knowledge
    return replace(encounter, knowledge=replace(known, news=(*known.news, *news)[-NEWS_KEPT:])) if news else encounter


def _known_otherwise(encounter: Encounter) -> dict[int, str]:
    """The players' labels, where they differ from the GM's names."""
    labels = encounter.knowledge.labels
    named = ((one, labels.get(one.id, one.name)) for one in encounter.creatures.values())
    return {one.id: label for one, label in named if label not in (one.name, f"{one.name} 1")}


def _warn_of_numbers(step: Step, earlier: Knowledge) -> None:
    everyone, labels = step.encounter.creatures, _known_otherwise(step.encounter)
    if new := [f"{everyone[one].name} as “{label}”" for one, label in labels.items() if one not in earlier.labels]:
        step.rule(f"The players number foes as they see them, and know your {listed(new)}.")


def _renumber(step: Step) -> None:
    """Those they have met take the players' numbers. Any others that had those numbers take the next free ones."""
    names = _known_otherwise(step.encounter)
    if not names:
        return
    everyone, wanted = step.encounter.creatures, {folded(name) for name in names.values()}
    taken = wanted | {folded(one.name) for one in everyone.values() if one.id not in names}
    for one in everyone.values():
        if one.id not in names and folded(one.name) in wanted:
            names[one.id] = next(name for n in count(1) if folded(name := f"{one.kind} {n}") not in taken)
            taken.add(folded(names[one.id]))
    for identity, name in names.items():
        step.change(everyone[identity], name=name)
    changes = (f"{everyone[identity].name} becomes {name}" for identity, name in names.items())
    step.rule(f"To match the players' numbers, {listed(changes)}.")


def _labels(encounter: Encounter, seen: frozenset[int]) -> dict[int, str]:
    """Strangers are numbered as they are first seen. The first of its kind keeps a name that has no number."""
    labels = encounter.knowledge.labels | {one.id: one.name for one in encounter.present if _is_friend(one, seen)}
    kinds: dict[str, list[Creature]] = {}
    for identity in sorted(seen - labels.keys()):
        creature = encounter.creatures[identity]
        kinds.setdefault(folded(creature.kind), []).append(creature)
    for kind, met in kinds.items():
        numbers = [number or 1 for name, number in map(split_number, labels.values()) if folded(name) == kind]
        met.sort(key=lambda creature: split_number(creature.name)[1] or 1)
        for number, creature in enumerate(met, max(numbers, default=0) + 1):
            labels[creature.id] = (
                creature.name if number == 1 and creature.name == creature.kind else f"{creature.kind} {number}"
            )
    return labels


def _is_friend(creature: Creature, seen: frozenset[int]) -> bool:
    return creature.side == PARTY and creature.id in seen


def _heard(step: Step, labels: dict[int, str], known: frozenset[int]) -> list[Event]:
    """The players hear of an event only if they know everyone in it."""
    heard = []
    for event, audience in step.reports:
        if audience != "gm":
            with suppress(KeyError):
                heard.append(with_names(event, {one: labels[one] for one in known if one in labels}))
    return heard


def _explore(knowledge: Knowledge, step: Step) -> Knowledge:
    encounter, ground = step.encounter, ground_under(step.encounter)
    walkers = {creature.id: creature for creature in lookouts(encounter)}
    on_the_way = tuple(eye_of(walkers[identity], square) for identity, square in step.walked if identity in walkers)
    sight = party_sight(encounter, on_the_way)
    if sight is None or not ground or not encounter.map:
        return knowledge
    from ambuscade.geometry.masks import pack, unpack

    doors, fixtures = ground.doors_seen(sight), encounter.fixtures
    return replace(
        knowledge,
        explored=pack(unpack(knowledge.explored, encounter.map.width, encounter.map.height) | sight),
        open_doors=(knowledge.open_doors - doors) | (fixtures.open & doors),
        locked_doors=knowledge.locked_doors - (doors - fixtures.locked),
    )
