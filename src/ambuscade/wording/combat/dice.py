"""Rolls and figures, with how they came about."""

from ambuscade.model.dice_notation import dice_only
from ambuscade.model.rolls import Roll, Supplied, Tally, Term, Terms
from ambuscade.model.words import listed
from ambuscade.rules.combat.events import CheckMade, Thrown
from ambuscade.rules.dice import events as ev
from ambuscade.wording.phrasebook import public, ruling


def edge_words(terms: Terms) -> str:
    """Such as "disadvantage from noisy armour", or nothing."""
    if not terms.edge:
        causes = f": {listed(terms.advantages)} against {listed(terms.disadvantages)}"
        return f"advantage and disadvantage cancel{causes}" if terms.advantages else ""
    if terms.edge > 0:
        return f"advantage from {listed(terms.advantages)}"
    return f"disadvantage from {listed(terms.disadvantages)}"


def term_words(term: Term) -> str:
    kind = f" {term.type}" if term.type else ""
    if term.unstacked:
        return f"{term.unstacked:+}{kind} from {term.name} does not stack"
    return f"{term.amount:+}{kind} from {term.name}"


def tally_lines(tally: Tally) -> list[str]:
    """The sheet's figure, and then each thing that bears on it."""
    return [f"{tally.base} on the sheet", *map(term_words, tally.terms)]


def tally_words(tally: Tally) -> str:
    """Such as "17 (12, +5 from Shield)"."""
    return (
        f"{tally.total} ({', '.join((str(tally.base), *map(term_words, tally.terms)))})"
        if tally.terms
        else str(tally.base)
    )


def terms_lines(terms: Terms) -> list[str]:
    """All that bears on a roll that is not made yet."""
    own = terms.modifier - sum(term.amount for term in terms.reasons)
    dice = zip(terms.bonus_dice, terms.die_names, strict=False)
    extra = (f"{'+' if sides > 0 else '-'}1d{abs(sides)} from {name}" for sides, name in dice)
    return list(filter(None, (f"{own:+} on the sheet", *map(term_words, terms.reasons), *extra, edge_words(terms))))


def working(roll: Roll) -> str:
    """How a total came about: "lower of 20 and 14, +1; disadvantage from noisy armour"."""
    terms = roll.terms
    if terms.dice and not dice_only(terms.dice):
        return terms.dice
    if terms.dice:
        return f"{terms.dice}: {'rolled ' + ', '.join(map(str, roll.faces)) if roll.faces else 'real dice'}"
    names = (*terms.die_names, *[""] * len(roll.bonus_faces))
    dice = [f"{face:+} from {name}".removesuffix(" from ") for face, name in zip(roll.bonus_faces, names, strict=False)]
    if not roll.faces:
        return ", ".join(("real dice", *map(term_words, terms.withheld), *dice))
    kept = "higher" if terms.edge > 0 else "lower"
    die = f"{kept} of {roll.faces[0]} and {roll.faces[1]}" if terms.edge else f"rolled {roll.natural}"
    raised = [f"counted as {terms.floor}"] * (terms.kept(roll.faces) < terms.floor)
    own = terms.modifier - sum(term.amount for term in terms.reasons)
    steps = ", ".join((die, *raised, *[f"{own:+}"] * bool(own), *map(term_words, terms.reasons), *dice))
    return "; ".join(filter(None, (steps, edge_words(terms))))


def shown(roll: Roll) -> str:
    how = working(roll)
    is_plain = how == f"rolled {roll.total}" or roll.terms.dice == str(roll.total)
    return str(roll.total) if is_plain else f"{roll.total} ({how})"


def described(roll: Supplied) -> str:
    return f"a total of {roll.total}" if roll.total is not None else f"rolled {' and '.join(map(str, roll.faces))}"


def _check_made(e: CheckMade) -> str:
    name = f"{e.name} {'save' if e.is_save else 'check'}"
    if not e.roll:
        return f"{e.creature.name} fails the {name} without a roll: it is {e.failed_by}."
    verdict = "" if e.dc is None else f", and {'passes' if e.passed else 'fails'} DC {e.dc}"
    return f"{e.creature.name} rolls {shown(e.roll)} for the {name}{verdict}."


ruling(CheckMade, _check_made)
public(Thrown, lambda e: f"{f'{e.creature.name} rolls' if e.creature else 'The dice show'} {shown(e.roll)}.")
ruling(ev.RollKept, lambda e: f"Kept for {e.creature.name}'s next {e.name}: {described(e.roll)}.")
ruling(ev.RollsForgotten, lambda _: "The rolls that were kept are forgotten.")
ruling(ev.Cancelled, lambda e: f"`{e.line}` is cancelled.")
