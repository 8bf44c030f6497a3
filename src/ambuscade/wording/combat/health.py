"""Hit points, dying and saves."""

from ambuscade.model.creature import Creature, Life
from ambuscade.rules.combat import events as ev
from ambuscade.wording.combat.dice import shown
from ambuscade.wording.combat.rows import dealt_words, loss_words
from ambuscade.wording.phrasebook import About, news, public, ruling

SAVE_NAMES = {
    "concentration": "concentration save",
    "death-save": "death save",
    "stabilize": "check to stabilize",
    "save": "save",
}
_FATES: dict[Life, str] = {
    "up": "is conscious again",
    "dying": "is down, and dying",
    "stable": "is stable",
    "knocked-out": "is knocked out",
    "dead": "is dead",
}


def standing(creature: Creature) -> str:
    health = creature.health
    if creature.hp is None:
        return f"{health.wounds} damage in all"
    nonlethal = f", with {health.nonlethal} nonlethal" if health.nonlethal else ""
    return f"{creature.hp} of {creature.max_hp} hit points{nonlethal}"


def _from(cause: str) -> str:
    return f" from {cause}" if cause else ""


def _damaged(e: ev.Damaged) -> str:
    why = f" ({'; '.join(map(dealt_words, e.parts))})" if e.parts else ""
    shield = f", {e.absorbed} of it from temporary hit points" if e.absorbed else ""
    return f"{e.creature.name} takes {e.amount} damage{_from(e.cause)}{why}{shield}: {standing(e.creature)}."


def _lost(e: ev.Lost) -> str:
    in_all = f": {e.in_all} in all" * (e.in_all != e.loss.amount)
    return f"{e.creature.name} takes {loss_words(e.loss)}{_from(e.cause)}{in_all}."


def _held_on(e: ev.HeldOn) -> str:
    roll = f", with {shown(e.roll)} against DC {e.dc}" if e.roll else ""
    return f"{e.name} {'keeps' if e.held else 'fails to keep'} {e.creature.name} at 1 hit point{roll}."


def _save_due(e: ev.SaveDue) -> str:
    if e.prompt.kind == "concentration":
        return f"{e.creature.name} must make a DC {e.prompt.dc} save to keep up {e.prompt.label}."
    return f"{e.creature.name} is dying, and must make a {SAVE_NAMES[e.prompt.kind]}."


def _save_made(e: ev.SaveMade) -> str:
    verdict = "passes" if e.passed else "fails"
    about = f" {'for' if e.prompt.kind == 'concentration' else 'against'} {e.prompt.label}" * bool(e.prompt.label)
    how = f"with {shown(e.roll)}" if e.roll else f"without a roll: it is {e.failed_by}"
    return f"{e.creature.name} {verdict} the DC {e.prompt.dc} {SAVE_NAMES[e.prompt.kind]}{about} {how}."


def _not_healed(e: ev.NotHealed) -> str:
    return f"{e.creature.name} is {f'under {e.cause}' if e.cause else 'dead'}, and is not healed."


def _temporary(e: ev.TemporaryGranted) -> str:
    return f"{e.creature.name} has {e.creature.health.temp_hp} temporary hit points{': the higher stays' * e.had_some}."


ruling(ev.PastHarm, lambda e: About(e.creature, "is past harm", "it is already dead"))
ruling(ev.Damaged, _damaged)
news(ev.SeenDamaged, lambda e: f"{e.creature.name} takes {e.amount} damage.")
ruling(ev.Lost, _lost)
news(ev.SeenToLose, lambda e: f"{e.creature.name} takes {loss_words(e.loss)}.")
ruling(ev.HeldOn, _held_on)
ruling(
    ev.MaximumLowered, lambda e: f"{e.creature.name}'s hit point maximum falls by {e.amount}, to {e.creature.max_hp}."
)
public(ev.LifeChanged, lambda e: f"{e.creature.name} {_FATES[e.life]}.")
ruling(
    ev.DeathSavesCounted,
    lambda e: f"{e.creature.name} has {'passed' if e.passed else 'failed'} {e.count} of 3 death saves.",
)
ruling(ev.Bled, lambda e: f"{e.creature.name} loses 1 hit point, and has {e.creature.hp}.")
ruling(
    ev.Healed,
    lambda e: f"{e.creature.name} is healed for {e.amount}{f' by {e.cause}' * bool(e.cause)}: {standing(e.creature)}.",
)
ruling(ev.NotHealed, _not_healed)
ruling(ev.TemporaryGranted, _temporary)
ruling(ev.SaveDue, _save_due)
ruling(ev.SaveMade, _save_made)
ruling(
    ev.RegenerationStopped, lambda e: f"{e.creature.name}'s {e.name} does nothing: it has taken {e.damage_type} damage."
)
