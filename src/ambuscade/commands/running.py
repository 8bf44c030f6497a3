"""Running a command. One that lacks players' dice, or is only previewed, is kept and run again later."""

from collections.abc import Iterator
from random import Random

from ambuscade.commands.parsing import parse
from ambuscade.model.encounter import Encounter, Outcome
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import BadInput, OpenRefusal, Refusal
from ambuscade.model.events import Objection, with_names
from ambuscade.model.records import replace
from ambuscade.model.rolls import Dice
from ambuscade.model.rulings import Pending
from ambuscade.model.words import listed, sentence
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.knowledge.party_memory import learn, with_news
from ambuscade.rules.openings.events import SurpriseFound
from ambuscade.rules.scene.consequences import settle
from ambuscade.rules.step import DiceWanted, Step
from ambuscade.wording import news_of, refusal_words, rulings_of, words


def run(encounter: Encounter, line: str, dice: Dice, bestiary: Bestiary, seat: str | None = None) -> Outcome:
    """Raises `Refusal`. A seat may read only an `OpenRefusal`."""
    try:
        step = Step(encounter, dice, asks_players=encounter.options.player_dice == "ask")
        if not encounter.pending:
            return _attempt(step, Pending(line, seat), bestiary)
        return _meanwhile(step, encounter.pending, line, bestiary, seat)
    except BadInput as error:
        raise Refusal(sentence(str(error))) from None
    except Objection as objection:
        if seat is not None and isinstance(objection, OpenRefusal):
            raise OpenRefusal(words(with_names(objection.reason, encounter.knowledge.labels))) from None
        raise Refusal(refusal_words(objection)) from None


def opened(encounter: Encounter) -> Encounter:
    """A new or edited encounter, with all that follows from how it stands."""
    # An edit brings no dice of its own, and settling one hardly ever rolls.
    step = Step(encounter if _can_wait_on(encounter) else replace(encounter, pending=None), Random(encounter.serial))
    settle(step)
    return _finished(step, encounter).encounter


def _can_wait_on(encounter: Encounter) -> bool:
    """An edit makes a preview stale, but the players' dice are still wanted, unless someone in it has gone."""
    pending = encounter.pending
    if not pending:
        return True
    rollers = {roll.creature for rolls in (pending.wanted, pending.made, pending.rolls) for roll in rolls}
    return not pending.preview and rollers <= encounter.creatures.keys()


def _attempt(step: Step, pending: Pending, bestiary: Bestiary) -> Outcome:
    before, step.is_a_players = step.encounter, pending.seat is not None
    command, call = parse(step, pending.line, bestiary, pending.seat)
    try:
        command.handler(call)
        settle(step)
    except DiceWanted:
        pass
    if asked := step.encounter.pending:
        return _attempt(Step(before, step.dice, asks_players=step.asks_players), asked, bestiary)
    if step.wanted or pending.preview:
        return _kept(before, pending, step)
    return _finished(step, before)


def _finished(step: Step, before: Encounter) -> Outcome:
    news = news_of(learn(step, before))
    return Outcome(with_news(step.encounter, news), tuple(rulings_of(step.reports)), tuple(step.rolls))


def _kept(before: Encounter, pending: Pending, step: Step) -> Outcome:
    places = () if step.wanted or not pending.preview else step.encounter.places.values()
    found = (event for event, _ in step.reports if isinstance(event, SurpriseFound) and pending.preview)
    pending = replace(
        pending,
        wanted=tuple(step.wanted),
        made=(*step.made, *step.earlier),
        rolls=tuple(roll for roll in step.rolls if roll.creature in before.creatures),
        findings=tuple((e.creature.id, e.surprised, words(e.why)) for e in found if e.is_final),
        order=tuple(place.creature for place in places if place.kind == "turn"),
    )
    return Outcome(replace(before, pending=pending), tuple(_how_it_stands(before, pending)))


def _how_it_stands(encounter: Encounter, pending: Pending) -> Iterator[str]:
    names = {identity: creature.name for identity, creature in encounter.creatures.items()}
    if pending.findings:
        surprised = [names[identity] for identity, is_surprised, _ in pending.findings if is_surprised]
        yield f"Preview: {listed(surprised) or 'nobody'} would be surprised."
    if pending.order:
        yield f"Preview: the order would be {listed((names[identity] for identity in pending.order), 'then', most=20)}."
    elif pending.preview and pending.rolls:
        yield f"Preview: {listed(f'{names[roll.creature]} {roll.total}' for roll in pending.rolls)}."
    if pending.wanted:
        asked = (f"{names[one.creature]}'s {check_name(encounter, one.check)}" for one in pending.wanted)
        yield f"Waiting for {listed(asked)}."


def _meanwhile(step: Step, pending: Pending, line: str, bestiary: Bestiary, seat: str | None) -> Outcome:
    before = step.encounter
    command, call = parse(step, line, bestiary, seat)
    if command.meanwhile != "always" and not (command.meanwhile == "preview" and pending.preview):
        if pending.preview:
            raise Refusal(f"`{pending.line}` is being previewed. Use `confirm` or `cancel` first.")
        names = listed(dict.fromkeys(before.creatures[wanted.creature].name for wanted in pending.wanted))
        raise Refusal(f"The table is waiting for dice from {names}. Use `total`, `dice`, `roll` or `cancel` first.")
    command.handler(call)
    meanwhile = _finished(step, before)
    still = meanwhile.encounter.pending
    if not still:
        return meanwhile
    again = Step(
        replace(meanwhile.encounter, pending=None), step.dice, earlier=still.made, asks_players=step.asks_players
    )
    try:
        outcome = _attempt(again, still, bestiary)
    except Refusal as refusal:
        # The command that waited may be the GM's, so its reason is not for the seat that rolled.
        raise Refusal(f"`{still.line}` could not be done then. {refusal_words(refusal)}") from None
    return replace(outcome, rulings=(*meanwhile.rulings, *outcome.rulings))
