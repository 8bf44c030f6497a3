"""One command's work in progress. The rules write into it, and the encounter that they were given is untouched."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from ambuscade.model.creature import Creature, Health, Marks, Watch
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Audience, Event, Report
from ambuscade.model.fight import Fight, Participant
from ambuscade.model.order import Turn
from ambuscade.model.records import replace
from ambuscade.model.rolls import Dice, Roll, Supplied, Wanted
from ambuscade.model.rulings import Prompt, PromptKind
from ambuscade.model.setting import Setting
from ambuscade.model.square import Square

Fields = ParamSpec("Fields")
"""A record's fields. Each way to change a record borrows its constructor's signature, so mypy checks every call."""


class DiceWanted(Exception):
    """The command cannot go on until the players have rolled."""


class _NoDice:
    def randint(self, a: int, b: int, /) -> int:
        raise AssertionError("This step was meant to roll nothing.")


NO_DICE: Dice = _NoDice()
"""For a step that only looks ahead at what needs no roll."""


def _is_so_already(record: object, changes: dict[str, Any]) -> bool:
    """A change that changes nothing keeps the same object, so that it is neither saved nor drawn again."""
    return changes.items() <= vars(record).items()


def _scene_changer(_: Callable[Fields, object], part: str = "") -> Callable[Concatenate["Step", Fields], None]:
    def change(step: "Step", /, *_: Any, **changes: Any) -> None:
        if part:
            changes = {part: replace(getattr(step.encounter, part), **changes)}
        step.encounter = replace(step.encounter, **changes)

    return change


def _turn_changer(_: Callable[Fields, Turn]) -> Callable[Concatenate["Step", Fields], None]:
    def change(step: "Step", /, *_: Any, **changes: Any) -> None:
        if (turn := step.encounter.turn) and not _is_so_already(turn, changes):
            step.change_fight(turn=replace(turn, **changes))

    return change


def _creature_changer(
    _: Callable[Fields, object], part: str = ""
) -> Callable[Concatenate["Step", Creature, Fields], Creature]:
    def change(step: "Step", creature: Creature, /, *_: Any, **changes: Any) -> Creature:
        before = step.encounter.creatures[creature.id]
        record = getattr(before, part) if part else before
        if _is_so_already(record, changes):
            return before
        changes = {part: replace(record, **changes)} if part else changes
        after = replace(before, **changes)
        step.encounter = replace(step.encounter, creatures=step.encounter.creatures | {after.id: after})
        return after

    return change


def _participant_changer(_: Callable[Fields, Participant]) -> Callable[Concatenate["Step", Creature, Fields], None]:
    def change(step: "Step", creature: Creature, /, *_: Any, **changes: Any) -> None:
        participants = step.encounter.fight.participants
        if (before := participants.get(creature.id)) and not _is_so_already(before, changes):
            step.change_fight(participants=participants | {creature.id: replace(before, **changes)})

    return change


class Step:
    set = _scene_changer(Encounter)
    change_setting = _scene_changer(Setting, "setting")
    change_fight = _scene_changer(Fight, "fight")
    change_turn = _turn_changer(Turn)
    """Does nothing while there is no turn."""
    change_part = _participant_changer(Participant)
    """Does nothing to a creature that takes no part in the turns."""
    change = _creature_changer(Creature)
    change_health = _creature_changer(Health, "health")
    change_marks = _creature_changer(Marks, "marks")
    change_watch = _creature_changer(Watch, "watch")

    def __init__(
        self, encounter: Encounter, dice: Dice, *, earlier: tuple[Supplied, ...] = (), asks_players: bool = False
    ) -> None:
        self.encounter = encounter
        self.before = encounter
        self.dice = dice
        self.asks_players = asks_players
        self.is_a_players = False
        """Whether the command came from a seat."""
        self.earlier = list(earlier)
        """The product's own rolls from this command's last run, to be used again."""
        self.made: list[Supplied] = []
        self.wanted: list[Wanted] = []
        self.rolls: list[Roll] = []
        self.shared: dict[tuple[int, str], Roll] = {}
        """Rolls that are made once against a creature, however many of this command's rows need them."""
        self.reports: list[Report] = []
        self.revealed: list[int] = []
        self.walked: list[tuple[int, Square]] = []

    def now(self, creature: Creature) -> Creature:
        """The creature as it is after the changes so far."""
        return self.encounter.creatures[creature.id]

    def new_id(self) -> int:
        self.set(serial=self.encounter.serial + 1)
        return self.encounter.serial

    def emit(self, event: Event, audience: Audience = "gm") -> None:
        self.reports.append(Report(event, audience))

    def ask(self, prompt: Prompt) -> None:
        if prompt not in self.encounter.prompts:
            self.set(prompts=(*self.encounter.prompts, prompt))

    def withdraw(self, creature: Creature, *kinds: PromptKind) -> None:
        """Drops a creature's prompts of these kinds, or all of them."""
        prompts = self.encounter.prompts
        kept = tuple(p for p in prompts if p.creature != creature.id or (kinds and p.kind not in kinds))
        if len(kept) != len(prompts):
            self.set(prompts=kept)

    def wait_for_dice(self) -> None:
        """Call this before asking for a roll that depends on how earlier ones fell."""
        if self.wanted:
            raise DiceWanted
