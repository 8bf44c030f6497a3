"""The metamagic feats, which a stat block writes before a spell's name: `Maximized Fireball`."""

import re
from collections.abc import Collection

from ambuscade.content.spells.clauses import Clauses

SLOTS = {"empowered": 2, "enlarged": 1, "extended": 1, "maximized": 3, "quickened": 4, "silent": 1, "still": 1}
"""How much higher a slot each takes."""
NOTES = {"empowered": "Empowered: half as much again, rolled as half as many dice again."}

_AMOUNTS = ("damage", "more", "heal", "temp", "burns")
_DICE = re.compile(r"(\d+)d(\d+)(?:\+(\d+))?")


def with_metamagic(clauses: Clauses, feats: Collection[str]) -> Clauses:
    """What they do to its dice. Those that change its time or range are the frame's business."""

    def changed(dice: re.Match[str]) -> str:
        count, sides, bonus = int(dice[1]), int(dice[2]), int(dice[3] or 0)
        more = count // 2 if "empowered" in feats else 0
        bonus += bonus // 2 + count % 2 * ((sides + 1) // 4) if "empowered" in feats else 0
        count, bonus = (more, bonus + count * sides) if "maximized" in feats else (count + more, bonus)
        return "+".join(filter(None, (f"{count}d{sides}" * bool(count), str(bonus or ""))))

    return {word: _DICE.sub(changed, text) if word in _AMOUNTS and feats else text for word, text in clauses.items()}
