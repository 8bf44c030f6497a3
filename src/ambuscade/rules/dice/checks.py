"""Making a check: from real dice that were typed in, by asking the player, or with the product's own dice."""

from collections.abc import Iterable, Sequence

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check, Dice, Roll, Supplied, Terms, Wanted
from ambuscade.model.words import listed
from ambuscade.rules.effects.modifiers import meaning_of, terms_for
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

_CHECK_NAMES = {"initiative": "initiative", "tiebreak": "tie-break", "save": "save", "attack": "attack"}


class _Cup:
    """Gives the faces that are already known, and then fresh ones."""

    def __init__(self, dice: Dice, typed: Iterable[int], earlier: Iterable[int]) -> None:
        self._dice = dice
        self._typed = list(typed)
        self._drawn = 0
        self.own = list(earlier)

    def add(self, face: int) -> None:
        self._typed.append(face)

    def draw(self, sides: int) -> int:
        if self._typed:
            return self._typed.pop(0)
        if self._drawn == len(self.own):
            self.own.append(self._dice.randint(1, sides))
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
) -> Roll:
    """A roll supplied for any member of `squad` counts. `two_dice` is for a roll that is read under several terms."""
    terms = terms or terms_for(step.encounter, step.now(creature), check)
    offered = [found for member in squad or [creature] if (found := take_supplied(step, member, check))]
    supplied = offered[0] if offered else None
    if not supplied and step.asks_players and creature.is_player and not _earlier(step, creature, check).faces:
        step.wanted.append(Wanted(creature.id, check, terms))
        # A stand-in lets the command run on, so that all its rolls are asked for at once. That run is thrown away.
        return Roll(creature.id, check, 10, terms, (10, 10))
    roll = _throw(step, creature, check, terms, supplied or Supplied(creature.id, check), two_dice)
    step.rolls.append(roll)
    _use_up(step, creature, check)
    return roll


def own_die(step: Step, creature: Creature, check: Check, sides: int) -> int:
    """A die that the product rolls unasked, and that falls the same way if the command runs again."""
    return _throw(step, creature, check, Terms(sides=sides), Supplied(creature.id, check), False).total


def take_supplied(step: Step, creature: Creature, check: Check) -> Supplied | None:
    queue = step.encounter.supplied
    for index, supplied in enumerate(queue):
        if supplied.creature == creature.id and supplied.check == check:
            step.set(supplied=queue[:index] + queue[index + 1 :])
            return supplied
    return None


def next_supplied(encounter: Encounter, creature: Creature, check: Check) -> Supplied | None:
    return next((roll for roll in encounter.supplied if (roll.creature, roll.check) == (creature.id, check)), None)


def total_under(roll: Roll, terms: Terms) -> int:
    """What the same dice come to under other terms. A total that was called out stands as it is."""
    if not roll.faces:
        return roll.total
    return max(terms.kept(roll.faces), terms.floor) + terms.modifier + sum(roll.bonus_faces)


def _earlier(step: Step, creature: Creature, check: Check) -> Supplied:
    same = (roll for roll in step.earlier if (roll.creature, roll.check) == (creature.id, check))
    return next(same, Supplied(creature.id, check))


def _throw(step: Step, creature: Creature, check: Check, terms: Terms, supplied: Supplied, two_dice: bool) -> Roll:
    earlier = _earlier(step, creature, check)
    if earlier in step.earlier:
        step.earlier.remove(earlier)
    if supplied.total is not None:
        step.made.append(earlier)
        return Roll(creature.id, check, supplied.total, terms)
    cup, bonus_cup = _Cup(step.dice, supplied.faces, earlier.faces), _Cup(step.dice, (), earlier.bonus_faces)
    faces = [cup.draw(terms.sides) for _ in range(2 if terms.edge or two_dice else 1)]
    if terms.rerolls_ones and 1 in faces:
        # With real dice, the die that is rolled again may be typed on a line of its own.
        again = next_supplied(step.encounter, creature, check)
        if again and again.faces and 0 < len(supplied.faces) <= len(faces):
            take_supplied(step, creature, check)
            cup.add(again.faces[0])
        faces[faces.index(1)] = cup.draw(terms.sides)
    bonus = tuple(bonus_cup.draw(sides) for sides in terms.bonus_dice)
    step.made.append(Supplied(creature.id, check, faces=tuple(cup.own), bonus_faces=tuple(bonus_cup.own)))
    roll = Roll(creature.id, check, 0, terms, tuple(faces), bonus)
    return replace(roll, total=total_under(roll, terms))


def _use_up(step: Step, creature: Creature, check: Check) -> None:
    if check == "stealth":
        step.change_part(creature, fumbled=False, dashed=False)
    for effect in step.now(creature).effects:
        meaning = meaning_of(step.encounter, effect.label)
        if meaning and meaning.once and check in meaning.checks:
            step.change(creature, effects=tuple(other for other in step.now(creature).effects if other != effect))


def check_name(encounter: Encounter, check: Check) -> str:
    return rules_of(encounter).vocabulary.skills.get(check) or _CHECK_NAMES.get(check) or check.capitalize()


def edge_words(terms: Terms) -> str:
    """Such as "disadvantage from noisy armour", or nothing."""
    if not terms.edge:
        return "advantage and disadvantage cancel" if terms.advantages else ""
    if terms.edge > 0:
        return f"advantage from {listed(terms.advantages)}"
    return f"disadvantage from {listed(terms.disadvantages)}"


def working(roll: Roll) -> str:
    """How a total came about: "lower of 20 and 14, +1; disadvantage from noisy armour"."""
    if not roll.faces:
        return "real dice"
    terms = roll.terms
    kept = "higher" if terms.edge > 0 else "lower"
    die = f"{kept} of {roll.faces[0]} and {roll.faces[1]}" if terms.edge else f"rolled {roll.natural}"
    raised = f", counted as {terms.floor}" if terms.kept(roll.faces) < terms.floor else ""
    added = "".join(f", {number:+}" for number in (terms.modifier, *roll.bonus_faces) if number)
    return "; ".join(filter(None, (die + raised + added, edge_words(terms))))


def shown(roll: Roll) -> str:
    how = working(roll)
    return str(roll.total) if how == f"rolled {roll.total}" else f"{roll.total} ({how})"
