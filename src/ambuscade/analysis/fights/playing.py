"""One fight, played to its end through the same moves as at the table."""

from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from ambuscade.analysis.fights.cast import is_foe
from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Report
from ambuscade.model.rolls import Dice
from ambuscade.rules.combat.results.applying import Apply, Drop
from ambuscade.rules.combat.using.costs import legendary_left
from ambuscade.rules.detection.memory import perceives
from ambuscade.rules.dungeon.groups import groups_outside, without_outsiders
from ambuscade.rules.dungeon.listening import is_on_its_way
from ambuscade.rules.moves import Move, is_legal, play
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.scene.consequences import settle
from ambuscade.rules.stealth.sneaking import StartSneaking
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.rules.turns.next_turn import EndTurn
from ambuscade.tactics.combat.acting import MOST_IN_A_TURN, follow
from ambuscade.tactics.combat.answering import answer
from ambuscade.tactics.combat.planning import best_tactic
from ambuscade.tactics.combat.tactic import Tactic
from ambuscade.tactics.combat.worth import is_out

Start = Literal["open", "surprise", "ambush", "ambushed", "now"]
"""`now` is for a fight that is under way."""
STARTS: tuple[Start, ...] = get_args(Start)[:-1]
Ending = Literal["won", "lost", "undecided"]
Choose = Callable[[Encounter, Creature], Tactic | None]

MOST_ROUNDS = 30
QUIET_ROUNDS = 3
"""After so many in which nobody moved, was hurt or rolled an attack, nothing more will happen."""


class Fall(NamedTuple):
    character: str
    cause: str


class Bout(NamedTuple):
    """How one fight went for the party. `took_by_surprise` is whether those who sneaked surprised anyone."""

    ending: Ending
    death: bool
    rounds: int
    hit_points: int
    slots: int
    took_by_surprise: bool
    falls: tuple[Fall, ...]
    groups_came: tuple[str, ...]


