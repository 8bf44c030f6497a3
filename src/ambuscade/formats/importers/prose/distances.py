"""Senses and speeds, as a stat block lists them."""

import re

from ambuscade.formats.importers.prose.languages import in_english

SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")
MOVES = ("fly", "swim", "climb", "burrow")
_DISTANCE = r"(\d{1,4}(?:[.,]\d)?) ?(m\b|met[er]{2}s?\b)?"


def in_feet(distance: float, metric: bool) -> int:
    """Translated rules count a five-foot square as 1.5 metres."""
    return round(distance / 0.3 if metric else distance)


def _parts(text: str) -> list[str]:
    return re.split(r";|,(?!\d)|\n", in_english(text[:2000]).replace("dark vision", "darkvision"))


def unread(text: str) -> list[str]:
    """The items of a list of senses or speeds that have a figure, but no word that is known."""
    known = re.compile(
        "|".join(
            (*SENSES, *MOVES, "walk|perception|passive|telepathy|hover|form|armou?r|^[^a-z]*(?:speed|ft|feet|m\\b|$)")
        )
    )
    return [
        part.strip()[:40]
        for part in _parts(re.sub(r"\([^()]*\)", "", text))
        if re.search(r"\d", part) and not known.search(part)
    ]


def _distances(text: str, words: tuple[str, ...]) -> dict[str, int]:
    """Reads `darkvision 60 ft.` and `60 ft. darkvision`."""
    found: dict[str, int] = {}
    for part in _parts(text):
        for word in words:
            match = re.search(rf"{word}[a-z]{{0,4}}\W{{0,4}}(?:speed\W{{0,3}})?{_DISTANCE}", part) or re.search(
                rf"{_DISTANCE}(?:ft|feet|foot)?\W{{0,4}}(?:of )?{word}", part
            )
            if match:
                found.setdefault(word, in_feet(float(match[1].replace(",", ".")), bool(match[2])))
    return found


def senses_in(text: str) -> dict[str, int]:
    """Ranges in feet, and `passive_perception` if it is there."""
    passive = re.search(r"passive (?:perception|wisdom(?: \(perception\))?)\W{0,3}(\d{1,2})", in_english(text[:2000]))
    return _distances(text, SENSES) | ({"passive_perception": int(passive[1])} if passive else {})


def speeds_in(text: str) -> dict[str, int]:
    """Feet by way of moving. A distance that stands first, unnamed, is `walk`."""
    speeds = _distances(text, ("walk", *MOVES))
    lead = re.split(r";|,(?!\d)|\n|\(", text[:2000].lower())[0]
    first = re.match(rf"\W{{0,3}}(?:speed\W{{0,3}})?{_DISTANCE}", lead)
    if first and len(re.findall(r"\d+", lead)) > len(_distances(lead, MOVES)):
        speeds.setdefault("walk", in_feet(float(first[1].replace(",", ".")), bool(first[2])))
    return speeds
