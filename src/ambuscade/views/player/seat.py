"""What one player is told beyond the shared screen: the character's own sheet and dice, and what it can do."""

from dataclasses import dataclass

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.knowledge.known_scene import known_scene
from ambuscade.rules.knowledge.party_sight import player_of
from ambuscade.rules.openings.surprise import loses_turn
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.views.player.actions.buttons import PhoneButton, buttons_for, main_kinds
from ambuscade.views.player.actions.menu import Menu, MenuName
from ambuscade.views.player.actions.menus import menu_for
from ambuscade.views.player.hiding import HidingShown, hiding_shown
from ambuscade.views.player.questions import Question, blows_waiting, questions_for
from ambuscade.views.player.rolls import (
    EnteredRoll,
    LastRoll,
    RollToMake,
    entered_rolls,
    hit_die_offered,
    last_roll,
    roll_asked_of,
)
from ambuscade.views.player.sheet import OwnSheet, own_sheet


@dataclass(frozen=True)
class SeatView:
    name: str
    has_turn: bool
    turn_is_over: bool
    """Its turn is still the one shown, but has ended."""
    turns_ended: int
    loses_turn: bool
    acting: str
    """Whom the buttons are for: the character, or a creature of its own whose turn it is."""
    ac: int | None
    speed: int
    passive_perception: int
    checks: tuple[RollToMake, ...]
    sheet: OwnSheet
    questions: tuple[Question, ...]
    blows: tuple[str, ...]
    death_saves: tuple[int, int] | None
    asked: RollToMake | None
    hit_die: RollToMake | None
    rolled: LastRoll | None
    hiding: HidingShown | None
    entered: tuple[EnteredRoll, ...]
    offers: tuple[PhoneButton, ...]
    main_kinds: tuple[str, ...]


_buttons = cached(64)(buttons_for)
"""While unseen creatures act, the scene as the party knows it stays the same."""


@cached(64)
def seat_view(encounter: Encounter, own: Creature) -> SeatView:
    scene, known, health = known_scene(encounter), encounter.knowledge, own.health
    actor, sheet = acting_for(scene, own), own_sheet(encounter, own)
    is_shown = actor is not None and has_turn(scene, actor)
    return SeatView(
        name=own.name,
        has_turn=is_shown and not known.turn_is_over,
        turn_is_over=is_shown and known.turn_is_over,
        turns_ended=known.turns_ended.get(own.id, 0),
        loses_turn=actor is not None and is_shown and loses_turn(scene, actor),
        acting=(actor or own).name,
        ac=sheet.ac,
        speed=sheet.speed,
        passive_perception=sheet.passive_perception,
        checks=sheet.checks,
        sheet=sheet,
        questions=questions_for(encounter, own),
        blows=blows_waiting(encounter, own),
        death_saves=(health.saves_passed, health.saves_failed) if health.life == "dying" else None,
        asked=roll_asked_of(encounter, own),
        hit_die=hit_die_offered(scene, own),
        rolled=last_roll(encounter, own),
        hiding=hiding_shown(encounter, own),
        entered=entered_rolls(encounter, own),
        offers=_buttons(scene, actor) if actor else (),
        main_kinds=main_kinds(scene, actor or own),
    )


def open_menu(encounter: Encounter, seat: str, name: MenuName) -> Menu | None:
    scene = known_scene(encounter)
    own = scene.named(seat)
    actor = acting_for(scene, own) if own and own.is_player else None
    return menu_for(scene, actor, name) if actor else None


def acting_for(scene: Encounter, own: Creature) -> Creature | None:
    """None while the character is out of the scene."""
    current = scene.current
    player = current and player_of(scene, current)
    return current if player and player.id == own.id else scene.creatures.get(own.id)
