"""What the players are told. It is built up from the party's knowledge, and holds no creature's id."""

from dataclasses import dataclass, replace
from typing import Literal

from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Phase
from ambuscade.model.order import Place
from ambuscade.model.square import FEET_PER_SQUARE
from ambuscade.model.words import folded
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.detection.senses import is_near
from ambuscade.rules.knowledge.party_sight import places_shown, public_badges
from ambuscade.views.player.buttons import Targets
from ambuscade.views.player.seat import SeatView, seat_view
from ambuscade.views.remembering import Latest, once, rules_in_force
from ambuscade.wording.turns import place_name

Standing = Literal["party", "neutral", "foe"]
Health = Literal["unhurt", "hurt", "bloodied", "near death", "down"]


@dataclass(frozen=True, slots=True)
class HitPoints:
    now: int
    most: int
    temp: int


@dataclass(frozen=True, slots=True)
class Row:
    """A creature, or its lair. Only the players' own characters have `hit_points`; the rest get a word."""

    name: str
    standing: Standing
    health: Health | None = None
    hit_points: HitPoints | None = None
    badges: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlayersView:
    """`rows` go with `order`, and `others` are in sight but not in it. `rolling` have been asked for dice."""

    phase: Phase = "exploring"
    round: int | None = None
    order: tuple[str, ...] = ()
    turn: str | None = None
    next: str | None = None
    rows: tuple[Row, ...] = ()
    others: tuple[Row, ...] = ()
    rolling: tuple[str, ...] = ()
    news: tuple[str, ...] = ()
    arrived: str | None = None
    """A sneaker who has reached the goal."""
    seat: SeatView | None = None


_ROWS = Latest[Row]()


def players_view(encounter: Encounter, seat: str | None = None) -> PlayersView:
    """The shared screen's view, or that of the player of the character `seat`."""
    own = None if seat is None else view_of_seat(encounter, seat)
    if own and own.turn_is_over:
        own = replace(own, offers=())
    return replace(_shared_view(encounter), seat=own) if own else _shared_view(encounter)


def view_of_seat(encounter: Encounter, seat: str) -> SeatView | None:
    """Once its turn is over, it keeps that turn's offers until the next is shown. The page hides them."""
    own = _characters(encounter).get(folded(seat))
    return seat_view(encounter, own, Targets(_targets(encounter), _sleepers_near(encounter, own))) if own else None


@once
def _characters(encounter: Encounter) -> dict[str, Creature]:
    return {folded(one.name): one for one in encounter.creatures.values() if one.is_player and not one.marks.secret}


@once
def _shared_view(encounter: Encounter) -> PlayersView:
    known, rules = encounter.knowledge, rules_in_force(encounter)

    def row_of(identity: int) -> Row:
        creature, label, held = encounter.creatures[identity], known.labels[identity], known.held_badges.get(identity)
        return _ROWS.get(
            identity, (creature, encounter.part_of(creature), label, held, rules), _row_of, encounter, creature
        )

    places = places_shown(encounter)
    rows = tuple(_at_place(encounter, place, row_of(place.creature)) for place in places)
    unplaced = known.seen - {place.creature for place in places}
    others = [row_of(identity) for identity in known.labels if identity in unplaced]
    now = next((index for index, place in enumerate(places) if known.turn and place.key == known.turn.key), None)
    is_unseen_turn = encounter.turn is not None and encounter.turn.creature not in known.seen
    wanted = {roll.creature for roll in encounter.pending.wanted} if encounter.pending and not is_unseen_turn else set()
    return PlayersView(
        phase=encounter.phase,
        round=known.round,
        order=tuple(row.name for row in rows),
        turn=None if now is None else rows[now].name,
        next=None if now is None else _next_after(rows, now, known.round),
        rows=rows,
        others=tuple(sorted(others, key=lambda row: row.standing != "party")),
        rolling=tuple(
            label for identity, label in known.labels.items() if identity in wanted and identity in known.seen
        ),
        news=known.news,
        arrived=_at_the_goal(encounter),
    )


def _at_the_goal(encounter: Encounter) -> str | None:
    known, party = encounter.knowledge, encounter.sides.get(PARTY, ()) if encounter.setting.goal else ()
    there = (one for one in party if one.at == encounter.setting.goal and one.id in known.seen)
    return next((known.labels[one.id] for one in there if is_infiltrating(encounter, one)), None)


def _next_after(rows: tuple[Row, ...], now: int, round_shown: int | None) -> str | None:
    """Worked out from the rows alone: who has really acted would give an unseen turn away."""
    below = [row for row in rows[now + 1 :] if round_shown != 0 or "surprised" not in row.badges]
    return next((row.name for row in (*below, *rows[:now]) if "dead" not in row.badges), None)


def _at_place(encounter: Encounter, place: Place, row: Row) -> Row:
    if place.kind == "turn":
        return row
    return Row(place_name(encounter, place, row.name), row.standing, badges=("dead",) * ("dead" in row.badges))


def _row_of(encounter: Encounter, creature: Creature) -> Row:
    known, most = encounter.knowledge, creature.sheet.hp
    badges = known.held_badges.get(creature.id)
    if badges is None:
        badges = public_badges(encounter, creature)
    if creature.side == PARTY and encounter.is_exploring and creature.stealth is not None:
        badges += ("sneaking",)
    return Row(
        name=known.labels[creature.id],
        standing="party" if creature.side == PARTY else "neutral" if creature.side == NEUTRAL else "foe",
        health=_health(creature),
        hit_points=HitPoints(most - creature.health.wounds, most, creature.health.temp_hp)
        if most and creature.is_player
        else None,
        badges=badges,
    )


def _health(creature: Creature) -> Health:
    harm, most = creature.health.wounds + creature.health.nonlethal, creature.sheet.hp
    if creature.is_fallen:
        return "down"
    if not harm:
        return "unhurt"
    if not most or harm * 2 < most:
        return "hurt"
    return "bloodied" if harm * 4 < most * 3 else "near death"


@once
def _targets(encounter: Encounter) -> tuple[str, ...]:
    """Foes first. A lair has no health."""
    view = _shared_view(encounter)
    living = [row for row in (*view.rows, *view.others) if row.health and "dead" not in row.badges]
    return tuple(row.name for standing in ("foe", "neutral") for row in living if row.standing == standing)


def _sleepers_near(encounter: Encounter, own: Creature) -> tuple[str, ...]:
    known = encounter.knowledge
    seen = (encounter.creatures[identity] for identity in known.labels if identity in known.seen)
    return tuple(known.labels[one.id] for one in seen if one.asleep and is_near(encounter, own, one, FEET_PER_SQUARE))
