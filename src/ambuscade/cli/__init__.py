"""The `ambuscade` command. Each subcommand is loaded when it is used, so that `--help` loads no models."""

import io
import os
import sys
from collections.abc import Sequence

UNUSABLE, INTERRUPTED = 2, 130

COMMANDS = {
    "serve": ("serve:serve", "Open the table in the browser (the default)"),
    "play": ("play:play", "Run the table in this terminal, or from a script"),
    "examples": ("campaign:examples", "List the scenes that come with Ambuscade"),
    "odds": ("odds:odds", "Work out the odds of surprise, and what would improve them"),
    "rehearse": ("odds:rehearse", "Play an infiltration or a fight many times, to see how it tends to go"),
    "difficulty": ("odds:difficulty", "Rate an encounter by the rule set's own XP budgets"),
    "import": ("importing:import_files", "Add characters and monsters from your files to the campaign"),
    "bestiary": ("bestiary:bestiary", "Look up a built-in creature, or list them all"),
    "spells": ("spells:spells", "Look up a spell, or list them all"),
    "encounters": ("campaign:encounters", "List the campaign's encounters"),
    "export": ("campaign:export", "Save an encounter as a scene file, or its log, or the party"),
    "backup": ("campaign:backup", "Copy the whole campaign to a file"),
    "restore": ("campaign:restore", "List the campaign's backups, or go back to one"),
}

_HELP = """\
Usage: ambuscade [COMMAND] [OPTIONS]

Run a tabletop fight, from the first sneaking step to the last round.

Commands:
{commands}

`ambuscade COMMAND --help` gives a command's options; `ambuscade --version`, the version."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _answer(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it ends, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def as_invoked(advice: str) -> str:
    """Someone who starts it with run.py has no `ambuscade` to type."""
    return advice.replace("`ambuscade ", f"`{os.environ.get('AMBUSCADE_COMMAND', 'ambuscade')} ")


def _answer(words: list[str]) -> int:
    first = words[0] if words else "-"
    if first in ("--help", "-h", "help"):
        if len(words) > 1:
            return _run(words[1], ["--help"])
        commands = "\n".join(f"  {name:<12}{does}" for name, (_, does) in COMMANDS.items())
        print(as_invoked(_HELP.format(commands=commands)))
        return 0
    if first == "--version":
        from importlib.metadata import version

        print(version("ambuscade"))
        return 0
    return _run("serve", words) if first.startswith("-") else _run(first, words[1:])


def _run(name: str, words: list[str]) -> int:
    from cyclopts import App, CycloptsError

    from ambuscade.model.errors import AmbuscadeError, BadInput, did_you_mean
    from ambuscade.model.words import printable

    try:
        if name not in COMMANDS:
            advice = did_you_mean(name, COMMANDS) or f"to open a scene, use `ambuscade serve {name}`."
            raise BadInput(f"`{name}` is not a command; {advice}")
        app = App(
            name="ambuscade",
            version_flags=(),
            help_format="plaintext",
            result_action="return_int_as_exit_code_else_zero",
        )
        app.command(f"{__name__}.{COMMANDS[name][0]}", name=name)
        status: int = app([name, *words], exit_on_error=False, print_error=False)
    except CycloptsError as error:
        fault = f"{error}\n`ambuscade {name} --help` lists the options."
    except AmbuscadeError as error:
        fault = str(error)
    else:
        return status
    print(printable(as_invoked(fault)), file=sys.stderr)
    return UNUSABLE
