"""The button for an action or a spell: it rolls at once, or has the map aim it, or asks for its targets."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from ambuscade.commands import line_of
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.rules.combat.using.aims import Aim, Strike, strikes_of
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.uses import slots_left
from ambuscade.rules.moves import why_not
from ambuscade.views.gm.buttons import Button, button_for
from ambuscade.views.gm.creature.targets import TargetPick
from ambuscade.wording import refusal_words

Usage = UseAction | CastSpell
Wants = Literal["nobody", "opponent", "opponents", "allies", "area", "square"]
Manner = Literal["silent", "bonus", "concentrating"]


class Using(BaseModel):
    """An action or a spell whose targets are being chosen. A `spell` that no book has is a label."""

    creature: int
    action: str = ""
    spell: Annotated[str, Field(max_length=80)] = ""
    level: Annotated[int, Field(ge=1, le=9)] | None = None
    choice: str = ""
    manner: list[Manner] = []
    targets: Annotated[list[int], Field(max_length=1000)] = []

    def told(self, **changes: object) -> str:
        """As a button's `tell`."""
        return f'{{"using": {self.model_copy(update=changes).model_dump_json(exclude_defaults=True)}}}'


class Plan(NamedTuple):
    """`lead` is the step that decides how it is aimed: a Multiattack's first attack, say."""

    action: Action
    strikes: Sequence[Strike]
    lead: Strike
    wants: Wants


def plan_of(encounter: Encounter, move: Usage, target: Creature | None) -> Plan:
    is_spell = isinstance(move, CastSpell)
    action = move.casting(encounter).action if isinstance(move, CastSpell) else move.action
    aim = Aim((target,) if target else (), choice=move.aim.choice)
    try:
        strikes = strikes_of(encounter, move.creature, action, aim, is_spell=is_spell)
    except Refusal:
        strikes = []
    lead = next((one for one in strikes if one.action.is_attack), strikes[0] if strikes else Strike(action))
    return Plan(action, strikes, lead, _wants(lead.action))


def _wants(action: Action) -> Wants:
    if action.area:
        return "area"
    if action.teleport or action.summons or action.unlocks:
        return "square"
    if action.is_harmful:
        return "opponents" if (action.targets or 1) > 1 else "opponent"
    is_own = action.effects and all(effect.on_self for effect in action.effects) and not action.heal
    return "nobody" if action.span.on_self or is_own or action.is_bare or not action.reach else "allies"


def using_of(move: Usage, targets: Sequence[Creature] = ()) -> Using:
    named = {"spell": move.spell.name} if isinstance(move, CastSpell) else {"action": move.action.name}
    return Using.model_validate({"creature": move.creature.id, "targets": [one.id for one in targets], **named})


def is_on_the_map(encounter: Encounter, creature: Creature, shows_map: bool) -> bool:
    return shows_map and encounter.map is not None and creature.at is not None


def higher_slots(move: Usage) -> list[int]:
    """The slots that it has left above a spell's own, where a higher one does more."""
    if not isinstance(move, CastSpell) or not (scaling := move.spell.action.scaling) or scaling.by != "slot":
        return []
    lowest = move.spell.level_for(move.creature.sheet)
    return [level for level, slots in slots_left(move.creature).items() if level > lowest and slots.left]


def button_to_use(
    encounter: Encounter, move: Usage, plan: Plan, pick: TargetPick, shows_map: bool, label: str
) -> Button:
    """One press, wherever nothing is left to choose."""
    if refusal := why_not(encounter, move):
        return Button(label, "", note=refusal_words(refusal))
    likely = likely_targets(plan, pick)
    if not higher_slots(move) and not plan.lead.action.alternatives:
        if plan.wants in ("area", "square") and is_on_the_map(encounter, move.creature, shows_map):
            return on_the_map(encounter, move, plan, label)
        if plan.wants in ("nobody", "square"):
            return button_for(encounter, move, label)
        if likely and (plan.wants == "opponent" or pick.selected):
            return button_for(encounter, replace(move, aim=Aim(likely, edge=pick.edge)), label)
    return Button(label, "", tell=using_of(move, likely).told())


def likely_targets(plan: Plan, pick: TargetPick) -> tuple[Creature, ...]:
    if plan.wants in ("nobody", "square"):
        return ()
    is_one = plan.wants == "opponent" and len(plan.strikes) < 2 and plan.lead.action.rays < 2
    if pick.selected and not is_one:
        return pick.selected
    return (pick.target,) if pick.target and plan.wants in ("opponent", "opponents") else ()


def on_the_map(encounter: Encounter, move: Usage, plan: Plan, label: str) -> Button:
    """An area that lies around its source needs no aiming."""
    area, span = plan.lead.action.area, plan.lead.action.span
    if area and (area.shape == "emanation" or (area.shape in ("sphere", "cylinder") and not span.farthest)):
        return button_for(encounter, replace(move, aim=replace(move.aim, square=move.creature.at)), label)
    return Button(label, "", aim=line_of(move))
