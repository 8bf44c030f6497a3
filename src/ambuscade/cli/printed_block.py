"""A stat block in the terminal, in the order of its rule set's own book."""

from collections.abc import Iterator

from rich.console import Group as Stacked
from rich.console import RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from ambuscade.views.printed import Printed
from ambuscade.views.printed.facts import Fact
from ambuscade.views.printed.usables import Group, Usable

WIDTH = 100


def printed_block(name: str, block: Printed) -> RenderableType:
    """What changes a figure is given under its line, since a terminal has no tooltips."""
    lines: list[RenderableType] = [Text(block.kind, "italic")] if block.kind else []
    for part in block.parts:
        lines += [Rule(Text(part.heading.upper(), "bold"), align="left", style="dim")] * bool(part.heading)
        for line in part.lines:
            lines += _group(line) if isinstance(line, Group) else _facts(line)
    title = Text.assemble((name, "bold"), f"  {block.rank}" * bool(block.rank))
    return Panel(Stacked(*lines), title=title, title_align="left", width=WIDTH)


def _why(name: str, reasons: str) -> RenderableType:
    return Padding(Text(f"{name}: {'; '.join(reasons.splitlines())}", "dim"), (0, 0, 0, 2))


def _facts(facts: tuple[Fact, ...]) -> Iterator[RenderableType]:
    line = Text()
    for fact in facts:
        line.append(fact.lead).append(f"{fact.label} " * bool(fact.label), "bold")
        line.append(fact.text, "yellow" if fact.is_changed else "")
    yield line
    for fact in facts:
        # A bonus that did not stack changes nothing, and is worth a word all the same.
        if fact.label and (fact.is_changed or "does not stack" in fact.reasons) and fact.reasons:
            skill = fact.text.rpartition(" ")[0] if fact.check else ""
            yield _why(skill or fact.label, fact.reasons)


def _left(usable: Usable) -> str:
    return (
        f"{usable.uses.left} of {usable.uses.most} left" if usable.uses and usable.uses.left < usable.uses.most else ""
    )


def _group(group: Group) -> Iterator[RenderableType]:
    if group.title:
        yield Text(group.title, "bold")
    if group.is_brief:
        slots = f" ({group.slots.left} of {group.slots.most})" if group.slots else ""
        notes = [", ".join(filter(None, (one.figures * (not one.action), _left(one)))) for one in group.usables]
        names = ", ".join(one.name + f" ({note})" * bool(note) for one, note in zip(group.usables, notes, strict=True))
        line = Text.assemble((f"{group.label}{slots} ", "" if group.title else "bold"), names)
        yield Padding(line, (0, 0, 0, 2 * (group.usables[:1] == () or not group.usables[0].action)))
        return
    for place, usable in enumerate(group.usables):
        label = f"{group.label} " * bool(group.label)
        more = "; ".join(filter(None, (usable.text.replace("`", ""), _left(usable))))
        yield Text.assemble(
            (" " * len(label) if place else label, "bold"),
            (usable.name, "" if label else "bold"),
            (f" {usable.figures}".rstrip(), "yellow" if usable.is_changed else ""),
            (f"  {more}".rstrip(), "dim"),
        )
        if usable.reasons and not (usable.action and usable.action.makes):
            yield _why(usable.name, usable.reasons)
