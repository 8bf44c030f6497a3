"""`ambuscade bestiary`, and how creatures are shown in the terminal."""

import json as json_text
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ambuscade.cli.shared import RulesOption, Switch, plain_console

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table

    from ambuscade.model.action import Action, Rider
    from ambuscade.model.options import RulesId
    from ambuscade.model.sheet import Sheet

_ALWAYS = (
    *("name", "dex", "initiative", "stealth", "perception", "passive_perception", "insight", "deception"),
    *("hp", "ac", "speed", "darkvision", "features", "size", "condition_immunities"),
)
_KINDS = {
    "trait": "Traits",
    "action": "Actions",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "lair": "Lair actions",
}
_DEFENCES = {"vulnerabilities": "Vulnerable", "resistances": "Resistant", "immunities": "Immune"}
_BRIEF = 100


def bestiary(*name: str, rules: RulesOption = "dnd2014", json: Switch = False) -> None:
    """Look up a built-in creature, or list them all.

    Parameters
    ----------
    name
        A name, a part of one, a type or a challenge: goblin, red dragon, undead cr 2.
    rules
        The rule set, which chooses the edition.
    json
        Print JSON, for scripts.
    """
    from ambuscade import rulesets  # noqa: F401 - they hold the templates
    from ambuscade.content.bestiary import BuiltIn
    from ambuscade.model.errors import BadInput, did_you_mean
    from ambuscade.model.words import counted, one_line
    from ambuscade.rules.scene.templates import base_called, with_templates

    built_in, wanted = BuiltIn(), " ".join(name)
    base = base_called(wanted, rules, built_in)
    exact = base and with_templates(base.plain, base.ids, rules)
    sheets = [exact] if exact else built_in.search(wanted, rules) if wanted else built_in.index(rules)
    if not sheets:
        advice = did_you_mean(wanted, built_in.names(rules)) or "no built-in creature has that name or type"
        raise BadInput(f"`{one_line(wanted)[:80]}`: {advice}")
    assumed = [note for sheet in sheets if (note := built_in.note(sheet.name, rules))]
    if json:
        print(json_text.dumps({"creatures": [as_json(sheet) for sheet in sheets], "assumed": assumed}))
        return
    console = plain_console()
    if len(sheets) == 1:
        console.print(_block(sheets[0], rules))
    else:
        console.print(figures_table(((sheet, sheet.challenge) for sheet in sheets), "CR"))
        assumed = [counted(len(sheets), "creature")]
    console.print(" ".join([*(f"{note}." for note in assumed), built_in.credit(sheets, rules)]), style="dim")


def _block(sheet: "Sheet", rules: "RulesId") -> "RenderableType":
    from ambuscade.cli.printed_block import printed_block
    from ambuscade.content import spells  # noqa: F401 - the block lists its spells by level
    from ambuscade.views.printed import printed_sheet

    block = printed_sheet(rules, sheet)
    return printed_block(sheet.name, block) if block else stat_block(sheet)


def as_json(sheet: "Sheet") -> dict[str, Any]:
    """A creature's fields as a scene names them."""
    from ambuscade.model.damage import DAMAGE_TYPES

    fields = {field: getattr(sheet, field) for field in _ALWAYS} | sheet.model_dump(mode="json", exclude_defaults=True)
    fields["actions"] = [action.published() for action in sheet.actions]
    # The lists hold bare types, and `defenses` says when each counts.
    clauses = _defence_clauses(sheet)
    for field, label in _DEFENCES.items():
        named = [kind for kind in DAMAGE_TYPES if kind in " ".join(clauses[label])]
        amounts = [item for item in getattr(sheet, field) if item[-1:].isdigit() or item == "all"]
        fields[field] = [*amounts, *sorted(kind for kind in named if kind not in " ".join(amounts))]
    return fields | ({"defenses": line} if (line := _defences(sheet)) else {})


def _defence_clauses(sheet: "Sheet") -> dict[str, list[str]]:
    remarks = dict(re.findall(r"(Vulnerable|Resistant|Immune): ([^.]*)", sheet.defenses))
    clauses = {}
    for field, label in _DEFENCES.items():
        by_rider: dict[str, list[str]] = {"": []}
        for item in getattr(sheet, field):
            kind, unless, metal = item.removeprefix("nonmagical ").partition(" unless ")
            rider = f" from nonmagical attacks{unless}{metal}" * item.startswith("nonmagical ")
            by_rider.setdefault(rider, []).append(kind)
        clauses[label] = [", ".join(kinds) + rider for rider, kinds in by_rider.items() if kinds]
        clauses[label] += [remarks[label]] if label in remarks else []
    return clauses


def _defences(sheet: "Sheet") -> str:
    clauses = _defence_clauses(sheet)
    clauses["Immune"] += [", ".join(sheet.condition_immunities)] * bool(sheet.condition_immunities)
    lines = [f"{label}: {'; '.join(parts)}" for label, parts in clauses.items() if parts]
    is_free_text = not sheet.defenses.startswith(tuple(clauses))
    return ". ".join(filter(None, [sheet.defenses * is_free_text, *lines]))[:500]


