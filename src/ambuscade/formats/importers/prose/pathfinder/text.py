"""The words that every part of the Pathfinder reader looks for, and the figures that its attacks hang on."""

import re
from typing import NamedTuple

from ambuscade.formats.importers.prose.text import normal
from ambuscade.model.abilities import SIZES, Size, ability_modifier

ROLL = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?(?! ?(?:ft|-20)|\d)){0,3}"
_SHORTENED = {
    r"\bbr?\. weapon": "breath weapon",
    r"\belect\.": "electricity",
    r"\brepul\.": "repulsion",
    r"\bweaken breath": "weakening breath",
    r"\bfort\.": "fortitude",
    r"\bw/": "with ",
    r"\bsw\.": "swim",
    r"\bdarkvison": "darkvision",
    r"\bvs\.": "vs",
}
_SMALL_WORDS = ("a", "against", "and", "by", "from", "in", "of", "on", "over", "the", "to", "with")
_IRREGULAR = {
    "hooves": "hoof",
    "antennae": "antennae",
    "pincers": "pincer",
    "foreclaws": "foreclaws",
    "knives": "knife",
}


class Body(NamedTuple):
    """What a stat block leaves its reader to work out an attack's or an ability's figures from."""

    size: Size = "medium"
    strength: int = 10
    dex: int = 10
    con: int = 10
    charisma: int = 10
    hit_dice: int = 1
    reach: str = ""
    dr: str = ""
    has_finesse: bool = False

    @property
    def might(self) -> int:
        """Its Strength modifier. A creature without the score has none."""
        return ability_modifier(self.strength) if self.strength else 0

    def usual_dc(self, score: int) -> int:
        return 10 + self.hit_dice // 2 + ability_modifier(score or self.charisma)

    def size_by(self, steps: int) -> Size:
        return SIZES[min(max(SIZES.index(self.size) + steps, 0), len(SIZES) - 1)]


def plain(text: str) -> str:
    """In lower case and on one line, with the words that a narrow column shortens written out."""
    words = normal(text.replace("×", "x")).lower()
    for short, whole in _SHORTENED.items():
        words = re.sub(short, whole, words)
    return words


def items(text: str) -> list[str]:
    """A list's items. A comma inside brackets parts nothing."""
    found, depth = [""], 0
    for letter in text[:3000]:
        depth = max(depth + (letter in "([") - (letter in ")]"), 0)
        if letter in ",;" and not depth:
            found.append("")
        else:
            found[-1] += letter
    return [item.strip() for item in found if item.strip(" .-")][:100]


def titled(name: str) -> str:
    words = name.split()
    return " ".join(
        word if word in _SMALL_WORDS and at else re.sub(r"(?<![\w'])\w", lambda first: first[0].upper(), word)
        for at, word in enumerate(words)
    )


def singular(name: str) -> str:
    start, space, last = name.rpartition(" ")
    if last not in _IRREGULAR:
        last = re.sub(r"(?<=ch|sh|ss)es$|(?<![su])s$", "", last)
    return start + space + _IRREGULAR.get(last, last)


def with_bonus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice
