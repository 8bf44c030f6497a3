"""The cells that Pathfinder writes in its own way, whether they are a stat block's lines or a spreadsheet's."""

import re
from collections.abc import Iterable, Mapping

from ambuscade.formats.importers.draft import ACTIONS, Draft
from ambuscade.formats.importers.labelled import cells as common
from ambuscade.formats.importers.labelled.headers import Meaning
from ambuscade.formats.importers.prose.pathfinder import repertoire
from ambuscade.formats.importers.prose.pathfinder.defences import bonuses_against, defences_in
from ambuscade.formats.importers.prose.pathfinder.features import CLASS_FEATURES, feature_called
from ambuscade.formats.importers.prose.pathfinder.skills import skills_in
from ambuscade.formats.importers.prose.pathfinder.spells import Casting
from ambuscade.formats.importers.prose.pathfinder.text import Body, items, plain
from ambuscade.formats.importers.prose.text import Entry, Fields, given, plain_signs
from ambuscade.model.abilities import SIZES, Size, ability_modifier
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import one_line, slug

ABILITY_NAME = r"[A-Z][\w'’ ,/+:-]{1,60}?(?: ?\([^()]{1,40}\)){0,3} ?\((?i:ex|su|sp)(?:[ ,/a-z]{1,5}(?i:ex|su|sp))?\)"
"""What opens the paragraph of a special ability."""
_LINES = {
    **{"melee": "Melee", "ranged": "Ranged", "aura": "Aura", "defensive_abilities": "Defensive Abilities"},
    **{"weaknesses": "Weaknesses", "special_attacks": "Special Attacks", "special_qualities": "SQ"},
}
_SHOWN = {
    **{"space": "Space", "reach": "Reach", "languages": "Languages", "equipment": "Gear", "character_traits": "Traits"},
    **{"environment": "Environment", "organization": "Organization", "treasure": "Treasure"},
}
ONLY_PATHFINDERS = frozenset((*_LINES, "touch_ac", "flat_footed_ac", "bab", "cmb", "cmd", "spell_like_abilities"))
ONLY_SHOWN = ("languages", "environment", "organization", "treasure")
"""What a Pathfinder creature keeps as a line to show, and a 5e one does not keep."""
BESIDE_THE_FIGURES = ("space", "reach", "hp_remarks", "save_remarks", "ac_parts")
_READ_HERE = (*_LINES, *_SHOWN, *BESIDE_THE_FIGURES, "feats", "skills", "senses", "immunities", "resistances", "traits")
_SAVE = re.compile(r"\b(fort|ref|will)[a-z]*:? ?([+-]? ?\d\d?)(?: ?\(([^()]{1,200})\))?")
_SAVES = {"fort": "con", "ref": "dex", "will": "wis"}
_MANEUVERS = (
    "bull rush",
    "dirty trick",
    "disarm",
    "drag",
    "grapple",
    "overrun",
    "reposition",
    "steal",
    "sunder",
    "trip",
)
_USUAL_RANGES = {"darkvision": 60, "blindsight": 60, "blindsense": 30, "tremorsense": 60}
_SIZE_IN_STEALTH = 4


def drafted(
    cells: Iterable[tuple[Meaning, str]], player: bool, entries: Iterable[Entry] = (), is_stat_block: bool = False
) -> Draft:
    said: dict[str, str] = {}
    rest, entries = [], list(entries)
    for meaning, cell in cells:
        value = plain_signs(one_line(common.as_typed(cell)))[:6000]
        if value.casefold() in ("null", "n/a") or (meaning.field, value) == ("sr", "0"):
            continue
        if meaning.field == "spell_like_abilities" or (
            meaning.field == "spells" and re.search(r"CL \d|\d\w*[-:]", value)
        ):
            entries.append(Entry(meaning.field, value, "spells"))
        elif meaning.field == "armor":
            said["equipment"] = value
        elif meaning.field in _READ_HERE:
            said[meaning.field] = "; ".join(filter(None, (said.get(meaning.field), value.strip("- "))))
        else:
            rest += _without_remarks(meaning, cell, value, said)
    draft = common.drafted(rest, player, is_stat_block=is_stat_block)
    draft.is_pathfinder = True
    kind, size = str(draft.figures.get("type") or ""), str(draft.figures.get("size", "")).title()
    draft.figures["type"] = kind if kind.lower().startswith(SIZES) or not kind else f"{size} {kind.lower()}".strip()
    draft.figures["lines"] = {**draft.figures.get("lines", {}), **given(**_shown(said))}
    body = _body(draft, said)
    _read_senses(draft, said.get("senses", ""))
    _read_skills(draft, said.get("skills", ""), body)
    _read_maneuvers(draft, said)
    _read_abilities(draft, said, entries, body)
    _read_defences(draft, said)
    _read_spells(draft, entries)
    return draft


