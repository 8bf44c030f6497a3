"""What a rule set decides about a fight: attacks, defences, dying and stacking."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature, Health, Life
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.result import AttackRoll, CoverDegree, Dealt, RowOutcome
from ambuscade.model.rolls import Roll, Tally, Term, Terms
from ambuscade.model.rulings import Prompt
from ambuscade.model.sheet import Sheet
from ambuscade.rules.step import Step

if TYPE_CHECKING:
    from ambuscade.rules.combat.attack import Attack


class Chances(NamedTuple):
    """`hit` includes `critical`."""

    hit: float
    critical: float


class Attacks(Protocol):
    """`rules.combat.d20.D20Attacks` is the usual way, for a rule set to vary."""

    @property
    def maneuvers(self) -> Sequence[str]: ...

    def terms(self, attack: "Attack") -> Terms:
        """All that bears on the attack roll."""

    def armour(self, encounter: Encounter, target: Creature, attack: "Attack | None") -> Tally | None:
        """What it is held against, without cover. With no attack, the AC that is shown."""

    def is_off_guard(self, attack: "Attack") -> bool:
        """Whether the target counts as flat-footed against it."""

    def miss_chance(self, attack: "Attack", given: int) -> int:
        """`given` is the highest percentage that any effect gives."""

    def cover_bonus(self, cover: CoverDegree, *, on_save: bool) -> int: ...

    def follow_up(
        self, step: Step, attacker: Creature, target: Creature, action: Action, made: AttackRoll
    ) -> tuple[Roll, ...]:
        """The rolls that the attack roll brings with it, such as a confirmation. They are made once."""

    def judge(self, action: Action, made: AttackRoll, armour: int | None) -> RowOutcome:
        """`hit`, `critical` or `miss`. It rolls nothing, and is asked again when cover or AC changes."""

    def chances(self, action: Action, made: AttackRoll, armour: int | None) -> Chances:
        """For an attack that is not rolled yet."""

    def critical_dice(self, action: Action, dice: str, *, is_added: bool) -> str:
        """What a critical hit adds to one part. `is_added` is for dice that are not the weapon's own."""

    def passes(self, roll: Roll, dc: int) -> bool:
        """Whether a save does."""

    def resists(self, step: Step, caster: Creature | None, target: Creature, action: Action) -> bool:
        """Whether a spell fails against the target before any attack or save, as by spell resistance."""

    def maneuver(self, encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action: ...


class Defending(Protocol):
    def after_save(self, encounter: Encounter, target: Creature, part: Dealt, *, passed: bool, evades: bool) -> Dealt:
        """For a save that halves. `evades` is for a target whose Evasion bears on it."""

    def meet(self, encounter: Encounter, target: Creature, parts: Sequence[Dealt], tags: frozenset[str]) -> list[Dealt]:
        """The parts, after immunities and the like. `tags` are the action's, with `magical` and `spell`."""


class Dying(Protocol):
    @property
    def stops_at_zero(self) -> bool:
        """Otherwise hit points go below it, and nonlethal damage is counted."""

    def hurt(self, creature: Creature, amount: int, *, critical: bool, knockout: bool) -> Health:
        """Its health after damage that got past its temporary hit points. Its hit points are tracked."""

    def life(self, creature: Creature) -> Life:
        """What its hit points alone say."""

    def states(self, creature: Creature) -> Iterable[str]:
        """The conditions that its hit points give it while it is up."""

    def prompt(self, creature: Creature) -> Prompt:
        """The roll that it must make in each turn while it is dying."""

    def terms(self, encounter: Encounter, creature: Creature) -> Terms: ...

    def passes(self, roll: Roll, dc: int) -> bool: ...

    def after_roll(self, creature: Creature, roll: Roll, *, passed: bool) -> Health: ...

    def concentration_dc(self, amount: int) -> int | None:
        """The save that damage calls for, if it calls for one."""


def add_all(bonuses: Sequence[Term]) -> Sequence[Term]:
    return bonuses


@dataclass(frozen=True)
class Combat:
    """`stacking` picks the bonuses that count. `levels` holds what each level of a condition does, in all."""

    attacks: Attacks
    defending: Defending
    dying: Dying
    stacking: Callable[[Sequence[Term]], Sequence[Term]] = add_all
    class_actions: Callable[[Sheet], Iterable[Action]] = lambda sheet: ()
    levels: Mapping[str, Sequence[Feature]] = field(default_factory=dict)
