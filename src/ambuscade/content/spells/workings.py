"""All the clauses of one spell's entry: those of each choice that its caster has, and those for special targets."""

from collections.abc import Mapping
from typing import NamedTuple

from ambuscade.content.spells.clauses import Clauses, read_clauses
from ambuscade.content.spells.growth import at_level
from ambuscade.model.action import Action
from ambuscade.model.words import folded, listed


class Workings(NamedTuple):
    """`does` is by choice, the usual one first. A spell with no choice to make has one, with no name."""

    does: tuple[tuple[str, str], ...]
    cases: tuple[str, ...]
    shown: str
    """The clauses that its line is made from."""

    @classmethod
    def of(cls, entry: Mapping[str, str]) -> "Workings":
        """Choices are either `with NAME` lines, or a list of `choices` that fill in the `does` line."""
        line, names = entry.get("does", ""), entry.get("choices", "").split(", ")
        own = tuple((key.removeprefix("with "), text) for key, text in entry.items() if key.startswith("with "))
        return cls(
            own or tuple((name, line.replace("{choice}", name)) for name in names),
            tuple(text for key, text in entry.items() if key.startswith("case ")),
            own[0][1] if own else line.replace("{choice}", listed(names, "or")),
        )

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.does if name)

    def at(self, level: int, choice: str = "") -> list[Clauses]:
        """The spell's own, and then each case's."""
        chosen = next((line for name, line in self.does if folded(name).startswith(folded(choice))), self.does[0][1])
        return [read_clauses(at_level(line, level)) for line in (chosen, *self.cases)]

    def joined(self, action: Action, *cases: Action) -> Action:
        """A case strikes where the spell does."""
        aimed = {"reach": action.reach, "targets": action.targets, "zone": action.zone}
        suited = tuple(case.model_copy(update=aimed) for case in cases)
        return action.model_copy(update={"cases": suited, "choices": self.choices})
