"""The `ambuscade` command. Each subcommand is loaded when it is used, so that `--help` loads no models."""

import io
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError

UNUSABLE, INTERRUPTED = 2, 130

_COMMANDS = (
    ("serve", "serve:serve", "Open the table in the browser. Plain `ambuscade` does the same."),
    ("play", "play:play", "Run the table in this terminal, or from a script."),
    ("examples", "campaign:examples", "List the scenes that come with Ambuscade."),
    ("odds", "odds:odds", "Work out the odds of surprise, and what would improve them."),
    ("rehearse", "odds:rehearse", "Play an infiltration many times, to see where it goes wrong."),
    ("import", "importing:import_files", "Add characters and monsters from your files to the campaign."),
    ("bestiary", "bestiary:bestiary", "Look up a built-in creature, or list them all."),
    ("encounters", "campaign:encounters", "List the campaign's encounters."),
    ("export", "campaign:export", "Save an encounter as a scene file, or its log, or the party."),
    ("backup", "campaign:backup", "Copy the campaign to a file."),
    ("restore", "campaign:restore", "List the campaign's backups, or go back to one."),
)


def _version() -> str:
    from importlib.metadata import version

    return version("ambuscade")


def _app() -> App:
    app = App(
        name="ambuscade",
        help="Run a tabletop fight, from the first sneaking step to the last round.",
        usage="Usage: ambuscade [COMMAND] [OPTIONS]",
        version=_version,
        help_format="plaintext",
        help_formatter="plain",
        result_action="return_int_as_exit_code_else_zero",
    )
    for position, (name, home, summary) in enumerate(_COMMANDS):
        app.command(f"{__name__}.{home}", name=name, help=summary, sort_key=position)
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app, words = _app(), list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in (*app.help_flags, *app.version_flags)):
        words.insert(0, "serve")
    try:
        status: int = app(words, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it ends, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        from ambuscade.model.errors import AmbuscadeError
        from ambuscade.model.words import printable

        if not isinstance(error, AmbuscadeError | CycloptsError):
            raise
        print(printable(str(error)), file=sys.stderr)
        return UNUSABLE
    return status
