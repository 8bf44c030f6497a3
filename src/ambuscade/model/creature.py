"""One creature in an encounter: its sheet, and all that has happened to it."""

from dataclasses import dataclass, field
from typing import Literal

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.resources import Spent
from ambuscade.model.sheet import Sheet
from ambuscade.model.square import Facing, Square
from ambuscade.model.words import split_number

PARTY = "party"
FOES = "foes"
NEUTRAL = "neutral"

Awareness = Literal["unconscious", "distracted", "unaware", "cautious", "alert", "aware"]
TRACK: tuple[Awareness, ...] = ("unconscious", "distracted", "unaware", "cautious", "alert", "aware")
Sleep = Literal["natural", "magical"]
Style = Literal["brute", "archer", "skulker", "pack", "caster", "guardian"]
Life = Literal["up", "dying", "stable", "knocked-out", "dead"]


@dataclass(frozen=True)
class Sneak:
    """A standing Stealth total. `method` is the GM's choice for this one check."""

    total: int
    method: Literal["group", "individual"] | None = None
    revealed: bool = False


@dataclass(frozen=True)
class Watch:
    """Where it keeps watch, and how wary it is. `diverted` lasts from a distraction to the end of its next turn."""

    awareness: Awareness = "unaware"
    post: bool = False
    patrol: tuple[Square, ...] = ()
    waypoint: int | None = None
    sound: Square | None = None
    diverted: bool = False
    snaps_back: bool = False
    stepped: bool = False
    disturbed: bool = False
    quiet_rounds: int = 0
    bodies_seen: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Health:
    wounds: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    life: Life = "up"
    saves_passed: int = 0
    saves_failed: int = 0
    max_hp_lost: int = 0
    max_hp_bonus: int = 0
    hit_dice_spent: int = 0


@dataclass(frozen=True)
class Marks:
    """The GM's word on how it comes into a fight. Creatures with the same `squad` share an initiative roll."""

    away: bool = False
    signalled: bool = False
    expecting: bool = False
    secret: bool = False
    ruled_surprised: bool | None = None
    squad: int | None = None
    style: Style | None = None
    """How it fights, if not as its figures suggest."""
    awarded: bool = False
    """The party has had the XP for it."""
    own_initiative: bool = False
    """It has an owner, but does not act straight after it."""


@dataclass(frozen=True)
class Templated:
    """The templates that a sheet was rebuilt with, and the sheet as it was without them."""

    ids: tuple[str, ...]
    plain: Sheet


@dataclass(frozen=True)
class Creature:
    """`entry` is shared by the creatures that one `count` made."""

    id: int = 0
    name: str = ""
    sheet: Sheet = field(default_factory=lambda: Sheet(name="Nobody"))
    entry: int = 0
    side: str = FOES
    group: str = ""
    """One that has none is in every fight."""
    npc: bool = False
    owner: int | None = None
    summoned_by: str = ""
    """The spell that it leaves with."""
    reserve: bool = False
    asleep: Sleep | None = None
    at: Square | None = None
    facing: Facing | None = None
    height: int = 0
    lantern: int = 0
    marks: Marks = Marks()
    health: Health = Health()
    spent: Spent = field(default_factory=Spent)
    effects: tuple[ActiveEffect, ...] = ()
    concentration: str | None = None
    sneak: Sneak | None = None
    watch: Watch = Watch()
    templated: Templated | None = None

    @property
    def kind(self) -> str:
        """The shared name of a numbered creature: Goblin, for Goblin 3."""
        return split_number(self.name)[0]

    @property
    def max_hp(self) -> int | None:
        return None if self.sheet.hp is None else self.sheet.hp + self.health.max_hp_bonus - self.health.max_hp_lost

    @property
    def hp(self) -> int | None:
        most = self.max_hp
        return None if most is None else most - self.health.wounds

    @property
    def is_player(self) -> bool:
        return self.side == PARTY and not self.npc and self.owner is None

    @property
    def is_dead(self) -> bool:
        return self.health.life == "dead"

    @property
    def is_conscious(self) -> bool:
        return self.health.life == "up" and not self.asleep and not self.is_under("unconscious")

    @property
    def is_fallen(self) -> bool:
        return self.health.life != "up"

    @property
    def awareness(self) -> Awareness:
        return self.watch.awareness if self.is_conscious else "unconscious"

    @property
    def stealth(self) -> int | None:
        """The standing Stealth total."""
        return self.sneak.total if self.sneak and not self.sneak.revealed else None

    def has(self, feature: str) -> bool:
        return feature in self.sheet.features

    def is_under(self, label: str) -> bool:
        return bool(self.effects) and any(label in effect.names for effect in self.effects)

    def opposes(self, other: "Creature") -> bool:
        return self.side != other.side and NEUTRAL not in (self.side, other.side)
