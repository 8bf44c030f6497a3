"""Effects that the GM names: a condition, a spell, a trait, or only a reminder."""

from collections.abc import Iterator
from difflib import get_close_matches

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.damage import read_damage, written
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import listed, slug
from ambuscade.rules.dice.checks import roll_dice
from ambuscade.rules.effects.bearing import bearing_on, meaning_of
from ambuscade.rules.effects.concentration import is_named_for
from ambuscade.rules.effects.durations import apply_effect, end_concentration, end_effects
from ambuscade.rules.effects.events import ImmuneToEffect, OnlyAReminder
from ambuscade.rules.effects.features import EFFECTS
from ambuscade.rules.effects.spellbook import spell_as_cast, spell_named
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

STATES = {
    "surprised": ("`set WHO surprised true`", "`set WHO surprised false`"),
    "flat-footed": ("`set WHO flat_footed true`", "`set WHO flat_footed false`"),
    "asleep": ("`set WHO asleep natural` or `set WHO asleep magical`", "`set WHO asleep false`"),
    "hidden": ("`sneak` or `hide`", "`reveal`"),
    "dead": ("`set WHO dead true`", "`set WHO dead false`"),
    "dying": ("`damage`", "`heal`, or `set WHO stable true`"),
    "unconscious": ("`damage` with `knockout`", "`heal`, or `set WHO asleep false`"),
}
"""What looks like an effect but is not kept as one, with the commands that begin and end it."""


def known_labels(encounter: Encounter) -> list[str]:
    return sorted({*rules_of(encounter).conditions, *EFFECTS, *encounter.features})


def effects_named(encounter: Encounter, sheet: Sheet, label: str) -> tuple[ActiveEffect, ...]:
    """What that name puts on a creature with this sheet, lasting until it is cleared."""
    key, rules = slug(label), rules_of(encounter)
    name, _, level = key.rpartition("-")
    if level.isdigit() and (levels := rules.combat.levels.get(name)):
        return (ActiveEffect(name, level=max(1, min(int(level), len(levels)))),)
    condition, _, amount = label.strip().casefold().partition(" ")
    if usual := rules.combat.ongoing.get(condition):
        damage = written(read_damage(amount or usual.dice, usual.type))
        return (ActiveEffect(condition, rule=Effect(name=condition, damage=damage, repeat_save="end")),)
    own = [one for one in (*sheet.actions, *rules.combat.class_actions(sheet)) if slug(one.name) == key]
    found = [effect for action in own[:1] for effect in action.effects if effect.on_self or action.span.on_self]
    if not found and key not in (*rules.conditions, *EFFECTS, *encounter.features):
        found = list(_lasting(spell_as_cast(encounter.rules, sheet, label)))
    if found and key not in encounter.features:
        return tuple(ActiveEffect(label, rule=one.model_copy(update={"repeat_save": "end"})) for one in found)
    return (ActiveEffect(key if meaning_of(encounter, key) else label),)


def _lasting(action: Action | None) -> Iterator[Effect]:
    """What a spell puts on its target, or on its caster if that is all."""
    every = (*action.effects, *(one for rider in action.riders for one in rider.effects)) if action else ()
    effects = [effect for effect in every if not effect.if_saved]
    yield from [effect for effect in effects if not effect.on_self] or effects


def put_on(step: Step, creature: Creature, timing: ActiveEffect) -> None:
    """`timing` has the label as it was typed, how long it lasts, and its source if one was named."""
    encounter = step.encounter
    holders: list[int | None] = [one.id for one in _holders(encounter, timing)]
    for named in effects_named(encounter, creature.sheet, timing.label):
        level = roll_dice(step, None, named.rule.level).total if named.rule and named.rule.level else named.level
        effect = replace(timing, label=named.label, rule=named.rule, level=level)
        for source in holders or [timing.source]:
            apply_effect(step, creature, replace(effect, source=source, concentration=bool(holders)))
    if slug(timing.label) in bearing_on(encounter, creature).condition_immunities:
        step.emit(ImmuneToEffect(creature, timing.label))


def _holders(encounter: Encounter, effect: ActiveEffect) -> list[Creature]:
    """Whose concentration an effect is meant to hang on. Where that is unclear, it lasts while any of theirs does."""
    casters = [one for one in encounter.living if one.concentration and effect.source in (None, one.id)]
    acting = [one for one in casters if one is encounter.current or effect.source]
    named = [one for one in casters if is_named_for(effect.label, one.concentration or "")]
    bringing = [one for one in acting if one in named or _brings(encounter, one, effect.label)]
    return bringing or named


def _brings(encounter: Encounter, caster: Creature, label: str) -> bool:
    spell = spell_as_cast(encounter.rules, caster.sheet, caster.concentration or "")
    return any(slug(effect.name) == slug(label) for effect in _lasting(spell))


def remark_on(step: Step, label: str) -> None:
    """Warns of a label that changes no rule, if it looks like a slip."""
    encounter, key = step.encounter, slug(label)
    if not meaning_of(encounter, key) and not spell_named(encounter, label):
        meant = [key] if key in STATES else get_close_matches(key, known_labels(encounter), n=1, cutoff=0.7)
        if meant and not key.startswith(f"{meant[0]}-"):
            step.emit(OnlyAReminder(label, meant[0]))


def clear_effect(step: Step, creatures: list[Creature], label: str) -> None:
    wanted = slug(label)
    found = False
    for creature in creatures:
        if creature.concentration and wanted in ("concentrating", "concentration", slug(creature.concentration)):
            found = True
            end_concentration(step, creature, "cleared")
        found |= end_effects(step, creature, lambda one: wanted in (*one.names, slug(one.origin)), "cleared")
    if not found:
        labels = dict.fromkeys(effect.label for creature in creatures for effect in creature.effects)
        advice = f" You can clear {listed(labels, 'or')}." if labels else ""
        if wanted in STATES:
            advice = f" To end that state, use {STATES[wanted][1]}."
        raise Refusal(f"`{label}` is not on {listed((one.name for one in creatures), 'or')}.{advice}")
