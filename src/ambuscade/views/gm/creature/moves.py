"""The buttons on a creature's card. Which of them are there is for the rules to say."""

from collections.abc import Callable, Iterator

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import quoted
from ambuscade.rules.combat.actions import DeclareAttack, Disengage, Dodge, Escape, Help, Maneuver
from ambuscade.rules.detection.hidden import is_backstage, is_infiltrating
from ambuscade.rules.effects.bearing import meaning_of
from ambuscade.rules.effects.modifiers import HIDE_BONUS
from ambuscade.rules.movement.moves import StandUp
from ambuscade.rules.moves import Move, is_legal
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.secrets.finding import SearchAround
from ambuscade.rules.stealth.infiltration import Distract
from ambuscade.rules.stealth.noise import Shake
from ambuscade.rules.stealth.sneaking import Hide, Search, StartSneaking
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.rules.turns.actions import Dash, ExtraAction, React, Run
from ambuscade.rules.turns.ready_and_delay import Delay
from ambuscade.views.gm.buttons import Button, button_for, usable
from ambuscade.views.gm.creature.targets import TargetPick, takes_turns

NEAREST = 8
MOST_ALLIES = 4


def buttons_for(encounter: Encounter, creature: Creature, pick: TargetPick) -> tuple[Button, ...]:
    return usable(*_moves(encounter, creature, pick), *_rulings(encounter, creature))


def _moves(encounter: Encounter, creature: Creature, pick: TargetPick) -> Iterator[Button]:
    turn = encounter.turn
    yield button_for(encounter, StandUp(creature), "Stand up", "up", "Costs movement")
    yield button_for(encounter, Escape(creature), "Escape", "lock", "An action and a check, against the hold on it")
    yield button_for(encounter, SearchAround(creature), "Look for traps", "search", "And secret doors, within 10 ft")
    if not turn:
        if not creature.reserve:
            label = "Roll again" if creature.sneak else "Sneak"
            yield button_for(encounter, StartSneaking((creature,)), label, "hood", "Rolls Stealth for it alone")
        return
    if has_turn(encounter, creature) and takes_turns(encounter, creature):
        yield from _on_its_turn(encounter, creature, pick)
    elif turn.reacting == creature.id and pick.target:
        yield button_for(encounter, DeclareAttack(creature, pick.target), "Attack", "sword", "With that reaction", "t")


def _on_its_turn(encounter: Encounter, creature: Creature, pick: TargetPick) -> Iterator[Button]:
    def button(move: Move, label: str, symbol: str, note: str, key: str = "") -> Button:
        return button_for(encounter, move, label, symbol, note, key)

    sneaks = is_infiltrating(encounter, creature)
    if pick.target and sneaks:
        note = "Starts no fight, but is as loud as speech"
        yield button(DeclareAttack(creature, pick.target), "Take down", "sword", note, "t")
    elif pick.target and not _has_attacks(creature):
        yield _attack_by_hand(encounter, creature, pick.target, "Attack")
    hiding = f"+{HIDE_BONUS} on this turn's Stealth check" if sneaks else "A new Stealth check"
    yield button(Hide(creature), "Hide", "hood", hiding, "v")
    if sneaks:
        dash = rules_of(encounter).vocabulary.dash
        yield button(Dash(creature), dash, "dash", "Double movement, and disadvantage on Stealth")
    if any(encounter.detection.of(creature.id, one.id) is False for one in encounter.foes_of(creature)):
        yield button(Search(creature), "Search", "eye", "Perception against the Stealth of those hidden from it")
    if watcher := _first_open_to(encounter, pick, lambda one: Distract(creature, one)):
        yield button(Distract(creature, watcher), "Distract", "question", f"Deception against {watcher.name}'s Insight")
    if sleeper := _first_open_to(encounter, pick, lambda one: Shake(creature, one), lambda one: bool(one.asleep)):
        yield button(Shake(creature, sleeper), "Shake awake", "sleep", f"Wakes {sleeper.name}, and takes the action")


