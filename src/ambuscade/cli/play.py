"""`ambuscade play`: the table in the terminal, or fed by a script."""

import io
import json as json_text
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ambuscade.cli.shared import CampaignOption, SeedOption, Switch, open_table, plain_console

if TYPE_CHECKING:
    from ambuscade.table import Reply, Table

REFUSED = 1


def play(
    scene: str | None = None,
    /,
    *,
    encounter: int | None = None,
    json: Switch = False,
    campaign: CampaignOption = None,
    seed: SeedOption = None,
) -> int:
    """Run the table in this terminal. Commands that are piped in are run one to a line.

    Parameters
    ----------
    scene
        A scene file or an example's name, to open as a new encounter. Without one, the last encounter resumes.
    encounter
        Resume an earlier encounter, by its number in `ambuscade encounters`.
    json
        Print a line of JSON for the opening state and for each command, for scripts.
    """
    from ambuscade.model.errors import BadInput

    if scene is not None and encounter is not None:
        raise BadInput("Give a scene to open or an --encounter to resume, not both.")
    with open_table(scene, campaign, seed) as table:
        if encounter is not None:
            table.resume(encounter)
        if not table.has_encounter:
            raise BadInput("There is no encounter to resume. Name a scene file, or one of `ambuscade examples`.")
        for notice in table.notices:
            plain_console(stderr=True).print(notice)
        if json:
            _print_json(table.look())
            return _run_script(lambda line: _print_json(table.run(line)))
        return _in_words(table)


def _in_words(table: "Table") -> int:
    from ambuscade.cli.terminal import Terminal

    terminal = Terminal(table, plain_console())
    terminal.greet()
    if sys.stdin.isatty() and sys.stdout.isatty():
        from ambuscade.cli.terminal.prompt import converse

        converse(terminal)
        return 0
    status = _run_script(terminal.answer)
    terminal.show_table()
    return status


def _print_json(reply: "Reply") -> bool:
    print(json_text.dumps(reply.as_json()), flush=True)
    return reply.ok


def _run_script(run: Callable[[str], bool]) -> int:
    refusals = sum(not run(line) for line in _piped_lines())
    return REFUSED if refusals else 0


def _piped_lines() -> Iterator[str]:
    """Each as it arrives, so that a bot can wait for one answer before it sends the next command."""
    from ambuscade.model import limits

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    while line := sys.stdin.readline(limits.LINE_LENGTH + 1):
        # The table refuses a line that is too long, so its tail is passed over and never held.
        tail = line
        while tail and not tail.endswith("\n"):
            tail = sys.stdin.readline(limits.LINE_LENGTH)
        if line.strip() and not line.lstrip().startswith("#"):
            yield line.removesuffix("\n")
