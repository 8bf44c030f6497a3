"""The GM's changes to a row, before it lands."""

from typing import Literal

from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.records import replace
from ambuscade.model.result import AttackRoll, CoverDegree, Row, Save
from ambuscade.model.rolls import Roll, Supplied
from ambuscade.model.words import folded, listed
from ambuscade.rules.combat.results.offers import GM
from ambuscade.rules.combat.results.preparing import COVER, with_clause, with_cover
from ambuscade.rules.combat.results.rolling import roll_on, with_save
from ambuscade.rules.combat.results.settling import first_outcome, saves_in_play
from ambuscade.rules.dice.checks import own_die, put_first, total_under
from ambuscade.rules.dice.real_dice import require_possible
from ambuscade.rules.effects.modifiers import with_bonus, with_edge
from ambuscade.rules.moves import Move
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

Verdict = Literal["hit", "miss", "critical", "passed", "failed", "affected"]


def require_row(encounter: Encounter, number: int) -> Row:
    if row := encounter.result.row(number):
        return row
    numbers = listed((str(row.number) for row in encounter.result.rows), "or")
    raise Refusal(f"There is no row {number}. " + (f"Choose {numbers}." if numbers else "No result is waiting."))


class ChangeRow(Move):
    """Each kind of change says what the row becomes."""

    number: int

    def check(self, encounter: Encounter) -> None:
        self.changed(encounter, require_row(encounter, self.number))

    def changed(self, encounter: Encounter, row: Row) -> Row:
        """Raises `Refusal` if the row cannot be changed so."""
        raise NotImplementedError

    def carry_out(self, step: Step) -> None:
        roll_on(step, [self.changed(step.encounter, require_row(step.encounter, self.number))])


class RuleOutcome(ChangeRow):
    """`affected` is for a row whose target was spared. `against` names the rider whose save is meant."""

    outcome: Verdict
    against: str = ""

    def changed(self, encounter: Encounter, row: Row) -> Row:
        row = replace(row, spared=None, ruled_amount=None)
        if self.outcome in ("passed", "failed"):
            save = _save_of(encounter, row, self.against)
            return with_save(row, replace(save, passed=self.outcome == "passed", decided_by=GM))
        if self.outcome == "affected":
            return row
        if not row.attack:
            raise Refusal(f"Row {row.number} has no attack roll.")
        return replace(row, ruled=self.outcome)


def _save_of(encounter: Encounter, row: Row, against: str = "") -> Save:
    in_play = saves_in_play(row, first_outcome(encounter, row))
    saves = [save for save in in_play if folded(save.against).startswith(folded(against))]
    if not saves:
        raise Refusal(f"Row {row.number} has no {'such ' * bool(against)}save.")
    return next((save for save in saves if save.passed is None), saves[0])


class RuleAmount(ChangeRow):
    """The damage or healing, after all defences."""

    amount: int

    def changed(self, encounter: Encounter, row: Row) -> Row:
        if row.outcome == "waiting":
            raise Refusal(f"Row {row.number} is waiting for a save. Settle that first.")
        return replace(row, ruled_amount=self.amount)


class RuleCover(ChangeRow):
    cover: CoverDegree

    def changed(self, encounter: Encounter, row: Row) -> Row:
        attacks = rules_of(encounter).combat.attacks
        changed = replace(with_cover(encounter, row, self.cover), ruled=None, ruled_amount=None)
        bonus = changed.cover_bonus
        if row.attack:
            return changed
        if row.action.save != "dex":
            raise Refusal("Cover counts only against an attack roll, and on a Dexterity save.")
        save, more = row.saves[0], bonus - row.cover_bonus
        bare = replace(save.terms, reasons=tuple(term for term in save.terms.reasons if term.name != COVER))
        terms = with_bonus(replace(bare, modifier=bare.modifier - row.cover_bonus), COVER, bonus)
        roll = save.roll and replace(save.roll, terms=terms, total=save.roll.total + more)
        passed = attacks.passes(roll, save.dc) if roll and not save.decided_by else save.passed
        return with_save(changed, replace(save, terms=terms, roll=roll, passed=passed))


class RuleKnockout(ChangeRow):
    """Switches between a blow that knocks out and one that kills."""

    def changed(self, encounter: Encounter, row: Row) -> Row:
        return replace(row, knockout=not row.knockout)


class UseRealDie(ChangeRow):
    """In place of the row's attack roll, or else its save."""

    total: int | None = None
    faces: tuple[int, ...] = ()

    def changed(self, encounter: Encounter, row: Row) -> Row:
        require_possible(self._real(row))
        row = replace(row, ruled=None, ruled_amount=None, answered=frozenset())
        if self._is_for_attack(row) and row.attack:
            return replace(row, attack=replace(row.attack, roll=None))
        return with_save(row, replace(_save_of(encounter, row), roll=None, passed=None, decided_by=""))

    def _is_for_attack(self, row: Row) -> bool:
        return row.attack is not None and row.outcome != "waiting"

    def _real(self, row: Row) -> Supplied:
        if self._is_for_attack(row):
            return Supplied(row.source or 0, "attack", self.total, self.faces)
        return Supplied(row.target, "save", self.total, self.faces)

    def carry_out(self, step: Step) -> None:
        row = require_row(step.encounter, self.number)
        if row.spared:
            raise Refusal(f"Row {row.number} has no roll.")
        put_first(step, self._real(row))
        super().carry_out(step)


class CountTrait(ChangeRow):
    """The GM says that a trait counts, where the product could not tell."""

    name: str

    def changed(self, encounter: Encounter, row: Row) -> Row:
        chosen = [one for one in row.unsure if folded(one.name).startswith(folded(self.name))]
        if not chosen:
            choices = listed((one.name for one in row.unsure), "or")
            raise Refusal(f"Row {row.number} can count {choices}." if choices else "Nothing is in doubt in that row.")
        row = replace(row, unsure=tuple(one for one in row.unsure if one not in chosen), ruled_amount=None)
        for one in chosen:
            row = with_clause(row, one.clause) if one.clause else replace(row, parts=(*row.parts, *one.parts))
            if one.edge and row.attack:
                terms = with_edge(row.attack.terms, "advantage" if one.edge > 0 else "disadvantage", one.name)
                row = replace(row, attack=replace(row.attack, terms=terms))
            if one.bonus and row.attack:
                row = replace(row, attack=_with_more(row.attack, one.name, one.bonus))
        return row

    def carry_out(self, step: Step) -> None:
        """The first die stands, and a second is rolled if it is now needed, unless a total was called out."""
        row = self.changed(step.encounter, require_row(step.encounter, self.number))
        made = row.attack
        if made and made.roll and made.roll.faces and made.roll.terms != made.terms:
            faces = (*made.roll.faces, *([] if len(made.roll.faces) > 1 else [own_die(step, None, "attack", 20)]))
            roll = replace(made.roll, terms=made.terms, faces=faces)
            roll = replace(roll, total=total_under(roll, made.terms))
            row = replace(row, attack=replace(made, roll=roll, follow_ups=None))
        roll_on(step, [row])


def _with_more(made: AttackRoll, name: str, bonus: int) -> AttackRoll:
    """A bonus counts for the confirmation too, and may make a hit that now needs one."""

    def raised(roll: Roll) -> Roll:
        more = replace(roll, terms=with_bonus(roll.terms, name, bonus), total=roll.total + bonus)
        return more if roll.check == "attack" else roll

    return replace(
        made,
        terms=with_bonus(made.terms, name, bonus),
        roll=made.roll and raised(made.roll),
        follow_ups=tuple(map(raised, made.follow_ups)) if made.follow_ups else None,
    )
