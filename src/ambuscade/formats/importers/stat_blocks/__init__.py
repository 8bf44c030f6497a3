"""Stat blocks as text: one or many, alone or inside a longer document."""

from collections.abc import Callable
from functools import partial

from ambuscade.formats.importers.checking import ENTRIES
from ambuscade.formats.importers.draft import Candidate, Draft
from ambuscade.formats.importers.imported import TextLine
from ambuscade.formats.importers.prose.lines import Line, plain_lines
from ambuscade.formats.importers.stat_blocks import fifth_edition, obsidian, pathfinder
from ambuscade.formats.importers.stat_blocks.block import Block
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId
from ambuscade.model.words import listed, one_line, printable

LAYOUTS: tuple[Callable[[list[Line]], list[Block]], ...] = (pathfinder.blocks_in, fifth_edition.blocks_in)
"""Each finds the stat blocks of one game."""
_MOST_LINES = 100_000


def blocks_in(text: str, rules: RulesId) -> list[Block]:
    """In the order of the text. There are none in a spreadsheet."""
    raw = text.splitlines()
    if len(raw) > _MOST_LINES:
        return []
    blocks = obsidian.blocks_in(raw, rules)
    lines = plain_lines(text)
    for layout in LAYOUTS:
        taken = {number for block in blocks for number in block.span}
        blocks += layout([line for line in lines if line.number not in taken])
    if len(blocks) > ENTRIES:
        raise BadInput(f"a file can hold {ENTRIES:,} creatures at most; split it")
    return sorted(blocks, key=lambda block: block.span.start)


def candidates_of(blocks: list[Block], text: str) -> list[Candidate]:
    raw = text.splitlines()
    return [Candidate(block.name, _place(block), partial(_draft, block, raw)) for block in blocks]


def marked_lines(blocks: list[Block], text: str) -> tuple[TextLine, ...]:
    """The whole text, for a preview to set beside what was read."""
    unused = {line.number for line in plain_lines(text)}.difference(*(block.used for block in blocks))
    places = {number: _place(block) for block in blocks for number in block.span}
    lines = enumerate(text.splitlines())
    return tuple(TextLine(printable(line), number not in unused, places.get(number, "")) for number, line in lines)


def _place(block: Block) -> str:
    return f"line {block.span.start + 1}"


def _draft(block: Block, raw: list[str]) -> Draft:
    draft = block.read()
    passed_over = plain_lines("\n".join(raw[number] for number in block.span if number not in block.used))
    if passed_over:
        draft.ignored.append(f"the text {listed((f'`{one_line(line.text)[:40]}`' for line in passed_over), most=4)}")
    return draft
