"""The order, and what happens in a turn."""

from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Place, PlaceKind
from ambuscade.model.words import counted, listed
from ambuscade.rules.turns import events as ev
from ambuscade.rules.turns.order import place_with_turn
from ambuscade.wording.combat.dice import shown
from ambuscade.wording.phrasebook import names, public, ruling, words

_SUFFIXES: dict[PlaceKind, str] = {"turn": "", "lair": "'s lair", "second": "'s second turn"}
_TIE_RULES = {
    "dex": "Dexterity",
    "modifier": "initiative modifier",
    "players": "the table's rule that players go first",
    "monsters": "the table's rule that monsters go first",
}
_JOINS = {
    "after-the-ambushers": "will roll with the others when the ambushers have finished",
    "bottom": "will go last, at the bottom of the order, without a roll",
    "next-round": "will enter the order when this round ends",
}


def place_name(encounter: Encounter, place: Place, owner: str | None = None) -> str:
    """`owner` is another name for the creature, such as the players' own."""
    return (owner or encounter.creatures[place.creature].name) + _SUFFIXES[place.kind]


def turn_name(encounter: Encounter) -> str | None:
    return place_name(encounter, place_with_turn(encounter.turn)) if encounter.turn else None


def _rolled_off(e: ev.TieRolledOff) -> str:
    return f"A roll-off for the tie on {e.count}: {listed(f'{words(place)} rolls {face}' for place, face in e.faces)}."


def _tie_settled(e: ev.TieSettled) -> str:
    winners = listed(words(place) for place, merit in e.merits if merit == e.merits[0][1])
    figures = listed(f"{words(place)} has {merit}" for place, merit in e.merits)
    has_figures = e.rule in ("dex", "modifier")
    return f"The tie on {e.count} goes to {winners}, by {_TIE_RULES[e.rule]}{f': {figures}' * has_figures}."


def _turn_begins(e: ev.TurnBegins) -> str:
    lost = ", lost to surprise" if e.is_lost else ""
    return f"{words(e.place)}'s turn{lost}." if e.place.kind == "turn" else f"{words(e.place)}."


def _wait_is_over(e: ev.WaitIsOver) -> str:
    return f"{counted(e.rounds, 'round')} went by, and nothing changed. It is {words(e.place)}'s turn."


def _note(note: str) -> str:
    return f": {note}" if note else ""


ruling(ev.NamedPlace, lambda place: place.creature.name + _SUFFIXES[place.kind])
ruling(ev.RollsInitiative, lambda e: f"Initiative for {names(e.squad)}: {shown(e.roll)}.")
ruling(ev.SquadChosen, lambda e: f"One squad, with one initiative roll: {names(e.members)}.")
ruling(ev.TieRolledOff, _rolled_off)
ruling(ev.TieSettled, _tie_settled)
ruling(ev.JoinsLate, lambda e: f"{names(e.creatures)} {_JOINS[e.when]}.")
ruling(ev.Swapped, lambda e: f"{e.one.name} and {e.other.name} swap places.")
ruling(
    ev.Reordered, lambda e: f"{e.creature.name} now acts just {'after' if e.after else 'before'} {e.neighbour.name}."
)
ruling(ev.RoundBegins, lambda e: f"Round {e.round}." if e.round else "The surprise round.")
ruling(ev.TurnBegins, _turn_begins)
ruling(ev.TurnSkipped, lambda e: f"{e.creature.name}'s turn is skipped.")
ruling(ev.AmbushersHaveActed, lambda _: "Every ambusher has acted, and the surprise is over.")
ruling(ev.WaitIsCutShort, lambda e: f"The wait ends in round {e.round}: something has changed.")
ruling(ev.WaitIsOver, _wait_is_over)
ruling(ev.Dashes, lambda e: f"{e.creature.name} dashes{', with disadvantage on its next Stealth check' * e.is_loud}.")
ruling(ev.GainsAnAction, lambda e: f"{e.creature.name} has another action in this turn.")
ruling(ev.Reacts, lambda e: f"{e.creature.name} uses its {'immediate action' if e.immediate else 'reaction'}.")
ruling(ev.Readies, lambda e: f"{e.creature.name} readies an action{_note(e.note)}.")
ruling(ev.Triggered, lambda e: f"{e.creature.name}'s readied action is triggered{_note(e.note)}.")
public(ev.Delays, lambda e: f"{e.creature.name} delays.")
ruling(ev.StopsDelaying, lambda e: f"{e.creature.name} stops delaying, and acts next.")
