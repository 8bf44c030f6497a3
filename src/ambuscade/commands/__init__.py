"""The typed commands: their grammar, help and completion, and which rule each calls."""

from importlib import import_module

from ambuscade import rulesets  # noqa: F401 - a command needs its rule set registered
from ambuscade.commands.completing import Completion, complete
from ambuscade.commands.declaring import DECLARED, Command
from ambuscade.commands.lines import line_of
from ambuscade.commands.running import opened, run

__all__ = ["COMMANDS", "Command", "Completion", "complete", "line_of", "opened", "run"]

# Importing a module declares its commands. This is the order of the help.
for _module in (
    "starting",
    "acting",
    "combat",
    "results",
    "health",
    "tactics",
    "directing",
    "dice",
    "walking",
    "dungeon",
    "drawing",
):
    import_module(f"{__name__}.{_module}")

COMMANDS: tuple[Command, ...] = tuple(DECLARED.values())
