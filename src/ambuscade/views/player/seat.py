"""What one player is told beyond the shared screen: the character's own sheet and dice, and what it can do."""

from dataclasses import dataclass, replace
from typing import Any

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Fight, Infiltration, Participant
from ambuscade.model.rolls import Check, Roll, Supplied, Terms
from ambuscade.model.rulings import Pending
from ambuscade.model.words import listed, quoted
from ambuscade.rules.combat.saves import SAVE_NAMES, save_asked_of, save_terms
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dice.real_dice import described
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.knowledge.own_dice import SECRET_CHECKS
from ambuscade.rules.openings.surprise import loses_turn
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.views.player.buttons import Offer, Targets, offers_to
from ambuscade.views.player.hiding import HidingShown, hiding_shown
from ambuscade.views.remembering import Latest, rules_in_force

ROLLED_AHEAD: tuple[Check, ...] = ("stealth", "initiative", "perception", "deception")


@dataclass(frozen=True, slots=True)
class Ask:
    """A roll to make. Real dice are sent with `dice` or `total`, and then `then`. The lines in `roll` need no dice."""

    check: Check
    name: str
    modifier: int
    sides: int
    dice: int
    edge: str
    note: str = ""
    then: tuple[str, ...] = ()
    roll: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    name: str
    total: int
    faces: tuple[int, ...]
    added: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Entered:
    """A real roll that was sent ahead. The player is not told when a secret one is used."""

    name: str
    dice: str
    is_secret: bool
    drop: str


@dataclass(frozen=True)
class SeatView:
    """`rolled` is the character's latest roll, and `checks` are those that may be rolled ahead with real dice."""

    name: str
    has_turn: bool
    turn_is_over: bool
    """Its turn is still the one shown, but has ended."""
    turns_ended: int
    loses_turn: bool
    ac: int | None
    speed: int
    passive_perception: int
    death_saves: tuple[int, int] | None
    asked: Ask | None
    rolled: Result | None
    hiding: HidingShown | None
    entered: tuple[Entered, ...]
    checks: tuple[Ask, ...]
    offers: tuple[Offer, ...]


_SEATS = Latest[SeatView]()
_CHECKS = Latest[tuple[Ask, ...]]()


def seat_view(encounter: Encounter, own: Creature, targets: Targets) -> SeatView:
    """The rules are asked about an encounter of this character alone, so they cannot give anybody else away."""
    part, roll = _own_part(encounter, own)
    view = _SEATS.get(own.id, (part, roll, targets), _view_of, part, roll, targets)
    known = encounter.knowledge
    is_over = view.has_turn and known.turn_is_over
    return replace(
        view,
        has_turn=view.has_turn and not is_over,
        turn_is_over=is_over,
        turns_ended=known.turns_ended.get(own.id, 0),
        hiding=hiding_shown(encounter, own),
        entered=tuple(_entered(encounter, own, one) for one in known.entered if one.creature == own.id),
    )


def _entered(encounter: Encounter, own: Creature, roll: Supplied) -> Entered:
    drop = f"forget {quoted(own.name)} {roll.check}"
    return Entered(check_name(encounter, roll.check), described(roll), roll.check in SECRET_CHECKS, drop)


def _own_part(encounter: Encounter, own: Creature) -> tuple[dict[str, Any], Roll | None]:
    """The fields of that encounter, and the character's latest roll."""
    turn, pending, roll = encounter.knowledge.turn, encounter.pending, encounter.knowledge.rolls.get(own.id)
    if roll and roll.check == "initiative" and (encounter.knowledge.round or 0) > 1:
        roll = None
    if pending:
        # A player who was asked sees the roll at once, though the command still waits for the others.
        answered = pending.rolls if encounter.options.player_dice == "ask" else ()
        roll = next((one for one in answered[::-1] if one.creature == own.id and one.check not in SECRET_CHECKS), roll)
        pending = Pending("", wanted=tuple(one for one in pending.wanted if one.creature == own.id))
    return {
        "rules": encounter.rules,
        "options": encounter.options,
        "features": encounter.features,
        "creatures": {own.id: _as_shown(encounter, own)},
        "fight": Fight(
            encounter.phase,
            {own.id: _part_as_shown(encounter, own)},
            turn=turn if turn and own.id in (turn.creature, turn.reacting) else None,
        ),
        "infiltration": encounter.infiltration and Infiltration(encounter.infiltration.side),
        "prompts": tuple(prompt for prompt in encounter.prompts if prompt.creature == own.id),
        "pending": pending,
    }, roll


