"""What would help a side most to surprise its opponents."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from ambuscade.analysis.contests import able_members, changed, contest_in
from ambuscade.analysis.surprise import Odds, surprise_odds
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.battlemap import LIGHTS, Lamp
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.words import listed, slug
from ambuscade.rules.detection.senses import ground_under
from ambuscade.rules.ruleset import rules_of

MOST = 5
TRIED = 8
"""Of a large side, or of many lamps, only so many of the likeliest are tried."""
WORTHWHILE = Fraction(1, 200)

Idea = tuple[str, Encounter]


@dataclass(frozen=True)
class Help:
    label: str
    gain: Fraction
    """How many more opponents are surprised, on average."""
    odds: Odds


def what_would_help(encounter: Encounter, side: str = PARTY) -> list[Help]:
    """Single changes, the best first. Each is made to a copy of the scene, whose odds are then worked out afresh."""
    now = _expected(encounter, side)
    tried = [(_expected(scene, side) - now, label, scene) for label, scene in _ideas(encounter, side)]
    best = sorted((idea for idea in tried if idea[0] >= WORTHWHILE), key=lambda idea: -idea[0])[:MOST]
    return [Help(label, gain, surprise_odds(scene, side)) for gain, label, scene in best]


def _expected(encounter: Encounter, side: str) -> Fraction:
    return sum(contest_in(encounter, side).chances(), Fraction(0))


def _ideas(encounter: Encounter, side: str) -> Iterator[Idea]:
    near = [one for one in able_members(encounter, side) if not one.marks.away]
    clumsiest = sorted(near, key=lambda one: (not one.lantern, not one.has("noisy-armor"), one.sheet.stealth))[:TRIED]
    if rules_of(encounter).opening.observers_roll:
        for one in clumsiest:
            yield f"{one.name} springs the ambush", replace(encounter, plan=(one.id,))
    else:
        yield from _as_a_team(encounter, near, clumsiest)
    if noisy := [one for one in near if one.has("noisy-armor")]:
        whose = listed((f"{one.name}'s" for one in noisy), most=3)
        yield f"{whose} armour comes off", changed(encounter, *map(_unarmoured, noisy))
    yield from _darkness(encounter, near)


def _as_a_team(encounter: Encounter, near: list[Creature], clumsiest: list[Creature]) -> Iterator[Idea]:
    if len(near) > 1:
        for one in clumsiest:
            yield (
                f"{one.name} stays behind",
                changed(encounter, replace(one, marks=replace(one.marks, away=True), lantern=0)),
            )
        other = "group" if encounter.options.stealth_check == "individual" else "individual"
        options = encounter.options.changed({"stealth_check": other})
        yield "A group check" if other == "group" else "Individual checks", replace(encounter, options=options)
    # Few monsters have a caster with them.
    if any(one.side == PARTY for one in near):
        yield "Pass without Trace", changed(encounter, *(_under(one, "pass-without-trace") for one in near))
        for one in clumsiest[:1]:
            yield f"Guidance for {one.name}", changed(encounter, _under(one, "guidance"))


def _darkness(encounter: Encounter, near: list[Creature]) -> Iterator[Idea]:
    if bearers := [one for one in near if one.lantern]:
        whose = listed((f"{one.name}'s" for one in bearers), most=3)
        yield f"{whose} lantern is put out", changed(encounter, *(replace(one, lantern=0) for one in bearers))
    if not encounter.map and encounter.setting.light != "dark":
        dimmer = LIGHTS[LIGHTS.index(encounter.setting.light) - 1]
        darker = replace(encounter, setting=replace(encounter.setting, light=dimmer))
        yield "The light is dimmed" if dimmer == "dim" else "The light is put out", darker
    lamps = _lamps_near(encounter, near)
    for lamp in lamps[:TRIED]:
        yield f"The lamp at {lamp.square} is put out", _doused(encounter, [lamp])
    if len(lamps) > 1:
        yield f"The {len(lamps)} nearest lamps are put out", _doused(encounter, lamps)


def _lamps_near(encounter: Encounter, sneakers: list[Creature]) -> list[Lamp]:
    """The burning lamps that are within their radius of a sneaker, nearest first."""
    ground, squares = ground_under(encounter), [one.at for one in sneakers if one.at]
    if not ground or not squares:
        return []
    burning = [lamp for lamp in ground.map.lamps if lamp not in encounter.fixtures.doused]
    feet = {lamp: min(ground.feet(lamp.square, square) for square in squares) for lamp in burning}
    return sorted((lamp for lamp in burning if feet[lamp] <= max(lamp.bright, lamp.dim)), key=feet.__getitem__)


def _doused(encounter: Encounter, lamps: list[Lamp]) -> Encounter:
    return replace(encounter, fixtures=replace(encounter.fixtures, doused=encounter.fixtures.doused.union(lamps)))


def _under(creature: Creature, label: str) -> Creature:
    has_it = label in (slug(effect.label) for effect in creature.effects)
    return creature if has_it else replace(creature, effects=(*creature.effects, ActiveEffect(label)))


def _unarmoured(creature: Creature) -> Creature:
    features = [feature for feature in creature.sheet.features if feature != "noisy-armor"]
    return replace(creature, sheet=creature.sheet.changed({"features": features}))
