"""A monster's proposed turn: the big button, its reason, and what the GM may take instead."""

from typing import NamedTuple

from ambuscade.model.encounter import Encounter
from ambuscade.model.rulings import SAVES
from ambuscade.model.words import listed
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.rules.turns.next_turn import EndTurn
from ambuscade.tactics.combat.acting import Act, ActAsSquad, squad_to_come
from ambuscade.tactics.combat.options import build_of
from ambuscade.tactics.combat.planning import OPPORTUNITY_ATTACK, plays_itself
from ambuscade.tactics.combat.proposing import proposed_tactics
from ambuscade.tactics.combat.tactic import Tactic
from ambuscade.views.gm.buttons import Button, button_for, usable
from ambuscade.views.gm.questions import save_button
from ambuscade.wording import words


class TacticPanel(NamedTuple):
    creature: str
    style: str
    why: str
    others: tuple[Button, ...]
    """The next best tactics. Each has its reason as its note."""
    buttons: tuple[Button, ...]


def tactic_words(tactic: Tactic) -> str:
    """Such as "Scimitar on Wren", or "Dash to F3". The map shows where it would stand to strike."""
    aimed = [one.name for one in tactic.targets if one.id != tactic.creature.id]
    if tactic.action and aimed:
        return f"{tactic.action} on {listed(aimed) if len(aimed) < 3 else f'{len(aimed)} creatures'}"
    return f"{tactic.action or 'Move'}{f' to {tactic.to}' * bool(tactic.to)}"


def tactic_button(encounter: Encounter) -> Button | None:
    """A monster's own save comes first, since it may change what is worth doing."""
    if not encounter.options.tactics:
        return None
    for prompt in encounter.prompts:
        if prompt.kind in SAVES and plays_itself(encounter, creature := encounter.creatures[prompt.creature]):
            return save_button(encounter, creature, f"Roll {creature.name}'s save")
    if not (tactics := proposed_tactics(encounter)):
        return None
    tactic, creature = tactics[0], tactics[0].creature
    is_legendary = not has_turn(encounter, creature) and tactic.action != OPPORTUNITY_ATTACK
    label = f"{'Turn over.' if is_legendary else f'{creature.name}:'} {tactic_words(tactic)}"
    return button_for(encounter, Act(creature), label, "crown" if is_legendary else "sword", words(tactic.why))


def tactic_panel(encounter: Encounter) -> TacticPanel | None:
    if not (tactics := proposed_tactics(encounter)):
        return None
    creature = tactics[0].creature
    others = (
        button_for(encounter, Act(creature, rank), tactic_words(tactic), note=words(tactic.why))
        for rank, tactic in enumerate(tactics)
        if rank
    )
    squad = squad_to_come(encounter) if has_turn(encounter, creature) else []
    note = f"{listed((one.name for one in squad), most=6)} act, and their results land. It stops for any question."
    buttons = usable(
        *[button_for(encounter, ActAsSquad(), "The squad as one", "people", note, "Shift+Space")] * (len(squad) > 1),
        button_for(encounter, EndTurn(), "End the turn", "next", "Without carrying this out"),
    )
    return TacticPanel(
        creature.name, build_of(encounter, creature).style, words(tactics[0].why), usable(*others), buttons
    )
