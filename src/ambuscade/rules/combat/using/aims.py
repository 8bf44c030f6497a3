"""Whom an action is aimed at, and the blows that a Multiattack is made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.square import Square
from ambuscade.model.uses import Routine, Use
from ambuscade.model.words import folded, listed
from ambuscade.model.zone import Template
from ambuscade.rules.areas.aiming import aim as aim_area
from ambuscade.rules.areas.aiming import caught_by
from ambuscade.rules.areas.distance import feet_between, feet_to_strike
from ambuscade.rules.combat.attack import Edge
from ambuscade.rules.combat.using.repertoire import actions_of, rolled_for
from ambuscade.rules.combat.using.uses import has_use_left
from ambuscade.rules.effects.spellbook import spell_named
from ambuscade.rules.ruleset import rules_of

DEEPEST = 3
"""How far actions may be made of actions, so that two that name each other come to an end."""


@dataclass(frozen=True)
class Aim:
    """A target that is named twice takes two of the attacks. `choice` picks among an action's alternatives."""

    targets: tuple[Creature, ...] = ()
    square: Square | None = None
    edge: Edge | None = None
    choice: str = ""


class Strike(NamedTuple):
    """One plain action or spell, and whom it reaches. `within` are the actions that it is a step of."""

    action: Action
    targets: tuple[Creature, ...] = ()
    template: Template | None = None
    is_spell: bool = False
    within: tuple[Action, ...] = ()
    is_one_of_several: bool = False
    """Then the named targets are meant for the attacks, and its area catches whomever it does."""


def strikes_of(
    encounter: Encounter, creature: Creature, action: Action, aim: Aim, *, is_spell: bool = False
) -> list[Strike]:
    """Attacks go to the targets in turn. Raises `OpenRefusal` if it cannot be aimed so."""
    if action.kind == "legendary" and action.is_bare:
        action = rolled_for(creature, action) or action
    _require_choice(action, aim.choice)
    in_turn = cycle(aim.targets)
    strikes = []
    steps = list(_steps(encounter, creature, Strike(action, is_spell=is_spell), aim))
    for step in steps:
        one = step.action
        if len(steps) > 1 and not one.area and aim.targets and (one.is_attack or one.targets == 1):
            targets = tuple(next(in_turn) for _ in range(one.rays))
            strikes.append(step._replace(targets=targets))
        else:
            strikes.append(_aimed(encounter, creature, step._replace(is_one_of_several=len(steps) > 1), aim))
    return strikes


def _aimed(encounter: Encounter, creature: Creature, strike: Strike, aim: Aim) -> Strike:
    action, span = strike.action, strike.action.span
    template = _template(encounter, creature, strike, aim)
    if template and (aim.square or strike.is_one_of_several or not aim.targets):
        is_cast_at_nothing = strike.is_spell and not (aim.square or aim.targets or spreads_from_its_user(action))
        caught = [] if is_cast_at_nothing else caught_by(encounter, template, creature)
        named = [] if strike.is_one_of_several else aim.targets
        return strike._replace(
            targets=_once([*named, *(one for one in caught if is_affected(action, creature, one))]), template=template
        )
    if strike.is_one_of_several and span.area and aim.targets and action.is_harmful:
        # Those that were named are for the attacks, and with no map everyone is in reach.
        return strike._replace(targets=tuple(one for one in encounter.foes_of(creature) if not one.marks.away))
    if aim.square and not aim.targets and not (action.teleport or action.summons or action.unlocks):
        there = [one for one in encounter.living if feet_between(encounter, one, aim.square) == 0]
        return strike._replace(targets=tuple(there[:1]) * action.rays)
    if action.rays > 1:
        return strike._replace(targets=tuple(target for target, _ in zip(cycle(aim.targets), range(action.rays))))
    is_for_itself = strike.is_spell and strike.within and not (aim.targets or action.is_harmful or span.area)
    if is_for_itself or (span.on_self and not (aim.targets and action.is_harmful)):
        return strike._replace(targets=(creature,))
    targets = aim.targets if action.is_attack else _once(aim.targets)
    if span.area and action.is_harmful and (span.area.shape in ("cone", "line", "emanation") or not span.farthest):
        targets = tuple(one for one in targets if one.id != creature.id)
    return strike._replace(targets=targets, template=template)


def spreads_from_its_user(action: Action) -> bool:
    return action.area is not None and action.area.shape == "emanation"


