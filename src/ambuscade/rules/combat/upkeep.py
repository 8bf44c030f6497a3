"""What happens by itself: as a turn starts, as it ends, and after any command."""

from ambuscade.model.action import Action, Trigger
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.damage import read_damage
from ambuscade.model.dice_notation import formula
from ambuscade.model.effects import Edge
from ambuscade.model.reach import ADJACENT
from ambuscade.rules.areas.aiming import aim, caught_by
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat import events, hit_points
from ambuscade.rules.combat.results.applying import land, leave_rows, put_effect
from ambuscade.rules.combat.results.offers import refresh_questions
from ambuscade.rules.combat.results.rolling import strike
from ambuscade.rules.combat.saves import dismiss, save_behind, settle_save
from ambuscade.rules.combat.using.aims import is_affected
from ambuscade.rules.combat.using.uses import renew_for_turn, set_uses_spent
from ambuscade.rules.dice.checks import roll_dice
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.durations import end_concentration, end_effects, prompt_saves
from ambuscade.rules.effects.modifiers import has_special, is_incapacitated
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step


def begin_turn(step: Step, creature: Creature) -> None:
    hit_points.prompt_dying(step, step.now(creature), another=True)
    renew_for_turn(step, step.now(creature))
    _at_edge(step, creature, "start")
    step.change_part(creature, damage_types=frozenset())
    rules_of(step.encounter).combat.as_turn_starts(step, step.now(creature))
    encounter, turn = step.encounter, step.encounter.turn
    if turn and creature.effects and has_special(encounter, step.now(creature), "extra-action"):
        step.change_turn(actions=turn.actions + 1)
    for other in _with_auras(encounter.living) if encounter.in_combat else ():
        if other.id != creature.id:
            for trait in bearing_on(encounter, other).triggered.get("other-starts-turn", ()):
                _set_off(step, other, trait, only=step.now(creature))


@cached(4)
def _with_auras(creatures: tuple[Creature, ...]) -> list[Creature]:
    sheets = {id(one.sheet): one.sheet for one in creatures}
    chosen = {key for key, sheet in sheets.items() if any(one.trigger == "other-starts-turn" for one in sheet.actions)}
    return [one for one in creatures if id(one.sheet) in chosen] if chosen else []


def finish_turn(step: Step, creature: Creature) -> None:
    _at_edge(step, creature, "end")


def lapse(step: Step) -> None:
    """Rows and offers that are left do not outlast the turn."""
    leave_rows(step, lambda row: True, "lapsed")
    for prompt in step.encounter.prompts:
        if prompt.kind in ("reaction", "legendary-resistance") and prompt in step.encounter.prompts:
            dismiss(step, prompt)
            if prompt.kind == "legendary-resistance":
                settle_save(step, save_behind(step.encounter, prompt), passed=False)


def _at_edge(step: Step, creature: Creature, edge: Edge) -> None:
    creature = step.now(creature)
    for effect in {effect.label: effect for effect in sorted(creature.effects, key=_harm)}.values():
        if effect.rule and effect.rule.ticks_at == edge and not step.now(creature).is_dead:
            _tick(step, creature, effect)
    trigger: Trigger = "turn-start" if edge == "start" else "turn-end"
    for trait in bearing_on(step.encounter, creature).triggered.get(trigger, ()) if creature.sheet.actions else ():
        if trait.heal and not step.now(creature).is_dead:
            _regenerate(step, step.now(creature), trait)
        elif step.encounter.in_combat and not step.now(creature).is_dead:
            _set_off(step, step.now(creature), trait)
    if creature.effects and not step.now(creature).is_dead:
        prompt_saves(step, creature, edge)


def _harm(effect: ActiveEffect) -> float:
    """Of two with one label, only the worse ticks."""
    return sum(formula(part.dice).average for part in read_damage(effect.rule.damage)) if effect.rule else 0


def _tick(step: Step, creature: Creature, effect: ActiveEffect) -> None:
    assert effect.rule
    if not effect.rule.cure:
        hit_points.suffer(step, creature, effect)
    if effect.rule.temp_hp:
        hit_points.grant_temporary(step, creature, roll_dice(step, None, effect.rule.temp_hp).total)
    if effect.rule.heal and step.now(creature).health.wounds:
        hit_points.heal(step, creature, roll_dice(step, None, effect.rule.heal).total, cause=effect.label)


