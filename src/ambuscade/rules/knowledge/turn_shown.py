"""The turn that the players are shown. It stands still while an unseen creature acts."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.order import Place
from ambuscade.model.records import replace
from ambuscade.rules.knowledge.own_hiding import is_warier
from ambuscade.rules.knowledge.party_sight import player_of, public_badges


def follow_turn(knowledge: Knowledge, before: Encounter, after: Encounter) -> Knowledge:
    """While an unseen creature acts, the turn, the round, the order and the badges stand as they were last shown."""
    passed = _turn_in(before) != _turn_in(after)
    if passed and (ended := before.current) and (player := player_of(before, ended)):
        count = knowledge.turns_ended.get(player.id, 0) + 1
        knowledge = replace(knowledge, turns_ended=knowledge.turns_ended | {player.id: count})
    is_seen = not after.turn or after.turn.creature in knowledge.seen
    if is_seen or before.phase != after.phase:
        turn = after.turn if is_seen else None
        return replace(knowledge, turn=turn, turn_is_over=False, round=after.round, held_badges={}, held_order=())
    return replace(
        knowledge,
        turn_is_over=knowledge.turn_is_over or passed,
        held_badges=_held_badges(knowledge, before, after, passed),
        held_order=_held_order(knowledge, before, after, passed),
    )


def _turn_in(encounter: Encounter) -> object:
    return encounter.phase, encounter.round, encounter.turn and encounter.turn.key


def _held_badges(knowledge: Knowledge, before: Encounter, after: Encounter, passed: bool) -> dict[int, tuple[str, ...]]:
    held = {}
    for identity in knowledge.seen & before.knowledge.seen & before.creatures.keys():
        if identity not in knowledge.held_badges and _is_untouched(before.creatures[identity], before, after):
            continue
        was, now = (public_badges(one, one.creatures[identity]) for one in (before, after))
        shown = knowledge.held_badges.get(identity, was)
        if shown != now and (passed or was == now) and not _is_plain_to_see(after.creatures[identity], before):
            held[identity] = shown
    return held


def _is_untouched(creature: Creature, before: Encounter, after: Encounter) -> bool:
    return creature is after.creatures[creature.id] and before.part_of(creature) is after.part_of(creature)


def _is_plain_to_see(creature: Creature, before: Encounter) -> bool:
    """The characters see it wake, fall or take fright, even if they cannot tell why."""
    was = before.creatures[creature.id]
    if (was.is_conscious, was.is_dead) != (creature.is_conscious, creature.is_dead):
        return True
    return before.knowledge.turn_is_over and is_warier(creature, before)


def _held_order(knowledge: Knowledge, before: Encounter, after: Encounter, passed: bool) -> tuple[Place, ...]:
    """It is let go when the GM moves someone whom the players see, or when they see someone new."""
    if before.fight.order is after.fight.order and not knowledge.held_order:
        return ()
    was, now = ([key for key, p in one.places.items() if p.creature in knowledge.seen] for one in (before, after))
    if not knowledge.seen <= before.knowledge.seen:
        return ()
    if was == now:
        return knowledge.held_order
    return (knowledge.held_order or tuple(before.places.values())) if passed else ()
