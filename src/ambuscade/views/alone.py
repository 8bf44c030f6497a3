"""A command changes few creatures. What is worked out for one in a scene of its own is kept while it is left alone."""

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.fight import Fight, Infiltration, Participant, Phase
from ambuscade.model.options import Options, RulesId
from ambuscade.model.order import Turn
from ambuscade.model.records import replace


def empty_scene(encounter: Encounter) -> Encounter:
    """Its rules and its phase, with nobody in it. It is the same object for as long as those stay the same."""
    return _empty(encounter.rules, encounter.options, encounter.features, encounter.phase, encounter.infiltration)


@cached(16)
def _empty(
    rules: RulesId, options: Options, features: dict[str, Feature], phase: Phase, infiltration: Infiltration | None
) -> Encounter:
    sneakers = Infiltration(infiltration.side) if infiltration else None
    return Encounter(rules=rules, options=options, features=features, fight=Fight(phase), infiltration=sneakers)


def alone_in(scene: Encounter, creature: Creature, part: Participant | None, turn: Turn | None = None) -> Encounter:
    """Without a `part`, it takes no turns."""
    fight = replace(scene.fight, participants={creature.id: part} if part else {}, turn=turn)
    return replace(scene, creatures={creature.id: creature}, fight=fight)
