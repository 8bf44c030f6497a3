"""What could come next in a line that is being typed."""

from typing import NamedTuple

from ambuscade.commands.declaring import DECLARED
from ambuscade.commands.names import Names
from ambuscade.commands.slots import Reading
from ambuscade.commands.words import words_of
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import Refusal
from ambuscade.model.words import folded, quoted

MOST = 40


class Completion(NamedTuple):
    text: str
    replaces: int
    """How many characters before the cursor it takes the place of."""
    note: str = ""


def complete(encounter: Encounter, text: str, bestiary: Bestiary) -> list[Completion]:
    try:
        words = words_of(text)
    except Refusal:
        return []
    begun = words.pop().raw if words and words[-1].start + len(words[-1].raw) == len(text) else ""
    if not words:
        found = [(name, command.summary) for name, command in DECLARED.items()]
    elif command := DECLARED.get(words[0].keyword):
        reading = Reading(words, encounter, Names.of(encounter), bestiary)
        for grammar in command.grammars:
            # Only the first way to fit counts: after `damage Goblin 2`, an amount comes next.
            next(grammar.fit(reading), None)
        found = [
            (choice, "" if isinstance(part, str) else part.what)
            for part in dict.fromkeys(reading.expected)
            for choice in ([part] if isinstance(part, str) else map(_as_word, part.choices(reading)))
        ]
    else:
        found = []
    fitting = {choice: note for choice, note in found if folded(choice).startswith(folded(begun))}
    return [Completion(choice, len(begun), note) for choice, note in fitting.items()][: MOST if words else None]


def _as_word(choice: str) -> str:
    if choice.endswith("="):
        return f"{_as_word(choice[:-1])}="
    return choice if choice.replace("-", "").replace("_", "").isalnum() else quoted(choice)
