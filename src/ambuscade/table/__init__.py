"""The one door: run a command, save it, undo it, and tell the screens."""

from ambuscade.content import spells  # noqa: F401 - the rules need the spells registered
from ambuscade.table.reply import Reply
from ambuscade.table.table import Table

__all__ = ["Reply", "Table"]
