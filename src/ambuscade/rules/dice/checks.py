"""Every die: from real dice that were typed in, by asking the player, or with the product's own dice."""

from collections.abc import Iterable, Sequence

from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula, throw
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check, Dice, Roll, Supplied, Terms, Wanted
from ambuscade.rules.effects.durations import use_up
from ambuscade.rules.effects.modifiers import terms_for
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

NOBODY = 0
"""Who rolls a trap's damage, or dice that the GM throws."""
_STAND_IN = 10
_CHECK_NAMES = {
    **{check: check for check in ("initiative", "save", "attack", "damage", "recharge")},
    "tiebreak": "tie-break",
    "miss-chance": "miss chance",
}


class _Faces:
    """Dice that show the faces that are already known, and then fresh ones."""

    def __init__(self, dice: Dice, typed: Iterable[int], earlier: Iterable[int]) -> None:
        self._dice = dice
        self.typed = list(typed)
        self._drawn = 0
        self.own = list(earlier)

    def randint(self, lowest: int, sides: int, /) -> int:
        if self.typed:
            if (face := self.typed.pop(0)) > sides:
                raise OpenRefusal(f"A d{sides} cannot show {face}. If that roll was typed ahead, `forget` drops it.")
            return face
        if self._drawn == len(self.own):
            self.own.append(self._dice.randint(lowest, sides))
        elif self.own[self._drawn] > sides:
            self.own[self._drawn] = self._dice.randint(lowest, sides)
        self._drawn += 1
        return self.own[self._drawn - 1]


def roll_check(
    step: Step,
    creature: Creature,
    check: Check,
    terms: Terms | None = None,
    *,
    squad: Sequence[Creature] = (),
    two_dice: bool = False,
    label: str = "",
) -> Roll:
    """A roll supplied for any member of `squad` counts. `two_dice` is for a roll that is read under several terms."""
    terms = terms or terms_for(step.encounter, step.now(creature), check)
    offered = [found for member in squad or [creature] if (found := take_supplied(step, member, check))]
    if not offered and is_asked_for(step, creature, check):
        step.wanted.append(Wanted(creature.id, check, terms.as_told, label))
        # A stand-in lets the command run on, so that all its rolls are asked for at once. That run is thrown away.
        return Roll(creature.id, check, _STAND_IN, terms, (_STAND_IN, _STAND_IN))
    roll = _throw(step, terms, offered[0] if offered else Supplied(creature.id, check), two_dice)
    step.rolls.append(roll)
    if check == "stealth":
        step.change_part(creature, fumbled=False, dashed=False)
    if creature.effects and not terms.dice:
        names = (*terms.advantages, *terms.disadvantages, *terms.die_names, *(term.name for term in terms.reasons))
        use_up(step, creature, check, names)
    return roll


def roll_dice(step: Step, creature: Creature | None, dice: str, label: str = "") -> Roll:
    """Damage or healing. A plain number takes no real die, and is never asked for."""
    terms, what = Terms(dice=dice), formula(dice)
    if not what.handfuls:
        return Roll(_id(creature), "damage", what.bonus, terms)
    if creature:
        return roll_check(step, creature, "damage", terms, label=label)
    return _throw(step, terms, Supplied(NOBODY, "damage"), False)


def roll_unasked(step: Step, creature: Creature | None, check: Check, terms: Terms) -> Roll:
    """A real die counts if one was typed ahead, but nobody waits for it."""
    return _throw(step, terms, take_supplied(step, creature, check) or Supplied(_id(creature), check), False)


def own_die(step: Step, creature: Creature | None, check: Check, sides: int) -> int:
    """A die that the product rolls unasked, and that falls the same way if the command runs again."""
    return _throw(step, Terms(sides=sides), Supplied(_id(creature), check), False).total


def is_asked_for(step: Step, creature: Creature, check: Check) -> bool:
    """Whether a player is to roll this, if no die was typed ahead. They roll for what they have summoned too."""
    owner = step.encounter.creatures.get(creature.owner or creature.id, creature)
    return step.asks_players and owner.is_player and not _earlier(step, creature.id, check).faces


def _id(creature: Creature | None) -> int:
    return creature.id if creature else NOBODY


def take_supplied(step: Step, creature: Creature | None, check: Check) -> Supplied | None:
    queue = step.encounter.supplied
    for index, supplied in enumerate(queue):
        if supplied.creature == _id(creature) and supplied.check == check:
            step.set(supplied=queue[:index] + queue[index + 1 :])
            return supplied
    return None


def put_first(step: Step, roll: Supplied) -> None:
    """For a real die that comes with the command that uses it."""
    step.set(supplied=(roll, *step.encounter.supplied))


def next_supplied(encounter: Encounter, creature: Creature, check: Check) -> Supplied | None:
    return next((roll for roll in encounter.supplied if (roll.creature, roll.check) == (creature.id, check)), None)


def total_under(roll: Roll, terms: Terms) -> int:
    """What the same dice come to under other terms. A total that was called out stands as it is."""
    if not roll.faces:
        return roll.total
    return max(terms.kept(roll.faces), terms.floor) + terms.modifier + sum(roll.bonus_faces)


def _earlier(step: Step, creature: int, check: Check) -> Supplied:
    same = (roll for roll in step.earlier if (roll.creature, roll.check) == (creature, check))
    return next(same, Supplied(creature, check))


def _throw(step: Step, terms: Terms, supplied: Supplied, two_dice: bool) -> Roll:
    roller, check = supplied.creature, supplied.check
    earlier = _earlier(step, roller, check)
    if earlier in step.earlier:
        step.earlier.remove(earlier)
    if supplied.total is not None:
        step.made.append(earlier)
        return Roll(roller, check, supplied.total + sum(term.amount for term in terms.withheld), terms)
    dice, bonus_dice = _Faces(step.dice, supplied.faces, earlier.faces), _Faces(step.dice, (), earlier.bonus_faces)
    if terms.dice:
        thrown = throw(dice, formula(terms.dice))
        step.made.append(Supplied(roller, check, faces=tuple(dice.own)))
        return Roll(roller, check, thrown.total, terms, thrown.faces)
    faces = [dice.randint(1, terms.sides) for _ in range(2 if terms.edge or two_dice else 1)]
    if terms.rerolls_ones and 1 in faces:
        # With real dice, the die that is rolled again may be typed on a line of its own.
        creature = step.encounter.creatures[roller]
        again = next_supplied(step.encounter, creature, check)
        if again and again.faces and 0 < len(supplied.faces) <= len(faces):
            take_supplied(step, creature, check)
            dice.typed.append(again.faces[0])
        faces[faces.index(1)] = dice.randint(1, terms.sides)
    bonus = tuple(bonus_dice.randint(1, abs(sides)) * (1 if sides > 0 else -1) for sides in terms.bonus_dice)
    step.made.append(Supplied(roller, check, faces=tuple(dice.own), bonus_faces=tuple(bonus_dice.own)))
    roll = Roll(roller, check, 0, terms, tuple(faces), bonus)
    return replace(roll, total=total_under(roll, terms))


def check_name(encounter: Encounter, check: Check) -> str:
    return rules_of(encounter).vocabulary.skills.get(check) or _CHECK_NAMES.get(check) or check.capitalize()
