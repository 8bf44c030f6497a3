"""The feats and monster traits that the rules use, and the traits that come with a creature's type."""

from collections.abc import Iterator

from ambuscade.model.features import Feature
from ambuscade.model.sheet import Sheet
from ambuscade.rules.effects.features import FEATURES as SHARED
from ambuscade.rules.effects.traits import feature
from ambuscade.rulesets.pf1.conditions import CONDITIONS

IMPROVED_MANEUVERS = ("bull-rush", "disarm", "grapple", "overrun", "sunder", "trip")
_IN_THE_FIGURES = (
    *("dodge", "toughness", "improved-initiative", "great-fortitude", "iron-will", "lightning-reflexes"),
    *("weapon-finesse", "weapon-focus", "greater-weapon-focus", "weapon-specialization", "improved-critical"),
)
"""Feats that a character's sheet may well list."""
_NO_ANATOMY = ("critical-hits", "precision", "flanking")
_UNSEEN = ("flat-footed", "unseen-attackers")
_IN_THE_GLARE = {"on": "attack, perception", "bonus": -1, "when": "in-sunlight"}

FEATURES: dict[str, Feature] = SHARED | {
    "low-light-vision": feature("Sees in dim light as if it were bright.", special=("low-light-vision",)),
    "scent": feature("Smells what is within 30 ft, for +8 on Perception.", special=("scent",)),
    "blindsense": feature("Its blindsight only finds a creature: 50% of its attacks on one that it cannot see miss."),
    "all-around-vision": feature("Cannot be flanked.", condition_immunities=("flanking",)),
    "see-in-darkness": feature("Sees in any darkness.", special=("sees-in-magical-darkness",)),
    "see-invisibility": feature("Sees the invisible.", special=("sees-invisible",)),
    "natural-invisibility": feature("Is invisible, even as it attacks."),
    "light-sensitivity": feature("Under the effect `sunlit`, it is dazzled.", _IN_THE_GLARE),
    "light-blindness": feature(
        "Under the effect `sunlit`, it is dazzled. Blind it for the first round.", _IN_THE_GLARE
    ),
    "sunlight-powerlessness": feature("Under the effect `sunlit`, it is staggered, and cannot attack."),
    "amorphous": feature("Takes no critical hits or sneak attacks.", condition_immunities=_NO_ANATOMY[:2]),
    "freedom-of-movement": feature(
        "Cannot be grappled, entangled or paralyzed.", special=("free-movement", "ignores-difficult-ground")
    ),
    "fast-healing": feature("Heals as each of its turns starts.", special=("heals-while-down",)),
    "regeneration": feature(
        "Heals as each of its turns starts, and cannot die, unless that is stopped.", special=("heals-while-down",)
    ),
    "ferocity": feature("Fights on below 0 hit points, staggered, and loses 1 in each round."),
    "diehard": feature("Fights on below 0 hit points, staggered, and loses 1 for each standard action."),
    "pounce": feature("Its charge ends in a full attack."),
    "evasion": feature("A Reflex save for half leaves no damage.", special=("evasion",)),
    "improved-evasion": feature(
        "A Reflex save for half leaves no damage, and a failed one half.", special=("evasion",)
    ),
    "uncanny-dodge": feature("Is never flat-footed, even against an unseen attacker.", immune=_UNSEEN),
    "improved-uncanny-dodge": feature(
        "Is never flat-footed, and cannot be flanked.", immune=_UNSEEN, condition_immunities=("flanking",)
    ),
    "sneak-attack": feature(
        "More damage to the flat-footed and the flanked, within 30 ft. The dice follow `level`.",
        {
            "on": "hit-damage",
            "dice": "1d6",
            "when": "target-open-to-precision",
            "when_any": "target-flat-footed, flanking",
        },
    ),
    "rage": feature("Has Rage to use."),
    "inspire-courage": feature("Has Inspire Courage to use."),
    "channel-energy": feature("Has Channel Energy to use."),
    "smite-evil": feature("Has Smite Evil to use."),
    "lay-on-hands": feature("Has Lay on Hands to use."),
    "bravery": feature("A bonus on saves against fear, which follows `level`."),
    "power-attack": feature("Has Power Attack to use."),
    "deadly-aim": feature("Has Deadly Aim to use."),
    "combat-expertise": feature("Has Combat Expertise to use."),
    "rapid-shot": feature("Has Rapid Shot to use: a full attack with one more shot, all at -2."),
    "vital-strike": feature("Has Vital Strike to use: one attack, with the weapon's dice twice."),
    "improved-vital-strike": feature("Its Vital Strike has the weapon's dice three times."),
    "greater-vital-strike": feature("Its Vital Strike has the weapon's dice four times."),
    "cleave": feature("Has Cleave to use: a hit brings an attack on a foe beside the first."),
    "great-cleave": feature("Its Cleave goes on for as long as it hits."),
    "point-blank-shot": feature(
        "+1 on ranged attacks and their damage within 30 ft.",
        {"on": "attack, hit-damage", "bonus": 1, "when": "ranged, within-30-ft"},
    ),
    "precise-shot": feature("Shoots into a melee with no penalty."),
    "blind-fight": feature("Rolls a miss chance again in melee, where an unseen attacker gains nothing."),
    "combat-reflexes": feature("1 + Dexterity modifier attacks of opportunity, even while flat-footed."),
    "combat-casting": feature("+4 on concentration to cast defensively, or while grappled."),
    "mobility": feature(
        "+4 AC against the attacks of opportunity that its moving provokes.",
        {"on": "ac", "bonus": 4, "type": "dodge", "when": "opportunity"},
    ),
    "critical-focus": feature("+4 to confirm a critical hit."),
    "bleeding-critical": feature("Its critical hits bleed for 2d6."),
    "sickening-critical": feature("Its critical hits sicken for a minute."),
    "staggering-critical": feature("Its critical hits stagger for 1d4+1 rounds, or for 1 after a Fortitude save."),
    "spell-penetration": feature("+2 against spell resistance."),
    "greater-spell-penetration": feature("+2 more against spell resistance."),
    "agile-maneuvers": feature("Its CMB follows Dexterity."),
    **{
        f"improved-{kind}": feature(f"+2 for and against a {kind.replace('-', ' ')}, and its own provokes nothing.")
        for kind in IMPROVED_MANEUVERS
    },
    **dict.fromkeys(_IN_THE_FIGURES, feature("Adds nothing: put it into the sheet's figures.")),
}

