"""Playing one encounter of a campaign: its commands, its edits and its log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random

from ambuscade import commands
from ambuscade.commands.parsing import command_of
from ambuscade.commands.words import words_of
from ambuscade.model import limits
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import AmbuscadeError, NotYours, OpenRefusal
from ambuscade.model.party import Lineup
from ambuscade.model.words import one_line
from ambuscade.storage import Campaign, CampaignError, LogEntry
from ambuscade.storage.log import log_as_markdown
from ambuscade.table import steps
from ambuscade.table.reply import Reply
from ambuscade.table.steps import Done, Open

NO_ENCOUNTER = "No encounter is open."


class Play:
    """Every change is on disk before it shows, and one that fails changes nothing. Any thread may use it."""

    def __init__(self, campaign: Campaign, seed: int | None = None) -> None:
        self.campaign = campaign
        self.bestiary = campaign.bestiary
        """The campaign's own creatures, the built-in ones and the party."""
        self.notices: tuple[str, ...] = ()
        """What was assumed or mended when the encounter's scene was read."""
        self._dice = Random(seed)
        self._now: Open | None = None
        self._watchers: list[Callable[[], object]] = []
        campaign.listeners.append(self._catch_up)

    @property
    def has_encounter(self) -> bool:
        return self._now is not None

    @property
    def encounter(self) -> Encounter:
        """Raises `OpenRefusal` unless `has_encounter`."""
        return self._open().encounter

    @property
    def lineup(self) -> Lineup:
        return self._open().settled.lineup

    @property
    def encounter_id(self) -> int | None:
        now = self._now
        return now.position.id if now else None

    @property
    def can_undo(self) -> bool:
        now = self._now
        return now is not None and now.can_undo

    @property
    def can_redo(self) -> bool:
        now = self._now
        return now is not None and now.can_redo

    @property
    def to_undo(self) -> LogEntry | None:
        return next(iter(self.log(1)), None)

    @property
    def to_redo(self) -> LogEntry | None:
        now = self._now
        return self.campaign.history.entry(now.position.id, now.position.step + 1) if now and now.can_redo else None

    def look(self, *, seat: str | None = None) -> Reply:
        """How things stand, without a command."""
        now = self._now
        return Reply(now.encounter if now else None, seat)

    def run(self, line: str, *, seat: str | None = None, request_id: str | None = None) -> Reply:
        """Carries out one command, for the GM or for the player of the character `seat`.

        A refusal is a reply, not an exception. A `request_id` that was already carried out is not carried out again.
        """
        return self._attempt(partial(self._decide, line, seat), seat, request_id)

    def has_run(self, request_id: str, seat: str | None = None) -> bool:
        """Whether this is a retry, which `run` will answer without doing anything."""
        return self.campaign.history.answer_to(_request(request_id, seat)) is not None

    def edit(self, label: str, change: Callable[[Encounter], Encounter], *, request_id: str | None = None) -> Reply:
        """A saved, undoable step that is not a typed command. `change` refuses by raising an `AmbuscadeError`.

        It closes any preview. A new map's picture is stored beforehand, with `campaign.add_picture`.
        """

        def decide(now: Open) -> Callable[[], Done]:
            after = commands.opened(change(now.settled.encounter))
            return partial(steps.record_edit, self.campaign, now, one_line(label), after)

        return self._attempt(decide, None, request_id)

    def log(self, last: int | None = None) -> list[LogEntry]:
        """The encounter's steps, oldest first, without those that were undone."""
        with self.locked():
            now = self._now
            if now and last and last <= len(now.latest):
                return list(now.latest[-last:])
            return self.campaign.history.entries(now.position, last) if now else []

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

    def _open(self) -> Open:
        now = self._now
        if now is None:
            raise OpenRefusal(NO_ENCOUNTER)
        return now

    def _decide(self, line: str, seat: str | None, now: Open) -> Callable[[], Done]:
        """Runs the rules, and returns the way to save what they did."""
        if len(line) > limits.LINE_LENGTH:
            raise OpenRefusal(f"A command holds {limits.LINE_LENGTH:,} characters at most.")
        typed = one_line(line)
        if (way := typed.casefold()) in ("undo", "redo"):
            if seat is not None:
                raise NotYours(f"Only the GM can {way}.")
            return partial(steps.undo if way == "undo" else steps.redo, self.campaign, now)
        outcome = commands.run(now.encounter, typed, self._dice, self.bestiary, seat)
        if now.position.drafts and command_of(words_of(typed)).name == "cancel":
            return partial(steps.cancel_preview, self.campaign, now, outcome.rulings)
        return partial(steps.record, self.campaign, now, typed, seat, outcome)

    def _attempt(self, decide: Callable[[Open], Callable[[], Done]], seat: str | None, request_id: str | None) -> Reply:
        request, history = None if request_id is None else _request(request_id, seat), self.campaign.history
        with self.locked():
            dice = self._dice.getstate()
            try:
                earlier = history.answer_to(request) if request else None
                if earlier is not None:
                    return replace(self.look(seat=seat), rulings=earlier if seat is None else ())
                save = decide(self._open())
                with self.campaign.transaction():
                    done = save()
                    if request:
                        history.remember(request, done.rulings)
            except AmbuscadeError as error:
                self._dice.setstate(dice)
                return self._refused(error, seat)
            self._now = done.now
            reply = self.look(seat=seat)
            if done.changed_campaign:
                self.campaign.announce(but=self._catch_up)
        self._tell()
        return replace(reply, rulings=done.rulings, rolls=done.rolls) if seat is None else reply

    def _refused(self, error: AmbuscadeError, seat: str | None) -> Reply:
        unsaved = isinstance(error, CampaignError)
        reason = str(error)
        if seat is not None and not isinstance(error, OpenRefusal):
            reason = "That could not be saved. Tell the GM." if unsaved else "That cannot be done now."
        return replace(self.look(seat=seat), error=reason, forbidden=isinstance(error, NotYours), unsaved=unsaved)

    def _catch_up(self) -> None:
        if self._now:
            self._now = steps.catch_up(self.campaign, self._now)
        self._tell()

    def _tell(self) -> None:
        for callback in tuple(self._watchers):
            callback()


def _request(request_id: str, seat: str | None) -> str:
    """Each seat has ids of its own, so that none can pre-empt another's command."""
    return ascii((seat, request_id))
