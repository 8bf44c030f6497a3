"""Carrying a tactic out."""

from itertools import takewhile

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.motives import Decides, RunsInto, Thwarted
from ambuscade.model.records import replace
from ambuscade.model.words import counted
from ambuscade.rules.combat.results.applying import Apply
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.detection.hidden import is_hidden_from, settle_pairs
from ambuscade.rules.movement.moves import Walk
from ambuscade.rules.movement.space import require_ground, standing_on
from ambuscade.rules.moves import Move, is_legal, play
from ambuscade.rules.scene.consequences import settle
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.rules.turns.next_turn import EndTurn
from ambuscade.tactics.combat.planning import plays_itself, tactics_for, tactics_now
from ambuscade.tactics.combat.tactic import Tactic

MOST_IN_A_TURN = 8
"""Tactics. No turn has that many things to spend."""


def follow(step: Step, tactic: Tactic) -> bool:
    """Gives whether no move was refused. It was planned on what the creature knew, and may run into what it did not.

    A walk that provokes an attack is as far as it goes, since that attack comes first.
    """
    step.emit(Decides(tactic.creature, tactic.why))
    for planned in tactic.moves:
        prompts = step.encounter.prompts
        move = _as_things_stand(step.encounter, planned)
        if not is_legal(step.encounter, move):
            _fall_short(step, tactic, move)
            return False
        move.carry_out(step)
        if isinstance(move, Walk) and step.encounter.prompts != prompts:
            return True
    if tactic.action and (turn := step.encounter.turn):
        step.change_turn(used=turn.used | {(tactic.creature.id, tactic.action)})
    return True


def _fall_short(step: Step, tactic: Tactic, refused: Move) -> None:
    """It must learn something or lose its turn, or it would try the same again."""
    creature = step.now(tactic.creature)
    if isinstance(refused, Walk):
        stops = (Walk(creature, square) for square in reversed(tactic.path))
        if walk := next((one for one in stops if is_legal(step.encounter, one)), None):
            walk.carry_out(step)
        if found := _hidden_in_the_way(step.encounter, creature, tactic):
            settle_pairs(step, [creature.id], found, noticed=True)
            step.emit(RunsInto(creature, found))
            return
    step.emit(Thwarted(creature))
    if has_turn(step.encounter, creature):
        step.change_turn(actions=0, bonus_actions=0, attacking=False)


def _hidden_in_the_way(encounter: Encounter, creature: Creature, tactic: Tactic) -> Creature | None:
    hidden = [one for one in encounter.foes_of(creature) if is_hidden_from(encounter, one, creature)]
    ground = require_ground(encounter)
    return next((one for square in tactic.path for one in standing_on(ground, hidden, creature, square)), None)


def _as_things_stand(encounter: Encounter, move: Move) -> Move:
    """The same move, with the real creatures as they are now."""
    changes: dict[str, object] = {}
    for name, value in vars(move).items():
        if isinstance(value, Creature):
            changes[name] = encounter.creatures[value.id]
        elif isinstance(value, Aim):
            changes[name] = replace(value, targets=tuple(encounter.creatures[one.id] for one in value.targets))
    return type(move)(**(vars(move) | changes))


class Act(Move):
    """Carries out the tactic of that `rank`, from 0, and leaves its result."""

    creature: Creature
    rank: int = 0

    def _tactic(self, encounter: Encounter) -> Tactic:
        creature = self.creature
        if not encounter.in_combat:
            raise Refusal("A creature has a tactic only in a fight. In Stealth Initiative, use `onward`.")
        if not plays_itself(encounter, creature):
            raise Refusal(f"{creature.name} is a player's to run.")
        found = tactics_now(encounter) if has_turn(encounter, creature) else tactics_for(encounter, creature)
        if not (found := tuple(tactic for tactic in found if tactic.moves)):
            raise Refusal(f"{creature.name} has nothing worth doing now. Play it by hand, or go on with `next`.")
        if self.rank >= len(found):
            raise Refusal(f"{creature.name} has only {counted(len(found), 'tactic')}.")
        return found[self.rank]

    def check(self, encounter: Encounter) -> None:
        self._tactic(encounter)

    def carry_out(self, step: Step) -> None:
        follow(step, self._tactic(step.encounter))


def squad_to_come(encounter: Encounter) -> list[Creature]:
    """The current creature, and those of its squad whose turns follow straight on."""
    turn, places = encounter.turn, list(encounter.places.values())
    first = encounter.places.get(turn.key) if turn else None
    if not first or first.kind != "turn":
        return []
    run = takewhile(lambda place: first.squad and place.squad == first.squad, places[places.index(first) + 1 :])
    members = (
        encounter.creatures[one.creature] for one in (first, *(p for p in run if p.key not in encounter.fight.acted))
    )
    return [one for one in members if not one.is_dead and plays_itself(encounter, one)]


class ActAsSquad(Move):
    """Each member in turn acts, has its result applied, and passes the turn. It stops for any question."""

    def check(self, encounter: Encounter) -> None:
        if not encounter.in_combat or not squad_to_come(encounter) or not tactics_now(encounter):
            raise Refusal("It is not the turn of a monster in a fight.")

    def carry_out(self, step: Step) -> None:
        known = set(step.encounter.prompts)
        for member in squad_to_come(step.encounter):
            for _ in range(MOST_IN_A_TURN):
                if not has_turn(step.encounter, member) or not is_legal(step.encounter, act := Act(step.now(member))):
                    break
                act.carry_out(step)
                step.wait_for_dice()
                settle(step)
                if not known.issuperset(step.encounter.prompts):
                    return
                if is_legal(step.encounter, Apply()):
                    Apply().carry_out(step)
                    settle(step)
            if step.encounter.result.rows or not known.issuperset(step.encounter.prompts):
                return
            if has_turn(step.encounter, member):
                play(step, EndTurn())
                settle(step)
