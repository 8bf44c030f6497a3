"""Putting effects on creatures, how long they last, and ending them."""

from collections.abc import Callable

from ambuscade.model import limits
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.effects import Edge, Ending
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.modifiers import Figure
from ambuscade.model.records import replace
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import slug
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.events import ConcentrationEnded, EffectBegan, EffectEnded, End, SaveOffered
from ambuscade.rules.effects.figures import score_change, tally
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step


def apply_effect(step: Step, creature: Creature, effect: ActiveEffect) -> None:
    """Two of one label count once, and end apart. A condition with levels goes up by this one's."""
    creature = step.now(creature)
    same = [other for other in creature.effects if slug(other.label) == slug(effect.label)]
    is_rolled_apart = effect.rule and effect.rule.level and effect.anchor
    if same and not is_rolled_apart and (levels := rules_of(step.encounter).combat.levels.get(slug(effect.label))):
        effect = replace(effect, level=min(len(levels), effect.level + max(other.level for other in same)))
        kept = [other for other in creature.effects if other not in same]
    else:
        kept = [other for other in creature.effects if not _outlasts(effect, other)]
    if len(kept) >= limits.EFFECTS:
        raise Refusal(f"{creature.name} has {limits.EFFECTS} effects, which is the limit. Clear one first.")
    set_effects(step, creature, (*kept, *([] if any(_outlasts(other, effect) for other in kept) else [effect])))
    everyone = step.encounter.creatures
    step.emit(EffectBegan(creature, effect, everyone.get(effect.anchored_to or 0), everyone.get(effect.source or 0)))


def level_of(creature: Creature, label: str) -> int:
    return max((effect.level for effect in creature.effects if slug(effect.label) == label), default=0)


def add_levels(step: Step, creature: Creature, label: str, levels: int) -> None:
    """Without a word, for a caller that reports it. `levels` may be negative."""
    creature = step.now(creature)
    level = level_of(creature, label) + levels
    others = (effect for effect in creature.effects if slug(effect.label) != label)
    set_effects(step, creature, (*others, *[ActiveEffect(label, level=level)] * (level > 0)))


def _outlasts(effect: ActiveEffect, other: ActiveEffect) -> bool:
    return effect.turns >= other.turns and replace(effect, turns=other.turns) == other


def set_effects(step: Step, creature: Creature, effects: tuple[ActiveEffect, ...]) -> None:
    """Hit points go up with their maximum. The rule set says how far they come down with it."""
    creature, encounter = step.change(creature, effects=effects), step.encounter
    health, usual, follows = creature.health, creature.sheet.hp, rules_of(encounter).combat.hit_points_follow_maximum
    borne = bearing_on(encounter, creature).modifiers
    if usual is None or not (health.max_hp_bonus or "max-hp" in borne or (follows and "score" in borne)):
        return
    bonus = tally(encounter, creature, "max-hp", usual).total - usual
    if follows:
        bonus += creature.sheet.hit_dice_count * sum(term.amount for term in score_change(encounter, creature, "con"))
        step.change_health(creature, max_hp_bonus=max(bonus, 1 - usual))
        return
    lost = health.max_hp_bonus - bonus
    # Being rid of a penalty heals nothing.
    regained = min(bonus, 0) - min(health.max_hp_bonus, 0)
    step.change_health(creature, max_hp_bonus=bonus, wounds=max(0, health.wounds - max(0, lost) + max(0, regained)))


def lower_level(step: Step, creature: Creature, label: str) -> None:
    """What a rest does to a condition with levels."""
    end_effects(step, creature, lambda effect: effect.label == label and effect.level == 1, "rest")
    effects = step.now(creature).effects
    if any(effect.label == label for effect in effects):
        set_effects(step, creature, tuple(replace(e, level=e.level - 1) if e.label == label else e for e in effects))


def until_turn(effect: ActiveEffect, creature: Creature, edge: Edge) -> ActiveEffect:
    return replace(effect, anchor=str(creature.id), edge=edge, turns=1)


def for_this_turn(encounter: Encounter, effect: ActiveEffect, bearer: Creature) -> ActiveEffect:
    return replace(effect, anchor=encounter.turn.key if encounter.turn else str(bearer.id), edge="end", turns=0)


def for_rounds(encounter: Encounter, effect: ActiveEffect, bearer: Creature, rounds: int) -> ActiveEffect:
    """Counted from the creature whose turn it is; before there are turns, from the bearer's."""
    owner = encounter.turn.creature if encounter.turn else bearer.id
    lair = encounter.turn is not None and encounter.turn.key.endswith(":lair")
    return replace(effect, anchor=f"{owner}:lair" if lair else str(owner), turns=rounds, in_rounds=True)


