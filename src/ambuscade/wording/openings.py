"""How a fight begins and ends, and who is surprised."""

from ambuscade.model.fight import SurpriseKind
from ambuscade.model.words import listed
from ambuscade.rules.openings import events as ev
from ambuscade.rules.openings.surprise_round import TAKE_20
from ambuscade.wording.combat.dice import shown
from ambuscade.wording.phrasebook import CAUSES, About, names, ruling, words

SURPRISE_COSTS: dict[SurpriseKind, str] = {
    "first-turn": "loses its first turn, and cannot react until that turn ends",
    "initiative": "rolls initiative with disadvantage",
    "ambush": "cannot react until every ambusher has had a turn",
    "surprise-round": "misses the surprise round",
    "arrival": "cannot react until its first turn starts",
}
CAUSES.update(
    {
        ev.Unready.IN_RESERVE: "it is in reserve",
        ev.Unready.INCAPACITATED: "it is incapacitated",
        ev.Unready.NO_SIGNAL: "it is away, and has had no signal",
        ev.Unready.A_WATCHER: "it is a watcher",
        ev.Unready.SEES_NOTHING: "it sees neither a target nor the first ambusher, and has had no signal",
    }
)


def _nobody_can(r: ev.NobodyCanAmbush) -> str:
    excuses = " ".join(f"{excuse.creature.name} cannot: {words(excuse.why)}." for excuse in r.excuses[:2])
    return f"Nobody can spring the ambush. {excuses} Start the fight as usual instead."


def _target_is_ready(r: ev.TargetIsReady) -> str:
    return f"There is no ambush. {r.target.name} is not surprised: {words(r.why)}. Start the fight as usual."


def _takes_twenty(e: ev.TakesTwenty) -> str:
    return f"Initiative for {e.initiator.name}: {e.count} (it began the fight, so its die counts as {TAKE_20})."


def _still_running(e: ev.StillRunning) -> str:
    running = (f"{bearer.name}'s {effect.label}" for bearer, effect in e.effects)
    return f"With rounds still to run: {listed(running)}."


ruling(ev.Notices, lambda r: f"it notices {words(r.threat)}")
ruling(
    ev.NoticesNoSign, lambda r: f"it notices {'nobody, not even' if r.of_several else 'no sign of'} {words(r.loudest)}"
)
ruling(ev.IsWary, lambda r: f"it is {r.awareness}")
ruling(ev.AllyOf, lambda r: f"it is {r.initiator.name}'s ally")
ruling(ev.PerceptionAgainstDC, lambda r: f"Perception {shown(r.roll)} against DC {r.dc}")
ruling(ev.OpposedRoll, lambda r: f"{r.check_name} {shown(r.roll)} against {r.against_name} {r.total}")
ruling(ev.AmbusherIs, lambda r: f"{r.initiator.name} is {words(r.why)}")
ruling(ev.NobodyIsAware, lambda r: f"{words(r.why)}, but nobody is aware")
ruling(ev.NoticedByTarget, lambda r: f"{r.target.name} notices {words(r.ambusher)}")
ruling(ev.CannotJoinAmbush, lambda r: f"{r.creature.name} cannot join the ambush: {words(r.why)}.")
ruling(ev.NobodyCanAmbush, _nobody_can)
ruling(ev.TargetIsReady, _target_is_ready)
ruling(ev.SurpriseFound, lambda e: About(e.creature, "is surprised" if e.surprised else "is not surprised", e.why))
ruling(ev.SurpriseCosts, lambda e: f"A surprised creature {SURPRISE_COSTS[e.kind]}.")
ruling(ev.MayRage, lambda e: f"{e.creature.name} can act all the same, if it rages. Does it?")
ruling(ev.StoodDown, lambda e: f"Too far off to know of the fight, and in reserve: {names(e.watchers)}.")
ruling(ev.AmbushPlanned, lambda e: f"The ambush order is {names(e.ambushers, 'then', most=20)}.")
ruling(ev.AmbushSprung, lambda e: f"Ambush by {names(e.ambushers)}.")
ruling(ev.LiesInAmbush, lambda e: f"{e.initiator.name} lies in ambush with Stealth {shown(e.roll)}.")
ruling(ev.StrikesMidSentence, lambda e: f"{e.initiator.name} strikes in mid-sentence with Bluff {shown(e.roll)}.")
ruling(ev.NoSurpriseRound, lambda _: "There is no surprise round.")
ruling(ev.TakesTwenty, _takes_twenty)
ruling(ev.TurnsEnd, lambda e: "The fight is over." if e.was_a_fight else "Stealth Initiative is over.")
ruling(ev.InfiltrationResumes, lambda _: "Stealth Initiative resumes: not every watcher knows what happened.")
ruling(ev.StillRunning, _still_running)
