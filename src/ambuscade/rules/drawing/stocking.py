"""Stocking a dungeon: creatures go into a room, and those in one room are one group."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import Refusal
from ambuscade.model.square import Body, Square, side_of
from ambuscade.model.words import counted, slug
from ambuscade.rules.areas.distance import body_of
from ambuscade.rules.drawing.events import Stocked
from ambuscade.rules.dungeon.groups import groups_in
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.scene.new_creatures import with_entry
from ambuscade.rules.step import Step


def stock(step: Step, fields: Mapping[str, object], square: Square, bestiary: Bestiary) -> None:
    """Adds a scene's entry on the free squares of a room that are nearest to one.

    In a fight they start outside it, and come in by the usual rules.
    """
    require_ground(step.encounter, square)
    if step.encounter.is_exploring and not groups_in(step.encounter) and ungrouped(step.encounter):
        # Or those that were placed by hand would be in every fight of the dungeon.
        group_by_room(step)
    before = step.encounter
    step.encounter = with_entry(before, fields, bestiary)
    newcomers = [one for one in step.encounter.creatures.values() if one.id not in before.creatures]
    bodies = list(zip(newcomers, _free_spaces(before, square, side_of(newcomers[0].sheet.size)), strict=False))
    if len(bodies) < len(newcomers):
        raise Refusal(f"That room has space for {counted(len(bodies), 'more such creature')}.")
    group = _group_for(before, square, newcomers[0])
    step.emit(Stocked(tuple(step.change(one, at=body.at, group=group) for one, body in bodies), group))


def ungrouped(encounter: Encounter) -> list[Creature]:
    return [one for one in encounter.living if one.at and not one.group and one.side != PARTY]


def group_by_room(step: Step) -> None:
    """Gives a group to each creature on the map that has none, but for the party's own."""
    ground = require_ground(step.encounter)
    rooms: dict[int, list[tuple[Creature, Square]]] = {}
    for one in ungrouped(step.encounter):
        if one.at:
            rooms.setdefault(ground.room_at(one.at), []).append((one, one.at))
    if not rooms:
        raise Refusal("Everyone on the map already has a group, or is of the party.")
    for found in rooms.values():
        first, square = found[0]
        group = _group_for(step.encounter, square, first)
        step.emit(Stocked(tuple(step.change(one, group=group) for one, _ in found), group))


def _group_for(encounter: Encounter, square: Square, first: Creature) -> str:
    """That of most of those in the room, or else a new one that is named for its first creature."""
    ground = require_ground(encounter)
    room = ground.room_at(square)
    there = Counter(one.group for one in encounter.living if one.group and one.at and ground.room_at(one.at) == room)
    if there:
        return there.most_common(1)[0][0]
    taken, name = {one.group for one in encounter.creatures.values()}, f"{slug(first.kind)[:60]}-room"
    return next(free for number in count(1) if (free := f"{name}-{number}" if number > 1 else name) not in taken)


def _free_spaces(encounter: Encounter, square: Square, side: int) -> Iterator[Body]:
    ground = require_ground(encounter)
    rows, columns = (ground.rooms == ground.room_at(square)).nonzero()
    free = set(map(Square, columns.tolist(), rows.tolist()))
    for one in encounter.living:
        free.difference_update(body.squares if (body := body_of(encounter, one)) else ())
    for corner in sorted(free, key=lambda at: ((at.x - square.x) ** 2 + (at.y - square.y) ** 2, at)):
        if free.issuperset((body := Body(corner, side)).squares):
            free.difference_update(body.squares)
            yield body
