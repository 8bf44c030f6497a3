"""What a spell's clauses leave behind them: effects, a zone, and summoned creatures."""

from collections import defaultdict
from typing import Any, get_args

from ambuscade.content.spells.clauses import Clauses, area_in
from ambuscade.model import limits
from ambuscade.model.abilities import ABILITY_NAMES
from ambuscade.model.damage import ALL, DAMAGE_TYPES
from ambuscade.model.effects import Effect, Ending, Summons, ZoneEffect
from ambuscade.model.features import Feature, Special
from ambuscade.model.modifiers import Modifier
from ambuscade.model.setting import ROUNDS_IN
from ambuscade.model.words import slug

_SENSES = ("darkvision", "truesight", "fly", "sr")
_SKILLS = ("check", "stealth", "perception", "insight", "deception", "performance")

Rounds = int | str | None
"""A number, dice, or no end."""


def rounds_in(duration: str) -> int | None:
    """None for a duration that is not a time, such as `until dispelled`, or is too long to count."""
    number, _, unit = duration.partition(" ")
    rounds = int(number) * ROUNDS_IN[unit.removesuffix("s")] if number.isdecimal() else 0
    return rounds if 0 < rounds <= limits.NUMBER else None


def effects_of(name: str, clauses: Clauses, rounds: Rounds, on_self: bool, note: str) -> tuple[Effect, ...]:
    if clauses.keys().isdisjoint(("gives", "with", "marks", "burns", "mends", "images")):
        return ()
    if clauses.get("gives") == "prone":
        return (Effect(name="prone"),)
    images, _, manner = clauses.get("images", "").partition(" ")
    effect = Effect.model_validate(
        {
            **_meaning(name, clauses, note),
            **_ending(clauses, rounds),
            "on_self": on_self,
            "damage": clauses.get("burns", ""),
            "heal": clauses.get("mends", ""),
            "temp_hp": "1" * ("bolsters" in clauses),
            "retorts": clauses.get("retorts", ""),
            "leaves": clauses.get("leaves"),
            "level": images,
            "images": manner or None,
            "ticks_at": clauses.get("burns-at", "start"),
        }
    )
    if "quarry" in clauses:
        dice, _, kind = clauses["quarry"].partition(" ")
        when = "target-marked" if kind else "target-marked, weapon"
        adds = Modifier.model_validate({"on": "hit-damage", "when": when, "dice": dice, "damage_type": kind})
        return effect, effect.model_copy(
            update={"on_self": True, "gives": Feature(description=note, modifiers=(adds,))}
        )
    if "caster-too" in clauses or ("emanation" in clauses and clauses.get("affects") == "allies"):
        # An emanation spares its source, and a caster is in its own aura.
        return effect, effect.model_copy(update={"on_self": True})
    return (effect,)


def _meaning(name: str, clauses: Clauses, note: str) -> dict[str, Any]:
    """One condition goes by its own name, and anything more by the spell's."""
    conditions = clauses.get("gives", "").split()
    if len(conditions) == 1 and "with" not in clauses:
        return {"name": conditions[0]}
    note = note.removeprefix("Failure: ")
    lists: dict[str, list[Any]] = defaultdict(list)
    for phrase in filter(None, clauses.get("with", "").split(", ")):
        for field, value in _given(phrase):
            lists[field].append(value | {"once": "once" in clauses} if field == "modifiers" else value)
    gives: dict[str, Any] = {"description": note[:1].upper() + note[1:], "includes": conditions, **lists}
    gives |= dict(zip(("bright", "dim"), clauses.get("sheds", "").split(), strict=False))
    return {"name": slug(name), "gives": gives | ({"dr": lists["dr"][0]} if "dr" in lists else {})}


def _given(phrase: str) -> list[tuple[str, Any]]:
    """A feature's fields, and what to add to them: `resist fire`, `immune charmed`, `no-reactions`, or modifiers."""
    word, _, rest = phrase.partition(" ")
    if word in ("resist", "dr"):
        return [("resistances" if word == "resist" else word, rest)]
    if word == "immune":
        return [("immunities" if rest in (*DAMAGE_TYPES, ALL) else "condition_immunities", rest)]
    if word == "unsurprised":
        return [("immune", "surprise")]
    if word in get_args(Special):
        return [("special", word)]
    return [("modifiers", _modifier(f"{figure} {rest}")) for figure in word.split("/")]


