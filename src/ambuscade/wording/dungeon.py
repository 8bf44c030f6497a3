"""Groups, marches and the clock."""

from ambuscade.model.words import counted, listed
from ambuscade.rules.dungeon import events as ev
from ambuscade.wording.phrasebook import About, names, news, public, ruling, words

_RESPONSES = {
    "come": "will come to a fight that it hears",
    "hold": "will hold its ground",
    "ignore": "will ignore a fight",
}
_DRAWN_IN = {True: "will be in the fight", False: "stays out of the fight", None: "is in the fight if it is in sight"}
_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def group_name(name: str) -> str:
    """ "the guard room", to go inside a sentence."""
    return f"the {name.replace('-', ' ').removeprefix('the ')}"


def _subject(name: str) -> str:
    return "T" + group_name(name)[1:]


def span(seconds: int) -> str:
    """Its two largest units: "1 hour and 10 minutes"."""
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        parts += [counted(count, unit)] * bool(count)
    return listed(parts[:2]) or "no time"


def hearing_words(hearing: ev.Hearing, heard_in_round: int = 1) -> str:
    """What follows "hears the fight, and". It moves as each later round ends, and acts in the round after."""
    if hearing.response != "come":
        return "holds its ground" if hearing.response == "hold" else "ignores it"
    return (
        "has no way here" if hearing.rounds is None else f"will be here in round {heard_in_round + hearing.rounds + 1}"
    )


def _stay_outside(e: ev.StayOutside) -> str:
    advice = " No opponent is in sight: `join` brings in a group." * e.nobody_to_fight
    return f"Outside the fight: {listed(map(group_name, e.groups))}.{advice}"


def _group_changed(e: ev.GroupChanged) -> str:
    notes = f"has a note: {e.group.notes.rstrip('.')}" if e.group.notes else "has no notes"
    said = {"response": _RESPONSES[e.group.response], "drawn_in": _DRAWN_IN[e.group.drawn_in], "notes": notes}
    return f"{_subject(e.name)} {said[e.what]}."


def _notices(e: ev.NoticesTheParty) -> About:
    return About(
        e.watcher,
        "is alert" if e.by_sight else "is listening",
        f"it {'sees' if e.by_sight else 'hears'} {words(e.noticed)}",
    )


def _marches(e: ev.Marches) -> str:
    return f"The party marches {e.feet} ft{' to' if e.arrived else ', and halts at'} {e.leader.at}."


def _interrupted(e: ev.Interrupted) -> str:
    if not e.was_resting:
        return f"The wait is cut short after {span(e.seconds)}."
    asleep = f" Still asleep: {names(e.sleepers)}." if e.sleepers else ""
    return f"The rest is cut short after {span(e.seconds)}, and restores nothing.{asleep}"


def _spends(e: ev.SpendsHitDice) -> str:
    bonus = f", {e.bonus:+} for Constitution" if e.bonus else ""
    return f"{e.creature.name} spends a hit die (d{e.sides}: {e.rolled}{bonus}), and has {e.left} left."


ruling(ev.Sighted, lambda r: f"{r.observer.name} sees {r.other.name}")
ruling(
    ev.HearsTheFight, lambda e: f"{_subject(e.hearing.group)} hears the fight, and {hearing_words(e.hearing, e.round)}."
)
ruling(ev.GroupJoins, lambda e: f"{_subject(e.group)} joins the fight{f': {words(e.why)}' if e.why else ''}.")
ruling(ev.StayOutside, _stay_outside)
ruling(ev.Grouped, lambda e: f"Now of {group_name(e.group)}: {names(e.members)}.")
ruling(ev.GroupChanged, _group_changed)
public(ev.ComesIntoSight, lambda e: f"In sight: {names(e.opponents)}.")
ruling(ev.NoticesTheParty, _notices)
ruling(ev.Marches, _marches)
ruling(ev.LeftBehind, lambda e: f"Unable to follow, and left behind: {names(e.creatures)}.")
ruling(ev.TimePasses, lambda e: f"Time passes: {span(e.seconds)}, which makes {span(e.clock)} in all.")
news(ev.TimePasses, lambda e: f"Time passes: {span(e.seconds)}.")
ruling(ev.Interrupted, _interrupted)
news(ev.Interrupted, lambda e: "The rest is cut short!" if e.was_resting else "")
public(ev.Rested, lambda e: f"The party finishes a {e.kind} rest.")
ruling(ev.MaySpendHitDice, lambda e: f"Hurt, and with hit dice to spend: {names(e.creatures)}.")
public(ev.SpendsHitDice, _spends)
ruling(
    ev.QuietTurns, lambda e: f"Nothing happens on the {'turns' if e.watchers[1:] else 'turn'} of {names(e.watchers)}."
)
