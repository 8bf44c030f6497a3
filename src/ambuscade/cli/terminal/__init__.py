"""The table in a terminal. Commands and their rulings scroll by, and how things stand stays just above the prompt."""

from rich.console import Console
from rich.text import Text

from ambuscade.cli.terminal import board, lookups
from ambuscade.model.errors import AmbuscadeError
from ambuscade.model.words import one_line
from ambuscade.table import Table

RECALLED_STEPS = 3


class Terminal:
    def __init__(self, table: Table, console: Console) -> None:
        self.table = table
        self.console = console

    def greet(self) -> None:
        encounter = self.table.encounter
        self.console.print(Text.assemble((encounter.name, "bold"), (f"  {encounter.rules}", "dim")))
        if self.table.can_undo:
            self.console.print(lookups.log(self.table, str(RECALLED_STEPS)))
        elif encounter.briefing.notes:
            self.console.print(encounter.briefing.notes, style="italic")

    def answer(self, line: str) -> bool:
        """Shows a line and what came of it. Returns False if it was refused."""
        typed = one_line(line)
        word, _, rest = typed.partition(" ")
        self.console.print("", board.command_line(typed[:500]), sep="\n")
        if lookup := lookups.LOOKUPS.get("help" if word == "?" else word.casefold()):
            try:
                self.console.print(lookup.show(self.table, rest))
            except AmbuscadeError as error:
                return self._refuse(str(error))
            return True
        reply = self.table.run(line)
        if reply.error:
            return self._refuse(reply.error)
        if reply.rulings:
            self.console.print(board.marked("·", reply.rulings))
        return True

    def show_table(self) -> None:
        self.console.print("", board.board(self.table.encounter), sep="\n")

    def _refuse(self, reason: str) -> bool:
        self.console.print(board.marked("×", [reason], "red"))
        return False
