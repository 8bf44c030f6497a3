"""What the players are told. It is built up from the party's knowledge, and holds no creature's id."""

from dataclasses import dataclass, replace
from typing import Literal

from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter, Phase
from ambuscade.model.order import Place
from ambuscade.rules.knowing import public_badges
from ambuscade.rules.order import place_name
from ambuscade.views.players_seat import SeatView, seat_view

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
    seat: SeatView | None = None


def players_view(encounter: Encounter, seat: str | None = None) -> PlayersView:
    """The shared screen's view, or that of the player of the character `seat`."""
    if PlayersView not in encounter.memo:
        encounter.memo[PlayersView] = _shared_view(encounter)
    shared: PlayersView = encounter.memo[PlayersView]
    own = encounter.named(seat) if seat is not None else None
    if not own or not own.is_player or own.secret:
        return shared
    return replace(shared, seat=seat_view(encounter, own, _targets(encounter, shared)))


def _shared_view(encounter: Encounter) -> PlayersView:
    known = encounter.knowledge
    places = [place for place in encounter.places.values() if place.creature in known.seen]
    rows = tuple(_row_at(encounter, place) for place in places)
    unplaced = known.seen - {place.creature for place in places}
    others = [_row_of(encounter, encounter.creatures[identity]) for identity in known.labels if identity in unplaced]
    now = next((index for index, place in enumerate(places) if known.turn and place.key == known.turn.key), None)
    wanted = {roll.creature for roll in encounter.pending.wanted} if encounter.pending else set()
    return PlayersView(
        phase=encounter.phase,
        round=known.round,
        order=tuple(row.name for row in rows),
        turn=None if now is None else rows[now].name,
        next=None if now is None else _next_after(rows, now, known.round),
        rows=rows,
        others=tuple(sorted(others, key=lambda row: row.standing != "party")),
        rolling=tuple(label for identity, label in known.labels.items() if identity in wanted & known.seen),
        news=known.news,
    )


def _next_after(rows: tuple[Row, ...], now: int, round_shown: int | None) -> str | None:
    """Worked out from the rows alone: who has really acted would give an unseen turn away."""
    below = [row for row in rows[now + 1 :] if round_shown != 0 or "surprised" not in row.badges]
    return next((row.name for row in (*below, *rows[:now]) if "dead" not in row.badges), None)


def _row_at(encounter: Encounter, place: Place) -> Row:
    row = _row_of(encounter, encounter.creatures[place.creature])
    if place.kind == "turn":
        return row
    return Row(place_name(encounter, place, row.name), row.standing, badges=("dead",) * ("dead" in row.badges))


def _row_of(encounter: Encounter, creature: Creature) -> Row:
    known, most = encounter.knowledge, creature.sheet.hp
    badges = known.held_badges.get(creature.id)
    if badges is None:
        badges = public_badges(encounter, creature)
    if creature.side == PARTY and encounter.phase == "exploring" and creature.stealth is not None:
        badges += ("sneaking",)
    return Row(
        name=known.labels[creature.id],
        standing="party" if creature.side == PARTY else "neutral" if creature.side == NEUTRAL else "foe",
        health=_health(creature),
        hit_points=HitPoints(most - creature.wounds, most, creature.temp_hp) if most and creature.is_player else None,
        badges=badges,
    )


def _health(creature: Creature) -> Health:
    harm, most = creature.wounds + creature.nonlethal, creature.sheet.hp
    if creature.is_fallen:
        return "down"
    if not harm:
        return "unhurt"
    if not most or harm * 2 < most:
        return "hurt"
    return "bloodied" if harm * 4 < most * 3 else "near death"


def _targets(encounter: Encounter, view: PlayersView) -> tuple[str, ...]:
    """Foes first. A lair has no health."""
    if "targets" not in encounter.memo:
        living = [row for row in (*view.rows, *view.others) if row.health and "dead" not in row.badges]
        names = (row.name for standing in ("foe", "neutral") for row in living if row.standing == standing)
        encounter.memo["targets"] = tuple(names)
    targets: tuple[str, ...] = encounter.memo["targets"]
    return targets
