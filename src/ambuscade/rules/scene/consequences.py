"""What follows from any command, whichever it was."""

from ambuscade.model.encounter import Encounter
from ambuscade.rules.detection.noticing import bar_for
from ambuscade.rules.detection.senses import lies_open
from ambuscade.rules.effects.durations import end_concentration
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.movement.walking import require_ground
from ambuscade.rules.stealth.watcher_turn import bodies_in, see_bodies
from ambuscade.rules.step import Step
from ambuscade.rules.turns.initiative import join_late
from ambuscade.rules.turns.rounds import start_next_turn


def settle(step: Step) -> None:
    for creature in step.encounter.present:
        if creature.concentration and is_incapacitated(step.encounter, creature):
            end_concentration(step, creature, "it is incapacitated")
    _seat_the_revived(step)
    if step.encounter.phase != "exploring" and not step.encounter.turn:
        start_next_turn(step)
    encounter = step.encounter
    if encounter.map and encounter.phase == "combat":
        _end_hiding_in_plain_view(step, encounter)
    if encounter.map and encounter.phase == "stealth" and (bodies := bodies_in(encounter)):
        for watcher in encounter.living:
            see_bodies(step, watcher, bodies)


def _seat_the_revived(step: Step) -> None:
    """One that was dead when the order was rolled has no place in it."""
    encounter = step.encounter
    if encounter.phase == "exploring" or (encounter.ambush and not encounter.ambush.rolled):
        return
    placed = {place.creature for place in (*encounter.order, *encounter.waiting) if not place.vacant}
    if revived := [creature for creature in encounter.living if creature.id not in placed]:
        join_late(step, revived)


def _end_hiding_in_plain_view(step: Step, encounter: Encounter) -> None:
    ground = require_ground(encounter)
    for hider in (creature for creature in encounter.living if creature.hidden_from):
        squares = [hider.at, *(square for identity, square in step.walked if identity == hider.id)]
        for identity in sorted(hider.hidden_from):
            observer = encounter.creatures[identity]
            bars = (bar_for(encounter, observer, hider, at) for at in squares if lies_open(ground, observer.at, at))
            if any(bar.plain_view and bar.is_certain for bar in bars):
                step.change(hider, hidden_from=step.now(hider).hidden_from - {identity})
                step.rule_on(observer, f"is able to see {hider.name}", f"{hider.name} is in plain view")
