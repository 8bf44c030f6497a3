"""The feats, senses and abilities that change how a fight runs. A stat block's totals already hold the other feats."""

import re

from ambuscade.model.words import slug

FEATURES = frozenset(
    (
        *("low-light-vision", "scent", "blindsense", "all-around-vision", "see-in-darkness", "see-invisibility"),
        *("light-sensitivity", "light-blindness", "sunlight-powerlessness", "natural-invisibility", "amorphous"),
        *("ferocity", "diehard", "pounce", "freedom-of-movement", "sneak-attack"),
        *("evasion", "improved-evasion", "uncanny-dodge", "improved-uncanny-dodge"),
        *("power-attack", "deadly-aim", "combat-expertise", "point-blank-shot", "precise-shot", "rapid-shot"),
        *("vital-strike", "improved-vital-strike", "greater-vital-strike", "cleave", "great-cleave"),
        *("blind-fight", "combat-reflexes", "combat-casting", "mobility", "agile-maneuvers"),
        *("spell-penetration", "greater-spell-penetration"),
        *(
            f"improved-{maneuver}"
            for maneuver in ("trip", "grapple", "bull-rush", "disarm", "sunder", "overrun", "feint")
        ),
        *("critical-focus", "bleeding-critical", "staggering-critical", "sickening-critical"),
    )
)
CLASS_FEATURES = frozenset(("rage", "inspire-courage", "channel-energy", "smite-evil", "lay-on-hands"))
"""These take their figures from a character's level."""
_OTHER_NAMES = {
    "see-invisible": "see-invisibility",
    "keen-scent": "scent",
    "orc-ferocity": "ferocity",
    "low-light": "low-light-vision",
    "invisibility": "natural-invisibility",
    "natural-cunning": "uncanny-dodge",
}


def feature_called(name: str, has_levels: bool = False) -> str | None:
    key = slug(re.sub(r" ?(?:[(\d+:]| -).*", "", name).replace("Imp.", "Improved"))
    key = _OTHER_NAMES.get(key, key)
    return key if key in FEATURES or (has_levels and key in CLASS_FEATURES) else None
