"""A character's dice as its player sees them: what is asked for, what was last rolled, and what was sent ahead."""

from dataclasses import dataclass, replace

from ambuscade.commands import line_of
from ambuscade.model.abilities import ability_modifier
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Check, Roll, Terms, Wanted
from ambuscade.model.rulings import SAVES, Prompt
from ambuscade.model.words import listed, quoted
from ambuscade.rules.combat.saves import RollSave, save_asked_of, save_terms
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dungeon.resting import SpendHitDice, hit_dice_left
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.knowledge.known_scene import known_scene
from ambuscade.rules.knowledge.own_dice import SECRET_CHECKS, is_shown
from ambuscade.rules.knowledge.party_sight import is_run_by
from ambuscade.rules.moves import is_legal
from ambuscade.rules.ruleset import rules_of
from ambuscade.wording.combat.dice import described
from ambuscade.wording.combat.health import SAVE_NAMES


@dataclass(frozen=True, slots=True)
class RollToMake:
    """Real dice are added to `faces_line` or `total_line`. `roll` needs none. Damage has no `sides`."""

    check: Check
    name: str
    modifier: int
    sides: int
    dice: int
    edge: str
    note: str = ""
    faces_line: str = ""
    total_line: str = ""
    answers: str = ""
    """The question that it answers, so that a late answer is refused."""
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
    """Of the character, or of a creature that it owns."""
    for wanted in encounter.pending.wanted if encounter.pending else ():
        if (roller := encounter.creatures.get(wanted.creature)) and is_run_by(roller, own):
            return _for(roller, own, _wanted(encounter, roller, wanted))
    for roller in (encounter.creatures[one.creature] for one in encounter.prompts if one.kind in SAVES):
        if is_run_by(roller, own) and (prompt := save_asked_of(encounter, roller)):
            return _for(roller, own, _save(encounter, roller, prompt))
    return None


def _for(roller: Creature, own: Creature, roll: RollToMake) -> RollToMake:
    if roller.id == own.id:
        return replace(roll, answers=f"{roll.check} {own.name}")
    return replace(roll, name=f"{roller.name}'s {roll.name}")


def _wanted(encounter: Encounter, roller: Creature, wanted: Wanted) -> RollToMake:
    roll = roll_to_make(known_scene(encounter), roller, wanted.check, wanted.terms)
    answer = f"answer {wanted.check} {quoted(roller.name)}"
    roll = replace(
        roll, faces_line=f"{answer} dice ", total_line=f"{answer} total ", roll=(f"roll {quoted(roller.name)}",)
    )
    if wanted.terms.dice:
        return replace(roll, name=wanted.terms.dice, sides=0, note=wanted.label)
    # A save's label is the name of a foe's action.
    return replace(roll, name=f"{wanted.label} to hit") if wanted.check == "attack" and wanted.label else roll


def _save(encounter: Encounter, roller: Creature, prompt: Prompt) -> RollToMake:
    """The DC of a foe's action or effect is one of that foe's figures."""
    scene, save = known_scene(encounter), line_of(RollSave(roller))
    ability = rules_of(scene).vocabulary.saves.get(prompt.ability) if prompt.kind == "save" and prompt.ability else None
    roll = roll_to_make(scene, roller, "save", save_terms(encounter, prompt))
    if prompt.kind == "save":
        stakes = "" if prompt.row else f"To end {prompt.label}"
    else:
        stakes = f"DC {prompt.dc}, to keep up {prompt.label}" if prompt.kind == "concentration" else f"DC {prompt.dc}"
    return replace(
        roll,
        name=f"{ability} save" if ability else SAVE_NAMES[prompt.kind],
        note="; ".join(filter(None, (roll.note, stakes))),
        faces_line=f"{save} dice ",
        total_line=f"{save} ",
        roll=(save, f"roll {quoted(roller.name)}") if encounter.options.player_dice == "ask" else (save,),
    )


def roll_to_make(scene: Encounter, own: Creature, check: Check, terms: Terms) -> RollToMake:
    """Only the causes that the character itself brings are named. The others may be things that it does not know."""
    brought = terms_for(scene, own, check) if terms.edge else terms
    causes = brought.advantages if terms.edge > 0 else brought.disadvantages if terms.edge else ()
    notes = [f"from {listed(causes)}"] * bool(causes) + [
        f"1d{abs(sides)} is {'added' if sides > 0 else 'taken off'} for you" for sides in terms.bonus_dice
    ]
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
    return next((one for one in rolls[::-1] if one.creature == own.id and is_shown(one)), None)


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
