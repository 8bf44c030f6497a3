"""The map as the GM sees it at this moment. These types are the JSON that the page draws from."""

from itertools import pairwise
from typing import TypedDict

from ambuscade.geometry.lamplight import BRIGHT, DIM
from ambuscade.geometry.masks import pack
from ambuscade.model import limits
from ambuscade.model.battlemap import Light, Segment
from ambuscade.model.cache import cached
from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Participant
from ambuscade.model.square import Square
from ambuscade.rules.combat.hit_points import conditions_of
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import is_watcher, light_levels
from ambuscade.rules.movement.routes import walkable
from ambuscade.rules.movement.space import require_ground
from ambuscade.rules.stealth.proposals import proposal
from ambuscade.rules.stealth.watcher_turn import sneakers_in
from ambuscade.views.alone import alone_in, empty_scene
from ambuscade.views.map.drawing import plan_of
from ambuscade.views.map.dungeon import GroupLabel, banner_square, group_labels
from ambuscade.views.map.features import ShownTrap, ShownZone, traps_on, zones_on
from ambuscade.views.map.tactics import DrawnTactic, drawn_tactics
from ambuscade.views.map.tokens import Token, percent_left, token_of, width_of


class ShownSecretDoor(TypedDict):
    line: Segment
    dc: int


class ShownNote(TypedDict):
    at: Square
    text: str


class GmMap(TypedDict):
    drawing: str
    patrols: str
    """Changes when the patrol routes may have."""
    light: Light
    dim: str
    bright: str
    doors: str
    """For each of the drawing's doors: o if it is open, l if locked, else c."""
    doused: list[int]
    alarm: Square | None
    rung: bool
    goal: Square | None
    zones: list[ShownZone]
    traps: list[ShownTrap]
    secret_doors: list[ShownSecretDoor]
    notes: list[ShownNote]
    groups: list[GroupLabel]
    banner: Square | None
    tokens: list[Token]
    turn: int | None
    proposal: tuple[Square, ...]
    tactics: list[DrawnTactic]
    walkable: str
    """Where the current creature can still go, unless it has a proposal."""
    sneaking: bool
    fighting: bool
    arrived: str | None
    """The sneaker that stands on the goal."""


def gm_map(encounter: Encounter) -> GmMap:
    ground, fixtures, alarm = require_ground(encounter), encounter.fixtures, encounter.setting.alarm
    levels, proposed = light_levels(encounter, ground), proposal(encounter)
    patrols = tuple((one.id, one.watch.patrol) for one in encounter.living if one.watch.patrol)
    in_range = walkable(encounter, encounter.current) if encounter.current and not proposed else None
    at_goal = (one.name for one in sneakers_in(encounter) if one.at and one.at == encounter.setting.goal)
    return GmMap(
        drawing=plan_of(ground.map).key,
        patrols=f"{hash((patrols, fixtures.locked)):x}",
        light=encounter.setting.light,
        dim=pack(levels >= DIM),
        bright=pack(levels >= BRIGHT),
        doors="".join(
            "o" if one in fixtures.open else "l" if one in fixtures.locked else "c" for one in ground.map.doors
        ),
        doused=[number for number, lamp in enumerate(ground.map.lamps) if lamp in fixtures.doused],
        alarm=alarm.at if alarm else None,
        rung=bool(alarm and alarm.rung),
        goal=encounter.setting.goal,
        zones=zones_on(encounter),
        traps=traps_on(encounter),
        secret_doors=[ShownSecretDoor(line=line, dc=dc) for line, dc in ground.map.secret_doors],
        notes=[ShownNote(at=at, text=text) for at, text in ground.map.notes],
        groups=group_labels(encounter),
        banner=banner_square(encounter),
        tokens=_tokens(encounter),
        turn=encounter.turn.creature if encounter.turn else None,
        proposal=proposed.path if proposed else (),
        tactics=drawn_tactics(encounter),
        walkable="" if in_range is None else pack(in_range),
        sneaking=encounter.in_stealth_initiative,
        fighting=encounter.in_combat,
        arrived=next(at_goal, None),
    )


def patrol_routes(encounter: Encounter) -> dict[int, list[Square]]:
    """Each patrol as the squares that it walks, once round."""
    ground = require_ground(encounter)
    routes = {}
    for creature in encounter.living:
        if loop := creature.watch.patrol:
            legs = (ground.path(here, there) or (there,) for here, there in pairwise((*loop, loop[0])))
            routes[creature.id] = [loop[0], *(square for leg in legs for square in leg)]
    return routes


def is_sneaker(encounter: Encounter, creature: Creature) -> bool:
    """It is sneaking, or is one of a party that may be about to."""
    if encounter.in_stealth_initiative:
        return is_infiltrating(encounter, creature)
    return creature.stealth is not None or (encounter.is_exploring and creature.side == PARTY)


def _tokens(encounter: Encounter) -> list[Token]:
    ground, parts, seen = require_ground(encounter), encounter.fight.participants, encounter.knowledge.seen
    scene = empty_scene(encounter)
    return [_token(scene, one, parts.get(one.id), one.id in seen, width_of(ground, one)) for one in encounter.present]


@cached(4 * limits.CREATURES)
def _token(scene: Encounter, creature: Creature, part: Participant | None, is_seen: bool, width: int) -> Token:
    encounter = alone_in(scene, creature, part)
    badges = [
        ("asleep" if creature.asleep and one == "unconscious" else one) for one in conditions_of(encounter, creature)
    ]
    is_watching = not encounter.in_combat or encounter.is_outside(creature)
    if creature.is_conscious and is_sneaker(encounter, creature):
        badges.append("sneaker")
    elif creature.is_conscious and is_watching and is_watcher(encounter, creature):
        badges.append(creature.awareness)
    if encounter.part_of(creature).surprise:
        badges.append("surprised")
    if not is_seen:
        badges.append("unseen")
    if encounter.is_outside(creature):
        badges.append("outside")
    side = creature.side if creature.side in (PARTY, NEUTRAL) else "foes"
    return token_of(encounter, creature, creature.id, creature.name, side, badges, percent_left(creature), width)