def _view_of(part: dict[str, Any], roll: Roll | None, targets: Targets) -> SeatView:
    encounter = Encounter(**part)
    (own,) = encounter.creatures.values()
    turn = encounter.turn if has_turn(encounter, own) and not own.reserve else None
    return SeatView(
        name=own.name,
        has_turn=turn is not None,
        turn_is_over=False,
        turns_ended=0,
        hiding=None,
        entered=(),
        loses_turn=turn is not None and loses_turn(encounter, own),
        ac=own.sheet.ac,
        speed=own.sheet.speed,
        passive_perception=own.sheet.passive_perception,
        death_saves=(own.health.saves_passed, own.health.saves_failed) if own.health.life == "dying" else None,
        asked=_asked(encounter, own),
        rolled=_result(encounter, roll) if roll else None,
        checks=_CHECKS.get(
            own.id,
            (own, encounter.part_of(own), bool(turn and turn.hiding), rules_in_force(encounter)),
            _checks,
            encounter,
            own,
        ),
        offers=offers_to(encounter, own, turn, targets),
    )


def _checks(encounter: Encounter, own: Creature) -> tuple[Ask, ...]:
    return tuple(_ask(encounter, own, check, terms_for(encounter, own, check)) for check in ROLLED_AHEAD)


def _as_shown(encounter: Encounter, own: Creature) -> Creature:
    """While an unseen creature acts, whatever ended as its turn began still seems to hold."""
    held = encounter.knowledge.held_badges.get(own.id)
    return own if held is None else replace(own, effects=tuple(map(ActiveEffect, held)))


def _part_as_shown(encounter: Encounter, own: Creature) -> Participant:
    part, held = encounter.part_of(own), encounter.knowledge.held_badges.get(own.id, ())
    return (
        replace(part, surprise=part.surprise or rules_of(encounter).opening.surprise) if "surprised" in held else part
    )


def _asked(encounter: Encounter, own: Creature) -> Ask | None:
    if encounter.pending and encounter.pending.wanted:
        wanted = encounter.pending.wanted[0]
        return replace(_ask(encounter, own, wanted.check, wanted.terms), roll=("roll",))
    prompt = save_asked_of(encounter, own)
    if not prompt:
        return None
    save = f"save {quoted(own.name)}"
    # The DC of a foe's effect is one of that foe's figures.
    stakes = f"To end {prompt.label}" if prompt.kind == "save" else f"DC {prompt.dc}"
    return replace(
        _ask(encounter, own, "save", save_terms(encounter, prompt)),
        name=f"{prompt.ability.upper()} save" if prompt.kind == "save" and prompt.ability else SAVE_NAMES[prompt.kind],
        note=f"{stakes}, to keep up {prompt.label}" if prompt.kind == "concentration" else stakes,
        then=(save,),
        roll=(save, "roll") if encounter.options.player_dice == "ask" else (save,),
    )


def _ask(encounter: Encounter, own: Creature, check: Check, terms: Terms) -> Ask:
    """Only the causes that the character itself brings are named. The others may be things that it does not know."""
    brought = terms_for(encounter, own, check) if terms.edge else terms
    causes = brought.advantages if terms.edge > 0 else brought.disadvantages if terms.edge else ()
    notes = [f"from {listed(causes)}"] * bool(causes) + [f"1d{sides} is added for you" for sides in terms.bonus_dice]
    edge = {1: "advantage", 0: "", -1: "disadvantage"}[terms.edge]
    name = check_name(encounter, check)
    return Ask(check, name, terms.modifier, terms.sides, 2 if edge else 1, edge, "; ".join(notes))


def _result(encounter: Encounter, roll: Roll) -> Result:
    added = tuple(number for number in (roll.terms.modifier, *roll.bonus_faces) if number and roll.faces)
    return Result(check_name(encounter, roll.check), roll.total, roll.faces, added)
