"""The buttons that begin a fight, or Stealth Initiative."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.openings.ambush import SpringAmbush
from ambuscade.rules.openings.surprise_round import (
    RUNNING_DC,
    WALKING_DC,
    ExpectedFight,
    LoneAmbush,
    StartBy,
    SuddenStrike,
    UnexpectedMeeting,
)
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.infiltration import Infiltrate
from ambuscade.views.gm.buttons import Button, button_for, has_opening, side_name

_BY_EVERYONE = (
    (ExpectedFight(), "Everyone expects it", "sword", "No surprise round."),
    (
        UnexpectedMeeting(WALKING_DC),
        "They walk into each other",
        "steps",
        f"Perception DC {WALKING_DC} to act at once.",
    ),
    (UnexpectedMeeting(RUNNING_DC), "They run into each other", "dash", f"Perception DC {RUNNING_DC} to act at once."),
)
_BY_ONE = (
    (StartBy, "{} begins it", "At a door, say. Opponents roll Perception."),
    (LoneAmbush, "{} springs an ambush", "Its Stealth against each opponent's Perception."),
    (SuddenStrike, "{} strikes in mid-sentence", "Its Bluff against everyone's Sense Motive."),
)


def unplaced_in(encounter: Encounter) -> tuple[str, ...]:
    return tuple(one.name for one in encounter.living if encounter.map and not one.at and not one.marks.away)


def plain_start(encounter: Encounter, label: str) -> Button:
    move = rules_of(encounter).opening.start()
    return button_for(encounter, move, label, "sword", "Everyone rolls initiative", "f", preview=True)


def infiltration(encounter: Encounter, label: str) -> Button:
    """It begins at once, unless the preview has someone to warn of."""
    note = "Stealth Initiative: the party sneaks turn by turn"
    return button_for(encounter, Infiltrate(), label, "steps", note, "i", preview=bool(unplaced_in(encounter)))


def ambush_by(encounter: Encounter, side: str, label: str = "") -> Button:
    move, label = SpringAmbush(tuple(encounter.sides[side])), label or f"{side_name(side).capitalize()} ambush"
    return button_for(encounter, move, label, "target", "The ambushers act first", preview=True)


def ways_to_start(encounter: Encounter, selected: Creature | None) -> tuple[Button, ...]:
    """For a rule set that asks how the fight starts. `{dc}` in a line stands for the GM's DC."""
    ways = [
        button_for(encounter, move, label, symbol, note, preview=True)
        for move, label, symbol, note in _BY_EVERYONE
        if has_opening(encounter, type(move))
    ]
    for kind, label, note in (way for way in _BY_ONE if has_opening(encounter, way[0])):
        if not selected:
            ways.append(Button(label.format("One creature"), "", "person", "Select the creature that begins it."))
            continue
        way = button_for(encounter, kind(selected), label.format(selected.name), "person", note, preview=True)
        ways.append(way._replace(line=f"{way.line} [dc {{dc}}]") if way.line and kind is StartBy else way)
    return tuple(ways)
