"""The party as the campaign remembers it between encounters."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Self

from pydantic import TypeAdapter

from ambuscade.model.creature import Creature, Life
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.options import Options
from ambuscade.model.sheet import Sheet


@dataclass(frozen=True)
class Health:
    wounds: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    life: Life = "up"
    saves_passed: int = 0
    saves_failed: int = 0

    @classmethod
    def of(cls, creature: Creature) -> Self:
        return cls(**{part.name: getattr(creature, part.name) for part in fields(cls)})


@dataclass(frozen=True)
class Member:
    """`own_features` defines those of its features that a scene made up."""

    sheet: Sheet
    npc: bool = False
    health: Health = Health()
    own_features: dict[str, Feature] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def hp(self) -> int | None:
        return None if self.sheet.hp is None else self.sheet.hp - self.health.wounds

    @classmethod
    def of(cls, creature: Creature, encounter: Encounter) -> Self:
        own = {name: feature for name, feature in encounter.features.items() if creature.has(name)}
        return cls(creature.sheet.model_copy(update={"name": creature.name}), creature.npc, Health.of(creature), own)

    def health_with(self, sheet: Sheet) -> Health:
        """Another maximum neither fells a character nor brings one round."""
        if sheet.hp == self.sheet.hp:
            return self.health
        if sheet.hp is None:
            return replace(self.health, wounds=0)
        if self.hp is not None and self.hp <= 0:
            return replace(self.health, wounds=sheet.hp - self.hp)
        return replace(self.health, wounds=min(self.health.wounds, sheet.hp - 1))

    def wounding(self, creature: Creature) -> Creature:
        """The creature, as hurt as this member is."""
        return replace(creature, **asdict(self.health_with(creature.sheet)))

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
    """What a new encounter takes from the campaign."""

    party: tuple[Member, ...] = ()
    plan: tuple[str, ...] = ()
    options: Options = field(default_factory=Options)
