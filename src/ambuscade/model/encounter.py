"""An encounter: everything that is saved, undone and shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ambuscade.model.battlemap import BattleMap, Fixtures
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.detection import Detection
from ambuscade.model.features import Feature
from ambuscade.model.fight import Fight, Infiltration, Participant, Phase
from ambuscade.model.group import Group
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.options import Options, RulesId
from ambuscade.model.order import Place, Turn
from ambuscade.model.result import Result
from ambuscade.model.rolls import Roll, Supplied
from ambuscade.model.rulings import Pending, Prompt
from ambuscade.model.setting import Briefing, Clock, Setting
from ambuscade.model.words import folded

_ONLOOKER = Participant()


@dataclass(frozen=True)
class Encounter:
    """`serial` is the last id given."""

    name: str = "Encounter"
    rules: RulesId = "dnd2014"
    options: Options = field(default_factory=Options)
    features: dict[str, Feature] = field(default_factory=dict)
    briefing: Briefing = field(default_factory=Briefing)
    setting: Setting = field(default_factory=Setting)
    clock: Clock = field(default_factory=Clock)
    map: BattleMap | None = None
    fixtures: Fixtures = field(default_factory=Fixtures)
    creatures: dict[int, Creature] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    """A group needs no entry here."""
    serial: int = 0
    plan: tuple[int, ...] = ()
    detection: Detection = field(default_factory=Detection)
    fight: Fight = field(default_factory=Fight)
    infiltration: Infiltration | None = None
    result: Result = field(default_factory=Result)
    prompts: tuple[Prompt, ...] = ()
    supplied: tuple[Supplied, ...] = ()
    pending: Pending | None = None
    knowledge: Knowledge = field(default_factory=Knowledge)

    @property
    def present(self) -> tuple[Creature, ...]:
        """Everyone in the scene, the dead included."""
        return _roster_of(self.creatures).present

    @property
    def living(self) -> tuple[Creature, ...]:
        return _roster_of(self.creatures).living

    @property
    def sides(self) -> dict[str, list[Creature]]:
        """The living, by side."""
        return _roster_of(self.creatures).sides

    @property
    def combatants(self) -> list[Creature]:
        """The living who take turns."""
        participants = self.fight.participants
        return [creature for creature in self.living if creature.id in participants]

    @property
    def places(self) -> dict[str, Place]:
        """The places that are filled, by key, top first."""
        return _filled(self.fight.order)

    @property
    def phase(self) -> Phase:
        return self.fight.phase

    @property
    def is_exploring(self) -> bool:
        """Nobody is taking turns."""
        return self.fight.phase == "exploring"

    @property
    def in_stealth_initiative(self) -> bool:
        return self.fight.phase == "stealth"

    @property
    def in_combat(self) -> bool:
        return self.fight.phase == "combat"

    @property
    def round(self) -> int | None:
        """The surprise round is 0."""
        return self.fight.round

    @property
    def turn(self) -> Turn | None:
        return self.fight.turn

    @property
    def current(self) -> Creature | None:
        """The creature whose turn it is, or whose lair's."""
        turn = self.fight.turn
        return self.creatures.get(turn.creature) if turn else None

    def part_of(self, creature: Creature) -> Participant:
        """How it stands in the fight. One that is outside it is neither surprised nor has spent anything."""
        return self.fight.participants.get(creature.id, _ONLOOKER)

    def group(self, name: str) -> Group:
        return self.groups.get(name) or Group()

    def opponents_of(self, creature: Creature) -> list[Creature]:
        return [other for side in self.sides.values() if creature.opposes(side[0]) for other in side]

    def foes_of(self, creature: Creature) -> list[Creature]:
        """Its opponents, but for those that are outside the fight."""
        return [other for other in self.opponents_of(creature) if not self.is_outside(other)]

    def is_outside(self, creature: Creature) -> bool:
        """Whether a fight is on that its group has not come into."""
        return self.in_combat and creature.id not in self.fight.participants

    def allies_of(self, creature: Creature) -> list[Creature]:
        return [other for other in self.sides.get(creature.side, ()) if other.id != creature.id]

    def place_of(self, creature: Creature) -> Place | None:
        """Its place in the order, or the one that it is waiting to take."""
        key = str(creature.id)
        return self.places.get(key) or next((place for place in self.fight.waiting if place.key == key), None)

    def named(self, name: str) -> Creature | None:
        wanted = folded(name)
        return next((creature for creature in self.creatures.values() if folded(creature.name) == wanted), None)


class _Roster(NamedTuple):
    present: tuple[Creature, ...]
    living: tuple[Creature, ...]
    sides: dict[str, list[Creature]]


@cached(16)
def _roster_of(creatures: dict[int, Creature]) -> _Roster:
    present = [creature for creature in creatures.values() if not creature.reserve]
    living = [creature for creature in present if creature.health.life != "dead"]
    sides: dict[str, list[Creature]] = {}
    for creature in living:
        sides.setdefault(creature.side, []).append(creature)
    return _Roster(tuple(present), tuple(living), sides)


@cached(16)
def _filled(order: tuple[Place, ...]) -> dict[str, Place]:
    return {place.key: place for place in order if not place.vacant}


@dataclass(frozen=True)
class Outcome:
    """What one command did."""

    encounter: Encounter
    rulings: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
