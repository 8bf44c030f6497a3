"""Typing at the table: completion, history, and the board that stays above the prompt."""

from collections.abc import Iterator
from functools import lru_cache

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style
from rich.console import Console

from ambuscade import commands
from ambuscade.cli import as_invoked
from ambuscade.cli.terminal import Terminal, board
from ambuscade.cli.terminal.lookups import LOOKUPS, QUIT
from ambuscade.table import Table
from ambuscade.views.gm.forecast import forecast_of
from ambuscade.views.gm.overview import gm_view

_HISTORY = 500
_KEYS = "Tab completes · ↑ recalls · help · undo · quit"
_STYLE = Style.from_dict({"bottom-toolbar": "noreverse ansibrightblack", "faint": "ansibrightblack"})
_USAGES = {
    **{command.name: "  or  ".join(command.usages) for command in commands.COMMANDS},
    **{name: lookup.usage for name, lookup in LOOKUPS.items()},
}


class TableCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        word, space, rest = text.casefold().partition(" ")
        if space and word == "help":
            text = rest.partition(" ")[0]
        elif space and word in LOOKUPS:
            # They take the same names as any command about creatures.
            text = f"remove {text[len(word) :]}" if LOOKUPS[word].usage.endswith(("[WHO]", "[NAME]")) else "? "
        for found in commands.complete(self._table.encounter, text, self._table.bestiary):
            yield Completion(found.text, -found.replaces, display_meta=found.note)
        for name, lookup in LOOKUPS.items():
            if name.startswith(text.casefold()):
                yield Completion(name, -len(text), display_meta=lookup.summary)


def converse(terminal: Terminal) -> None:
    """Until the GM leaves. Enter on an empty line takes the likely next step."""
    table = terminal.table
    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory([step.line for step in table.log(last=_HISTORY)]),
        auto_suggest=AutoSuggestFromHistory(),
        completer=TableCompleter(table),
        complete_while_typing=False,
        enable_history_search=True,
        bottom_toolbar=lambda: _usage(table),
        complete_style=CompleteStyle.MULTI_COLUMN,
        reserve_space_for_menu=6,
        erase_when_done=True,
        style=_STYLE,
    )
    while True:
        likely = gm_view(table.encounter).next_step
        button = likely if likely and likely.line else None
        try:
            typed = _ask(session, table, f"{button.label}  [Enter]" if button else "")
        except EOFError:
            break
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                break
            continue
        # Several lines come at once when they are pasted.
        lines = [line for line in typed.splitlines() if line.strip()] or (
            [*filter(None, (button.line, button.then))] if button else []
        )
        if lines and lines[0].strip().casefold() in QUIT:
            break
        for line in lines:
            if not line.lstrip().startswith("#") and not terminal.answer(line):
                break
    terminal.show_table()
    terminal.console.print(as_invoked("Saved. `ambuscade play` takes it up again."), style="dim")


def _ask(session: PromptSession[str], table: Table, on_enter: str) -> str:
    @lru_cache(maxsize=1)
    def above(rows: int, columns: int) -> StyleAndTextTuples:
        console = Console(
            width=columns - 1,
            force_terminal=True,
            color_system="standard",
            legacy_windows=False,
            markup=False,
            emoji=False,
            highlight=False,
        )
        with console.capture() as captured:
            console.print(board.board(table.encounter, max(4, rows * 3 // 5 - 2)))
        return [("", "\n"), *to_formatted_text(ANSI(captured.get())), ("", "\n"), ("ansiyellow", board.PROMPT)]

    return session.prompt(lambda: above(*get_app().output.get_size()), placeholder=[("class:faint", on_enter)])


def _usage(table: Table) -> str:
    """What Enter would do or, until the line is whole, its form."""
    line = get_app().current_buffer.text.lstrip()
    word = line.partition(" ")[0].casefold()
    if word in _USAGES and word not in LOOKUPS and "\n" not in line:
        forecast = forecast_of(table.encounter, line, table.bestiary)
        if forecast.lines and not forecast.is_refused:
            return f"Enter: {' '.join(forecast.lines)}"
    return _USAGES.get(word, _KEYS)
