"""The result that waits to be applied: a row for each target, each figure with its reason and a way to change it."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from ambuscade.commands import line_of
from ambuscade.model.damage import LOSSES
from ambuscade.model.encounter import Encounter
from ambuscade.model.result import CoverDegree, Row, RowOutcome, Save
from ambuscade.model.rulings import OFFERS
from ambuscade.model.words import listed
from ambuscade.rules.combat.results.applying import Apply, Drop
from ambuscade.rules.combat.results.changing import CountTrait, RuleCover, RuleKnockout, RuleOutcome, Verdict
from ambuscade.rules.combat.results.settling import armour_of, first_outcome, saves_in_play
from ambuscade.rules.effects.bearing import feature_named, meaning_of, sheet_actions
from ambuscade.rules.moves import Move, is_legal
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.badges import Badge, Tone
from ambuscade.views.gm.buttons import Button, button_for
from ambuscade.views.gm.order import Standing, standing_of
from ambuscade.views.gm.questions import save_button
from ambuscade.wording.combat.rows import OUTCOMES, row_reasons, row_reminders

_LABELS: dict[Verdict, str] = {
    "miss": "Miss",
    "hit": "Hit",
    "critical": "Crit",
    "passed": "Saved",
    "failed": "Failed",
    "affected": "Affect it anyway",
}
_TONES: dict[RowOutcome, Tone] = {"hit": "danger", "critical": "danger", "failed": "danger", "waiting": "accent"}
_SAVED: tuple[tuple[Verdict, bool], ...] = (("passed", True), ("failed", False))
MOST_REMINDERS = 6


class Switch(NamedTuple):
    label: str
    line: str
    holds: bool


class Number(NamedTuple):
    """One that is typed over it goes on the end of `typed`."""

    name: str
    total: int | None
    against: str
    typed: str


class ResultRow(NamedTuple):
    number: int
    action: str
    target: str
    standing: Standing
    tone: Tone
    verdict: str
    outcomes: tuple[Switch, ...]
    die: Number | None
    amount: Number | None
    effects: tuple[Badge, ...]
    reasons: tuple[str, ...]
    in_full: tuple[str, ...]
    asides: tuple[Switch, ...]
    """Its riders' saves."""
    doubts: tuple[Button, ...]
    more: tuple[Switch, ...]
    drop: str


class ResultPanel(NamedTuple):
    rows: tuple[ResultRow, ...]
    reminders: tuple[str, ...]
    traits: tuple[Badge, ...]
    """Those on either side that are not enforced."""
    summary: str
    buttons: tuple[Button, ...]
    apply: Button


def result_of(encounter: Encounter) -> ResultPanel | None:
    rows = encounter.result.rows
    if not rows or encounter.pending:
        return None
    reminders = dict.fromkeys(line.rstrip(".") for row in rows for line in row_reminders(row))
    waiting = [encounter.creatures[row.target] for row in rows if row.outcome == "waiting"]
    rolls = [save_button(encounter, one, f"Roll for {one.name}") for one in waiting[:1]]
    return ResultPanel(
        rows=tuple(_row(encounter, row) for row in rows),
        reminders=tuple(reminders)[:MOST_REMINDERS],
        traits=tuple(dict.fromkeys(_traits_left(encounter)))[:MOST_REMINDERS],
        summary=f"Waiting for {listed(dict.fromkeys(one.name for one in waiting), most=4)}"
        if waiting
        else _summary(encounter),
        buttons=(*rolls, button_for(encounter, Drop(), "Drop", note="Nothing of it lands")),
        apply=apply_button(encounter)._replace(key="Enter"),
    )


def _traits_left(encounter: Encounter) -> Iterator[Badge]:
    """The targets' come first, since whoever acts has its stat block on the screen."""
    rows = encounter.result.rows
    for identity in dict.fromkeys((*(row.target for row in rows), *(row.source for row in rows))):
        creature = encounter.creatures.get(identity or 0)
        for trait in sheet_actions(encounter, creature) if creature else ():
            is_left = not feature_named(encounter, trait.name) if trait.is_bare else bool(trait.gives and trait.summary)
            if creature and trait.kind == "trait" and is_left:
                yield Badge(trait.name, meaning=f"{creature.name}: {trait.summary or trait.text or trait.name}")


def _uncounted(row: Row) -> list[str]:
    """The traits that only the GM can judge, where they would make a difference."""
    return [one.name for one in row.unsure if one.edge or one.bonus or row.lands]


def apply_button(encounter: Encounter) -> Button:
    """It says what it would pass over."""
    offered = dict.fromkeys(one.label for one in encounter.prompts if one.kind in OFFERS and one.row and one.label)
    return button_for(
        encounter, Apply(), f"Apply, without {listed(offered, 'or', most=2)}" if offered else "Apply", "check"
    )


