"""Short lines for the clauses that many actions share and the rules leave to the GM."""

import re
from collections.abc import Iterable

from ambuscade.formats.importers.prose.damage import Variant

_LINES = {
    r"pull(?:s|ed)\b[^.]{0,90}?(\d+) ft (?:straight )?toward": "Drags the target {0} ft nearer",
    r"stable[^.]{1,40}poisoned[^.]{0,20} 1 hour": "At 0 hit points: stable, and paralyzed for an hour",
    r"takes (\d+) damage or more[^.]{1,90}dc (\d+) constitution": (
        "{0}+ damage from inside in one turn: DC {1} Con, or it spits them out prone"
    ),
    r"total cover against": "Nothing outside can reach the swallowed, who crawl out prone once it is dead",
    r"either an action or a bonus action": "Only one of action and bonus action",
    r"more than one attack on its turn": "One attack a turn",
    r"(?:can't (?:\w+|use its \w+ on) another|can't make \w+ attacks against other) target": (
        "Holds one victim at a time"
    ),
    r"has (\w+) \w+, each of which can grapple|from one of (\w+) ": "Holds {0} victims at most",
    r"dies if this (?:effect|attack) reduces its hit point maximum": "A maximum of 0 kills",
    r"strength score (?:is reduced|decreases) by (\w+)": "Strength -{0}; at 0 it kills",
    r"-1 penalty to the ac it offers": "Nonmagical armour loses 1 AC each time, and is ruined at 10",
    r"dc (\d+) wisdom \(medicine\)": "Healing magic or DC {0} Medicine closes the wound",
    r"cursed with were|becomes a were": "The curse is lycanthropy",
    r"moves? up to half its (?:\w+ )?speed|fly up to half": "With a half move",
    r"(?:moves|swims) up to its (?:\w+ )?speed": "With a full move",
    r"without provoking": "No opportunity attacks",
    r"instead of dealing damage, [^.]{1,60}escape dc (\d+)": "May grapple instead (escape DC {0})",
    r"\) instead of dealing damage": "Either the damage or the grapple",
    r"one prone creature|that has the prone condition": "Prone targets only",
    r"(?:one|each) (?:\w+ or smaller )?creature grappled by|it is grappling\.": "Only on those that it holds",
    r"creature, or a creature that is grappled|that is willing or": "Needs a willing, held or helpless victim",
    r"avert its eyes": "Anyone not surprised may look away instead, and fights it blind",
    r"that can (?:hear|see) (?:it|the|its)\b|can hear the|if the target can see": "Only if they can perceive it",
    r"while (?:it is )?underwater|if it is underwater": "Underwater only",
    r"can make one (\w+) attack against it|make (?:one|another) attack with its (\w+) against": (
        "A target knocked down takes a bonus {0} attack"
    ),
}
_PROVISOS = {
    "two hands": "Two-handed",
    "at range": "Thrown",
    "shillelagh": "With shillelagh",
    "enlarged": "Enlarged",
    "target is bloodied": "Against the bloodied",
    "small or medium form": "In a smaller form",
    "grappled": "Against one that it holds",
}


def reminders_in(text: str, variants: Iterable[Variant]) -> list[str]:
    """`text` is in lower case."""
    lines = [
        f"{next((label for words, label in _PROVISOS.items() if words in one.proviso), one.proviso or 'Or')}: "
        f"{'' if one.instead else '+'}{one.damage}"
        for one in variants
    ]
    for pattern, line in _LINES.items():
        if found := re.search(pattern, text):
            lines.append(line.format(*filter(None, found.groups())))
    return lines
