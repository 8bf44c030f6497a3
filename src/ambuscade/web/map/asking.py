"""What a request to the map names: a square, a creature, or the asker's own character."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.square import Square
from ambuscade.web.server.site import Site
from ambuscade.web.server.viewer import Viewer


def character_of(encounter: Encounter, viewer: Viewer) -> Creature | None:
    own = encounter.named(viewer.seat) if viewer.seat else None
    return own if own and own.is_player and own.id in encounter.knowledge.seen else None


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
