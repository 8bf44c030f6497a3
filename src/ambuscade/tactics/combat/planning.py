"""A creature's tactic, and the next best ones."""

from collections.abc import Callable
from functools import partial

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.motives import Motive
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.actions import Disengage
from ambuscade.rules.combat.answers import Accept
from ambuscade.rules.combat.using.moves import UseAction
from ambuscade.rules.detection.noticing import stealth_dc_under
from ambuscade.rules.detection.senses import exposure
from ambuscade.rules.movement.moves import StandUp
from ambuscade.rules.movement.speeds import movement_left
from ambuscade.rules.moves import Move, is_legal
from ambuscade.rules.stealth.sneaking import Hide
from ambuscade.rules.turns.action_economy import can_act, has_turn
from ambuscade.tactics.combat.known import scene_known_to
from ambuscade.tactics.combat.moving import CLOSING, closing_in, fleeing, is_beaten, on_guard, searching
from ambuscade.tactics.combat.options import Option, options_of
from ambuscade.tactics.combat.stances import in_a_stance
from ambuscade.tactics.combat.striking import foreseen, on_a_map, without_a_map
from ambuscade.tactics.combat.tactic import Tactic
from ambuscade.tactics.combat.worth import Idea, Judge

SHOWN = 3
OPPORTUNITY_ATTACK = "Opportunity attack"
MOST_TRIED = 24
"""Ideas, best first. The rest are not worth the time that placing them would take."""


def plays_itself(encounter: Encounter, creature: Creature) -> bool:
    """No player runs it."""
    owner = encounter.creatures.get(creature.owner or 0)
    return not (creature.is_player or (owner and owner.is_player))


@cached(4)
def tactics_now(encounter: Encounter) -> tuple[Tactic, ...]:
    """For the creature whose turn it is in a fight, if no player runs it. The first is the proposed one."""
    creature = encounter.current
    if not (encounter.in_combat and creature and has_turn(encounter, creature) and plays_itself(encounter, creature)):
        return ()
    return tactics_for(encounter, creature) or (Tactic(creature, (), Motive.NOTHING_TO_DO),)


def best_tactic(encounter: Encounter, creature: Creature) -> Tactic | None:
    return next(iter(tactics_for(encounter, creature, 1)), None)


def tactics_for(encounter: Encounter, creature: Creature, most: int = SHOWN) -> tuple[Tactic, ...]:
    """Best first. Out of its turn they are its opportunity attack, or else its legendary actions."""
    if can_act(encounter, creature) == "none" or (encounter.map and not creature.at):
        return ()
    for prompt in encounter.prompts:
        if prompt.kind == "opportunity" and prompt.creature == creature.id:
            target = encounter.creatures[prompt.target or creature.id]
            return (
                Tactic(creature, (Accept(creature, prompt),), Motive.OPPORTUNITY, 0, OPPORTUNITY_ATTACK, (target,)),
            )
    is_its_turn = has_turn(encounter, creature)
    stands_up = (StandUp(creature),) if creature.effects and is_legal(encounter, StandUp(creature)) else ()
    if stands_up:
        encounter = foreseen(encounter, *stands_up)
    standing, turn = encounter.creatures[creature.id], encounter.turn
    options = options_of(encounter, standing)
    if not (options or stands_up or (is_its_turn and turn and turn.actions)):
        return ()
    judge = Judge(scene_known_to(encounter, standing), standing)
    found = _strikes(judge, options, most)
    if is_its_turn:
        found = _with_other_ways(judge, found, is_beaten(encounter, creature))
    if stands_up and not found:
        found = [Tactic(creature, (), Motive.STANDS_UP, action="Stand up")]
    if stands_up:
        found = [tactic._replace(creature=creature, moves=(*stands_up, *tactic.moves)) for tactic in found]
    return tuple(found[:most])