def _has_attacks(creature: Creature) -> bool:
    return any(action.is_attack for action in creature.sheet.actions)


def _attack_by_hand(encounter: Encounter, creature: Creature, target: Creature, label: str) -> Button:
    note = "For dice of your own: it rolls nothing"
    return button_for(encounter, DeclareAttack(creature, target), label, "sword", note, "t")


def other_buttons(encounter: Encounter, creature: Creature, pick: TargetPick) -> tuple[Button, ...]:
    """The rarer ones, which go in a menu."""
    return usable(*_others(encounter, creature, pick)) if encounter.turn else ()


def _others(encounter: Encounter, creature: Creature, pick: TargetPick) -> Iterator[Button]:
    def button(move: Move, label: str, symbol: str, note: str = "") -> Button:
        return button_for(encounter, move, label, symbol, note)

    rules, turn = rules_of(encounter), encounter.turn
    if encounter.in_combat:
        yield button(React(creature), rules.vocabulary.react, "reaction", "Spends its reaction")._replace(key="r")
    yield button(React(creature, immediate=True), "Immediate action", "bolt")
    if not turn or not has_turn(encounter, creature) or not takes_turns(encounter, creature):
        return
    if encounter.in_combat:
        if pick.target and _has_attacks(creature):
            yield _attack_by_hand(encounter, creature, pick.target, "Attack, without rolling")
        yield button(Dash(creature), rules.vocabulary.dash, "dash", "Double movement")
        leaving = meaning_of(encounter, "disengaged")
        yield button(Run(creature), "Run", "dash", "Four times its speed, off guard")
        yield button(Dodge(creature), rules.vocabulary.dodge, "shield", "Harder to hit until its next turn")
        yield button(Disengage(creature), rules.vocabulary.disengage, "steps", leaving.description if leaving else "")
        yield button(Delay(creature), "Delay", "hourglass", "Steps aside, to act later")
        if target := pick.target:
            for kind in rules.combat.attacks.maneuvers:
                yield button(
                    Maneuver(creature, kind, target), f"{kind.replace('-', ' ').capitalize()} {target.name}", "target"
                )
        allies = (encounter.creatures[one.id] for one in pick.targets)
        for ally in [one for one in allies if one.side == creature.side and one.is_conscious][:MOST_ALLIES]:
            yield button(Help(creature, ally), f"Help {ally.name}", "people")
    if not turn.actions:
        yield button(ExtraAction(creature), "Extra action", "plus", "One more, by your word")


def _first_open_to(
    encounter: Encounter,
    pick: TargetPick,
    move_on: Callable[[Creature], Move],
    suits: Callable[[Creature], bool] = lambda _: True,
) -> Creature | None:
    """The target if the move can be made on it, and otherwise the likeliest other on which it can."""
    ranked = [*filter(None, [pick.target]), *(encounter.creatures[one.id] for one in pick.targets)]
    return next((one for one in [*filter(suits, ranked)][:NEAREST] if is_legal(encounter, move_on(one))), None)


def _rulings(encounter: Encounter, creature: Creature) -> Iterator[Button]:
    """The GM's own word, which no rule stands in the way of."""
    name = quoted(creature.name)
    if creature.reserve:
        yield Button("Join the scene", f"join {name}", "door")
        return
    if creature.health.life == "dying":
        yield Button("Stabilize", f"set {name} stable true", "heart")
    elif creature.asleep and not creature.is_fallen:
        yield Button("Wake", f"set {name} asleep false", "sun")
    is_stranger = is_backstage(encounter, creature) and creature.stealth is None
    if creature.marks.secret or is_stranger or (encounter.in_combat and encounter.detection.hidden_from(creature.id)):
        yield Button("Reveal", f"reveal {name}", "eye", "Shows it to the players")
    elif encounter.is_exploring and creature.stealth is not None:
        yield Button("Stop sneaking", f"reveal {name}", "eye")
