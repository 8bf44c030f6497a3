"""For the GM alone: the groups on the map, the party's march, and who would hear a fight."""

from typing import TypedDict

from ambuscade import wording
from ambuscade.commands import line_of
from ambuscade.geometry.masks import pack
from ambuscade.model.creature import TRACK
from ambuscade.model.encounter import Encounter
from ambuscade.model.square import Square
from ambuscade.model.words import counted
from ambuscade.rules.dungeon.groups import groups_in, groups_outside
from ambuscade.rules.dungeon.listening import who_would_hear
from ambuscade.rules.dungeon.march import March, marching_order
from ambuscade.rules.movement.routes import costed
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.moves import why_not
from ambuscade.wording.dungeon import hearing_words


class GroupLabel(TypedDict):
    name: str
    at: tuple[float, float]
    awareness: str
    """Its wariest member's, if that is more than `unaware`."""


class MarchPreview(TypedDict):
    start: Square | None
    squares: tuple[Square, ...]
    reach: int
    words: str
    line: str | None


class Hearers(TypedDict):
    reached: str
    words: str
    groups: list[tuple[str, str]]


def group_labels(encounter: Encounter) -> list[GroupLabel]:
    """Above each group that is not in a fight."""
    labels = []
    for name, members in (groups_outside(encounter) if encounter.in_combat else groups_in(encounter)).items():
        if squares := [one.at for one in members if one.at and not one.is_fallen]:
            top = min(square.y for square in squares)
            row = [square.x for square in squares if square.y == top]
            wariest = max((one.awareness for one in members), key=TRACK.index)
            shown = wariest if TRACK.index(wariest) > TRACK.index("unaware") else ""
            labels.append(GroupLabel(name=_named(name), at=((min(row) + max(row) + 1) / 2, top), awareness=shown))
    return labels


def banner_square(encounter: Encounter) -> Square | None:
    """Where the party's banner flies while it can march: at its topmost member."""
    party = marching_order(encounter) if encounter.is_exploring else []
    return min((one.at for one in party if one.at), key=lambda at: at.y) if len(party) > 1 else None


def march_preview(encounter: Encounter, goal: Square) -> MarchPreview:
    march = March(goal)
    if refusal := why_not(encounter, march):
        return MarchPreview(start=None, squares=(), reach=0, words=wording.refusal_words(refusal), line=None)
    leader, way = marching_order(encounter)[0], march.way(encounter)
    feet = costed(encounter, leader.at or goal, way).feet
    words = f"March {feet} ft to {goal}, with {leader.name} leading"
    return MarchPreview(start=leader.at, squares=way, reach=len(way), words=words, line=line_of(march))


def hearers(encounter: Encounter, square: Square) -> Hearers:
    carries = encounter.options.fight_range
    reached = require_ground(encounter, square).muffled_feet((square,), carries) <= carries
    now = encounter.round or 1 if encounter.in_combat else 1
    groups = [(_named(one.group), hearing_words(one, now)) for one in who_would_hear(encounter, square)]
    words = f"{counted(len(groups), 'group') if groups else 'No group'} would hear a fight on {square}"
    return Hearers(reached=pack(reached), words=words, groups=groups)


def _named(group: str) -> str:
    return group.replace("-", " ").capitalize()
