"""A character's dice as its player sees them: what is asked for, what was last rolled, and what was sent ahead."""

from dataclasses import dataclass, replace

from ambuscade.commands import line_of
from ambuscade.model.abilities import ability_modifier
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Check, Roll, Terms
from ambuscade.model.words import listed, quoted
from ambuscade.rules.combat.saves import save_asked_of, save_terms
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dungeon.resting import SpendHitDice, hit_dice_left
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.knowledge.known_scene import known_scene
from ambuscade.rules.knowledge.own_dice import SECRET_CHECKS
from ambuscade.rules.moves import is_legal
from ambuscade.rules.ruleset import rules_of
from ambuscade.wording.combat.dice import described
from ambuscade.wording.combat.health import SAVE_NAMES


@dataclass(frozen=True, slots=True)
class RollToMake:
    """Real dice are added to `faces_line` or `total_line`, and followed by `then`. `roll` needs no dice."""

    check: Check
    name: str
    modifier: int
    sides: int
    dice: int
    edge: str
    note: str = ""
    faces_line: str = ""
    total_line: str = ""
    then: tuple[str, ...] = ()
    roll: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class LastRoll:
    name: str
    total: int
    faces: tuple[int, ...]
    added: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class EnteredRoll:
    """A real roll that was sent ahead. The player is not told when a secret one is used."""

    name: str
    dice: str
    is_secret: bool
    drop: str


def roll_asked_of(encounter: Encounter, own: Creature) -> RollToMake | None:
    for wanted in encounter.pending.wanted if encounter.pending else ():
        if wanted.creature == own.id:
            scene = known_scene(encounter)
            return replace(roll_to_make(scene, own, wanted.check, wanted.terms), roll=("roll",))
    prompt = save_asked_of(encounter, own)
    if not prompt:
        return None
    scene, save = known_scene(encounter), f"save {quoted(own.name)}"
    # The DC of a foe's effect is one of that foe's figures.
    stakes = f"To end {prompt.label}" if prompt.kind == "save" else f"DC {prompt.dc}"
    ability = rules_of(scene).vocabulary.saves[prompt.ability] if prompt.kind == "save" and prompt.ability else None
    return replace(
        roll_to_make(scene, own, "save", save_terms(scene, prompt)),
        name=f"{ability} save" if ability else SAVE_NAMES[prompt.kind],
        note=f"{stakes}, to keep up {prompt.label}" if prompt.kind == "concentration" else stakes,
        then=(save,),
        roll=(save, "roll") if encounter.options.player_dice == "ask" else (save,),
    )


def roll_to_make(scene: Encounter, own: Creature, check: Check, terms: Terms) -> RollToMake:
    """Only the causes that the character itself brings are named. The others may be things that it does not know."""
    brought = terms_for(scene, own, check) if terms.edge else terms
    causes = brought.advantages if terms.edge > 0 else brought.disadvantages if terms.edge else ()
    notes = [f"from {listed(causes)}"] * bool(causes) + [f"1d{sides} is added for you" for sides in terms.bonus_dice]
    edge = {1: "advantage", 0: "", -1: "disadvantage"}[terms.edge]
    return RollToMake(
        check,
        check_name(scene, check),
        terms.modifier,
        terms.sides,
        2 if edge else 1,
        edge,
        "; ".join(notes),
        faces_line=f"dice {check} {quoted(own.name)}=",
        total_line=f"total {check} {quoted(own.name)}=",
    )


def hit_die_offered(scene: Encounter, own: Creature) -> RollToMake | None:
    if scene.clock.rested_at != scene.clock.seconds or not is_legal(scene, move := SpendHitDice(own)):
        return None
    left, line = hit_dice_left(own), line_of(move)
    note = f"You have {len(left)} left. Spend as many as you like, one at a time."
    return RollToMake(
        "check", "a hit die", ability_modifier(own.sheet.con), left[0], 1, "", note, f"{line} ", roll=(line,)
    )


def last_roll(encounter: Encounter, own: Creature) -> LastRoll | None:
    roll = _answered(encounter, own) or encounter.knowledge.rolls.get(own.id)
    if not roll or (roll.check == "initiative" and (encounter.knowledge.round or 0) > 1):
        return None
    added = tuple(number for number in (roll.terms.modifier, *roll.bonus_faces) if number and roll.faces)
    return LastRoll(check_name(encounter, roll.check), roll.total, roll.faces, added)


def _answered(encounter: Encounter, own: Creature) -> Roll | None:
    """A player who was asked sees the roll at once, though the command still waits for the others."""
    rolls = encounter.pending.rolls if encounter.pending and encounter.options.player_dice == "ask" else ()
    return next((one for one in rolls[::-1] if one.creature == own.id and one.check not in SECRET_CHECKS), None)


def entered_rolls(encounter: Encounter, own: Creature) -> tuple[EnteredRoll, ...]:
    return tuple(
        EnteredRoll(
            check_name(encounter, roll.check),
            described(roll),
            roll.check in SECRET_CHECKS,
            f"forget {quoted(own.name)} {roll.check}",
        )
        for roll in encounter.knowledge.entered
        if roll.creature == own.id
    )
