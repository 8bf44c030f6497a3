"""Lists of bonuses that a form shows on one line, as a stat block does: `Climb +6, Swim +3`, `+2 Dex, +2 natural`."""

import re
from collections.abc import Mapping

from ambuscade.model.errors import BadInput
from ambuscade.model.words import one_line, slug

_BONUS = re.compile(r"[+\-–−] ?\d{1,3}")


def bonuses_shown(bonuses: Mapping[str, int], *, is_name_first: bool) -> str:
    names = {key: key.replace("-", " ") for key in bonuses}
    pairs = (f"{names[key].title()} {n:+}" if is_name_first else f"{n:+} {names[key]}" for key, n in bonuses.items())
    return ", ".join(pairs)


def read_bonuses(text: str, label: str) -> dict[str, int]:
    """A bonus may stand before its name or after it."""
    bonuses = {}
    for item in filter(None, map(str.strip, re.split(r"[,;](?![^(]*\))", one_line(text).strip("()")))):
        amounts, name = _BONUS.findall(item), slug(_BONUS.sub(" ", item))
        if len(amounts) != 1 or not name:
            raise BadInput(f"{label}: give `{item[:40]}` one name and one bonus with its sign, as in `Climb +6`.")
        bonuses[name] = int(re.sub("[–−]", "-", amounts[0]).replace(" ", ""))
    return bonuses
