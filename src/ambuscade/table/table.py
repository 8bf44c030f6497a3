"""A campaign, open at its current encounter."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Self

from ambuscade import commands
from ambuscade.formats.examples import find_scene, read_example
from ambuscade.formats.scene import Scene, SceneFile, empty_scene, read_scene, write_scene
from ambuscade.model import limits
from ambuscade.model.encounter import Encounter, Outcome
from ambuscade.model.errors import AmbuscadeError, NotYours, OpenRefusal, Refusal
from ambuscade.model.options import RulesId
from ambuscade.model.words import one_line
from ambuscade.storage import Campaign, CampaignError, Listing, Position, Step
from ambuscade.storage.log import log_as_markdown
from ambuscade.table.reply import Reply

NO_ENCOUNTER = "No encounter is open."


class Table:
    """Every change is on disk before it shows, and one that fails changes nothing. Any thread may use a table."""

    def __init__(self, campaign: Campaign, seed: int | None = None) -> None:
        self.campaign = campaign
        self.bestiary = campaign.bestiary
        """The campaign's own creatures and its party, then the built-in ones."""
        self.notices: tuple[str, ...] = ()
        """What was assumed or mended when the current encounter's scene was read."""
        self._dice = Random(seed)
        self._now: Position | None = None
        self._latest: tuple[Position | None, list[Step]] = None, []
        """The last two steps, and where they led. The GM's screen asks for them after every command."""
        self._watchers: list[Callable[[], object]] = []

    @classmethod
    def open(
        cls,
        scene: str | Path | None = None,
        *,
        campaign: str | Path | None = None,
        seed: int | None = None,
        save: bool = True,
    ) -> Self:
        """Opens a scene file, or an example by name, as a new encounter. With no scene, the last one resumes.

        `campaign` is the file to save in, which is made if need be. Without one, nothing outlives the table.
        With `save=False` the table plays on a copy of it, even while it is open elsewhere.
        """
        table = cls(Campaign(None if campaign is None else Path(campaign), save=save), seed)
        try:
            if scene is None:
                table._now = table.campaign.history.current()
            else:
                table.open_scene(scene)
        except BaseException:
            table.close()
            raise
        return table

    def close(self) -> None:
        self.campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def has_encounter(self) -> bool:
        return self._now is not None

    @property
    def encounter(self) -> Encounter:
        """Raises `OpenRefusal` unless `has_encounter`."""
        return self._position().encounter

    @property
    def encounter_id(self) -> int | None:
        now = self._now
        return now.id if now else None

    @property
    def can_undo(self) -> bool:
        now = self._now
        return now is not None and now.step > 0

    @property
    def can_redo(self) -> bool:
        now = self._now
        return now is not None and now.step < now.last_step

    def look(self, *, seat: str | None = None) -> Reply:
        """How things stand, without a command."""
        now = self._now
        return Reply(now.encounter if now else None, seat)

    def run(self, line: str, *, seat: str | None = None, request_id: str | None = None) -> Reply:
        """Carries out one command, for the GM or for the player of the character `seat`.

        A refusal is a reply, not an exception. A `request_id` that was already carried out is not carried out again.
        """

        def act(now: Position, request: str | None) -> tuple[Position, Step]:
            if len(line) > limits.LINE_LENGTH:
                raise OpenRefusal(f"A command holds {limits.LINE_LENGTH:,} characters at most.")
            typed = one_line(line)
            if typed.casefold() in ("undo", "redo"):
                return self._retrace(now, typed.casefold(), seat, request)
            outcome = commands.run(now.encounter, typed, self._dice, self.bestiary, seat)
            return self._record(now, typed, outcome, seat, request)

        return self._attempt(act, seat, request_id)

    def has_run(self, request_id: str, seat: str | None = None) -> bool:
        """Whether this is a retry, which `run` will answer without doing anything."""
        return self.campaign.history.answer_to(_request(request_id, seat)) is not None

    def edit(self, label: str, change: Callable[[Encounter], Encounter], *, request_id: str | None = None) -> Reply:
        """A saved, undoable step that is not a typed command. `change` refuses by raising an `AmbuscadeError`.

        A new map's picture is stored beforehand, with `campaign.add_picture`.
        """

        def act(now: Position, request: str | None) -> tuple[Position, Step]:
            outcome = Outcome(commands.opened(change(now.encounter)))
            return self._record(now, one_line(label), outcome, None, request)

        return self._attempt(act, None, request_id)

    def log(self, last: int | None = None) -> list[Step]:
        """The current encounter's steps, oldest first, without those that were undone."""
        with self.locked():
            position, steps = self._latest
            if position is self._now and last and last <= len(steps):
                return steps[-last:]
            return self.campaign.history.steps(self._now, last) if self._now else []

    def log_as_markdown(self) -> str:
        with self.locked():
            return log_as_markdown(self.encounter.name, self.log())

    def watch(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Calls back after each step or change of encounter, in the thread that made it. Returns the way to stop."""
        self._watchers.append(callback)
        return lambda: self._watchers.remove(callback)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other threads from changing anything, so that a check and a command can be one act."""
        with self.campaign.lock:
            yield

    def new_encounter(self, name: str = "Encounter", rules: RulesId = "dnd2014") -> int:
        """Starts an encounter with only the campaign's party, plan and options. Returns its id."""
        return self._begin(empty_scene(name, rules, self.campaign.carried()))

    def begin(self, encounter: Encounter, pictures: Mapping[str, bytes] | None = None) -> int:
        """Starts a new encounter, exactly as given. Returns its id."""
        return self._begin(Scene(encounter, pictures or {}))

    def open_scene(self, scene: str | Path) -> int:
        """Starts a scene file on this computer, or an example. Never hand it a name that came over the network."""
        return self._begin(find_scene(scene, self.bestiary, self.campaign.carried()))

    def open_scene_text(self, data: bytes, name: str = "scene", files: Mapping[str, bytes] | None = None) -> int:
        """Starts an uploaded scene, YAML or zip. Its map is looked for among `files`, by name, and never on disk."""
        return self._begin(read_scene(data, name, files or {}, self.bestiary, self.campaign.carried()))

    def open_example(self, name: str) -> int:
        """Starts a built-in example. The name is never taken for a path."""
        return self._begin(read_example(name))

    def export(self, encounter_id: int | None = None) -> SceneFile:
        """An encounter as a scene file (`.name`, `.data`): YAML, or a zip of that and the map's picture."""
        encounter = self.encounter if encounter_id is None else self.campaign.history.load(encounter_id).encounter
        key = encounter.map.picture if encounter.map else None
        return write_scene(encounter, self.campaign.picture(key) if key else None, self.campaign.options())

    def encounters(self) -> list[Listing]:
        """Every encounter in the campaign, the last played first."""
        return self.campaign.history.listings()

    def resume(self, encounter_id: int) -> None:
        with self.locked():
            self._now, self.notices = self.campaign.history.resume(encounter_id), ()
        self._tell()

    def duplicate(self, encounter_id: int) -> int:
        """Copies an encounter as it stood before play began, without switching to it. Returns the copy's id."""
        with self.locked():
            prepared = self.campaign.history.as_prepared(encounter_id)
            copy = self.campaign.with_wounds(
                replace(prepared, name=f"{prepared.name[: limits.NAME_LENGTH - 7]} (copy)")
            )
            return self.campaign.history.shelve(commands.opened(copy))

    def delete(self, encounter_id: int) -> None:
        """Deletes an encounter and its history. If it was the current one, none is open afterwards."""
        with self.locked():
            self.campaign.delete(encounter_id)
            if encounter_id == self.encounter_id:
                self._now, self.notices = None, ()
        self._tell()

    def restore(self, backup: bytes) -> Path | None:
        """Puts a backup in the campaign's place. What was there is set aside, and its new file is returned."""
        with self.locked():
            aside = self.campaign.restore(backup)
            self._now, self.notices = self.campaign.history.current(), ()
        self._tell()
        return aside

    def _position(self) -> Position:
        now = self._now
        if now is None:
            raise OpenRefusal(NO_ENCOUNTER)
        return now

    def _begin(self, scene: Scene) -> int:
        with self.locked():
            now = self.campaign.history.begin(commands.opened(scene.encounter), scene.pictures)
            self._now, self.notices = now, scene.notices
        self._tell()
        return now.id

    def _attempt(
        self, act: Callable[[Position, str | None], tuple[Position, Step]], seat: str | None, request_id: str | None
    ) -> Reply:
        request = None if request_id is None else _request(request_id, seat)
        with self.locked():
            dice = self._dice.getstate()
            try:
                earlier = self.campaign.history.answer_to(request) if request else None
                if earlier is not None:
                    return replace(self.look(seat=seat), rulings=earlier if seat is None else ())
                self._now, step = act(self._position(), request)
            except AmbuscadeError as error:
                self._dice.setstate(dice)
                return self._refused(error, seat)
            reply = self.look(seat=seat)
        self._tell()
        return replace(reply, rulings=step.rulings, rolls=step.rolls) if seat is None else reply

    def _refused(self, error: AmbuscadeError, seat: str | None) -> Reply:
        unsaved = isinstance(error, CampaignError)
        reason = str(error)
        if seat is not None and not isinstance(error, OpenRefusal):
            reason = "That could not be saved. Tell the GM." if unsaved else "That cannot be done now."
        return replace(self.look(seat=seat), error=reason, forbidden=isinstance(error, NotYours), unsaved=unsaved)

    def _record(
        self, now: Position, line: str, outcome: Outcome, seat: str | None, request: str | None
    ) -> tuple[Position, Step]:
        after = self.campaign.with_wounds(outcome.encounter, but=now.encounter.creatures)
        if after is not outcome.encounter:
            after = commands.opened(after)
        step = Step(now.step + 1, line, seat, after.phase, after.round, outcome.rulings, outcome.rolls)
        position = self.campaign.history.record(now, after, step, request)
        self._latest = position, [*(self._latest[1][-1:] if self._latest[0] is now else ()), step]
        return position, step

    def _retrace(self, now: Position, way: str, seat: str | None, request: str | None) -> tuple[Position, Step]:
        if seat is not None:
            raise NotYours(f"Only the GM can {way}.")
        if not (self.can_undo if way == "undo" else self.can_redo):
            raise Refusal(f"There is nothing to {way}.")
        return self.campaign.history.retrace(now, back=way == "undo", request=request)

    def _tell(self) -> None:
        for callback in tuple(self._watchers):
            callback()


def _request(request_id: str, seat: str | None) -> str:
    """Each seat has ids of its own, so that none can pre-empt another's command."""
    return ascii((seat, request_id))
