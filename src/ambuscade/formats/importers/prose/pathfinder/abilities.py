"""A special ability that no general rule covers: when it is used, how far it reaches and how often."""

import re
from typing import NamedTuple

from ambuscade.formats.importers.prose.pathfinder.consequences import consequence_in, damage_in
from ambuscade.formats.importers.prose.pathfinder.text import ROLL
from ambuscade.formats.importers.prose.text import Fields, given
from ambuscade.model.damage import DAMAGE_TYPES

_KINDS = {"standard": "action", "swift": "bonus", "immediate": "reaction", "move-equivalent": "move"}
_KIND = re.compile(r"\bas an? (standard|swift|immediate|free|move(?:-equivalent)?|full-round) action")
_TIMES = {"once": 1, "twice": 2, "two times": 2, "three times": 3, "four times": 4, "five times": 5}
_EVERY = re.compile(rf"\bevery ({ROLL}|\d\d?) (round|minute|hour)")
_PER = re.compile(
    rf"\b(?:({'|'.join(_TIMES)}|\d\d? times) (?:per|a) |(\d\d?)/(\d\d? )?)(round|minute|hour|day|week|month)"
)
_ON_DEATH = re.compile(r"when (?:an? [\w -]{1,30} is )?(?:slain|killed|destroyed|reduced to 0)")
_WHEN_STRUCK = re.compile(r"(?:creatures?|anyone) (?:that strikes|that hits|striking|attacking) ")
_EVERYONE = r"\b(?:all|any|anyone|anything|those|creatures|each|every)\b"


class Special(NamedTuple):
    """An item of a stat block's lists, with its paragraph. `aside` is what stands in brackets after its name."""

    name: str
    aside: str = ""
    text: str = ""
    heading: str = ""
    """The line that lists it, such as `Aura`."""
    printed: str = ""
    """Its paragraph, as it was written."""

    @property
    def words(self) -> str:
        return f"{self.aside}. {self.text}" if self.aside else self.text


def uses_in(text: str) -> str:
    if every := _EVERY.search(text):
        return _wait(every[1].replace(" ", ""), every[2])
    if not (per := _PER.search(re.sub(r"frequency .*", "", text))):
        return ""
    times = per[2] or _TIMES.get(per[1]) or per[1].split()[0]
    return _wait(per[3] or "1", "minute") if per[4] == "minute" else f"{times}/{per[4].title()}"


def _wait(amount: str, unit: str) -> str:
    if unit == "round":
        return f"{amount} rounds"
    return f"{int(amount) * 10} rounds" if unit == "minute" and "d" not in amount else "1/Hour"


def reach_in(text: str) -> str:
    """Its area, or else how far off its one target may be."""
    if shaped := re.search(r"(\d{1,4}) ft ?(line|cone|cube)|(line|cone) (\d{1,4}) ft", text):
        return f"{shaped[1] or shaped[4]} ft {shaped[2] or shaped[3]}"
    if single := re.search(r"\b(?:single|one|a) (?:\w+ )?(?:creature|target|opponent|foe) within (\d{1,4}) ft", text):
        return f"range {single[1]} ft"
    around = re.search(
        rf"(\d{{1,4}}) ft ?(?:radius|spread|burst|emanation)|{_EVERYONE}[^.]{{0,60}}? within (\d{{1,4}}) ft", text
    )
    if around:
        return f"{around[1] or around[2]} ft emanation"
    far = re.search(r"(?:range(?: of)?|within|up to) (\d{1,4}) ft", text)
    return f"range {far[1]} ft" if far else ""


def radius_in(text: str, usual: int = 30) -> str:
    feet = re.search(r"(\d{1,4}) ft", text)
    return f"{feet[1] if feet else usual} ft emanation"


def ability_in(special: Special) -> Fields:
    """An action's fields. There are none unless it plainly harms someone: the rest is for the GM to read."""
    words = special.words
    figures = consequence_in(special.text) | consequence_in(special.aside)
    if _WHEN_STRUCK.search(special.text[:200]) and (damage := damage_in(special.text)):
        saves = figures if re.search(r"damage[^.]{0,30} if it fails", special.text) else {}
        damage += f" {special.name}" * (" " not in damage and special.name in DAMAGE_TYPES)
        return saves | {"kind": "trait", "trigger": "hit-in-melee", "damage": damage}
    attack = re.search(r"([+-]\d\d?) (ranged|melee) touch", words)
    is_rolled = "save" in figures and "dc" in figures
    is_aura = special.heading == "Aura" or bool(re.search(r"\bgaze$", special.name) and not _KIND.search(words))
    if not (is_rolled or attack or (is_aura and "damage" in consequence_in(special.aside))):
        return {}
    if not is_rolled:
        figures = {name: value for name, value in figures.items() if name not in ("save", "dc", "on_save")}
    reach = reach_in(words)
    if attack:
        figures = {"attack": int(attack[1]), "touch": True} | ({"riders": [figures]} if is_rolled else figures)
    figures |= given(
        immune_after_save=is_rolled and bool(re.search(r"(?:same|that) [^.]{1,70} for (?:24 hours|1 day)", words)),
        affects="foes" * bool(re.search(r"\bexcept\b|other than|aside from|\bnon-\w+ creature", words[:400])),
    )
    if _ON_DEATH.match(special.text):
        return figures | given(kind="trait", trigger="death", reach=reach)
    if is_aura:
        return figures | {"kind": "trait", "trigger": "other-starts-turn", "reach": radius_in(words)}
    kind = _KIND.search(". ".join(special.text.split(". ")[:2]))
    if not (kind or (reach and special.heading == "Special Attacks")):
        return {}
    return figures | given(kind=_KINDS.get(kind[1], kind[1]) if kind else "action", reach=reach, uses=uses_in(words))
