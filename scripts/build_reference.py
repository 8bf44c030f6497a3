"""Writes the manual's reference pages from the declarations: `python scripts/build_reference.py`."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from ambuscade.commands import COMMANDS, Command
from ambuscade.formats.scene.drawing import Drawing, Light
from ambuscade.formats.scene.reading import Heading
from ambuscade.model.action import Action
from ambuscade.model.entry import Entry
from ambuscade.model.features import Feature
from ambuscade.model.options import PRESETS, Options
from ambuscade.model.proposal import PROPOSAL_KINDS
from ambuscade.model.rolls import CHECK_ALIASES, Check
from ambuscade.model.setting import HintMoment
from ambuscade.model.sheet import Sheet
from ambuscade.model.words import listed
from ambuscade.rules.effects.features import EFFECTS, FEATURES
from ambuscade.rules.ruleset import RuleSet
from ambuscade.rules.scene.overrides import SETTABLE
from ambuscade.rulesets import RULE_SETS

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by scripts/build_reference.py. Change the declarations or that script, and run it again. -->"
PLAYERS = {"gm": "", "own-turn": "own turn", "any-time": "any time"}


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(heads), "|---" * len(heads) + "|", *map(line, rows)])


def words(choices: Iterable[object], last: str = "or") -> str:
    return listed((f"`{choice}`" for choice in choices), last, most=1000)


def value(default: object) -> str:
    return str(default).lower()


def fields(model: type[BaseModel], but: Collection[str] = ()) -> str:
    """A default is shown unless it is nothing, 0 or false."""
    rows = (
        (f"`{name}`", field.description or "", f"`{value(field.default)}`" * _has_default(field.default))
        for name, field in model.model_fields.items()
        if name not in but
    )
    return table(("Field", "Meaning", "Default"), rows)


def _has_default(default: object) -> bool:
    return isinstance(default, int | str) and default not in ("", 0, "false")


def _command(command: Command) -> tuple[str, ...]:
    meaning = f"{command.summary} {command.details}".strip()
    example = f"`{command.example}`" * (command.example != command.name)
    return "<br>".join(f"`{usage}`" for usage in command.usages), meaning, example, PLAYERS[command.who]


def commands() -> str:
    topics = list(dict.fromkeys(command.topic for command in COMMANDS))
    by_topic = groupby(sorted(COMMANDS, key=lambda one: topics.index(one.topic)), key=lambda one: one.topic)
    heads = ("Command", "What it does", "Example", "Players")
    sections = "\n\n".join(f"## {topic}\n\n{table(heads, map(_command, group))}" for topic, group in by_topic)
    slots = [
        ("NAME, TARGET, OTHER", "One creature"),
        ("WHO, TARGETS, SOME", "One name or several. `party` or `foes` is a whole side, and `goblins` every Goblin"),
        ("CHECK", words([*get_args(Check), *CHECK_ALIASES])),
        ("KIND", words(PROPOSAL_KINDS)),
        ("LABEL", "A [condition or effect](features.md), or any words of your own"),
        ("OPTION", "One of the [table's options](options.md)"),
        ("FIELD", f"For `add`, a [creature's field](scenes.md#a-creature). For `set`: {words(SETTABLE)}"),
        ("SQUARE", "A column and a row, such as `B3`. A1 is at the top left"),
    ]
    return f"""# Commands

Type these in the browser's command bar (press `/`) or in [the terminal](terminal.md). Tab completes a word. A command
that is refused changes nothing, and `undo` takes back one that was not.

Capitals stand for something of your own, parts in [brackets] may be left out, and `|` is a choice. A name's case and
spaces do not count, and its first letters will do if nobody else shares them: `goblin2`, `wr`. Double quotes make
several words one, and keep a word from being read as part of a name or as a keyword.

{table(("Word", "Stands for"), slots)}

The last column below says when a player may give the command for their own character. The rest are the GM's alone.

{sections}
"""


def _option(name: str) -> tuple[str, ...]:
    field = Options.model_fields[name]
    default = value(field.default)
    others = [f"`{choice}`" for choice in Options.choices(name) if choice != default] or ["a number"]
    return f"`{name}`", field.title or "", f"`{default}`", ", ".join(others), field.description or ""


def options() -> str:
    heads = ("Option", "On the screen", "Default", "Or", "Meaning")
    by_topic = groupby(Options.model_fields, key=Options.topic)
    sections = "\n\n".join(f"## {topic}\n\n{table(heads, map(_option, names))}" for topic, names in by_topic)
    presets = (
        (f"`rule {name}`", words((f"{option} {to}" for option, to in values.items()), "and"))
        for name, values in PRESETS.items()
    )
    return f"""# The table's options

