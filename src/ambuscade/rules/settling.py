"""What follows from any command, whichever it was."""

from ambuscade.model.encounter import Encounter
from ambuscade.rules.effects import end_concentration
from ambuscade.rules.modifiers import is_incapacitated
from ambuscade.rules.noticing import bar_for
from ambuscade.rules.step import Step
from ambuscade.rules.turns import start_next_turn
from ambuscade.rules.watching import see_bodies


def settle(step: Step) -> None:
    for creature in step.encounter.present:
        if creature.concentration and is_incapacitated(step.encounter, creature):
            end_concentration(step, creature, "it is incapacitated")
    if step.encounter.phase != "exploring" and not step.encounter.turn:
        start_next_turn(step)
    encounter = step.encounter
    if encounter.map and encounter.phase == "combat":
        _end_hiding_in_plain_view(step, encounter)
    if encounter.map and encounter.phase == "stealth" and any(one.is_fallen for one in encounter.present):
        for watcher in encounter.living:
            see_bodies(step, watcher)


def _end_hiding_in_plain_view(step: Step, encounter: Encounter) -> None:
    for hider in encounter.living:
        squares = [hider.at, *(square for identity, square in step.walked if identity == hider.id)]
        for identity in sorted(hider.hidden_from):
            observer = encounter.creatures[identity]
            bars = (bar_for(encounter, observer, hider, square) for square in squares)
            if any(bar.plain_view and bar.is_certain for bar in bars):
                step.change(hider, hidden_from=step.now(hider).hidden_from - {identity})
                step.rule(f"{hider.name} is no longer hidden from {observer.name}: it is in plain view.")
