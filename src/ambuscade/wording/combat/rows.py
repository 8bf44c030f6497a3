"""The rows of a result, with the reason for each figure."""

from collections.abc import Iterator

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.damage import NEGATIVE_LEVELS
from ambuscade.model.dice_notation import summed
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.reach import Reach
from ambuscade.model.result import AttackRoll, Change, Dealt, Images, Note, Part, Row, RowOutcome, Save
from ambuscade.model.rolls import Roll
from ambuscade.model.words import counted, listed
from ambuscade.rules.combat import events as ev
from ambuscade.rules.combat.results.offers import GM
from ambuscade.rules.combat.results.settling import HITS, first_outcome, parts_in_play, saves_in_play
from ambuscade.wording.combat.dice import shown, tally_words, term_words, working
from ambuscade.wording.combat.effects import under
from ambuscade.wording.phrasebook import news, ruling

OUTCOMES: dict[RowOutcome, str] = {
    "hit": "a hit",
    "critical": "a critical hit",
    "miss": "a miss",
    "passed": "passed",
    "failed": "failed",
    "waiting": "waiting",
    "affected": "affected",
    "unaffected": "unaffected",
}
_CHANGES = {
    "saved": "after the save",
    "missed": "on a miss",
    "halved": "halved",
    "immunity": "with immunity",
    "resistance": "with resistance",
    "vulnerability": "with vulnerability",
}
_NOTES = {
    "immune": "it is immune",
    "too-large": "it is too large",
    "wrong-type": "it is not the kind of creature for that",
    "too-strong": "it has too many hit points",
    "too-many-hit-dice": "it has too many Hit Dice",
    "resisted": "the spell does not get through",
    "shrugged-off": "it has become immune",
    "sculpted": "the spell is shaped around it",
}


def _change_words(change: Change) -> str:
    if change.kind == "reduction":
        return f"{change.leaves} after {change.name}"
    by = f" {'by' if change.kind == 'halved' else 'from' if change.kind != 'saved' else 'with'} {change.name}"
    return f"{change.leaves} {_CHANGES[change.kind]}{by * bool(change.name)}"


def dealt_words(part: Dealt) -> str:
    """Such as "23 fire, 11 after the save, 5 with resistance"."""
    return ", ".join((f"{part.rolled} {part.type}".strip(), *map(_change_words, part.changes)))


def note_words(note: Note) -> str:
    return f"{note.name}: {_NOTES[note.kind]}" if note.name else _NOTES[note.kind]


def _part_words(part: Part) -> str:
    if part.unstacked:
        return f"0 ({part.unstacked:+} from {part.name} does not stack)"
    rolls = " + ".join(shown(roll) for roll in (part.roll, part.further) if roll)
    return " ".join(filter(None, (rolls, part.type, part.name and f"from {part.name}")))


def _follow_up_words(made: AttackRoll, roll: Roll, target: Creature) -> str:
    if roll.check == "miss-chance":
        cause = f" from {made.concealed_by}" * bool(made.concealed_by)
        return f", and {roll.total} on d100 for the {made.miss_chance}% miss chance{cause}"
    if roll.check == "attack":
        # Its bonuses are the attack roll's, which have just been given.
        return f", and {roll.total}{f' (rolled {roll.natural})' * bool(roll.natural)} to confirm"
    return f" against {target.name}'s {shown(roll)}"


def _attack_words(row: Row, target: Creature, first: RowOutcome) -> str:
    made = row.attack
    assert made and made.roll
    if made.certain_by and not row.ruled:
        return f"{target.name} is {made.certain_by}, so this is {OUTCOMES[first]}"
    against = ""
    if made.armour:
        armour = made.armour.plus(row.cover_name, row.cover_bonus)
        against = f" against {target.name}'s {armour.kind or 'AC'} {tally_words(armour)}"
    against += "".join(_follow_up_words(made, roll, target) for roll in made.follow_ups or ())
    is_sure = first == "critical" and made.critical_by and (made.roll.natural or 0) < made.critical_from
    why = ", as the GM rules" if row.ruled else f", from {made.critical_by}" if is_sure else ""
    why = why or (", for total cover" if row.cover == "total" else "")
    why = why or (f", unless {target.name}'s AC is higher" if not against and first == "hit" else "")
    return f"{shown(made.roll)} to hit{against}: {OUTCOMES[first]}{why}"


