"""The GM's own zones: drawing one, moving it and ending it."""

from ambuscade.model.creature import Creature
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.reach import Area
from ambuscade.model.records import replace
from ambuscade.model.square import Body, Square
from ambuscade.model.zone import Template, Zone
from ambuscade.rules.areas.events import ZoneEnding, ZoneMoves
from ambuscade.rules.areas.zones import add_zone, end_zones, require_room_for_a_zone, set_zones
from ambuscade.rules.movement.space import require_ground, require_placed
from ambuscade.rules.moves import Move
from ambuscade.rules.step import Step


class DrawZone(Move):
    """On a square, or on a creature that it then moves with. A cone or a line goes from there `toward` a square."""

    name: str
    area: Area
    effect: ZoneEffect
    on: Square | Creature
    toward: Square | None = None

    def check(self, encounter: Encounter) -> None:
        template = self._template(encounter)
        if self.area.shape in ("cone", "line") and template.target in template.source.squares:
            raise Refusal(f"A {self.area.shape} needs a direction. Add `toward` and a square.")
        require_room_for_a_zone(encounter)

    def carry_out(self, step: Step) -> None:
        zone = Zone(0, self.name, self._template(step.encounter), self.effect)
        add_zone(step, zone, self.on if isinstance(self.on, Creature) else None)

    def _template(self, encounter: Encounter) -> Template:
        at = require_placed(self.on) if isinstance(self.on, Creature) else self.on
        ground = require_ground(encounter, at, self.toward or at)
        body = ground.body(self.on, at) if isinstance(self.on, Creature) else Body(at)
        return Template(self.area, body, self.toward if self.toward and self.area.shape in ("cone", "line") else at)


class MoveZone(Move):
    """It keeps its shape and its direction, and no longer moves with anyone."""

    zone: Zone
    to: Square

    def check(self, encounter: Encounter) -> None:
        require_ground(encounter, self.to)

    def carry_out(self, step: Step) -> None:
        template = self.zone.template
        moved = template.moved_with(Body(self.to)) if template.starts_at_source else template._replace(target=self.to)
        zone = replace(self.zone, template=moved, follows=None)
        set_zones(step, (zone if one.id == zone.id else one for one in step.encounter.fixtures.zones))
        step.emit(ZoneMoves(zone, self.to))


class EndZone(Move):
    zone: Zone

    def carry_out(self, step: Step) -> None:
        end_zones(step, lambda zone: zone.id == self.zone.id, ZoneEnding.GM)
