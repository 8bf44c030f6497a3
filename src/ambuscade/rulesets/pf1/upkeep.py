"""What follows by itself in Pathfinder, as a turn starts and after any command."""

from ambuscade.model.abilities import ABILITY_NAMES
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import summed
from ambuscade.model.records import replace
from ambuscade.model.result import Dealt
from ambuscade.rules.combat import events, hit_points
from ambuscade.rules.combat.d20 import PERCENTILE
from ambuscade.rules.combat.using.uses import set_uses_spent, uses_left
from ambuscade.rules.dice.checks import roll_dice, roll_unasked
from ambuscade.rules.effects.durations import apply_effect, end_effects, for_rounds, level_of, until_turn
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.step import Step
from ambuscade.rulesets.pf1.armour import modifier_of
from ambuscade.rulesets.pf1.class_features import PERFORMING, RAGING
from ambuscade.rulesets.pf1.dying import has_mortal_wounds, is_disabled, regeneration_of

NOT_REGENERATING = "no regeneration"
NO_SCORE = "a score of 0"
_CONFUSION = (
    "it acts as it likes",
    "it only babbles",
    "it hurts itself",
    "it attacks the nearest creature",
)


def as_turn_starts(step: Step, creature: Creature) -> None:
    for effect in creature.effects:
        if effect.label in (RAGING, PERFORMING) and effect.origin:
            _keep_up(step, step.now(creature), effect)
    if is_disabled(creature) and creature.has("ferocity") and (creature.hp or 0) < 0:
        hit_points.damage(step, creature, 1, cause="fighting on")
    if creature.is_under("confused") and not is_incapacitated(step.encounter, creature):
        _confused(step, creature)


def _keep_up(step: Step, creature: Creature, effect: ActiveEffect) -> None:
    uses = uses_left(step.encounter, creature).get(effect.origin)
    if uses and not uses.left:
        end_effects(step, creature, effect.__eq__, "used")
    elif uses:
        set_uses_spent(step, creature, effect.origin, uses.most - uses.left + 1)
        step.change(
            creature, effects=tuple(replace(e, count=e.count + 1) if e is effect else e for e in creature.effects)
        )


def _confused(step: Step, creature: Creature) -> None:
    face = roll_unasked(step, None, "miss-chance", PERCENTILE).total
    quarter = (face - 1) // 25
    step.emit(
        events.LeftToTheGM(creature, f"{creature.name} is confused", f"{face} on d100, so {_CONFUSION[quarter]}.")
    )
    if quarter in (1, 2):
        step.change_turn(actions=0, bonus_actions=0)
    if quarter == 2:
        amount = roll_dice(step, None, summed("1d8", str(modifier_of(creature.sheet.strength)))).total
        hit_points.typed_damage(step, creature, [Dealt("", max(1, amount))], cause="confusion")


def after_command(step: Step) -> None:
    """It may be run several times in one command, so each part does nothing the second time."""
    _pay_for_strain(step)
    before, fight_is_over = step.before.creatures, step.before.in_combat and not step.encounter.in_combat
    if before is step.encounter.creatures and not fight_is_over:
        return
    for creature in step.encounter.creatures.values():
        was = before.get(creature.id)
        if was and (was is not creature or fight_is_over) and not creature.is_dead:
            if creature.health.wounds < was.health.wounds:
                end_effects(step, creature, lambda effect: "bleed" in effect.names, "cured")
            if creature.effects or was.effects:
                _end_rage_and_song(step, step.now(creature), was, fight_is_over)
                _follow_scores(step, step.now(creature))
            _follow_hit_points(step, step.now(creature), was)
    _follow_holds(step)


def _pay_for_strain(step: Step) -> None:
    """A standard action costs the disabled a hit point. One that is healing itself is healed first."""
    turn, creature = step.encounter.turn, step.encounter.current
    if not (turn and turn.strained and creature):
        return
    if not any(row.target == creature.id and row.healing for row in step.encounter.result.rows):
        step.change_turn(strained=False)
        hit_points.damage(step, creature, 1, cause="acting while disabled")


def _end_rage_and_song(step: Step, creature: Creature, was: Creature, fight_is_over: bool) -> None:
    if fight_is_over:
        end_effects(step, creature, lambda one: one.label in (RAGING, PERFORMING) and bool(one.origin), "turns-ended")
    for effect in (one for one in was.effects if one.origin and not step.now(creature).is_under(one.label)):
        if effect.label == RAGING and not step.now(creature).is_under("fatigued"):
            apply_effect(
                step, creature, for_rounds(step.encounter, ActiveEffect("fatigued"), creature, 2 * effect.count + 2)
            )
        elif effect.label == PERFORMING:
            for listener in step.encounter.creatures.values():
                sung = [one for one in listener.effects if (one.source, one.origin) == (creature.id, effect.origin)]
                end_effects(step, listener, sung.__contains__, "source-down")


def _follow_scores(step: Step, creature: Creature) -> None:
    """With no Constitution left it dies, and with none of another score it is unconscious."""
    sheet = creature.sheet
    gone = [one for one in ABILITY_NAMES if 0 < sheet.score(one) <= hit_points.score_lost(creature, one)]
    if "con" in gone or level_of(creature, "negative-levels") >= sheet.hit_dice_count:
        hit_points.kill(step, creature)
    elif not gone:
        end_effects(step, creature, lambda effect: effect.origin == NO_SCORE, "cured")
    elif all(effect.origin != NO_SCORE for effect in creature.effects):
        apply_effect(step, creature, ActiveEffect("unconscious", origin=NO_SCORE))


def _follow_hit_points(step: Step, creature: Creature, was: Creature) -> None:
    """They move with Constitution, so the end of a rage can drop a barbarian."""
    if creature.is_dead or creature.hp is None:
        return
    if creature.health.max_hp_bonus != was.health.max_hp_bonus:
        life = hit_points.life_by_hit_points(step.encounter, creature)
        if not (life == "dying" and creature.health.life == "stable"):
            hit_points.set_life(step, creature, life)
    if trait := regeneration_of(creature):
        is_stopped = not step.encounter.part_of(creature).damage_types.isdisjoint(trait.stopped_by)
        if is_stopped and creature.health.wounds > was.health.wounds:
            # It misses its next turn's healing, and can die until the turn after that.
            mark = replace(until_turn(ActiveEffect(NOT_REGENERATING), creature, "start"), turns=2)
            if mark not in creature.effects:
                apply_effect(step, creature, mark)
        is_mortal = step.now(creature).is_under("no-regeneration") or not step.encounter.in_combat
        if is_mortal and has_mortal_wounds(creature):
            hit_points.set_life(step, creature, "dead")


def _follow_holds(step: Step) -> None:
    """Whoever holds another is hampered too, for as long as it does."""
    everyone = step.encounter.creatures
    bearers = [one for one in everyone.values() if one.effects]
    grapplers = {
        effect.source
        for held in bearers
        for effect in held.effects
        if "grappled" in effect.names and not (effect.magical or held.is_dead) and effect.source in everyone
    }
    for creature in bearers:
        if creature.id not in grapplers:
            end_effects(step, creature, lambda one: one.label == "grappling" and one.source is not None, "source-down")
    for creature in (everyone[identity] for identity in grapplers if identity):
        if not creature.is_under("grappling"):
            apply_effect(step, creature, ActiveEffect("grappling", source=creature.id))
