"""What happens while creatures sneak and watch."""

from typing import Literal

from ambuscade.model.creature import Creature
from ambuscade.model.events import Event, Reason, Why
from ambuscade.model.proposal import Proposal
from ambuscade.model.rolls import Roll
from ambuscade.model.square import Square

Loudness = Literal["whisper", "speech", "loud"]
Sound = Literal[Loudness, "scuffle"]


class Hears(Reason):
    sound: Sound


class CalledBy(Reason):
    caller: Creature


class SeesBody(Reason):
    body: Creature


class InPlainView(Reason):
    sneaker: Creature
    square: Square | None = None


class GivenAway(Reason):
    sneaker: Creature


class FailedStealth(Reason):
    sneaker: Creature
    total: int
    against: Why
    square: Square | None = None


class RolledPerception(Reason):
    total: int


class PerceptionAgainstStealth(Reason):
    roll: Roll
    total: int


class BecomesWarier(Event):
    watcher: Creature
    why: Why


class StaysAsWary(Event):
    """It has had its one step in this round."""

    watcher: Creature
    why: Why


class Locates(Event):
    watcher: Creature
    sneaker: Creature
    why: Why


class Wakes(Event):
    sleeper: Creature
    why: Why


class MayWake(Event):
    sleeper: Creature


class CalmsDown(Event):
    watcher: Creature
    quiet_rounds: int


class DistractionPasses(Event):
    watcher: Creature


class Sneaks(Event):
    sneaker: Creature
    roll: Roll


class SneakerNoticed(Event):
    """`needs` lists who notices it under the total that it would take: None where only cover would help."""

    sneaker: Creature
    needs: dict[int | None, list[Creature]]


class SneakerHidden(Event):
    sneaker: Creature


class Revealed(Event):
    creature: Creature
    why: Why


class NobodyWasHiding(Event):
    pass


class AsksToHide(Event):
    creature: Creature


class KeepsLow(Event):
    """The Hide action in Stealth Initiative."""

    sneaker: Creature
    bonus: int


class Hides(Event):
    hider: Creature
    roll: Roll


class HiderSought(Event):
    """`is_certain` where no roll or total could have mattered."""

    observer: Creature
    hider: Creature
    found: bool
    why: Why
    is_certain: bool


class SeenInPlainView(Event):
    observer: Creature
    hider: Creature


class Searches(Event):
    seeker: Creature
    roll: Roll


class SearchedFor(Event):
    """`barred_by` is why the seeker could not have found it, whatever the roll."""

    seeker: Creature
    hider: Creature
    found: bool
    total: int
    barred_by: Why | None


class NobodyToFind(Event):
    seeker: Creature


class SignalRolled(Event):
    signaller: Creature
    check_name: str
    roll: Roll
    dc: int


class Signals(Event):
    signaller: Creature
    allies: tuple[Creature, ...]


class MayWaive(Event):
    signaller: Creature


class Waived(Event):
    signaller: Creature


class Silenced(Event):
    creature: Creature
    was_calling: bool = False


class Calls(Event):
    caller: Creature


class WarningIsTooLate(Event):
    pass


class NobodyIsWarier(Event):
    pass


class ReachesAlarm(Event):
    ringer: Creature


class AlarmRings(Event):
    pass


class Shakes(Event):
    creature: Creature
    sleeper: Creature


class InfiltrationBegins(Event):
    sneakers: tuple[Creature, ...]


class NoisyArmour(Event):
    wearers: tuple[Creature, ...]


class KeepsStill(Event):
    sneaker: Creature


class RollsStealth(Event):
    sneaker: Creature
    roll: Roll


class Distracts(Event):
    sneaker: Creature
    watcher: Creature
    works: bool


class Distracted(Event):
    watcher: Creature
    deception: Roll
    insight: Roll


class Fumbles(Event):
    sneaker: Creature
    penalty: int
    deception: Roll
    insight: Roll


class Lured(Event):
    watcher: Creature
    square: Square


class CarriesOut(Event):
    watcher: Creature
    proposal: Proposal


class StopsShort(Event):
    watcher: Creature


class ComesIntoView(Event):
    watcher: Creature
    sneaker: Creature


class LooksAround(Event):
    watcher: Creature
    roll: Roll
    finds_someone: bool
    anyone_in_range: bool
