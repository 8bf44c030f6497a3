"""How things stand: the order, everyone's state, and what the table is asking."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from ambuscade.model.creature import TRACK
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import counted, listed
from ambuscade.views.gm.badges import AWARENESS_TONES, Tone
from ambuscade.views.gm.dungeon import GroupLine
from ambuscade.views.gm.order import Row, State
from ambuscade.views.gm.overview import GmView, gm_view
from ambuscade.views.gm.preview import Preview
from ambuscade.views.gm.result import ResultPanel

# The terminal's own colours, which suit a light background as well as a dark one.
STYLES: dict[Tone, str] = {
    "": "none",
    "accent": "yellow",
    "good": "green",
    "danger": "red",
    "cool": "cyan",
    "arcane": "magenta",
}
STANDINGS = {"party": "cyan", "neutral": "default", "foe": "red"}
PROMPT = "› "
_BAR = 6


def command_line(line: str) -> Text:
    return Text.assemble((PROMPT, "yellow"), (line, "bold"))


def marked(mark: str, lines: Iterable[str | Text], style: str = "none") -> Table:
    """A list whose long lines wrap under their own start."""
    table = Table.grid(Column(no_wrap=True, min_width=3), Column(overflow="fold"), padding=(0, 1))
    for line in lines:
        table.add_row(f"  {mark}", line, style=style)
    return table


def columns(*styles: str) -> Table:
    return Table.grid(*(Column(style=style, overflow="fold") for style in styles), padding=(0, 2))


def board(encounter: Encounter, most_rows: int | None = None) -> RenderableType:
    """With more than `most_rows`, it shows those from just before the current turn, and a group by its name alone."""
    view = gm_view(encounter, unfolded=() if most_rows else {one.group for one in encounter.present})
    facts = (view.phase, view.round, view.clock, {"dim": "dim light", "dark": "darkness"}.get(encounter.setting.light))
    title = " · ".join(
        filter(None, (*facts, "the alarm has rung" * bool(encounter.setting.alarm and encounter.setting.alarm.rung)))
    )
    body = _preview(view.preview, most_rows) if view.preview else _order(encounter, view, most_rows)
    return Group(
        Rule(Text(title, "bold"), style="dim", align="left"),
        *body,
        *_result(view.result),
        marked("?", _questions(view), "yellow"),
    )


def _order(encounter: Encounter, view: GmView, most: int | None) -> Iterator[RenderableType]:
    rows = [(section.title, row) for section in view.sections for row in section.rows]
    current = next((index for index, (_, row) in enumerate(rows) if row.is_current), 0)
    first = max(0, min(current - 1, len(rows) - most)) if most else 0
    shown = rows[first : most and first + most]
    table = Table.grid(padding=(0, 1))
    for justify in ("left", "left", "right", "left", "right", "left", "left"):
        table.add_column(justify=justify, no_wrap=True, max_width=24)
    table.add_column(overflow="fold")
    last = "Order"
    for title, row in shown:
        at = encounter.creatures[row.creature].at if row.is_creature else None
        name_style = "dim strike" if row.is_down else STANDINGS[row.standing] + " bold reverse" * row.is_current
        table.add_row(
            Text(title if title != last else "", "dim"),
            Text("►" if row.is_current else " ", "yellow"),
            Text(row.number, "dim" if row.has_acted else "bold"),
            Text.assemble((row.name, name_style)),
            *_health(row.state),
            Text(str(at or ""), "dim"),
            Text(", ").join(_states(row)),
        )
        last = title
    yield table if rows else Text("Nobody is here yet. Try `add Goblin count=3`, or `add Wren side=party hp=20`.")
    yield from _left_out(len(rows) - len(shown))
    groups = [section.group for section in view.sections if section.group]
    if groups:
        # With many, the wariest are those that the GM needs to see.
        wariest = sorted(groups, key=lambda one: -TRACK.index(one.awareness) if one.awareness else 1)
        yield marked("Groups:", [Text(" · ").join(map(_group, wariest[:most]))])


def _group(group: GroupLine) -> Text:
    if not group.awareness:
        return Text(f"{group.name} (fallen)", "dim")
    state = ", ".join(filter(None, (group.awareness, group.news)))
    return Text.assemble(f"{group.name} ({group.standing}) ", (state, STYLES[AWARENESS_TONES[group.awareness]]))


def _left_out(count: int) -> Iterator[Text]:
    if count:
        yield Text(f"  and {counted(count, 'other')}; `show` lists everyone", "dim")


def _health(state: State) -> tuple[str, Text]:
    temporary = f"+{state.temp_hp}" if state.temp_hp else ""
    if state.hp is None or not state.most_hp:
        return (f"{state.wounds} taken" if state.wounds else "") + temporary, Text()
    share = max(state.hp, 0) / state.most_hp
    full = max(int(share * _BAR), share > 0)
    colour = "green" if share > 0.5 else "yellow" if share > 0.25 else "red"
    return f" {state.hp}{temporary}/{state.most_hp}", Text.assemble(("■" * full, colour), ("·" * (_BAR - full), "dim"))


def _states(row: Row) -> Iterator[Text]:
    if row.state.awareness:
        yield Text(row.state.awareness, STYLES[AWARENESS_TONES[row.state.awareness]])
    yield from (Text(badge.text, STYLES[badge.tone]) for badge in row.state.badges)
    if row.state.reactions and not row.state.reactions[0]:
        yield Text("no reaction", "dim")
    if row.is_unseen:
        yield Text("unseen by the players", "dim")


def _preview(preview: Preview, most: int | None) -> Iterator[RenderableType]:
    yield Text(f"Preview: {preview.title}. Type over a roll with `total`, or `cancel`.", "yellow")
    if preview.groups:
        names = listed(group.title for group in preview.groups if group.is_in) or "no group"
        yield Text(f"In this fight: {names}. `group NAME in` or `out` changes that.")
    if preview.unplaced:
        yield Text(f"Not on the map: {listed(preview.unplaced, most=8)}. `place` gives each a square.", "red")
    table = columns("none", "yellow", "none")
    for row in preview.rows[:most]:
        rolls = ", ".join(f"{roll.name} {'?' if roll.total is None else roll.total}" for roll in row.rolls)
        table.add_row(Text(f"  {row.name}", STANDINGS[row.standing]), "surprised" if row.surprised else "", rolls)
    yield table
    yield from _left_out(len(preview.rows) - table.row_count)
    if preview.order:
        yield marked("Order:", [", ".join(name for name, _, _ in preview.order[:most])], "dim")


def _result(result: ResultPanel | None) -> Iterator[RenderableType]:
    if not result:
        return
    yield Text("The result. `apply` lands it, and `row N ...` or `drop N` changes it.", "yellow")
    table = columns("bold", "none", "none", "none", "none")
    for row in result.rows:
        amount = f"{row.amount.total} {row.amount.against}" if row.amount and row.amount.total else ""
        follows = ", ".join(filter(None, (amount, *(effect.text for effect in row.effects))))
        target, verdict = Text(row.target, STANDINGS[row.standing]), Text(row.verdict, STYLES[row.tone])
        table.add_row(f"  {row.number}", Text(row.action), target, verdict, Text(follows))
    yield table
    yield marked("·", map(Text, result.reminders), "dim")


def _questions(view: GmView) -> Iterator[Text]:
    for question in view.questions:
        answers = [f"{question.typed}N"] * bool(question.typed) + [
            one.line or one.label for one in question.buttons if one.line or one.tell
        ]
        yield Text.assemble(question.text, "  ", (" or ".join(answers), "dim not bold default"))
