"""Limited uses and spell slots: what is left, spending it, and getting it back."""

from collections.abc import Collection
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.resources import Spent
from ambuscade.model.rolls import Terms
from ambuscade.model.sheet import Sheet
from ambuscade.model.uses import Limit, Period, read_limit
from ambuscade.model.words import slug
from ambuscade.rules.combat.events import Recharge
from ambuscade.rules.dice.checks import roll_dice, roll_unasked
from ambuscade.rules.effects.bearing import sheet_actions
from ambuscade.rules.effects.durations import apply_effect, for_rounds
from ambuscade.rules.step import Step

RECHARGE_DIE = Terms(sides=6)


class Left(NamedTuple):
    left: int
    most: int


def limits_of(sheet: Sheet, actions: Collection[Action]) -> dict[str, Limit]:
    """By the name of the action, trait or innate spell."""
    own = {action.name: limit for action in actions if action.uses and not action.shares and (limit := action.limit)}
    return {name: limit for name, spell in sheet.innate.items() if (limit := read_limit(spell.uses))} | own


def uses_left(encounter: Encounter, creature: Creature) -> dict[str, Left]:
    limits = limits_of(creature.sheet, sheet_actions(encounter, creature))
    return {name: Left(max(0, one.times - creature.spent.uses.get(name, 0)), one.times) for name, one in limits.items()}


def slots_left(creature: Creature) -> dict[int, Left]:
    slots = sorted(creature.sheet.slots.items())
    return {level: Left(max(0, most - creature.spent.slots.get(level, 0)), most) for level, most in slots}


def lowest_slot(creature: Creature, level: int) -> int | None:
    return next((one for one, slots in slots_left(creature).items() if one >= level and slots.left), None)


def has_use_left(encounter: Encounter, creature: Creature, action: Action) -> bool:
    name = action.shares or action.name
    return name not in creature.spent.uses or uses_left(encounter, creature).get(name, Left(1, 1)).left > 0


def spend_use(step: Step, creature: Creature, action: Action) -> None:
    """What comes back with each turn is not counted while nobody takes turns."""
    if action.uses or action.shares:
        name = action.shares or action.name
        limit = limits_of(creature.sheet, sheet_actions(step.encounter, creature)).get(name)
        if limit and (step.encounter.turn or limit.per not in ("turn", "round")):
            set_uses_spent(step, creature, name, min(limit.times, step.now(creature).spent.uses.get(name, 0) + 1))
        if limit and limit.rounds:
            rounds = roll_dice(step, None, limit.rounds).total
            apply_effect(step, creature, for_rounds(step.encounter, ActiveEffect(_waiting(name)), creature, rounds))


def _waiting(name: str) -> str:
    return f"{name} recharging"


def set_uses_spent(step: Step, creature: Creature, name: str, times: int) -> None:
    spent = step.now(creature).spent
    uses = {one: count for one, count in (spent.uses | {name: times}).items() if count}
    step.change(creature, spent=replace(spent, uses=uses))


def set_slots_spent(step: Step, creature: Creature, level: int, times: int) -> None:
    spent = step.now(creature).spent
    slots = {one: count for one, count in (spent.slots | {level: times}).items() if count}
    step.change(creature, spent=replace(spent, slots=slots))


def spend_slot(step: Step, creature: Creature, level: int) -> None:
    spent = step.now(creature).spent.slots.get(level, 0)
    set_slots_spent(step, creature, level, min(creature.sheet.slots.get(level, 0), spent + 1))


def renew_for_turn(step: Step, creature: Creature) -> None:
    """As its turn starts, a spent Recharge is rolled for."""
    if not creature.spent.uses:
        return
    for name, limit in limits_of(creature.sheet, sheet_actions(step.encounter, creature)).items():
        is_back = limit.per in ("turn", "round") or (bool(limit.rounds) and not creature.is_under(slug(_waiting(name))))
        if limit.recharge and name in creature.spent.uses:
            face = roll_unasked(step, creature, "recharge", RECHARGE_DIE).total
            is_back = face >= limit.recharge
            step.emit(Recharge(creature, name, face, is_back))
        if is_back:
            set_uses_spent(step, creature, name, 0)


def after_short_rest(sheet: Sheet, actions: Collection[Action], spent: Spent) -> Spent:
    lasting: Period = "long-rest"
    limits = limits_of(sheet, actions)
    uses = {name: count for name, count in spent.uses.items() if name in limits and limits[name].per == lasting}
    for action in actions:
        if action.regains and uses.get(action.name):
            uses[action.name] -= min(action.regains, uses[action.name])
    return Spent(
        {name: count for name, count in uses.items() if count}, {} if sheet.slots_return == "short" else spent.slots
    )
