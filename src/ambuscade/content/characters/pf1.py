"""The ready-made party for Pathfinder. This file is Open Game Content.

Each has the scores 15, 14, 13, 12, 10 and 8 before race, and no more gear than its level's wealth buys.
"""

from typing import Any

from ambuscade.content.characters.pf1_building import Armor, Build, trait
from ambuscade.model.sheet import Sheet

_CLERIC_SPELLS = {
    1: "Guidance, Light, Stabilize, Bless, Cure Light Wounds, Shield of Faith, Protection from Evil, Divine Favor",
    3: "Detect Magic, Cure Moderate Wounds, Hold Person, Silence, Spiritual Weapon, Bull's Strength, Remove Paralysis",
    5: "Cure Serious Wounds, Prayer, Searing Light, Dispel Magic, Magic Weapon, Lesser Restoration",
    10: "Cure Critical Wounds, Holy Smite, Death Ward, Divine Power, Flame Strike, Breath of Life, Righteous Might",
}
_WIZARD_SPELLS = {
    1: "Acid Splash, Daze, Light, Mage Armor, Magic Missile, Color Spray, Sleep, Grease, Shield",
    3: "Ghost Sound, Invisibility, Glitterdust, Scorching Ray, Mirror Image, Web",
    5: "Fireball, Haste, Slow, Enlarge Person",
    10: "Dispel Magic, Fly, Black Tentacles, Greater Invisibility, Dimension Door, Cone of Cold, Hold Monster",
}


def character(role: str, level: int) -> Sheet:
    makers = {"fighter": _fighter, "rogue": _rogue, "cleric": _cleric, "wizard": _wizard}
    return Sheet.of(makers[role](level))


