"""One command's work in progress. The rules write into it, and the encounter that they were given is untouched."""

from dataclasses import replace
from typing import Any, NamedTuple

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Dice, Roll, Supplied, Wanted
from ambuscade.model.rulings import Prompt, PromptKind
from ambuscade.model.square import Square
from ambuscade.model.words import listed
from ambuscade.rules.copying import creature_with, encounter_with


class DiceWanted(Exception):
    """The command cannot go on until the players have rolled."""


class News(NamedTuple):
    """A ruling that the players hear too, in their own names for things, if they know everyone in it."""

    template: str
    words: tuple[Creature | str, ...]


class Step:
    def __init__(
        self, encounter: Encounter, dice: Dice, *, earlier: tuple[Supplied, ...] = (), asks_players: bool = False
    ) -> None:
        self.encounter = encounter
        self.dice = dice
        self.asks_players = asks_players
        self.earlier = list(earlier)
        """The product's own rolls from this command's last run, to be used again."""
        self.made: list[Supplied] = []
        self.wanted: list[Wanted] = []
        self.rolls: list[Roll] = []
        self.rulings: list[str] = []
        self.findings: list[tuple[int, bool, str]] = []
        self.news: list[News] = []
        self.revealed: list[int] = []
        self.walked: list[tuple[int, Square]] = []
        self._alike: dict[tuple[str, str], tuple[int, list[str]]] = {}

    def now(self, creature: Creature) -> Creature:
        """The creature as it is after the changes so far."""
        return self.encounter.creatures[creature.id]

    def set(self, **changes: Any) -> None:
        self.encounter = encounter_with(self.encounter, changes)

    def change(self, creature: Creature, **changes: Any) -> Creature:
        """A change that changes nothing keeps the same object, so that it is neither saved nor drawn again."""
        before = self.now(creature)
        if changes.items() <= vars(before).items():
            return before
        after = creature_with(before, changes)
        self.set(creatures=self.encounter.creatures | {after.id: after})
        return after

    def change_watch(self, creature: Creature, **changes: Any) -> Creature:
        return self.change(creature, watch=replace(self.now(creature).watch, **changes))

    def change_turn(self, **changes: Any) -> None:
        if self.encounter.turn:
            self.set(turn=replace(self.encounter.turn, **changes))

    def new_id(self) -> int:
        self.set(serial=self.encounter.serial + 1)
        return self.encounter.serial

    def rule(self, text: str) -> None:
        """A ruling for the GM alone."""
        self._alike.clear()
        self.rulings.append(text)

    def rule_on(self, creature: Creature, is_so: str, why: str) -> None:
        """`is_so` starts with "is". In a run of these rulings, creatures with the same reason share a line."""
        index, names = self._alike.setdefault((is_so, why), (len(self.rulings), []))
        names.append(creature.name)
        if len(names) > 1:
            is_so, why = "are" + is_so[2:], "each" + why[2:] if why.startswith("it ") else why
        elif creature.is_player and why.startswith("it "):
            why = creature.name + why[2:]
        self.rulings[index : index + 1] = [f"{listed(names)} {is_so}: {why}."]

    def unsay(self, since: int) -> None:
        """Drops the rulings from this one on, as not worth reading."""
        self._alike.clear()
        del self.rulings[since:]

    def tell(self, template: str, *words: Creature | str) -> None:
        """A ruling that anyone who is there can see for themselves."""
        self.rule(template.format(*(word if isinstance(word, str) else word.name for word in words)))
        self.show(template, *words)

    def show(self, template: str, *words: Creature | str) -> None:
        """What the players see of something that the GM is told in other words."""
        self.news.append(News(template, words))

    def ask(self, prompt: Prompt) -> None:
        if prompt not in self.encounter.prompts:
            self.set(prompts=(*self.encounter.prompts, prompt))

    def withdraw(self, creature: Creature, *kinds: PromptKind) -> None:
        """Drops a creature's prompts of these kinds, or all of them."""
        prompts = self.encounter.prompts
        kept = tuple(p for p in prompts if p.creature != creature.id or (kinds and p.kind not in kinds))
        if len(kept) != len(prompts):
            self.set(prompts=kept)

    def wait_for_dice(self) -> None:
        """Call this before asking for a roll that depends on how earlier ones fell."""
        if self.wanted:
            raise DiceWanted