def _regenerate(step: Step, creature: Creature, trait: Action) -> None:
    stopped_by = sorted(step.encounter.part_of(creature).damage_types.intersection(trait.stopped_by))
    rises = has_special(step.encounter, creature, "regenerates-from-zero")
    if stopped_by and creature.health.wounds:
        step.emit(events.RegenerationStopped(creature, trait.name, stopped_by[0]))
    elif creature.health.wounds and (
        rises or has_special(step.encounter, creature, "heals-while-down") or not creature.is_fallen
    ):
        hit_points.heal(step, creature, roll_dice(step, None, trait.heal).total, cause=trait.name)
    if rises and step.now(creature).hp == 0:
        hit_points.set_life(step, creature, "dead")


def _set_off(step: Step, creature: Creature, trait: Action, only: Creature | None = None) -> None:
    """A trait strikes those in its area. Without a map, the GM is reminded to say who they are."""
    encounter = step.encounter
    if not trait.is_harmful and not trait.area:
        for effect in trait.effects:
            put_effect(step, creature, trait, effect, creature)
        if trait.summary:
            step.emit(events.LeftToTheGM(creature, trait.name, trait.summary))
    elif encounter.map and creature.at and trait.area and trait.area.shape not in ("cone", "line"):
        caught = caught_by(encounter, aim(encounter, creature, trait.span), creature, [only] if only else None)
        others = [one for one in caught if one.id != creature.id and is_affected(trait, creature, one)]
        strike(
            step,
            trait,
            [one for one in others if (creature.id, trait.name) not in encounter.part_of(one).shrugged_off],
            creature,
        )
    elif not only or (creature.opposes(only) and (creature.id, trait.name) not in encounter.part_of(only).shrugged_off):
        step.emit(events.TraitMayStrike(creature, trait))


def settle_fight(step: Step) -> None:
    """Ends what has lost its footing, sets off what a death sets off, and with `apply: auto` lets the result land."""
    while True:
        _end_what_has_lapsed(step)
        rules_of(step.encounter).combat.after_command(step)
        encounter = step.encounter
        leave_rows(
            step, lambda row: row.target not in step.encounter.creatures or step.encounter.creatures[row.target].reserve
        )
        if step.encounter.result.rows or any(prompt.row for prompt in encounter.prompts):
            refresh_questions(step)
        held = {prompt.creature for prompt in step.encounter.prompts if prompt.row}
        held |= {one.target for one in step.encounter.prompts if one.kind == "opportunity" and one.label and one.target}
        ready = [row for row in step.encounter.result.rows if held.isdisjoint((row.source, row.target))]
        if not ready or encounter.options.apply != "auto":
            return
        land(step, ready)


@cached(4)
def _to_look_at(creatures: dict[int, Creature]) -> list[Creature]:
    return [one for one in creatures.values() if one.effects or one.concentration or one.health.life == "dead"]


def _end_what_has_lapsed(step: Step) -> None:
    for creature in _to_look_at(step.encounter.creatures):
        if creature.effects and not creature.is_dead and has_special(step.encounter, creature, "dies"):
            hit_points.kill(step, creature)
        if creature.concentration and is_incapacitated(step.encounter, step.now(creature)):
            end_concentration(step, creature, "incapacitated")
        elif creature.concentration and has_special(step.encounter, creature, "no-spells"):
            end_concentration(step, creature, "no-spells")
        if creature.is_dead and creature.sheet.actions:
            for trait in bearing_on(step.encounter, creature).triggered.get("death", ()):
                if trait.name not in creature.spent.uses:
                    set_uses_spent(step, creature, trait.name, 1)
                    _set_off(step, creature, trait)
    for creature in _to_look_at(step.encounter.creatures):
        if lost := [
            effect for effect in creature.effects if effect.source and _has_lost_its_source(step, creature, effect)
        ]:
            end_effects(step, creature, lost.__contains__, "source-down")


def _has_lost_its_source(step: Step, bearer: Creature, effect: ActiveEffect) -> bool:
    """A grapple ends too when a move parts the two."""
    encounter, before = step.encounter, step.before.creatures
    is_grapple = "grappled" in effect.names and not effect.magical
    if not (is_grapple or (effect.rule and "source-down" in effect.rule.ends_on)):
        return False
    source = encounter.creatures.get(effect.source or 0)
    if not source or source.reserve or is_incapacitated(encounter, source):
        return True
    if not is_grapple or all(before.get(one.id, one).at == one.at for one in (source, bearer)):
        return False
    reach = max((ADJACENT, *(one.span.farthest or 0 for one in source.sheet.actions if one.name == effect.origin)))
    return effect.rule is not None and (feet_between(encounter, source, bearer) or 0) > reach
