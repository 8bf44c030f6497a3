"""Effects and concentration."""

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import counted, slug
from ambuscade.rules.effects import events as ev
from ambuscade.rules.effects.bearing import meaning_of, spoken
from ambuscade.rules.effects.by_hand import STATES
from ambuscade.rules.effects.spellbook import spell_named
from ambuscade.wording.phrasebook import About, ruling

_ENDS: dict[ev.End, str] = {
    "cleared": "the GM cleared it",
    "time": "the time is up",
    "turns-ended": "turns have ended",
    "saved": "the save passed",
    "save-failed": "the save failed",
    "stood": "it stood up",
    "no-hold": "it took hold of nobody",
    "concentration": "the concentration ended",
    "another-spell": "it began another",
    "incapacitated": "it is incapacitated",
    "removed": "it was removed",
    "damage": "it took damage",
    "attack": "it attacked",
    "cast": "it cast a spell",
    "shake": "it was shaken",
    "source-down": "nothing keeps it up any more",
    "escaped": "it broke free",
    "used": "that is used up",
    "cured": "it was cured",
    "dispelled": "it was dispelled",
    "rest": "it rested",
    "no-spells": "it can keep up no spell",
}
_ENDED_BY = {"damage": "it is hurt", "attack": "it attacks", "cast": "it casts a spell", "shake": "it is shaken"}
_STATES = ("prone", "invisible", "unconscious", "helpless", "reckless", "lethargic")


def under(effect: ActiveEffect) -> str:
    """ "stunned", or "under hex"."""
    if effect.rule and effect.rule.images:
        return f"under {effect.label}"
    if effect.label == "exhaustion" or effect.level > 1:
        return f"at {effect.label} level {effect.level}"
    if effect.label == "bleed":
        return "bleeding"
    return (
        effect.label
        if effect.label in _STATES or effect.label.endswith(("ed", "ing"))
        else f"under {spoken(effect.label)}"
    )


def duration(encounter: Encounter, effect: ActiveEffect) -> str:
    return _duration(
        effect, encounter.creatures.get(effect.anchored_to or 0), encounter.creatures.get(effect.source or 0)
    )


def _time(rounds: int) -> str:
    """Nobody counts 3,000 rounds."""
    for unit, length in (("hour", 600), ("minute", 10)):
        if rounds >= 100 and rounds >= length * (2 if rounds % length else 1):
            return "about " * bool(rounds % length) + counted(round(rounds / length), unit)
    return counted(rounds, "round")


def _duration(effect: ActiveEffect, anchor: Creature | None, source: Creature | None) -> str:
    rule, parts = effect.rule, []
    if effect.in_rounds:
        parts.append(f"for {_time(effect.turns)}")
    elif effect.anchor:
        whose = f"{anchor.name}'s" if anchor else "its maker's"
        parts.append(f"until the {effect.edge} of {whose} {'next ' if effect.turns else ''}turn")
    if effect.save_dc is not None:
        parts.append(f"until a DC {effect.save_dc} save")
    if rule and rule.escape_dc is not None:
        parts.append(f"until an escape against DC {rule.escape_dc}")
    parts += [f"until {_ENDED_BY[one]}" for one in (rule.ends_on if rule else ()) if one in _ENDED_BY]
    parts += [f"until {counted(effect.level, 'image')} {'are' if effect.level > 1 else 'is'} gone"] * bool(
        rule and rule.images
    )
    held = f"while {source.name} concentrates" if effect.concentration and source else ""
    return ", ".join(filter(None, (" or ".join(parts), held))) or "until cleared"


def effect_text(encounter: Encounter, effect: ActiveEffect) -> str:
    """What it does, in a line."""
    rule = effect.rule
    meaning = (
        None
        if effect.is_casting
        else (rule and rule.gives) or meaning_of(encounter, rule.name if rule else effect.label)
    )
    spell = spell_named(encounter, effect.origin or effect.label)
    return (meaning and meaning.description) or (spell.text if spell else "")


def _only_a_reminder(e: ev.OnlyAReminder) -> str:
    advice = (
        f"for the real thing, use {STATES[e.meant][0]}." if slug(e.label) in STATES else f"did you mean `{e.meant}`?"
    )
    return f"`{e.label}` is only a reminder, and changes no rule; {advice}"


def _began(e: ev.EffectBegan) -> About | str:
    if e.effect.is_casting:
        return ""
    return About(e.creature, f"is now {under(e.effect)}", f"this lasts {_duration(e.effect, e.anchor, e.source)}")


def _ended(e: ev.EffectEnded) -> About | str:
    if e.effect.is_casting:
        return f"{e.creature.name}'s {e.effect.label} ends: {_ENDS[e.why]}." * (not e.effect.concentration)
    return About(e.creature, f"is no longer {under(e.effect)}", _ENDS[e.why])


ruling(ev.EffectBegan, _began)
ruling(ev.EffectEnded, _ended)
ruling(ev.ImmuneToEffect, lambda e: f"Note: {e.creature.name} is immune to being {e.label}.")
ruling(ev.OnlyAReminder, _only_a_reminder)
ruling(ev.SaveOffered, lambda e: f"{e.creature.name} may make a DC {e.effect.save_dc} save to end {e.effect.label}.")
ruling(ev.ConcentrationBegan, lambda e: f"{e.creature.name} is concentrating on {e.label}.")
ruling(
    ev.ConcentrationEnded,
    lambda e: f"{e.creature.name} stops concentrating on {e.label}: {_ENDS[e.why]}.",
)
