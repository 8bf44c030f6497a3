"""What the players are told. It is built up from the party's knowledge, and holds no creature's id."""

from dataclasses import dataclass, replace
from typing import Literal

from ambuscade.model.cache import cached
from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Phase
from ambuscade.model.order import Place
from ambuscade.model.words import folded
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.knowledge.party_sight import badges_shown, places_shown, player_of
from ambuscade.views.player.bystander import scene_for_seat
from ambuscade.views.player.seat import SeatView, seat_view
from ambuscade.wording.turns import place_name

Standing = Literal["party", "neutral", "foe"]
HealthWord = Literal["unhurt", "hurt", "bloodied", "near death", "down"]


@dataclass(frozen=True, slots=True)
class HitPoints:
    now: int
    most: int
    temp: int


@dataclass(frozen=True, slots=True)
class OrderRow:
    """A creature, or its lair. Only those that players run have `hit_points`; the rest get a word."""

    name: str
    standing: Standing
    health: HealthWord | None = None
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
    rows: tuple[OrderRow, ...] = ()
    others: tuple[OrderRow, ...] = ()
    rolling: tuple[str, ...] = ()
    news: tuple[str, ...] = ()
    arrived: str | None = None
    """A sneaker who has reached the goal."""
    seat: SeatView | None = None


def players_view(encounter: Encounter, seat: str | None = None) -> PlayersView:
    """The shared screen's view, or that of the player of the character `seat`."""
    own = None if seat is None else view_of_seat(encounter, seat)
    if own and own.turn_is_over:
        own = replace(own, offers=())
    return replace(_shared_view(encounter), seat=own) if own else _shared_view(encounter)


def view_of_seat(encounter: Encounter, seat: str) -> SeatView | None:
    """Once its turn is over, it keeps that turn's offers until the next is shown. The page hides them."""
    own = _characters(encounter.creatures).get(folded(seat))
    return seat_view(scene_for_seat(encounter, own), own) if own else None


@cached(4)
def _characters(creatures: dict[int, Creature]) -> dict[str, Creature]:
    return {folded(one.name): one for one in creatures.values() if one.is_player and not one.marks.secret}


@cached(4)
def _shared_view(encounter: Encounter) -> PlayersView:
    known = encounter.knowledge
    everyone = {
        one: _row_of(encounter, encounter.creatures[one], shown) for one, shown in badges_shown(encounter).items()
    }
    places = places_shown(encounter)
    rows = tuple(_at_place(encounter, place, everyone[place.creature]) for place in places)
    placed = {place.creature for place in places}
    others = [row for identity, row in everyone.items() if identity not in placed]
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


def _next_after(rows: tuple[OrderRow, ...], now: int, round_shown: int | None) -> str | None:
    """Worked out from the rows alone: who has really acted would give an unseen turn away."""
    below = [row for row in rows[now + 1 :] if round_shown != 0 or "surprised" not in row.badges]
    return next((row.name for row in (*below, *rows[:now]) if "dead" not in row.badges), None)


def _at_place(encounter: Encounter, place: Place, row: OrderRow) -> OrderRow:
    if place.kind == "turn":
        return row
    return OrderRow(place_name(encounter, place, row.name), row.standing, badges=("dead",) * ("dead" in row.badges))


def _row_of(encounter: Encounter, creature: Creature, badges: tuple[str, ...]) -> OrderRow:
    is_run = creature.side == PARTY and player_of(encounter, creature) is not None
    return _row(creature, encounter.knowledge.labels[creature.id], badges, encounter.is_exploring, is_run)


@cached(2048)
def _row(creature: Creature, label: str, badges: tuple[str, ...], is_exploring: bool, is_run: bool) -> OrderRow:
    if creature.side == PARTY and is_exploring and creature.stealth is not None:
        badges += ("sneaking",)
    hp, most = creature.hp, creature.max_hp
    return OrderRow(
        name=label,
        standing="party" if creature.side == PARTY else "neutral" if creature.side == NEUTRAL else "foe",
        health=_health(creature),
        hit_points=HitPoints(hp, most, creature.health.temp_hp) if is_run and most and hp is not None else None,
        badges=badges,
    )


def _health(creature: Creature) -> HealthWord:
    harm, most = creature.health.wounds + creature.health.nonlethal, creature.max_hp
    if creature.is_fallen:
        return "down"
    if not harm:
        return "unhurt"
    if not most or harm * 2 < most:
        return "hurt"
    return "bloodied" if harm * 4 < most * 3 else "near death"
