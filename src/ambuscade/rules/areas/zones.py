"""Zones: laying them, ending them, and who is in them. What they do to sight, light and sound is the ground's part."""

from collections.abc import Callable, Iterable

from ambuscade.model.action import Action
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.records import replace
from ambuscade.model.setting import SECONDS_A_ROUND
from ambuscade.model.square import Square
from ambuscade.model.zone import MOST_ZONES, Template, Zone
from ambuscade.rules.areas.aiming import caught_by
from ambuscade.rules.areas.events import StrikeTime, ZoneAppears, ZoneEnding, ZoneEnds
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.step import Step


def placed(encounter: Encounter, zone: Zone) -> Template | None:
    """Where it lies now. None while the creature that it moves with is off the map."""
    return require_ground(encounter).placed(zone, encounter.creatures)


def lay_zone(step: Step, action: Action, template: Template, caster: Creature, target: Creature | None = None) -> None:
    """The zone of an action that has one. It moves with the caster or with the `target`, if the action says so."""
    effect = action.zone or ZoneEffect()
    carrier = {"source": caster, "target": target, None: None}[effect.follows]
    zone = Zone(0, action.name, template, effect, action if effect.strikes else None, caster.id, action.concentration)
    add_zone(step, replace(zone, seen=caster.side == PARTY and not caster.marks.secret), carrier)


def add_zone(step: Step, zone: Zone, carrier: Creature | None) -> None:
    """Gives it its number and its time."""
    encounter, zones = step.encounter, step.encounter.fixtures.zones
    require_room_for_a_zone(encounter)
    if carrier and carrier.at:
        template = zone.template._replace(source=require_ground(encounter).body(carrier, carrier.at))
        template = template if template.starts_at_source else template._replace(target=carrier.at)
        zone = replace(zone, template=template, follows=carrier.id)
    zone = replace(
        zone,
        id=max((one.id for one in zones), default=0) + 1,
        ends_at=zone.effect.rounds and encounter.clock.seconds + zone.effect.rounds * SECONDS_A_ROUND,
    )
    set_zones(step, (*zones, zone))
    step.emit(ZoneAppears(zone, carrier if zone.follows else None))


def require_room_for_a_zone(encounter: Encounter) -> None:
    if len(encounter.fixtures.zones) >= MOST_ZONES:
        raise OpenRefusal(f"A map holds {MOST_ZONES} zones at most. The GM can end one.")


def end_zones_of(step: Step, caster: Creature) -> None:
    """Those that its concentration kept up."""
    end_zones(step, lambda zone: zone.concentration and zone.caster == caster.id, ZoneEnding.CONCENTRATION)


def end_zones(step: Step, is_over: Callable[[Zone], bool], why: ZoneEnding) -> None:
    zones = step.encounter.fixtures.zones
    if ended := [zone for zone in zones if is_over(zone)]:
        set_zones(step, (zone for zone in zones if zone not in ended))
    for zone in ended:
        step.emit(ZoneEnds(zone, why))


def set_zones(step: Step, zones: Iterable[Zone]) -> None:
    step.set(fixtures=replace(step.encounter.fixtures, zones=tuple(zones)))


def is_in(encounter: Encounter, zone: Zone, creature: Creature, at: Square | None = None) -> bool:
    """Where it stands, or if it stood on `at`."""
    template = placed(encounter, zone)
    return bool(template and caught_by(encounter, template, among=[replace(creature, at=at or creature.at)]))


def may_strike(encounter: Encounter, zone: Zone, creature: Creature, when: StrikeTime) -> bool:
    """A zone spares the one that carries it, and strikes nobody twice in a turn."""
    if not zone.action or when not in zone.effect.strikes or creature.id in zone.struck or creature.id == zone.follows:
        return False
    caster = encounter.creatures.get(zone.caster or 0)
    if not caster or zone.action.affects == "anyone":
        return True
    return creature.opposes(caster) if zone.action.affects == "foes" else creature.side == caster.side


def would_be_struck(encounter: Encounter, creature: Creature, square: Square) -> bool:
    """Whether a step from where it stands to that square enters a zone that strikes."""
    zones = (zone for zone in encounter.fixtures.zones if may_strike(encounter, zone, creature, "enter"))
    return any(is_in(encounter, zone, creature, square) and not is_in(encounter, zone, creature) for zone in zones)
