"""YAML as text, lists and fields that know their lines.

Nothing is converted here, so a creature may be called `No` or `007`: each field reads its own text.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from ambuscade.model.entry import field_name
from ambuscade.model.errors import BadField, BadInput
from ambuscade.model.sheet import FIELD_ALIASES
from ambuscade.model.words import one_line, printable

DEPTH = 12
VALUES = 1_000_000
# Validation reports every fault in a list before it stops, so no one list or text may be huge.
ITEMS = 60_000
FIELDS = 1000
TEXT = 20_000

_TOO_DEEP = f"this is nested more than {DEPTH} deep, which no scene needs"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_INDENT = re.compile(r"^[ \t\xa0]+", re.MULTILINE)
_GAP = re.compile(r"(?<=[:,-])[\t\xa0]")
# What chat programs and word processors do to a scene that passes through them.
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_BULLET = re.compile(r"^( *)[–—•](?= )", re.MULTILINE)
_CURLY = re.compile(r"“([^“”]*)”|‘([^‘’]*)’")
_EMPTY = ("", "~", "null", "Null", "NULL")


class BadLine(BadInput):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class Fields(dict[str, Any]):
    __slots__ = ("lines", "spelt")

    def __init__(self) -> None:
        self.lines: dict[str, int] = {}
        self.spelt: dict[str, str] = {}


class Items(list[Any]):
    __slots__ = ("lines",)

    def __init__(self) -> None:
        self.lines: list[int] = []


def parse(text: str) -> Any:
    """Raises `BadLine`."""
    text = printable(text.replace("\r\n", "\n").replace("\r", "\n"))
    text = _INDENT.sub(lambda indent: indent[0].replace("\t", "  ").replace("\xa0", " "), _GAP.sub(" ", text))
    text = _BULLET.sub(r"\1-", _FENCE.sub("", text))
    try:
        return _Builder(text).document()
    except yaml.MarkedYAMLError as error:
        raise _title_fault(text) or _syntax_fault(error) from None
    except (yaml.YAMLError, UnicodeError):
        raise BadLine("this holds characters that are not text; save it as UTF-8", 1) from None


def line_of(document: Any, path: Iterable[str | int]) -> int:
    """The line of the deepest thing on the path that the file has."""
    line, node = 1, document
    for step in path:
        if isinstance(node, Items) and isinstance(step, int) and step < len(node):
            line, node = node.lines[step], node[step]
        elif isinstance(node, Fields):
            wanted = field_name(step)
            key = next((key for key in node if wanted in (key, FIELD_ALIASES.get(key))), None)
            if key is None:
                break
            line, node = node.lines[key], node[key]
    return line


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Places a fault in the part of the scene that was being read."""
    try:
        yield
    except BadField as fault:
        raise BadField(str(fault), *path, *fault.path) from None
    except (BadInput, ValueError) as fault:
        raise BadField(f"`{path[0]}`: {fault}", *path) from None


def given(fields: Any, example: str) -> dict[str, Any]:
    """The fields that were not left empty."""
    if not isinstance(fields, dict | None):
        raise BadField(f"this should be fields with their values, such as `{example}`")
    return {field: value for field, value in (fields or {}).items() if value is not None}


def as_spelt(fields: Any) -> Any:
    """For fields whose keys are names, such as a group's or a spell's."""
    return (
        {fields.spelt.get(key, key): value for key, value in fields.items()} if isinstance(fields, Fields) else fields
    )


def _title_fault(text: str) -> BadLine | None:
    first = re.search(r"^ *[^\s#%-].*", text, re.MULTILINE)
    if not first or not re.fullmatch(r" *\w[^:]*", first[0]):
        return None
    advice = "write a field as `name: value`, with a colon, or start a remark with #"
    return BadLine(f"`{one_line(first[0])[:40]}` is not a field; {advice}", text.count("\n", 0, first.start()) + 1)


def _plain(text: str) -> str | None:
    if curly := _CURLY.fullmatch(text):
        return curly[1] or curly[2]
    return None if text in _EMPTY else text


