"""Format 1 to format 2: small records in place of two large ones, and encounters that are tied to the party."""

import re
import unicodedata
from sqlite3 import Connection
from typing import Any

from ambuscade.storage.migrations import raw
from ambuscade.storage.migrations.raw import Json
from ambuscade.storage.migrations.spelling import Spelling

_HEALTH = ("wounds", "temp_hp", "nonlethal", "life", "saves_passed", "saves_failed")
_MARKS = ("away", "signalled", "expecting", "secret", "ruled_surprised")
_PARTICIPANT = (
    *("surprise", "flat_footed", "has_had_turn", "reactions_spent", "immediate_spent", "legendary_spent"),
    *("readied", "delaying", "resuming", "fumbled", "dashed"),
)
_SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
_ROUTINE = re.compile(r"(?=.*\d)(\d )?[A-Z][\w'/ -]{1,60}( \+ (\d )?[A-Z][\w'/ -]{1,60})*")
_QUOTES = {'"': None, "“": None, "”": None, "’": "'"}


def migrate(connection: Connection) -> None:
    spelling = Spelling(2)
    connection.execute("ALTER TABLE encounters ADD COLUMN drafts INTEGER NOT NULL DEFAULT 0")
    connection.execute("ALTER TABLE encounters ADD COLUMN ahead TEXT NOT NULL DEFAULT '{}'")
    for encounter_id in raw.encounter_ids(connection):
        raw.rewrite_parts(connection, encounter_id, _Encounter(connection, encounter_id, spelling).parts)
    raw.rewrite_kept(connection, "party", lambda member: _member(spelling, member))
    raw.rewrite_kept(connection, "creature", lambda sheet: spelling.whole("Sheet", _figures(sheet)))
    connection.execute("UPDATE OR IGNORE kept SET key = replace(key, '„', '') WHERE kind = 'creature'")
    raw.rewrite_steps(connection, lambda entry: spelling.whole("LogEntry", entry), lambda *one: _change(spelling, *one))
    raw.drop_unused_blobs(connection)


class _Encounter:
    """Converts one encounter, step by step. A part that a step left alone is not converted again."""

    def __init__(self, connection: Connection, encounter_id: int, spelling: Spelling) -> None:
        self._spelling = spelling
        self._done: dict[str, tuple[Any, Any]] = {}
        joined = (key for kind, key, *_ in raw.carried(connection, encounter_id) if kind == "party")
        self._members = {*raw.kept(connection, "party"), *joined}
        # Format 1 did not say which options a scene gave. One that is not the table's or the default must be such.
        _, opening = next(raw.states(connection, encounter_id))
        usual, chosen = spelling.defaults("Options"), raw.kept(connection, "table").get("options", {})
        options = opening["options"].items()
        self._own_options = [name for name, value in options if value not in (usual[name], chosen.get(name))]

    def parts(self, old: Json) -> Json:
        creatures = [old[f"creature/{number}"] for number in old["roster"]]
        casters = {label: one["id"] for one in creatures for label in _labels_of(one["concentration"])}
        fields = self._spelling.defaults("Encounter") | _fields(old, creatures)
        del fields["creatures"]
        parts = {name: self._once(name, value, self._field) for name, value in fields.items()}
        for record in ("fight", "knowledge"):
            inner = parts.pop(record)
            parts |= {f"{record}.{name}": value for name, value in inner.items()}
        parts |= {f"participant/{number}": part for number, part in parts["fight.participants"].items()}
        parts["fight.participants"] = [int(number) for number in parts["fight.participants"]]
        for one in creatures:
            creature, sheet = f"creature/{one['id']}", f"sheet/{one['id']}"
            parts[creature] = self._once(creature, (one, casters), self._creature)
            parts[sheet] = self._once(sheet, old[sheet], self._sheet)
        return parts | {"roster": old["roster"], "picture": old["picture"], "lineup": self._lineup(old, creatures)}

    def _once(self, name: str, value: Any, convert: Any) -> Any:
        if name not in self._done or (self._done[name][0] is not value and self._done[name][0] != value):
            self._done[name] = value, convert(name, value)
        return self._done[name][1]

    def _field(self, name: str, value: Any) -> Any:
        return self._spelling.field("Encounter", name, value)

    def _sheet(self, _: str, sheet: Json) -> Any:
        return self._spelling.whole("Sheet", _figures(sheet))

    def _creature(self, _: str, given: tuple[Json, dict[str, int]]) -> Json:
        old, casters = given
        records = {
            "health": _only(old, _HEALTH),
            "marks": _only(old, _MARKS),
            "watch": old["watch"] | _only(old, ("post", "patrol")),
            "effects": [_effect(effect, casters) for effect in old["effects"]],
        }
        return {name: part for name, part in self._spelling.whole("Creature", old | records).items() if name != "sheet"}

    def _lineup(self, old: Json, creatures: list[Json]) -> Any:
        party = {_key(one["name"]): one["id"] for one in creatures if one["side"] == "party" and not old["example"]}
        members = {key: number for key, number in party.items() if key in self._members}
        own: Json = {"own_options": self._own_options, "has_own_plan": bool(old["plan"])}
        labels = {
            key: [one["label"] for one in old[f"creature/{number}"]["effects"]] for key, number in members.items()
        }
        own["own_effects"] = {key: names for key, names in labels.items() if names}
        return self._spelling.whole("Lineup", {"members": members, "is_closed": True, **own})