_ANYONES = {
    "flanking": feature("", {"on": "attack", "bonus": 2, "when": "flanking"}),
    "a charge": feature("", {"on": "attack", "bonus": 2, "when": "charged, melee"}),
}
_LIFELESS = ("mind-affecting", "poison", "disease", "sleep", "paralysis", "stun", "death", "bleed", "nonlethal")
_TIRELESS = ("fatigued", "exhausted", "ability-drain", "energy-drain")
_TYPES = {
    "undead": (*_LIFELESS, *_TIRELESS, "strength-damage", "dexterity-damage", "constitution-damage"),
    "construct": (*_LIFELESS, *_TIRELESS, "ability-damage", "necromancy"),
    "plant": ("mind-affecting", "poison", "sleep", "paralysis", "stun", "polymorph"),
    "ooze": ("mind-affecting", "poison", "sleep", "paralysis", "stun", "polymorph", "trip", *_NO_ANATOMY),
    "vermin": ("mind-affecting",),
    "dragon": ("sleep", "paralysis"),
    "elemental": ("poison", "sleep", "paralysis", "stun", "bleed", *_NO_ANATOMY),
    "swarm": ("grapple", "trip", "bull-rush", "staggered", *_NO_ANATOMY),
    "elf": ("sleep",),
}
_BRINGS = {
    "mind-affecting": ("fear", "charm", "compulsion", "confused", "fascinated"),
    "fear": ("shaken", "frightened", "panicked", "cowering"),
    "charm": ("charmed",),
    "paralysis": ("paralyzed",),
    "stun": ("stunned",),
    "poison": ("poisoned",),
    "petrification": ("petrified",),
    "blindness": ("blinded",),
    "deafness": ("deafened",),
    "energy-drain": ("negative-levels",),
}
"""What else an immunity keeps off."""


def inborn(sheet: Sheet) -> Iterator[tuple[str, Feature]]:
    yield from _ANYONES.items()
    for kind, immunities in _TYPES.items():
        if sheet.is_a(kind):
            yield f"{kind} traits", Feature(condition_immunities=_with_all_they_bring(*immunities))
    if sheet.is_a("incorporeal"):
        yield "being incorporeal", CONDITIONS["incorporeal"]
    if own := (*sheet.defences.conditions, *(one.type for one in sheet.defences.immunities)):
        yield "", Feature(condition_immunities=_with_all_they_bring(*own)[:50])


def _with_all_they_bring(*immunities: str) -> tuple[str, ...]:
    found = list(immunities)
    for immunity in found:
        found += _BRINGS.get(immunity, ())
    return tuple(dict.fromkeys(found))