def figures_table(rows: Iterable[tuple["Sheet", str]], last: str) -> "Table":
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("Name", style="bold", overflow="fold")
    for header in ("HP", "AC", "Init", "Stealth", "Passive", "Speed", "Dark"):
        table.add_column(header, justify="right", no_wrap=True)
    table.add_column(last, overflow="fold")
    for sheet, remark in rows:
        signed = (f"{sheet.initiative:+}", f"{sheet.stealth:+}")
        figures = (sheet.hp, sheet.ac, *signed, sheet.passive_perception, sheet.speed, sheet.darkvision or None)
        table.add_row(sheet.name, *("-" if figure is None else str(figure) for figure in figures), remark)
    return table


def stat_block(sheet: "Sheet") -> "RenderableType":
    from rich.console import Group
    from rich.panel import Panel
    from rich.table import Table
    from rich.text import Text

    from ambuscade.model.sheet import ABILITY_FIELDS, ability_modifier

    senses = {sense: getattr(sheet, sense) for sense in ("darkvision", "blindsight", "tremorsense", "truesight")}
    lines = {
        "AC": "" if sheet.ac is None else str(sheet.ac),
        "Hit points": f"{sheet.hp or ''} ({sheet.hit_dice})".removesuffix(" ()"),
        "Initiative": f"{sheet.initiative:+}",
        "Speed": ", ".join([f"{sheet.speed} ft", *(f"{move} {feet} ft" for move, feet in sheet.speeds.items())]),
        "Saves": ", ".join(f"{ability.title()} {bonus:+}" for ability, bonus in sheet.saves.items()),
        "Skills": ", ".join(
            f"{skill.replace('-', ' ').capitalize()} {bonus:+}"
            for skill, bonus in sorted({**sheet.skills, "stealth": sheet.stealth}.items())
        ),
        "Senses": ", ".join(
            [
                *(f"{sense} {feet} ft" for sense, feet in senses.items() if feet),
                f"passive Perception {sheet.passive_perception}",
            ]
        ),
        "Defences": _defences(sheet),
        "Features": ", ".join(sheet.features),
        "Spells": _spells(sheet),
    }
    for kind, heading in _KINDS.items():
        label = f"{heading} ({sheet.legendary_actions})" if kind == "legendary" else heading
        lines[label] = "\n".join(_action(one) for one in sheet.actions if one.kind == kind)
    figures = Table.grid(padding=(0, 2))
    figures.add_column(style="bold")
    for label, line in lines.items():
        if line:
            figures.add_row(label, line)
    abilities = Table(*(ability.upper() for ability in ABILITY_FIELDS), box=None, pad_edge=False)
    abilities.add_row(*(f"{score} ({ability_modifier(score):+})" for score in map(sheet.score, ABILITY_FIELDS)))
    kind = ", ".join(filter(None, (sheet.type, sheet.challenge and f"challenge {sheet.challenge}")))
    top = (Text(kind, style="italic"), "") if kind else ()
    return Panel.fit(Group(*top, abilities, "", figures), title=Text(sheet.name, "bold"), title_align="left")


def _spells(sheet: "Sheet") -> str:
    by_uses: dict[str, list[str]] = {}
    for name, innate in sheet.innate.items():
        by_uses.setdefault(innate.uses or "At will", []).append(
            f"{name} (level {innate.level})" if innate.level else name
        )
    slots = "/".join(str(sheet.slots.get(level, 0)) for level in range(1, max(sheet.slots, default=0) + 1))
    lines = [
        f"DC {sheet.spell_dc}, {sheet.spell_attack or 0:+} to hit" * bool(sheet.spell_dc),
        f"Slots {slots}: " * bool(slots) + ", ".join(sheet.spells),
        *(f"{uses}: {', '.join(names)}" for uses, names in by_uses.items()),
    ]
    return "\n".join(filter(None, lines))


def _consequence(one: "Action | Rider") -> str:
    from ambuscade.model.action import Rider

    save = f"DC {one.dc} {one.save.title()}" if one.save and one.dc else ""
    when, damage = (" and ".join(one.when), one.damage) if isinstance(one, Rider) else ("", "")
    brings = ", ".join(filter(None, (damage, *(effect.name for effect in one.effects))))
    return ": ".join(filter(None, (when and f"if {when}", save, brings)))


def _action(action: "Action") -> str:
    from ambuscade.model.damage import written

    limits = ", ".join(filter(None, (action.uses, f"costs {action.cost}" if action.cost > 1 else "")))
    figures = (
        "" if action.attack is None else f"{action.attack:+} to hit",
        action.reach,
        action.makes.replace("|", "or"),
        written(action.parts),
        _consequence(action),
        *map(_consequence, action.riders),
        action.heal and f"heals {action.heal}",
        (action.teleport and f"teleports {action.teleport} ft") or "",
        action.summary,
        action.text if len(action.text) <= _BRIEF else "",
    )
    name = f"{action.name} ({limits})" if limits else action.name
    return f"{name}: {'; '.join(filter(None, figures))}" if any(figures) else name
