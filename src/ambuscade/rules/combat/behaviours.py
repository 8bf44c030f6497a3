"""What a rule set decides about a fight: attacks, defences, dying and stacking."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, get_args

from ambuscade.model.action import Action, Rider
from ambuscade.model.creature import Creature, Health, Life
from ambuscade.model.damage import DamagePart
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.order import SpellInTurn
from ambuscade.model.result import AttackRoll, Barrier, CoverDegree, Dealt, Note, Row, RowOutcome
from ambuscade.model.rolls import Roll, Tally, Term, Terms
from ambuscade.model.rulings import Prompt
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Spell
from ambuscade.model.square import Square
from ambuscade.rules.combat.events import SpellLimit
from ambuscade.rules.step import Step

if TYPE_CHECKING:
    from ambuscade.rules.combat.attack import Attack
    from ambuscade.rules.combat.using.aims import Strike


Blows = Callable[[Encounter, Creature, Action, Sequence["Strike"], Sequence[Creature]], Sequence["Strike"]]
Provokes = Literal["everyone", "target"] | None


class Chances(NamedTuple):
    """`hit` includes `critical`."""

    hit: float
    critical: float


class Sequel(NamedTuple):
    action: Action
    target: Creature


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

    def is_open_to_precision(self, attack: "Attack") -> bool:
        """Whether the attacker could pick out a vital spot."""

    def figures(self, encounter: Encounter, creature: Creature) -> Mapping[str, Tally]:
        """Those that only this game has, as they stand now, by the sheet's fields."""

    def adjusted(self, attack: "Attack", made: AttackRoll) -> AttackRoll:
        """With whatever the rule set adds to the effects' word, such as concealment."""

    def damage_from_scores(self, attack: "Attack") -> tuple[Term, ...]:
        """What changes to the attacker's scores add to a hit."""

    def cover(self, encounter: Encounter, start: Creature | Square, target: Creature, action: Action) -> CoverDegree:
        """As far as it counts against this action."""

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

    def chance_to_pass(self, terms: Terms, dc: int) -> float: ...

    def barriers(self, attack: "Attack") -> tuple[Barrier, ...]: ...

    def sequels(self, encounter: Encounter, row: Row, first: RowOutcome) -> Sequence[Sequel]:
        """What a row sets off as it now stands, such as a free trip. Each becomes a row of its own."""

    def escape_terms(self, encounter: Encounter, creature: Creature) -> Terms: ...

    def maneuver(self, encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action: ...


class Defending(Protocol):
    def tags(self, encounter: Encounter, source: Creature, action: Action) -> Iterable[str]:
        """What its user adds to an action's own tags."""

    def immunity(self, encounter: Encounter, target: Creature, clause: Action | Rider) -> Note | None:
        """Why the target is spared the whole of an action, or of a rider."""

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


class Provoking:
    """What an action lays its user open to. As it stands here, nothing."""

    def provoked(self, encounter: Encounter, creature: Creature, strikes: Sequence["Strike"]) -> Provokes:
        return None

    def casts(self, step: Step, caster: Creature, spell: Spell) -> bool:
        """Whether it gets a spell out, after any check that its plight calls for."""
        return True

    def goes_on(self, step: Step, creature: Creature, row: Row, damage: int) -> bool:
        """Whether its action survives the attack that it provoked."""
        return True


def add_all(bonuses: Sequence[Term]) -> Sequence[Term]:
    return bonuses


@dataclass(frozen=True)
class Combat:
    """`stacking` picks the bonuses that count. `levels` holds what each level of a condition does, in all.

    `inborn` gives the features that a sheet has without listing them, such as its type's.
    """

    attacks: Attacks
    defending: Defending
    dying: Dying
    stacking: Callable[[Sequence[Term]], Sequence[Term]] = add_all
    class_actions: Callable[[Sheet], Iterable[Action]] = lambda sheet: ()
    levels: Mapping[str, Sequence[Feature]] = field(default_factory=dict)
    ways_to_attack: Callable[[Encounter, Creature], Sequence[Action]] = lambda encounter, creature: ()
    """The actions that it has now without their being on any sheet, such as a charge."""
    blows: Blows = lambda encounter, creature, action, steps, targets: steps
    """All that an action comes to, from the steps that it names."""
    provoking: Provoking = field(default_factory=Provoking)
    inborn: Callable[[Sheet], Iterable[tuple[str, Feature]]] = lambda sheet: ()
    ongoing: Mapping[str, DamagePart] = field(default_factory=dict)
    """The conditions that do damage in each turn, with the usual amount."""
    cover_by_corners: tuple[CoverDegree, ...] = ("none", "half", "half", "three-quarters", "three-quarters")
    covers: Mapping[CoverDegree, str] = field(
        default_factory=lambda: {one: f"{one} cover" for one in get_args(CoverDegree)} | {"none": "no cover"}
    )
    """What each degree is called."""
    hit_points_follow_maximum: bool = False
    """Then they fall as far as it does, and it follows Constitution. Otherwise they come down only to meet it."""
    spell_limit: Callable[[Sequence[SpellInTurn], SpellInTurn], SpellLimit | None] = lambda earlier, spell: None
    """What forbids a spell after those that its caster has cast in this turn."""
    as_turn_starts: Callable[[Step, Creature], None] = lambda step, creature: None
    after_command: Callable[[Step], None] = lambda step: None
