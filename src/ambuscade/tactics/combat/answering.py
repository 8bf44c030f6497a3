"""How a creature that plays itself answers what a fight asks of it."""

from ambuscade.model.rulings import OFFERS, SAVES, Prompt
from ambuscade.rules.combat.answers import Accept, Decline
from ambuscade.rules.combat.saves import RollSave, dismiss
from ambuscade.rules.moves import is_legal
from ambuscade.rules.scene.prompts import agree
from ambuscade.rules.step import Step


def answer(step: Step, prompt: Prompt) -> None:
    """It takes every offer, since the rules make one only when it would matter. What only a GM can allow is passed."""
    creature = step.encounter.creatures[prompt.creature]
    if prompt.kind in SAVES:
        RollSave(creature).carry_out(step)
    elif prompt.kind in OFFERS:
        accept = Accept(creature, prompt)
        (accept if is_legal(step.encounter, accept) else Decline(creature, prompt)).carry_out(step)
    elif prompt.kind in ("rage", "wake"):
        agree(step, prompt)
    else:
        dismiss(step, prompt)