def _without_remarks(meaning: Meaning, cell: str, value: str, said: dict[str, str]) -> list[tuple[Meaning, str]]:
    """The bare figures, for the reader of any game's cells. What stands beside them goes into `said`."""
    field, words = meaning.field, plain(value)
    if field == "scores":
        return [(meaning, _scores(value.lower()))]
    if field in ABILITY_FIELDS.values():
        return [(meaning, "0" if words in ("-", "--", ",") and cell else cell)]
    if field == "saves" and (saves := list(_SAVE.finditer(words))):
        said["save_remarks"] = f"{said.get('save_remarks', '')} {words[saves[-1].end() :]}"
        said |= {f"{_SAVES[save[1]]}_save": save[3] for save in saves if save[3]}
        return [(Meaning(f"{_SAVES[save[1]]}_save"), save[2]) for save in saves]
    if field.endswith("_save") and (save := re.fullmatch(r"([+-]?\d\d?)(?: ?\(([^()]+)\))?(?:[;,] (.+))?", words)):
        said |= given(**{field: save[2]}, save_remarks=save[3])
        return [(meaning, save[1])]
    if field == "ac":
        said["ac_parts"] = f"{said.get('ac_parts', '')} {' '.join(re.findall(r'[(]([^()]*)', words))}"
        return [
            (
                meaning,
                re.sub(r" ?\([^()]*\)?|;(?! ?(?:touch|flat)).*", "", words)
                .replace(" touch", ", touch")
                .replace(",,", ","),
            )
        ]
    if field == "hp" and (
        hp := re.fullmatch(r"(\d{1,5})(?: each)? ?(?:\(([^()]*)\))?[;,]? ?((?:fast|regen).*)?", words)
    ):
        said["hp_remarks"] = "; ".join(filter(None, (said.get("hp_remarks"), hp[3])))
        return [(meaning, hp[1]), *[(Meaning("hit_dice"), _hit_dice(hp[2] or ""))] * bool(hp[2])]
    if field == "dr":
        # A barbarian's reduction of nonlethal damage alone would count against every blow.
        return [(meaning, re.sub(r",? ?\d+/lethal", "", value))]
    if field == "hit_dice":
        return [(meaning, _hit_dice(words) or cell)]
    if field == "speed":
        # Of `40 ft. (30 ft. in armor)` the first is taken, and the whole line is kept to show.
        usual = re.sub(r"\( ?((?:fly|swim|climb|burrow) \d+ ft)\.?\)", r", \1", words)
        usual = re.sub(r" ?\([^()]*\)|;.*|, (?:jet \d+ ft|earth glide)", "", usual)
        said["speed"] = value * (usual != words)
        return [(meaning, usual)]
    if field in ("cmb", "cmd", "initiative", "sr", "bab"):
        said[field] = words
        figure = re.match(r"[+-]? ?\d{1,3}(?=$|[ ;,/(])", words)
        return [(meaning, figure[0] if figure else "" if not words.strip(" ,-") else cell)]
    return [(meaning, cell)]


def _scores(words: str) -> str:
    """A dash is no score at all. Hero Lab writes one that something has changed as `14/18`."""
    bare = re.sub(r"\d+/(?=\d)", "", re.sub(r"\([^()]*\)", "", words))
    return re.sub(r"-+(?!\d)|\bnone\b|\bn/a\b", " 0", bare).replace("  ", " ")


def _hit_dice(text: str) -> str:
    """`3 HD; 2d8+1d10+3`, and `11d6+55 plus 15 false life`."""
    dice = re.search(r"\d{1,3}d\d{1,3}(?:[+-]\d{1,4}(?:d\d{1,3})?){0,8}", re.sub(r" ?([+-]) ?", r"\1", text))
    return dice[0] if dice else ""


def _shown(said: dict[str, str]) -> dict[str, str]:
    feats = re.sub(r"(?<=[a-z)])(?:B|APG|UM|UC|ACG|ARG)\b|\[\w{1,4}\]|\*", "", said.get("feats", ""))
    lines = {heading: said.get(field, "") for field, heading in _SHOWN.items()} | {
        "Feats": feats,
        "Speed": said.get("speed", ""),
    }
    return {heading: line.strip(" ,;")[:500] for heading, line in lines.items()}


