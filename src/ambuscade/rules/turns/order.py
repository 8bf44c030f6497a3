"""The order's places: ranking them, settling ties, and moving them without moving the turn."""

from collections.abc import Iterable
from itertools import groupby
from typing import get_args

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.order import Place, PlaceKind, Tier, Turn
from ambuscade.model.records import replace
from ambuscade.model.rolls import Terms
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.durations import anchors
from ambuscade.rules.effects.modifiers import has_talent, is_incapacitated
from ambuscade.rules.moves import Move
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.events import NamedPlace, Reordered, Swapped, TieRolledOff, TieSettled

Band = list[Place]
"""Places that stay together: a squad, or one place alone."""


def named_place(encounter: Encounter, place: Place) -> NamedPlace:
    return NamedPlace(encounter.creatures[place.creature], place.kind)


def place_with_turn(turn: Turn) -> Place:
    """Enough of the place to name it, whether or not it is still in the order."""
    return next(place for kind in get_args(PlaceKind) if (place := Place(turn.creature, kind)).key == turn.key)


def bands(places: Iterable[Place]) -> list[Band]:
    found: dict[int | str, Band] = {}
    for place in places:
        found.setdefault(place.squad or place.key, []).append(place)
    return list(found.values())


def _height(place: Place) -> tuple[int, float]:
    counted = place.count is not None and place.tier in (Tier.AMBUSHERS, Tier.POOL)
    return place.tier, -(place.count or 0) if counted else float("inf")


def _tie_rule(encounter: Encounter) -> str:
    return rules_of(encounter).initiative.ties if encounter.options.ties == "auto" else encounter.options.ties


def precedence(encounter: Encounter, band: Band) -> tuple[bool, int]:
    """Lower goes first. A lair or a second turn loses every tie."""
    creature = encounter.creatures[band[0].creature]
    merit = {
        "dex": creature.sheet.dex,
        "modifier": creature.sheet.initiative,
        "players": creature.is_player,
        "monsters": not creature.is_player,
        "rolloff": 0,
    }[_tie_rule(encounter)]
    return band[0].kind != "turn", -merit


def _tiebreaks(step: Step, tied: list[Band]) -> dict[str, int]:
    step.wait_for_dice()
    faces = {}
    for band in tied:
        members = [step.encounter.creatures[place.creature] for place in band]
        faces[band[0].key] = roll_check(step, members[0], "tiebreak", Terms(), squad=members).total
    step.wait_for_dice()
    results = tuple((named_place(step.encounter, band[0]), faces[band[0].key]) for band in tied)
    step.emit(TieRolledOff(tied[0][0].count, results))
    return faces


def _roll_off(step: Step, tied: list[Band]) -> list[Band]:
    if len(tied) < 2:
        return tied
    faces = _tiebreaks(step, tied)
    groups = groupby(sorted(tied, key=lambda band: -faces[band[0].key]), key=lambda band: faces[band[0].key])
    return [band for _, group in groups for band in _roll_off(step, list(group))]


def _say_who_wins(step: Step, tied: list[Band]) -> None:
    """`tied` is best first."""
    encounter, rule = step.encounter, _tie_rule(step.encounter)
    merits = tuple((named_place(encounter, band[0]), -precedence(encounter, band)[1]) for band in tied)
    step.emit(TieSettled(tied[0][0].count, rule, merits))


def _beaten_by(step: Step, newcomer: Band, rivals: list[Band]) -> int:
    """How many of the rivals on its count go before it. Their ties with each other were settled once."""
    if _height(newcomer[0])[1] == float("inf"):
        return len(rivals)
    encounter, merit = step.encounter, precedence(step.encounter, newcomer)
    ahead = sum(precedence(encounter, rival) < merit for rival in rivals)
    level = [rival for rival in rivals if precedence(encounter, rival) == merit]
    if rivals and not level and all(band[0].kind == "turn" for band in (newcomer, *rivals)):
        _say_who_wins(step, sorted([newcomer, *rivals], key=lambda band: precedence(encounter, band)))
    while level:
        faces = _tiebreaks(step, [*level, newcomer])
        ahead += sum(faces[rival[0].key] > faces[newcomer[0].key] for rival in level)
        level = [rival for rival in level if faces[rival[0].key] == faces[newcomer[0].key]]
    return ahead


def _untied(step: Step, tied: list[Band]) -> list[Band]:
    if len(tied) < 2 or _height(tied[0][0])[1] == float("inf"):
        return tied
    encounter = step.encounter
    ranked = sorted(tied, key=lambda band: precedence(encounter, band))
    groups = [list(group) for _, group in groupby(ranked, key=lambda band: precedence(encounter, band))]
    if len([group for group in groups if group[0][0].kind == "turn"]) > 1:
        _say_who_wins(step, [band for band in ranked if band[0].kind == "turn"])
    return [band for group in groups for band in _roll_off(step, group)]


