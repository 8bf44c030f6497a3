"""What a request to the map names: a square, a creature, or whom the asker plays."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.square import Square
from ambuscade.web.server.site import Site
from ambuscade.web.server.viewer import Viewer


def played_by(encounter: Encounter, viewer: Viewer) -> Creature | None:
    """The seat's character or, on the turn of a creature that it owns, that creature."""
    own = encounter.named(viewer.seat) if viewer.seat else None
    known = encounter.knowledge
    if not (own and own.is_player and own.id in known.seen):
        return None
    current = encounter.creatures.get(known.turn.creature) if known.turn else None
    return current if current and current.owner == own.id and current.id in known.seen else own


def scene_with(site: Site, identity: int) -> tuple[Encounter, Creature]:
    encounter = site.table.encounter
    if identity not in encounter.creatures:
        raise Refusal("That creature is no longer in the encounter.")
    return encounter, encounter.creatures[identity]


def square_named(name: str) -> Square:
    try:
        return Square.named(name)
    except ValueError as error:
        raise OpenRefusal(f"{error}.") from None
