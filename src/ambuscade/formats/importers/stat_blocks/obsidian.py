"""Obsidian's Fantasy Statblocks: YAML in a `statblock` code block, or in a note's front matter."""

import json
import re
from functools import partial

from ambuscade.content.bestiary import BuiltIn
from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.labelled import objects
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.lines import without_dice_roller
from ambuscade.formats.importers.stat_blocks.block import Block
from ambuscade.formats.scene.document import parse
from ambuscade.model.errors import BadInput
from ambuscade.model.options import RulesId

_OPENS = re.compile(r"[> ]*(?:```+|~~~+) ?statblock\s*")
_CLOSES = re.compile(r"[> ]*(?:```+|~~~+)\s*")
_NAME = re.compile(r"^\"?(name|monster|creature|extends)\"?: *[\"']?(.*?)[\"']? *$", re.M)
_BARE = re.compile(r"^\"?(?:stats\"?:|statblock: *true)", re.M)
_UNREAD = re.compile(r"^(?:image|sources):.*(?:\n[ -].*)*", re.M)
_ASIDE = re.compile(r" ?\([^()]*\)")
_LENGTH = 100_000


def blocks_in(lines: list[str], rules: RulesId) -> list[Block]:
    spans, start = [], None
    for number, line in enumerate(lines):
        if start is None and _OPENS.fullmatch(line):
            start = number
        elif start is not None and _CLOSES.fullmatch(line):
            spans.append(range(start + 1, number))
            start = None
    if not spans and _BARE.search("\n".join(lines[:200])):
        rules_at = [number for number, line in enumerate(lines) if line.strip() == "---"]
        first = start + 1 if start is not None else int(rules_at[:1] == [0])
        spans = [range(first, next((number for number in rules_at if number > first), len(lines)))]
    blocks = []
    for span in spans:
        text = "\n".join(re.sub(r"^(?:> ?)+", "", lines[number]) for number in span)[:_LENGTH]
        names = dict(_NAME.findall(text))
        name = names.get("name") or next(iter(names.values()), "")
        blocks.append(Block(name, span, set(span), partial(_draft, text, rules)))
    return blocks


def _draft(text: str, rules: RulesId) -> Draft:
    # The plugin forgives what is not valid YAML: a link to a picture, a book's title, or a bare dash among the scores.
    text = re.sub(r"(?m)^(pf1e_stats: )\[(.*)\]", lambda said: said[1] + json.dumps(_ASIDE.sub("", said[2])), text)
    text = _UNREAD.sub(lambda unread: "\n" * unread[0].count("\n"), text)
    entry = Node(parse(without_dice_roller(text.replace("!!int ", ""))))
    if not entry.is_object:
        raise BadInput("this statblock has no fields")
    base = entry.first("monster", "creature", "extends").text
    own = {key: value for key, value in entry.value.items() if key not in ("monster", "creature", "extends")}
    own["initiative"] = own.pop("modifier", own.get("initiative"))
    draft = objects.read(Node({"name": base, **own}), rules)
    if not base:
        return draft
    if not (sheet := BuiltIn().find(base, rules)):
        raise BadInput(f"it builds on `{base[:80]}`, which is not in the bestiary; give it figures of its own")
    changes = {field: value for field, value in draft.figures.items() if value not in (None, "", [], {})}
    draft.figures = dict(sheet.changed(changes))
    draft.assumed.append(f"it builds on the built-in {sheet.name}")
    return draft
