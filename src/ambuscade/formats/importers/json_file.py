"""Finding the creatures in a JSON file, and which tool wrote each."""

import json
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any, Protocol

from ambuscade.formats.importers.checking import ENTRIES
from ambuscade.formats.importers.draft import Candidate, Draft
from ambuscade.formats.importers.labelled import objects
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.tools import dnd5eapi, dndbeyond, five_etools, foundry, improved_initiative, open5e
from ambuscade.formats.importers.tools.five_etools.copies import linked
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId
from ambuscade.model.words import listed

_WRAPPERS = ("results", "monster", "data", "character", "actors", "monsters", "creatures", "items")
_DEPTH = 3


class Format(Protocol):
    """Each importer's module is one."""

    SOURCE: str

    def recognises(self, entry: Node) -> bool: ...

    def name_of(self, entry: Node) -> str: ...

    def read(self, entry: Node, rules: RulesId) -> Draft: ...


FORMATS: tuple[Format, ...] = (foundry, dndbeyond, improved_initiative, dnd5eapi, open5e, five_etools, objects)


def candidates_in_json(text: str, rules: RulesId) -> tuple[str, list[Candidate]]:
    """The tool's name, and the entries. Raises `BadInput`."""
    root = Node(_parsed(text))
    entries = list(islice(_entries(root), ENTRIES + 1))
    entries = linked(entries, root["legendaryGroup"] if root["monster"] else Node())
    formats = [_format_of(entry) for entry in entries]
    if not any(formats):
        raise BadInput(_what_it_is(root))
    candidates = [
        Candidate(form.name_of(entry), f"entry {number}", partial(form.read, entry, rules))
        if form
        else Candidate(entry["name"].text, f"entry {number}", _unknown)
        for number, (entry, form) in enumerate(zip(entries, formats, strict=True), 1)
    ]
    return listed(dict.fromkeys(form.SOURCE for form in formats if form)), candidates


def _parsed(text: str) -> Any:
    try:
        try:
            return json.loads(text, strict=False)
        except json.JSONDecodeError as error:
            # Foundry's older compendium packs hold one actor to a line.
            if error.msg != "Extra data" or not text[error.pos :].startswith("{"):
                raise
            return json.loads("[" + text.strip().replace("\r", "").replace("}\n{", "},\n{") + "]", strict=False)
    except json.JSONDecodeError as error:
        cut = not text.rstrip().endswith(("}", "]")) or error.pos >= len(text.rstrip())
        fault = "stops short" if cut else f"is broken at line {error.lineno}, column {error.colno}"
        raise BadInput(
            f"this JSON {fault} ({error.msg.removesuffix(' at').lower()}); export or save it again"
        ) from None
    except (RecursionError, ValueError):
        raise BadInput("this JSON nests too deeply, or has numbers too long, to be a file of creatures") from None


def _format_of(entry: Node) -> Format | None:
    return next((form for form in FORMATS if form.recognises(entry)), None) if entry.is_object else None


def _entries(node: Node, depth: int = 0) -> Iterable[Node]:
    if depth > _DEPTH or _format_of(node):
        return [node]
    if isinstance(node.value, list):
        return (entry for item in node for entry in _entries(Node(item.value), max(depth + 1, _DEPTH)))
    inner = next((node[key] for key in _WRAPPERS if isinstance(node[key].value, dict | list)), None)
    if inner is not None and not (depth and node["name"].given):
        return _entries(Node(inner.value), depth + 1)
    return improved_initiative.backed_up(node) or _wrapped(node, depth) or [node]


def _wrapped(node: Node, depth: int) -> list[Node]:
    """The creatures under keys of any name, as in `{"exportedAt": ..., "actor": {...}}`."""
    values = [Node(value) for value in node.value.values() if isinstance(value, dict | list)] if node.is_object else []
    return [entry for value in values[: ENTRIES + 1] for entry in _entries(value, depth + 1) if _format_of(entry)]


def _unknown() -> Draft:
    raise BadInput("it has no creature's figures")


def _what_it_is(root: Node) -> str:
    if root["resolution"].is_object:
        return "this is a map, not a file of creatures; add it to an encounter as its map"
    if root["success"].value is False:
        return "D&D Beyond sent a refusal instead of a character; make the character public and save it again"
    tools = listed((form.SOURCE for form in FORMATS if form is not objects), "or")
    return f"this JSON's format is not known: it holds no creature from {tools}"
