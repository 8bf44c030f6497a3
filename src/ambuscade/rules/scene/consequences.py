"""What follows from any command, whichever it was."""

from ambuscade.model.cache import cached
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Place
from ambuscade.rules.combat.upkeep import settle_fight
from ambuscade.rules.combat.using.summons import dismiss_summons
from ambuscade.rules.detection.hidden import settle_pairs
from ambuscade.rules.detection.memory import remember
from ambuscade.rules.detection.noticing import stealth_dc
from ambuscade.rules.detection.senses import may_be_in_plain_view
from ambuscade.rules.dungeon.groups import draw_in_those_met
from ambuscade.rules.dungeon.patrols import find_bodies
from ambuscade.rules.movement.settling import settle_the_map
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.stealth.events import SeenInPlainView
from ambuscade.rules.stealth.watcher_turn import bodies_in, see_bodies
from ambuscade.rules.step import Step
from ambuscade.rules.turns.followers import seat_followers
from ambuscade.rules.turns.initiative import join_late
from ambuscade.rules.turns.rounds import start_next_turn


def settle(step: Step) -> None:
    remember(step)
    settle_fight(step)
    dismiss_summons(step)
    if step.encounter.in_combat:
        draw_in_those_met(step)
    find_bodies(step)
    rows = step.encounter.result.rows
    settle_the_map(step)
    if step.encounter.result.rows is not rows:
        # A zone or a trap may have struck.
        settle_fight(step)
    _seat_the_revived(step)
    if not step.encounter.is_exploring and not step.encounter.turn:
        start_next_turn(step)
    encounter = step.encounter
    if encounter.map and encounter.in_combat:
        _end_hiding_in_plain_view(step, encounter)
    if encounter.map and encounter.in_stealth_initiative and (bodies := bodies_in(encounter)):
        for watcher in encounter.living:
            see_bodies(step, watcher, bodies)


def _seat_the_revived(step: Step) -> None:
    """One that was dead when the order was rolled has no place in it."""
    encounter = step.encounter
    if encounter.is_exploring or (encounter.fight.ambush and not encounter.fight.ambush.rolled):
        return
    seat_followers(step)
    encounter, fight = step.encounter, step.encounter.fight
    unplaced = fight.participants.keys() - _placed(fight.order, fight.waiting)
    if unplaced and (revived := [creature for creature in encounter.living if creature.id in unplaced]):
        join_late(step, revived)


@cached(4)
def _placed(order: tuple[Place, ...], waiting: tuple[Place, ...]) -> frozenset[int]:
    return frozenset(place.creature for place in (*order, *waiting) if not place.vacant)


def _end_hiding_in_plain_view(step: Step, encounter: Encounter) -> None:
    ground = require_ground(encounter)
    for hider in (creature for creature in encounter.living if creature.id in encounter.detection.hiders):
        squares = [hider.at, *(square for identity, square in step.walked if identity == hider.id)]
        for identity in sorted(encounter.detection.hidden_from(hider.id)):
            observer = encounter.creatures[identity]
            dcs = (
                stealth_dc(encounter, observer, hider, at)
                for at in squares
                if may_be_in_plain_view(ground, observer, observer.at, hider, at)
            )
            if any(dc.plain_view and dc.is_certain for dc in dcs):
                settle_pairs(step, [identity], hider, noticed=True)
                step.emit(SeenInPlainView(observer, hider))