def _strikes(judge: Judge, options: list[Option], most: int) -> list[Tactic]:
    # On a map the best targets may be out of reach.
    ideas, creature = judge.ideas(options, None if judge.scene.map else most), judge.creature
    if not ideas:
        return []
    place: Callable[[Idea], Tactic | None] = partial(without_a_map, judge)
    if judge.scene.map and creature.at:
        # Imported here, so that a table without a map never loads the geometry.
        from ambuscade.tactics.combat.positions import KEEPS_AWAY, Spots

        slips_away = judge.style in KEEPS_AWAY and _leaves_its_action(judge.scene, Disengage(creature))
        place = partial(on_a_map, judge, Spots(judge, creature.at), slips_away=slips_away)
        ideas = [idea for idea in ideas if _may_be_in_reach(judge, idea)]
    found: dict[object, Tactic] = {}
    stances = [option for option in options if "stance" in option.action.tags]
    for idea in ideas[:MOST_TRIED]:
        best = sorted(found.values(), key=lambda one: -one.worth)
        if len(best) >= most and idea.worth <= best[most - 1].worth:
            break
        key = idea.option.action.name, *(one.id for one in idea.targets)
        if (tactic := place(idea)) and tactic.worth > 0 and (key not in found or tactic.worth > found[key].worth):
            found[key] = in_a_stance(judge, tactic, idea, stances) if stances else tactic
    return [_hiding_again(judge, tactic) for tactic in sorted(found.values(), key=lambda one: -one.worth)[:most]]


def _may_be_in_reach(judge: Judge, idea: Idea) -> bool:
    scene, creature, area = judge.scene, judge.creature, idea.option.steps[0].action.span.area
    reach = (
        (movement_left(scene, creature) or 0) * (1 + idea.option.is_charge)
        + idea.option.long_reach
        + (area.size if area else 0)
    )
    return not idea.targets or any((feet_between(scene, creature, one) or 0) <= reach for one in idea.targets)


def _leaves_its_action(scene: Encounter, move: Move) -> bool:
    if not (scene.turn and scene.turn.actions and is_legal(scene, move)):
        return False
    after = foreseen(scene, move).turn
    return after is not None and after.actions == scene.turn.actions


def _hiding_again(judge: Judge, tactic: Tactic) -> Tactic:
    """A skulker hides once it has struck, if that costs it nothing and it would not be in plain view."""
    scene, creature, turn = judge.scene, judge.creature, judge.scene.turn
    if judge.style != "skulker" or not (turn and turn.bonus_actions and tactic.targets and has_turn(scene, creature)):
        return tactic
    use = tactic.moves[-1]
    is_last_blow = isinstance(use, UseAction) and use.action.kind == "action" and not creature.has("extra-attack")
    if not is_last_blow or "bonus" not in Hide(creature).costs(scene) or isinstance(tactic.moves[0], Disengage):
        return tactic
    for foe in judge.foes if scene.map else ():
        # Whoever has been shot at turns round.
        if stealth_dc_under(
            scene, foe, creature, exposure(scene, foe, creature, tactic.to)._replace(in_front=True)
        ).plain_view:
            return tactic
    return tactic._replace(moves=(*tactic.moves, Hide(creature)))


def _with_other_ways(judge: Judge, strikes: list[Tactic], flees: bool) -> list[Tactic]:
    """Moving on without a blow is for a turn that has not been used yet."""
    turn = judge.scene.turn
    if not turn or not turn.actions or turn.dashes:
        return [] if flees else strikes
    if flees and (run := fleeing(judge)):
        return [run, *strikes]
    if not judge.foes:
        return [*strikes, *filter(None, [searching(judge)])]
    if strikes and strikes[0].worth >= CLOSING * judge.stake:
        return strikes
    others = [tactic for tactic in (closing_in(judge),) if tactic]
    ranked = sorted([*strikes, *others], key=lambda tactic: -tactic.worth)
    return ranked or [*filter(None, [on_guard(judge, Motive.NOTHING_TO_DO)])]
