"""The ready-made party for 5e, from the standard array and the SRDs' own subclasses. `revised` is the 2024 edition."""

from typing import Any

from ambuscade.content.characters.dnd5e_building import Build
from ambuscade.model.sheet import Sheet

_CLERIC_SPELLS = {
    1: "Sacred Flame, Guidance, Light, Bless, Cure Wounds, Guiding Bolt, Healing Word",
    3: "Silence, Spiritual Weapon, Lesser Restoration",
    5: "Spare the Dying, Spirit Guardians, Revivify, Hold Person, Aid, Dispel Magic",
    10: "Thaumaturgy, Banishment, Death Ward, Guardian of Faith, Flame Strike, Mass Cure Wounds, Shield of Faith",
}
_WIZARD_SPELLS = {
    1: "Fire Bolt, Minor Illusion, Ray of Frost, Mage Armor, Magic Missile, Shield, Sleep",
    3: "Invisibility, Misty Step",
    5: "Mage Hand, Fireball, Counterspell, Web",
    10: "Shocking Grasp, Haste, Scorching Ray, Greater Invisibility, Ice Storm, Cone of Cold, Hold Monster",
}


def character(role: str, level: int, *, revised: bool) -> Sheet:
    makers = {"fighter": _fighter, "rogue": _rogue, "cleric": _cleric, "wizard": _wizard}
    return Sheet.of(makers[role](level, revised))


def _trait(name: str, summary: str, *modifiers: dict[str, Any], uses: str = "") -> dict[str, Any]:
    return {"name": name, "kind": "trait", "gives": {"description": summary, "modifiers": modifiers}, "uses": uses}


def _mastery(name: str, until: str, summary: str, modifier: dict[str, Any]) -> dict[str, Any]:
    """What a hit with a mastered weapon leaves on its target."""
    return {"effects": {"name": name, "until": until, "gives": {"description": summary, "modifiers": [modifier]}}}


_SAP = _mastery(
    "sapped", "source-start", "Disadvantage on its next attack.", {"on": "attack", "disadvantage": True, "once": True}
)
_SLOW = _mastery("hampered", "source-start", "10 ft less speed.", {"on": "speed", "bonus": -10})
_VEX = _mastery(
    "vexed",
    "source-end",
    "Whoever vexed it has advantage on one attack against it.",
    {"on": "attacked", "advantage": True, "when": "other-is-source", "once": True},
)

_FEY_ANCESTRY = _trait(
    "Fey Ancestry",
    "Advantage on saves against charm. Magic cannot put her to sleep.",
    {"on": "save", "against": "charmed", "advantage": True},
)


def _fighter(level: int, revised: bool) -> dict[str, Any]:
    strength, con = {5: (18, 16), 10: (20, 18)}.get(level, (16, 16))
    build = Build(level, {"str": strength, "dex": 13, "con": con, "int": 8, "wis": 12, "cha": 10})
    figures = build.figures(10, ("str", "con"), "athletics intimidation perception survival")
    # Chain mail, splint, then plate, with a shield and the Defense style. The second style is Dueling.
    armor, dueling = {5: 17, 10: 18}.get(level, 16), 2 if level >= 10 else 0
    sap, slow = (_SAP, _SLOW) if revised else ({}, {})
    athlete = 2 if level >= 7 and not revised else 0
    return figures | {
        "name": "Harrek",
        "type": f"Medium humanoid ({'orc' if revised else 'half-orc'}), fighter",
        "ac": armor + 2 + 1,
        "darkvision": 120 if revised else 60,
        "initiative": build.modifier("dex") + athlete,
        "stealth": figures["stealth"] + athlete,
        "features": build.gained(
            (1, "noisy-armor"),
            (1, "second-wind"),
            (1, "relentless"),
            (2, "action-surge"),
            (3, "improved-critical"),
            (3 if revised else None, "initiative-advantage"),
            (5, "extra-attack"),
            (None if revised else 1, "savage-attacks"),
            (9, "indomitable"),
        ),
        "actions": build.gained(
            (1, build.weapon("Longsword", "str", "1d8 slashing", "reach 5 ft", dueling) | sap),
            (1, build.weapon("Javelin", "str", "1d6 piercing", "reach 5 ft or range 30/120 ft", dueling) | slow),
        ),
    }


