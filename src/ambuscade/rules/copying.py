"""`dataclasses.replace`, for the values that every step copies many times over. It skips `__init__`."""

from typing import Any

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter

_ENCOUNTER_FIELDS = frozenset(Encounter.__dataclass_fields__)
_FROM_CREATURES = ("present", "living", "sides")
_MEMO_FROM = {"ground": {"map", "fixtures", "rules"}, "light": {"map", "fixtures", "rules", "light", "creatures"}}


def creature_with(creature: Creature, changes: dict[str, Any]) -> Creature:
    assert changes.keys() <= vars(creature).keys(), changes.keys()
    copy = object.__new__(Creature)
    copy.__dict__.update(creature.__dict__, **changes)
    return copy


def encounter_with(encounter: Encounter, changes: dict[str, Any]) -> Encounter:
    """What the encounter has cached is kept, where the changes cannot have touched it."""
    assert changes.keys() <= _ENCOUNTER_FIELDS, changes.keys()
    copy = object.__new__(Encounter)
    fields = encounter.__dict__ | changes
    if "creatures" in changes:
        for cached in _FROM_CREATURES:
            fields.pop(cached, None)
    if "order" in changes:
        fields.pop("places", None)
    memo = fields.get("memo", ())
    fields["memo"] = {key: memo[key] for key, bases in _MEMO_FROM.items() if key in memo and bases.isdisjoint(changes)}
    object.__setattr__(copy, "__dict__", fields)
    return copy