def _syntax_fault(error: yaml.MarkedYAMLError) -> BadLine:
    mark, context, problem = error.problem_mark, error.context or "", error.problem or ""
    if "flow" in context or "quoted" in context or "simple key" in context:
        mark = error.context_mark
    if "nesting" in problem:
        advice = _TOO_DEEP
    elif "flow" in context:
        advice = "a bracket that opens here is not closed, or a comma is missing after it"
    elif "quoted" in context:
        advice = "a quotation mark is not closed, or there is a backslash inside it (write / in a path)"
    elif "simple key" in context:
        advice = "write a field as `name: value`, with a space after the colon"
    elif "mapping values" in problem:
        advice = "a colon is out of place; check the indentation, and put text that holds a colon in quotation marks"
    elif "block" in context:
        advice = "this does not line up with the lines above; check its indentation and its brackets"
    else:
        advice = "this cannot be read; put text that starts with a symbol in quotation marks"
    return BadLine(advice, mark.line + 1 if mark else 1)


def _at_most(most: int, things: str, count: int, event: Any) -> None:
    if count > most:
        raise BadLine(f"a scene holds at most {most:,} {things}", event.start_mark.line + 1)


class _Builder:
    """Counts what aliases stand for as it goes, so a small file cannot multiply into a huge scene."""

    def __init__(self, text: str) -> None:
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._lines = text.splitlines()
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._weight = 0
        self._deepest = 0

    def document(self) -> Any:
        found = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                start = next(self._events)
                value = self._value(start, 0)
                if value is not None and found is not None:
                    raise BadLine("a file holds one scene; remove the `---` above this", start.start_mark.line + 1)
                found = found if value is None else value
        return found

    def _value(self, event: Any, depth: int) -> Any:
        kind, weight, deepest = type(event), self._weight, self._deepest
        if kind is yaml.AliasEvent:
            if event.anchor not in self._anchors:
                raise BadLine(f"`*{event.anchor[:40]}` needs an `&` of that name above it", event.start_mark.line + 1)
            value, size, height = self._anchors[event.anchor]
            self._count(event, size, depth + height)
            return value
        if event.tag:
            raise BadLine("put text that starts with `!` in quotation marks", event.start_mark.line + 1)
        self._deepest = 0
        if kind is yaml.ScalarEvent:
            _at_most(TEXT, "characters in one value", len(event.value), event)
            self._count(event, 1 + len(event.value) // 20, depth)
            value = event.value if event.style else _plain(event.value)
        else:
            self._count(event, 1, depth)
            value = self._items(depth + 1) if kind is yaml.SequenceStartEvent else self._fields(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._weight - weight, self._deepest - depth)
        if deepest > self._deepest:
            self._deepest = deepest
        return value

    def _count(self, event: Any, weight: int, depth: int) -> None:
        self._weight += weight
        if depth > self._deepest:
            self._deepest = depth
        if depth > DEPTH:
            raise BadLine(_TOO_DEEP, event.start_mark.line + 1)
        _at_most(VALUES, "values, counting repeats", self._weight, event)

    def _items(self, depth: int) -> Items:
        items = Items()
        while type(event := next(self._events)) is not yaml.SequenceEndEvent:
            value = self._value(event, depth)
            if value is not None:
                _at_most(ITEMS, "items in one list", len(items) + 1, event)
                items.append(value)
                items.lines.append(event.start_mark.line + 1)
        return items

    def _fields(self, depth: int) -> Fields:
        fields, merged = Fields(), []
        while type(event := next(self._events)) is not yaml.MappingEndEvent:
            line = event.start_mark.line + 1
            typed = self._value(event, depth)
            value = self._value(next(self._events), depth)
            if not isinstance(typed, str):
                raise BadLine("a field's name is missing here", line)
            _at_most(FIELDS, "fields in one place", len(fields) + 1, event)
            key, shown = field_name(typed), one_line(typed)[:40]
            if key in fields:
                raise BadLine(f"`{shown}` is given twice, here and on line {fields.lines[key]}; keep one", line)
            if value is None and self._lacks_colon(event):
                # In {features: alert, lucky} or {asleep}, YAML sees a field with no value.
                advice = "write `field: value`, with a space after the colon, and put a list in [square brackets]"
                raise BadLine(f"`{shown}` has no value; {advice}", line)
            if key == "<<":
                merged = value if isinstance(value, Items) else [value]
                if not all(isinstance(other, Fields) for other in merged):
                    raise BadLine("`<<` takes the fields of an alias, as in `<<: *guard`", line)
            else:
                fields[key], fields.lines[key], fields.spelt[key] = value, line, typed
        for other in merged:
            for key in other:
                if key not in fields:
                    fields[key], fields.lines[key] = other[key], other.lines[key]
        return fields

    def _lacks_colon(self, key: Any) -> bool:
        line = self._lines[key.end_mark.line] if key.end_mark.line < len(self._lines) else ""
        return ":" not in line[key.end_mark.column : key.end_mark.column + 8].lstrip()[:1]
