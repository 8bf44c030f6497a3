"""The questions that only the GM can answer."""

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.events import Because
from ambuscade.model.rulings import Prompt
from ambuscade.rules.combat.saves import dismiss
from ambuscade.rules.effects.durations import apply_effect
from ambuscade.rules.moves import play
from ambuscade.rules.scene.events import Declined, FindsNowhereToHide, Rages
from ambuscade.rules.stealth.awareness import wake
from ambuscade.rules.stealth.signals import waive_reveal
from ambuscade.rules.stealth.sneaking import Hide
from ambuscade.rules.step import Step


def agree(step: Step, prompt: Prompt) -> None:
    dismiss(step, prompt)
    creature = step.encounter.creatures[prompt.creature]
    if prompt.kind == "wake":
        wake(step, creature, "alert", creature.at, Because.GM)
    elif prompt.kind == "hide":
        play(step, Hide(creature))
    elif prompt.kind == "waive":
        waive_reveal(step, creature, prompt)
    else:
        step.change_part(creature, surprise=None)
        step.emit(Rages(creature))
        apply_effect(step, creature, ActiveEffect("raging"))


def decline(step: Step, prompt: Prompt) -> None:
    dismiss(step, prompt)
    creature = step.encounter.creatures[prompt.creature]
    step.emit(Declined(creature, prompt))
    if prompt.kind == "hide":
        step.emit(FindsNowhereToHide(creature), "onlookers")
