"""What a player can do now. Each button is a move that the rules allow, in the scene as the party knows it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ambuscade.commands import line_of
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.spell import Spell
from ambuscade.model.square import FEET_PER_SQUARE
from ambuscade.model.words import quoted
from ambuscade.rules.combat.actions import DeclareAttack, DeclareSpell, Disengage, Dodge, Escape, Help, Maneuver
from ambuscade.rules.combat.using.moves import CastSpell
from ambuscade.rules.combat.using.repertoire import spells_of
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.effects.modifiers import HIDE_BONUS, speed_of
from ambuscade.rules.movement.moves import StandUp, Walk
from ambuscade.rules.moves import Move, is_legal, legal_of
from ambuscade.rules.ruleset import Cost, rules_of
from ambuscade.rules.secrets.finding import SearchAround
from ambuscade.rules.stealth.infiltration import Distract
from ambuscade.rules.stealth.noise import Shake
from ambuscade.rules.stealth.sneaking import AskToHide, Hide, Search, StartSneaking
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.rules.turns.actions import Dash, React, Run
from ambuscade.rules.turns.next_turn import EndTurn
from ambuscade.rules.turns.ready_and_delay import Delay, Ready, Resume, TriggerReadied
from ambuscade.views.player.actions.menu import MenuName
from ambuscade.views.player.actions.menus import action_item, actions_to_take, is_weapon, strangers

TOO_SOON = "Has the GM dealt your damage? A target that is still standing when your turn ends will know you are there."


@dataclass(frozen=True, slots=True)
class PhoneButton:
    """With `targets`, one of them is added to the line. With a `question`, the answer may be; a `number` must."""

    kind: str
    label: str
    line: str
    note: str = ""
    targets: tuple[str, ...] = ()
    question: str = ""
    number: str = ""
    warning: str = ""
    menu: MenuName | None = None
    """A phone opens this in place of all that."""


def buttons_for(scene: Encounter, own: Creature) -> tuple[PhoneButton, ...]:
    if scene.turn and has_turn(scene, own):
        end = PhoneButton("end", "End turn", line_of(EndTurn()), warning=TOO_SOON if scene.turn.victims else "")
        return (*_fighting(scene, own), *_on_its_turn(scene, own), end)
    if not scene.is_exploring:
        return tuple(_out_of_turn(scene, own))
    features = _features(scene, own, actions_to_take(scene, own))
    return (*_exploring(scene, own), *_spells(scene, own, spells_of(scene, own)), *features)


def main_kinds(scene: Encounter, own: Creature) -> tuple[str, ...]:
    """The buttons that have a place of their own on its turn. The rest are under More."""
    casts = own.sheet.spells or own.sheet.innate or not own.sheet.actions
    return "attack", "distract" if scene.in_stealth_initiative else "cast" if casts else "dodge", "hide", "dash"


def _button(
    scene: Encounter, move: Move, kind: str, label: str, note: str = "", question: str = ""
) -> Iterator[PhoneButton]:
    if is_legal(scene, move):
        yield PhoneButton(kind, label, line_of(move), note, question=question)


def _aimed(moves: Mapping[str, Move], kind: str, label: str, note: str) -> Iterator[PhoneButton]:
    """One button for moves that differ only in their target, whose name ends the line."""
    for name, move in list(moves.items())[:1]:
        yield PhoneButton(kind, label, line_of(move).removesuffix(quoted(name)).strip(), note, tuple(moves))


def _fighting(scene: Encounter, own: Creature) -> Iterator[PhoneButton]:
    """A character with nothing on its sheet declares an attack or a spell, and the table resolves it."""
    turn, actions = scene.turn, actions_to_take(scene, own)
    declared = {one.name: move for one in strangers(scene, own) if is_legal(scene, move := DeclareAttack(own, one))}
    note = "Again" if turn and turn.attacking else "Takedown" if is_infiltrating(scene, own) else "Action"
    attack = next(_aimed(declared, "attack", "Attack", note), None)
    weapons = [one for one in actions if is_weapon(one)]
    if weapons and (attack or (strangers(scene, own) and any(action_item(scene, own, one).opens for one in weapons))):
        attack = replace(attack or PhoneButton("attack", "Attack", ""), menu=MenuName("attacks"))
    yield from (attack,) if attack else ()
    cost = _cost(scene, own, ("action", "bonus"))
    declare = next(_button(scene, DeclareSpell(own, strict=True), "cast", "Cast", cost, "Spell"), None)
    yield from _spells(scene, own, spells_of(scene, own), declare)
    yield from _features(scene, own, actions)


def _spells(
    scene: Encounter, own: Creature, spells: Iterable[Spell], declare: PhoneButton | None = None
) -> Iterator[PhoneButton]:
    if any(is_legal(scene, CastSpell(own, spell, strict=True)) for spell in spells):
        yield replace(declare or PhoneButton("cast", "Cast", ""), menu=MenuName("spells"))
    elif declare:
        yield declare


def _features(scene: Encounter, own: Creature, actions: Iterable[Action]) -> Iterator[PhoneButton]:
    for item in (action_item(scene, own, one) for one in actions if not (is_weapon(one) or "stance" in one.tags)):
        if item.opens:
            yield PhoneButton("feature", item.label, "", item.note, menu=item.opens)


def _on_its_turn(scene: Encounter, own: Creature) -> Iterator[PhoneButton]:
    sneaks, words = is_infiltrating(scene, own), rules_of(scene).vocabulary
    if scene.in_combat:
        yield from _button(scene, AskToHide(own), "hide", "Hide", "Asks GM")
    elif sneaks:
        yield from _button(scene, Hide(own), "hide", "Hide", f"+{HIDE_BONUS}")
    yield from _button(scene, Dash(own), "dash", words.dash, "Noisy" if sneaks else _cost(scene, own, Dash(own).costs))
    watchers = {move.watcher.name: move for move in legal_of(Distract, scene, own)}
    yield from _aimed(watchers, "distract", "Distract", "Action")
    if scene.in_combat:
        yield from _button(scene, Dodge(own), "dodge", words.dodge, "Action")
        yield from _button(scene, Run(own), "run", "Run", "Whole turn")
        yield from _button(scene, Disengage(own), "disengage", words.disengage)
        if any(legal_of(Help, scene, own)):
            yield PhoneButton("help", "Help", "", "Action", menu=MenuName("help"))
        yield from _maneuvers(scene, own)
    yield from _button(scene, Search(own), "search", "Search", "Action")
    yield from _exploring(scene, own)
    yield from _button(scene, Ready(own), "ready", "Ready", "Action", question="What, and when")
    yield from _button(scene, Delay(own), "delay", "Delay", "Act later")


def _maneuvers(scene: Encounter, own: Creature) -> Iterator[PhoneButton]:
    if any(legal_of(Maneuver, scene, own)):
        yield PhoneButton("maneuver", "Maneuver", "", "Grapple, trip…", menu=MenuName("maneuvers"))


def _exploring(scene: Encounter, own: Creature) -> Iterator[PhoneButton]:
    """These are open while exploring too."""
    if own.stealth is None and scene.is_exploring:
        yield from _button(scene, StartSneaking((own,)), "hide", "Sneak", "Roll Stealth")
    yield from _button(scene, Escape(own), "escape", "Break free")
    yield from _button(scene, StandUp(own), "stand", "Stand up")
    if own.at and (own.height or speed_of(scene, own, "fly")):
        heights = (own.height + FEET_PER_SQUARE, max(0, own.height - FEET_PER_SQUARE))
        if any(is_legal(scene, Walk(own, own.at, height=feet, as_party=True)) for feet in heights):
            note = f"{own.height} ft up"
            yield PhoneButton("height", "Height", f"height {quoted(own.name)}", note, number="Feet above the ground")
    yield from _button(scene, SearchAround(own), "search", "Search", "Traps and doors")
    yield from _aimed(
        {move.sleeper.name: move for move in legal_of(Shake, scene, own)}, "shake", "Shake", "Wake a sleeper"
    )


def _out_of_turn(scene: Encounter, own: Creature) -> Iterator[PhoneButton]:
    part = scene.part_of(own)
    if scene.turn and scene.turn.reacting == own.id:
        yield from _fighting(scene, own)
        yield from _maneuvers(scene, own)
    elif own.sheet.spells or own.sheet.actions:
        yield from _spells(scene, own, (one for one in spells_of(scene, own) if one.action.kind == "reaction"))
        yield from _features(scene, own, (one for one in actions_to_take(scene, own) if one.kind == "reaction"))
    if part.readied is not None:
        yield from _button(scene, TriggerReadied(own), "trigger", "Readied action", part.readied)
    if part.delaying:
        yield from _button(scene, Resume(own), "resume", "Stop delaying", "Act next")
    if scene.in_combat:
        yield from _button(scene, React(own), "react", rules_of(scene).vocabulary.react)
    if scene.in_combat and rules_of(scene).economy.has_immediate_actions:
        yield from _button(scene, React(own, immediate=True), "immediate", "Immediate action")


def _cost(scene: Encounter, own: Creature, costs: tuple[Cost, ...]) -> str:
    rules = rules_of(scene)
    paid = next((cost for cost in costs if scene.turn and rules.economy.pay(scene, own, scene.turn, cost)), "action")
    return rules.vocabulary.bonus_action.split()[0].capitalize() if paid == "bonus" else "Action"
