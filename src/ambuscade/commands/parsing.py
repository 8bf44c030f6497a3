"""From a typed line to a command and its values, and whether a seat may give it."""

from ambuscade.commands.declaring import DECLARED, Call, Command
from ambuscade.commands.names import Names
from ambuscade.commands.slots import Reading
from ambuscade.commands.words import Word, words_of
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import NotYours, OpenRefusal, did_you_mean
from ambuscade.model.words import listed
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_turn

_SAID_OTHERWISE = {
    "flee": "leave NAME",
    "kill": "set NAME dead true",
    "wake": "set NAME asleep false",
    "surprise": "set NAME surprised true",
    "stealth": "sneak party",
    "initiative": "start",
    "fight": "start",
    "hit": "damage NAME N",
    "condition": "effect NAME LABEL",
}


def command_of(words: list[Word]) -> Command:
    if not words:
        raise OpenRefusal("Type a command. `help` lists them.")
    found = DECLARED.get(words[0].keyword)
    if not found:
        advice = did_you_mean(words[0].text, DECLARED) or "`help` lists the commands."
        if meant := _SAID_OTHERWISE.get(words[0].keyword):
            advice = f"try `{meant}`."
        raise OpenRefusal(f"There is no command `{words[0].text[:40]}`; {advice}")
    return found


def character_at(encounter: Encounter, seat: str | None) -> Creature | None:
    character = None if seat is None else encounter.named(seat)
    if seat is not None and not (character and character.is_player and character.id in encounter.knowledge.seen):
        raise NotYours("Your character is not in this scene.")
    return character


def parse(step: Step, line: str, bestiary: Bestiary, seat: str | None) -> tuple[Command, Call]:
    encounter, words = step.encounter, words_of(line)
    command = command_of(words)
    if seat is not None and command.who == "gm":
        raise NotYours(f"Only the GM can use `{command.name}`.")
    character = character_at(encounter, seat)
    reading = Reading(words, encounter, Names.of(encounter, as_party=seat is not None), bestiary)
    values = next((values for grammar in command.grammars for values in grammar.fit(reading)), None)
    if values is None:
        usage = listed((f"`{usage}`" for usage in command.usages), "or")
        raise OpenRefusal(f"{reading.fault[1]} Write {usage}.")
    call = Call(step, values, reading.names, bestiary, character)
    if character:
        _permit(command, call, character)
    return command, call


def require_own(call: Call, *creatures: Creature) -> None:
    """A seat plays its character, and whatever that owns."""
    if call.seat and any(call.seat.id not in (creature.id, creature.owner) for creature in creatures):
        raise NotYours(f"You can do that only for {call.seat.name}.")


def _permit(command: Command, call: Call, character: Creature) -> None:
    encounter, current = call.encounter, call.encounter.current
    actor: Creature = call.get("NAME", current if current and current.owner == character.id else character)
    require_own(call, actor, *call.who())
    reacting = encounter.turn is not None and encounter.turn.reacting == actor.id and "NAME" in call
    free = command.who == "any-time" or encounter.is_exploring
    if not (free or reacting or has_turn(encounter, actor)):
        raise NotYours(f"It is not {call.names.labels.get(actor.id, character.name)}'s turn.")
