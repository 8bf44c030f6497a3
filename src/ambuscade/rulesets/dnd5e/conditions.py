"""5e's conditions and common effects. What being blinded or invisible does to an attack is in `attacks`."""

from ambuscade.model.features import Feature
from ambuscade.model.rolls import ABILITY_CHECKS
from ambuscade.rules.effects.traits import feature

_STILL = {"on": "speed", "times": 0}
_EASY_TO_HIT = {"on": "attacked", "advantage": True}
_HELPLESS = {"on": "save", "abilities": "str, dex", "fails": True}
_CRITICAL_UP_CLOSE = {"on": "attacked", "critical": True, "when": "within-5-ft"}
_SLOW_OFF_THE_MARK = {"on": "initiative", "disadvantage": True}
_D20_TESTS = "check, save, attack"


def raging(bonus: int) -> Feature:
    return feature(
        f"Resists weapon damage; +{bonus} on Strength hits; advantage on Strength checks and saves; casts no spells.",
        {"on": "hit-damage", "bonus": bonus, "when": "weapon, melee", "abilities": "str"},
        {"on": "check, save", "abilities": "str", "advantage": True},
        resistances=("bludgeoning", "piercing", "slashing"),
        special=("no-spells",),
    )


CONDITIONS_2014: dict[str, Feature] = {
    "blinded": feature("Has no line of sight. Its attacks have disadvantage, and those on it advantage."),
    "charmed": feature("Does not attack its charmer."),
    "deafened": feature("Hears nothing."),
    "exhaustion": feature(
        "Each level adds to the last: disadvantage on checks, half speed, disadvantage on attacks and saves, "
        "half its hit point maximum, no speed, and death."
    ),
    "frightened": feature(
        "Disadvantage on checks and attacks while the source is in sight, and goes no nearer to it.",
        {"on": "check, attack", "disadvantage": True, "when": "sees-source"},
    ),
    "grappled": feature("Cannot move, until it escapes or its grappler is incapacitated.", hinders="immobile"),
    "incapacitated": feature("Cannot act or react.", hinders="incapacitated"),
    "invisible": feature("Is never in plain view. Its attacks have advantage, and those on it disadvantage."),
    "paralyzed": feature(
        "Cannot act or move, and fails Strength and Dexterity saves. Attacks on it have advantage, "
        "and a hit from within 5 ft is critical.",
        *(_STILL, _EASY_TO_HIT, _HELPLESS, _CRITICAL_UP_CLOSE),
        includes=("incapacitated",),
    ),
    "petrified": feature(
        "Cannot act or move, fails Strength and Dexterity saves, and resists all damage. Attacks on it have advantage.",
        *(_STILL, _EASY_TO_HIT, _HELPLESS),
        includes=("incapacitated",),
        resistances=("all",),
        immunities=("poison",),
        condition_immunities=("poisoned",),
    ),
    "poisoned": feature("Disadvantage on checks and attacks.", {"on": "check, attack", "disadvantage": True}),
    "prone": feature(
        "Its attacks have disadvantage. Those on it have advantage from within 5 ft, and otherwise disadvantage.",
        {"on": "attack", "disadvantage": True},
        _EASY_TO_HIT | {"when": "within-5-ft"},
        {"on": "attacked", "disadvantage": True, "unless": "within-5-ft"},
    ),
    "restrained": feature(
        "Cannot move, and has disadvantage on attacks and Dexterity saves. Attacks on it have advantage.",
        {"on": "attack", "disadvantage": True},
        {"on": "save", "abilities": "dex", "disadvantage": True},
        _EASY_TO_HIT,
        hinders="immobile",
    ),
    "stunned": feature(
        "Cannot act or move, and fails Strength and Dexterity saves. Attacks on it have advantage.",
        *(_STILL, _EASY_TO_HIT, _HELPLESS),
        includes=("incapacitated",),
    ),
    "unconscious": feature(
        "Lies prone, notices nothing, and fails Strength and Dexterity saves. Attacks on it have advantage, "
        "and a hit from within 5 ft is critical.",
        *(_STILL, _EASY_TO_HIT, _HELPLESS, _CRITICAL_UP_CLOSE),
        includes=("incapacitated", "prone"),
    ),
    "blessed": feature("+1d4 on attacks and saves.", {"on": "attack, save", "dice": "1d4"}),
    "dodging": feature(
        "Attacks that it sees coming have disadvantage, and it has advantage on Dexterity saves.",
        {"on": "attacked", "disadvantage": True, "when": "sees-other", "unless": "incapacitated, immobile"},
        {"on": "save", "abilities": "dex", "advantage": True, "unless": "incapacitated, immobile"},
    ),
    "helped": feature(
        "Advantage on its next attack or check.", {"on": "attack, check", "advantage": True, "once": True}
    ),
    "rage": raging(2),
    "raging": raging(2),
}

EXHAUSTION_2014 = tuple(
    feature(
        f"Exhaustion, level {level}.",
        *(
            {"on": "check", "disadvantage": True},
            {"on": "speed", "times": 0.5},
            {"on": "attack, save", "disadvantage": True},
            {"on": "max-hp", "times": 0.5},
            _STILL,
        )[:level],
        special=("dies",) * (level == 6),
    )
    for level in range(1, 7)
)

CONDITIONS_2024: dict[str, Feature] = CONDITIONS_2014 | {
    "exhaustion": feature("For each level, -2 on every d20 and -5 ft of speed. The sixth is death."),
    "grappled": feature(
        "Cannot move, and has disadvantage on attacks against anyone but its grappler.",
        {"on": "attack", "disadvantage": True, "unless": "other-is-source"},
        hinders="immobile",
    ),
    "incapacitated": feature(
        "Cannot act or react. Disadvantage on initiative.", _SLOW_OFF_THE_MARK, hinders="incapacitated"
    ),
    "invisible": feature(
        "Is never in plain view. It has advantage on initiative and attacks, and those on it have disadvantage.",
        {"on": "initiative", "advantage": True},
    ),
    "petrified": CONDITIONS_2014["petrified"].model_copy(update={"immunities": ()}),
    "stunned": feature(
        "Cannot act, and fails Strength and Dexterity saves. Attacks on it have advantage.",
        *(_EASY_TO_HIT, _HELPLESS),
        includes=("incapacitated",),
    ),
    "guidance": Feature(description="+1d4 on checks, while it lasts.", checks=ABILITY_CHECKS, die=4),
}

EXHAUSTION_2024 = tuple(
    feature(
        f"Exhaustion, level {level}.",
        {"on": _D20_TESTS, "bonus": -2 * level},
        {"on": "speed", "bonus": -5 * level},
        special=("dies",) * (level == 6),
    )
    for level in range(1, 7)
)
