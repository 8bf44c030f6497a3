"""What a caster's own traits do to a spell's rows: Empowered Evocation, Sculpt Spells and the like."""

from collections.abc import Sequence

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.result import Note, Part, Row
from ambuscade.model.rolls import Term
from ambuscade.model.spell import Caster
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.spellbook import spell_named

_DISCIPLES_BONUS = 2


def with_caster_traits(encounter: Encounter, caster: Creature, row: Row) -> Row:
    action, special = row.action, bearing_on(encounter, caster).special
    spell = spell_named(encounter, action.name) if special else None
    if not spell:
        return row
    is_evocation, target = spell.school.casefold() == "evocation", encounter.creatures[row.target]
    if (giver := special.get("empowered-evocation")) and is_evocation and row.parts:
        # Of several rays, only the first that hits has it.
        added = Part(str(Caster.of(caster.sheet).modifier), row.parts[0].type, giver.name, once_a_turn=True)
        row = replace(row, parts=(*row.parts, added))
    if (giver := special.get("disciple-of-life")) and action.heal and action.cast_at and not action.raises_maximum:
        row = replace(row, more_healing=(Term(giver.name, _DISCIPLES_BONUS + action.cast_at),))
    is_friend = target.side == caster.side and target.id != caster.id
    if (giver := special.get("sculpt-spells")) and is_evocation and action.area and action.save and is_friend:
        row = replace(row, spared=row.spared or Note("sculpted", giver.name))
    if not spell.level and row.parts:
        halves = {"on_save": "half"} if "cantrips-half-on-a-save" in special else {}
        grazes = {"half_on_miss": True} if "cantrips-half-on-a-miss" in special else {}
        row = replace(row, action=action.model_copy(update=halves | grazes)) if halves or grazes else row
    return row


def within_the_sculpting(rows: Sequence[Row]) -> list[Row]:
    """Only 1 + the spell's level can be spared."""
    sculpted = [row for row in rows if row.spared and row.spared.kind == "sculpted"]
    too_many = sculpted[1 + sculpted[0].action.cast_at :] if sculpted else []
    return [replace(row, spared=None) if row in too_many else row for row in rows]
