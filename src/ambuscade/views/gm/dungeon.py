"""A dungeon on the GM's screen: a line for each group, the groups that a start draws in, and passing time."""

from typing import NamedTuple

from ambuscade.commands import line_of
from ambuscade.model.creature import NEUTRAL, PARTY, TRACK, Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.group import Response
from ambuscade.model.resources import Spent
from ambuscade.model.rulings import Pending
from ambuscade.rules.drawing.stocking import ungrouped
from ambuscade.rules.dungeon.groups import groups_in
from ambuscade.rules.dungeon.listening import arrival_round, who_would_hear
from ambuscade.rules.dungeon.organising import SetDrawnIn, SetResponse
from ambuscade.rules.dungeon.resting import PassTime, Rest
from ambuscade.rules.dungeon.roaming import is_coming
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.openings.ambush import in_plan_order
from ambuscade.views.gm.buttons import Button, button_for, usable
from ambuscade.wording.dungeon import group_name, hearing_words

_RESPONSES: dict[Response, str] = {"come": "Comes", "hold": "Holds", "ignore": "Ignores it"}
_WHILES = (("1 minute", 10), ("10 minutes", 100), ("1 hour", 600))


class GroupLine(NamedTuple):
    """`awareness` is that of its wariest member, and None once all have fallen."""

    name: str
    title: str
    members: tuple[str, ...]
    standing: int
    awareness: Awareness | None
    is_asleep: bool
    news: str
    notes: str
    responses: tuple[tuple[str, str, bool], ...]
    """Each one's label and line, and whether it is the group's."""
    join: Button | None
    is_unfolded: bool


class GroupChoice(NamedTuple):
    """In a preview. Its `line` takes it out of the fight, or brings it in."""

    title: str
    is_in: bool
    line: str
    note: str


class TimeMenu(NamedTuple):
    waits: tuple[Button, ...]
    rests: tuple[Button, ...]
    watch: tuple[str, ...]
    """Who could keep watch through a long rest, the usual one first."""


def group_title(name: str) -> str:
    title = group_name(name).removeprefix("the ")
    return title[:1].upper() + title[1:]


def group_line(encounter: Encounter, name: str, members: list[Creature], is_met: bool, is_unfolded: bool) -> GroupLine:
    group, standing = encounter.group(name), [one for one in members if not one.is_fallen]
    awareness = max((one.awareness for one in standing), key=TRACK.index, default=None)
    news = "in sight" if is_met else "on its way" * any(is_coming(encounter, one) for one in standing)
    if encounter.in_combat and awareness in ("alert", "aware"):
        arrives = arrival_round(encounter, name)
        news = f"here in round {arrives}" if arrives else "holds its ground" * (group.response == "hold")
    join = (
        usable(button_for(encounter, SetDrawnIn(name, True), "Joins the fight now", "sword"))
        if encounter.in_combat
        else ()
    )
    return GroupLine(
        name=name,
        title=group_title(name),
        members=tuple(one.name for one in members),
        standing=len(standing),
        awareness=awareness,
        is_asleep=bool(standing) and all(one.asleep for one in standing),
        news=news,
        notes=group.notes,
        responses=tuple(
            (label, line_of(SetResponse(name, response)), response == group.response)
            for response, label in _RESPONSES.items()
        ),
        join=join[0] if join and standing else None,
        is_unfolded=is_unfolded,
    )


def groups_of_a_start(encounter: Encounter, pending: Pending) -> tuple[GroupChoice, ...]:
    """Each that stays out says whether it would hear."""
    groups = {
        name: members for name, members in groups_in(encounter).items() if not all(one.is_fallen for one in members)
    }
    taking_part = {*pending.order, *(one for one, _, _ in pending.findings), *(one.creature for one in pending.rolls)}
    here = [one.at for one in encounter.living if one.id in taking_part and one.at and one.side != NEUTRAL]
    heard = (
        {one.group: hearing_words(one).removeprefix("will be ") for one in who_would_hear(encounter, *here)}
        if groups and here
        else {}
    )
    choices = []
    for name, members in groups.items():
        is_in = any(one.id in taking_part for one in members)
        note = heard.get(name, "") if not is_in else ""
        choices.append(GroupChoice(group_title(name), is_in, line_of(SetDrawnIn(name, not is_in)), note))
    return tuple(choices)


def grouping_button(encounter: Encounter) -> tuple[Button, ...]:
    """For foes that were placed by hand in several rooms. In a heist they are meant to be one watch."""
    if not encounter.map or encounter.setting.goal or encounter.setting.alarm or not encounter.is_exploring:
        return ()
    ground = require_ground(encounter)
    rooms = {ground.room_at(one.at) for one in ungrouped(encounter) if one.at and one.side != NEUTRAL}
    note = "Each room then fights by itself, and the others listen"
    return (Button("Group by room", "stock rooms", "people", note),) * (len(rooms) > (not groups_in(encounter)))


def time_menu(encounter: Encounter) -> TimeMenu | None:
    """Only where time matters: in a dungeon, or with something to wear off or get back."""
    party = encounter.sides.get(PARTY, [])
    is_worn = any(one.health.wounds or one.effects or one.spent != Spent() for one in party)
    if not encounter.is_exploring or not (is_worn or encounter.clock.seconds or groups_in(encounter)):
        return None
    return TimeMenu(
        usable(*(button_for(encounter, PassTime(rounds), label) for label, rounds in _WHILES)),
        (
            button_for(encounter, Rest("short"), "Short rest", "hourglass", "An hour, unless a patrol comes"),
            button_for(encounter, Rest("long"), "Long rest", "moon", "Eight hours, unless a patrol comes"),
        ),
        tuple(one.name for one in in_plan_order(encounter, party) if one.is_conscious) if encounter.map else (),
    )