def _summary(encounter: Encounter) -> str:
    """Where several rows add up on one creature."""
    totals: dict[int, list[int]] = {}
    for row in encounter.result.rows:
        totals.setdefault(row.target, []).extend([row.damage] * (row.damage > 0))
    sums = [f"{sum(each)} to {encounter.creatures[one].name}" for one, each in totals.items() if len(each) > 1]
    return f"In all, {listed(sums, most=4)}" if sums else ""


def _row(encounter: Encounter, row: Row) -> ResultRow:
    target, source = encounter.creatures[row.target], encounter.creatures.get(row.source or 0)
    first = first_outcome(encounter, row)
    switches = list(_outcomes(encounter, row, first))
    own = len(_verdicts(row)) if row.attack and not row.spared else min(2, len(switches))
    return ResultRow(
        number=row.number,
        action=f"{source.name}: {row.action.name}" if source else row.action.name,
        target=target.name,
        standing=standing_of(target),
        tone="good" if row.is_healing else _TONES.get(row.outcome if row.outcome == "waiting" else first, ""),
        verdict=OUTCOMES[row.outcome],
        outcomes=tuple(switches[:own]),
        die=_die(row, first),
        amount=_amount(row),
        effects=tuple(_effect(encounter, one.name, one.gives.description if one.gives else "") for one in row.effects),
        reasons=tuple(row_reasons(encounter, row, brief=True)),
        in_full=tuple(row_reasons(encounter, row)),
        asides=tuple(switches[own:]),
        doubts=tuple(
            Button(f"Count {name}", line_of(CountTrait(row.number, name)), "plus", "Only you can tell if it counts")
            for name in dict.fromkeys(_uncounted(row))
        ),
        more=tuple(_more(encounter, row)),
        drop=line_of(Drop(row.number)),
    )


def _switch(move: Move, label: str, holds: bool = False) -> Switch:
    return Switch(label, line_of(move), holds)


def _effect(encounter: Encounter, name: str, text: str) -> Badge:
    feature = meaning_of(encounter, name)
    return Badge(name, "cool", meaning=text or (feature.description if feature else ""))


def _outcomes(encounter: Encounter, row: Row, first: RowOutcome) -> Iterator[Switch]:
    def switch(verdict: Verdict, holds: bool) -> Switch:
        return _switch(RuleOutcome(row.number, verdict), _LABELS[verdict], holds)

    if row.spared:
        yield switch("affected", False)
        return
    if row.attack:
        yield from (switch(verdict, verdict == first) for verdict in _verdicts(row))
    for save in saves_in_play(row, first):
        for verdict, passed in _SAVED:
            label = f"{save.against.capitalize()}: {_LABELS[verdict].lower()}" if save.against else _LABELS[verdict]
            if save.against or save is _leading_save(row, first):
                yield _switch(RuleOutcome(row.number, verdict, save.against), label, save.passed is passed)


def _verdicts(row: Row) -> tuple[Verdict, ...]:
    return ("miss", "hit") if "maneuver" in row.action.tags else ("miss", "hit", "critical")


def _leading_save(row: Row, first: RowOutcome) -> Save | None:
    saves = saves_in_play(row, first)
    return next((save for save in saves if save.passed is None), saves[0] if saves else None)


def _die(row: Row, first: RowOutcome) -> Number | None:
    typed, save = f"row {row.number} total ", _leading_save(row, first)
    if row.spared:
        return None
    if row.attack and row.outcome != "waiting":
        armour, roll = armour_of(row), row.attack.roll
        against = f"{row.attack.armour.kind or 'AC'} {armour}" if row.attack.armour else ""
        return Number("attack roll", roll.total if roll else None, against, typed)
    if not save:
        return None
    return Number("save", save.roll.total if save.roll else None, f"{save.name} DC {save.dc}", typed)


def _amount(row: Row) -> Number | None:
    typed = f"row {row.number} amount "
    if row.is_healing:
        return Number("healing", row.healing, "healing", typed)
    if row.outcome == "waiting" or not (row.parts or row.action.parts):
        return None
    if row.takes_only_scores:
        return Number(row.parts[0].type, sum(loss.amount for loss in row.losses), row.parts[0].type, typed)
    types = dict.fromkeys(one.type for one in row.dealt if one.type and one.type not in LOSSES)
    return Number("damage", row.damage, ", ".join(types) or "damage", typed)


def _more(encounter: Encounter, row: Row) -> Iterator[Switch]:
    if not row.spared and is_legal(encounter, RuleCover(row.number, "none")):
        for cover in get_args(CoverDegree):
            label = rules_of(encounter).combat.covers[cover].capitalize()
            yield _switch(RuleCover(row.number, cover), label, cover == row.cover)
    if row.parts:
        yield _switch(RuleKnockout(row.number), rules_of(encounter).vocabulary.knockout, row.knockout)
