"""Damage, healing, dropping and dying."""

from ambuscade.model.creature import Creature, Life
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Because, Report
from ambuscade.model.rulings import Prompt
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.awareness import jolt
from ambuscade.rules.step import Prose, Step

DEATH_SAVES = 3
DYING_DC = 10
CONCENTRATION_DC = 10
_FATES: dict[Life, str] = {
    "up": "{} is conscious again.",
    "dying": "{} is down, and dying.",
    "stable": "{} is stable.",
    "knocked-out": "{} is knocked out.",
    "dead": "{} is dead.",
}


def damage(step: Step, creature: Creature, amount: int, *, critical: bool = False, knockout: bool = False) -> None:
    if creature.is_dead:
        step.rule_on(creature, "is past harm", "it is already dead")
        return
    absorbed = min(amount, creature.health.temp_hp)
    creature = step.change_health(creature, temp_hp=creature.health.temp_hp - absorbed)
    told = len(step.reports)
    if amount and creature.is_player:
        step.show("{} takes {} damage.", creature, str(amount))
    if creature.hp is None:
        step.change_health(creature, wounds=creature.health.wounds + amount - absorbed)
        if knockout:
            set_life(step, creature, "knocked-out")
    elif amount > absorbed and rules_of(step.encounter).dying == "death-saves":
        _hurt_down_to_zero(step, creature, amount - absorbed, critical, knockout)
    elif amount > absorbed:
        _hurt_below_zero(step, creature, amount - absorbed, knockout)
    shield = f", {absorbed} of it from temporary hit points" if absorbed else ""
    said = f"{creature.name} takes {amount} damage{shield}: {standing(step.now(creature))}."
    step.reports.insert(told, Report(Prose("{}", (said,)), "gm"))
    if amount:
        _test_concentration(step, step.now(creature), amount)
        jolt(step, creature, Because.DAMAGE)


def standing(creature: Creature) -> str:
    if creature.hp is None:
        return f"{creature.health.wounds} damage in all"
    nonlethal = f", with {creature.health.nonlethal} nonlethal" if creature.health.nonlethal else ""
    return f"{creature.hp} of {creature.sheet.hp} hit points{nonlethal}"


def _hurt_down_to_zero(step: Step, creature: Creature, amount: int, critical: bool, knockout: bool) -> None:
    most, had = creature.sheet.hp or 0, creature.hp or 0
    if amount < had:
        step.change_health(creature, wounds=creature.health.wounds + amount)
        return
    step.change_health(creature, wounds=most - (rules_of(step.encounter).knocked_out_hp if knockout and had else 0))
    if knockout and (had or not creature.is_player):
        set_life(step, creature, "knocked-out")
    elif not creature.is_player or amount - had >= most:
        set_life(step, creature, "dead")
    else:
        set_life(step, creature, "dying")
        if not had:
            fail_death_saves(step, creature, 2 if critical else 1)


def _hurt_below_zero(step: Step, creature: Creature, amount: int, knockout: bool) -> None:
    lethal = 0 if knockout else amount
    creature = step.change_health(
        creature, nonlethal=creature.health.nonlethal + amount - lethal, wounds=creature.health.wounds + lethal
    )
    if lethal or not creature.is_fallen:
        set_life(step, creature, life_by_hit_points(step.encounter, creature))


def life_by_hit_points(encounter: Encounter, creature: Creature) -> Life:
    hp = creature.hp
    if hp is None:
        return "up"
    if rules_of(encounter).dying == "death-saves":
        return "up" if hp > 0 else "dying" if creature.is_player else "dead"
    if hp < 0:
        return "dead" if hp <= -creature.sheet.con else "dying"
    return "knocked-out" if creature.health.nonlethal > hp else "up"


def set_life(step: Step, creature: Creature, life: Life) -> None:
    if step.now(creature).health.life == life:
        return
    step.change_health(creature, life=life, saves_passed=0, saves_failed=0)
    step.change(creature, asleep=None)
    step.withdraw(creature, *(() if life == "dead" else ("death-save", "stabilize", "wake", "hide")))
    step.tell(_FATES[life], creature)


def fail_death_saves(step: Step, creature: Creature, failures: int) -> None:
    creature = step.change_health(creature, saves_failed=step.now(creature).health.saves_failed + failures)
    step.rule(
        f"{creature.name} has failed {min(creature.health.saves_failed, DEATH_SAVES)} of {DEATH_SAVES} death saves."
    )
    if creature.health.saves_failed >= DEATH_SAVES:
        set_life(step, creature, "dead")


def prompt_dying(step: Step, creature: Creature) -> None:
    if creature.health.life == "dying":
        saves = rules_of(step.encounter).dying == "death-saves"
        step.ask(Prompt("death-save" if saves else "stabilize", creature.id, DYING_DC))
        step.rule(f"{creature.name} is dying, and must make a {'death save' if saves else 'check to stabilize'}.")


def _test_concentration(step: Step, creature: Creature, amount: int) -> None:
    rules = rules_of(step.encounter)
    if creature.concentration and creature.is_conscious and rules.damage_tests_concentration:
        dc = max(CONCENTRATION_DC, amount // 2)
        dc = min(dc, rules.highest_concentration_dc or dc)
        # Each blow has its own save, so this is added even beside one just like it.
        prompt = Prompt("concentration", creature.id, dc, creature.concentration, "con")
        step.set(prompts=(*step.encounter.prompts, prompt))
        step.rule(f"{creature.name} must make a DC {dc} save to keep up {creature.concentration}.")


def heal(step: Step, creature: Creature, amount: int) -> None:
    if creature.is_dead:
        step.rule(f"{creature.name} is dead, and is not healed.")
        return
    healed = min(amount, creature.health.wounds)
    creature = step.change_health(
        creature, wounds=creature.health.wounds - healed, nonlethal=max(0, creature.health.nonlethal - amount)
    )
    step.rule(f"{creature.name} is healed for {healed}: {standing(creature)}.")
    if amount and creature.is_fallen:
        life = life_by_hit_points(step.encounter, creature)
        set_life(step, creature, "stable" if life == "dying" else life)


def grant_temporary(step: Step, creature: Creature, amount: int) -> None:
    kept = step.change_health(creature, temp_hp=max(amount, creature.health.temp_hp)).health.temp_hp
    step.rule(
        f"{creature.name} has {kept} temporary hit points{': the higher stays' if creature.health.temp_hp else ''}."
    )


def conditions_of(encounter: Encounter, creature: Creature) -> list[str]:
    """Its effects' labels, and the states that follow from its hit points and its sleep."""
    if creature.is_dead:
        return ["dead"]
    conditions = [effect.label for effect in creature.effects]
    if not creature.is_conscious:
        conditions.append("unconscious")
    if creature.is_fallen:
        conditions.append("dying" if creature.health.life == "dying" else "stable")
    elif rules_of(encounter).dying == "negative-hit-points" and creature.hp == creature.health.nonlethal:
        conditions.append("staggered" if creature.health.nonlethal else "disabled")
    if creature.concentration:
        conditions.append("concentrating")
    return list(dict.fromkeys(conditions))
