"""One creature in an encounter: its sheet, and all that has happened to it."""

from dataclasses import dataclass
from typing import Literal

from ambuscade.model.sheet import Ability, Sheet
from ambuscade.model.square import Facing, Square
from ambuscade.model.words import split_number

PARTY = "party"
FOES = "foes"
NEUTRAL = "neutral"

Awareness = Literal["unconscious", "distracted", "unaware", "cautious", "alert", "aware"]
TRACK: tuple[Awareness, ...] = ("unconscious", "distracted", "unaware", "cautious", "alert", "aware")
Sleep = Literal["natural", "magical"]
Life = Literal["up", "dying", "stable", "knocked-out", "dead"]
SurpriseKind = Literal["first-turn", "initiative", "ambush", "surprise-round", "arrival"]


@dataclass(frozen=True, slots=True)
class Effect:
    """A condition or a spell. A timed one ends at that `edge` of a turn of the place `anchor`, `turns` from now."""

    label: str
    anchor: str | None = None
    edge: Literal["start", "end"] = "start"
    turns: int = 0
    in_rounds: bool = False
    save_dc: int | None = None
    save_ability: Ability | None = None


@dataclass(frozen=True, slots=True)
class Sneak:
    """A standing Stealth total. `method` is the GM's choice for this one check."""

    total: int
    method: Literal["group", "individual"] | None = None
    revealed: bool = False


@dataclass(frozen=True, slots=True)
class Watch:
    """What a watcher knows. `diverted` lasts from a distraction to the end of the watcher's next turn."""

    awareness: Awareness = "unaware"
    located: frozenset[int] = frozenset()
    sound: Square | None = None
    diverted: bool = False
    snaps_back: bool = False
    stepped: bool = False
    disturbed: bool = False
    quiet_rounds: int = 0
    bodies_seen: frozenset[int] = frozenset()
    waypoint: int | None = None


@dataclass(frozen=True)
class Creature:
    """`entry` is shared by the creatures that one `count` made. `hidden_from` is used only in a fight."""

    id: int
    name: str
    sheet: Sheet
    entry: int = 0
    side: str = FOES
    npc: bool = False
    away: bool = False
    reserve: bool = False
    expecting: bool = False
    post: bool = False
    secret: bool = False
    asleep: Sleep | None = None
    at: Square | None = None
    facing: Facing | None = None
    patrol: tuple[Square, ...] = ()
    lantern: int = 0
    wounds: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    life: Life = "up"
    saves_passed: int = 0
    saves_failed: int = 0
    effects: tuple[Effect, ...] = ()
    concentration: str | None = None
    sneak: Sneak | None = None
    hidden_from: frozenset[int] = frozenset()
    signalled: bool = False
    fumbled: bool = False
    dashed: bool = False
    watch: Watch = Watch()
    surprise: SurpriseKind | None = None
    ruled_surprised: bool | None = None
    flat_footed: bool = False
    has_had_turn: bool = False
    reactions_spent: int = 0
    immediate_spent: bool = False
    legendary_spent: int = 0
    readied: str | None = None
    delaying: bool = False
    resuming: bool = False

    @property
    def kind(self) -> str:
        """The shared name of a numbered creature: Goblin, for Goblin 3."""
        return split_number(self.name)[0]

    @property
    def hp(self) -> int | None:
        return None if self.sheet.hp is None else self.sheet.hp - self.wounds

    @property
    def is_player(self) -> bool:
        return self.side == PARTY and not self.npc

    @property
    def is_dead(self) -> bool:
        return self.life == "dead"

    @property
    def is_conscious(self) -> bool:
        return self.life == "up" and not self.asleep and not self.is_under("unconscious")

    @property
    def is_fallen(self) -> bool:
        return self.life != "up"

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
        return bool(self.effects) and any(effect.label.casefold() == label for effect in self.effects)

    def opposes(self, other: "Creature") -> bool:
        return self.side != other.side and NEUTRAL not in (self.side, other.side)