def _fields(old: Json, creatures: list[Json]) -> Json:
    in_turns = [one for one in creatures if not one["reserve"] and old["phase"] != "exploring"]
    fight = _only(old, ("phase", "round", "order", "waiting", "acted", "ambush"))
    participants = {str(one["id"]): _only(one, _PARTICIPANT) for one in in_turns}
    return {
        **_only(old, ("name", "rules", "options", "features", "map", "fixtures", "serial", "plan")),
        **_only(old, ("infiltration", "supplied", "pending")),
        "briefing": _only(old, ("example", "notes", "hints")),
        "setting": _only(old, ("light", "quiet", "alarm", "goal", "unsighted")),
        "clock": {"miles": old["miles"]},
        "detection": {"noticed": _noticed(old, creatures)},
        "fight": fight | {"participants": participants, "turn": _turn(old["turn"], old)},
        "prompts": [_prompt(prompt) for prompt in old["prompts"]],
        "knowledge": old["knowledge"] | {"turn": _turn(old["knowledge"]["turn"], old)},
    }


def _noticed(old: Json, creatures: list[Json]) -> Json:
    noticed: Json = {}
    for one in creatures if old["infiltration"] else ():
        for target in sorted(one["watch"]["located"]):
            noticed.setdefault(str(one["id"]), {})[str(target)] = True
    for one in creatures if old["phase"] == "combat" else ():
        for observer in sorted(one["hidden_from"]):
            noticed.setdefault(str(observer), {})[str(one["id"])] = False
    return noticed


def _turn(turn: Json | None, old: Json) -> Json | None:
    if not turn or not turn["path"]:
        return turn
    return turn | {"walked": [{"squares": turn["path"], "fixtures": old["fixtures"], "light": old["light"]}]}


def _prompt(prompt: Json) -> Json:
    if prompt["kind"] != "waive":
        return prompt
    return prompt | {"label": "", "ended_marks": dict.fromkeys(prompt["label"].split(), True)}


def _labels_of(spell: str | None) -> tuple[str, ...]:
    """Concentration used to find its effects by name: `bless` ended `bless` and `blessed`."""
    return (_slug(spell), f"{_slug(spell).removesuffix('e')}ed") if spell else ()


def _effect(effect: Json, casters: dict[str, int]) -> Json:
    caster = casters.get(_slug(effect["label"]))
    return effect if caster is None else effect | {"source": caster, "concentration": True}


def _figures(sheet: Json) -> Json:
    """A whole sheet, or some of its fields. Its size and its Multiattack were only text."""
    size = sheet.get("type", "").casefold().partition(" ")[0]
    actions = {"actions": [_action(action) for action in sheet["actions"]]} if "actions" in sheet else {}
    return sheet | actions | ({"size": size} if size in _SIZES else {})


def _action(action: Json) -> Json:
    is_routine = action["name"] == "Multiattack" and _ROUTINE.fullmatch(action["text"])
    return action | {"makes": action["text"]} if is_routine else action


def _member(spelling: Spelling, old: Json) -> Json:
    """A member's record is flat: its sheet's fields, and its own beside them."""
    member = spelling.whole("Member", old | {"sheet": _figures(old)})
    return {**member.pop("sheet"), **member}


def _change(spelling: Spelling, kind: str, key: str, old: Json | None, new: Json | None) -> list[Any]:
    if kind != "party":
        return [kind, key, old, new]
    if old is None or new is None:
        return [kind, key, old and _member(spelling, old), new and _member(spelling, new)]
    return [kind, key, _some_of_a_member(spelling, old), _some_of_a_member(spelling, new)]


def _some_of_a_member(spelling: Spelling, old: Json) -> Json:
    given = _figures(old).items()
    fields = {name: spelling.field("Member", name, spelling.field("Sheet", name, value)) for name, value in given}
    return fields | {"healed": 0} if "health" in fields else fields


def _only(record: Json, names: tuple[str, ...]) -> Json:
    return {name: record[name] for name in names}


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).translate(str.maketrans(_QUOTES)).casefold().split())


def _slug(label: str) -> str:
    return "-".join(label.casefold().replace("'", "").replace("’", "").replace("_", " ").split())
