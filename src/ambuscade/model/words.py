"""How names are compared, and how lists and numbers are put into sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_IGNORED = str.maketrans({'"': None, "“": None, "”": None, "„": None, "’": "'"})
_NUMBERED = re.compile(r"(.*\S) (\d{1,6})")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name as it is compared: case, spaces and double quotes do not count."""
    return "".join(unicodedata.normalize("NFKC", name).translate(_IGNORED).casefold().split())


def printable(text: str) -> str:
    """Text without the control characters that could steer a terminal."""
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def slug(label: str) -> str:
    """ "Pass without Trace" as the id `pass-without-trace`."""
    return "-".join(label.casefold().replace("'", "").replace("’", "").replace("_", " ").split())


@lru_cache(maxsize=4096)
def quoted(name: str) -> str:
    """A name as one word of a command."""
    bare = name.translate(_IGNORED)
    return bare if bare.isalnum() else f'"{bare}"'


@lru_cache(maxsize=4096)
def split_number(name: str) -> tuple[str, int | None]:
    """ "Goblin 3" is ("Goblin", 3), and "Orc" is ("Orc", None)."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, None)


def listed(words: Iterable[str], last: str = "and", most: int = 8) -> str:
    """ "Ann, Bo and Cy", cut short when the list is long."""
    items = list(words)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    """With one stop at its end."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
