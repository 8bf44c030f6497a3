"""The scene around the creatures: its light, its lines of sight without a map, and the road."""

from ambuscade.model.battlemap import Light
from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.setting import ROUNDS_IN
from ambuscade.rules.dungeon.clock import let_time_pass
from ambuscade.rules.scene.events import LightSet, SightSet, Travels
from ambuscade.rules.step import Step

PACES = {"normal": 3, "fast": 4, "stealthy": 2}
MOST_HOURS = 1000
ROUNDS_AN_HOUR = ROUNDS_IN["hour"]


def travel(step: Step, hours: float, pace: str) -> None:
    if not step.encounter.is_exploring:
        raise Refusal("Nobody travels while turns are being taken. End the fight first.")
    miles = hours * PACES[pace]
    clock = step.encounter.clock
    step.set(clock=replace(clock, miles=round(clock.miles + miles, 2)))
    step.emit(Travels(pace, miles, step.encounter.clock.miles))
    let_time_pass(step, round(hours * ROUNDS_AN_HOUR))


def set_light(step: Step, light: Light) -> None:
    step.change_setting(light=light)
    step.emit(LightSet(light))


def set_sight(step: Step, one: Creature, other: Creature, *, clear: bool) -> None:
    if one.at and other.at and step.encounter.map:
        raise Refusal("On a map, the walls and doors decide who can see whom.")
    if one.id == other.id:
        raise Refusal("A line of sight runs between two creatures.")
    pair = {(min(one.id, other.id), max(one.id, other.id))}
    step.change_setting(
        unsighted=step.encounter.setting.unsighted - pair if clear else step.encounter.setting.unsighted | pair
    )
    step.emit(SightSet(one, other, clear))
