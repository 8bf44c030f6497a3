"""The questions that only the GM can answer."""

from collections.abc import Sequence

from ambuscade.model.creature import Creature, Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.rulings import Prompt, PromptKind
from ambuscade.rules.combat.saves import SAVE_NAMES, dismiss
from ambuscade.rules.effects.durations import apply_effect
from ambuscade.rules.stealth.awareness import wake
from ambuscade.rules.stealth.sneaking import hide, waive_reveal
from ambuscade.rules.step import Step

_ASKED = {
    "wake": "Does {} wake from its magical or drugged sleep?",
    "hide": "May {} hide?",
    "waive": "Does {} stay hidden, though the signal failed?",
    "rage": "Does {} rage, and so act although surprised?",
}


def asked(encounter: Encounter, prompt: Prompt) -> str:
    name = encounter.creatures[prompt.creature].name
    if prompt.kind in _ASKED:
        return _ASKED[prompt.kind].format(name)
    return f"{name}: DC {prompt.dc} {SAVE_NAMES[prompt.kind]}{f' ({prompt.label})' if prompt.label else ''}"


def open_prompt(encounter: Encounter, creature: Creature | None, kinds: Sequence[PromptKind]) -> Prompt:
    found = [p for p in encounter.prompts if p.kind in kinds and (not creature or p.creature == creature.id)]
    if not found:
        raise Refusal(f"There is no such question{f' about {creature.name}' if creature else ''} to answer.")
    return min(found, key=lambda prompt: kinds.index(prompt.kind))


def agree(step: Step, prompt: Prompt) -> None:
    dismiss(step, prompt)
    creature = step.encounter.creatures[prompt.creature]
    if prompt.kind == "wake":
        wake(step, creature, "alert", creature.at, "the GM says so")
    elif prompt.kind == "hide":
        hide(step, creature)
    elif prompt.kind == "waive":
        waive_reveal(step, creature, prompt)
    else:
        step.change(creature, surprise=None)
        step.rule(f"{creature.name} rages, and can act as usual.")
        apply_effect(step, creature, Effect("raging"))


def decline(step: Step, prompt: Prompt) -> None:
    dismiss(step, prompt)
    question = asked(step.encounter, prompt)
    step.rule(f"{question} No." if prompt.kind in _ASKED else f"{question}: dropped without a roll.")
    if prompt.kind == "hide":
        step.tell("{} finds nowhere to hide.", step.encounter.creatures[prompt.creature])