def _fighter(level: int) -> dict[str, Any]:
    strength, dex = {5: (18, 13), 10: (22, 14)}.get(level, (17, 13))
    training = (level + 1) // 4
    armor = {
        1: Armor("scale mail, heavy steel shield", 5, 2, 6),
        3: Armor("full plate, heavy steel shield", 9, 2, 8 - training),
        5: Armor("+1 full plate, +1 heavy steel shield", 10, 3, 6 - training),
        10: Armor("+2 full plate, +2 heavy steel shield", 11, 4, 6 - training),
    }[level]
    build = Build(
        level,
        {"str": strength, "dex": dex, "con": 14, "int": 10, "wis": 12, "cha": 8},
        bab=level,
        armor=armor,
        feats={
            1: "Power Attack, Weapon Focus, Cleave",
            3: "Dodge, Iron Will",
            5: "Weapon Specialization, Improved Initiative",
            10: "Vital Strike, Combat Reflexes, Greater Weapon Focus, Improved Critical, Critical Focus",
        },
    )
    blades, bows = max(0, (level - 1) // 4), int(level >= 9)
    sword = build.weapon(
        "Longsword",
        "1d8 slashing",
        "17-20/x2" if build.has("Improved Critical") else "19-20/x2",
        to_hit=1 + build.has("Greater Weapon Focus") + blades,
        more=2 * build.has("Weapon Specialization") + blades,
        is_best=True,
    )
    bow = build.weapon("Longbow", "1d8 piercing", "20/x3", "range 100/1000 ft", to_hit=bows, more=bows)
    figures = build.figures(10, ("con",), "intimidate survival", "perception", "belt of giant strength +4")
    return figures | {
        "name": "Brannoc",
        "type": "Medium humanoid (human), fighter",
        "alignment": "LG",
        "speed": 30 if training >= 2 else 20,
        "features": [*figures["features"], *["bravery"] * (level >= 2)],
        "actions": [sword, bow],
    }


def _rogue(level: int) -> dict[str, Any]:
    dex, wis = {5: (18, 13), 10: (22, 14)}.get(level, (17, 13))
    armor = {
        1: Armor("leather armor", 2),
        3: Armor("masterwork studded leather", 3),
        5: Armor("+1 mithral shirt", 5),
        10: Armor("+3 mithral shirt", 7),
    }[level]
    build = Build(
        level,
        {"str": 10, "dex": dex, "con": 14, "int": 10, "wis": wis, "cha": 10},
        bab=level * 3 // 4,
        armor=armor,
        feats={
            1: "Weapon Finesse",
            3: "Weapon Focus, Improved Initiative",
            5: "Dodge, Point-Blank Shot",
            10: "Precise Shot, Iron Will",
        },
        is_small=True,
        racial={"perception": 2, "acrobatics": 2, "climb": 2, "saves": 1},
    )
    skills = "acrobatics climb deception disable-device escape-artist insight perception stealth"
    figures = build.figures(8, ("dex",), skills, item="belt of incredible dexterity +4")
    dodges = {2: "evasion", 4: "uncanny-dodge", 8: "improved-uncanny-dodge", 10: "improved-evasion"}
    return figures | {
        "name": "Tavi",
        "type": "Small humanoid (halfling), rogue",
        "alignment": "CG",
        "speed": 20,
        "features": [*figures["features"], "sneak-attack", *(one for start, one in dodges.items() if level >= start)],
        "actions": [
            build.weapon(
                "Rapier", "1d4 piercing", "18-20/x2", to_hit=build.has("Weapon Focus"), is_best=True, tags="finesse"
            ),
            build.weapon("Shortbow", "1d4 piercing", "20/x3", "range 60/600 ft"),
            trait("Fearless", "+2 on saves against fear.", {"on": "save", "against": "fear", "bonus": 2}),
        ],
    }


def _cleric(level: int) -> dict[str, Any]:
    wis, cha = {5: (18, 11), 10: (22, 12)}.get(level, (17, 11))
    armor = {
        1: Armor("scale mail, light steel shield", 5, 1, 5),
        3: Armor("masterwork breastplate, light steel shield", 6, 1, 4),
        5: Armor("+1 breastplate, +1 light steel shield", 7, 2, 3),
        10: Armor("+3 breastplate, +2 light steel shield", 9, 3, 3),
    }[level]
    build = Build(
        level,
        {"str": 14, "dex": 10, "con": 14, "int": 8, "wis": wis, "cha": cha},
        bab=level * 3 // 4,
        armor=armor,
        feats={1: "Combat Casting", 3: "Improved Initiative", 5: "Toughness", 10: "Spell Penetration, Weapon Focus"},
    )
    figures = build.figures(8, ("con", "wis"), "", "perception", "headband of inspired wisdom +4")
    hardy = {"on": "save", "bonus": 2, "type": "racial"}
    return {
        **figures,
        **build.casting("wis", _CLERIC_SPELLS, domain_slots=1),
        "name": "Hildra",
        "type": "Medium humanoid (dwarf), cleric",
        "alignment": "LG",
        "speed": 20,
        "darkvision": 60,
        "cmd_against": dict.fromkeys(("bull-rush", "trip"), figures["cmd"] + 4),
        "features": [*figures["features"], "channel-energy"],
        "actions": [
            build.weapon("Warhammer", "1d8 bludgeoning", "20/x3", to_hit=build.has("Weapon Focus"), is_best=True),
            build.weapon("Light Crossbow", "1d8 piercing", "19-20/x2", "range 80/800 ft", reloads=True),
            trait(
                "Hardy",
                "+2 on saves against poison and spells.",
                hardy | {"against": "poison"},
                hardy | {"when": "spell"},
            ),
            trait(
                "Old Grudges",
                "+4 dodge on AC against giants, and +1 on attacks against orcs and goblinoids.",
                {"on": "ac", "against": "giant", "bonus": 4, "type": "dodge"},
                {"on": "attack", "against": "orc, goblinoid", "bonus": 1, "type": "racial"},
            ),
            trait("Domains", "Good and War. Their spells are on her list, and their powers are left to the GM."),
        ],
    }


def _wizard(level: int) -> dict[str, Any]:
    intelligence, dex = {5: (18, 15), 10: (22, 16)}.get(level, (17, 15))
    build = Build(
        level,
        {"str": 8, "dex": dex, "con": 12, "int": intelligence, "wis": 12, "cha": 10},
        bab=level // 2,
        feats={
            1: "Scribe Scroll, Improved Initiative",
            3: "Combat Casting",
            5: "Toughness, Craft Wand",
            10: "Spell Penetration, Greater Spell Penetration, Craft Wondrous Item",
        },
        racial={"perception": 2},
    )
    figures = build.figures(
        6,
        ("wis",),
        "knowledge-arcana knowledge-planes spellcraft",
        "perception stealth",
        "headband of vast intelligence +4",
    )
    return {
        **figures,
        **build.casting("int", _WIZARD_SPELLS),
        "name": "Elowen",
        "type": "Medium humanoid (elf), wizard",
        "alignment": "NG",
        "condition_immunities": ["sleep"],
        "features": [*figures["features"], "low-light-vision"],
        "actions": [
            build.weapon("Dagger", "1d4 piercing", "19-20/x2"),
            build.weapon("Light Crossbow", "1d8 piercing", "19-20/x2", "range 80/800 ft", reloads=True),
            trait(
                "Elven Magic",
                "+2 on saves against enchantments, and +2 to get past spell resistance.",
                {"on": "save", "against": "enchantment", "bonus": 2, "type": "racial"},
                {"on": "caster-level", "when": "spell", "bonus": 2, "type": "racial"},
            ),
        ],
    }
