"""Telling a command meant for this turn from one meant for a turn that has passed."""

from functools import lru_cache
from hashlib import sha256

from ambuscade.table import Table
from ambuscade.web.server.viewer import Viewer

ENDS_A_TURN = frozenset({"next", "skip", "wait", "delay"})


def turn_token(table: Table, viewer: Viewer) -> str:
    """Names the turn that a viewer sees. A player's is made of what the party knows, so it betrays no hidden turn."""
    if not table.has_encounter:
        return ""
    encounter = table.encounter
    if viewer.is_gm:
        seen: object = (table.encounter_id, encounter.phase, encounter.round, encounter.turn and encounter.turn.key)
    else:
        known = encounter.knowledge
        seen = (known.round, known.turn and (known.labels.get(known.turn.creature), known.turn.key.partition(":")[2]))
    return _digest(seen)


@lru_cache(maxsize=8)
def _digest(seen: object) -> str:
    return sha256(ascii(seen).encode()).hexdigest()[:12]


def is_stale(table: Table, viewer: Viewer, line: str, seen: str | None) -> bool:
    verb = "".join(line.casefold().split()[:1]).strip('/"')
    return seen is not None and verb in ENDS_A_TURN and seen != turn_token(table, viewer)
