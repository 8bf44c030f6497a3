"""The card of the selected creature, or of several."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.abilities import Ability
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.words import listed, quoted
from ambuscade.rules.areas.cover import cover_between
from ambuscade.rules.combat.actions import DeclareSpell
from ambuscade.rules.combat.attack import Edge
from ambuscade.rules.combat.using.repertoire import spells_of
from ambuscade.rules.combat.using.uses import slots_left, uses_left
from ambuscade.rules.detection.hidden import has_advantage_against
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dungeon.groups import groups_in
from ambuscade.rules.dungeon.organising import FormGroup
from ambuscade.rules.movement.speeds import movement_left
from ambuscade.rules.moves import is_legal
from ambuscade.rules.openings.ambush import SpringAmbush
from ambuscade.rules.openings.surprise_round import ExpectedFight
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.noise import Shout
from ambuscade.rules.stealth.sneaking import StartSneaking
from ambuscade.rules.turns.action_economy import can_act, has_turn
from ambuscade.rules.turns.initiative import FormSquad
from ambuscade.rules.turns.ready_and_delay import Ready
from ambuscade.views.gm.buttons import Button, button_for, has_opening, usable
from ambuscade.views.gm.creature.moves import buttons_for, other_buttons
from ambuscade.views.gm.creature.targets import Target, TargetPick, takes_turns
from ambuscade.views.gm.dungeon import group_title
from ambuscade.wording.combat.dice import described
from ambuscade.wording.combat.effects import duration, effect_text
from ambuscade.wording.openings import SURPRISE_COSTS


class Lasting(NamedTuple):
    label: str
    until: str
    meaning: str


class Mark(NamedTuple):
    """A fact that the GM switches on and off. Its `line` switches it."""

    label: str
    symbol: str
    note: str
    holds: bool
    line: str


class Several(NamedTuple):
    names: tuple[str, ...]
    buttons: tuple[Button, ...]
    saves: tuple[tuple[Ability, str], ...]
    can_group: bool


class Card(NamedTuple):
    notes: tuple[str, ...]
    left: str
    """What is left of its turn."""
    effects: tuple[Lasting, ...]
    kept: tuple[str, ...]
    targets: tuple[Target, ...]
    target: int | None
    bearings: str
    """The range to the target, and its cover."""
    edge: Edge | None
    has_edges: bool
    buttons: tuple[Button, ...]
    others: tuple[Button, ...]
    marks: tuple[Mark, ...]
    counts: tuple[tuple[str, str, int], ...]
    """Each limited use and slot: its name, the line that a number goes on the end of, and how many are left."""
    menu: tuple[Button, ...]
    group: str | None
    """None where groups are of no use."""
    height: int | None
    """None without a square on a map."""
    can_ready: bool
    can_cast: bool
    cast_key: str


def card_of(encounter: Encounter, creature: Creature, pick: TargetPick) -> Card:
    effects = [Lasting(e.label, duration(encounter, e), effect_text(encounter, e)) for e in creature.effects]
    if creature.concentration:
        effects.append(Lasting("concentrating", f"on {creature.concentration}", ""))
    kept = (roll for roll in encounter.supplied if roll.creature == creature.id)
    return Card(
        notes=tuple(_notes(encounter, creature)),
        left=_left(encounter, creature),
        effects=tuple(effects),
        kept=tuple(f"{check_name(encounter, roll.check)}, {described(roll)}" for roll in kept),
        targets=pick.targets,
        target=pick.target.id if pick.target else None,
        bearings=_bearings(encounter, creature, pick),
        edge=pick.edge,
        has_edges=rules_of(encounter).has_advantage,
        buttons=buttons_for(encounter, creature, pick),
        others=other_buttons(encounter, creature, pick),
        counts=tuple(_counts(encounter, creature)),
        marks=tuple(_marks(encounter, creature)),
        menu=usable(*_menu(encounter, creature)),
        group=group_title(creature.group) if _can_group(encounter, creature) else None,
        height=creature.height if encounter.map and creature.at else None,
        can_ready=is_legal(encounter, Ready(creature)),
        can_cast=is_legal(encounter, DeclareSpell(creature))
        or (creature.is_conscious and bool(spells_of(encounter, creature))),
        cast_key="" if encounter.is_exploring else "s",
    )


def several_of(encounter: Encounter, creatures: list[Creature]) -> Several:
    saves = tuple(rules_of(encounter).vocabulary.saves.items())
    return Several(
        tuple(one.name for one in creatures),
        usable(*_together(encounter, tuple(creatures))),
        saves,
        _can_group(encounter, *creatures),
    )


def _can_group(encounter: Encounter, *creatures: Creature) -> bool:
    return bool(encounter.map or groups_in(encounter)) and is_legal(encounter, FormGroup(creatures, "any"))


def _together(encounter: Encounter, creatures: tuple[Creature, ...]) -> Iterator[Button]:
    yield button_for(encounter, StartSneaking(creatures), "Sneak", "hood", "Rolls Stealth for these alone")
    ambush = SpringAmbush(creatures, frozenset(one.id for one in creatures))
    yield button_for(encounter, ambush, "Ambush", "target", "These alone spring it", preview=True)
    yield button_for(encounter, FormSquad(creatures), "Squad", "people", "They share one initiative roll")
    if reserves := " ".join(quoted(one.name) for one in creatures if one.reserve):
        yield Button("Join", f"join {reserves}", "door")
    else:
        yield Button("Leave", f"leave {' '.join(quoted(one.name) for one in creatures)}", "dash")


def _menu(encounter: Encounter, creature: Creature) -> Iterator[Button]:
    name = quoted(creature.name)
    yield button_for(encounter, Shout(creature), "Calls out", "noise")
    if creature.marks.squad is not None:
        yield button_for(encounter, FormSquad((creature,)), "Rolls its own initiative", "person")
    if not creature.reserve:
        yield Button("Leaves the scene", f"leave {name}", "dash")
    label, value = ("Back to life", "false") if creature.is_dead else ("Dies", "true")
    yield Button(label, f"set {name} dead {value}", "skull")


def _marks(encounter: Encounter, creature: Creature) -> Iterator[Mark]:
    def mark(field: str, symbol: str, note: str, holds: object, on: str = "true", off: str = "false") -> Mark:
        line = f"set {quoted(creature.name)} {field} {off if holds else on}"
        return Mark(field.capitalize(), symbol, note, bool(holds), line)

    marks = creature.marks
    is_surprised = encounter.part_of(creature).surprise or marks.ruled_surprised
    yield mark(
        "surprised", "surprise", "Whatever the dice say", is_surprised, off="false" if encounter.in_combat else "none"
    )
    if not creature.is_fallen:
        yield mark("asleep", "sleep", "It notices nobody until it wakes", creature.asleep, "natural")
    if not creature.is_player:
        yield mark("secret", "hidden", "Kept from the players until it is revealed or attacks", marks.secret)
    if encounter.is_exploring and has_opening(encounter, ExpectedFight):
        yield mark("expecting", "eye", "It needs no check to act in the surprise round", marks.expecting)
    if encounter.is_exploring and has_opening(encounter, SpringAmbush):
        yield mark("away", "steps", "Too far off to notice or be noticed", marks.away)
    has = creature.templated.ids if creature.templated else ()
    for key, template in () if creature.is_player else rules_of(encounter).templates.items():
        others = [one for one in has if one != key] if key in has else [*has, key]
        line = f"set {quoted(creature.name)} template {','.join(others) or 'none'}"
        yield Mark(template.name, "expand", template.description, key in has, line)


def _bearings(encounter: Encounter, creature: Creature, pick: TargetPick) -> str:
    if not pick.target or not encounter.map:
        return ""
    note = next(one.note for one in pick.targets if one.id == pick.target.id)
    cover = cover_between(encounter, creature, pick.target)
    by = f" behind {cover.creature.name}" if cover.creature else ""
    return ", ".join(filter(None, (note, "no cover" if cover.degree == "none" else f"{cover.degree} cover{by}")))


def _counts(encounter: Encounter, creature: Creature) -> Iterator[tuple[str, str, int]]:
    name = quoted(creature.name)
    for what, uses in uses_left(encounter, creature).items():
        yield what, f"uses {name} {quoted(what)} left ", uses.left
    for level, slots in slots_left(creature).items():
        yield f"Level {level} slots", f'uses {name} "{level}" left ', slots.left


def _notes(encounter: Encounter, creature: Creature) -> Iterator[str]:
    if surprise := encounter.part_of(creature).surprise:
        yield f"Surprised: {SURPRISE_COSTS[surprise]}."
    if encounter.in_combat and not creature.is_fallen and not creature.reserve:
        standing = (one for one in encounter.foes_of(creature) if not one.is_fallen)
        marks = [one.name for one in standing if has_advantage_against(encounter, creature, one)]
        if marks:
            edge = "Has advantage against" if rules_of(encounter).has_advantage else "Unseen by"
            yield f"{edge} {listed(marks, most=4)}."
    if encounter.in_stealth_initiative and (
        located := encounter.detection.located_by(creature.id) & encounter.creatures.keys()
    ):
        yield f"Has located {listed(encounter.creatures[identity].name for identity in sorted(located))}."
    label = encounter.knowledge.labels.get(creature.id, creature.name)
    if creature.id not in encounter.knowledge.seen:
        yield "The players cannot see it."
    elif label != creature.name:
        yield f"The players know it as {label}."


def _may_use_bonus(creature: Creature) -> bool:
    """Most monsters have nothing to spend a bonus action on."""
    sheet = creature.sheet
    return bool(creature.is_player or sheet.spells or sheet.features) or any(a.kind == "bonus" for a in sheet.actions)


def _left(encounter: Encounter, creature: Creature) -> str:
    turn, able = encounter.turn, can_act(encounter, creature)
    if not turn or not has_turn(encounter, creature) or able == "none" or not takes_turns(encounter, creature):
        return ""
    if able == "partial":
        return "One standard or move action" if turn.actions else "Its one action is spent"
    economy = rules_of(encounter).economy
    action = "standard action" if economy.has_move_actions else "action"
    parts = [action if turn.actions == 1 else f"{turn.actions} {action}s"] * bool(turn.actions)
    if economy.has_move_actions and economy.pay(encounter, creature, replace(turn, actions=0), "move"):
        parts.append("move action")
    parts += [rules_of(encounter).vocabulary.bonus_action] * (turn.bonus_actions > 0 and _may_use_bonus(creature))
    parts += [f"{movement_left(encounter, creature)} ft"] * bool(creature.at)
    return f"Left: {listed(parts)}" if parts else "Its actions are spent"
