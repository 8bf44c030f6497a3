"""The traits and class features that count in a fight. A stat block's trait of the same name has the amount."""

from typing import Any

from ambuscade.model.features import Feature, Special
from ambuscade.model.modifiers import Modifier


def feature(description: str, *modifiers: dict[str, Any], **fields: Any) -> Feature:
    """Each modifier is written as a scene file would have it."""
    return Feature(description=description, modifiers=tuple(map(Modifier.model_validate, modifiers)), **fields)


def _special(description: str, special: Special) -> Feature:
    return Feature(description=description, special=(special,))


TRAITS: dict[str, Feature] = {
    "ambusher": feature(
        "Advantage on attacks against the surprised.", {"on": "attack", "advantage": True, "when": "target-surprised"}
    ),
    "surprise-attack": feature(
        "More damage to the surprised in the first round: 2d6, unless its trait says otherwise.",
        {"on": "hit-damage", "dice": "2d6", "when": "target-surprised, first-round"},
    ),
    "sneak-attack": feature(
        "More damage once in a turn, with advantage or an ally beside the target. A rogue's dice follow its level.",
        {
            "on": "hit-damage",
            "dice": "1d6",
            "when": "weapon, finesse-or-ranged",
            "when_any": "with-advantage, ally-beside-target",
            "unless": "with-disadvantage",
            "once_a_turn": True,
        },
    ),
    "martial-advantage": feature(
        "More damage once in a turn, with an ally beside the target.",
        {"on": "hit-damage", "dice": "2d6", "when": "weapon, ally-beside-target", "once_a_turn": True},
    ),
    "false-appearance": _special("While it sneaks and keeps still, nobody notices it.", "false-appearance"),
    "shadow-stealth": _special("Out of bright light, Hide as the bonus action.", "hides-in-shadow"),
    "sunlight-sensitivity": feature(
        "Under the effect `sunlit`, disadvantage on attacks, and on Perception by sight.",
        {"on": "attack", "disadvantage": True, "when": "in-sunlight"},
        {"on": "perception", "disadvantage": True, "when": "in-sunlight, by-sight"},
    ),
    "pack-tactics": feature(
        "Advantage on attacks, with an ally beside the target.",
        {"on": "attack", "advantage": True, "when": "ally-beside-target"},
    ),
    "blood-frenzy": feature(
        "Advantage on melee attacks against the wounded.",
        {"on": "attack", "advantage": True, "when": "melee, target-wounded"},
    ),
    "magic-resistance": feature(
        "Advantage on saves against magic.", {"on": "save", "advantage": True, "when": "magical"}
    ),
    "magic-weapons": _special("Its attacks are magical.", "magic-weapons"),
    "legendary-resistance": _special(
        "A failed save may be passed, as often as its trait says.", "legendary-resistance"
    ),
    "undead-fortitude": _special(
        "A Constitution save of DC 5 + the damage leaves it 1 hit point, unless that was radiant or critical.",
        "undead-fortitude",
    ),
    "relentless": _special("Once between rests, it drops to 1 hit point and not to 0.", "relentless"),
    "flyby": _special("Provokes no opportunity attacks.", "provokes-nothing"),
    "devils-sight": _special("Sees in magical darkness.", "sees-in-magical-darkness"),
    "evasion": _special("A Dexterity save for half leaves no damage. In 5e a failed one leaves half.", "evasion"),
    "danger-sense": feature(
        "Advantage on Dexterity saves.",
        {"on": "save", "abilities": "dex", "advantage": True, "unless": "incapacitated"},
    ),
    "improved-critical": feature(
        "A weapon's 19 is critical too.", {"on": "attack", "critical_from": 19, "when": "weapon"}
    ),
    "savage-attacks": _special("A melee weapon's critical hit rolls one more of its dice.", "savage-attacks"),
    "empowered-evocation": _special(
        "One damage roll of an evocation adds the casting modifier.", "empowered-evocation"
    ),
    "sculpt-spells": _special("An evocation's area spares friends, up to 1 + its level.", "sculpt-spells"),
    "potent-cantrip": _special("A cantrip does half its damage on a save.", "cantrips-half-on-a-save"),
    "disciple-of-life": _special("A healing spell restores 2 + its level more.", "disciple-of-life"),
    "spellcasting": Feature(description="Its spells are listed."),
    "innate-spellcasting": Feature(description="Its spells are listed."),
    "extra-attack": Feature(
        description="Two attacks with one action. A fighter has three at level 11, and four at 20."
    ),
    "rage": Feature(description="Has Rage to use."),
    "reckless-attack": Feature(description="Has Reckless Attack to use."),
    "divine-smite": Feature(description="A melee hit offers Divine Smite, for a slot."),
    "indomitable": Feature(description="A save that fails against an action offers another roll."),
    "second-wind": Feature(description="Has Second Wind to use."),
    "action-surge": Feature(description="Has Action Surge to use."),
    "bardic-inspiration": Feature(description="Has Bardic Inspiration to give."),
}
