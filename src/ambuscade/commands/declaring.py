"""Declaring a command: the one place that says how it is typed, who may give it, and what its help is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from inspect import cleandoc
from typing import Any, Literal, TypeVar

from ambuscade.commands import slots
from ambuscade.commands.grammar import Grammar, Values
from ambuscade.commands.names import Match, Names
from ambuscade.commands.slots import Slot
from ambuscade.model import limits
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.fields import whole_number
from ambuscade.model.square import Square
from ambuscade.rules.moves import Move, play
from ambuscade.rules.step import Step

Who = Literal["gm", "own-turn", "any-time"]
"""When a player may give it, for their own character."""
K = TypeVar("K", bound=str)


def number(what: str, least: int, most: int = limits.NUMBER) -> Slot:
    def convert(typed: str) -> int:
        if not least <= (value := whole_number(typed)) <= most:
            raise ValueError(f"Give {what} from {least:,} to {most:,}, not {value:,}")
        return value

    return slots.converted(what, convert)


SLOTS: dict[str, Slot] = {
    "WHO": slots.SEVERAL,
    "NAME": slots.ONE,
    "TARGET": slots.ONE,
    "OTHER": slots.ONE,
    "DC": number("a DC", 0, 200),
    "SQUARE": slots.converted("a square, such as B3", Square.named),
}


@dataclass(frozen=True)
class Call:
    """A command as it was typed. `call["NAME"]` is a slot's value, and `"silent" in call` asks after a keyword."""

    step: Step
    values: Values
    names: Names
    bestiary: Bestiary
    seat: Creature | None

    @property
    def encounter(self) -> Encounter:
        return self.step.encounter

    def play(self, move: Move) -> None:
        play(self.step, move)

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    def choice(self, keywords: Iterable[K]) -> K | None:
        return next((keyword for keyword in keywords if keyword in self.values), None)

    def who(self, slot: str = "WHO", *, reserve: bool = False) -> list[Creature]:
        """A side or a shared name means those of its members that are in the scene, or with `reserve` out of it."""
        matches: list[Match] = self.get(slot, [])
        found: dict[int, Creature] = {}
        for match in matches:
            members = [one for one in match.creatures if one.reserve == reserve] or match.creatures
            found |= {one.id: one for one in members}
        return list(found.values())


Handler = Callable[[Call], None]


@dataclass(frozen=True)
class Command:
    name: str
    grammars: tuple[Grammar, ...]
    topic: str
    summary: str
    details: str
    example: str
    who: Who
    meanwhile: Literal["never", "preview", "always"]
    """Whether it is accepted while another command waits: only beside a preview, or for players' dice too."""
    handler: Handler

    @property
    def usages(self) -> tuple[str, ...]:
        return tuple(grammar.usage for grammar in self.grammars)


DECLARED: dict[str, Command] = {}


def command(
    *usages: str,
    topic: str,
    example: str,
    who: Who = "gm",
    meanwhile: Literal["never", "preview", "always"] = "never",
    slots: Mapping[str, Slot] | None = None,
) -> Callable[[Handler], Handler]:
    """The handler's docstring is the help: a summary, then details."""

    def declare(handler: Handler) -> Handler:
        name = usages[0].split()[0]
        summary, _, details = cleandoc(handler.__doc__ or "").partition("\n\n")
        grammars = tuple(Grammar.of(usage, {**SLOTS, **(slots or {})}) for usage in usages)
        DECLARED[name] = Command(
            name, grammars, topic, summary, " ".join(details.split()), example, who, meanwhile, handler
        )
        return handler

    return declare
