"""Conditions and other effects, how long they last, and concentration."""

from collections.abc import Callable
from typing import Literal

from ambuscade.model import limits
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import counted, listed, slug
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

STATES = {
    "surprised": ("`set WHO surprised true`", "`set WHO surprised false`"),
    "flat-footed": ("`set WHO flat_footed true`", "`set WHO flat_footed false`"),
    "asleep": ("`set WHO asleep natural` or `set WHO asleep magical`", "`set WHO asleep false`"),
    "hidden": ("`sneak` or `hide`", "`reveal`"),
    "dead": ("`set WHO dead true`", "`set WHO dead false`"),
    "dying": ("`damage`", "`heal`, or `set WHO stable true`"),
    "unconscious": ("`damage` with `knockout`", "`heal`, or `set WHO asleep false`"),
}
"""What looks like an effect but is not kept as one, with the commands that begin and end it."""


def apply_effect(step: Step, creature: Creature, effect: ActiveEffect) -> None:
    """The same label twice is one effect, with the later duration."""
    _remove(step, creature, lambda other: slug(other.label) == slug(effect.label))
    if len(step.now(creature).effects) >= limits.EFFECTS:
        raise Refusal(f"{creature.name} has {limits.EFFECTS} effects, which is the limit. Clear one first.")
    step.change(creature, effects=(*step.now(creature).effects, effect))
    step.rule_on(creature, f"is now {_under(step.encounter, effect)}", f"this lasts {duration(step.encounter, effect)}")


def _under(encounter: Encounter, effect: ActiveEffect) -> str:
    """ "stunned", or "under hex"."""
    is_state = effect.label in rules_of(encounter).conditions or effect.label.endswith(("ed", "ing"))
    return effect.label if is_state and effect.label != "exhaustion" else f"under {effect.label}"


def until_turn(effect: ActiveEffect, creature: Creature, edge: Literal["start", "end"]) -> ActiveEffect:
    return replace(effect, anchor=str(creature.id), edge=edge, turns=1)


def for_rounds(encounter: Encounter, effect: ActiveEffect, bearer: Creature, rounds: int) -> ActiveEffect:
    """Counted from the creature whose turn it is; before there are turns, from the bearer's."""
    owner = encounter.turn.creature if encounter.turn else bearer.id
    lair = encounter.turn is not None and encounter.turn.key.endswith(":lair")
    return replace(effect, anchor=f"{owner}:lair" if lair else str(owner), turns=rounds, in_rounds=True)


def duration(encounter: Encounter, effect: ActiveEffect) -> str:
    parts = []
    if effect.in_rounds:
        parts.append(f"for {counted(effect.turns, 'round')}")
    elif effect.anchor:
        owner = encounter.creatures.get(int(effect.anchor.partition(":")[0]))
        whose = f"{owner.name}'s" if owner else "its maker's"
        parts.append(f"until the {effect.edge} of {whose} {'next ' if effect.turns else ''}turn")
    if effect.save_dc is not None:
        parts.append(f"until a DC {effect.save_dc} save")
    return " or ".join(parts) or "until cleared"


def clear_effect(step: Step, creatures: list[Creature], label: str) -> None:
    wanted = slug(label)
    found = False
    for creature in creatures:
        if creature.concentration and wanted in ("concentrating", "concentration", slug(creature.concentration)):
            end_concentration(step, creature, "the GM ended it")
            found = True
        found |= end_effects(step, creature, lambda effect: slug(effect.label) == wanted, "the GM cleared it")
    if not found:
        labels = dict.fromkeys(effect.label for creature in creatures for effect in creature.effects)
        advice = f" You can clear {listed(labels, 'or')}." if labels else ""
        if wanted in STATES:
            advice = f" To end that state, use {STATES[wanted][1]}."
        raise Refusal(f"`{label}` is not on {listed((one.name for one in creatures), 'or')}.{advice}")


