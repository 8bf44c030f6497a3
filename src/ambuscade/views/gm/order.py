"""The GM's list of creatures: the order or, before there is one, the sides."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from ambuscade.model.cache import cached
from ambuscade.model.creature import NEUTRAL, PARTY, Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.fight import Fight, Infiltration, Participant, Phase
from ambuscade.model.options import Options, RulesId
from ambuscade.model.order import Place, Tier
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.dungeon.groups import groups_in_contact
from ambuscade.rules.effects.modifiers import armour_class
from ambuscade.rules.openings.ambush import PlanAmbush, in_plan_order
from ambuscade.rules.turns.action_economy import can_react, reactions_a_round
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


def row_of(encounter: Encounter, creature: Creature, place: Place | None = None, count: str = "") -> Row:
    fight, known = encounter.fight, encounter.knowledge
    key = place.key if place else str(creature.id)
    if place and place.count is not None and place.tier != Tier.PLANNED:
        count = str(place.count)
    is_current = fight.turn is not None and fight.turn.key == key
    position = standing_of(creature), count, is_current, key in fight.acted and not is_current, creature.is_dead
    if place and place.kind != "turn":
        return Row(key, creature.id, place_name(encounter, place), *position)
    sneakers = encounter.infiltration.side if encounter.infiltration else None
    rules = encounter.rules, encounter.options, encounter.features
    phase = "exploring" if encounter.is_outside(creature) else fight.phase
    state = _state(creature, encounter.part_of(creature), phase, sneakers, *rules)
    if hiding := hiding_badges(encounter, creature):
        state = state._replace(badges=state.badges + hiding)
    if (
        encounter.supplied
        and not encounter.pending
        and any(roll.creature == creature.id for roll in encounter.supplied)
    ):
        state = state._replace(badges=(*state.badges, DICE_KEPT))
    label = known.labels.get(creature.id, creature.name)
    is_unseen = creature.id not in known.seen and not creature.reserve
    known_as = "" if creature.name in (label, f"{label} 1") else label
    return Row(key, creature.id, creature.name, *position, state, True, is_unseen, known_as)


@cached(4096)
def _state(
    creature: Creature,
    part: Participant,
    phase: Phase,
    sneakers: str | None,
    rules: RulesId,
    options: Options,
    features: dict[str, Feature],
) -> State:
    """A command changes few creatures. The rules are asked about this one alone, so it can depend on nothing else."""
    alone = Encounter(
        rules=rules,
        options=options,
        features=features,
        creatures={creature.id: creature},
        fight=Fight(phase, {creature.id: part}),
        infiltration=Infiltration(sneakers) if sneakers else None,
    )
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
    for one in encounter.present:
        is_apart = one.group and one.side != PARTY and one.id not in encounter.fight.participants
        (grouped.setdefault(one.group, []) if is_apart else others).append(one)
    sections = [
        *(_sides(encounter, others) if encounter.is_exploring else _order(encounter, others)),
        *_groups(encounter, grouped, unfolded),
        Section("In reserve", tuple(row_of(encounter, one) for one in encounter.creatures.values() if one.reserve)),
    ]
    return tuple(section for section in sections if section.rows or section.group)


def _groups(encounter: Encounter, groups: dict[str, list[Creature]], unfolded: Collection[str]) -> Iterator[Section]:
    met = groups_in_contact(encounter) if groups and encounter.is_exploring and encounter.map else ()
    for name, members in groups.items():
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
        return tuple(row_of(encounter, encounter.creatures[place.creature], place) for place in places)

    places, waiting = list(encounter.places.values()), encounter.fight.waiting
    on_top = [place for place in places if place.tier < Tier.POOL]
    yield Section("Ambushers", rows(on_top), "order")
    yield Section("The others" if on_top else "Order", rows(places[len(on_top) :]), "order")
    yield Section("Waiting to join", rows(waiting))
    placed = {place.creature for place in (*places, *waiting)}
    left_out = tuple(row_of(encounter, one) for one in creatures if one.id not in placed)
    yield Section("Not in the order", left_out)