class Playout:
    """`reports` holds all that the rules said, if it `is_told`. `refused` counts the tactics that met a refusal."""

    def __init__(
        self, encounter: Encounter, dice: Dice, *, choose: Choose = best_tactic, is_told: bool = False
    ) -> None:
        self.encounter = self._before = encounter
        self.reports: list[Report] = []
        self.refused = 0
        self._dice, self._choose, self._is_told = dice, choose, is_told
        party = encounter.sides[PARTY]
        self._characters = [one.id for one in party if one.is_player] or [one.id for one in party]
        self._falls: dict[int, Fall] = {}
        self._last_stir = 0

    def play(self, start: Start) -> Bout:
        took_by_surprise = start != "now" and self._open(start)
        first, outside = self.encounter.round or 0, groups_outside(self.encounter)
        self._last_stir = first
        self._resolve()
        while not (ending := self._ending(first)):
            self._take_turn()
        encounter = self.encounter
        pairs = [(self._before.creatures[one], encounter.creatures[one]) for one in self._characters]
        return Bout(
            ending,
            ending == "lost" or any(now.is_dead for _, now in pairs),
            (encounter.round or 0) - first + 1,
            sum(max(0, max(0, was.hp or 0) - max(0, now.hp or 0)) for was, now in pairs),
            sum(sum(now.spent.slots.values()) - sum(was.spent.slots.values()) for was, now in pairs),
            took_by_surprise,
            tuple(self._falls.values()),
            tuple(name for name, members in outside.items() if members[0].id in encounter.fight.participants),
        )

    def _open(self, start: Start) -> bool:
        """An ambush that its Stealth rolls do not allow becomes an ordinary start."""
        opening, met = rules_of(self.encounter).opening, without_outsiders(self.encounter)
        sneakers = tuple(
            one
            for one in met.living
            if start != "open" and one.is_conscious and (is_foe(one) if start == "ambushed" else one.side == PARTY)
        )
        move = opening.start()
        if sneakers and is_legal(self.encounter, sneak := StartSneaking(sneakers)):
            self._make(sneak)
            hidden = [self.encounter.creatures[one.id] for one in sneakers if one.side == sneakers[0].side]
            wanted = opening.from_hiding(hidden, is_ambush=start != "surprise")
            move = wanted if is_legal(self.encounter, wanted) else move
        self._make(move)
        encounter = self.encounter
        return bool(sneakers) and any(encounter.part_of(one).surprise for one in encounter.foes_of(sneakers[0]))

    def _take_turn(self) -> None:
        creature = self.encounter.current
        for _ in range(MOST_IN_A_TURN):
            if not (creature and has_turn(self.encounter, creature) and self._act(creature)):
                break
        for one in self.encounter.living:
            if one.sheet.legendary_actions and legendary_left(self.encounter, self.encounter.creatures[one.id]):
                self._act(one)
        if self.encounter.turn and not self._is_decided():
            self._make(EndTurn())
            self._resolve()

    def _act(self, creature: Creature) -> bool:
        tactic = self._choose(self.encounter, self.encounter.creatures[creature.id])
        if not tactic or not tactic.moves:
            return False
        step = Step(self.encounter, self._dice)
        self.refused += not follow(step, tactic)
        if step.walked or step.encounter.result.rows:
            self._last_stir = self.encounter.round or 0
        self._settle(step)
        self._resolve()
        return not self._is_decided()

    def _resolve(self) -> None:
        """Answers every question, and lets every row land."""
        while self.encounter.prompts or self.encounter.result.rows:
            step = Step(self.encounter, self._dice)
            if self.encounter.prompts:
                answer(step, self.encounter.prompts[0])
            else:
                _spare_the_fallen(step)
                Apply().carry_out(step)
            self._settle(step)

    def _make(self, move: Move) -> None:
        step = Step(self.encounter, self._dice)
        play(step, move)
        self._settle(step)

    def _settle(self, step: Step) -> None:
        settle(step)
        before, self.encounter = self.encounter, step.encounter
        if self._is_told:
            self.reports += step.reports
        if before.creatures is not step.encounter.creatures:
            for identity in self._characters:
                if step.encounter.creatures[identity].is_fallen and not before.creatures[identity].is_fallen:
                    self._falls.setdefault(identity, _fall_of(before, before.creatures[identity]))

    def _standing(self) -> tuple[list[Creature], list[Creature]]:
        standing = [one for one in self.encounter.combatants if not is_out(one)]
        return [one for one in standing if one.side == PARTY], [one for one in standing if is_foe(one)]

    def _is_decided(self) -> bool:
        encounter, standing = self.encounter, set()
        for one in encounter.living:
            if one.side not in standing and one.id in encounter.fight.participants and not is_out(one):
                standing.add(one.side)
        return PARTY not in standing or not (standing - {PARTY, NEUTRAL} or self._are_more_coming())

    def _are_more_coming(self) -> bool:
        outside = groups_outside(self.encounter).values()
        return any(is_on_its_way(self.encounter, one) for members in outside for one in members)

    def _ending(self, first_round: int) -> Ending | None:
        """Foes that never learn of the fight, and are never found, do not keep the party from winning it."""
        encounter, now = self.encounter, self.encounter.round or 0
        if self._is_decided() or not encounter.turn:
            return "won" if self._standing()[0] else "lost"
        if now - first_round < MOST_ROUNDS and (now - self._last_stir <= QUIET_ROUNDS or self._are_more_coming()):
            return None
        party, foes = self._standing()
        is_met = any(perceives(encounter, foe, one) or perceives(encounter, one, foe) for foe in foes for one in party)
        has_beaten_some = any(is_foe(one) and one.is_fallen for one in encounter.present)
        return "won" if has_beaten_some and not is_met else "undecided"


def _spare_the_fallen(step: Step) -> None:
    """A Multiattack is rolled all at once, but nobody goes on striking a character who has dropped."""
    rows, dealt = step.encounter.result.rows, Counter[int]()
    for row in rows if len(rows) > 1 else ():
        target = step.encounter.creatures[row.target]
        if row.attack and target.is_player and dealt[target.id] >= max(1, (target.hp or 0) + target.health.temp_hp):
            Drop(row.number).carry_out(step)
        dealt[target.id] += row.damage


def _fall_of(before: Encounter, character: Creature) -> Fall:
    """To the heaviest blow of those that were about to land."""
    rows = [row for row in before.result.rows if row.target == character.id and row.matters]
    if not rows:
        return Fall(character.name, "a lasting effect")
    row = max(rows, key=lambda one: one.damage)
    source = before.creatures.get(row.source or 0)
    return Fall(character.name, f"{source.kind}'s {row.action.name}" if source else row.action.name)
