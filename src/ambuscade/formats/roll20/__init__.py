"""Handing the turn order to Roll20: one line for its chat, and the Mod script that applies it."""

from importlib.resources import files
from urllib.parse import quote

from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Place
from ambuscade.rules.knowledge.party_sight import public_badges
from ambuscade.wording.turns import place_name

_FORMAT = "1"
_MARKS = {"surprised": "s", "flat-footed": "f"}


def roll20_line(encounter: Encounter) -> str:
    """The order as the players know it, from the turn last shown to them. Outside a fight it clears the tracker."""
    knowledge = encounter.knowledge
    places = [place for place in encounter.places.values() if place.creature in knowledge.seen]
    first = next((index for index, place in enumerate(places) if knowledge.turn and place.key == knowledge.turn.key), 0)
    return " ".join(
        ["!ambuscade", _FORMAT, *(_row(encounter, place) for place in places[first:] + places[:first]), "end"]
    )


def mod_script() -> str:
    """To be pasted into a Roll20 game's Mod scripts, once."""
    return files(__name__).joinpath("ambuscade.js").read_text(encoding="utf-8")


def _row(encounter: Encounter, place: Place) -> str:
    """The token's name, the text to show without one, the count and the marks. A lair has no token."""
    creature = encounter.creatures[place.creature]
    badges = encounter.knowledge.held_badges.get(creature.id, public_badges(encounter, creature))
    own_turn = place.kind == "turn"
    parts = (
        creature.name if own_turn else "",
        place_name(encounter, place, encounter.knowledge.labels.get(creature.id, creature.kind)),
        "" if place.count is None else str(place.count),
        "".join(mark for badge, mark in _MARKS.items() if own_turn and badge in badges),
    )
    # Chat would expand [[, @{, %{, ?{ and &{ in a name.
    return ",".join(quote(part, safe="") for part in parts)