def end_effects(step: Step, creature: Creature, ends: Callable[[ActiveEffect], bool], why: End) -> bool:
    effects = step.now(creature).effects
    ended = [effect for effect in effects if ends(effect)]
    if not ended:
        return False
    kept = tuple(effect for effect in effects if effect not in ended)
    set_effects(step, creature, kept)
    moot = {save_against(creature, one) for one in ended} - {save_against(creature, one) for one in kept}
    step.set(prompts=tuple(prompt for prompt in step.encounter.prompts if prompt not in moot))
    for effect in {one.label: one for one in ended}.values():
        if all(other.label != effect.label for other in kept):
            step.emit(EffectEnded(creature, effect, why))
            if (
                effect.rule
                and effect.rule.leaves
                and step.encounter.in_combat
                and why not in ("cleared", "turns-ended")
            ):
                apply_effect(step, creature, until_turn(ActiveEffect(effect.rule.leaves), creature, "end"))
    for effect in ended if why in ("time", "attack", "cast", "used", "saved") else ():
        caster = step.encounter.creatures.get(effect.source or 0)
        if caster and effect.concentration and (effect.is_casting or is_spent(step.encounter, caster)):
            end_concentration(step, caster, why)
    return True


def is_spent(encounter: Encounter, caster: Creature) -> bool:
    """Whether nothing is left of the spell that it concentrates on."""
    held = (effect for one in encounter.creatures.values() for effect in one.effects if is_held_by(effect, caster.id))
    has_zone = any(zone.concentration and zone.caster == caster.id for zone in encounter.fixtures.zones)
    return not has_zone and all(effect.is_casting and not effect.repeats for effect in held)


def end_concentration(step: Step, creature: Creature, why: End) -> None:
    label = step.now(creature).concentration
    if not label:
        return
    step.change(creature, concentration=None)
    step.withdraw(creature, "concentration")
    step.emit(ConcentrationEnded(creature, label, why))
    for bearer in step.encounter.creatures.values():
        if bearer.effects:
            end_effects(step, bearer, lambda effect: is_held_by(effect, creature.id), "concentration")
    result = step.encounter.result
    if any(row.source == creature.id and row.action.concentration for row in result.rows):
        # What has not landed yet can no longer last.
        rows = (
            replace(row, action=row.action.model_copy(update={"effects": (), "concentration": False}), effects=())
            if row.source == creature.id and row.action.concentration
            else row
            for row in result.rows
        )
        step.set(result=replace(result, rows=tuple(rows)))


def is_held_by(effect: ActiveEffect, caster: int) -> bool:
    return effect.concentration and effect.source == caster


def end_on(step: Step, creature: Creature, ending: Ending) -> bool:
    """Ends the effects that say that this ends them."""
    return end_effects(step, creature, lambda effect: bool(effect.rule and ending in effect.rule.ends_on), ending)


def use_up(step: Step, creature: Creature, on: Figure, names: tuple[str, ...] | None = None) -> None:
    """Ends the effects that were good for one roll: all that bear on it, or those of these names."""
    if step.now(creature).effects:
        given = bearing_on(step.encounter, step.now(creature)).modifiers.get(on, ())
        spent = [
            giver.effect
            for giver, modifier in given
            if modifier.once and (not modifier.optional if names is None else giver.name in names)
        ]
        end_effects(step, creature, lambda effect: effect in spent, "used")


def anchors(encounter: Encounter) -> set[str]:
    """The keys of the places that some effect is timed to."""
    return {effect.anchor for one in encounter.creatures.values() for effect in one.effects if effect.anchor}


def _is_timed_to(effect: ActiveEffect, key: str) -> bool:
    """A second turn in one round is a creature's next turn, but it is not another round."""
    return effect.anchor == key or (not effect.in_rounds and f"{effect.anchor}:second" == key)


def _bearers(encounter: Encounter, key: str) -> list[Creature]:
    return [
        one for one in encounter.creatures.values() if one.effects and any(_is_timed_to(e, key) for e in one.effects)
    ]


def _end_due(step: Step, creature: Creature, key: str, edge: Edge) -> None:
    end_effects(step, creature, lambda e: _is_timed_to(e, key) and e.edge == edge and not e.turns, "time")


def tick_turn_start(step: Step, key: str) -> None:
    for creature in _bearers(step.encounter, key):
        ticked = (replace(e, turns=max(0, e.turns - 1)) if _is_timed_to(e, key) else e for e in creature.effects)
        step.change(creature, effects=tuple(ticked))
        _end_due(step, creature, key, "start")


def tick_turn_end(step: Step, key: str) -> None:
    for creature in _bearers(step.encounter, key):
        _end_due(step, creature, key, "end")


def let_rounds_pass(step: Step, rounds: int) -> None:
    """Time that goes by while nobody takes turns."""
    for creature in step.encounter.creatures.values():
        if creature.effects:
            end_effects(step, creature, lambda e: e.anchor is not None and e.turns <= rounds, "time")
            older = (replace(e, turns=e.turns - rounds) if e.anchor else e for e in step.now(creature).effects)
            step.change(creature, effects=tuple(older))


def save_against(creature: Creature, effect: ActiveEffect) -> Prompt:
    return Prompt("save", creature.id, effect.save_dc, effect.label, effect.save_ability, source=effect.source)


def prompt_saves(step: Step, creature: Creature, when: Edge | Ending = "end") -> None:
    """Asks for the saves that come at this edge of its turn, or with damage."""
    for effect in step.now(creature).effects:
        rule = effect.rule
        is_due = (
            bool(rule and rule.save_on_damage) if when == "damage" else when == (rule.repeat_save if rule else "end")
        )
        if effect.save_dc is not None and is_due and save_against(creature, effect) not in step.encounter.prompts:
            step.ask(save_against(creature, effect))
            step.emit(SaveOffered(creature, effect))
