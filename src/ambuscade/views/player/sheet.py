"""A character's own figures, as its player sees them."""

from dataclasses import dataclass

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.fight import Fight, Infiltration, Participant, Phase
from ambuscade.model.options import Options, RulesId
from ambuscade.model.order import Turn
from ambuscade.model.rolls import Check
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.knowledge.known_scene import as_known, part_as_known
from ambuscade.views.player.rolls import RollToMake, roll_to_make

ROLLED_AHEAD: tuple[Check, ...] = ("stealth", "initiative", "perception", "deception")


@dataclass(frozen=True, slots=True)
class OwnSheet:
    """`checks` are those that may be rolled ahead with real dice."""

    name: str
    ac: int | None
    speed: int
    passive_perception: int
    checks: tuple[RollToMake, ...]


def own_sheet(encounter: Encounter, own: Creature) -> OwnSheet:
    turn = encounter.knowledge.turn
    return _sheet_alone(
        as_known(encounter, own),
        part_as_known(encounter, own),
        turn if turn and turn.creature == own.id else None,
        encounter.phase,
        encounter.infiltration.side if encounter.infiltration else None,
        encounter.rules,
        encounter.options,
        encounter.features,
    )


@cached(64)
def _sheet_alone(
    own: Creature,
    part: Participant,
    turn: Turn | None,
    phase: Phase,
    sneaking_side: str | None,
    rules: RulesId,
    options: Options,
    features: dict[str, Feature],
) -> OwnSheet:
    """It is worked out in a scene of its own, so that it is kept while the others act."""
    scene = Encounter(
        rules=rules,
        options=options,
        features=features,
        creatures={own.id: own},
        fight=Fight(phase, {own.id: part}, turn=turn),
        infiltration=Infiltration(sneaking_side) if sneaking_side else None,
    )
    checks = tuple(roll_to_make(scene, own, check, terms_for(scene, own, check)) for check in ROLLED_AHEAD)
    return OwnSheet(own.name, own.sheet.ac, own.sheet.speed, own.sheet.passive_perception, checks)
