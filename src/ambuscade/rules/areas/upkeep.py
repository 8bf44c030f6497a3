"""What zones do by themselves: they strike, come into the party's sight, and run out."""

from itertools import pairwise

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.setting import SECONDS_A_ROUND
from ambuscade.model.zone import Zone
from ambuscade.rules.areas.events import StrikeTime, ZoneEnding, ZoneStrikes
from ambuscade.rules.areas.zones import end_zones, is_in, may_strike, placed, set_zones
from ambuscade.rules.combat.results.rolling import finish, open_rows
from ambuscade.rules.knowledge.party_sight import party_sight
from ambuscade.rules.movement.space import require_ground, way_walked
from ambuscade.rules.step import Step


def settle_zones(step: Step) -> None:
    """After any command."""
    encounter = step.encounter
    if not encounter.fixtures.zones:
        return
    present = {one.id: one for one in encounter.present}
    end_zones(step, lambda zone: zone.follows is not None and zone.follows not in present, ZoneEnding.CREATURE_GONE)
    concentrating = {identity for identity, one in present.items() if one.concentration}
    end_zones(step, lambda zone: zone.concentration and zone.caster not in concentrating, ZoneEnding.CONCENTRATION)
    end_zones(step, lambda zone: _has_run_out(encounter, zone), ZoneEnding.TIME)
    _strike_those_who_entered(step)
    if encounter.is_exploring:
        _forget_strikes(step)
    encounter = step.encounter
    if seen := [zone.id for zone in encounter.fixtures.zones if not zone.seen and _shows(encounter, zone)]:
        set_zones(step, (replace(zone, seen=True) if zone.id in seen else zone for zone in encounter.fixtures.zones))


def zones_at_turn_start(step: Step, creature: Creature) -> None:
    if step.encounter.fixtures.zones:
        encounter = step.encounter
        end_zones(step, lambda zone: _has_run_out(encounter, zone), ZoneEnding.TIME)
        _forget_strikes(step)
        _strike_where_it_stands(step, creature, "start")


def zones_at_turn_end(step: Step, creature: Creature) -> None:
    if step.encounter.fixtures.zones:
        _strike_those_who_entered(step)
        _strike_where_it_stands(step, creature, "end")


def _has_run_out(encounter: Encounter, zone: Zone) -> bool:
    """The clock ticks as a round ends, but a spell lasts until its caster's turn in that round."""
    if zone.ends_at is None:
        return False
    waits = zone.caster in encounter.fight.participants and str(zone.caster) not in encounter.fight.acted
    return encounter.clock.seconds >= zone.ends_at + SECONDS_A_ROUND * waits


def _strike_where_it_stands(step: Step, creature: Creature, when: StrikeTime) -> None:
    for zone in step.encounter.fixtures.zones:
        if may_strike(step.encounter, zone, creature, when) and is_in(step.encounter, zone, creature):
            _strike(step, zone, creature, when)


def _strike_those_who_entered(step: Step) -> None:
    walkers = {identity for identity, _ in step.walked}
    for creature in (one for one in step.encounter.living if one.id in walkers):
        for zone in step.encounter.fixtures.zones:
            if may_strike(step.encounter, zone, creature, "enter") and not _has_struck(step, zone, creature):
                inside = (is_in(step.encounter, zone, creature, square) for square in way_walked(step, creature))
                if (False, True) in pairwise(inside):
                    _strike(step, zone, creature, "enter")
    for zone in step.encounter.fixtures.zones:
        if zone.follows in walkers and zone.effect.strikes_at_once:
            _strike_those_it_reached(step, zone, step.encounter.creatures[zone.follows or 0])


def _strike_those_it_reached(step: Step, zone: Zone, carrier: Creature) -> None:
    """A zone that strikes as it appears also does so as it is carried onto someone."""
    encounter = step.encounter
    scenes = [
        replace(encounter, creatures=encounter.creatures | {carrier.id: replace(carrier, at=square)})
        for square in way_walked(step, carrier)
    ]
    for creature in encounter.living:
        if may_strike(encounter, zone, creature, "enter") and not _has_struck(step, zone, creature):
            inside = (is_in(scene, zone, creature) for scene in scenes)
            if (False, True) in pairwise(inside):
                _strike(step, zone, creature, "enter")


def _has_struck(step: Step, zone: Zone, creature: Creature) -> bool:
    """One command may run several turns, and a walk early in it must not count again."""
    strikes = (event for event, _ in step.reports if isinstance(event, ZoneStrikes))
    return any((one.zone.id, one.creature.id) == (zone.id, creature.id) for one in strikes)


def _strike(step: Step, zone: Zone, creature: Creature, when: StrikeTime) -> None:
    zone = next(one for one in step.encounter.fixtures.zones if one.id == zone.id)
    marked = replace(zone, struck=zone.struck | {creature.id}, seen=zone.seen or creature.side == PARTY)
    set_zones(step, (marked if one.id == zone.id else one for one in step.encounter.fixtures.zones))
    step.emit(ZoneStrikes(zone, creature, when), "onlookers" if marked.seen else "gm")
    if zone.action:
        # It is all round the creature, so nothing between it and the caster gives cover.
        caster, creature = step.encounter.creatures.get(zone.caster or 0), step.now(creature)
        finish(step, open_rows(step, caster, zone.action, [creature], is_spell=zone.action.magical, origin=creature.at))


def _forget_strikes(step: Step) -> None:
    zones = step.encounter.fixtures.zones
    if any(zone.struck for zone in zones):
        set_zones(step, (replace(zone, struck=frozenset()) for zone in zones))


def _shows(encounter: Encounter, zone: Zone) -> bool:
    """Fog is seen from beside it, and silence only from inside. One that moves with the unseen stays unseen."""
    from ambuscade.geometry.masks import grown

    template, sight, effect = placed(encounter, zone), party_sight(encounter), zone.effect
    if not template or sight is None or (zone.follows and zone.follows not in encounter.knowledge.seen):
        return False
    if effect.silence and not (effect.obscures or effect.darkness or effect.difficult or zone.action):
        return any(is_in(encounter, zone, member) for member in encounter.sides.get(PARTY, ()))
    ground = require_ground(encounter)
    squares = ground.area(template)
    if effect.obscures == "heavily" or effect.darkness:
        return any(
            (ground.bare.sight_from(member.at) & squares & grown(sight)).any()
            for member in encounter.sides.get(PARTY, ())
            if member.at
        )
    return bool((squares & sight).any())