def _whole(figures: Fields, field: str, usual: int = 10) -> int:
    figure = str(figures.get(field, ""))
    return int(figure) if figure.isascii() and figure.isdecimal() and len(figure) < 4 else usual


def _body(draft: Draft, said: dict[str, str]) -> Body:
    figures = draft.figures
    words = str(figures.get("type") or "").lower().split()
    size: Size = next((size for size in SIZES if size in (*words[:1], figures.get("size"))), "medium")
    counts = re.findall(r"(\d{1,3})d\d", str(figures.get("hit_dice", "")))
    return Body(
        size=size,
        strength=_whole(figures, "strength"),
        dex=_whole(figures, "dex"),
        con=_whole(figures, "con"),
        charisma=_whole(figures, "charisma"),
        hit_dice=min(sum(map(int, counts)), 100) or _whole(figures, "level", 1),
        reach=plain(said.get("reach", "")),
        dr=str(figures.get("dr", "")),
        has_finesse="weapon finesse" in said.get("feats", "").lower(),
    )


def _add_features(draft: Draft, names: Iterable[str]) -> None:
    known = filter(None, (feature_called(name, bool(draft.figures.get("level"))) for name in names))
    draft.figures["features"] = list(dict.fromkeys([*draft.figures["features"], *known]))[:50]


def _read_senses(draft: Draft, line: str) -> None:
    figures = draft.figures
    words = plain(line).replace("dragon senses", "blindsense 60 ft, darkvision 120 ft, low-light vision")
    if perception := re.search(r"perception:? ?([+-] ?\d\d?|\d\d?)( ?\([^()]*\))?", words):
        figures.setdefault("perception", int(perception[1].replace(" ", "")))
        words = words.replace(perception[0], "")
    others = []
    for item in items(words):
        sense, feet = re.match(r"[a-z]*", item.replace("lifesense", "blindsight")), re.search(r"\d{1,4}", item)
        if sense and sense[0] in _USUAL_RANGES:
            field = sense[0].replace("blindsense", "blindsight")
            figures.setdefault(field, int(feet[0]) if feet else _USUAL_RANGES[sense[0]])
            draft.assumed += [f"{item} reaches {figures[field]} ft"] * (not feet and item != "lifesense")
            others += [item] * (item.startswith(("blindsense", "lifesense")))
        elif item == "true seeing":
            figures.setdefault("truesight", 120)
        else:
            others.append(item)
    _add_features(draft, others)
    figures["lines"] |= given(
        Senses=", ".join(item for item in dict.fromkeys(others) if not feature_called(item))[:500]
    )


def _read_skills(draft: Draft, line: str, body: Body) -> None:
    figures = draft.figures
    skills, unknown = skills_in(line)
    figures["skills"] |= skills
    draft.ignored += [f"`{name[:30]}`, which is not one of Pathfinder's skills" for name in unknown]
    if line and not skills:
        draft.ignored.append(f"the skills `{line[:40]}`")
    if "perception" in skills and isinstance(figures.get("perception"), int):
        figures["skills"]["perception"] = figures["perception"]
    if "stealth" not in {*figures, *figures["skills"]} and body.size != "medium":
        smaller = SIZES.index("medium") - SIZES.index(body.size)
        figures["stealth"] = ability_modifier(body.dex) + _SIZE_IN_STEALTH * smaller


def _read_maneuvers(draft: Draft, said: dict[str, str]) -> None:
    """`+9 (+13 grapple)`, and `19 (23 vs. bull rush or trip, can't be disarmed)`."""
    for field, special in (("cmb", "cmb_for"), ("cmd", "cmd_against")):
        remarks = said.get(field, "").partition("(")[2].replace("grappling", "grapple").replace("attached", "grapple")
        for figure, which in re.findall(r"([+-]?\d\d?)([a-z, ]+)", remarks):
            named = {slug(name): int(figure) for name in _MANEUVERS if name in which.partition("can")[0]}
            draft.figures[special] = draft.figures.get(special, {}) | named


