"""A Spellcasting trait's spells, slots, uses and DC, as a sheet's fields."""

import re
from collections.abc import Iterable

from ambuscade.formats.importers.prose.text import ABILITY, TEXT_LENGTH, Fields, given, plain_signs

_SMALL_WORDS = ("of", "the", "and", "with", "without", "from", "to", "via", "into")
_WORD = r"[A-Z][\w'/]{1,20}"
SPELL = rf"{_WORD}(?: (?:(?:{'|'.join(_SMALL_WORDS)}) )?{_WORD}){{0,4}}(?: \(level \d version\))?"
"""As 2024 prints a spell's name, in capitals."""
_HEADING = re.compile(
    r"(?P<will>at[ -]will)\s?:|(?P<cantrips>cantrips?)(?: \([^()]{0,30}\))?\s?:"
    r"|(?:(?:\d\w\w-)?(?P<nth>[1-9])\w\w[ -]level|level (?P<level>[1-9]))(?: \((?P<slots>[^()]{0,40})\))?\s?:"
    r"|(?P<times>\d\d?)e? ?/ ?(?P<per>day|(?:short |long )?rest|week)(?: each)?\s?:",
    re.I,
)
_DC = re.compile(r"spell save DC:? (\d\d?)", re.I)
_ATTACK = re.compile(r"([+-]\d\d?) to hit with spell", re.I)
_ABILITY = re.compile(rf"spell ?casting ability is {ABILITY}|using {ABILITY} as (?:the |its )?spellcasting", re.I)
_LEVEL = re.compile(r"(\d\d?)\w\w[- ]level spellcaster", re.I)
_SINGLE = re.compile(r"can (?:innately )?cast (?!the following)([a-z' /]{3,60}?)(?: at will|,| \(|\.)", re.I)


def spell_name(printed: str, *, level: bool = False) -> str:
    """`cone of cold*` as `Cone of Cold`. With `level`, it keeps the level that it is cast at."""
    words = re.sub(r"\([^()]*\)?|[^\w'/ -]", "", printed).lower().split()
    name = " ".join(word if word in _SMALL_WORDS and at else word.title() for at, word in enumerate(words))
    raised = level and _raised(printed)
    return name.replace("'S", "'s") + (f" (level {raised})" if raised else "")


def _raised(printed: str) -> int | None:
    level = re.search(r"\((?:level ([1-9])|(?:cast at )?([1-9])\w\w[- ]level)", printed)
    return int(level[1] or level[2]) if level else None


def lists_spells(name: str, text: str) -> bool:
    is_named_so = "spellcasting" in name.lower().replace(" ", "") or name.lower().startswith("psionics")
    return is_named_so and bool(_HEADING.search(text.replace("*", "")) or _SINGLE.search(text.replace("_", "")))


def casting_in(texts: Iterable[str]) -> Fields:
    """The figures that a creature casts with, from the first text that gives each."""
    text = " ".join(plain_signs(" ".join(text[:1000] for text in texts)).split())
    dc, attack, ability, level = (pattern.search(text) for pattern in (_DC, _ATTACK, _ABILITY, _LEVEL))
    return given(
        spell_dc=dc and int(dc[1]),
        spell_attack=attack and int(attack[1]),
        spell_ability=ability and (ability[1] or ability[2]).lower(),
        caster_level=level and int(level[1]),
    )


def add_spells(sheet: Fields, text: str, uses: str) -> None:
    """`uses` are the trait's own, which limit a spell that it names alone."""
    text = plain_signs(text[:TEXT_LENGTH]).replace("**", "").replace("_", "")
    headings = list(_HEADING.finditer(text))
    spells, slots, innate = (
        sheet.setdefault("spells", []),
        sheet.setdefault("slots", {}),
        sheet.setdefault("innate", {}),
    )
    if single := _SINGLE.search(text[: headings[0].start()] if headings else text):
        innate |= {spell_name(name): given(uses=uses) for name in single[1].split(" and ")}
    for heading, end in zip(headings, [*(one.start() for one in headings[1:]), len(text)], strict=False):
        line = re.split(r"\n|\. ", text[heading.end() : end])[0]
        printed = [one for one in re.split(r",(?![^()]{0,80}\))", line) if 0 < len(spell_name(one)) <= 60]
        if heading["will"] or heading["times"]:
            limit = heading["times"] and f"{heading['times']}/{heading['per'].title()}"
            innate |= {spell_name(one): given(uses=limit, level=_raised(one)) for one in printed[: 100 - len(innate)]}
            continue
        spells += [spell_name(one) for one in printed[: 400 - len(spells)] if spell_name(one) not in spells]
        if count := re.search(r"\d\d?", heading["slots"] or ""):
            slots[int(heading["nth"] or heading["level"])] = int(count[0])
    if "short or long rest" in text and slots:
        sheet["slots_return"] = "short"
