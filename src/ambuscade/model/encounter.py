"""An encounter: everything that is saved, undone and shown."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ambuscade.model.battlemap import BattleMap, Fixtures, Light
from ambuscade.model.creature import Creature
from ambuscade.model.features import Feature
from ambuscade.model.knowledge import Knowledge
from ambuscade.model.options import Options, RulesId
from ambuscade.model.order import Place, Turn
from ambuscade.model.rolls import Roll, Supplied
from ambuscade.model.rulings import Pending, Prompt
from ambuscade.model.square import Square
from ambuscade.model.words import folded

Phase = Literal["exploring", "stealth", "combat"]
Moment = Literal["exploring", "sneaker-turn", "watcher-turn", "suspicion", "alarm", "goal", "combat"]


@dataclass(frozen=True, slots=True)
class Alarm:
    at: Square | None = None
    rung: bool = False


@dataclass(frozen=True, slots=True)
class Ambush:
    """`sprung` once every ambusher has had a turn. Until `rolled`, the order holds only the ambushers."""

    ambushers: tuple[int, ...]
    sprung: bool = False
    rolled: bool = True


@dataclass(frozen=True, slots=True)
class Infiltration:
    """Stealth Initiative. During a fight that broke out of it, it keeps what is needed to resume."""

    side: str
    order: tuple[Place, ...] = ()
    round: int = 0
    stood_down: tuple[int, ...] = ()


@dataclass(frozen=True)
class Encounter:
    """`acted` holds the keys of the places that have had their turn in this round. `serial` is the last id given."""

    name: str = "Encounter"
    rules: RulesId = "dnd2014"
    options: Options = field(default_factory=Options)
    features: dict[str, Feature] = field(default_factory=dict)
    example: bool = False
    notes: str = ""
    hints: dict[Moment, str] = field(default_factory=dict)
    light: Light = "bright"
    quiet: bool = False
    alarm: Alarm | None = None
    goal: Square | None = None
    map: BattleMap | None = None
    fixtures: Fixtures = field(default_factory=Fixtures)
    unsighted: frozenset[tuple[int, int]] = frozenset()
    creatures: dict[int, Creature] = field(default_factory=dict)
    serial: int = 0
    plan: tuple[int, ...] = ()
    miles: float = 0
    phase: Phase = "exploring"
    round: int | None = None
    order: tuple[Place, ...] = ()
    waiting: tuple[Place, ...] = ()
    acted: frozenset[str] = frozenset()
    turn: Turn | None = None
    ambush: Ambush | None = None
    infiltration: Infiltration | None = None
    prompts: tuple[Prompt, ...] = ()
    supplied: tuple[Supplied, ...] = ()
    pending: Pending | None = None
    knowledge: Knowledge = field(default_factory=Knowledge)

    @cached_property
    def present(self) -> tuple[Creature, ...]:
        """Everyone in the scene, the dead included."""
        return tuple(creature for creature in self.creatures.values() if not creature.reserve)

    @cached_property
    def living(self) -> tuple[Creature, ...]:
        return tuple(creature for creature in self.present if creature.life != "dead")

    @cached_property
    def sides(self) -> dict[str, list[Creature]]:
        """The living, by side."""
        sides: dict[str, list[Creature]] = {}
        for creature in self.living:
            sides.setdefault(creature.side, []).append(creature)
        return sides

    @cached_property
    def places(self) -> dict[str, Place]:
        """The places that are filled, by key, top first."""
        return {place.key: place for place in self.order if not place.vacant}

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """For answers that follow from this value alone, and that several screens ask for."""
        return {}

    @property
    def current(self) -> Creature | None:
        """The creature whose turn it is, or whose lair's."""
        return self.creatures.get(self.turn.creature) if self.turn else None

    def opponents_of(self, creature: Creature) -> list[Creature]:
        return [other for side in self.sides.values() if creature.opposes(side[0]) for other in side]

    def allies_of(self, creature: Creature) -> list[Creature]:
        return [other for other in self.sides.get(creature.side, ()) if other.id != creature.id]

    def place_of(self, creature: Creature) -> Place | None:
        """Its place in the order, or the one that it is waiting to take."""
        key = str(creature.id)
        return self.places.get(key) or next((place for place in self.waiting if place.key == key), None)

    def named(self, name: str) -> Creature | None:
        wanted = folded(name)
        return next((creature for creature in self.creatures.values() if folded(creature.name) == wanted), None)


@dataclass(frozen=True)
class Outcome:
    """What one command did."""

    encounter: Encounter
    rulings: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
