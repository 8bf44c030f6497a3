"""For the GM alone: the map as one creature sees and hears it."""

from typing import TypedDict

from ambuscade.geometry.masks import pack
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import listed
from ambuscade.rules.detection.exposure_map import squares_heard_by, squares_seen_by
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.rules.detection.senses import exposure, is_deaf, seen_as
from ambuscade.rules.movement.space import require_ground, require_placed


class Perceived(TypedDict):
    sight: str
    earshot: str
    seen: list[int]
    heard: list[int]
    """Those within earshot that it does not see. Nobody who is hidden from it is in either list."""
    words: str


def through_the_eyes_of(encounter: Encounter, observer: Creature) -> Perceived:
    require_ground(encounter)
    require_placed(observer)
    unhidden = [one for one in encounter.present if one.at and not is_hidden_from(encounter, one, observer)]
    lies = [
        (one, exposure(encounter, observer, one)) for one in unhidden if one.id != observer.id and observer.is_conscious
    ]
    seen = [one for one, exposed in lies if seen_as(observer, exposed) != "dark"]
    audible = (one for one, exposed in lies if exposed.in_earshot and one.is_conscious and not is_deaf(observer))
    heard = [one for one in audible if one not in seen]
    return Perceived(
        sight=pack(squares_seen_by(encounter, observer)),
        earshot=pack(squares_heard_by(encounter, observer)),
        seen=[observer.id, *(one.id for one in seen)],
        heard=[one.id for one in heard],
        words=_words(observer, seen, heard),
    )


def _words(observer: Creature, seen: list[Creature], heard: list[Creature]) -> str:
    if not observer.is_conscious:
        return f"{observer.name} is {'asleep' if observer.asleep else 'down'}, and sees nothing."
    sees, hears = (
        listed((one.name for one in some if one.opposes(observer) and not one.is_dead), most=4)
        for some in (seen, heard)
    )
    return f"{observer.name} sees {sees or 'no opponent'}{f', and is within earshot of {hears}' if hears else ''}."
