"""The attacks, special abilities and spells of a stat block, in their groups."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.spell import Spell
from ambuscade.rules.combat.using.repertoire import actions_of, spells_of
from ambuscade.rules.combat.using.uses import Left, slots_left, uses_left
from ambuscade.rules.effects.bearing import feature_named
from ambuscade.rules.effects.spellbook import spell_named
from ambuscade.rules.layout import InRows, Rows
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.creature.action_words import consequences, figures_of
from ambuscade.views.printed.attacks import leads_with, printed_attack

AT_WILL = "At will"


class Usable(NamedTuple):
    """It has either an `action` or a `spell`, or it is only a name."""

    name: str
    figures: str = ""
    text: str = ""
    reasons: str = ""
    is_changed: bool = False
    uses: Left | None = None
    action: Action | None = None
    spell: Spell | None = None
    is_routine: bool = False


class Group(NamedTuple):
    """Those that are `brief` share a line. `title` stands above the first of several groups."""

    label: str
    usables: tuple[Usable, ...]
    is_brief: bool = False
    slots: Left | None = None
    title: str = ""


def groups_of(scene: Encounter, creature: Creature, rows: Rows) -> list[Group]:
    if rows.shows in ("innate", "spells"):
        groups = list((_innate if rows.shows == "innate" else _spells)(scene, creature))
        level = creature.sheet.caster_level
        title = rows.label + (f" (CL {_ordinal(level)})" if level else "")
        return [first._replace(title=title) for first in groups[:1]] + groups[1:]
    actions = [one for one in actions_of(scene, creature) if _place_of(scene, creature, one) == rows.shows]
    # A full attack comes before the single ones.
    usables = tuple(_usable(scene, creature, one, rows.shows) for one in sorted(actions, key=lambda one: not one.makes))
    return [Group(rows.label, usables, is_brief=rows.shows == "options")] if usables else []


def _place_of(scene: Encounter, creature: Creature, action: Action) -> InRows | None:
    """Regeneration and its like stand beside the hit points."""
    lines = (line for part in rules_of(scene).vocabulary.stat_block for line in part.lines)
    if any(isinstance(line, Rows) and not set(line.ids).isdisjoint(action.tags) for line in lines):
        return "options"
    if action.kind == "trait":
        return None if action.trigger and action.heal else "traits"
    lead = leads_with(scene, creature, action)
    if not lead.is_attack or lead.area or action.kind not in ("action", "full-round"):
        return "special"
    return "ranged" if lead.span.melee is None else "melee"


def _usable(scene: Encounter, creature: Creature, action: Action, place: InRows) -> Usable:
    uses = uses_left(scene, creature).get(action.shares or action.name)
    feature = action.gives or next((one.gives for one in action.effects if one.on_self), None)
    feature = feature or (feature_named(scene, action.name) if place in ("traits", "options") else None)
    text = action.summary or action.text * (action.text != action.makes) or (feature.description if feature else "")
    if place in ("melee", "ranged"):
        attack = printed_attack(scene, creature, action)
        saves = [
            f"{rider.name or 'then'}: {', '.join(consequences(scene, creature, rider))}"
            for rider in action.riders
            if rider.save or rider.when
        ]
        own = list(consequences(scene, creature, action))[-1:] if action.save else []
        notes = (action.reach * (place == "ranged" and not action.makes), *own, *saves, text)
        text = "; ".join(filter(None, notes))
        return Usable(action.name, attack.figures, text, *attack[1:], uses, action, is_routine=bool(action.makes))
    kind = "" if action.kind in ("action", "trait") else rules_of(scene).vocabulary.action_kinds.get(action.kind, "")
    after = action.after and f"after {action.after.lower()}"
    figures = " · ".join(filter(None, (kind.lower(), after, figures_of(scene, creature, action))))
    return Usable(action.name, figures, text, uses=uses, action=action)


def _spell(creature: Creature, spell: Spell, uses: Left | None = None) -> Usable:
    action = spell.as_cast(creature.sheet)
    has_save = action.save or any(rider.save for rider in action.riders) or "Will" in spell.text
    return Usable(spell.name, f"DC {action.dc}" if has_save else "", spell.text, uses=uses, spell=spell)


def _innate(scene: Encounter, creature: Creature) -> Iterator[Group]:
    sheet, uses = creature.sheet, uses_left(scene, creature)
    known = {spell.innate_name(sheet): spell for spell in spells_of(scene, creature)}
    by_uses: dict[str, list[Usable]] = {}
    for name, innate in sheet.innate.items():
        usable = _spell(creature, known[name], uses.get(name)) if name in known else Usable(name, uses=uses.get(name))
        by_uses.setdefault(innate.uses.capitalize().replace("/Day", "/day") or AT_WILL, []).append(usable)
    return (Group(label, tuple(usables), is_brief=True) for label, usables in by_uses.items())


def _spells(scene: Encounter, creature: Creature) -> Iterator[Group]:
    """The highest level comes first."""
    sheet, slots = creature.sheet, slots_left(creature)
    by_level: dict[int, list[Usable]] = {level: [] for level, left in slots.items() if left.most}
    unknown = []
    for name in sheet.spells:
        if spell := spell_named(scene, name):
            by_level.setdefault(spell.level_for(sheet), []).append(_spell(creature, spell))
        else:
            unknown.append(Usable(name))
    for level, usables in sorted(by_level.items(), reverse=True):
        yield Group(_ordinal(level) if level else "0", tuple(usables), True, slots.get(level))
    if unknown:
        yield Group("Other", tuple(unknown), is_brief=True)


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
