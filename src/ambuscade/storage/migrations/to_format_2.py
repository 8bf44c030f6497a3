"""Format 1 to format 2."""

import unicodedata
from functools import partial
from sqlite3 import Connection
from typing import Any

from ambuscade.storage.migrations import raw
from ambuscade.storage.migrations.raw import Json

_IGNORED_IN_NAMES = str.maketrans({'"': None, "“": None, "”": None, "’": "'"})


def migrate(connection: Connection) -> None:
    connection.execute("ALTER TABLE encounters ADD COLUMN drafts INTEGER NOT NULL DEFAULT 0")
    connection.execute("ALTER TABLE encounters ADD COLUMN ahead TEXT NOT NULL DEFAULT '{}'")
    for encounter_id in raw.encounter_ids(connection):
        members = {*raw.kept(connection, "party")}
        members.update(key for kind, key, *_ in raw.carried(connection, encounter_id) if kind == "party")
        _, opening = next(raw.states(connection, encounter_id))
        raw.rewrite_parts(connection, encounter_id, partial(_parts, members, _own_options(connection, opening)))
    raw.rewrite_kept(connection, "party", _member)
    raw.rewrite_steps(connection, _entry, _change)
    raw.drop_unused_blobs(connection)


def _own_options(connection: Connection, opening: Json) -> list[str]:
    """Format 1 did not say which options a scene gave. Those that the table never chose can only be the scene's."""
    chosen = raw.kept(connection, "table").get("options", {})
    return [option for option in opening["options"] if chosen.get(option) is None and _is_unusual(opening, option)]


def _is_unusual(parts: Json, option: str) -> bool:
    return bool(parts["options"][option] != _USUAL_OPTIONS[option])


def _parts(members: set[str], own_options: list[str], old: Json) -> Json:
    creatures = [old[f"creature/{number}"] for number in old["roster"]]
    party = {_folded(one["name"]): one["id"] for one in creatures if one["side"] == "party" and not old["example"]}
    lineup = {
        "members": {key: number for key, number in party.items() if key in members},
        "is_closed": True,
        "own_figures": {},
        "own_options": own_options,
        "has_own_plan": bool(old["plan"]),
    }
    return old | {"lineup": lineup}


def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).translate(_IGNORED_IN_NAMES).casefold().split())


def _member(old: Json) -> Json:
    """A whole member, or the fields of one that a step changed."""
    return old | {"healed": 0} if "health" in old else old


def _entry(old: Json) -> Json:
    return old


def _change(kind: str, key: str, *records: Json | None) -> list[Any]:
    return [kind, key, *(_member(record) if record and kind == "party" else record for record in records)]


_USUAL_OPTIONS: Json = {
    "player_dice": "app",
    "stealth_check": "individual",
    "stealth_ties": "observer",
    "stack_penalties": False,
    "skip_surprised": False,
    "rehide": "auto",
    "ties": "auto",
    "identical": "squads",
    "squad_size": 3,
    "late_joiners": "auto",
    "renumber": False,
    "ambush_needs": "any",
    "ambush_rolls": "before",
    "still": "roll",
    "steps_per_round": "any",
    "calm_after": "never",
    "keep_initiative": True,
    "take_20": True,
    "facing": True,
    "plain_view": "fail",
    "earshot": 30,
    "shout_range": 120,
}
