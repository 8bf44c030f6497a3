"""The panel that asks for an action's targets, its slot and its choices, and the spells that a search finds."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.spell import Spell
from ambuscade.model.words import counted
from ambuscade.rules.combat.actions import DeclareSpell
from ambuscade.rules.combat.results.forecast import forecast
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.repertoire import actions_of, spells_of
from ambuscade.rules.combat.using.uses import slots_left
from ambuscade.rules.effects.spellbook import spell_named
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.buttons import Button, button_for, side_name
from ambuscade.views.gm.creature import using as use
from ambuscade.views.gm.creature.action_words import figures_of, spell_kind
from ambuscade.views.gm.creature.targets import TargetPick, targets_for
from ambuscade.views.gm.creature.using import Manner, Plan, Usage, Using
from ambuscade.views.gm.order import standing_of

CLOSE = '{"using": null}'
MOST_CHOICES = 60
MOST_CHANCES = 12
MOST_SPELLS = 30


class Choice(NamedTuple):
    """`times` is how often it is chosen. One that `is_counted` can be chosen again, as for a second ray."""

    label: str
    tell: str
    times: int
    note: str = ""
    key: str = ""
    creature: int | None = None
    standing: str = ""
    is_counted: bool = False


class Targeting(NamedTuple):
    title: str
    summary: str
    options: tuple[tuple[str, tuple[Choice, ...]], ...]
    targets: tuple[Choice, ...]
    advice: str
    go: Button


class FoundSpell(NamedTuple):
    button: Button
    kind: str


def targeting_of(encounter: Encounter, using: Using, pick: TargetPick, shows_map: bool) -> Targeting | None:
    """None if the creature or its action has gone meanwhile."""
    creature = encounter.creatures.get(using.creature)
    move = _move_of(encounter, creature, using) if creature else None
    if not move:
        return _as_a_label(encounter, creature, using) if creature and using.spell else None
    chosen = tuple(encounter.creatures[one] for one in using.targets if one in encounter.creatures)
    plan = use.plan_of(encounter, move, chosen[0] if chosen else pick.target)
    is_aimed = plan.wants in ("area", "square") and use.is_on_the_map(encounter, move.creature, shows_map)
    asks_whom = not is_aimed and plan.wants not in ("nobody", "square")
    verb = "Cast" if isinstance(move, CastSpell) else "Roll" if plan.lead.action.is_harmful else "Use"
    if is_aimed:
        go = use.on_the_map(encounter, move, plan, verb)
        go = go._replace(label="Aim it") if go.aim else go
    elif asks_whom and not chosen and not plan.lead.action.zone:
        go = Button(verb, "", note="Choose a target first.")
    else:
        go = button_for(encounter, replace(move, aim=Aim(chosen, None, pick.edge, move.aim.choice)), verb)
    return Targeting(
        title=f"{move.creature.name}: {plan.action.name}",
        summary=figures_of(encounter, move.creature, plan.action)
        or (move.spell.text if isinstance(move, CastSpell) else ""),
        options=tuple(
            (heading, found) for heading, each in _options(encounter, move, plan, using) if (found := tuple(each))
        ),
        targets=tuple(_targets(encounter, move.creature, plan, using)) if asks_whom else (),
        advice=_advice(plan) if asks_whom else "",
        go=go._replace(key="Enter", tell=CLOSE if go.line or go.aim else ""),
    )


def _move_of(encounter: Encounter, creature: Creature, using: Using) -> Usage | None:
    aim = Aim(choice=using.choice)
    if using.spell:
        spell, is_silent = spell_named(encounter, using.spell), "silent" in using.manner
        return CastSpell(creature, spell, aim, using.level, silent=is_silent) if spell else None
    action = next((one for one in actions_of(encounter, creature) if one.name == using.action), None)
    return UseAction(creature, action, aim) if action else None


def _as_a_label(encounter: Encounter, creature: Creature, using: Using) -> Targeting:
    manner = using.manner
    move = DeclareSpell(creature, using.spell, silent="silent" in manner, bonus="bonus" in manner)
    go = button_for(encounter, move, "Cast", key="Enter")
    if go.line:
        go = go._replace(line=go.line + " concentrating" * ("concentrating" in manner), tell=CLOSE)
    ways = tuple(_manners(encounter, using, "silent", "bonus", "concentrating"))
    summary = "No book here has it, so nothing is rolled."
    return Targeting(f"{creature.name}: {using.spell}", summary, (("How", ways),), (), "", go)


def _manners(encounter: Encounter, using: Using, *manners: Manner) -> Iterator[Choice]:
    quick = rules_of(encounter).vocabulary.bonus_action.capitalize()
    labels = {"silent": "Needs no words", "bonus": quick, "concentrating": "Concentration"}
    for manner in manners:
        yield Choice(labels[manner], using.told(manner=sorted({*using.manner} ^ {manner})), manner in using.manner)


def _options(encounter: Encounter, move: Usage, plan: Plan, using: Using) -> Iterator[tuple[str, Iterator[Choice]]]:
    yield "With", _alternatives(plan, using)
    if isinstance(move, CastSpell):
        yield "Slot", _slots(encounter, move, using)
        # Words matter only to one that could be given away by them.
        could_be_heard = not encounter.in_combat or encounter.detection.hidden_from(move.creature.id)
        if move.spell.verbal and (could_be_heard or move.creature.is_under("silenced")):
            yield "How", _manners(encounter, using, "silent")


def _alternatives(plan: Plan, using: Using) -> Iterator[Choice]:
    for name in dict.fromkeys((*plan.action.alternatives, *plan.lead.action.alternatives)):
        yield Choice(name, using.told(choice="" if using.choice == name else name), using.choice == name)


def _slots(encounter: Encounter, move: CastSpell, using: Using) -> Iterator[Choice]:
    """One whose slots are not counted can cast at any level."""
    lowest, slots, scaling = (
        move.spell.level_for(move.creature.sheet),
        slots_left(move.creature),
        move.spell.action.scaling,
    )
    if not lowest or not scaling or scaling.by != "slot":
        return
    now = using.level or move.casting(encounter).slot
    levels = [one for one in slots or range(1, 10) if one >= lowest]
    next_up = next((one for one in levels if one > (now or lowest)), None)
    for level in levels:
        note = f"{slots[level].left} left" if slots else ""
        yield Choice(f"Level {level}", using.told(level=level), level == now, note, "+" * (level == next_up))


def _shots(plan: Plan) -> int:
    """How many attacks or rays it has to share out."""
    return sum(one.action.rays for one in plan.strikes if not one.action.area)


def _advice(plan: Plan) -> str:
    if plan.wants == "opponent" and _shots(plan) > 1:
        return f"Its {_shots(plan)} strikes go to those that you choose, in turn."
    if plan.wants == "area":
        return "Choose all that it catches."
    most = plan.lead.action.targets
    return f"Up to {counted(most, 'target')}." if most and most > 1 else ""


def _targets(encounter: Encounter, creature: Creature, plan: Plan, using: Using) -> Iterator[Choice]:
    action, chosen = plan.lead.action, using.targets
    listed = [(encounter.creatures[one.id], one.note) for one in targets_for(encounter, creature)]
    if not action.is_harmful:
        listed = sorted([(creature, ""), *listed], key=lambda pair: creature.side != pair[0].side)
    elif plan.wants == "area" and action.span.farthest:
        listed.append((creature, ""))
    shots = _shots(plan) if plan.wants == "opponent" else 0
    is_single = shots == 1 or (plan.wants == "allies" and (action.targets or 1) == 1)
    if listed and not is_single and not shots:
        side = listed[0][0].side
        everyone = [one.id for one, _ in listed if one.side == side]
        yield Choice(f"All the {side_name(side)}", using.told(targets=everyone), chosen == everyone, key="a")
    for index, (one, note) in enumerate(listed[:MOST_CHOICES]):
        if is_single or (shots and len(chosen) >= shots):
            then = [one.id]
        else:
            then = (
                [other for other in chosen if other != one.id] if one.id in chosen and not shots else [*chosen, one.id]
            )
        if index < MOST_CHANCES and (action.is_attack or action.save):
            chance = forecast(encounter, creature, action, one, is_spell=plan.lead.is_spell).chance
            note = ", ".join(filter(None, (note, f"{chance:.0%}")))
        key = str(index + 1) * (index < 9)
        yield Choice(
            one.name, using.told(targets=then), chosen.count(one.id), note, key, one.id, standing_of(one), shots > 1
        )


def spells_found(
    encounter: Encounter, creature: Creature, pick: TargetPick, words: str, found: list[Spell]
) -> Iterator[FoundSpell]:
    """Its own come first. Last of all are the words themselves, for a spell that no book here has."""
    own = spells_of(encounter, creature)
    names = {spell.name for spell in own}
    exact = spell_named(encounter, words) if words else None
    ranked = sorted(found, key=lambda spell: (spell is not exact, spell.name not in names)) if words or not own else own
    for spell in ranked[:MOST_SPELLS]:
        move = CastSpell(creature, spell)
        likely = use.likely_targets(use.plan_of(encounter, move, pick.target), pick)
        kind = spell_kind(spell, creature) + ", on its list" * (spell.name in names)
        yield FoundSpell(Button(spell.name, "", note=spell.text, tell=use.using_of(move, likely).told()), kind)
    if words and not exact:
        label = Button(
            f"“{words}”", "", note="A spell of your own", tell=Using(creature=creature.id, spell=words).told()
        )
        yield FoundSpell(label, "")
