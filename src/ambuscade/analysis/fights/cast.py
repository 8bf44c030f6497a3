"""Who takes part in a rehearsed fight, and who stands in for a character that the sheet says too little about."""

from typing import NamedTuple

from ambuscade.content.characters import LEVELS, ROLES, stand_in
from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import listed
from ambuscade.rules.combat.using.repertoire import actions_of, spells_of

# These decide who is surprised, so they stay the character's own.
_OWN_FIGURES = ("name", "initiative", "stealth", "perception", "passive_perception", "speed", "darkvision")
NAMED = 6


class Cast(NamedTuple):
    """`notes` name those who were stood in for, or left out."""

    encounter: Encounter
    notes: tuple[str, ...]


def is_foe(creature: Creature) -> bool:
    return creature.side not in (PARTY, NEUTRAL)


def can_attack(encounter: Encounter, creature: Creature) -> bool:
    actions = (*actions_of(encounter, creature), *(spell.action for spell in spells_of(encounter, creature)))
    return any(action.is_harmful for action in actions)


def cast_of(encounter: Encounter) -> Cast:
    """Raises `Refusal` unless both sides have somebody who can fight."""
    characters = [one for one in encounter.sides.get(PARTY, ()) if one.is_player]
    creatures, notes = dict(encounter.creatures), []
    for index, character in enumerate(characters):
        if found := _stood_in_for(encounter, character, characters, index):
            creatures[character.id] = replace(character, sheet=found[0])
            notes.append(found[1])
    fighters = [creatures[one.id] for one in encounter.living if one.side != NEUTRAL]
    untracked = [one for one in fighters if one.max_hp is None]
    fighters = [one for one in fighters if one.max_hp is not None]
    gaps = {
        "Left out, with no hit points": untracked,
        "Listed with no attack, and so harmless here": [one for one in fighters if not can_attack(encounter, one)],
        "Listed with no AC, and so hit by nearly every attack": [one for one in fighters if one.sheet.ac is None],
    }
    notes += [f"{gap}: {listed((one.name for one in some), most=NAMED)}." for gap, some in gaps.items() if some]
    standing = [one for one in fighters if not one.is_fallen]
    if not any(one.side == PARTY for one in standing):
        raise Refusal("Nobody of the party is here and on their feet. Add the party, or borrow a ready-made one.")
    if not any(map(is_foe, standing)):
        advice = "Give the foes hit points and an attack" if any(map(is_foe, untracked)) else "Add some foes"
        raise Refusal(f"There is nobody to fight. {advice} first.")
    creatures |= {one.id: replace(one, reserve=True) for one in untracked}
    return Cast(replace(encounter, creatures=creatures), tuple(notes))


def _stood_in_for(
    encounter: Encounter, character: Creature, party: list[Creature], index: int
) -> tuple[Sheet, str] | None:
    """Its sheet with the gaps filled from the ready-made character that is most like it, and a note that says so."""
    own, is_armed = character.sheet, can_attack(encounter, character)
    if is_armed and own.hp is not None and own.ac is not None:
        return None
    known = [one.sheet.level for one in party if one.sheet.level]
    level = own.level or (round(sum(known) / len(known)) if known else None)
    levels = (level,) if level else LEVELS if own.hp else LEVELS[:1]
    # Characters with no figures at all are given one role each.
    roles = [ROLES[(index + offset) % len(ROLES)] for offset in range(len(ROLES))]
    choices = [(role, sheet) for each in levels for role in roles if (sheet := stand_in(each, encounter.rules, role))]
    if not choices:
        return None
    role, ready = min(choices, key=lambda choice: _unlikeness(own, choice[1]))
    given = {"hp": own.hp or ready.hp, "ac": ready.ac if own.ac is None else own.ac}
    who = f"a ready-made level {ready.level} {role}"
    if is_armed:
        lacks = listed(word for word, figure in (("hit points", own.hp), ("AC", own.ac)) if figure is None)
        return own.model_copy(update=given), f"{character.name} has no {lacks}, and borrows from {who}."
    kept = given | {field: getattr(own, field) for field in _OWN_FIGURES}
    # In Pathfinder, the other armour classes belong to the AC that they came with.
    armour = ("touch_ac", "flat_footed_ac", "ac_parts") if own.ac is not None else ()
    features = tuple(dict.fromkeys((*own.features, *ready.features)))
    sheet = ready.model_copy(update=kept | {field: getattr(own, field) for field in armour} | {"features": features})
    return sheet, f"{character.name} has no attacks, and fights as {who}."


def _unlikeness(own: Sheet, ready: Sheet) -> float:
    """Roughly in points of AC."""
    apart: float = abs(own.ac - (ready.ac or 0)) if own.ac is not None else 0
    apart += 10 * abs(own.hp / (ready.hp or 1) - 1) if own.hp else 0
    apart += abs(own.stealth - ready.stealth) / 2 if own.stealth else 0
    return apart - 5 * len(set(own.features) & set(ready.features))
