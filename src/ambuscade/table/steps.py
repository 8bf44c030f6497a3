"""An encounter that is open, and what a command, an undo or a redo makes of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ambuscade import commands
from ambuscade.model.encounter import Encounter, Outcome
from ambuscade.model.errors import Refusal
from ambuscade.model.rolls import Roll
from ambuscade.storage import Campaign, LogEntry, Position
from ambuscade.storage.history.dice_ahead import dice_in, only_dice_differ, with_more_dice
from ambuscade.storage.history.parts import Snapshot
from ambuscade.storage.party.carrying import can_join
from ambuscade.storage.party.taking_up import follows_the_campaign, with_effects


@dataclass(frozen=True)
class Open:
    position: Position
    settled: Snapshot
    """The step at the pointer, with the campaign's party and the dice typed ahead, and without any preview."""
    latest: tuple[LogEntry, ...] = ()
    """The last entries of the log, where they are at hand. The GM's screen asks for two after every command."""

    @property
    def encounter(self) -> Encounter:
        return self.position.draft or self.settled.encounter

    @property
    def can_undo(self) -> bool:
        return self.position.step + self.position.drafts > 0

    @property
    def can_redo(self) -> bool:
        return bool(self.position.undone) and not self.position.drafts


class Done(NamedTuple):
    now: Open
    rulings: tuple[str, ...]
    rolls: tuple[Roll, ...] = ()
    changed_campaign: bool = False


def take_up(campaign: Campaign, position: Position) -> Open:
    encounter, lineup = campaign.take_up(position.saved)
    return Open(position, Snapshot(with_more_dice(encounter, position.ahead), lineup))


def catch_up(campaign: Campaign, now: Open) -> Open:
    """After the campaign has changed, which closes any preview."""
    return take_up(campaign, replace(now.position, drafts=0, draft=None))


def record(campaign: Campaign, now: Open, line: str, seat: str | None, outcome: Outcome) -> Done:
    after, history = outcome.encounter, campaign.history
    entry = LogEntry(0, line, seat, after.phase, after.round, outcome.rulings, outcome.rolls)
    if after.pending and after.pending.preview:
        position, entry, _ = history.record_draft(now.position, after, entry)
        return Done(Open(position, now.settled, (*now.latest[-1:], entry)), entry.rulings, entry.rolls)
    if seat is not None and not now.position.draft and only_dice_differ(now.encounter, after):
        return Done(take_up(campaign, history.record_ahead(now.position, dice_in(after))), outcome.rulings)
    if previewed := now.position.draft and now.position.draft.pending:
        entry = replace(entry, line=previewed.line, seat=previewed.seat)
    return _step(campaign, now, after, entry)


def record_edit(campaign: Campaign, now: Open, label: str, after: Encounter) -> Done:
    return _step(campaign, now, after, LogEntry(0, label, None, after.phase, after.round, (), ()))


def _step(campaign: Campaign, now: Open, after: Encounter, entry: LogEntry) -> Done:
    after = _as_the_campaign_has_them(campaign, now.settled.encounter, after)
    position, entry, changed_campaign = campaign.history.record(now.position, now.settled, after, entry)
    settled = position.saved
    is_in_step = follows_the_campaign(now.settled.encounter) and settled.lineup is now.settled.lineup
    if not is_in_step:
        settled = campaign.take_up(settled)
    earlier = () if now.position.drafts else now.latest[-1:]
    return Done(Open(position, settled, (*earlier, entry)), entry.rulings, entry.rolls, changed_campaign)


def _as_the_campaign_has_them(campaign: Campaign, before: Encounter, after: Encounter) -> Encounter:
    """A member who is added, even in mid-fight, brings its wounds, its spent uses and its lasting effects."""
    if after.creatures is before.creatures or after.briefing.example:
        return after
    added = (after.creatures[number] for number in after.creatures.keys() - before.creatures.keys())
    members = {one.id: member for one in added if can_join(one) and (member := campaign.member(one.name))}
    if not members:
        return after
    hurt = {number: member.wounding(after.creatures[number]) for number, member in members.items()}
    own = {number: (members[number], frozenset(effect.label for effect in one.effects)) for number, one in hurt.items()}
    return commands.opened(with_effects(replace(after, creatures=after.creatures | hurt), own))


def cancel_preview(campaign: Campaign, now: Open, rulings: tuple[str, ...]) -> Done:
    return Done(Open(campaign.history.drop_drafts(now.position), now.settled), rulings)


def undo(campaign: Campaign, now: Open) -> Done:
    if not now.can_undo:
        raise Refusal("There is nothing to undo.")
    if drafts := now.position.drafts:
        (entry,) = campaign.history.entries(now.position, 1)
        position = campaign.history.drop_drafts(now.position, keeping=drafts - 1)
        return Done(Open(position, now.settled), (f"Undone: {entry.line}",))
    position, entry, changed_campaign = campaign.history.retrace(now.position, back=True)
    return Done(take_up(campaign, position), (f"Undone: {entry.line}",), (), changed_campaign)


def redo(campaign: Campaign, now: Open) -> Done:
    if not now.can_redo:
        raise Refusal("Cancel the preview first." if now.position.undone else "There is nothing to redo.")
    position, entry, changed_campaign = campaign.history.retrace(now.position, back=False)
    return Done(take_up(campaign, position), (f"Redone: {entry.line}", *entry.rulings), entry.rolls, changed_campaign)
