"""What the rules report about actions, results and hit points."""

from typing import Literal

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature, Life
from ambuscade.model.events import Event, Reason
from ambuscade.model.result import Dealt, Part, Row, RowOutcome
from ambuscade.model.rolls import Roll
from ambuscade.model.rulings import Prompt


class Attacked(Event):
    attacker: Creature
    target: Creature


class AttackReminder(Event):
    attacker: Creature
    target: Creature
    kind: Literal["no-line-of-sight", "flat-footed", "critical"]


class Helped(Event):
    creature: Creature
    ally: Creature


class SpellCast(Event):
    """`level` is the slot that was spent."""

    caster: Creature
    name: str
    silent: bool = False
    level: int | None = None


class LegendaryTaken(Event):
    creature: Creature
    name: str
    left: int


class ActionUsed(Event):
    creature: Creature
    action: Action


class LeftToTheGM(Event):
    """A reminder of what the product does not carry out."""

    creature: Creature
    name: str
    summary: str


class RolledAtNobody(Event):
    creature: Creature
    action: Action
    attack: Roll | None
    damage: tuple[tuple[str, Roll], ...]
    is_aimed: bool


class Warned(Event):
    """The GM goes ahead in spite of this."""

    reason: Reason


class OutOfReach(Reason):
    creature: Creature
    target: Creature | None
    name: str
    feet: int
    reach: int


class TooClose(Reason):
    target: Creature
    name: str


class CannotCharge(Reason):
    target: Creature
    why: Literal["too-near", "too-far", "blocked"]


class BehindTotalCover(Reason):
    """With no `target`, it is the square that is aimed at."""

    target: Creature | None


class TooManyTargets(Reason):
    name: str
    most: int


class NoUsesLeft(Reason):
    creature: Creature
    name: str


class NoSlotLeft(Reason):
    creature: Creature
    level: int


class NothingToPayWith(Reason):
    creature: Creature
    kind: Literal["turn", "action", "bonus", "full-round", "reaction", "legendary"]
    name: str = ""
    """The rule set's word for it."""


class NotOnItsList(Reason):
    creature: Creature
    name: str


class CannotCast(Reason):
    creature: Creature
    cause: str


SpellLimit = Literal["bonus-spell", "one-slot"]


class TooManySpells(Reason):
    creature: Creature
    limit: SpellLimit


class CannotSee(Reason):
    creature: Creature
    target: Creature


class CharmedBy(Reason):
    creature: Creature
    charmer: Creature


class NotAble(Reason):
    creature: Creature


class StruckByTheUnseen(Event):
    target: Creature
    hits: bool


class SeenToStrike(Event):
    attacker: Creature
    target: Creature
    hits: bool
    maneuver: str = ""


class SeemedToDoLittle(Event):
    target: Creature


class Recharge(Event):
    creature: Creature
    name: str
    face: int
    is_back: bool


class RegenerationStopped(Event):
    creature: Creature
    name: str
    damage_type: str


class Summoned(Event):
    owner: Creature
    creatures: tuple[Creature, ...]


class Thrown(Event):
    """Dice that are rolled for no check."""

    roll: Roll
    creature: Creature | None = None


class SaveMade(Event):
    """With no roll, `failed_by` names the condition that fails it."""

    creature: Creature
    prompt: Prompt
    roll: Roll | None
    passed: bool
    failed_by: str = ""


class SaveDue(Event):
    creature: Creature
    prompt: Prompt


class PastHarm(Event):
    creature: Creature


class Damaged(Event):
    """`creature` is as the damage leaves it. `parts` are there if a defence changed any."""

    creature: Creature
    amount: int
    absorbed: int = 0
    parts: tuple[Dealt, ...] = ()
    cause: str = ""


class Lost(Event):
    """Ability damage or the like, and how much of it the creature now has `in_all`."""

    creature: Creature
    loss: Dealt
    in_all: int
    cause: str = ""


class SeenToLose(Event):
    creature: Creature
    loss: Dealt


class SeenDamaged(Event):
    creature: Creature
    amount: int


class HeldOn(Event):
    """A trait keeps it at 1 hit point, or with a failed `roll` does not."""

    creature: Creature
    name: str
    held: bool = True
    roll: Roll | None = None
    dc: int = 0


class MaximumLowered(Event):
    creature: Creature
    amount: int


class LifeChanged(Event):
    creature: Creature
    life: Life


class DeathSavesCounted(Event):
    creature: Creature
    count: int
    passed: bool


class Bled(Event):
    creature: Creature


class Healed(Event):
    creature: Creature
    amount: int
    cause: str = ""


class NotHealed(Event):
    """`cause` is the effect that stops it. Without one, it is dead."""

    creature: Creature
    cause: str = ""


class TemporaryGranted(Event):
    creature: Creature
    had_some: bool


class HasAdvantage(Event):
    """`is_advantage` is false where the rule set has no such thing, and the gain is another."""

    attacker: Creature
    is_advantage: bool


class HasAdvantageOn(Event):
    gain: HasAdvantage
    target: Creature
    is_hidden: bool


class Spoilt(Event):
    """An action or a spell comes to nothing."""

    creature: Creature
    name: str


class StillHeld(Event):
    creature: Creature


class TraitMayStrike(Event):
    """With no map, the GM says who is near enough."""

    creature: Creature
    trait: Action


class RowRolled(Event):
    """A row as it now stands. `first` is the outcome of its attack or its own save, and `parts` those that count."""

    row: Row
    source: Creature | None
    target: Creature
    first: RowOutcome
    parts: tuple[Part, ...]
    shares_dice: bool = False
    """Its damage is the roll of the row before."""


class SeenToSave(Event):
    target: Creature
    passed: bool


class RowsLeft(Event):
    names: tuple[str, ...]
    targets: tuple[Creature, ...]
    why: Literal["lapsed", "dropped"]


class NothingLanded(Event):
    pass


class Asked(Event):
    creature: Creature
    prompt: Prompt


class PassedUp(Event):
    creature: Creature
    prompt: Prompt


class ResistedByLegend(Event):
    creature: Creature
    left: int | None


class UsesSet(Event):
    creature: Creature
    name: str
    left: int
    most: int


class CheckMade(Event):
    """`name` is the skill or the ability. With no roll, `failed_by` names the condition that fails it."""

    creature: Creature
    roll: Roll | None
    name: str
    is_save: bool
    dc: int | None
    passed: bool
    failed_by: str = ""
