"""Damage, healing, dropping and dying. The rule set says what each comes to."""

from collections.abc import Sequence

from ambuscade.model.abilities import Ability
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import PARTY, Creature, Health, Life
from ambuscade.model.damage import LOSSES, SCORE_LOSSES, read_damage
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Because
from ambuscade.model.records import replace
from ambuscade.model.result import Dealt
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import slug
from ambuscade.rules.combat import events
from ambuscade.rules.combat.using.uses import has_use_left, spend_use
from ambuscade.rules.dice.checks import roll_dice, roll_unasked
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.concentration import is_named_for
from ambuscade.rules.effects.durations import add_levels, end_effects, end_on, level_of, prompt_saves
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.awareness import jolt
from ambuscade.rules.step import Step

FORTITUDE_DC = 5


def damage(
    step: Step,
    creature: Creature,
    amount: int,
    *,
    parts: Sequence[Dealt] = (),
    tags: frozenset[str] = frozenset(),
    critical: bool = False,
    knockout: bool = False,
    cause: str = "",
) -> None:
    """`amount` is after defences, and `parts` say what it was made of."""
    creature = step.now(creature)
    if creature.is_dead:
        step.emit(events.PastHarm(creature))
        return
    absorbed, types = min(amount, creature.health.temp_hp), frozenset(part.type for part in parts if part.amount)
    creature = step.change_health(creature, temp_hp=creature.health.temp_hp - absorbed)
    health, held_on = creature.health, None
    if creature.hp is None:
        health = replace(
            health, wounds=health.wounds + amount - absorbed, life="knocked-out" if knockout else health.life
        )
    elif amount > absorbed:
        health = rules_of(step.encounter).combat.dying.hurt(
            creature, amount - absorbed, critical=critical, knockout=knockout
        )
        if health.life != "up" and not knockout:
            health, held_on = _hold_on(step, creature, health, amount, spoilt=critical or "radiant" in types)
    changed = tuple(parts) if any(part.changes for part in parts) else ()
    step.emit(events.Damaged(replace(creature, health=health), amount, absorbed, changed, cause))
    if amount and creature.is_player:
        step.emit(events.SeenDamaged(creature, amount), "players")
    if held_on:
        step.emit(held_on)
    set_health(step, creature, health)
    if amount:
        step.change_part(creature, damage_types=step.encounter.part_of(creature).damage_types | types | tags)
        end_on(step, creature, "damage")
        if not step.now(creature).is_dead:
            prompt_saves(step, creature, "damage")
        _test_concentration(step, step.now(creature), amount)
        jolt(step, creature, Because.DAMAGE)


def suffer(step: Step, creature: Creature, effect: ActiveEffect) -> None:
    """One round of an effect's damage."""
    if parts := read_damage(effect.rule.damage if effect.rule else ""):
        dealt = [Dealt(part.type, max(0, roll_dice(step, None, part.dice).total)) for part in parts]
        typed_damage(
            step, creature, dealt, frozenset(["magical"] * effect.magical), cause=effect.origin or effect.label
        )


def typed_damage(
    step: Step, creature: Creature, parts: Sequence[Dealt], tags: frozenset[str] = frozenset(), *, cause: str = ""
) -> None:
    met = rules_of(step.encounter).combat.defending.meet(step.encounter, step.now(creature), parts, tags)
    if wounds := [part for part in met if part.type not in LOSSES]:
        damage(step, creature, sum(part.amount for part in wounds), parts=wounds, cause=cause)
    lose(step, creature, [part for part in met if part.type in LOSSES], cause=cause)


def lose(step: Step, creature: Creature, losses: Sequence[Dealt], *, cause: str = "", kills: bool = False) -> None:
    """Ability damage, drain and negative levels. With `kills`, it dies if that leaves nothing of the score."""
    for loss in losses:
        if loss.amount and not step.now(creature).is_dead:
            label = slug(loss.type)
            add_levels(step, creature, label, loss.amount)
            now, ability = step.now(creature), SCORE_LOSSES.get(loss.type)
            step.emit(events.Lost(now, loss, level_of(now, label), cause))
            if now.is_player:
                step.emit(events.SeenToLose(now, loss), "players")
            if kills and ability and 0 < now.sheet.score(ability) <= score_lost(now, ability):
                kill(step, now)


def score_lost(creature: Creature, ability: Ability) -> int:
    return sum(level_of(creature, slug(kind)) for kind, of in SCORE_LOSSES.items() if of == ability)


def _hold_on(
    step: Step, creature: Creature, fallen: Health, amount: int, *, spoilt: bool
) -> tuple[Health, events.HeldOn | None]:
    """The traits that keep a creature from dropping. A `spoilt` blow is too much for Undead Fortitude."""
    special = bearing_on(step.encounter, creature).special
    standing = replace(creature.health, wounds=(creature.max_hp or 1) - 1)
    if "regenerates-from-zero" in special and fallen.life == "dead" and step.encounter.in_combat:
        return replace(fallen, life="knocked-out"), None
    if creature.is_fallen:
        return fallen, None
    if ward := special.get("death-ward"):
        end_effects(step, creature, lambda effect: effect == ward.effect, "used")
        return standing, events.HeldOn(creature, ward.name.capitalize())
    if (giver := special.get("undead-fortitude")) and not spoilt:
        terms = terms_for(step.encounter, creature, "save", modifier=creature.sheet.save_bonus("con"), ability="con")
        roll, dc = roll_unasked(step, creature, "save", terms), FORTITUDE_DC + amount
        return standing if roll.total >= dc else fallen, events.HeldOn(creature, giver.name, roll.total >= dc, roll, dc)
    if (giver := special.get("relentless")) and (trait := giver.trait):
        is_killed_outright = creature.is_player and fallen.life == "dead"
        if (
            amount <= (trait.hp_at_most or amount)
            and not is_killed_outright
            and has_use_left(step.encounter, creature, trait)
        ):
            spend_use(step, creature, trait)
            return standing, events.HeldOn(creature, trait.name)
    return fallen, None


