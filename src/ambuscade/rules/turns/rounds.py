"""Passing the turn. It always goes to the highest place that is not marked as `acted`, so edits cannot upset it."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Place, Tier, Turn
from ambuscade.model.records import replace
from ambuscade.model.rulings import Prompt
from ambuscade.model.setting import SECONDS_A_ROUND
from ambuscade.rules.areas.upkeep import zones_at_turn_end, zones_at_turn_start
from ambuscade.rules.combat.upkeep import begin_turn, finish_turn, lapse
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.dice.checks import own_die
from ambuscade.rules.dungeon.clock import move_clock
from ambuscade.rules.dungeon.listening import end_round_outside
from ambuscade.rules.effects.durations import anchors, tick_turn_end, tick_turn_start
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.openings.surprise import end_surprise, is_too_surprised_for_legend, loses_turn
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.awareness import end_diversion, end_watch_round
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.rules.turns.events import AmbushersHaveActed, RoundBegins, TurnBegins, TurnSkipped
from ambuscade.rules.turns.initiative import admit_waiting, roll_pool
from ambuscade.rules.turns.order import named_place


def pass_turn(step: Step) -> None:
    end_turn(step)
    start_next_turn(step)


def end_turn(step: Step) -> None:
    turn, creature = step.encounter.turn, step.encounter.current
    if not turn:
        return
    # A player cannot apply a result, so one who ends the turn leaves it for the GM.
    if not step.is_a_players:
        lapse(step)
    tick_turn_end(step, turn.key)
    if creature and has_turn(step.encounter, creature) and not creature.reserve:
        end_surprise(step, "own-turn-ends", [creature])
        end_diversion(step, creature)
        step.withdraw(creature, "hide")
        if not creature.is_dead:
            finish_turn(step, creature)
            zones_at_turn_end(step, creature)
    step.change_fight(turn=None)


def start_next_turn(step: Step) -> None:
    """Leaves no turn if nobody is left to take one."""
    step.change_fight(turn=None)
    while True:
        _finish_ambush(step)
        encounter = step.encounter
        if not any(_is_alive(encounter, place) for place in (*encounter.fight.order, *encounter.fight.waiting)):
            return
        place = next((place for place in encounter.fight.order if _mark(place) not in encounter.fight.acted), None)
        if not place:
            _start_next_round(step)
            continue
        step.change_fight(acted=encounter.fight.acted | {_mark(place)})
        if _is_passed_over(encounter, place):
            _pass_over(step, place)
            continue
        creature = _start_turn(step, place)
        may_rage = Prompt("rage", creature.id) in step.encounter.prompts
        if not (encounter.options.skip_surprised and loses_turn(step.encounter, creature) and not may_rage):
            return
        step.emit(TurnSkipped(creature))
        end_turn(step)


def upcoming(encounter: Encounter) -> list[Place]:
    """The places that are to act, soonest first, as things stand."""
    places = [place for place in encounter.places.values() if _is_alive(encounter, place)]
    to_come = [p for p in places if p.key not in encounter.fight.acted and not _is_passed_over(encounter, p)]
    return to_come + [place for place in places if place.kind != "second"]


def _mark(place: Place) -> str:
    # Passing a vacant place must not cost its owner a turn, should it come back in this round.
    return f"vacant {place.key}" if place.vacant else place.key


def _is_alive(encounter: Encounter, place: Place) -> bool:
    return not place.vacant and not encounter.creatures[place.creature].is_dead


def _is_passed_over(encounter: Encounter, place: Place) -> bool:
    if not _is_alive(encounter, place):
        return True
    creature = encounter.creatures[place.creature]
    if encounter.round == 0 and (loses_turn(encounter, creature) or place.kind != "turn"):
        return True
    barred = is_incapacitated(encounter, creature) or is_too_surprised_for_legend(encounter, creature)
    return place.kind == "lair" and barred


def _pass_over(step: Step, place: Place) -> None:
    if _is_alive(step.encounter, place) and place.kind == "turn":
        return
    # A place that was vacated after its turn has already counted in this round.
    if not (place.vacant and place.key in step.encounter.fight.acted):
        tick_turn_start(step, place.key)
        tick_turn_end(step, place.key)
    if not place.vacant and place.kind == "turn":
        step.change_part(step.encounter.creatures[place.creature], surprise=None)


def _start_turn(step: Step, place: Place) -> Creature:
    creature = step.encounter.creatures[place.creature]
    step.change_fight(turn=rules_of(step.encounter).economy.fresh(step.encounter, Turn(place.key, creature.id)))
    step.emit(TurnBegins(named_place(step.encounter, place), loses_turn(step.encounter, creature)))
    if place.kind == "turn" and step.encounter.part_of(creature).resuming:
        step.change_part(creature, resuming=False, delaying=False)
        return creature
    tick_turn_start(step, place.key)
    if place.kind == "lair":
        return creature
    end_surprise(step, "own-turn-starts", [creature])
    encounter, creature = step.encounter, step.change_marks(creature, away=False)
    step.change_part(
        creature,
        has_had_turn=encounter.in_combat,
        flat_footed=encounter.part_of(creature).flat_footed and is_incapacitated(encounter, creature),
        reactions_spent=0,
        immediate_spent=False,
        legendary_spent=0,
        readied=None,
        delaying=False,
    )
    begin_turn(step, creature)
    zones_at_turn_start(step, creature)
    if encounter.in_stealth_initiative and encounter.map and is_watcher(encounter, creature):
        step.change_turn(direction=own_die(step, creature, "direction", 4))
    return creature


def _start_next_round(step: Step) -> None:
    end_round_outside(step)
    move_clock(step, SECONDS_A_ROUND)
    encounter = step.encounter
    placed = {place.key for place in (*encounter.fight.order, *encounter.fight.waiting)}
    for key in sorted(anchors(encounter) - placed):
        tick_turn_start(step, key)
        tick_turn_end(step, key)
    timed = anchors(step.encounter)
    order = tuple(place for place in encounter.fight.order if place.key in timed or not place.vacant)
    if encounter.round != 0:
        order = tuple(replace(p, vacant=True) if p.kind == "second" else p for p in order)
    step.change_fight(order=order, acted=frozenset(), round=(encounter.round or 0) + 1)
    if encounter.in_stealth_initiative:
        end_watch_round(step)
    end_surprise(step, "round-one", encounter.present)
    step.emit(RoundBegins(step.encounter.round or 0))
    admit_waiting(step)


def _finish_ambush(step: Step) -> None:
    """The surprise does not wait for ambushers who have fallen or gone."""
    encounter, ambush = step.encounter, step.encounter.fight.ambush
    if not ambush or ambush.sprung:
        return
    on_top = [place for place in encounter.places.values() if place.tier < Tier.POOL]
    to_act = [
        place.creature
        for place in on_top
        if place.creature in ambush.ambushers and place.key not in encounter.fight.acted
    ]
    if any(not encounter.creatures[identity].is_fallen for identity in to_act):
        return
    step.change_fight(ambush=replace(ambush, sprung=True, rolled=True))
    step.emit(AmbushersHaveActed())
    end_surprise(step, "ambushers-finish", encounter.present)
    if not ambush.rolled:
        roll_pool(step)
