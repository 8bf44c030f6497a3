"""What a player can do now, each with its command. It follows the turn that the party was last shown."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Turn
from ambuscade.model.words import quoted
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.effects.modifiers import HIDE_BONUS, is_incapacitated
from ambuscade.rules.openings.surprise import loses_turn
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.turns.action_economy import can_react

Kind = Literal[
    "attack",
    "cast",
    "hide",
    "dash",
    "distract",
    "search",
    "shake",
    "ready",
    "delay",
    "react",
    "trigger",
    "resume",
    "end",
]
TOO_SOON = "Has the GM dealt your damage? A target that is still standing when your turn ends will know you are there."


@dataclass(frozen=True, slots=True)
class Offer:
    """With `targets`, one of them is added to the line. With a `question`, the answer may be."""

    kind: Kind
    label: str
    line: str
    note: str = ""
    targets: tuple[str, ...] = ()
    question: str = ""
    warning: str = ""


class Targets(NamedTuple):
    """By the players' names for them."""

    opponents: tuple[str, ...]
    sleepers_in_reach: tuple[str, ...]


def offers_to(encounter: Encounter, own: Creature, turn: Turn | None, known: Targets) -> tuple[Offer, ...]:
    """`turn` is the character's own, if it is being taken."""
    able = not (own.reserve or is_incapacitated(encounter, own) or loses_turn(encounter, own))
    targets = known.opponents
    offers = list(_on_its_turn(encounter, own, turn, targets)) if able and turn else []
    if able and known.sleepers_in_reach and (turn.actions if turn else encounter.is_exploring):
        offers.append(Offer("shake", "Shake", f"shake {quoted(own.name)}", "Wake up", known.sleepers_in_reach))
    if able and encounter.in_combat and not turn:
        offers += _out_of_turn(encounter, own, targets)
    if not turn:
        return tuple(offers)
    return (*offers, Offer("end", "End turn", "next", warning=TOO_SOON if turn.victims else ""))


def _on_its_turn(encounter: Encounter, own: Creature, turn: Turn, targets: tuple[str, ...]) -> Iterator[Offer]:
    name, sneaks, fights = quoted(own.name), is_infiltrating(encounter, own), encounter.in_combat
    cunning = bool(turn.bonus_actions) and own.has("cunning-action")
    nimble = cunning or (bool(turn.bonus_actions) and own.has("nimble-escape"))
    if targets and (turn.actions or turn.attacking) and (fights or sneaks):
        note = "Again" if turn.attacking else "Takedown" if sneaks else "Action"
        yield Offer("attack", "Attack", f"attack {name}", note, targets)
    if (turn.actions or nimble) and not turn.hiding and (fights or sneaks):
        gain = f"+{HIDE_BONUS} Stealth" if sneaks else "Asks the GM"
        yield Offer("hide", "Hide", f"hide {name}", gain)
    if turn.actions or cunning:
        cost = "Noisy" if sneaks else "Bonus action" if cunning else "Action"
        yield Offer("dash", rules_of(encounter).vocabulary.dash, f"dash {name}", cost)
    if sneaks and targets and turn.actions and not own.has("no-free-hand"):
        yield Offer("distract", "Distract", f"distract {name}", "Action", targets)
    if turn.actions or turn.bonus_actions:
        quick = rules_of(encounter).vocabulary.bonus_action.capitalize()
        yield Offer("cast", "Cast", f"cast {name}", "Action" if turn.actions else quick, question="Spell")
    if fights and turn.actions:
        yield Offer("search", "Search", f"search {name}", "Action")
        yield Offer("ready", "Ready", f"ready {name}", "Action", question="Trigger")
    if fights and rules_of(encounter).economy.counts_shift and not (turn.acted or turn.feet_moved):
        yield Offer("delay", "Delay", f"delay {name}", "Act later")


def _out_of_turn(encounter: Encounter, own: Creature, targets: tuple[str, ...]) -> Iterator[Offer]:
    name, shown = quoted(own.name), encounter.turn
    if targets and shown and shown.reacting == own.id:
        yield Offer("attack", "Attack", f"attack {name}", "With that reaction", targets)
    if (note := encounter.part_of(own).readied) is not None:
        yield Offer("trigger", "Readied action", f"trigger {name}", note)
    if encounter.part_of(own).delaying:
        yield Offer("resume", "Stop delaying", f"resume {name}", "Act next")
    if can_react(encounter, own):
        yield Offer(
            "react",
            "Opportunity" if rules_of(encounter).economy.has_immediate_actions else "Use reaction",
            f"react {name}",
        )
