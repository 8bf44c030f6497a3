"""Stealth Initiative from the sneakers' side: starting it, the check at each turn's end, and distractions."""

from collections.abc import Iterable
from typing import Self

from ambuscade.model.creature import NEUTRAL, PARTY, TRACK, Creature, Sneak
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.fight import Infiltration
from ambuscade.model.square import Square
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import exposure, hears_sound, is_watcher
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.modifiers import FUMBLE_PENALTY, speed_of
from ambuscade.rules.movement.routes import route
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.movement.walking import as_far_as_it_goes, walk
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.fight import begin_turns, fill_pool, first_turn, require_no_fight
from ambuscade.rules.ruleset import require_opening
from ambuscade.rules.stealth.events import (
    Distracted,
    Distracts,
    Fumbles,
    InfiltrationBegins,
    KeepsStill,
    Lured,
    NoisyArmour,
    RollsStealth,
)
from ambuscade.rules.stealth.exposure import hold_against, most_exposed_this_turn, settle_takedowns
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import in_turn_order, require_action, spend_action

LURE_FEET = 10


class Infiltrate(Move):
    side: str = PARTY

    def check(self, encounter: Encounter) -> None:
        require_opening(encounter, self, "Stealth Initiative")
        require_no_fight(encounter)
        if encounter.in_stealth_initiative:
            raise Refusal("Stealth Initiative has already started.")
        if self.side == NEUTRAL or self.side not in encounter.sides:
            sides = listed((name for name in encounter.sides if name != NEUTRAL), "or")
            raise Refusal(f"Nobody of the side `{self.side}` can sneak here.{f' Try {sides}.' if sides else ''}")

    def carry_out(self, step: Step) -> None:
        sneakers = tuple(step.encounter.sides[self.side])
        begin_turns(step, "stealth")
        step.set(infiltration=Infiltration(self.side))
        step.emit(InfiltrationBegins(sneakers))
        if noisy := tuple(creature for creature in sneakers if creature.has("noisy-armor")):
            step.emit(NoisyArmour(noisy))
        for creature in step.encounter.present:
            step.withdraw(creature, "waive")
        fill_pool(step, [])
        first_turn(step)


def end_sneakers_turn(step: Step, sneaker: Creature) -> None:
    """The free Stealth check."""
    settle_takedowns(step)
    turn, sneaker = in_turn_order(step.encounter), step.now(sneaker)
    if not sneaker.is_conscious:
        return
    total, still = sneaker.stealth, not turn.acted and not turn.walked
    keeps = total is not None and still and step.encounter.options.still == "keep"
    if total is not None and keeps:
        step.emit(KeepsStill(sneaker))
    else:
        roll = roll_check(step, sneaker, "stealth")
        step.wait_for_dice()
        total = roll.total
        sneaker = step.change(sneaker, sneak=Sneak(total, "individual"))
        step.emit(RollsStealth(sneaker, roll))
    encounter = step.encounter
    for watcher in encounter.opponents_of(sneaker):
        dc, square = most_exposed_this_turn(encounter, watcher, sneaker)
        if dc.found_at_once or ((dc.is_certain or not keeps) and watcher.id not in turn.seen_by):
            hold_against(step, watcher, sneaker, total, dc, square)


class Distract(Move):
    """`as_party` plans the lure on what the party knows, so that a refusal gives nobody away."""

    sneaker: Creature
    watcher: Creature
    lure: Square | None = None
    as_party: bool = False

    @classmethod
    def candidates(cls, encounter: Encounter, creature: Creature) -> Iterable[Self]:
        watchers = encounter.opponents_of(creature) if is_infiltrating(encounter, creature) else ()
        return (cls(creature, watcher) for watcher in watchers)

    def check(self, encounter: Encounter) -> None:
        sneaker, watcher = self.sneaker, self.watcher
        if not is_infiltrating(encounter, sneaker):
            raise OpenRefusal("Only a sneaker in Stealth Initiative can distract.")
        require_action(encounter, sneaker)
        if sneaker.has("no-free-hand"):
            raise OpenRefusal(f"{sneaker.name} has no free hand to distract with.")
        if watcher.reserve or not is_watcher(encounter, watcher):
            raise Refusal(f"{watcher.name} is not a watcher in this scene.")
        if not watcher.is_conscious:
            raise Refusal(f"{watcher.name} is not awake, so it cannot be distracted.")
        if encounter.detection.of(watcher.id, sneaker.id):
            raise Refusal(f"{watcher.name} has located {sneaker.name}, and will not fall for it.")
        in_range = hears_sound(encounter, watcher, sneaker.at, encounter.options.shout_range)
        if not in_range and not exposure(encounter, watcher, sneaker).line:
            raise Refusal(f"{watcher.name} can neither see nor hear anything that {sneaker.name} does from there.")
        self._lure_path(encounter)

    def carry_out(self, step: Step) -> None:
        sneaker, watcher, path = self.sneaker, self.watcher, self._lure_path(step.encounter)
        spend_action(step, sneaker)
        deception, insight = roll_check(step, sneaker, "deception"), roll_check(step, watcher, "insight")
        if deception.total <= insight.total:
            step.change_part(sneaker, fumbled=True)
            step.emit(Fumbles(sneaker, FUMBLE_PENALTY, deception, insight))
            step.emit(Distracts(sneaker, watcher, works=False), "onlookers")
            return
        watch = watcher.watch
        calmer = TRACK[max(TRACK.index(watch.awareness) - 1, TRACK.index("distracted"))]
        stays_aware = watch.awareness == "aware" and step.encounter.detection.located_by(watcher.id)
        snaps_back = watch.snaps_back or watch.awareness == "unaware"
        step.change_watch(watcher, awareness="aware" if stays_aware else calmer, diverted=True, snaps_back=snaps_back)
        step.emit(Distracts(sneaker, watcher, works=True), "onlookers")
        step.emit(Distracted(step.now(watcher), deception, insight))
        if path := as_far_as_it_goes(step, watcher, path):
            walk(step, watcher, path)
            step.emit(Lured(watcher, path[-1]))

    def _lure_path(self, encounter: Encounter) -> tuple[Square, ...]:
        watcher, lure = self.watcher, self.lure
        if not lure:
            return ()
        hazards = require_ground(encounter, lure).map.hazards
        try:
            way = route(encounter, watcher, lure, as_party=self.as_party, avoiding=hazards - {lure})
        except OpenRefusal as refusal:
            # It has the GM's name for the watcher in it.
            raise Refusal(str(refusal)) from None
        if lure in hazards:
            raise Refusal(f"{watcher.name} will not be lured into a hazard.")
        if way.feet > LURE_FEET:
            raise Refusal(f"{watcher.name} would walk {way.feet} ft to {lure}, and a lure is good for {LURE_FEET} ft.")
        return way.squares if speed_of(encounter, watcher) else ()