def _modifier(phrase: str) -> dict[str, Any]:
    """Reads `ac +2`, `ac base 13`, `speed x2`, `damage +1d4 radiant if weapon`, `advantage save against poison`.

    Pathfinder's have types: `attack +1 morale`, `str +4 enhancement`. `miss 20` is a miss chance, and
    `speed +30 enhancement doubling` at most doubles the speed.
    """
    phrase, _, against = phrase.partition(" against ")
    phrase, _, when = phrase.partition(" if ")
    match phrase.split():
        case [("advantage" | "disadvantage") as edge, figure]:
            does: dict[str, Any] = {edge: True}
        case ["miss", chance]:
            figure, does = "attacked", {"miss_chance": chance}
        case [figure, "base", amount]:
            does = {"base": amount}
        case [figure, "least", amount]:
            does = {"at_least": amount}
        case [figure, amount] if figure in _SENSES:
            does = {"at_least": amount}
        case [figure, amount] if amount.startswith("x"):
            does = {"times": amount[1:]}
        case [figure, amount, kind, "doubling"]:
            does = {"bonus": amount, "type": kind, "doubles_at_most": True}
        case [figure, amount, *words]:
            kind = "".join(words)
            does = {"dice" if "d" in amount else "bonus": amount.lstrip("+")}
            does |= {"damage_type" if kind in DAMAGE_TYPES else "type": kind}
        case _:
            raise ValueError(f"`{phrase}` is not a modifier")
    ability = ""
    if figure.endswith(("-save", "-check")):
        ability, figure = figure.split("-")
    elif figure in ABILITY_NAMES:
        ability, figure = figure, "score"
    figures = {"damage": "hit-damage", "skills": _SKILLS, "check": "check" if ability else (*_SKILLS, "initiative")}
    return {"on": figures.get(figure, figure), "abilities": ability, "when": when, "against": against.split(), **does}


def _ending(clauses: Clauses, rounds: Rounds) -> dict[str, Any]:
    ends = clauses.get("ends", "").split()
    edge, _, whose = clauses.get("until", "").partition(" ")
    later_save = clauses.get("later save", "").partition(" ")[0]
    return {
        "rounds": "" if edge or rounds is None else str(rounds),
        "until": f"{whose or 'source'}-{edge}" if edge else None,
        "repeat_save": clauses.get("burns-at", "start" if "burns" in clauses else "end") if "save" in ends else None,
        "save": later_save if later_save and "save" in ends else None,
        "save_on_damage": "save-when-hurt" in ends,
        "ends_on": [word for word in ends if word in get_args(Ending)],
        "cure": clauses.get("cure", 0),
        "worsens_to": clauses.get("worsens"),
        "escape_dc": 0 if "escape" in clauses else None,
    }


def zone_of(clauses: Clauses, rounds: Rounds) -> ZoneEffect | None:
    area = area_in(clauses)
    if "zone" not in clauses or not area:
        return None
    kinds = clauses["zone"].split()
    sheds_farther = "light" in kinds and area.shape == "sphere"
    return ZoneEffect.model_validate(
        {
            **{kind: kind in kinds for kind in ("darkness", "gloom", "silence", "difficult")},
            "rounds": rounds if isinstance(rounds, int) else None,
            "obscures": "heavily" if "fog" in kinds else "lightly" if "haze" in kinds else None,
            "bright": area.size if "light" in kinds else 0,
            "dim": area.size * 2 if sheds_farther else area.size if {"light", "dim"} & {*kinds} else 0,
            "follows": "source" if area.shape == "emanation" else "target" if "carried" in clauses else None,
            "strikes": clauses.get("strikes", "").split(),
            "strikes_at_once": "waits" not in clauses,
        }
    )


def summons_of(clauses: Clauses, rounds: Rounds) -> Summons | None:
    if "summon" not in clauses:
        return None
    count, _, rest = clauses["summon"].partition(" ")
    count, creatures = (count, rest) if count[0].isdecimal() else ("1", clauses["summon"])
    return Summons.model_validate(
        {"creatures": creatures, "count": count, "rounds": rounds, "own_initiative": "own-initiative" in clauses}
    )
