"""One action's line in a stat block, and its button."""

from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.encounter import Encounter
from ambuscade.rules.combat.using.moves import UseAction
from ambuscade.rules.combat.using.uses import Left
from ambuscade.views.gm.buttons import Button
from ambuscade.views.gm.creature.action_words import Outlook, outlook_of
from ambuscade.views.gm.creature.targets import TargetPick
from ambuscade.views.gm.creature.using import button_to_use, plan_of, using_of


class ActionLine(NamedTuple):
    """One with nothing to carry out has no `button`. `spread` asks for several targets."""

    name: str
    figures: str
    text: str
    uses: Left | None = None
    button: Button | None = None
    spread: Button | None = None
    outlook: str = ""
    is_doubtful: bool = False
    is_changed: bool = False


def is_usable(action: Action) -> bool:
    """A trait or a reaction that something sets off counts, or is offered, by itself."""
    if action.kind == "trait":
        return not action.trigger and bool(action.save)
    return not action.trigger and (not action.is_bare or bool(action.uses) or action.kind == "legendary")


def with_button(
    encounter: Encounter, move: UseAction, line: ActionLine, pick: TargetPick, shows_map: bool, key: int | None
) -> ActionLine:
    plan = plan_of(encounter, move, pick.target)
    button = button_to_use(encounter, move, plan, pick, shows_map, line.name)
    is_live = button.line or button.aim or button.tell
    outlook = outlook_of(encounter, move, plan, pick) if is_live else Outlook()
    spreads = button.line and plan.wants == "opponent" and (len(plan.strikes) > 1 or plan.lead.action.rays > 1)
    return line._replace(
        button=button._replace(key=str(key) if key and key < 10 else "", note=outlook.reasons or button.note),
        spread=Button("", "", note="Share it out among targets (Shift+T)", key="Shift+t", tell=using_of(move).told())
        if spreads
        else None,
        outlook=outlook.brief,
        is_doubtful=outlook.is_doubtful,
    )
