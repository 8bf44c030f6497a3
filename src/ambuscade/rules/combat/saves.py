"""Rolling the saves that a creature is prompted for."""

from collections.abc import Iterable
from typing import Self

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.modifiers import Circumstance
from ambuscade.model.records import replace
from ambuscade.model.rolls import Roll, Supplied, Terms
from ambuscade.model.rulings import SAVES, Prompt
from ambuscade.model.words import slug
from ambuscade.rules.combat import events
from ambuscade.rules.combat.checks import saving
from ambuscade.rules.combat.hit_points import prompt_dying, set_health, suffer
from ambuscade.rules.combat.results.offers import legendary_resistance_of
from ambuscade.rules.combat.results.rolling import roll_awaited_save
from ambuscade.rules.dice.checks import put_first, roll_check
from ambuscade.rules.dice.real_dice import require_possible
from ambuscade.rules.effects.durations import apply_effect, end_concentration, end_effects, save_against
from ambuscade.rules.effects.figures import Situation
from ambuscade.rules.moves import Move
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

DYING = ("death-save", "stabilize")


def save_terms(encounter: Encounter, prompt: Prompt) -> Terms:
    return _saving(encounter, prompt)[0]


def _saving(encounter: Encounter, prompt: Prompt) -> tuple[Terms, str]:
    creature = encounter.creatures[prompt.creature]
    if row := encounter.result.row(prompt.row):
        return next(save.terms for save in row.saves if save.passed is None), ""
    if prompt.kind in DYING:
        return rules_of(encounter).combat.dying.terms(encounter, creature), ""
    effects = _saved_against(creature, prompt)
    facts: set[Circumstance] = {"concentration"} if prompt.kind == "concentration" else set()
    if any(effect.magical for effect in effects):
        facts |= {"magical", "spell"}
    against = frozenset(
        name for effect in effects for name in (*effect.names, *(effect.rule.tags if effect.rule else ()))
    )
    return saving(encounter, creature, Situation(prompt.ability, against, frozenset(facts)))


def _saved_against(creature: Creature, prompt: Prompt) -> list[ActiveEffect]:
    return [effect for effect in creature.effects if save_against(creature, effect) == prompt]


def save_asked_of(encounter: Encounter, creature: Creature, which: str = "") -> Prompt | None:
    """One that holds up a row comes first. `which` is the start of a kind of save, or of what it is against."""
    asked = [
        prompt
        for prompt in encounter.prompts
        if prompt.creature == creature.id and prompt.kind in SAVES
        if any(slug(name).startswith(slug(which)) for name in (prompt.kind, prompt.label))
    ]
    return min(asked, key=lambda prompt: prompt.row is None, default=None)


class RollSave(Move):
    """With a `total` or `faces`, the dice are real ones."""

    creature: Creature
    total: int | None = None
    faces: tuple[int, ...] = ()
    which: str = ""

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        return (cls(creature),)

    def check(self, encounter: Encounter) -> None:
        if not save_asked_of(encounter, self.creature, self.which):
            raise OpenRefusal(f"{self.creature.name} has no {'such ' * bool(self.which)}save to make.")
        require_possible(self._real)

    @property
    def _real(self) -> Supplied:
        return Supplied(self.creature.id, "save", self.total, self.faces)

    def carry_out(self, step: Step) -> None:
        creature, prompt = self.creature, save_asked_of(step.encounter, self.creature, self.which)
        assert prompt
        terms, failed_by = _saving(step.encounter, prompt)
        if (self.total is not None or self.faces) and not failed_by:
            put_first(step, self._real)
        if row := step.encounter.result.row(prompt.row):
            roll_awaited_save(step, row)
            return
        roll = None if failed_by else roll_check(step, creature, "save", terms, label=prompt.label)
        step.wait_for_dice()
        if prompt in step.encounter.prompts:
            dismiss(step, prompt)
        combat = rules_of(step.encounter).combat
        passed = roll is not None and (combat.dying if prompt.kind in DYING else combat.attacks).passes(
            roll, prompt.dc or 0
        )
        step.emit(events.SaveMade(creature, prompt, roll, passed, failed_by))
        if roll and prompt.kind in DYING:
            _go_on_dying(step, step.now(creature), roll, passed)
        elif not passed and legendary_resistance_of(step.encounter, step.now(creature)):
            question = replace(prompt, kind="legendary-resistance")
            step.ask(question)
            step.emit(events.Asked(creature, question))
        else:
            settle_save(step, prompt, passed=passed)


def save_behind(encounter: Encounter, prompt: Prompt) -> Prompt:
    """The failed save that a Legendary Resistance with no row is offered for."""
    creature = encounter.creatures[prompt.creature]
    is_concentration = prompt.label == creature.concentration and prompt.source is None and prompt.ability == "con"
    return replace(prompt, kind="concentration" if is_concentration else "save")


def settle_save(step: Step, prompt: Prompt, *, passed: bool) -> None:
    """What follows from a save against an effect, or to keep concentrating."""
    creature = step.encounter.creatures[prompt.creature]
    if prompt.kind == "concentration":
        if not passed:
            end_concentration(step, creature, "save-failed")
        return
    effects = _saved_against(creature, prompt)
    if afflictions := [effect for effect in effects if effect.rule and effect.rule.cure]:
        _run_its_course(step, creature, afflictions, passed)
        return
    if passed:
        origins = {(one.source, one.origin) for one in effects if one.origin}
        end_effects(step, creature, lambda one: one in effects or (one.source, one.origin) in origins, "saved")
        return
    for effect in effects:
        if effect.rule and (worse := effect.rule.worsens_to):
            rule = Effect(name=worse, ends_on=effect.rule.ends_on)
            apply_effect(step, creature, replace(effect, label=worse, rule=rule, save_dc=None))
            end_effects(step, creature, effect.__eq__, "save-failed")


def _run_its_course(step: Step, creature: Creature, afflictions: list[ActiveEffect], passed: bool) -> None:
    """A poison does its damage with each failed save, until enough are passed in a row."""
    first = afflictions[0]
    count = first.count + 1 if passed else 0
    if first.rule and count >= first.rule.cure:
        end_effects(step, creature, afflictions.__contains__, "saved")
        return
    effects = (replace(effect, count=count) if effect in afflictions else effect for effect in creature.effects)
    step.change(creature, effects=tuple(effects))
    if not passed:
        suffer(step, creature, first)


def dismiss(step: Step, prompt: Prompt) -> None:
    prompts = list(step.encounter.prompts)
    prompts.remove(prompt)
    step.set(prompts=tuple(prompts))


def _go_on_dying(step: Step, creature: Creature, roll: Roll, passed: bool) -> None:
    health = rules_of(step.encounter).combat.dying.after_roll(creature, roll, passed=passed)
    after, regained = replace(creature, health=health), creature.health.wounds - health.wounds
    if regained:
        step.emit(events.Healed(after, regained) if regained > 0 else events.Bled(after))
    set_health(step, creature, health)
    if step.encounter.is_exploring:
        # No turn will come to ask for the next one.
        prompt_dying(step, step.now(creature))
