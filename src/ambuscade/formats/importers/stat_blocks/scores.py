"""The six ability scores, in a row, a column or 2024's table with its saves."""

import re
from collections import deque

from ambuscade.formats.importers.draft import ABILITY_NAMES
from ambuscade.model.abilities import ability_modifier

_NAME = "|".join(f"{short[0]} ?{short[1:]}(?:{name[3:]})?" for short, name in ABILITY_NAMES.items())
_TOKEN = re.compile(rf"({_NAME})(?![a-z])|\( ?[+-]? ?\d{{1,2}} ?\)|([+-] ?\d{{1,2}})|(\d{{1,2}})", re.I)
_FILLER = re.compile(r"\b(?:mod(?:ifier)?s?|saves?|ability|scores?)\b|[\s,:;]", re.I)


def is_scores(text: str) -> bool:
    """Whether a line holds nothing but a part of the table."""
    return len(text) < 300 and not _FILLER.sub("", _TOKEN.sub(" ", text))


def scores_in(text: str) -> tuple[dict[str, int], dict[str, int]]:
    """The scores by ability, and the saves that are not just their modifiers."""
    # Six scores under a heading that was lost, or translated, are in the usual order.
    is_unnamed = len(re.findall(r"\d ?\(", text)) == len(ABILITY_NAMES) and not re.search(_NAME, text, re.I)
    waiting: deque[str] = deque(ABILITY_NAMES if is_unnamed else ())
    rows: dict[str, list[int]] = {}
    last: list[int] = []
    for token in _TOKEN.finditer(text):
        name, signed, unsigned = token.groups()
        # A modifier of 0 may have lost its sign.
        is_score = unsigned and (int(unsigned) or re.match(r" ?\(| -5", text[token.end() : token.end() + 3]))
        if name:
            waiting.append(name.replace(" ", "")[:3].lower())
        elif is_score and waiting:
            last = rows[waiting.popleft()] = [int(unsigned)]
        elif signed or unsigned:
            last.append(int((signed or unsigned).replace(" ", "")))
    scores = {ability: row[0] for ability, row in rows.items()}
    if len(last) == 1 + 2 * len(rows) > 3:
        saves = dict(zip(rows, last[-len(rows) :], strict=True))
    else:
        saves = {ability: row[2] for ability, row in rows.items() if len(row) == 3}
    return scores, {ability: save for ability, save in saves.items() if save != ability_modifier(scores[ability])}
