"""The GM's list of creatures: the order or, before there is one, the sides."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from ambuscade.model.cache import cached
from ambuscade.model.creature import NEUTRAL, PARTY, Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Fight, Participant
from ambuscade.model.order import Place, Tier
from ambuscade.model.records import replace
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.dungeon.groups import groups_in_contact
from ambuscade.rules.effects.modifiers import armour_class
from ambuscade.rules.openings.ambush import PlanAmbush, in_plan_order
from ambuscade.rules.turns.action_economy import can_react, reactions_a_round
from ambuscade.views.alone import alone_in, empty_scene
from ambuscade.views.gm.badges import DICE_KEPT, Badge, hiding_badges, own_badges
from ambuscade.views.gm.buttons import has_opening, side_name
from ambuscade.views.gm.dungeon import GroupLine, group_line
from ambuscade.wording.turns import place_name

Standing = Literal["party", "neutral", "foe"]


class State(NamedTuple):
    """How a creature stands, whoever else is there. `reactions` is how many are left, of how many."""

    hp: int | None = None
    most_hp: int | None = None
    temp_hp: int = 0
    wounds: int = 0
    ac: int | None = None
    awareness: Awareness | None = None
    reactions: tuple[int, int] | None = None
    badges: tuple[Badge, ...] = ()


class Row(NamedTuple):
    """`number` is its count, or its rank in the plan."""

    key: str
    creature: int
    name: str
    standing: Standing
    number: str
    is_current: bool
    has_acted: bool
    is_down: bool
    state: State = State()
    is_creature: bool = False
    is_unseen: bool = False
    known_as: str = ""


class Section(NamedTuple):
    """`drag` is what dragging a row changes."""

    title: str
    rows: tuple[Row, ...]
    drag: Literal["", "order", "plan"] = ""
    group: GroupLine | None = None


def standing_of(creature: Creature) -> Standing:
    return "party" if creature.side == PARTY else "neutral" if creature.side == NEUTRAL else "foe"


def row_of(encounter: Encounter, creature: Creature, count: str = "") -> Row:
    return _rows(encounter, [(creature, None)], count)[0]


def _rows(encounter: Encounter, entries: Iterable[tuple[Creature, Place | None]], count: str = "") -> tuple[Row, ...]:
    fight, known, scene, rows = encounter.fight, encounter.knowledge, empty_scene(encounter), []
    current, hiders = fight.turn and fight.turn.key, encounter.detection.noticed
    dice_kept = () if encounter.pending else {roll.creature for roll in encounter.supplied}
    for creature, place in entries:
        identity, key = creature.id, place.key if place else str(creature.id)
        part, label, is_seen = fight.participants.get(identity), known.labels.get(identity), identity in known.seen
        row = _row(scene, creature, part, place, key == current, key in fight.acted, label, is_seen)
        if not row.is_creature and place:
            row = row._replace(name=place_name(encounter, place))
        elif more := (hiding_badges(encounter, creature) if hiders else ()) + (DICE_KEPT,) * (identity in dice_kept):
            row = row._replace(state=row.state._replace(badges=row.state.badges + more))
        rows.append(row._replace(number=count) if count else row)
    return tuple(rows)


@cached(4096)
def _row(
    scene: Encounter,
    creature: Creature,
    part: Participant | None,
    place: Place | None,
    is_current: bool,
    has_acted: bool,
    label: str | None,
    is_seen: bool,
) -> Row:
    key = place.key if place else str(creature.id)
    count = str(place.count) if place and place.count is not None and place.tier != Tier.PLANNED else ""
    position = standing_of(creature), count, is_current, has_acted and not is_current, creature.is_dead
    if place and place.kind != "turn":
        return Row(key, creature.id, "", *position)
    known_as = "" if label is None or creature.name in (label, f"{label} 1") else label
    is_unseen = not is_seen and not creature.reserve
    return Row(key, creature.id, creature.name, *position, _state(scene, creature, part), True, is_unseen, known_as)


@cached(4096)
def _state(scene: Encounter, creature: Creature, part: Participant | None) -> State:
    # One that is outside the fight is shown as it was before it.
    alone = alone_in(replace(scene, fight=Fight()) if scene.in_combat and not part else scene, creature, part)
    armour = armour_class(alone, creature) if alone.in_combat and not creature.is_dead else None
    return State(
        hp=creature.hp,
        most_hp=creature.max_hp,
        temp_hp=creature.health.temp_hp,
        wounds=creature.health.wounds,
        ac=armour.total if armour else None,
        awareness=_shown_awareness(alone, creature),
        reactions=_reactions(alone, creature),
        badges=own_badges(alone, creature),
    )


def _shown_awareness(encounter: Encounter, creature: Creature) -> Awareness | None:
    if encounter.in_combat or not creature.is_conscious or not is_watcher(encounter, creature):
        return None
    return creature.awareness if encounter.in_stealth_initiative or creature.awareness != "unaware" else None


def _reactions(encounter: Encounter, creature: Creature) -> tuple[int, int] | None:
    if not encounter.in_combat or creature.reserve or creature.is_dead:
        return None
    most = reactions_a_round(encounter, creature)
    return (most - encounter.part_of(creature).reactions_spent if can_react(encounter, creature) else 0), most


def sections_of(encounter: Encounter, unfolded: Collection[str] = ()) -> tuple[Section, ...]:
    """The fight, or the party, comes first. A group outside it is one line, unless it is `unfolded`."""
    grouped: dict[str, list[Creature]] = {}
    others: list[Creature] = []
    fight = encounter.fight
    seated = {place.creature for place in (*fight.order, *fight.waiting)}
    for one in encounter.present:
        if one.group and one.side != PARTY and one.is_dead and not encounter.is_exploring and one.id not in seated:
            # It fell in an earlier fight, and is only in the way of this one.
            continue
        is_apart = one.group and one.side != PARTY and one.id not in fight.participants
        (grouped.setdefault(one.group, []) if is_apart else others).append(one)
    sections = [
        *(_sides(encounter, others) if encounter.is_exploring else _order(encounter, others)),
        *_groups(encounter, grouped, unfolded),
        Section("In reserve", tuple(row_of(encounter, one) for one in encounter.creatures.values() if one.reserve)),
    ]
    return tuple(section for section in sections if section.rows or section.group)


def _groups(encounter: Encounter, groups: dict[str, list[Creature]], unfolded: Collection[str]) -> Iterator[Section]:
    met = groups_in_contact(encounter) if groups and encounter.is_exploring and encounter.map else ()
    for name, members in sorted(groups.items(), key=lambda group: all(one.is_fallen for one in group[1])):
        line = group_line(encounter, name, members, name in met, name in unfolded)
        yield Section(
            line.title, tuple(row_of(encounter, one) for one in members) if line.is_unfolded else (), "", line
        )


def _sides(encounter: Encounter, creatures: list[Creature]) -> Iterator[Section]:
    sides: dict[str, list[Creature]] = {PARTY: []}
    for creature in creatures:
        sides.setdefault(creature.side, []).append(creature)
    for side, members in sides.items():
        rows = tuple(
            row_of(encounter, member, count=str(number) if member.id in encounter.plan else "")
            for number, member in enumerate(in_plan_order(encounter, members), 1)
        )
        can_plan = side != NEUTRAL and has_opening(encounter, PlanAmbush)
        yield Section(side_name(side).capitalize(), rows, "plan" if can_plan else "")


def _order(encounter: Encounter, creatures: list[Creature]) -> Iterator[Section]:
    def rows(places: Iterable[Place]) -> tuple[Row, ...]:
        return _rows(encounter, [(encounter.creatures[place.creature], place) for place in places])

    places, waiting = list(encounter.places.values()), encounter.fight.waiting
    on_top = [place for place in places if place.tier < Tier.POOL]
    yield Section("Ambushers", rows(on_top), "order")
    yield Section("The others" if on_top else "Order", rows(places[len(on_top) :]), "order")
    yield Section("Waiting to join", rows(waiting))
    placed = {place.creature for place in (*places, *waiting)}
    left_out = tuple(row_of(encounter, one) for one in creatures if one.id not in placed)
    yield Section("Not in the order", left_out)