def set_health(step: Step, creature: Creature, health: Health) -> None:
    """Reports its death saves, and any change in whether it is up."""
    before = step.now(creature).health
    if health.life == "dying" and before.life != "dying":
        set_life(step, creature, "dying")
    if health.saves_failed > before.saves_failed:
        step.emit(events.DeathSavesCounted(creature, health.saves_failed, passed=False))
    if health.saves_passed > before.saves_passed:
        step.emit(events.DeathSavesCounted(creature, health.saves_passed, passed=True))
    step.change(creature, health=replace(health, life=step.now(creature).health.life))
    set_life(step, creature, health.life)


def life_by_hit_points(encounter: Encounter, creature: Creature) -> Life:
    return "up" if creature.hp is None else rules_of(encounter).combat.dying.life(creature)


def set_life(step: Step, creature: Creature, life: Life) -> None:
    if step.now(creature).health.life == life:
        return
    step.change_health(creature, life=life, saves_passed=0, saves_failed=0)
    step.change(creature, asleep=None)
    step.withdraw(creature, *(() if life == "dead" else ("death-save", "stabilize", "wake", "hide")))
    step.emit(events.LifeChanged(creature, life), "onlookers")
    if step.encounter.is_exploring and creature.side == PARTY:
        # No turn will come to ask for it.
        prompt_dying(step, step.now(creature))


def prompt_dying(step: Step, creature: Creature, *, another: bool = False) -> None:
    """With `another`, it is owed even if an earlier one has not been rolled yet."""
    if creature.health.life == "dying":
        prompt = rules_of(step.encounter).combat.dying.prompt(creature)
        if another or prompt not in step.encounter.prompts:
            step.set(prompts=(*step.encounter.prompts, prompt))
            step.emit(events.SaveDue(creature, prompt))


def _test_concentration(step: Step, creature: Creature, amount: int) -> None:
    dc = rules_of(step.encounter).combat.dying.concentration_dc(amount)
    if creature.concentration and creature.is_conscious and dc is not None:
        # Each blow has its own save, so this is added even beside one just like it.
        prompt = Prompt("concentration", creature.id, dc, creature.concentration, "con")
        step.set(prompts=(*step.encounter.prompts, prompt))
        step.emit(events.SaveDue(creature, prompt))


def heal(step: Step, creature: Creature, amount: int, *, cause: str = "") -> None:
    """Healing with a `cause` is the rules' own, and an effect can stop it. The GM's always works."""
    creature = step.now(creature)
    stopped = bearing_on(step.encounter, creature).special.get("no-healing") if cause else None
    if creature.is_dead or stopped:
        step.emit(events.NotHealed(creature, stopped.name if stopped and not creature.is_dead else ""))
        return
    health = creature.health
    healed = min(amount, health.wounds)
    creature = step.change_health(creature, wounds=health.wounds - healed, nonlethal=max(0, health.nonlethal - amount))
    step.emit(events.Healed(creature, healed, cause))
    if amount and creature.is_fallen:
        life = life_by_hit_points(step.encounter, creature)
        set_life(step, creature, "stable" if life == "dying" else life)


def grant_temporary(step: Step, creature: Creature, amount: int) -> None:
    had = step.now(creature).health.temp_hp
    step.emit(events.TemporaryGranted(step.change_health(creature, temp_hp=max(amount, had)), had_some=had > 0))


def lower_maximum(step: Step, creature: Creature, amount: int) -> None:
    """By damage that it has just taken, so that its hit points stay as they are. At 0 it dies."""
    creature = step.now(creature)
    health, amount = creature.health, min(amount, creature.max_hp or 0)
    if amount and not creature.is_dead:
        creature = step.change_health(
            creature, max_hp_lost=health.max_hp_lost + amount, wounds=max(0, health.wounds - amount)
        )
        step.emit(events.MaximumLowered(creature, amount))
        if not creature.max_hp:
            set_life(step, creature, "dead")


def kill(step: Step, creature: Creature) -> None:
    step.change_health(creature, wounds=max(creature.max_hp or 0, step.now(creature).health.wounds))
    set_life(step, creature, "dead")


def conditions_of(encounter: Encounter, creature: Creature) -> list[str]:
    """Its effects' labels, the conditions that come with them, and what follows from its hit points and its sleep."""
    if creature.is_dead:
        return ["dead"]
    conditions, known = [], rules_of(encounter).conditions
    for effect in (one for one in creature.effects if not one.is_casting):
        conditions += [
            effect.label,
            *(name for name in effect.names if name in known and not is_named_for(name, effect.label)),
        ]
    if not creature.is_conscious:
        conditions.append("unconscious")
    if creature.is_fallen:
        conditions.append("dying" if creature.health.life == "dying" else "stable")
    else:
        conditions += rules_of(encounter).combat.dying.states(creature)
    if creature.concentration:
        conditions.append("concentrating")
    return list(dict.fromkeys(conditions))
