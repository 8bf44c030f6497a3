"""Spell-like abilities, and spells known or prepared: `(CL 7th) 3/day—darkness, charm person (DC 15)`."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ambuscade.formats.importers.prose.pathfinder.abilities import uses_in
from ambuscade.formats.importers.prose.pathfinder.text import ROLL, items, singular, titled
from ambuscade.formats.importers.prose.spells import spell_name
from ambuscade.formats.importers.prose.text import Fields, given, plain_signs
from ambuscade.model.abilities import ability_modifier

_HEADING = re.compile(
    r"(?<![^\s;,)])(?:(?P<constant>constant)|at[ -]will|(?P<often>\d\d?/ ?(?:round|minute|hour|day|week|month|year))"
    r"|(?P<level>\d)(?:st|nd|rd|th)?)(?: \((?P<aside>[^()]{1,40})\))?"
    r" ?[-:](?=\s?[a-z\d])(?!\d\d? ?f|f(?:oo)?t\b|\d+\))",
    re.I,
)
_END = re.compile(r"\b(?:D [Dd]omain spell|S [Ss]pirit|Domains? [A-Z]|Bloodline |Opposition |Mystery |Patron |\* ).*")
_FOOTNOTE = re.compile(
    r"(?<=[a-z])(?:D|S|M|B|APG|UM|UC|ACG|ARG|OA|UI)\b|(?<=[a-zA-Z])\d(?:st|nd|rd|th)\b|\[[A-Z]\]|[*†]"
)
_NUMERAL = re.compile(r" (?:[IV][iv]{1,3}|Ix)$")
_SELF = re.compile(r"self (?:only|plus)")


@dataclass
class Casting:
    """Call `read` for each of a stat block's lists, and then take `fields`."""

    innate: dict[str, Fields] = field(default_factory=dict)
    spells: list[str] = field(default_factory=list)
    slots: Counter[int] = field(default_factory=Counter)
    actions: list[Fields] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    concentration: int | None = None
    _levels: dict[bool, int] = field(default_factory=dict)
    _bases: Counter[int] = field(default_factory=Counter)
    _is_prepared: bool = False

    def read(self, text: str, is_innate: bool) -> None:
        text = _END.sub("", " ".join(plain_signs(text[:6000]).split()))
        headings = [
            one for one in _HEADING.finditer(text) if text.count("(", 0, one.start()) <= text.count(")", 0, one.start())
        ]
        lead = text[: headings[0].start()] if headings else text
        level = re.search(r"\b(?:CL|caster level) (\d\d?)", lead, re.I)
        if level:
            self._levels.setdefault(is_innate, int(level[1]))
        if concentration := re.search(r"concentration ([+-]\d\d?)", lead, re.I):
            self.concentration = max(self.concentration or -100, int(concentration[1]))
        if not headings:
            self._add_listed(re.sub(r"^\([^()]*\)", "", lead), "", is_innate, None)
        for heading, end in zip(headings, [*(one.start() for one in headings[1:]), len(text)], strict=False):
            listed = re.sub(r"^ ?any one of [^:]{1,80}:", "", text[heading.end() : end])
            if heading["level"] and not is_innate:
                self._add_level(int(heading["level"]), heading["aside"] or "", listed)
            else:
                uses = "constant" if heading["constant"] else _uses(heading["often"] or "")
                self._add_listed(listed, uses, True, int(level[1]) if level else None)

    def _add_listed(self, listed: str, uses: str, is_innate: bool, level: int | None) -> None:
        for name, aside in self._spells(listed):
            if not is_innate:
                self.spells.append(name)
            elif name == "Summon" and aside:
                self.actions.append(_summon(aside, uses))
            else:
                dc, own = re.search(r"dc ?(\d\d?)", aside), re.search(r"\bcl (\d\d?)", aside)
                figures = given(
                    uses=uses or uses_in(aside), dc=dc and int(dc[1]), caster_level=int(own[1]) if own else level
                )
                self.innate.setdefault(name, figures)

    def _add_level(self, level: int, aside: str, listed: str) -> None:
        prepared = 0
        for name, remark in self._spells(listed):
            self.spells.append(name)
            times = re.match(r"x?(\d)(?:$|[,;])", remark)
            prepared += int(times[1]) if times else 1
            if dc := re.search(r"dc ?(\d\d?)", remark):
                self._bases[int(dc[1]) - level] += 1
        daily = re.match(r"\d\d?", aside)
        if level:
            self._is_prepared |= not daily
            self.slots[level] += int(daily[0]) if daily else prepared

    def _spells(self, listed: str) -> list[tuple[str, str]]:
        """Each name, and what stands in brackets after it."""
        found = []
        for item in items(_FOOTNOTE.sub("", listed)):
            item = re.sub(r"^(\d)x ?([^(]+)(?:\((.*)\))?", r"\2 (\1, \3)", item).lower()
            aside = "; ".join(re.findall(r"\(([^()]*)\)?", item))
            name = _NUMERAL.sub(lambda numeral: numeral[0].upper(), spell_name(item.removeprefix("or ")))
            if re.fullmatch(r"\d+ more", item):
                continue
            if not name or len(name.split()) > 5 or len(name) > 60 or name[0].isdigit():
                self.unread.append(item)
                continue
            found.append((name, aside))
            self.limits += [name] * bool(_SELF.search(aside))
        return found

    def fields(self, scores: dict[str, int]) -> Fields:
        """`scores` are the three that a creature can cast with."""
        level = self._levels.get(False) or self._levels.get(True)
        innate = {
            name: {key: value for key, value in figures.items() if (key, value) != ("caster_level", level)}
            for name, figures in list(self.innate.items())[:100]
        }
        figures = given(innate=innate, caster_level=level)
        if self.spells:
            base = next((dc for dc, _ in self._bases.most_common(1)), None)
            usual = sorted(("wis", "int"), key=lambda one: -scores[one]) if self._is_prepared else ["cha", "wis", "int"]
            ability = next((one for one in usual if 10 + ability_modifier(scores[one]) == base), usual[0])
            figures |= given(
                spells=list(dict.fromkeys(self.spells))[:400], slots=dict(+self.slots), spell_ability=ability
            )
            figures["spell_dc"] = max(base or 10 + ability_modifier(scores[ability]), 0)
        return figures


def _uses(often: str) -> str:
    times, _, period = often.replace(" ", "").partition("/")
    return often and f"{times}/{period.title()}"


def _summon(aside: str, uses: str) -> Fields:
    """`level 4, 1 babau 40%`. The first choice is the one that is placed."""
    choices = re.sub(r"^level \d, | at(?= \d)", "", aside)
    first = re.match(rf"({ROLL}|\d\d?) ([a-z ]+?)(?= or |,| of | \d|$)", choices)
    summons = first and {"creatures": [titled(singular(first[2]))], "count": first[1], "rounds": 600}
    summary = f"Roll the chance first: {choices.replace('cr ', 'CR ')}"[:500]
    return given(name="Summon", kind="full-round", uses=uses, summons=summons, summary=summary)
