"""The party as the campaign keeps it, and how an encounter is tied to it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from pydantic import TypeAdapter

from ambuscade.model.creature import Creature, Health
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.lasting import Lasting
from ambuscade.model.options import Options
from ambuscade.model.resources import Spent
from ambuscade.model.sheet import Sheet


def _most(health: Health, maximum: int) -> int:
    return maximum + health.max_hp_bonus - health.max_hp_lost


def is_down(health: Health, maximum: int | None) -> bool:
    return health.life != "up" or (maximum is not None and health.wounds >= _most(health, maximum))


def refitted(health: Health, old: int | None, new: int | None) -> Health:
    """The same wounds under another maximum, which neither fells a character nor brings one round."""
    if new == old:
        return health
    if new is None:
        return replace(health, wounds=0)
    if old is not None and health.wounds >= _most(health, old):
        return replace(health, wounds=max(0, new - old + health.wounds))
    health = replace(health, max_hp_lost=min(health.max_hp_lost, new + health.max_hp_bonus - 1))
    return replace(health, wounds=min(health.wounds, _most(health, new) - 1))


def with_sheet(creature: Creature, sheet: Sheet) -> Creature:
    return replace(creature, sheet=sheet, health=refitted(creature.health, creature.sheet.hp, sheet.hp))


@dataclass(frozen=True)
class Member:
    sheet: Sheet
    npc: bool = False
    health: Health = field(default_factory=Health)
    own_features: dict[str, Feature] = field(default_factory=dict)
    """Those of its features that a scene defined."""
    healed: int = 0
    """All the wounds ever healed. Undoing an old blow must not take off a wound that came after it was healed."""
    spent: Spent = field(default_factory=Spent)
    effects: tuple[Lasting, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def hp(self) -> int | None:
        return None if self.sheet.hp is None else _most(self.health, self.sheet.hp) - self.health.wounds

    @classmethod
    def of(cls, creature: Creature, encounter: Encounter) -> Self:
        own = {name: feature for name, feature in encounter.features.items() if creature.has(name)}
        return cls(
            creature.sheet.model_copy(update={"name": creature.name}),
            creature.npc,
            creature.health,
            own,
            spent=creature.spent,
        )

    def with_sheet(self, sheet: Sheet) -> Self:
        return replace(self, sheet=sheet, health=refitted(self.health, self.sheet.hp, sheet.hp))

    def wounding(self, creature: Creature) -> Creature:
        """The creature, as hurt and as spent as this member is."""
        return replace(creature, health=refitted(self.health, self.sheet.hp, creature.sheet.hp), spent=self.spent)

    def as_record(self) -> dict[str, Any]:
        """Flat, so that each figure can change by itself."""
        record: dict[str, Any] = _MEMBER.dump_python(self, mode="json")
        return {**record.pop("sheet"), **record}

    @staticmethod
    def from_record(record: dict[str, Any]) -> "Member":
        sheet = {name: value for name, value in record.items() if name in Sheet.model_fields}
        return _MEMBER.validate_python({**record, "sheet": sheet})


_MEMBER = TypeAdapter(Member)


@dataclass(frozen=True)
class Carried:
    """What an encounter takes from the campaign."""

    party: tuple[Member, ...] = ()
    plan: tuple[str, ...] = ()
    options: Options = field(default_factory=Options)


@dataclass(frozen=True)
class Lineup:
    """Which of an encounter's creatures are the campaign's, and what the encounter keeps for itself."""

    members: dict[str, int] = field(default_factory=dict)
    """Each member's creature, by the member's key. One that was removed stays listed, and so stays out."""
    is_closed: bool = False
    """The scene named its party, so those who join the campaign later do not come."""
    own_figures: dict[str, frozenset[str]] = field(default_factory=dict)
    """The figures that the scene gave a member, by the member's key."""
    own_effects: dict[str, frozenset[str]] = field(default_factory=dict)
    """Likewise the effects that it began with, by their labels."""
    own_options: frozenset[str] = frozenset()
    has_own_plan: bool = False