def end_effects(step: Step, creature: Creature, ends: Callable[[ActiveEffect], bool], why: str) -> bool:
    ended = _remove(step, creature, ends)
    for effect in ended:
        step.rule_on(creature, f"is no longer {_under(step.encounter, effect)}", why)
    return bool(ended)


def _remove(step: Step, creature: Creature, ends: Callable[[ActiveEffect], bool]) -> list[ActiveEffect]:
    effects = step.now(creature).effects
    ended = [effect for effect in effects if ends(effect)]
    if ended:
        step.change(creature, effects=tuple(effect for effect in effects if effect not in ended))
        moot = {("save", creature.id, effect.label) for effect in ended}
        step.set(prompts=tuple(p for p in step.encounter.prompts if (p.kind, p.creature, p.label) not in moot))
    return ended


def anchors(encounter: Encounter) -> set[str]:
    """The keys of the places that some effect is timed to."""
    return {effect.anchor for one in encounter.creatures.values() for effect in one.effects if effect.anchor}


def _is_timed_to(effect: ActiveEffect, key: str) -> bool:
    """A second turn in one round is a creature's next turn, but it is not another round."""
    return effect.anchor == key or (not effect.in_rounds and f"{effect.anchor}:second" == key)


def _bearers(encounter: Encounter, key: str) -> list[Creature]:
    return [
        one for one in encounter.creatures.values() if one.effects and any(_is_timed_to(e, key) for e in one.effects)
    ]


def _end_due(step: Step, creature: Creature, key: str, edge: str) -> None:
    end_effects(step, creature, lambda e: _is_timed_to(e, key) and e.edge == edge and not e.turns, "the time is up")


def tick_turn_start(step: Step, key: str) -> None:
    for creature in _bearers(step.encounter, key):
        ticked = (replace(e, turns=max(0, e.turns - 1)) if _is_timed_to(e, key) else e for e in creature.effects)
        step.change(creature, effects=tuple(ticked))
        _end_due(step, creature, key, "start")


def tick_turn_end(step: Step, key: str) -> None:
    for creature in _bearers(step.encounter, key):
        _end_due(step, creature, key, "end")


def let_rounds_pass(step: Step, rounds: int) -> None:
    """Time that goes by while nobody takes turns."""
    for creature in step.encounter.creatures.values():
        end_effects(step, creature, lambda e: e.anchor is not None and e.turns <= rounds, "the time is up")
        older = (replace(e, turns=e.turns - rounds) if e.anchor else e for e in step.now(creature).effects)
        step.change(creature, effects=tuple(older))


def prompt_saves(step: Step, creature: Creature) -> None:
    for effect in step.now(creature).effects:
        if effect.save_dc is not None:
            step.ask(Prompt("save", creature.id, effect.save_dc, effect.label, effect.save_ability))
            step.rule(f"{creature.name} may make a DC {effect.save_dc} save to end {effect.label}.")


def concentrate(step: Step, creature: Creature, label: str) -> None:
    if is_incapacitated(step.encounter, creature):
        raise Refusal(f"{creature.name} is incapacitated, and cannot concentrate.")
    if slug(creature.concentration or "") != slug(label):
        end_concentration(step, creature, "it began another")
    step.change(creature, concentration=label)
    step.rule(f"{creature.name} is concentrating on {label}.")


def end_concentration(step: Step, creature: Creature, why: str) -> None:
    """Effects named for it (hex, or hexed) end with it, unless someone else is keeping that spell up."""
    label = step.now(creature).concentration
    if not label:
        return
    step.change(creature, concentration=None)
    step.withdraw(creature, "concentration")
    step.rule(f"{creature.name} stops concentrating on {label}: {why}.")
    everyone = step.encounter.creatures.values()
    if not any(slug(other.concentration or "") == slug(label) for other in everyone):
        names = (slug(label), f"{slug(label).removesuffix('e')}ed")
        for other in everyone:
            end_effects(step, other, lambda effect: slug(effect.label) in names, "the concentration ended")
