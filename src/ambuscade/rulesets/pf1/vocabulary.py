"""Pathfinder's own words, and the order of its stat block."""

from ambuscade.model.abilities import Ability
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.rules.layout import Box, Entry, Part, Rows
from ambuscade.rules.ruleset import Vocabulary

_SAVES: dict[Ability, str] = {"con": "Fort", "dex": "Ref", "wis": "Will"}
_SENSES = ("low-light-vision", "scent", "all-around-vision", "see-in-darkness", "see-invisibility")
_DEFENSIVE = (
    *("amorphous", "evasion", "improved-evasion", "uncanny-dodge", "improved-uncanny-dodge"),
    *("ferocity", "freedom-of-movement", "natural-invisibility"),
)
_WEAKNESSES = ("light-sensitivity", "light-blindness", "sunlight-powerlessness")

_STAT_BLOCK = (
    Part(
        "",
        (
            (Entry("initiative", "Init"), Entry("senses", "Senses", _SENSES), Entry("perception", "Perception")),
            (Entry("line", "Aura"),),
        ),
        (
            Box("alignment", "Alignment", "N"),
            Box("size", "Size"),
            Box("initiative", "Init", "Dex"),
            Box("perception", "Perception", "+0"),
            *(Box(sense, sense.capitalize(), "0") for sense in ("darkvision", "blindsight", "tremorsense")),
            Box("truesight", "True seeing", "0"),
        ),
    ),
    Part(
        "Defense",
        (
            (
                Entry("ac", "AC"),
                Entry("figure", "touch", ("touch_ac",), ", "),
                Entry("figure", "flat-footed", ("flat_footed_ac",), ", "),
                Entry("ac-parts", after=" "),
            ),
            (Entry("hp", "hp"),),
            (Entry("saves"),),
            (
                Entry("line", "Defensive Abilities", _DEFENSIVE),
                Entry("dr", "DR"),
                Entry("immunities", "Immune"),
                Entry("resistances", "Resist"),
                Entry("figure", "SR", ("sr",)),
            ),
            (Entry("weaknesses", "Weaknesses", _WEAKNESSES),),
        ),
        (
            Box("ac", "AC"),
            Box("touch_ac", "Touch"),
            Box("flat_footed_ac", "Flat-footed"),
            Box("ac_parts", "Its parts, for stacking", "e.g. +4 armor, +2 Dex", 5),
            Box("hp", "hp"),
            Box("hit_dice", "Hit Dice"),
            *(Box(f"save.{ability}", name) for ability, name in _SAVES.items()),
            Box("dr", "DR", "e.g. 5/silver", 2),
            Box("sr", "SR"),
        ),
    ),
    Part(
        "Offense",
        (
            (Entry("speed", "Speed"), Entry("line", "Space"), Entry("line", "Reach")),
            Rows("melee", "Melee"),
            Rows("ranged", "Ranged"),
            Rows("options", "Options", ("stance", "charge", "cleave", "vital-strike", "rapid-shot")),
            (Entry("line", "Special Attacks", ("pounce",)),),
            Rows("special"),
            Rows("innate", "Spell-Like Abilities"),
            Rows("spells", "Spells"),
        ),
        (
            Box("speed", "Speed", "30"),
            *(Box(f"speed.{way}", way.capitalize()) for way in ("fly", "swim", "climb", "burrow")),
        ),
        is_acted_on=True,
    ),
    Part(
        "Statistics",
        (
            (Entry("scores"),),
            (
                Entry("bab", "Base Atk"),
                Entry("figure", "CMB", ("cmb", "cmb_for")),
                Entry("figure", "CMD", ("cmd", "cmd_against")),
            ),
            (Entry("feats", "Feats"),),
            (Entry("skills", "Skills"),),
            (Entry("line", "Languages"),),
            (Entry("other-features", "SQ"),),
            (Entry("line", "Gear"),),
            Rows("other-lines"),
        ),
        (
            *(Box(field, ability.capitalize(), "10") for ability, field in ABILITY_FIELDS.items()),
            Box("bab", "Base Atk"),
            Box("cmb", "CMB"),
            Box("cmd", "CMD"),
            Box("stealth", "Stealth", "Dex"),
            Box("insight", "Sense Motive", "+0"),
            Box("deception", "Bluff", "+0"),
            Box("skills", "Other skills", "e.g. Climb +6, Escape Artist +4", 4),
            Box("line.Languages", "Languages", span=4),
            Box("line.Gear", "Gear", span=4),
        ),
    ),
    Part("Special Abilities", (Rows("traits"),)),
    Part("Ecology", ((Entry("line", "Environment"),), (Entry("line", "Organization"),))),
)

VOCABULARY = Vocabulary(
    dash="Double move",
    bonus_action="swift action",
    knockout="Nonlethal",
    react="Opportunity",
    dodge="Total defense",
    disengage="Withdraw",
    skills={"insight": "Sense Motive", "deception": "Bluff", "performance": "Perform"},
    saves=_SAVES,
    sheet_fields={
        "touch_ac": "Touch AC",
        "flat_footed_ac": "Flat-footed AC",
        "bab": "Base attack",
        "cmb": "CMB",
        "cmd": "CMD",
        "dr": "DR",
        "sr": "SR",
        "caster_level": "Caster level",
    },
    action_fields={
        "critical": "Critical",
        "iteratives": "Later attacks",
        "tags": "Kind of weapon",
        "touch": "Touch attack",
        "spell_resistance": "SR applies",
    },
    action_kinds={
        "action": "Standard",
        "full-round": "Full-round",
        "move": "Move",
        "bonus": "Swift",
        "reaction": "Immediate",
        "free": "Free",
        "trait": "Special ability",
    },
    labels={
        "Challenge": "CR",
        "Features": "Feats",
        "Attacks and traits": "Attacks",
        "Defences": "Immunities",
        "Spell DC": "DC before level",
    },
    stat_block=_STAT_BLOCK,
)
