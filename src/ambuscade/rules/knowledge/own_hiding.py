"""What a sneaking character can tell of how it is going, from the opponents that the party can see."""

from ambuscade.model.creature import PARTY, TRACK, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.knowledge import Knowledge, KnownHiding
from ambuscade.model.records import replace
from ambuscade.rules.detection.hidden import is_hidden_from, is_infiltrating


def note_hiding(knowledge: Knowledge, before: Encounter, after: Encounter) -> Knowledge:
    """It stands still between unseen turns, when a guard that calms down would tell that a round had ended."""
    if before.knowledge.turn_is_over and knowledge.turn_is_over and knowledge.seen == before.knowledge.seen:
        return knowledge
    players = (one for one in after.sides.get(PARTY, ()) if one.is_player and one.is_conscious)
    hiding = {one.id: found for one in players if (found := _hiding_of(one, knowledge, before, after))}
    return knowledge if hiding == knowledge.hiding else replace(knowledge, hiding=hiding)


def is_warier(creature: Creature, before: Encounter) -> bool:
    was = before.creatures.get(creature.id, creature)
    return TRACK.index(creature.awareness) > TRACK.index(was.awareness)


def _hiding_of(own: Creature, knowledge: Knowledge, before: Encounter, after: Encounter) -> KnownHiding | None:
    is_sneaking = own.stealth is not None or is_infiltrating(after, own)
    if not is_sneaking and not after.detection.hidden_from(own.id):
        return None
    known = (after.creatures[identity] for identity in knowledge.labels if identity in knowledge.seen)
    watching = [one for one in known if one.opposes(own) and one.is_conscious]
    fooled = [one for one in watching if is_hidden_from(after, own, one)]
    if not is_sneaking and not fooled:
        return None
    if knowledge.turns_ended.get(own.id) != before.knowledge.turns_ended.get(own.id):
        stirred = [one.id for one in fooled if is_warier(one, before)]
    else:
        earlier = knowledge.hiding.get(own.id, KnownHiding()).stirred if before.phase == after.phase else ()
        stirred = [one.id for one in fooled if one.id in earlier]
    hidden_from = tuple(one.id for one in fooled)
    return KnownHiding(hidden_from, tuple(one.id for one in watching if one.id not in hidden_from), tuple(stirred))
