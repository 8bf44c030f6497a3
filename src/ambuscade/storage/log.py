"""An encounter's log: its entries, and all of them as Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from ambuscade.model.fight import Phase
from ambuscade.model.rolls import Roll
from ambuscade.model.words import one_line

# Anything that could open a tag, a link, emphasis or a list, or be linked by itself.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True)
class LogEntry:
    """A command, or an edit under its label. `phase` and `round` are as it left them."""

    number: int
    line: str
    seat: str | None
    phase: Phase
    round: int | None
    rulings: tuple[str, ...]
    rolls: tuple[Roll, ...]


def log_as_markdown(name: str, steps: Iterable[LogEntry]) -> str:
    lines = [f"# {_text(name)}"]
    for heading, run in groupby(steps, lambda step: stage(step.phase, step.round)):
        lines += ["", f"## {heading}", ""]
        for step in run:
            lines.append(f"- **{_text(step.line)}**" + (f" ({_text(step.seat)})" if step.seat else ""))
            lines += [f"  - {_text(ruling)}" for ruling in step.rulings]
    return "\n".join(lines) + "\n"


def stage(phase: Phase, round_number: int | None) -> str:
    """How far an encounter has come, in words."""
    if phase == "exploring":
        return "Exploring"
    name = "Stealth Initiative" if phase == "stealth" else "Fight"
    return f"{name}, round {round_number}" if round_number else f"{name}, surprise round"


def _text(words: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(words)))