def _once(creatures: Sequence[Creature]) -> tuple[Creature, ...]:
    return tuple({creature.id: creature for creature in creatures}.values())


def is_affected(action: Action, source: Creature, other: Creature) -> bool:
    """Whether an area that holds the creature works on it."""
    return {"anyone": True, "foes": source.opposes(other), "allies": source.side == other.side}[action.affects]


def _template(encounter: Encounter, creature: Creature, strike: Strike, aim: Aim) -> Template | None:
    """With no square, an area is aimed at the first target. One that needs no aiming lies around its source."""
    action, span = strike.action, strike.action.span
    if not span.area or not encounter.map:
        return None
    is_around = span.area.shape == "emanation" or (span.area.shape not in ("cone", "line") and not span.farthest)
    follows = action.zone is not None and action.zone.follows is not None
    can_be_own = span.area.shape not in ("cone", "line") and not is_around
    marks = (one.at for one in aim.targets if one.at and (can_be_own or one.id != creature.id))
    square = aim.square or next(marks, None)
    if span.area.shape == "emanation" or (is_around and span.area.shape != "cube"):
        square = None
    if not aim.square and not (creature.at and (square or follows or (is_around and span.area.shape != "cube"))):
        return None
    return aim_area(encounter, creature, span, square)


def _require_choice(action: Action, choice: str) -> None:
    names = [name for routine in action.routines for step in routine for name in step.names]
    names += action.summons.creatures if action.summons else action.choices
    if choice and not any(folded(name).startswith(folded(choice)) for name in names):
        advice = f"Choose {listed(dict.fromkeys(names), 'or')}." if names else "It has no choice to make."
        raise OpenRefusal(f"{action.name} cannot be done with `{choice}`. {advice}")


def _steps(encounter: Encounter, creature: Creature, whole: Strike, aim: Aim) -> Iterator[Strike]:
    action = whole.action
    if not action.makes or len(whole.within) >= DEEPEST:
        yield whole
        return
    routines = [list(_chosen(encounter, creature, whole, routine, aim)) for routine in action.routines]
    best = max(routines, key=lambda steps: _merit(encounter, creature, steps, aim), default=[])
    for step in rules_of(encounter).combat.blows(encounter, creature, action, best, aim.targets):
        yield from _steps(encounter, creature, step, aim)
    if not best:
        yield whole


def _chosen(encounter: Encounter, creature: Creature, whole: Strike, routine: Routine, aim: Aim) -> Iterator[Strike]:
    """A step with no use left is passed over."""
    for use in routine:
        options = [found for name in use.names if (found := _step_named(encounter, creature, whole, use, name))]
        if not options:
            yield Strike(Action(name=use.names[0], summary="It has no such action, so this is left to you."))
        ready = [one for one in options if one.action.shares or has_use_left(encounter, creature, one.action)]
        if step := max(ready, key=lambda one: _merit(encounter, creature, [one], aim), default=None):
            yield from [step] * use.times


def _step_named(encounter: Encounter, creature: Creature, whole: Strike, use: Use, name: str) -> Strike | None:
    within = (*whole.within, whole.action)
    for action in actions_of(encounter, creature):
        if folded(action.name) in (folded(name), folded(name).removesuffix("s")) and action not in within:
            return Strike(action, within=within)
    if spell := spell_named(encounter, name):
        caster = spell.caster_for(creature.sheet)
        innate = next((one.level for key, one in creature.sheet.innate.items() if folded(key) == folded(name)), None)
        cast = spell.cast(caster._replace(dc=whole.action.dc or caster.dc), use.level or innate)
        return Strike(cast, is_spell=True, within=within)
    return None


def _merit(encounter: Encounter, creature: Creature, steps: Sequence[Strike], aim: Aim) -> tuple[bool, ...]:
    """What was asked for comes first, then what can reach every target, and then what can reach the first."""
    is_chosen = any(folded(step.action.name).startswith(folded(aim.choice)) for step in steps) if aim.choice else False
    # A charge takes it to its target.
    is_charge = any("charge" in one.tags for step in steps for one in step.within)
    distances = [0 if is_charge else feet_to_strike(encounter, creature, one) or 0 for one in aim.targets] or [0]

    def reaches(feet: int) -> bool:
        return bool(steps) and all(feet <= (step.action.span.farthest or feet) for step in steps)

    return is_chosen, reaches(max(distances)), reaches(distances[0])
