"""The command that lets a monster play itself."""

from ambuscade.commands.acting import ACTIONS
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.lines import spelled, who
from ambuscade.model.errors import Refusal
from ambuscade.tactics.combat.acting import Act, ActAsSquad
from ambuscade.tactics.combat.planning import SHOWN


@command(
    "act squad", "act [NAME] [N]", topic=ACTIONS, example="act", slots={"N": number("a tactic's number", 1, SHOWN)}
)
def act(call: Call) -> None:
    """Carries out the tactic proposed for the current monster, or its Nth, and leaves the result.

    Out of its turn, NAME takes its opportunity attack or a legendary action. `act squad` plays the turns of the whole
    squad, applies their results, and stops for any question.
    """
    if "squad" in call:
        call.play(ActAsSquad())
    elif creature := call.get("NAME") or call.encounter.current:
        call.play(Act(creature, call.get("N", 1) - 1))
    else:
        raise Refusal("Nobody is taking turns yet. Start the fight first.")


spelled(Act, lambda move: f"act {who(move.creature)}{f' {move.rank + 1}' * bool(move.rank)}")
spelled(ActAsSquad, lambda _: "act squad")
