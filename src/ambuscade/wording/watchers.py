"""What watchers hear, see and do."""

from ambuscade.model.creature import Creature
from ambuscade.model.proposal import Proposal
from ambuscade.model.square import Square
from ambuscade.model.words import counted
from ambuscade.rules.stealth import events as ev
from ambuscade.wording.combat.dice import shown
from ambuscade.wording.phrasebook import About, public, ruling, words

_SOUNDS = {"whisper": "a whisper", "speech": "a voice", "loud": "a loud noise", "scuffle": "a scuffle"}
_STAYING = {
    "idle": "does nothing",
    "stand": "stands at its post",
    "call": "calls to its allies",
    "attack": "calls out, and starts the fight",
}


def proposal_words(watcher: Creature, proposal: Proposal) -> str:
    """What follows the watcher's name."""
    to = proposal.to
    going = f"goes to look, to {to}, and " if to else ""
    match proposal.kind:
        case "sleep":
            return "sleeps on" if watcher.asleep else "lies unconscious"
        case "patrol":
            return f"patrols to {to}" if to else "waits on its patrol" if watcher.at else "patrols"
        case "wander" if way := proposal.direction:
            return f"wanders {way} to {to}" if to else f"finds no room to the {way}"
        case "wander":
            return "wanders about"
        case "investigate":
            return f"{going}rolls Perception"
        case "search":
            return f"{going}searches" if proposal.looks else f"dashes to look, to {to}"
        case "alarm":
            return f"calls out, and {'rings' if proposal.rings else 'dashes for'} the alarm"
    return _STAYING[proposal.kind]


def _at(square: Square | None) -> str:
    return f" at {square}" if square else ""


def _stays(e: ev.StaysAsWary) -> About:
    return About(e.watcher, f"is still {e.watcher.awareness}, with one step taken in this round", e.why)


def _calms(e: ev.CalmsDown) -> About:
    return About(
        e.watcher, f"is back to {e.watcher.awareness}", f"all has been quiet for {counted(e.quiet_rounds, 'round')}"
    )


def _silenced(e: ev.Silenced) -> str:
    what = "tries to call out, but is silenced" if e.was_calling else "is silenced, and makes no sound"
    return f"{e.creature.name} {what}."


def _looks(e: ev.LooksAround) -> str:
    nothing = ", and finds nothing" if e.anyone_in_range else ", but nobody is within its sight or earshot"
    return f"{e.watcher.name} rolls Perception {shown(e.roll)}{'' if e.finds_someone else nothing}."


ruling(ev.Hears, lambda r: f"it hears {_SOUNDS[r.sound]}")
ruling(ev.CalledBy, lambda r: f"{r.caller.name} called")
ruling(ev.SeesBody, lambda r: f"it sees {r.body.name} lying at {r.body.at}")
ruling(ev.InPlainView, lambda r: f"{r.sneaker.name} is in plain view{_at(r.square)}")
ruling(ev.GivenAway, lambda r: f"{r.sneaker.name} is revealed")
ruling(
    ev.FailedStealth, lambda r: f"{r.sneaker.name}'s Stealth {r.total}{_at(r.square)} does not beat {words(r.against)}"
)
ruling(ev.RolledPerception, lambda r: f"its Perception {r.total}")
ruling(ev.BecomesWarier, lambda e: About(e.watcher, f"is now {e.watcher.awareness}", e.why))
ruling(ev.StaysAsWary, _stays)
ruling(ev.Locates, lambda e: About(e.watcher, f"is now aware of where {e.sneaker.name} is", e.why))
ruling(ev.Wakes, lambda e: About(e.sleeper, f"is now awake and {e.sleeper.watch.awareness}", e.why))
ruling(ev.MayWake, lambda e: f"{e.sleeper.name} is in a magical or drugged sleep. Does it wake?")
ruling(ev.CalmsDown, _calms)
ruling(ev.DistractionPasses, lambda e: f"{e.watcher.name} is unaware again: the distraction has passed.")
ruling(ev.Silenced, _silenced)
public(ev.Calls, lambda e: f"{e.caller.name} calls out.")
ruling(ev.WarningIsTooLate, lambda _: "A warning cancels nobody's surprise.")
ruling(ev.NobodyIsWarier, lambda _: "Nobody is any warier for the sound.")
ruling(ev.ReachesAlarm, lambda e: f"{e.ringer.name} reaches the alarm.")
public(ev.AlarmRings, lambda _: "The alarm rings!")
public(ev.Shakes, lambda e: f"{e.creature.name} shakes {e.sleeper.name}.")
ruling(ev.CarriesOut, lambda e: f"{e.watcher.name} {proposal_words(e.watcher, e.proposal)}.")
ruling(ev.StopsShort, lambda e: f"{e.watcher.name} stops short, at {e.watcher.at}.")
ruling(ev.ComesIntoView, lambda e: f"{e.watcher.name} has {e.sneaker.name} in plain view from {e.watcher.at}.")
ruling(ev.LooksAround, _looks)
