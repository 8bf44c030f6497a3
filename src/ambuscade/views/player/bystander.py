"""Most seats only wait for their turn. Each is drawn from a scene of its own, which the others' turns leave alone."""

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Participant
from ambuscade.model.knowledge import Knowledge, KnownHiding
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.model.rolls import Roll, Supplied
from ambuscade.rules.detection.senses import is_in_silence
from ambuscade.rules.knowledge.party_sight import is_run_by
from ambuscade.views.alone import alone_in, empty_scene

_SOMEONE_ELSES = Turn("0", 0)


def scene_for_seat(encounter: Encounter, own: Creature) -> Encounter:
    """The seat's view of it is the same as of the whole encounter."""
    if not _is_only_waiting(encounter, own):
        return encounter
    known = encounter.knowledge
    hiding = known.hiding.get(own.id)
    return _alone(
        empty_scene(encounter),
        own,
        encounter.part_of(own),
        known.rolls.get(own.id),
        known.entered,
        known.turns_ended.get(own.id, 0),
        hiding,
        known.labels if hiding else None,
        known.round,
    )


def _is_only_waiting(encounter: Encounter, own: Creature) -> bool:
    known, part = encounter.knowledge, encounter.part_of(own)
    if encounter.is_exploring or encounter.pending or not known.turn or own.id not in known.seen:
        return False
    if own.id in known.held_badges or part.readied is not None or part.delaying:
        return False
    if encounter.fixtures.zones and is_in_silence(encounter, own):
        return False
    return not any(is_run_by(one, own) for one in _involved(encounter))


@cached(4)
def _involved(encounter: Encounter) -> list[Creature]:
    """Those who are acting, are asked something, or have a blow waiting."""
    turn = encounter.knowledge.turn or _SOMEONE_ELSES
    identities = [turn.creature, turn.reacting, *(prompt.creature for prompt in encounter.prompts)]
    identities += [row.source for row in encounter.result.rows]
    return [encounter.creatures[one] for one in identities if one and one in encounter.creatures]


@cached(64)
def _alone(
    empty: Encounter,
    own: Creature,
    part: Participant,
    roll: Roll | None,
    entered: tuple[Supplied, ...],
    turns_ended: int,
    hiding: KnownHiding | None,
    labels: dict[int, str] | None,
    round_shown: int | None,
) -> Encounter:
    known = Knowledge(
        labels=labels or {own.id: own.name},
        seen=frozenset({own.id}),
        turn=_SOMEONE_ELSES,
        round=round_shown,
        turns_ended={own.id: turns_ended},
        rolls={own.id: roll} if roll else {},
        entered=entered,
        hiding={own.id: hiding} if hiding else {},
    )
    scene = alone_in(empty, own, part, _SOMEONE_ELSES)
    return replace(scene, fight=replace(scene.fight, round=round_shown), knowledge=known)
