"""The GM's list of creatures: the order or, before there is one, the sides."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ambuscade.model.creature import NEUTRAL, PARTY, Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.order import Place, Tier
from ambuscade.rules.combat.hit_points import conditions_of
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import is_watcher
from ambuscade.rules.openings.ambush import in_plan_order
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.turns.action_economy import can_react, reactions_a_round
from ambuscade.views.remembering import Latest, rules_in_force
from ambuscade.wording.turns import place_name

Tone = Literal["", "accent", "good", "danger", "cool", "arcane"]
AWARENESS_TONES: dict[Awareness, Tone] = {
    "unconscious": "arcane",
    "distracted": "cool",
    "unaware": "good",
    "cautious": "accent",
    "alert": "danger",
    "aware": "danger",
}
_STATES: dict[str, tuple[Tone, str]] = {
    "dead": ("", "skull"),
    "dying": ("danger", "heart"),
    "unconscious": ("arcane", "sleep"),
    "stable": ("good", "heart"),
    "concentrating": ("arcane", "spark"),
}


class Badge(NamedTuple):
    text: str
    tone: Tone = ""
    symbol: str = ""


class Row(NamedTuple):
    """`number` is its count, or its rank in the plan. `reactions` is how many are left, of how many."""

    key: str
    creature: int
    name: str
    standing: Literal["party", "neutral", "foe"]
    number: str = ""
    is_creature: bool = True
    is_current: bool = False
    has_acted: bool = False
    is_down: bool = False
    is_unseen: bool = False
    known_as: str = ""
    hp: int | None = None
    most_hp: int | None = None
    temp_hp: int = 0
    wounds: int = 0
    ac: int | None = None
    awareness: Awareness | None = None
    reactions: tuple[int, int] | None = None
    badges: tuple[Badge, ...] = ()


class Group(NamedTuple):
    """`drag` is what dragging a row changes."""

    title: str
    rows: tuple[Row, ...]
    drag: Literal["", "order", "plan"] = ""


_ROWS = Latest[Row]()


def standing_of(creature: Creature) -> Literal["party", "neutral", "foe"]:
    return "party" if creature.side == PARTY else "neutral" if creature.side == NEUTRAL else "foe"


def badges_of(encounter: Encounter, creature: Creature) -> tuple[Badge, ...]:
    return (*_conditions(encounter, creature), *(() if creature.is_dead else _marks(encounter, creature)))


def _conditions(encounter: Encounter, creature: Creature) -> Iterator[Badge]:
    for label in conditions_of(encounter, creature):
        text = label
        if label == "unconscious" and creature.asleep:
            text = "asleep"
        elif label == "unconscious" and creature.is_fallen:
            if creature.health.life == "dying":
                continue
            text = "knocked out" if creature.health.life == "knocked-out" else label
        elif label == "stable" and creature.health.life == "knocked-out":
            continue
        elif label == "dying" and (creature.health.saves_passed or creature.health.saves_failed):
            text = f"dying: {creature.health.saves_passed} passed, {creature.health.saves_failed} failed"
        yield Badge(text, *_STATES.get(label, ("cool", "")))


def _marks(encounter: Encounter, creature: Creature) -> Iterator[Badge]:
    if encounter.part_of(creature).surprise:
        yield Badge("surprised", "accent", "surprise")
    elif creature.marks.ruled_surprised is not None:
        yield Badge("to be surprised" if creature.marks.ruled_surprised else "not to be surprised", "accent")
    if encounter.in_combat and encounter.detection.hidden_from(creature.id):
        opponents = [one.id for one in encounter.opponents_of(creature)]
        fooled = len(encounter.detection.hidden_from(creature.id).intersection(opponents))
        if fooled:
            yield Badge("hidden" if fooled == len(opponents) else f"hidden from {fooled}", "good", "hood")
    elif not encounter.in_combat and creature.stealth is not None:
        yield Badge(f"Stealth {creature.stealth}", "good", "hood")
    if is_infiltrating(encounter, creature) and any(
        creature.id in encounter.detection.located_by(one.id) for one in encounter.living
    ):
        yield Badge("located", "danger", "target")
    marks = (
        (f"{creature.health.nonlethal} nonlethal", creature.health.nonlethal > 0),
        ("flat-footed", encounter.part_of(creature).flat_footed),
        ("readied", encounter.part_of(creature).readied is not None),
        ("delaying", encounter.part_of(creature).delaying),
        ("away, signalled" if creature.marks.signalled else "away", creature.marks.away),
        ("secret", creature.marks.secret),
        ("expecting", creature.marks.expecting and encounter.is_exploring),
    )
    yield from (Badge(text) for text, holds in marks if holds)


def _shown_awareness(encounter: Encounter, creature: Creature) -> Awareness | None:
    if encounter.in_combat or not creature.is_conscious or not is_watcher(encounter, creature):
        return None
    return creature.awareness if encounter.in_stealth_initiative or creature.awareness != "unaware" else None


def _reactions(encounter: Encounter, creature: Creature) -> tuple[int, int] | None:
    if not encounter.in_combat or creature.reserve or creature.is_dead:
        return None
    most = reactions_a_round(encounter, creature)
    return (most - encounter.part_of(creature).reactions_spent if can_react(encounter, creature) else 0), most


def row_of(encounter: Encounter, creature: Creature, place: Place | None = None, count: str = "") -> Row:
    key, turn = place.key if place else str(creature.id), encounter.turn
    if place and place.count is not None and place.tier != Tier.PLANNED:
        count = str(place.count)
    is_current = turn is not None and turn.key == key
    has_acted = key in encounter.fight.acted and not is_current
    if place and place.kind != "turn":
        name = place_name(encounter, place)
        return Row(key, creature.id, name, standing_of(creature), count, False, is_current, has_acted, creature.is_dead)
    known = encounter.knowledge
    facts = key, count, is_current, has_acted, known.labels.get(creature.id, creature.name), creature.id in known.seen
    if encounter.detection.hidden_from(creature.id) or is_infiltrating(encounter, creature):
        # Its badges depend on other creatures. The rest keep their rows until they themselves change.
        return _creature_row(encounter, creature, *facts)
    return _ROWS.get(
        key,
        (creature, encounter.part_of(creature), facts, rules_in_force(encounter)),
        _creature_row,
        encounter,
        creature,
        *facts,
    )


def _creature_row(
    encounter: Encounter,
    creature: Creature,
    key: str,
    count: str,
    is_current: bool,
    has_acted: bool,
    label: str,
    is_seen: bool,
) -> Row:
    return Row(
        key,
        creature.id,
        creature.name,
        standing_of(creature),
        count,
        is_current=is_current,
        has_acted=has_acted,
        is_down=creature.is_dead,
        is_unseen=not is_seen and not creature.reserve,
        known_as="" if creature.name in (label, f"{label} 1") else label,
        hp=creature.hp,
        most_hp=creature.sheet.hp,
        temp_hp=creature.health.temp_hp,
        wounds=creature.health.wounds,
        ac=creature.sheet.ac if encounter.in_combat and not creature.is_dead else None,
        awareness=_shown_awareness(encounter, creature),
        reactions=_reactions(encounter, creature),
        badges=badges_of(encounter, creature),
    )


def groups_of(encounter: Encounter) -> tuple[Group, ...]:
    groups = list(_sides(encounter) if encounter.is_exploring else _order(encounter))
    groups.append(Group("In reserve", tuple(row_of(encounter, c) for c in encounter.creatures.values() if c.reserve)))
    return tuple(group for group in groups if group.rows)


def _sides(encounter: Encounter) -> Iterator[Group]:
    sides: dict[str, list[Creature]] = {PARTY: []}
    for creature in encounter.present:
        sides.setdefault(creature.side, []).append(creature)
    for side, members in sides.items():
        rows = tuple(
            row_of(encounter, member, count=str(number) if member.id in encounter.plan else "")
            for number, member in enumerate(in_plan_order(encounter, members), 1)
        )
        can_plan = side != NEUTRAL and not rules_of(encounter).opening.observers_roll
        yield Group(side.replace("-", " ").capitalize(), rows, "plan" if can_plan else "")


def _order(encounter: Encounter) -> Iterator[Group]:
    def rows(places: list[Place]) -> tuple[Row, ...]:
        return tuple(row_of(encounter, encounter.creatures[place.creature], place) for place in places)

    places = list(encounter.places.values())
    on_top = [place for place in places if place.tier < Tier.POOL]
    yield Group("Ambushers", rows(on_top), "order")
    yield Group("The others" if on_top else "Order", rows(places[len(on_top) :]), "order")
    yield Group("Waiting to join", rows(list(encounter.fight.waiting)))
    placed = {place.creature for place in (*places, *encounter.fight.waiting)}
    yield Group("Not in the order", tuple(row_of(encounter, c) for c in encounter.present if c.id not in placed))
