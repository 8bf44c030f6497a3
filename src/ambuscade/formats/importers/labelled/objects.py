"""A creature as keys and values under everyday names, such as "Armor Class" or `hit_points`, whatever wrote it."""

from collections.abc import Iterator

from ambuscade.formats.importers.draft import Draft
from ambuscade.formats.importers.labelled.games import drafted
from ambuscade.formats.importers.labelled.headers import Meaning, header_key, meaning_of
from ambuscade.formats.importers.labelled.lists import KINDS, is_prose
from ambuscade.formats.importers.labelled.pathfinder import ONLY_SHOWN
from ambuscade.formats.importers.markup import from_html, from_markdown
from ambuscade.formats.importers.node import Node
from ambuscade.formats.importers.prose.lines import plain_lines
from ambuscade.formats.importers.prose.text import Entry
from ambuscade.model.options import RulesId
from ambuscade.model.words import listed

SOURCE = "JSON with a stat block's labels"
_NO_FIGURES = frozenset(
    [
        "monsterxp",
        "sources",
        "ecology",
        "descshort",
        "racialmodifiers",
        "source",
        "description",
        "image",
        "img",
        "imgurl",
        "url",
        "id",
        "index",
        "slug",
        "layout",
        "page",
        "tags",
        "xp",
        "proficiencybonus",
        "aliases",
        "statblock",
        "legendarydescription",
        "cssclasses",
        "cssclass",
        "columns",
        "dice",
        "bestiary",
    ]
)
_DEPTH = 3


def recognises(entry: Node) -> bool:
    fields = {meaning.field for key in list(entry.value)[:200] if (meaning := meaning_of(key))}
    return (
        "name" in fields
        and len(fields - {"name", "type", "subtype", "alignment", "size", "level", "side", *ONLY_SHOWN}) > 1
    )


def name_of(entry: Node) -> str:
    names = [
        (meaning.rank, value.text)
        for key, value in entry.pairs()
        if (meaning := meaning_of(key)) and meaning.field == "name"
    ]
    return min(names, default=(0, ""))[1]


def read(entry: Node, rules: RulesId) -> Draft:
    cells: dict[str, tuple[Meaning, str]] = {}
    entries: list[Entry] = []
    unknown = []
    for key, value in entry.pairs():
        meaning = meaning_of(key)
        if not value and value.value != 0:
            continue
        if not meaning:
            unknown += [key] * (header_key(key) not in _NO_FIGURES)
        elif meaning.field in KINDS and not value.text:
            entries += _entries(value, KINDS[meaning.field])
        elif meaning.field == "spells" and (is_prose(text := _text(value, "\n", ": ")) or ":" in text):
            entries.append(Entry("spells", _plain(text), "spells"))
        elif meaning.field == "spell_like_abilities":
            cells[meaning.field] = meaning, _plain(_text(value, "\n", ": "))
        elif meaning.field not in cells or meaning.rank < cells[meaning.field][0].rank:
            cells[meaning.field] = meaning, _cell(meaning, value)
    draft = drafted(cells.values(), rules, player=False, entries=entries, is_stat_block=True)
    if unknown:
        draft.ignored.append(listed((f"`{key[:30]}`" for key in unknown), most=6))
    return draft


def _cell(meaning: Meaning, value: Node) -> str:
    if meaning.field in KINDS:
        return value.text
    if meaning.field in ("hp", "ac", "challenge") and not value.text:
        value = next(iter(value)).first("value", "average", "max", "ac", "cr", "rating", "")
    return _plain(_text(value)) if meaning.field != "name" else value.text


def _text(value: Node, between: str = ", ", joint: str = " ", depth: int = 0) -> str:
    """A list or an object as one would type it: `[{dexterity: 5}]` is `dexterity 5`."""
    if depth > _DEPTH or not isinstance(value.value, dict | list):
        return value.text
    if value.is_object and "name" in value.value and (amount := value.first("desc", "value", "modifier", "bonus")).text:
        return f"{value['name'].text}{joint}{amount.text}".removeprefix(joint)
    parts = (
        [(f"{key.replace('_', ' ')}{joint}", item) for key, item in value.pairs()]
        if value.is_object
        else [("", item) for item in value]
    )
    texts = ((label, _text(item, ", " if label else between, joint, depth + 1)) for label, item in parts[:200])
    return between.join(label + text for label, text in texts if text)


def _entries(listed: Node, kind: str) -> Iterator[Entry]:
    for item in listed:
        text = _plain(_text(item.first("desc", "description", "text", "entries", "content"), "\n"))
        if item["name"].text:
            yield Entry(_plain(item["name"].text), text, kind)
        elif item.text or text:
            name, _, text = _plain(item.text or text).partition(". ")
            yield Entry(name, text, kind)


def _plain(text: str) -> str:
    return "\n".join(line.text for line in plain_lines(from_markdown(from_html(text)))) or text[:20]
