"""Telling a command that came too late: its turn has passed, its question is closed, or a phone acted first.

Each page is sent names for the turn and the questions that it shows, and sends them back with its commands.
"""

from collections import Counter
from collections.abc import Hashable
from hashlib import sha256

from ambuscade.model.cache import cached
from ambuscade.model.encounter import Encounter
from ambuscade.model.rulings import QUESTIONS, SAVES
from ambuscade.table import Table
from ambuscade.web.live.rendering import Data
from ambuscade.web.server.viewer import Viewer

ENDS_A_TURN = frozenset({"next", "skip", "wait", "delay", "onward", "act"})
TAKES_THE_LATEST = frozenset({"undo", "apply", "drop"})
TURN_ENDED = "That turn had already ended, so nothing was done."
ANSWERED = "That had already been answered, so nothing was done."


def what_is_seen(table: Table, viewer: Viewer) -> dict[str, Data]:
    """The pieces that `static/js/seen.js` reads."""
    pieces = {"turn": Data(turn_token(table, viewer)), "open-questions": Data(_question_tokens(table, viewer))}
    if viewer.is_gm:
        step = table.to_undo
        pieces["latest"] = Data({"step": step.number if step else 0, "by_phone": bool(step and step.seat)})
    return pieces


def why_late(
    table: Table, viewer: Viewer, lines: list[str], *, turn: str | None, question: str | None, step: int | None
) -> str | None:
    """A sender that names no turn, question or step is never late."""
    verbs = {"".join(line.casefold().split()[:1]).strip('/"') for line in lines}
    if turn is not None and verbs & ENDS_A_TURN and turn != turn_token(table, viewer):
        return TURN_ENDED
    if question is not None and question not in _question_tokens(table, viewer).values():
        return ANSWERED
    latest = table.to_undo if step is not None and viewer.is_gm and verbs & TAKES_THE_LATEST else None
    if latest and latest.seat and latest.number != step:
        return f"{latest.seat} has just sent “{latest.line[:80]}”, so nothing was done. Look, and press again."
    return None


def turn_token(table: Table, viewer: Viewer) -> str:
    """Names the turn that a viewer sees. A player's is made of what the party knows, so it betrays no hidden turn."""
    if not table.has_encounter:
        return ""
    encounter = table.encounter
    if viewer.is_gm:
        seen: Hashable = (table.encounter_id, encounter.phase, encounter.round, encounter.turn and encounter.turn.key)
    else:
        known = encounter.knowledge
        seen = (known.round, known.turn and (known.labels.get(known.turn.creature), known.turn.key.partition(":")[2]))
    return _digest(seen)


@cached(64, by="value")
def _digest(seen: Hashable) -> str:
    return sha256(ascii(seen).encode()).hexdigest()[:12]


def _question_tokens(table: Table, viewer: Viewer) -> dict[str, str]:
    """By kind and creature, such as `save Wren`. Asked again after a blow or in the next round, it is another question.

    A seat gets only its own character's, made of what that player knows.
    """
    if not table.has_encounter or not (table.encounter.prompts or table.encounter.pending):
        return {}
    encounter, tokens = table.encounter, {}
    asked = Counter(_open_questions(encounter))
    for (kind, identity), count in asked.items():
        creature = encounter.creatures[identity]
        if viewer.is_gm or (creature.name == viewer.seat and kind not in QUESTIONS):
            key = f"{kind} {creature.name}"
            standing = creature.health.wounds, creature.health.saves_passed, creature.health.saves_failed
            tokens[key] = _digest((key, count, standing, encounter.knowledge.round))
    return tokens


def _open_questions(encounter: Encounter) -> list[tuple[str, int]]:
    wanted = encounter.pending.wanted if encounter.pending else ()
    return [
        *((roll.check, roll.creature) for roll in wanted),
        *(("save" if prompt.kind in SAVES else prompt.kind, prompt.creature) for prompt in encounter.prompts),
    ]