def _read_abilities(draft: Draft, said: dict[str, str], entries: list[Entry], body: Body) -> None:
    figures = draft.figures
    traits = said.get("traits", "")
    names = re.split(rf"(?:^|(?<=[.;] ))({ABILITY_NAME})[:.]? ", traits)
    paragraphs = [*map(Entry, names[1::2], names[2::2]), *(one for one in entries if one.kind != "spells")]
    lines = {heading: said.get(field, "") for field, heading in _LINES.items()} | {"hp": _hp_remarks(said)}
    lines["SQ"] = ", ".join(filter(None, (lines["SQ"], names[0])))
    read = repertoire(lines, paragraphs[:ACTIONS], body)
    figures["lines"] |= read.lines
    # A class feature's paragraph would stand in the way of the action that the rules make for it.
    has_levels = bool(figures.get("level"))
    own = [
        one
        for one in read.actions
        if not (has_levels and slug(one["name"]) in CLASS_FEATURES and one["kind"] == "trait")
    ]
    figures["actions"] = [*(figures.get("actions") or ()), *own]
    draft.assumed += [f"`{extra[:40]}` after a hit is left to you, since it has no figures" for extra in read.unruled]
    draft.ignored += [f"the attack `{text[:40]}`; write one as `bite +5 (1d6+2)`" for text in read.unread]
    feats = items(figures["lines"].get("Feats", ""))
    _add_features(draft, (*feats, *read.names))
    if "incorporeal" in read.names and "incorporeal" not in figures.get("type", ""):
        figures["type"] = f"{figures.get('type', '')} (incorporeal)".replace(") (", ", ").strip()
    if hardness := re.search(r"hardness (\d\d?)", plain(lines["Defensive Abilities"])):
        figures["dr"] = "; ".join(filter(None, (figures.get("dr"), f"{hardness[1]}/hardness")))


def _read_defences(draft: Draft, said: dict[str, str]) -> None:
    figures = draft.figures
    immune = said.get("immunities", "") + ", trip" * bool(re.search(r"can(?:'t|not) be tripped", said.get("cmd", "")))
    lists, others = defences_in(immune, said.get("resistances", ""), said.get("weaknesses", ""))
    figures |= {name: [*figures.get(name, ()), *kinds] for name, kinds in lists.items()}
    figures["lines"] |= given(Immune=", ".join(others)[:500])
    always, _, at_times = plain(said.get("ac_parts", "")).strip("() ").partition(";")
    parts: dict[str, int] = {}
    for item in items(always):
        bonus, name = (
            re.search(r"[+-] ?\d\d?", item),
            re.search(r"[a-z][a-z ]{0,30}", item.replace("natural armor", "natural")),
        )
        if bonus and name and " vs " not in item and len(parts) < 20:
            parts[slug(name[0])] = parts.get(slug(name[0]), 0) + int(bonus[0].replace(" ", ""))
    figures |= given(ac_parts=parts)
    remarks = {"AC": at_times.strip(), "Saves": plain(said.get("save_remarks", "")).strip(" ;,")}
    modifiers = bonuses_against(remarks["AC"], "ac") + bonuses_against(remarks["Saves"], "save")
    for label, ability in _SAVES.items():
        if (total := said.get(f"{ability}_save")) and isinstance(usual := figures["saves"].get(ability), int):
            remarks[label.title()] = total
            modifiers += bonuses_against(total, "save", ability, usual)
    if summary := ". ".join(f"{label} {remark}" for label, remark in remarks.items() if remark):
        gives = given(gives=given(modifiers=modifiers[:30]))
        figures["actions"].append({"name": "Special Defenses", "kind": "trait", "summary": summary[:500], **gives})


def _read_spells(draft: Draft, entries: list[Entry]) -> None:
    figures, casting = draft.figures, Casting()
    for entry in entries:
        if entry.kind == "spells":
            casting.read(entry.text, is_innate=entry.name == "spell_like_abilities")
    figures |= casting.fields({short: _whole(figures, ABILITY_FIELDS[short]) for short in ("int", "wis", "cha")})
    figures["actions"] = [*figures["actions"], *casting.actions][:ACTIONS]
    figures["lines"] |= given(**{"Only on itself": ", ".join(casting.limits).lower()[:500]})
    figures["skills"] |= given(concentration=casting.concentration)
    draft.ignored += [f"`{text[:40]}` among its spells" for text in casting.unread]


def _hp_remarks(said: Mapping[str, str]) -> str:
    """Some notes give what stops regeneration as an item of its own."""
    return re.sub(r"(?i)[;,] ?regeneration weakness(?:es)?:? ([^;]+)", r" (\1)", said.get("hp_remarks", ""))