def ranked(step: Step, places: Iterable[Place]) -> list[Place]:
    """Highest first, with every tie settled."""
    step.wait_for_dice()
    groups = groupby(sorted(bands(places), key=lambda band: _height(band[0])), key=lambda band: _height(band[0]))
    return [place for _, group in groups for band in _untied(step, list(group)) for place in band]


def enter(step: Step, places: Iterable[Place]) -> None:
    """Puts places into the order. Ties that were settled before stay as they are."""
    newcomers = ranked(step, places)
    keys = {place.key for place in newcomers}
    order = [place for place in step.encounter.fight.order if place.key not in keys]
    heights = [_height(place) for place in order]
    # From the bottom up, so that a newcomer goes in above those that it has already beaten.
    arrivals: dict[int, Band] = {}
    lowest = len(order)
    for band in reversed(bands(newcomers)):
        height = _height(band[0])
        rivals = bands(p for p, same in zip(order, heights, strict=True) if same == height and not p.vacant)
        ahead = _beaten_by(step, band, rivals)
        index = order.index(rivals[ahead - 1][-1]) + 1 if ahead else sum(other < height for other in heights)
        lowest = min(lowest, index)
        arrivals[lowest] = band + arrivals.get(lowest, [])
    for index in sorted(arrivals, reverse=True):
        order[index:index] = arrivals[index]
    step.change_fight(order=tuple(order))


def vacate(step: Step, creature: Creature) -> None:
    """Takes a creature out of the order. Its place stays, unseen, while an effect is timed to it."""
    encounter = step.encounter
    timed = anchors(encounter)
    order = [
        replace(place, vacant=True, squad=None) if place.creature == creature.id else place
        for place in encounter.fight.order
        if place.creature != creature.id or place.key in timed
    ]
    step.change_fight(
        order=tuple(order), waiting=tuple(p for p in encounter.fight.waiting if p.creature != creature.id)
    )


def require_place(encounter: Encounter, creature: Creature) -> Place:
    place = encounter.places.get(str(creature.id))
    if not place:
        raise Refusal(f"{creature.name} is not in the order.")
    return place


def move_beside(step: Step, place: Place, neighbour: Place, *, after: bool) -> None:
    """The place takes its neighbour's count, and leaves its own squad unless the neighbour is in it."""
    order = [other for other in step.encounter.fight.order if other.key != place.key]
    squad = place.squad if place.squad == neighbour.squad else None
    index = order.index(neighbour) + after
    order.insert(index, replace(place, count=neighbour.count, tier=neighbour.tier, squad=squad))
    if neighbour.squad and not squad and any(other.squad == neighbour.squad for other in order[:index]):
        # A squad with a stranger in its midst is two squads.
        other_half = step.new_id()
        order[index:] = [replace(p, squad=other_half) if p.squad == neighbour.squad else p for p in order[index:]]
    step.change_fight(order=tuple(order))


class Reorder(Move):
    """Nobody gains or loses a turn by it."""

    creature: Creature
    neighbour: Creature
    after: bool

    def check(self, encounter: Encounter) -> None:
        if require_place(encounter, self.creature) == require_place(encounter, self.neighbour):
            raise Refusal("Name two creatures.")

    def carry_out(self, step: Step) -> None:
        place, beside = (require_place(step.encounter, one) for one in (self.creature, self.neighbour))
        move_beside(step, place, beside, after=self.after)
        step.change_marks(self.creature, own_initiative=self.creature.owner is not None)
        step.emit(Reordered(self.creature, self.neighbour, self.after))


class Swap(Move):
    one: Creature
    other: Creature

    def check(self, encounter: Encounter) -> None:
        one, other = self.one, self.other
        first, second = require_place(encounter, one), require_place(encounter, other)
        if first == second:
            raise OpenRefusal("A swap needs two creatures.")
        alert = any(has_talent(encounter, creature, "swap-initiative") for creature in (one, other))
        able = not any(is_incapacitated(encounter, creature) for creature in (one, other))
        if _height(first) != _height(second) and not (alert and able and one.side == other.side):
            raise OpenRefusal(f"{one.name} and {other.name} are not tied. The GM can move either with `reorder`.")

    def carry_out(self, step: Step) -> None:
        before = step.encounter.fight.order
        first, second = require_place(step.encounter, self.one), require_place(step.encounter, self.other)
        squads = [[p for p in before if p.squad and p.squad == place.squad] or [place] for place in (first, second)]
        ours, theirs = ([first], [second]) if squads[0] == squads[1] else squads
        order = []
        for place in before:
            if place in (ours[0], theirs[0]):
                order += [replace(p, count=place.count, tier=place.tier) for p in (theirs if place in ours else ours)]
            elif place not in ours and place not in theirs:
                order.append(place)
        step.change_fight(order=tuple(order))
        step.emit(Swapped(self.one, self.other))
