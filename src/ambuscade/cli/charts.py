"""The odds as bar charts in the terminal."""

from collections.abc import Iterable
from fractions import Fraction

from rich.bar import Bar
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ambuscade.analysis.advice import Help
from ambuscade.analysis.comparing import Opening
from ambuscade.analysis.fights.phrasing import START_NAMES, falls_in, headline, lines_of
from ambuscade.analysis.fights.rehearsal import FightRehearsal
from ambuscade.analysis.phrasing import ROLLING, by_kind, interval, margin, percent
from ambuscade.analysis.rehearsal import Rehearsal
from ambuscade.analysis.surprise import SAMPLES, Odds
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import counted, listed
from ambuscade.rules.ruleset import rules_of

WIDTH = 24
Row = tuple[str, float | Fraction, str, str]
"""A label, the bar's length out of 1, the figure, and a remark."""


def surprise_charts(encounter: Encounter, odds: Odds) -> RenderableType:
    each = [(name, chance, percent(chance), _fraction(chance)) for name, chance in by_kind(odds)]
    remarks = [interval(one) for one in odds.intervals] or [_fraction(chance) for chance in odds.count]
    counts = [(str(n), chance, percent(chance), remarks[n]) for n, chance in enumerate(odds.count) if chance]
    how = "Exact." if odds.exact else f"An estimate from {SAMPLES:,} throws, with 95% intervals."
    return Group(
        Text(f"{encounter.name}, {rules_of(encounter).name}", "bold"),
        Text(f"If {listed(odds.sneakers)} {'sneak' if odds.sneakers[1:] else 'sneaks'}, and the fight starts now."),
        _section("Who is surprised", _bars(each)),
        _section("How many at once", _bars(counts), f"{float(odds.expected):.1f} on average. {how}"),
    )


def advice_chart(odds: Odds, helps: list[Help]) -> RenderableType:
    rows = [
        (one.label, one.gain / len(odds.surprised), f"+{float(one.gain):.2f}", f"all: {percent(one.odds.count[-1])}")
        for one in helps
    ]
    note = f"How many more are surprised, on average. As things stand, all: {percent(odds.count[-1])}."
    return _section("What would help most", *((_bars(rows, "green"), note) if rows else ("No single change helps.",)))


def comparison_chart(side: str, openings: list[Opening]) -> RenderableType:
    several = len({one.identical for one in openings}) > 1
    labelled = [(f"{one.rule}, rolling {ROLLING[one.identical]}" if several else one.rule, one) for one in openings]
    most = max(1, *(one.head_start.value for one in openings))
    leads = [
        (label, one.head_start.value / most, f"{one.head_start.value:.1f}", f"theirs: {one.enemy_head_start.value:.1f}")
        for label, one in labelled
    ]
    runs = [(label, one.long_run.value, percent(one.long_run.value), "") for label, one in labelled]
    turns = margin(*(figure for one in openings for figure in (one.head_start, one.enemy_head_start)))
    points = 100 * margin(*(one.long_run for one in openings))
    return Group(
        _section(f"Turns for the {side} before an enemy acts", _bars(leads), f"Sampled: within {turns:.2f} turns."),
        _section(
            f"{openings[0].run_length} or more enemy turns in a row",
            _bars(runs, "red"),
            f"In the first three rounds. Sampled: within {points:.1f} points.",
        ),
    )


def rehearsal_charts(encounter: Encounter, style: str, result: Rehearsal) -> RenderableType:
    endings = {"Alarm": result.alarm, "Out of time" if result.goal else "No alarm": result.neither}
    if result.goal:
        endings = {f"Reached {result.goal}": result.reached} | endings
    rounds = {f"Round {number}": chance for number, chance in enumerate(result.alarm_by_round, 1)}
    troubles = {str(trouble): trouble.chance for trouble in result.troubles}
    ended, by_round, slips = (
        [(label, chance.value, percent(chance.value), interval(chance)) for label, chance in chances.items()]
        for chances in (endings, rounds, troubles)
    )
    usually = (
        f" Getting there usually takes {counted(result.rounds_to_goal, 'round')}." if result.rounds_to_goal else ""
    )
    return Group(
        Text(f"{encounter.name}: {counted(result.runs, f'{style} run')}", "bold"),
        _section("How it ends", _bars(ended), f"With 95% intervals.{usually}"),
        *([_section("An alarm by the end of", _bars(by_round, "red"))] if result.alarm.value else []),
        *([_section("Where it starts to go wrong", _bars(slips, "red"))] if slips else []),
    )


def fight_charts(encounter: Encounter, result: FightRehearsal, *, with_sample: bool) -> RenderableType:
    table = Table(box=None, padding=(0, 1))
    table.add_column(overflow="fold")
    for name in result.starts:
        table.add_column(START_NAMES[name], justify="right")
    for label, cells, _ in lines_of(result):
        table.add_row(Text(label), *(Text.assemble((c.figure, "bold"), (f"\n{c.interval}", "dim")) for c in cells))
    falls = (Text(f"{START_NAMES[name]}: {falls_in(one)}") for name, one in result.starts.items())
    name, first = next(iter(result.starts.items()))
    against = f", against {result.group}" if result.group else ""
    return Group(
        Text(f"{encounter.name}{against}: {counted(result.runs, 'fight')} from each start", "bold"),
        *map(Text, (headline(result), *result.notes)),
        _section("How it goes", table, "With 95% intervals."),
        _section("Most likely to fall", Group(*falls)),
        *([_section(f"One fight: {START_NAMES[name].lower()}", Group(*map(Text, first.sample)))] * with_sample),
        _section("What it leaves out", Group(*map(Text, result.not_modelled))),
    )


def _fraction(chance: Fraction) -> str:
    """Only one that is short enough to read."""
    return str(chance) if 1 < chance.denominator < 1_000_000 else ""


def _section(title: str, body: RenderableType, note: str = "") -> RenderableType:
    notes = [Text(note, "dim")] if note else []
    return Group("", Text(title, "bold"), Padding(Group(body, *notes), (0, 0, 0, 2), expand=False))


def _bars(rows: Iterable[Row], colour: str = "yellow") -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(overflow="fold")
    table.add_column(justify="right", style="bold", no_wrap=True)
    table.add_column(width=WIDTH)
    table.add_column(style="dim", no_wrap=True)
    for label, length, figure, remark in rows:
        table.add_row(Text(label), figure, Bar(1, 0, float(length), color=colour), remark)
    return table
