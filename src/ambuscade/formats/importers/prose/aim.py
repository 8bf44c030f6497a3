"""Whom an action is aimed at: its reach or area, and the creatures that it leaves out."""

import re

from ambuscade.formats.importers.prose.effects import limits_in
from ambuscade.formats.importers.prose.text import Fields, given

_REACH = re.compile(r"\b(reach|range)d? (\d{1,4})(?: ft)?(/\d{1,4})? ft")
_SHAPED = re.compile(
    r"\b(\d{1,4}) ft(?: long| radius)?(?:,? \d{1,3} ft \w{4})? (cone|line|cube|sphere|cylinder|emanation)"
    r"|\bline (?:of \w+ )?that is (\d{1,4}) ft long"
)
_RADIUS = re.compile(r"\b(\d{1,4}) ft radius")
_AROUND = re.compile(r"\b(?:each|every|any|creatures)\b[^.]{0,70}?\bwithin (\d{1,4}) ft(?: of (that point|the flash))?")
_POINT = re.compile(r"\bpoint [^.]{0,40}?within (\d{1,4}) ft")
_ONE = re.compile(r"\b(?:one|an?|another)\b(?! or more)[^.]{0,70}?\bwithin (\d{1,4}) ft")
_SEVERAL = re.compile(r"one or more creatures [^.]{0,20}within (\d{1,4}) ft")


def attack_reach(text: str) -> str:
    return " or ".join([f"{way} {near}{far} ft" for way, near, far in _REACH.findall(text[:150])][:2])


def aim_in(text: str) -> Fields:
    """`text` is in lower case, and stops before what the action does to its targets."""
    limits = limits_in(text)
    limits.pop("up_to_size", None)
    foes = re.search(r"\b(?:each|any) (?:enemy|creature hostile|creature of [\w' ]{1,25} choice)", text)
    if area := _area(text):
        point = _POINT.search(text)
        return given(reach=f"range {point[1]} ft, {area}" if point else area, affects=foes and "foes") | limits
    is_several = re.search(r"\beach\b|one or more|moves up to", text)
    if not is_several and (one := _ONE.search(text)):
        return {"reach": f"range {one[1]} ft" if int(one[1]) > 5 else "reach 5 ft", "targets": 1} | limits
    near = "touch" if "touches" in text else "reach 5 ft" if re.search(r"in the [\w ]{1,30}'s space", text) else ""
    single = not is_several and re.search(r"\b(?:one|a|another) (?:\w+ or smaller )?(?:creature|target)", text)
    return given(reach=near, targets=single and 1) | limits


def _area(text: str) -> str:
    if shaped := _SHAPED.search(text):
        wide = re.search(r"(\d{1,3}) ft wide", text)
        width = f", {wide[1]} ft wide" if wide and wide[1] != "5" else ""
        return f"{shaped[1] or shaped[3]} ft {shaped[2] or 'line'}{width}"
    if round_ := _RADIUS.search(text) or _SEVERAL.search(text) or _AROUND.search(text):
        return f"{round_[1]} ft {'sphere' if _POINT.search(text) else 'emanation'}"
    starts = re.search(r"starts its turn within (\d{1,4}) ft", text)
    return f"{starts[1]} ft emanation" if starts else ""
