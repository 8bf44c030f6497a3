"""Pathfinder's conditions, and the effects of the actions that anyone can take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from ambuscade.model.abilities import ABILITY_NAMES, Ability
from ambuscade.model.cache import cached
from ambuscade.model.damage import DamagePart
from ambuscade.model.features import Feature
from ambuscade.rules.effects.traits import feature

_STILL = {"on": "speed", "times": 0}
_HALF_SPEED = {"on": "speed", "times": 0.5}
_OPEN = {"on": "ac", "bonus": -2}
_FEAR = {"on": "attack, save, check", "bonus": -2, "type": "fear"}
_HELD = (
    {"on": "score", "abilities": "dex", "bonus": -4, "type": "grapple"},
    {"on": "attack", "bonus": -2, "type": "grapple", "unless": "grapple"},
)
_DENIED = ("denied-dexterity",)


def _weary(penalty: int) -> dict[str, Any]:
    return {"on": "score", "abilities": "str, dex", "bonus": -penalty, "type": "fatigue"}


def raging(bonus: int) -> Feature:
    return feature(
        f"+{bonus} Strength and Constitution, +{bonus // 2} on Will saves, -2 AC. It casts no spells.",
        {"on": "score", "abilities": "str, con", "bonus": bonus, "type": "morale"},
        {"on": "save", "abilities": "wis", "bonus": bonus // 2, "type": "morale"},
        _OPEN,
        special=("no-spells",),
    )


def inspired(bonus: int) -> Feature:
    return feature(
        f"+{bonus} on attacks, on weapon damage, and on saves against charm and fear.",
        {"on": "attack", "bonus": bonus, "type": "competence"},
        {"on": "hit-damage", "bonus": bonus, "type": "competence", "when": "weapon"},
        {"on": "save", "bonus": bonus, "type": "morale", "against": "charm, fear"},
    )


def power_attacking(steps: int) -> Feature:
    damage = {"on": "hit-damage", "when": "weapon, melee", "unless": "touch"}
    return feature(
        f"-{steps} on melee attacks, for +{2 * steps} damage: +{3 * steps} two-handed, +{steps} off-hand or secondary.",
        {"on": "attack", "bonus": -steps, "when": "melee"},
        damage | {"bonus": 3 * steps, "when": "weapon, melee, two-handed"},
        damage | {"bonus": steps, "when": "weapon, melee, off-hand"},
        damage | {"bonus": 2 * steps, "unless": "touch, two-handed, off-hand"},
    )


CONDITIONS: dict[str, Feature] = {
    "bleed": feature("Takes damage as each of its turns starts, until it is healed."),
    "blinded": feature(
        "-2 AC, and no Dexterity bonus to it; 50% of its attacks miss; -4 on Perception and Stealth.",
        _OPEN,
        {"on": "stealth, perception", "bonus": -4},
        special=_DENIED,
    ),
    "burning": feature("Takes fire damage as each of its turns starts."),
    "charmed": feature("Takes its charmer for a friend."),
    "concealed": feature("20% of attacks on it miss.", {"on": "attacked", "miss_chance": 20}),
    "confused": feature("What it does in each turn is rolled for.", special=("no-reactions",)),
    "cowering": feature(
        "Cannot act; -2 AC, and no Dexterity bonus to it.", _OPEN, hinders="incapacitated", special=_DENIED
    ),
    "dazed": feature("Cannot act.", hinders="incapacitated"),
    "dazzled": feature(
        "-1 on attacks, and on Perception by sight.",
        {"on": "attack", "bonus": -1},
        {"on": "perception", "bonus": -1, "when": "by-sight"},
    ),
    "deafened": feature(
        "Hears nothing; -4 on initiative and Perception; 20% of its spells with words fail.",
        {"on": "initiative, perception", "bonus": -4},
    ),
    "entangled": feature(
        "Half speed, and no charge; -2 on attacks; -4 Dexterity; a concentration check to cast.",
        _HALF_SPEED,
        {"on": "attack", "bonus": -2},
        {"on": "score", "abilities": "dex", "bonus": -4},
        special=("no-charging",),
    ),
    "exhausted": feature(
        "-6 Strength and Dexterity; half speed, and no charge.", _weary(6), _HALF_SPEED, special=("no-charging",)
    ),
    "fascinated": feature(
        "Does nothing but watch; -4 on Perception.", {"on": "perception", "bonus": -4}, hinders="incapacitated"
    ),
    "fatigued": feature("-2 Strength and Dexterity, and no charge.", _weary(2), special=("no-charging",)),
    "flanked": feature("Counts as flanked by every melee attacker. It is for a fight without a map."),
    "frightened": feature("Flees if it can; -2 on attacks, saves and checks.", _FEAR),
    "grappled": feature(
        "Cannot move; -4 Dexterity; -2 on attacks; no attacks of opportunity; a concentration check to cast.",
        *_HELD,
        hinders="immobile",
        special=("no-reactions",),
    ),
    "grappling": feature(
        "Holds another, and has the same penalties. It lets go unless it grapples again in each turn.",
        *_HELD,
        special=("no-reactions",),
    ),
    "helpless": feature(
        "Cannot act; Dexterity 0; -4 AC in melee; open to a sneak attack and a coup de grace.",
        _STILL,
        {"on": "score", "abilities": "dex", "times": 0},
        {"on": "ac", "bonus": -4, "type": "position", "when": "melee"},
        hinders="incapacitated",
        special=(*_DENIED, "helpless"),
    ),
    "incapacitated": feature("Cannot act.", hinders="incapacitated"),
    "incorporeal": feature(
        "Only magic harms it, and for half unless that is force or ghost touch.",
        special=("incorporeal", "ignores-difficult-ground"),
        condition_immunities=("grapple", "trip", "bull-rush", "overrun", "grappled", "prone", "entangled"),
    ),
    "invisible": feature(
        "+20 on Stealth; +2 on attacks, against flat-footed AC; 50% of attacks on it miss.",
        {"on": "stealth", "bonus": 20},
    ),
    "nauseated": feature(
        "Has a single move action: it cannot attack or cast.", hinders="move-only", special=("no-reactions",)
    ),
    "off-guard": feature("Has no Dexterity bonus to AC, as after a feint or while it climbs.", special=_DENIED),
    "panicked": feature(
        "Drops what it holds and flees, and cannot attack; -2 on saves and checks.", _FEAR, special=("no-reactions",)
    ),
    "paralyzed": feature(
        "Helpless, with Strength and Dexterity 0.",
        {"on": "score", "abilities": "str", "times": 0},
        hinders="incapacitated",
        includes=("helpless",),
    ),
    "petrified": feature("Turned to stone, and helpless.", hinders="incapacitated", includes=("helpless",)),
    "pinned": feature(
        "Can only try to escape; -4 AC, and no Dexterity bonus to it.",
        *_HELD,
        {"on": "ac", "bonus": -4},
        hinders="immobile",
        special=(*_DENIED, "no-reactions"),
    ),
    "poisoned": feature("Takes the poison's harm with each failed save, until it is cured or has run its course."),
    "prone": feature(
        "-4 on its melee attacks; -4 AC in melee, and +4 against ranged attacks.",
        {"on": "attack", "bonus": -4, "when": "melee"},
        {"on": "ac", "bonus": -4, "type": "position", "when": "melee"},
        {"on": "ac", "bonus": 4, "type": "position", "when": "ranged"},
    ),
    "shaken": feature("-2 on attacks, saves and checks.", _FEAR),
    "sickened": feature(
        "-2 on attacks, weapon damage, saves and checks.",
        {"on": "attack, save, check", "bonus": -2},
        {"on": "hit-damage", "bonus": -2, "when": "weapon"},
    ),
    "staggered": feature("Has a single standard or move action.", hinders="one-action"),
    "stunned": feature(
        "Cannot act; -2 AC, and no Dexterity bonus to it; maneuvers against it have +4.",
        _OPEN,
        {"on": "cmd", "bonus": -4},
        hinders="incapacitated",
        special=_DENIED,
    ),
    "unconscious": feature(
        "Lies helpless, and notices nothing.", hinders="incapacitated", includes=("helpless", "prone")
    ),
    "dodging": feature(
        "Total defense: +4 AC, and no attacks of opportunity.",
        {"on": "ac", "bonus": 4, "type": "dodge"},
        special=("no-reactions",),
    ),
    "disengaged": feature("Withdraws: leaving the square that it starts on provokes nobody.", special=("withdraws",)),
    "running": feature("Has no Dexterity bonus to AC.", special=_DENIED),
    "helped": feature("+2 on its next attack or check.", {"on": "attack, check", "bonus": 2, "once": True}),
    "guidance": feature(
        "+1 on the next attack, save or check.",
        {"on": "attack, save, check", "bonus": 1, "type": "competence", "once": True},
    ),
    "power-attack": power_attacking(1),
    "inspire-courage": inspired(1),
    "rage": raging(4),
    "raging": raging(4),
}
ONGOING = {"bleed": DamagePart("1"), "burning": DamagePart("1d6", "fire")}
MOST_LEVELS = 100


def _score_loss(kind: str, ability: Ability, points: int) -> Feature:
    """Drain lowers the score itself. Damage and penalties count only in whole twos."""
    lost = points if kind == "drain" else points - points % 2
    return feature(
        f"{points} points of {ABILITY_NAMES[ability]} {kind}.", {"on": "score", "abilities": ability, "bonus": -lost}
    )


def _negative_levels(levels: int) -> Feature:
    return feature(
        f"-{levels} on attacks, saves, checks, CMD and caster level, and {5 * levels} hit points fewer.",
        {"on": "attack, save, check, cmd, caster-level", "bonus": -levels},
        {"on": "max-hp", "bonus": -5 * levels},
    )


@dataclass(frozen=True)
class _Levels(Sequence[Feature]):
    """Each is made when it is first wanted, since there are some two thousand."""

    make: Callable[..., Feature]
    arguments: tuple[str, ...] = ()

    def __len__(self) -> int:
        return MOST_LEVELS

    @overload
    def __getitem__(self, index: int) -> Feature: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Feature]: ...
    def __getitem__(self, index: int | slice) -> Feature | Sequence[Feature]:
        levels = range(1, MOST_LEVELS + 1)
        return [_level(self, one) for one in levels[index]] if isinstance(index, slice) else _level(self, levels[index])


@cached(512, by="value")
def _level(levels: _Levels, level: int) -> Feature:
    return levels.make(*levels.arguments, level)


LEVELS: dict[str, Sequence[Feature]] = {
    f"{name.casefold()}-{kind}": _Levels(_score_loss, (kind, ability))
    for ability, name in ABILITY_NAMES.items()
    for kind in ("damage", "drain", "penalty")
} | {"negative-levels": _Levels(_negative_levels)}
