"""What a player is asked about a blow: a reaction, a smite, an opportunity attack. And how their own blows stand."""

from collections.abc import Iterator
from dataclasses import dataclass

from ambuscade.commands import line_of
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.result import Row
from ambuscade.model.rulings import OFFERS, Prompt
from ambuscade.rules.combat.answers import Accept, Decline
from ambuscade.rules.combat.results.offers import smite_for
from ambuscade.rules.combat.using.uses import slots_left
from ambuscade.rules.knowledge.party_sight import is_run_by
from ambuscade.rules.moves import is_legal


@dataclass(frozen=True, slots=True)
class Question:
    """Each answer is a label and its line. The last is no."""

    words: str
    answers: tuple[tuple[str, str], ...]


def questions_for(encounter: Encounter, own: Creature) -> tuple[Question, ...]:
    asked = (prompt for prompt in encounter.prompts if prompt.kind in OFFERS)
    return tuple(
        _question(encounter, own, prompt) for prompt in asked if is_run_by(encounter.creatures[prompt.creature], own)
    )


def _question(encounter: Encounter, own: Creature, prompt: Prompt) -> Question:
    creature, row = encounter.creatures[prompt.creature], encounter.result.row(prompt.row)
    smite = smite_for(encounter, creature, row) if row and prompt.kind == "smite" else None
    slots: list[int | None] = [*slots_left(creature)] if smite and smite.scaling else [None]
    # A row's number would tell how many creatures the action caught.
    unnumbered = replace(prompt, row=None)
    answers = [
        (f"Level {level}" if level else "Yes", line_of(Accept(creature, unnumbered, level)))
        for level in slots
        if is_legal(encounter, Accept(creature, prompt, level))
    ]
    whose = "" if creature.id == own.id else f"{creature.name}: "
    return Question(whose + _words(encounter, prompt, row), (*answers, ("No", line_of(Decline(creature, unnumbered)))))


def _words(encounter: Encounter, prompt: Prompt, row: Row | None) -> str:
    known = encounter.knowledge

    def name(identity: int | None) -> str:
        return known.labels[identity] if identity is not None and identity in known.seen else "Something"

    if prompt.kind == "opportunity":
        return f"{name(prompt.target)} is open to attack. Strike?"
    if prompt.kind == "smite" and row:
        return f"You hit {name(row.target)}. Add {prompt.label}?"
    if prompt.kind == "reroll":
        return f"That save fails. Use {prompt.label}, and roll again?"
    if prompt.kind == "inspiration":
        return f"That roll falls short. Add the die for being {prompt.label}?"
    if prompt.kind == "reaction" and row:
        return f"{name(row.source)} hits you{f' for {row.damage}' * (row.damage > 0)}. Use {prompt.label}?"
    if prompt.kind == "reaction":
        return f"{name(prompt.source)} has hurt you. Use {prompt.label}?"
    return f"Use {prompt.label}?"


def blows_waiting(encounter: Encounter, own: Creature) -> tuple[str, ...]:
    """The character's own rolls that the GM has yet to apply. They say nothing of AC, saves or defences."""
    return tuple(dict.fromkeys(_blows(encounter, own)))


def _blows(encounter: Encounter, own: Creature) -> Iterator[str]:
    known = encounter.knowledge
    for row in encounter.result.rows:
        source = encounter.creatures.get(row.source or 0)
        if source and is_run_by(source, own) and row.target in known.seen:
            roll = row.attack and row.attack.roll
            damage = sum(part.roll.total for part in row.parts if part.roll and not part.clause)
            figures = (
                roll and f"{roll.total} to hit {known.labels[row.target]}",
                damage and f"{damage} damage",
                row.healing_roll and f"heals {row.healing}",
            )
            yield ", ".join(one for one in figures if one) or row.action.name
