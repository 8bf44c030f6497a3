"""What the GM does to the scene, and the questions that the table asks."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import did_you_mean
from ambuscade.model.events import Because
from ambuscade.model.options import Options
from ambuscade.model.rulings import OFFERS, Prompt
from ambuscade.model.words import counted
from ambuscade.rules.scene import events as ev
from ambuscade.wording.combat.actions import offer_question
from ambuscade.wording.combat.health import SAVE_NAMES, standing
from ambuscade.wording.phrasebook import About, names, news, public, ruling

_ON_OFF = {"true": "on", "false": "off"}
_QUESTIONS = {
    "wake": "Does {} wake from its magical or drugged sleep?",
    "hide": "May {} hide?",
    "waive": "Does {} stay hidden, though the signal failed?",
    "rage": "Does {} rage, and so act although surprised?",
}


def asked(encounter: Encounter, prompt: Prompt) -> str:
    return _question(encounter.creatures[prompt.creature], prompt)


def _question(creature: Creature, prompt: Prompt) -> str:
    if prompt.kind in OFFERS:
        return offer_question(creature, prompt)
    if prompt.kind in _QUESTIONS:
        return _QUESTIONS[prompt.kind].format(creature.name)
    return f"{creature.name}: DC {prompt.dc} {SAVE_NAMES[prompt.kind]}{f' ({prompt.label})' if prompt.label else ''}"


def _declined(e: ev.Declined) -> str:
    return _question(e.creature, e.prompt) + (" No." if e.prompt.kind in _QUESTIONS else ": dropped without a roll.")


def _not_in_the_bestiary(e: ev.NotInTheBestiary) -> str:
    advice = did_you_mean(e.name, e.known) or "`set` gives it others."
    return f"`{e.name}` is not in the bestiary, so it has plain figures; {advice}"


def _option_set(e: ev.OptionSet) -> str:
    value = str(e.value).casefold()
    return f"The option “{Options.model_fields[e.option].title}” is now: {_ON_OFF.get(value, value)}."


def _state_ruled(e: ev.StateRuled) -> About:
    return About(e.creature, f"is {'' if e.holds else 'not '}{e.state.replace('_', '-')}", Because.GM)


def _hiding_ruled(e: ev.HidingRuled) -> str:
    return f"The GM says that {e.creature.name} is {'' if e.hidden else 'not '}hidden from {e.observer.name}."


ruling(ev.Added, lambda e: f"Added: {names(e.creatures)}.")
ruling(ev.NotInTheBestiary, _not_in_the_bestiary)
news(ev.Arrives, lambda e: f"{e.creature.name} arrives.")
news(ev.Leaves, lambda e: f"{e.creature.name} leaves.")
ruling(ev.JoinTheScene, lambda e: f"Joining the scene: {names(e.creatures)}.")
ruling(ev.GoIntoReserve, lambda e: f"Leaving, and now in reserve: {names(e.creatures)}.")
ruling(ev.Removed, lambda e: f"Removed: {names(e.creatures)}.")
ruling(ev.Travels, lambda e: f"At a {e.pace} pace the party covers {e.miles:g} miles, which makes {e.in_all:g} in all.")
ruling(ev.LightSet, lambda e: "It is dark." if e.light == "dark" else f"The light is {e.light}.")
ruling(ev.SightSet, lambda e: f"{e.one.name} and {e.other.name} have {'a' if e.clear else 'no'} line of sight.")
ruling(ev.OptionSet, _option_set)
ruling(ev.StateRuled, _state_ruled)
ruling(
    ev.FieldRuled,
    lambda e: f"The GM sets {e.field.replace('_', ' ')} to {e.typed or 'nothing'} for {names(e.creatures)}.",
)
ruling(ev.HitPointsRuled, lambda e: f"The GM gives {e.creature.name} {standing(e.creature)}.")
ruling(ev.Renamed, lambda e: f"{e.creature.name} is now called {e.name}.")
ruling(ev.HidingRuled, _hiding_ruled)
ruling(ev.Rages, lambda e: f"{e.creature.name} rages, and can act as usual.")
ruling(ev.Declined, _declined)
public(ev.FindsNowhereToHide, lambda e: f"{e.creature.name} finds nowhere to hide.")
ruling(ev.XpAwarded, lambda e: f"{e.total:,} XP for {counted(e.foes, 'foe')}: {e.each:,} for each character.")
news(ev.XpEarned, lambda e: f"Each of you earns {e.each:,} XP.")
