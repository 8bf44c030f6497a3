"""What a creature has to use: its actions, its spells, and the steps of a Multiattack."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.action import Action, Trigger
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.options import RulesId
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Spell
from ambuscade.model.words import folded, listed, slug
from ambuscade.rules.combat.using.uses import has_use_left, lowest_slot, uses_left
from ambuscade.rules.effects.bearing import sheet_actions
from ambuscade.rules.effects.spellbook import spell_in
from ambuscade.rules.ruleset import rules_of


class Casting(NamedTuple):
    """A spell as one creature would cast it now. It is paid for with the `slot`, or with a use of `innate`."""

    spell: Spell
    action: Action
    slot: int | None = None
    innate: str | None = None
    is_paid_for: bool = True


def actions_of(encounter: Encounter, creature: Creature) -> tuple[Action, ...]:
    """Its own, its class features', those that anyone has, and the spells that it may use again."""
    own = (*sheet_actions(encounter, creature), *rules_of(encounter).combat.ways_to_attack(encounter, creature))
    return (*own, *(effect.repeats for effect in creature.effects if effect.repeats)) if creature.effects else own


def action_named(encounter: Encounter, creature: Creature, name: str, kind: str = "action") -> Action:
    """Of two with one name, it is the one of this kind."""
    actions = sorted(actions_of(encounter, creature), key=lambda action: (action.kind != kind, action.kind == "trait"))
    found = [action for action in actions if folded(action.name) == folded(name)] or [
        action for action in actions if folded(action.name).startswith(folded(name))
    ]
    if not found:
        choices = listed((action.name for action in actions if action.kind != "trait"), "or")
        advice = f" Try {choices}, and name any target after `on`." if choices else ""
        raise OpenRefusal(f"{creature.name} has no action `{name}`.{advice}")
    return found[0]


def rolled_for(creature: Creature, legendary: Action) -> Action | None:
    """A legendary action that is only a name may hold the name of one with dice: Tail Attack is the Tail."""
    named = (one for one in creature.sheet.actions if f"-{slug(one.name)}-" in f"-{slug(legendary.name)}-")
    return next((one for one in (legendary, *named) if not one.is_bare), None)


def attacks_in_an_action(encounter: Encounter, creature: Creature) -> int:
    """How many single attacks it may make for one action."""
    actions = sheet_actions(encounter, creature)
    others = {action.name for action in actions if not action.is_attack}
    routines = [routine for action in actions if action.kind == "action" for routine in action.routines]
    return max((1, *(sum(step.times for step in routine if step.names[0] not in others) for routine in routines)))


def first_attack_made(encounter: Encounter, creature: Creature, action: Action) -> str | None:
    """The weapon of a single attack that it can still make into this full attack, by giving up its move."""
    turn = encounter.turn
    if not (turn and turn.attacking and turn.creature == creature.id and not turn.actions):
        return None
    if action.kind != "full-round" or not {"charge", "rapid-shot"}.isdisjoint(action.tags):
        return None
    names = {folded(name).removesuffix("s") for one in action.routines for step in one for name in step.names}
    used = (name for user, name in turn.used if user == creature.id and folded(name).removesuffix("s") in names)
    return next(used, None) if rules_of(encounter).economy.pay(encounter, creature, turn, "move") else None


def spells_of(encounter: Encounter, creature: Creature) -> tuple[Spell, ...]:
    """Those on its sheet that the product knows, by level."""
    return _spells(encounter.rules, creature.sheet)


@cached(1024)
def _spells(rules: RulesId, sheet: Sheet) -> tuple[Spell, ...]:
    found = {spell.name: spell for name in (*sheet.spells, *sheet.innate) if (spell := spell_in(rules, name))}
    return tuple(sorted(found.values(), key=lambda spell: (spell.level, spell.name)))


def casting_of(
    encounter: Encounter, creature: Creature, spell: Spell, level: int | None = None, choice: str = ""
) -> Casting:
    """An innate use goes first, and then the lowest slot that will do. A sheet with no slots has none counted."""
    sheet, lowest = creature.sheet, spell.level_for(creature.sheet)
    innate = spell.innate_name(sheet)
    if innate and level in (None, sheet.innate[innate].level or lowest):
        left = uses_left(encounter, creature).get(innate)
        if not left or left.left or not lowest_slot(creature, lowest):
            action = _cast(spell, sheet, sheet.innate[innate].level or lowest, choice)
            return Casting(spell, action, innate=innate, is_paid_for=not left or left.left > 0)
    if not lowest or not sheet.slots:
        return Casting(spell, _cast(spell, sheet, level or lowest, choice))
    slot = level or lowest_slot(creature, lowest) or lowest
    return Casting(spell, _cast(spell, sheet, slot, choice), slot, is_paid_for=lowest_slot(creature, slot) == slot)


@cached(2048)
def _cast(spell: Spell, sheet: Sheet, level: int, choice: str) -> Action:
    return spell.as_cast(sheet, level, choice)


def reactions_to(encounter: Encounter, creature: Creature, trigger: Trigger) -> list[Action]:
    """Its actions and spells that this sets off, and that it has the uses or a slot for."""
    own = [one for one in sheet_actions(encounter, creature) if one.kind == "reaction" and one.trigger == trigger]
    spells = [spell for spell in spells_of(encounter, creature) if spell.action.trigger == trigger]
    castings = (casting_of(encounter, creature, spell) for spell in spells)
    return [
        *(action for action in own if has_use_left(encounter, creature, action)),
        *(casting.action for casting in castings if casting.is_paid_for),
        *(
            spell.as_cast(creature.sheet)
            for through, spell in spells_in_reactions(encounter, creature)
            if spell.action.trigger == trigger and has_use_left(encounter, creature, through)
        ),
    ]


def spells_in_reactions(encounter: Encounter, creature: Creature) -> Iterator[tuple[Action, Spell]]:
    """The spells that a reaction of its own casts, as Protective Magic casts Shield."""
    for action in sheet_actions(encounter, creature):
        if action.kind == "reaction" and action.makes:
            names = (name for routine in action.routines for step in routine for name in step.names)
            yield from ((action, spell) for name in names if (spell := spell_in(encounter.rules, name)))
