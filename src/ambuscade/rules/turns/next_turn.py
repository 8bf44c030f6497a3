"""Ending the turn, with whatever that sets going in Stealth Initiative."""

from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.words import counted, listed
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.knowledge.party_sight import known_to_party
from ambuscade.rules.openings.fight import start_fight
from ambuscade.rules.stealth.infiltration import end_sneakers_turn
from ambuscade.rules.stealth.proposals import Kind, acting_watcher, alternatives, proposal, proposal_to
from ambuscade.rules.stealth.watcher_turn import carry_out
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import in_turn_order
from ambuscade.rules.turns.order import turn_name
from ambuscade.rules.turns.rounds import pass_turn


def next_turn(step: Step, kind: Kind | None = None, *, skip: bool = False) -> None:
    """A watcher carries out its proposal, or the `kind` that the GM picks, or with `skip` nothing."""
    encounter = step.encounter
    in_turn_order(encounter)
    watcher, current = acting_watcher(encounter), encounter.current
    if kind and not watcher:
        raise Refusal(f"`next {kind}` is for a watcher's turn in Stealth Initiative, if you have not moved it.")
    if kind and watcher and kind not in (choices := alternatives(encounter, watcher)):
        raise Refusal(f"`{kind}` is not open to {watcher.name} now. Choose {listed(choices, 'or', most=10)}.")
    chosen = proposal_to(encounter, watcher, kind) if kind and watcher else proposal(encounter)
    if watcher and chosen and not skip:
        carry_out(step, watcher, chosen)
        if chosen.kind == "attack":
            start_fight(step)
            return
    elif current and is_infiltrating(encounter, current):
        end_sneakers_turn(step, current)
    pass_turn(step)


def wait(step: Step, rounds: int) -> None:
    """Lets rounds of stealth pass, and stops as soon as the table has something to look at."""
    if step.encounter.phase != "stealth":
        raise Refusal("Waiting is for Stealth Initiative. In a fight, use `next`.")
    began, key = step.encounter.round or 0, in_turn_order(step.encounter).key
    before = _state_of_play(step.encounter)
    while step.encounter.turn:
        said = len(step.rulings)
        next_turn(step)
        encounter, coming = step.encounter, proposal(step.encounter)
        passed = (encounter.round or 0) - began
        if _state_of_play(encounter) != before or (coming and coming.kind in ("alarm", "attack")):
            step.rule(f"The wait ends in round {encounter.round}: something has changed.")
            return
        step.unsay(said)
        if passed > rounds or (passed == rounds and key in encounter.acted):
            step.rule(f"{counted(rounds, 'round')} went by, and nothing changed. It is {turn_name(encounter)}'s turn.")
            return


def _state_of_play(encounter: Encounter) -> object:
    """Patrols come and go from sight, so only a stranger that the party has never met is news."""
    everyone = [(one.awareness, one.watch.located, len(one.effects)) for one in encounter.present]
    strangers = known_to_party(encounter) - encounter.knowledge.labels.keys()
    return encounter.phase, encounter.alarm, encounter.prompts, everyone, strangers