Change an option at any time, on the page for [preparing](preparing.md) or with `rule OPTION VALUE`. The campaign keeps
it for later encounters. A [scene file](scenes.md) can set its own, for that encounter alone.

{sections}

## Presets

{table(("Command", "Sets"), presets)}
"""


def _meanings(features: dict[str, Feature]) -> str:
    return table(("Id", "What it does"), ((f"`{name}`", one.description) for name, one in sorted(features.items())))


def _condition(label: str) -> tuple[str, ...]:
    meanings = (rules.conditions.get(label) for rules in RULE_SETS.values())
    return f"`{label}`", *(meaning.description if meaning else "" for meaning in meanings)


def _own_features(rules: RuleSet) -> str:
    """A table of its own, for a rule set that has features that the others lack."""
    own = {key: feature for key, feature in rules.features.items() if feature is not FEATURES.get(key)}
    return f"\n### {rules.name}\n\n{_meanings(own)}\n" if own.keys() - FEATURES.keys() else ""


def features() -> str:
    labels = sorted({label for rules in RULE_SETS.values() for label in rules.conditions})
    return f"""# Features, effects and conditions

A feature belongs to a creature's sheet. An effect or a condition is put on it in play, with **Condition** or `effect`.
Any other label is kept as a reminder, and changes no roll.

## Features

Put flat bonuses into the creature's figures. A feature is for what a figure cannot hold.

{_meanings(FEATURES)}
{"".join(map(_own_features, RULE_SETS.values()))}
## Effects

{_meanings(EFFECTS)}

## Conditions

This is the part of each condition that Ambuscade applies. The rest is yours to judge. A blank means that the rule set
has no such condition.

{table(("Condition", *(rules.name for rules in RULE_SETS.values())), map(_condition, labels))}

## Your own

Define one in a [scene file](scenes.md), and use it as a feature or as an effect. One with a built-in id takes the place
of that id's modifiers.

```yaml
features:
  elven-cloak: {{checks: [stealth], advantage: true}}
  inspired: {{checks: [stealth, attack, save], die: 6, once: true}}
creatures:
  - {{name: Wren, side: party, features: [elven-cloak], effects: [inspired]}}
```

{fields(Feature)}

The checks are {words(get_args(Check), "and")}. The last is any other ability check.
"""


def scenes() -> str:
    return f"""# Scene files

A scene is an encounter written down in YAML. You never have to write one: [prepare](preparing.md) the encounter in the
browser, and save it as a scene file to keep or share it. Open one on the welcome page, or with
`ambuscade play camp.yaml`. A mistake is reported with its line.

```yaml
name: The toll bridge
light: dim
options: {{stealth_check: group}}
alarm: H1
map:
  size: [8, 5]
  walls: [[[4, 0], [4, 2]], [[4, 3], [4, 5]]]
  doors: [[[4, 2], [4, 3]]]
  cover: [B2, C4]
  lights: [{{at: G3, bright: 10}}]
creatures:
  - {{name: Wren, side: party, dex: 18, stealth: 8, hp: 21, features: [cunning-action], at: A1}}
  - {{base: Guard, count: 2, at: [F1, F5], patrol: [F1, F5]}}
  - name: Tollkeeper
    hp: 9
    asleep: natural
    at: H5
    actions: [{{name: Cudgel, attack: 2, damage: 1d4}}]
```

Only a creature's `name` or `base` is needed. Where no default is given below, it is nothing, 0 or false.
[The campaign](campaign.md) says what a scene takes from your party.

## The scene

{fields(Heading)}

See [the options](options.md) and [features](features.md). The moments for `hints` are
{words(get_args(HintMoment), "and")}.

## A creature

{fields(Entry)}

Its figures, which override those of its `base`:

{fields(Sheet, but=("name",))}

Each of its `actions`:

{fields(Action)}

## The map

A point is `[x, y]`, counted in squares from the top left corner, so that A1 lies between `[0, 0]` and `[1, 1]`. A line
is a list of points. See also [Maps](maps.md).

{fields(Drawing)}

Each of its `lights`:

{fields(Light)}
"""


def pages() -> dict[Path, str]:
    return {DOCS / f"{page.__name__}.md": f"{page()}\n{NOTICE}\n" for page in (commands, options, features, scenes)}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
