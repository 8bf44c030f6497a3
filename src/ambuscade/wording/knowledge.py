"""What the GM reads of the players' own names for foes."""

from ambuscade.model.words import listed
from ambuscade.rules.knowledge import events as ev
from ambuscade.wording.phrasebook import ruling


def _other_numbers(e: ev.KnownByOtherNumbers) -> str:
    known_as = listed(f"{creature.name} as “{label}”" for creature, label in e.labels)
    return f"The players number foes as they see them, and know your {known_as}."


def _renumbered(e: ev.Renumbered) -> str:
    return f"To match the players' numbers, {listed(f'{one.name} becomes {name}' for one, name in e.names)}."


ruling(ev.KnownByOtherNumbers, _other_numbers)
ruling(ev.Renumbered, _renumbered)
