"""A room's note comes up when the party first sees into it."""

from ambuscade.model.records import replace
from ambuscade.rules.knowledge.party_sight import party_sight
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.secrets.events import NoteComesUp
from ambuscade.rules.step import Step

NEAR_FEET = 60
"""Out of doors the whole map may be one room, so the party must also see ground this near to the note."""


def show_notes(step: Step) -> None:
    encounter, shown = step.encounter, step.encounter.fixtures.notes_shown
    unread = [note for note in encounter.map.notes if note.at not in shown] if encounter.map else []
    if not unread or (sight := party_sight(encounter)) is None:
        return
    ground = require_ground(encounter)
    rooms = ground.rooms[sight]
    in_sight = set(rooms.tolist())
    for note in unread:
        room = ground.room_at(note.at)
        if room in in_sight and (ground.feet_from(note.at)[sight][rooms == room] <= NEAR_FEET).any():
            shown |= {note.at}
            step.set(fixtures=replace(encounter.fixtures, notes_shown=shown))
            step.emit(NoteComesUp(note))
