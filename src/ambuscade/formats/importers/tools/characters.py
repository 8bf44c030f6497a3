"""What follows from a 5e character's classes: its slots, and the features that the rules run."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.prose.text import Fields
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import slug
from ambuscade.rulesets.dnd5e.class_features import ClassFeatures

# The rules work these out from the level, by the class that grants each.
_CLASS_OF = {
    **dict.fromkeys(("rage", "reckless-attack", "danger-sense"), "barbarian"),
    **dict.fromkeys(("second-wind", "action-surge", "improved-critical"), "fighter"),
    **dict.fromkeys(("sneak-attack", "uncanny-dodge", "evasion"), "rogue"),
    **{"bardic-inspiration": "bard", "divine-smite": "paladin", "extra-attack": "", "relentless": ""},
}
_SAME = {"relentless-endurance": "relentless", "paladins-smite": "divine-smite"}
_SHARES = {"full": 1, "half": 2, "artificer": 2, "third": 3}
# For each level of spell, the caster levels at which a slot is gained.
_SLOTS_AT = (
    (1, 1, 2, 3),
    (3, 3, 4),
    (5, 5, 6),
    (7, 8, 9),
    (9, 10, 18),
    (11, 19),
    (13, 20),
    (15,),
    (17,),
)
_PACT_SLOTS_AT = (1, 2, 11, 17)


class Class(NamedTuple):
    """`progression` is `full`, `half`, `artificer`, `third`, `pact`, or anything else for no slots."""

    name: str
    level: int
    progression: str = ""


def slots_of(classes: Iterable[Class], revised: bool, draft: Draft) -> Fields:
    """A sheet's `slots` and `slots_return`. `revised` is for 2024."""
    classes = list(classes)
    casters = [one for one in classes if one.progression in _SHARES]
    level = sum(_caster_level(one, alone=len(casters) == 1, revised=revised) for one in casters)
    slots = {spell: count for spell, at in enumerate(_SLOTS_AT, 1) if (count := sum(level >= one for one in at))}
    if (pact := sum(one.level for one in classes if one.progression == "pact")) <= 0:
        return {"slots": slots}
    if slots:
        draft.assumed.append("its pact slots are counted with the others, and come back with a long rest")
    spell, returns = min((pact + 1) // 2, 5), "long" if slots else "short"
    slots[spell] = slots.get(spell, 0) + sum(pact >= one for one in _PACT_SLOTS_AT)
    return {"slots": slots, "slots_return": returns}


def _caster_level(taken: Class, alone: bool, revised: bool) -> int:
    share = _SHARES[taken.progression]
    always_up = taken.progression == "artificer" or (revised and share == 2)
    return math.ceil(taken.level / share) if always_up or (alone and taken.level >= share) else taken.level // share


def set_character_actions(
    draft: Draft, actions: list[Fields], features: Iterable[str], classes: list[Class], revised: bool
) -> None:
    """A class feature that the rules run keeps only its text, so that the rules' own figures stand."""
    ids = [_id_of(action["name"]) for action in actions]
    kept = [
        {"name": action["name"], "kind": "trait", "text": action["text"]} if id_ in _CLASS_OF else action
        for action, id_ in zip(actions, ids, strict=True)
    ]
    levels = {one.name: one.level for one in classes}
    for index, id_ in enumerate(ids):
        # The rules go by the whole level, which is too high for one of several classes.
        if len(classes) > 1 and (level := levels.get(_CLASS_OF.get(id_, ""))):
            sheet = Sheet.of({"name": "Anyone", "level": level, "features": [id_], "cha": draft.figures["charisma"]})
            for action in ClassFeatures(revised)(sheet):
                kept[index] = action.model_dump(exclude_defaults=True) | {
                    "kind": action.kind,
                    "text": kept[index]["text"],
                }
    draft.set_actions(kept, features=[*features, *(id_ for id_ in ids if id_ in _CLASS_OF)])


def _id_of(name: str) -> str:
    id_ = slug(name.partition("(")[0])
    return _SAME.get(id_, id_)