def _images_words(images: Images) -> str:
    if not images.roll:
        return "The near miss breaks a mirror image"
    struck = "it breaks one" if images.breaks_one else "it misses one" if images.strikes_one else "it finds its target"
    return f"{shown(images.roll)} for {counted(images.count, 'mirror image')}: {struck}"


def _save_words(save: Save, target: Creature) -> str:
    name = f"the DC {save.dc} {save.name or save.ability.upper()} save" + f" against {save.against}" * bool(
        save.against
    )
    if save.passed is None:
        return f"{target.name} is asked for {name}"
    by = ", as the GM rules" if save.decided_by == GM else f", by {save.decided_by}" if save.decided_by else ""
    if save.decided_by and not save.roll and not save.passed and save.decided_by != GM:
        by = f" without a roll: it is {save.decided_by}"
    roll = f" with {shown(save.roll)}" if save.roll and not save.decided_by else ""
    return f"{target.name} {'passes' if save.passed else 'fails'} {name}{roll}{by}"


def _effect_words(row: Row, effect: Effect) -> str:
    """A spell's own summary says what its effect does."""
    does = effect.gives.description.rstrip(".") if effect.gives and not row.is_spell else ""
    return under(ActiveEffect(effect.name)) + f" ({does})" * bool(does)


def loss_words(loss: Dealt) -> str:
    """Such as "3 Strength damage"."""
    return (
        counted(loss.amount, "negative level")
        if loss.type == NEGATIVE_LEVELS
        else f"{loss.amount} {loss.type.capitalize()}"
    )


def _harm_words(row: Row) -> str:
    return listed([f"{row.damage} damage"] * bool(row.damage or not row.losses) + [*map(loss_words, row.losses)])


def _attack_in_brief(row: Row, target: Creature, first: RowOutcome) -> str:
    made = row.attack
    assert made and made.roll
    is_plain = not (row.ruled or row.cover != "none" or made.follow_ups or made.certain_by or made.critical_by)
    if is_plain and made.armour and not made.armour.terms:
        return f"To hit: {working(made.roll)}"
    return _attack_words(row, target, first)


def _save_in_brief(save: Save, target: Creature) -> str:
    is_plain = not (save.decided_by or save.clause)
    return f"Save: {working(save.roll)}" if save.roll and is_plain else _save_words(save, target)


def _part_in_brief(part: Part) -> str:
    if part.unstacked or not part.roll:
        return _part_words(part)
    dice = summed(*(roll.terms.dice for roll in (part.roll, part.further) if roll))
    source = f"from {part.name}" if part.name else part.type
    return " ".join(filter(None, (str(part.total), source, f"({dice})" * (dice != str(part.total)))))


def _healing_words(row: Row) -> str:
    assert row.healing_roll
    if row.ruled_amount is not None:
        return str(row.healing)
    more = ", ".join(map(term_words, row.more_healing))
    return f"{row.healing}: {shown(row.healing_roll)}, {more}" if more else shown(row.healing_roll)


