"""What a creature in a fight knows of its opponents: where they are or were, and which defences they have shown."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.rules.detection.senses import exposure
from ambuscade.rules.step import Step

_DEFENCES = ("immunity", "resistance", "vulnerability", "reduction")


def perceives(encounter: Encounter, observer: Creature, other: Creature) -> bool:
    """Fighting is loud, so whoever is not hiding is heard as far as a fight carries, and seen from farther."""
    if is_hidden_from(encounter, other, observer) or other.marks.secret:
        return False
    if not encounter.map:
        return True
    feet = feet_between(encounter, observer, other)
    return feet is not None and (feet <= encounter.options.fight_range or exposure(encounter, observer, other).line)


def remember(step: Step) -> None:
    before, encounter = step.before, step.encounter
    if not (before.in_combat and encounter.in_combat):
        return
    if before.detection is not encounter.detection or step.walked:
        _note_who_was_lost(step)
    if before.result is not encounter.result:
        _note_defences(step)
        _note_blows(step)


def _note_who_was_lost(step: Step) -> None:
    before, encounter = step.before, step.encounter
    hiders = encounter.detection.hiders
    hid = {identity for identity in hiders if hiders[identity] - before.detection.hidden_from(identity)}
    for identity in hid | {identity for identity, _ in step.walked}:
        was, now = before.creatures.get(identity), encounter.creatures.get(identity)
        if not (was and was.at and now and now.at):
            continue
        for observer in encounter.foes_of(now):
            if not perceives(encounter, observer, now) and perceives(before, observer, was):
                last_seen = encounter.part_of(observer).last_seen | {identity: now.at if identity in hid else was.at}
                step.change_part(observer, last_seen=last_seen)


def _note_defences(step: Step) -> None:
    for row in step.encounter.result.rows:
        shown = {note.name: 0.0 for note in row.notes if note.kind == "immune"}
        for part in row.dealt:
            came = next((change.leaves for change in part.changes[::-1] if change.kind not in _DEFENCES), part.rolled)
            if came and any(change.kind in _DEFENCES for change in part.changes):
                shown[part.type] = part.amount / came
        if shown and (target := step.encounter.creatures.get(row.target)):
            step.change_part(target, shown_defences=step.encounter.part_of(target).shown_defences | shown)


def _note_blows(step: Step) -> None:
    encounter, dealt = step.encounter, dict[int, int]()
    for row in encounter.result.rows:
        if row.source in encounter.creatures:
            dealt[row.source] = dealt.get(row.source, 0) + row.damage
        roll, target = row.attack and row.attack.roll, encounter.creatures.get(row.target)
        if roll and target and roll.natural not in (1, 20) and not (row.cover_bonus or row.action.touch):
            missed, hit = step.encounter.part_of(target).shown_armour
            shown = (missed, min(hit, roll.total)) if row.lands else (max(missed, roll.total), hit)
            step.change_part(target, shown_armour=shown)
    for identity, damage in dealt.items():
        if damage > encounter.part_of(source := encounter.creatures[identity]).hardest_blow:
            step.change_part(source, hardest_blow=damage)
