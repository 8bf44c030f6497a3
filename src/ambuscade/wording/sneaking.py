"""Sneaking, hiding, searching and signals."""

from ambuscade.rules.stealth import events as ev
from ambuscade.wording.combat.dice import shown
from ambuscade.wording.phrasebook import About, names, news, public, ruling, words


def _sneaker_noticed(e: ev.SneakerNoticed) -> About:
    needs = (f"{'cover' if need is None else need} to get past {names(by, most=4)}" for need, by in e.needs.items())
    return About(e.sneaker, "is noticed", f"it needs {'; '.join(needs)}")


def _sought(e: ev.HiderSought) -> About:
    who = e.hider.name if e.observer.is_conscious else "it"
    why = f"{who} is {words(e.why)}" if e.is_certain else e.why
    return About(e.observer, f"is {'able' if e.found else 'unable'} to find {e.hider.name}", why)


def _searched_for(e: ev.SearchedFor) -> About:
    why = f"it is {words(e.barred_by)}" if e.barred_by else f"it has Stealth {e.total}"
    return About(e.hider, f"is {'found by' if e.found else 'still hidden from'} {e.seeker.name}", why)


def _signal(e: ev.SignalRolled) -> str:
    verb = "passes" if e.roll.total >= e.dc else "fails"
    return f"{e.signaller.name}'s signal {verb}: {e.check_name} {shown(e.roll)}, DC {e.dc}."


def _contest(e: ev.Distracted | ev.Fumbles) -> str:
    return f"Deception {shown(e.deception)} against Insight {shown(e.insight)}"


def _distracted(e: ev.Distracted) -> str:
    name, awareness = e.watcher.name, e.watcher.awareness
    return f"{name} is {awareness}, with disadvantage on Perception until its next turn ends: {_contest(e)}."


ruling(ev.PerceptionAgainstStealth, lambda r: f"Perception {shown(r.roll)} against Stealth {r.total}")
ruling(ev.Sneaks, lambda e: f"{e.sneaker.name} sneaks with Stealth {shown(e.roll)}.")
ruling(ev.SneakerNoticed, _sneaker_noticed)
ruling(ev.SneakerHidden, lambda e: About(e.sneaker, "is hidden", "it gets past every opponent"))
ruling(ev.Revealed, lambda e: About(e.creature, "is revealed", e.why))
ruling(ev.NobodyWasHiding, lambda _: "Nobody was hiding.")
public(ev.AsksToHide, lambda e: f"{e.creature.name} asks to hide.")
ruling(ev.KeepsLow, lambda e: f"{e.sneaker.name} hides: +{e.bonus} on this turn's Stealth check.")
ruling(ev.Hides, lambda e: f"{e.hider.name} hides with Stealth {shown(e.roll)}.")
ruling(ev.HiderSought, _sought)
ruling(ev.SeenInPlainView, lambda e: About(e.observer, f"is able to see {e.hider.name}", ev.InPlainView(e.hider)))
ruling(ev.Searches, lambda e: f"{e.seeker.name} searches with Perception {shown(e.roll)}.")
news(ev.Searches, lambda e: f"{e.seeker.name} searches.")
ruling(ev.SearchedFor, _searched_for)
ruling(ev.NobodyToFind, lambda e: f"Nobody is hidden from {e.seeker.name}.")
ruling(ev.SignalRolled, _signal)
ruling(ev.Signals, lambda e: f"{e.signaller.name} signals {names(e.allies)}, who can now join an ambush.")
ruling(ev.MayWaive, lambda e: f"You may waive that. Does {e.signaller.name} stay hidden?")
ruling(ev.Waived, lambda e: f"{e.signaller.name} stays hidden, though nobody caught the signal.")
ruling(ev.InfiltrationBegins, lambda e: f"Stealth Initiative begins. Sneaking: {names(e.sneakers)}.")
ruling(ev.NoisyArmour, lambda e: f"Warning: noisy armour gives {names(e.wearers)} disadvantage on every Stealth check.")
ruling(ev.KeepsStill, lambda e: f"{e.sneaker.name} keeps still, and keeps Stealth {e.sneaker.stealth}.")
ruling(ev.RollsStealth, lambda e: f"{e.sneaker.name} rolls Stealth {shown(e.roll)}.")
public(ev.Distracts, lambda e: f"{e.sneaker.name} {'distracts' if e.works else 'fails to distract'} {e.watcher.name}.")
ruling(ev.Distracted, _distracted)
ruling(ev.Fumbles, lambda e: f"{e.sneaker.name} has -{e.penalty} on its next Stealth check: {_contest(e)}.")
ruling(ev.Lured, lambda e: f"{e.watcher.name} is lured to {e.square}.")
