"""The actions that class features and feats bring, with the amounts for a level or a base attack bonus."""

from collections.abc import Callable, Iterator
from typing import Any

from ambuscade.model.action import Action
from ambuscade.model.features import Feature
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import slug
from ambuscade.rules.effects.traits import feature
from ambuscade.rulesets.pf1.armour import modifier_of
from ambuscade.rulesets.pf1.conditions import inspired, power_attacking, raging

Fields = dict[str, Any]
RAGING, PERFORMING = "raging", "performing"
"""Each spends one of its action's uses in every round."""


def class_actions(sheet: Sheet) -> Iterator[Action]:
    for key in dict.fromkeys((*sheet.features, *(slug(one.name) for one in sheet.actions if one.is_bare))):
        for fields in _MAKERS[key](sheet, sheet.level or sheet.hit_dice_count) if key in _MAKERS else ():
            yield Action.model_validate({"name": key.replace("-", " ").title(), **fields})


def stance(label: str, gives: Feature) -> Fields:
    """What is chosen before attacking, and lasts until its next turn."""
    effect = {"name": label, "on_self": True, "until": "source-start", "gives": gives}
    return {"kind": "free", "reach": "self", "effects": effect, "tags": "stance"}


def _steps(sheet: Sheet) -> int:
    return 1 + max(0, sheet.bab or 0) // 4


def _power_attack(sheet: Sheet, level: int) -> Iterator[Fields]:
    yield stance("power attack", power_attacking(_steps(sheet)))


def _deadly_aim(sheet: Sheet, level: int) -> Iterator[Fields]:
    steps = _steps(sheet)
    gives = feature(
        f"-{steps} on ranged attacks, for +{2 * steps} damage.",
        {"on": "attack", "bonus": -steps, "when": "ranged"},
        {"on": "hit-damage", "bonus": 2 * steps, "when": "weapon, ranged", "unless": "touch"},
    )
    yield stance("deadly aim", gives)


def _combat_expertise(sheet: Sheet, level: int) -> Iterator[Fields]:
    steps = _steps(sheet)
    gives = feature(
        f"-{steps} on melee attacks, for +{steps} AC.",
        {"on": "attack", "bonus": -steps, "when": "melee"},
        {"on": "ac", "bonus": steps, "type": "dodge"},
    )
    yield stance("combat expertise", gives)


def _sneak_attack(sheet: Sheet, level: int) -> Iterator[Fields]:
    yield {"kind": "trait", "damage": f"{(level + 1) // 2}d6"}


def _bravery(sheet: Sheet, level: int) -> Iterator[Fields]:
    bonus = max(1, (level + 2) // 4)
    gives = feature(f"+{bonus} on Will saves against fear.", {"on": "save", "against": "fear", "bonus": bonus})
    yield {"kind": "trait", "gives": gives}


def _rounds_a_day(level: int, score: int) -> str:
    return f"{max(1, 2 + 2 * level + modifier_of(score))}/Day"


def _rage(sheet: Sheet, level: int) -> Iterator[Fields]:
    gives = raging(4 + 2 * (level >= 11) + 2 * (level >= 20))
    effect = {"name": RAGING, "on_self": True, "gives": gives, "ends_on": "source-down"}
    yield {"kind": "free", "reach": "self", "uses": _rounds_a_day(level, sheet.con), "effects": effect}


def _inspire_courage(sheet: Sheet, level: int) -> Iterator[Fields]:
    courage = {"name": "inspire courage", "gives": inspired(1 + (level + 1) // 6)}
    song = feature("Spends a round of its performance as each of its turns starts.")
    yield {
        "kind": "bonus" if level >= 13 else "move" if level >= 7 else "action",
        "reach": "120 ft emanation",
        "affects": "allies",
        "tags": "mind-affecting",
        "uses": _rounds_a_day(level, sheet.charisma),
        "effects": [
            courage,
            courage | {"on_self": True},
            {"name": PERFORMING, "on_self": True, "gives": song, "ends_on": "source-down"},
        ],
    }


def _channel_energy(sheet: Sheet, level: int) -> Iterator[Fields]:
    """Positive energy, or negative for one that is evil."""
    dice, charisma, is_evil = f"{(level + 1) // 2}d6", modifier_of(sheet.charisma), "evil" in sheet.alignments
    burst: Fields = {"magical": True, "tags": "channel"}
    undead: Fields = {"only": "undead"}
    living: Fields = {"spares": "undead, construct"}
    harms = burst | {"save": "wis", "dc": 10 + level // 2 + charisma, "reach": "30 ft emanation"}
    yield (
        burst
        | (undead if is_evil else living)
        | {"reach": "30 ft sphere", "heal": dice, "uses": f"{max(1, 3 + charisma)}/Day"}
    )
    yield (
        harms
        | (living if is_evil else undead)
        | {
            "name": "Channel to Harm",
            "damage": f"{dice} {'negative' if is_evil else 'positive'}",
            "shares": "Channel Energy",
        }
    )


def _lay_on_hands(sheet: Sheet, level: int) -> Iterator[Fields]:
    heals = {"heal": f"{max(1, level // 2)}d6", "magical": True}
    yield heals | {
        "name": "Lay on Hands",
        "reach": "touch",
        "uses": f"{max(1, level // 2 + modifier_of(sheet.charisma))}/Day",
    }
    yield heals | {"name": "Lay Hands on Self", "kind": "bonus", "reach": "self", "shares": "Lay on Hands"}


def _smite_evil(sheet: Sheet, level: int) -> Iterator[Fields]:
    charisma, marked = max(0, modifier_of(sheet.charisma)), {"when": "target-marked", "against": "evil"}
    gives = feature(
        f"Against the one that it smites, if that is evil: +{charisma} on attacks and AC, and +{level} damage.",
        marked | {"on": "attack", "bonus": charisma},
        marked | {"on": "hit-damage", "bonus": level},
        {"on": "ac", "bonus": charisma, "type": "deflection", "against": "evil", "when": "other-is-marked"},
    )
    yield {
        "kind": "bonus",
        "reach": "range 120 ft",
        "targets": 1,
        "affects": "foes",
        "uses": f"{1 + (level - 1) // 3}/Day",
        "effects": [
            {"name": "smite evil", "on_self": True, "gives": gives},
            {"name": "smite evil", "gives": Feature()},
        ],
        "summary": "It gets past damage reduction. The first bonus is doubled on a fiend, a dragon or the undead.",
    }


_MAKERS: dict[str, Callable[[Sheet, int], Iterator[Fields]]] = {
    "power-attack": _power_attack,
    "deadly-aim": _deadly_aim,
    "combat-expertise": _combat_expertise,
    "sneak-attack": _sneak_attack,
    "bravery": _bravery,
    "rage": _rage,
    "inspire-courage": _inspire_courage,
    "channel-energy": _channel_energy,
    "lay-on-hands": _lay_on_hands,
    "smite-evil": _smite_evil,
}
