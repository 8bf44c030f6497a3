"""Rolling the saves that a creature is prompted for."""

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.rolls import Roll, Terms
from ambuscade.model.rulings import SAVES, Prompt
from ambuscade.rules.combat.hit_points import (
    DEATH_SAVES,
    fail_death_saves,
    heal,
    life_by_hit_points,
    prompt_dying,
    set_life,
)
from ambuscade.rules.dice.checks import roll_check, shown
from ambuscade.rules.effects.durations import end_concentration, end_effects
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

SAVE_NAMES = {
    "concentration": "concentration save",
    "death-save": "death save",
    "stabilize": "check to stabilize",
    "save": "save",
}


def save_terms(encounter: Encounter, prompt: Prompt) -> Terms:
    creature = encounter.creatures[prompt.creature]
    if prompt.kind == "stabilize":
        return Terms(ability_modifier(creature.sheet.con) + min(0, creature.hp or 0))
    bonus = creature.sheet.save_bonus(prompt.ability) if prompt.ability else 0
    return terms_for(encounter, creature, "save", modifier=bonus)


def save_asked_of(encounter: Encounter, creature: Creature) -> Prompt | None:
    return next((p for p in encounter.prompts if p.creature == creature.id and p.kind in SAVES), None)


def roll_save(step: Step, creature: Creature) -> None:
    prompt = save_asked_of(step.encounter, creature)
    if not prompt:
        raise OpenRefusal(f"{creature.name} has no save to make.")
    roll = roll_check(step, creature, "save", save_terms(step.encounter, prompt))
    step.wait_for_dice()
    dismiss(step, prompt)
    natural = roll.natural if rules_of(step.encounter).natural_saves else None
    if prompt.kind == "death-save":
        natural = _face_of(roll)
    fumbled = natural == 1 and prompt.kind != "stabilize"
    passed = natural == 20 or (not fumbled and roll.total >= (prompt.dc or 0))
    name = SAVE_NAMES[prompt.kind]
    step.rule(f"{creature.name} {'passes' if passed else 'fails'} the DC {prompt.dc} {name} with {shown(roll)}.")
    if prompt.kind == "death-save":
        _death_save(step, creature, passed, natural)
    elif prompt.kind == "stabilize":
        _stabilize(step, creature, passed)
    elif prompt.kind == "concentration" and not passed:
        end_concentration(step, creature, "the save failed")
    elif prompt.kind == "save" and passed:
        end_effects(step, creature, lambda effect: effect.label == prompt.label, "the save passed")
    if prompt.kind in ("death-save", "stabilize") and step.encounter.is_exploring:
        # No turn will come to ask for the next one.
        prompt_dying(step, step.now(creature))


def dismiss(step: Step, prompt: Prompt) -> None:
    prompts = list(step.encounter.prompts)
    prompts.remove(prompt)
    step.set(prompts=tuple(prompts))


def _face_of(roll: Roll) -> int | None:
    """A death save has no bonus of its own, so a total that was called out tells the face, unless a die was added."""
    return roll.natural or (None if roll.terms.bonus_dice else roll.total - roll.terms.modifier)


def _death_save(step: Step, creature: Creature, passed: bool, natural: int | None) -> None:
    if natural == 20:
        heal(step, creature, 1)
    elif not passed:
        fail_death_saves(step, creature, 2 if natural == 1 else 1)
    else:
        passes = step.change_health(creature, saves_passed=creature.health.saves_passed + 1).health.saves_passed
        step.rule(f"{creature.name} has passed {passes} of {DEATH_SAVES} death saves.")
        if passes >= DEATH_SAVES:
            set_life(step, creature, "stable")


def _stabilize(step: Step, creature: Creature, passed: bool) -> None:
    if passed:
        set_life(step, creature, "stable")
        return
    creature = step.change_health(creature, wounds=creature.health.wounds + 1)
    step.rule(f"{creature.name} loses 1 hit point, and has {creature.hp}.")
    set_life(step, creature, life_by_hit_points(step.encounter, creature))
