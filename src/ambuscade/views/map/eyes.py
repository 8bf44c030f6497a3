"""For the GM alone: the map as one creature sees and hears it."""

from typing import TypedDict

import numpy as np

from ambuscade.geometry.masks import Mask, pack
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.square import Square
from ambuscade.model.words import listed
from ambuscade.rules.areas.distance import body_of
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.rules.detection.senses import exposure, is_deaf, seen_as
from ambuscade.rules.movement.space import require_ground


class Perceived(TypedDict):
    sight: str
    earshot: str
    seen: list[int]
    heard: list[int]
    """Those within earshot that it does not see. Nobody who is hidden from it is in either list."""
    words: str


def through_the_eyes_of(encounter: Encounter, observer: Creature) -> Perceived:
    ground, body = require_ground(encounter), body_of(encounter, observer)
    if not body:
        raise Refusal(f"{observer.name} is not on the map.")
    nothing = np.zeros((ground.height, ground.width), np.bool_)
    if not observer.is_conscious:
        words = f"{observer.name} is {'asleep' if observer.asleep else 'down'}, and sees nothing."
        return Perceived(sight=pack(nothing), earshot=pack(nothing), seen=[observer.id], heard=[], words=words)
    unhidden = [one for one in encounter.present if one.at and not is_hidden_from(encounter, one, observer)]
    lies = [(one, exposure(encounter, observer, one)) for one in unhidden if one.id != observer.id]
    seen = [one for one, exposed in lies if seen_as(observer, exposed) != "dark"]
    audible = (one for one, exposed in lies if exposed.in_earshot and one.is_conscious and not is_deaf(observer))
    heard = [one for one in audible if one not in seen]
    in_line = np.logical_or.reduce([ground.sight_from(square) for square in body.squares])
    return Perceived(
        sight=pack(_made_out(encounter, observer, in_line)),
        earshot=pack(nothing if is_deaf(observer) else ground.sound_from(body.at, encounter.options.earshot)),
        seen=[observer.id, *(one.id for one in seen)],
        heard=[one.id for one in heard],
        words=_words(observer, seen, heard),
    )


def _made_out(encounter: Encounter, observer: Creature, in_line: Mask) -> Mask:
    """Each square is put to the function that makes the rulings, as if someone with no light stood there."""
    sight, stranger = in_line.copy(), replace(Creature(), id=-1)
    for y, x in np.argwhere(in_line).tolist():
        sight[y, x] = seen_as(observer, exposure(encounter, observer, stranger, Square(x, y))) != "dark"
    return sight


def _words(observer: Creature, seen: list[Creature], heard: list[Creature]) -> str:
    sees, hears = (listed((one.name for one in some if one.opposes(observer)), most=4) for some in (seen, heard))
    return f"{observer.name} sees {sees or 'no opponent'}{f', and is within earshot of {hears}' if hears else ''}."
