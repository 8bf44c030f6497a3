"""Where each kind of event or reason is given its words, for the GM and for the players."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Cause, Event, Fact, Objection, Report, Why
from ambuscade.model.words import listed

F = TypeVar("F", bound=Fact)


class About(NamedTuple):
    """A ruling such as "Orc is alert: it hears a voice." In a run of them, those that read alike share a line."""

    creature: Creature
    is_so: str
    """Starts with "is"."""
    why: Why | str


WORDINGS: dict[type[Fact], Callable[[Any], str | About]] = {}
NEWS: dict[type[Fact], Callable[[Any], str]] = {}
CAUSES: dict[Cause, str] = {}


def ruling(kind: type[F], say: Callable[[F], str | About]) -> None:
    """What the GM reads."""
    WORDINGS[kind] = say


def news(kind: type[F], say: Callable[[F], str]) -> None:
    """What the players read. The event comes with their own names for its creatures."""
    NEWS[kind] = say


def public(kind: type[F], say: Callable[[F], str]) -> None:
    """The same words for everyone."""
    WORDINGS[kind] = NEWS[kind] = say


def words(what: Fact | Cause | str) -> str:
    if isinstance(what, str):
        return what
    said = CAUSES[what] if isinstance(what, Cause) else WORDINGS[type(what)](what)
    return said if isinstance(said, str) else _line([said.creature], said.is_so, words(said.why))


def names(creatures: Iterable[Creature], last: str = "and", most: int = 8) -> str:
    return listed((creature.name for creature in creatures), last, most)


def refusal_words(refusal: Refusal) -> str:
    return words(refusal.reason) if isinstance(refusal, Objection) else str(refusal)


def news_of(events: Iterable[Event]) -> list[str]:
    return [said for event in events if (said := NEWS[type(event)](event))]


def rulings_of(reports: Iterable[Report]) -> list[str]:
    rulings: list[str] = []
    alike: dict[tuple[str, str], tuple[int, list[Creature]]] = {}
    for said in (WORDINGS[type(event)](event) for event, audience in reports if audience != "players"):
        if isinstance(said, str):
            alike.clear()
            rulings += [said] * bool(said)
            continue
        why = words(said.why)
        index, creatures = alike.setdefault((said.is_so, why), (len(rulings), []))
        creatures.append(said.creature)
        rulings[index : index + 1] = [_line(creatures, said.is_so, why)]
    return rulings


def _line(creatures: list[Creature], is_so: str, why: str) -> str:
    if len(creatures) > 1:
        is_so, why = "are" + is_so[2:], "each" + why[2:] if why.startswith("it ") else why
    elif creatures[0].is_player and why.startswith("it "):
        why = creatures[0].name + why[2:]
    return f"{names(creatures)} {is_so}: {why}."
