"""The scene around the creatures: its light, its lines of sight without a map, and the road."""

from ambuscade.model.battlemap import Light
from ambuscade.model.creature import Creature
from ambuscade.model.errors import Refusal
from ambuscade.rules.effects.durations import let_rounds_pass
from ambuscade.rules.step import Step

PACES = {"normal": 3, "fast": 4, "stealthy": 2}
MOST_HOURS = 1000
ROUNDS_AN_HOUR = 600


def travel(step: Step, hours: float, pace: str) -> None:
    if step.encounter.phase != "exploring":
        raise Refusal("Nobody travels while turns are being taken. End the fight first.")
    miles = hours * PACES[pace]
    step.set(miles=round(step.encounter.miles + miles, 2))
    step.rule(f"At a {pace} pace the party covers {miles:g} miles, which makes {step.encounter.miles:g} in all.")
    let_rounds_pass(step, round(hours * ROUNDS_AN_HOUR))


def set_light(step: Step, light: Light) -> None:
    step.set(light=light)
    step.rule("It is dark." if light == "dark" else f"The light is {light}.")


def set_sight(step: Step, one: Creature, other: Creature, *, clear: bool) -> None:
    if one.at and other.at and step.encounter.map:
        raise Refusal("On a map, the walls and doors decide who can see whom.")
    if one.id == other.id:
        raise Refusal("A line of sight runs between two creatures.")
    pair = {(min(one.id, other.id), max(one.id, other.id))}
    step.set(unsighted=step.encounter.unsighted - pair if clear else step.encounter.unsighted | pair)
    step.rule(f"{one.name} and {other.name} have {'a' if clear else 'no'} line of sight.")
