"""What the players call each creature. A foe's number must not betray others that they have not seen."""

from itertools import count

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.words import folded, split_number
from ambuscade.rules.knowledge.events import KnownByOtherNumbers, Renumbered
from ambuscade.rules.step import Step


def labels_for(encounter: Encounter, seen: frozenset[int]) -> dict[int, str]:
    """Strangers are numbered as they are first seen. The first of its kind keeps a name that has no number."""
    labels = encounter.knowledge.labels | {
        one.id: one.name for one in encounter.present if one.side == PARTY and one.id in seen
    }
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


def match_numbers(step: Step, earlier: Knowledge) -> None:
    """Where the players' numbers differ from the GM's, it renames the creatures or tells the GM."""
    encounter = step.encounter
    if encounter.options.renumber and not encounter.pending:
        _renumber(step)
    elif len(encounter.knowledge.labels) > len(earlier.labels):
        _warn_of_numbers(step, earlier)


def _known_otherwise(encounter: Encounter) -> dict[int, str]:
    """The players' labels, where they differ from the GM's names."""
    labels = encounter.knowledge.labels
    named = ((one, labels.get(one.id, one.name)) for one in encounter.creatures.values())
    return {one.id: label for one, label in named if label not in (one.name, f"{one.name} 1")}


def _warn_of_numbers(step: Step, earlier: Knowledge) -> None:
    everyone, labels = step.encounter.creatures, _known_otherwise(step.encounter)
    if new := [(everyone[one], label) for one, label in labels.items() if one not in earlier.labels]:
        step.emit(KnownByOtherNumbers(new))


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
    step.emit(Renumbered([(everyone[identity], name) for identity, name in names.items()]))