def _reasons(
    row: Row, target: Creature, first: RowOutcome, parts: list[Part], *, brief: bool = False, same_dice: bool = False
) -> Iterator[str]:
    """In `brief`, it leaves out what a panel shows beside it: the totals, the verdicts and the effects."""
    for barrier in row.barriers:
        if barrier.roll:
            yield f"{shown(barrier.roll)} against {barrier.name}: {'it holds' if barrier.holds else 'overcome'}"
    if row.attack and row.attack.roll and not row.spared:
        yield (_attack_in_brief if brief else _attack_words)(row, target, first)
    if row.images:
        yield _images_words(row.images)
    for tried in row.dispelling:
        how = f"{shown(tried.roll)} against DC {tried.dc}" if tried.roll else "With no roll"
        yield f"{how}: {tried.spell} {'would end' if tried.ends else 'holds'}"
    if row.action.dispels and not row.dispelling:
        yield f"{target.name} is under no spell"
    if row.action.dc and not (row.saves or row.is_spell or row.action.riders or row.action.effects):
        yield f"Its DC {row.action.dc} names no ability, so no save is rolled"
    if row.pool:
        yield f"It can take {shown(row.pool)} {'Hit Dice' if row.action.pool_of_hit_dice else 'hit points'} in all"
    yield from ((_save_in_brief if brief else _save_words)(save, target) for save in saves_in_play(row, first))
    if parts and row.outcome != "waiting":
        changed = "".join(f"; {dealt_words(part)}" for part in row.dealt if part.changes)
        if len(parts) == 1 and row.dealt:
            changed = "".join(f", {_change_words(change)}" for change in row.dealt[0].changes)
        amount = f"{_harm_words(row)} to {target.name}{', as the GM rules' * (row.ruled_amount is not None)}"
        amount = "Damage" if brief and row.ruled_amount is None and not row.losses else amount
        rolled = " + ".join(map(_part_in_brief if brief or same_dice else _part_words, parts))
        yield f"{amount}{', to knock out' * row.knockout}: {rolled}{changed}"
    elif row.damage or row.losses:
        yield f"{_harm_words(row)} to {target.name}, as the GM rules"
    if row.healing_roll and row.lands:
        yield f"{target.name} would regain {_healing_words(row)}"
    if row.temp_hp and row.lands:
        yield f"{target.name} would have {row.temp_hp} temporary hit points"
    follows = [_effect_words(row, effect) for effect in row.effects if not brief] + ["dead"] * (
        row.lands and row.action.kills
    )
    follows += [f"pushed {row.action.push} ft"] * (row.lands and row.action.push > 0)
    cured = [name for name in row.action.cures if target.is_under(name) or target.health.life == name]
    follows += [f"rid of {listed(cured)}"] * (row.lands and bool(cured))
    if follows:
        yield f"{target.name} would be {listed(follows)}"
    yield from (f"{target.name} is spared{'' if note.name else ':'} {note_words(note)}" for note in row.notes)
    if not brief and (names := [one.name for one in row.unsure if one.edge or one.bonus or first in HITS]):
        yield f"Not counted, as only you can tell: {listed(dict.fromkeys(names))} (`row {row.number} with {names[0]}`)"


def row_reasons(encounter: Encounter, row: Row, *, brief: bool = False) -> list[str]:
    first, target = first_outcome(encounter, row), encounter.creatures[row.target]
    return [f"{line}." for line in _reasons(row, target, first, parts_in_play(encounter, row, first), brief=brief)]


def row_reminders(row: Row) -> list[str]:
    """The rest of its action, which the row leaves to the GM."""
    unread = [row.action.reach] * (row.action.span == Reach()) + [row.action.uses] * (not row.action.limit)
    return [f"{row.action.name}: {text}" for text in (row.action.summary, *unread) if text]


def _row_rolled(e: ev.RowRolled) -> str:
    row, reasons = e.row, list(_reasons(e.row, e.target, e.first, list(e.parts), same_dice=e.shares_dice))
    heading = f"{e.source.name}, {row.action.name}" if e.source else row.action.name
    return f"{row.number}. {heading}: {'. '.join(reasons or [f'{e.target.name} is affected'])}."


def _seen_to_strike(e: ev.SeenToStrike) -> str:
    if e.maneuver:
        return f"{e.attacker.name}'s {e.maneuver.lower()} on {e.target.name} {'succeeds' if e.hits else 'fails'}."
    return f"{e.attacker.name} {'hits' if e.hits else 'misses'} {e.target.name}."


def _rows_left(e: ev.RowsLeft) -> str:
    rows = listed(dict.fromkeys(f"{name} on {target.name}" for name, target in zip(e.names, e.targets, strict=True)))
    return f"Dropped: {rows}." if e.why == "dropped" else f"Never applied, and now lapsed: {rows}."


ruling(ev.RowRolled, _row_rolled)
ruling(ev.RowsLeft, _rows_left)
ruling(ev.NothingLanded, lambda _: "Nothing comes of it.")
news(ev.SeenToStrike, _seen_to_strike)
news(ev.SeenToSave, lambda e: f"{e.target.name} {'makes' if e.passed else 'fails'} the save.")
news(ev.SeemedToDoLittle, lambda e: f"That seemed to do little to {e.target.name}.")
news(ev.StruckByTheUnseen, lambda e: f"Something unseen {'hits' if e.hits else 'misses'} {e.target.name}.")