def _rogue(level: int, revised: bool) -> dict[str, Any]:
    dex, con, wis = {5: (18, 15, 13), 10: (20, 16, 14)}.get(level, (16, 15, 13))
    build = Build(level, {"str": 8, "dex": dex, "con": con, "int": 10, "wis": wis, "cha": 13})
    expert = "stealth perception" + (" deception sleight-of-hand" if level >= 6 else "")
    vex = _VEX if revised else {}
    brave = {"on": "save", "against": "frightened", "advantage": True}
    return build.figures(8, ("dex", "int"), "acrobatics deception insight sleight-of-hand", expert) | {
        "name": "Pim",
        "type": "Small humanoid (halfling), rogue",
        "ac": (12 if level >= 3 else 11) + build.modifier("dex"),
        "speed": 30 if revised else 25,
        "features": build.gained(
            (1, "lucky"),
            (1, "sneak-attack"),
            (2, "cunning-action"),
            (5, "uncanny-dodge"),
            (7, "evasion"),
            (7 if revised else None, "reliable-talent"),
        ),
        "actions": build.gained(
            (1, build.weapon("Shortsword", "dex", "1d6 piercing", "reach 5 ft", tags="finesse") | vex),
            (1, build.weapon("Shortbow", "dex", "1d6 piercing", "range 80/320 ft") | vex),
            (1, build.weapon("Dagger", "dex", "1d4 piercing", "reach 5 ft or range 20/60 ft", tags="finesse")),
            (1, _trait("Brave", "Advantage on saves against fear.", brave)),
            (None if revised else 9, _trait("Supreme Sneak", "Advantage on Stealth at half speed or less.")),
        ),
    }


def _cleric(level: int, revised: bool) -> dict[str, Any]:
    build = Build(level, {"str": 13, "dex": 12, "con": 16, "int": 8, "wis": {5: 18, 10: 20}.get(level, 16), "cha": 10})
    hardy = {"on": "save", "against": "poison, poisoned", "advantage": True}
    strike = {"on": "hit-damage", "when": "weapon", "dice": "1d8", "damage_type": "radiant", "once_a_turn": True}
    channels = 2 if level >= 6 else 1
    turn_undead = {
        "name": "Turn Undead",
        "reach": "30 ft emanation",
        "save": "wis",
        "only": "undead",
        "magical": True,
        "uses": f"{channels + 1}/Day" if revised else f"{channels}/Short Rest",
        "effects": {
            "name": "turned",
            "rounds": "10",
            "ends_on": "damage",
            "gives": {"includes": "frightened, incapacitated"} if revised else {"special": "no-reactions"},
        },
        "summary": "The turned flee for a minute, or until hurt."
        + (" A short rest restores one use." if revised else ""),
    }
    return {
        **build.figures(8, ("wis", "cha"), "insight medicine persuasion religion", more_hp=1),
        **build.casting("wis", _CLERIC_SPELLS),
        "name": "Dagna",
        "type": "Medium humanoid (dwarf), cleric",
        # Scale mail, then half plate, with a shield.
        "ac": (15 if level >= 5 else 14) + build.modifier("dex") + 2,
        "speed": 30 if revised else 25,
        "darkvision": 120 if revised else 60,
        "resistances": ["poison"],
        "features": build.gained((1, "noisy-armor"), (3 if revised else 1, "disciple-of-life")),
        "actions": build.gained(
            (1, build.weapon("Mace", "str", "1d6 bludgeoning", "reach 5 ft")),
            (2, turn_undead),
            (1, _trait("Dwarven Resilience", "Advantage on saves against poison.", hardy)),
            (7 if revised else 8, _trait("Divine Strike", "Once a turn, a weapon hit adds 1d8 radiant.", strike)),
        ),
    }


def _wizard(level: int, revised: bool) -> dict[str, Any]:
    build = Build(level, {"str": 8, "dex": 16, "con": 13, "int": {5: 18, 10: 20}.get(level, 16), "wis": 12, "cha": 10})
    recovered = (level + 1) // 2
    return {
        **build.figures(6, ("int", "wis"), "arcana history insight investigation perception"),
        **build.casting("int", _WIZARD_SPELLS),
        "name": "Ysolde",
        "type": "Medium humanoid (elf), wizard",
        "ac": 10 + build.modifier("dex"),
        "darkvision": 60,
        "actions": build.gained(
            (1, build.weapon("Dagger", "dex", "1d4 piercing", "reach 5 ft or range 20/60 ft", tags="finesse")),
            (1, _FEY_ANCESTRY),
            (
                1,
                _trait(
                    "Arcane Recovery", f"A short rest restores slots whose levels add up to {recovered}.", uses="1/Day"
                ),
            ),
        ),
        "features": build.gained(
            (6 if revised else 2, "sculpt-spells"),
            (3 if revised else 6, "potent-cantrip"),
            (10, "empowered-evocation"),
        ),
    }
