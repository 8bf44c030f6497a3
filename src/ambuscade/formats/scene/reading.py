"""From a scene's fields to an encounter, with what the campaign carries over."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ambuscade.formats.scene.document import as_spelt, given, within
from ambuscade.formats.scene.drawing import FindFile, read_drawing
from ambuscade.model import limits
from ambuscade.model.battlemap import Light
from ambuscade.model.creature import FOES, NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.entry import Bestiary
from ambuscade.model.errors import BadField, did_you_mean
from ambuscade.model.features import Feature
from ambuscade.model.fields import AnyCase, Commas, Id, Line, Name, Prose, Strict, validated
from ambuscade.model.group import Group, Response
from ambuscade.model.options import RulesId
from ambuscade.model.party import Carried, Lineup, Member
from ambuscade.model.setting import Alarm, Briefing, HintMoment, Setting
from ambuscade.model.sheet import ABILITY_FIELDS, FIELD_ALIASES, Sheet
from ambuscade.model.square import NamedSquare, Square
from ambuscade.model.words import folded, slug
from ambuscade.rules.movement.placing import overlapping
from ambuscade.rules.scene.new_creatures import check_squares, known_fields, with_entry
from ambuscade.wording import words

_RULES_AS_SAID = re.compile(r"(?:dnd)?(?:5e)?(2014|2024)|(?:pf|pathfinder)1e?")
_SIDES_AS_SAID = {
    **dict.fromkeys((PARTY, "player", "players", "pc", "pcs", "heroes", "allies"), PARTY),
    **dict.fromkeys((FOES, "enemy", "enemies", "monster", "monsters"), FOES),
    NEUTRAL: NEUTRAL,
}


def _rules(value: Any) -> Any:
    said = _RULES_AS_SAID.fullmatch("".join(filter(str.isalnum, str(value).casefold().replace("&", "n"))))
    return value if not said else f"dnd{said[1]}" if said[1] else "pf1"


@dataclass(frozen=True)
class Scene:
    """`notices` say what was assumed or mended."""

    encounter: Encounter
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    lineup: Lineup = field(default_factory=Lineup)


class GroupFields(Strict):
    response: Annotated[Response, AnyCase] = Field(
        default="come", description="On hearing a fight it will `come`, `hold` its ground or `ignore` it."
    )
    notes: Prose = Field(default="", description="For the GM's eyes.")


class Heading(Strict):
    name: Name = Field(description="The encounter's title. The default is the file's name.")
    rules: Annotated[RulesId, BeforeValidator(_rules)] = Field(
        default="dnd2014", description="`dnd2014`, `dnd2024` or `pf1`."
    )
    notes: Prose = Field(default="", description="For the GM's eyes.")
    options: Any = Field(default=None, description="Overrides the table's options, for this encounter alone.")
    light: Annotated[Light, AnyCase] = Field(default="bright", description="`bright`, `dim` or `dark`.")
    quiet: bool = Field(default=False, description="No background sound.")
    alarm: Line = Field(default="false", description="The alarm's square, or `true` without a map.")
    goal: NamedSquare | None = Field(default=None, description="The square that the sneakers are making for.")
    plan: Annotated[tuple[Name, ...], Commas] | None = Field(
        default=None, max_length=limits.CREATURES, description="The default ambush order."
    )
    hints: dict[Annotated[HintMoment, AnyCase], Prose] = Field(
        default={}, description="Advice to show at certain moments."
    )
    features: dict[Id, Any] = Field(default={}, max_length=200, description="Features and effects of your own, by id.")
    groups: dict[Id, GroupFields | None] = Field(
        default={}, max_length=limits.CREATURES, description="By name, such as `{den: {response: hold}}`."
    )
    map: Any = Field(default=None, description="A map's file, or a drawing.")
    creatures: Any = Field(default=(), description="Everyone in the scene.")


def empty_scene(name: str, rules: RulesId, carried: Carried) -> Scene:
    heading = validated(Heading, {"name": name, "rules": rules})
    encounter = _with_party(Encounter(heading.name, heading.rules, carried.options), carried.party)
    return Scene(replace(encounter, plan=_plan(encounter, None, carried)))


def build_scene(document: Any, title: str, find_file: FindFile, bestiary: Bestiary, carried: Carried) -> Scene:
    """Raises `BadField`, with the path from the top of the document."""
    heading = validated(Heading, {"name": title, **given(document, "name: The bandit camp")})
    with within("options"):
        own_options = given(heading.options, "stealth_check: group")
        options = carried.options.changed(own_options)
    encounter = Encounter(
        name=heading.name,
        rules=heading.rules,
        options=options,
        features={name: _feature(name, fields) for name, fields in heading.features.items()},
        groups={name: Group(one.response, one.notes.strip()) for name, one in heading.groups.items() if one},
        briefing=Briefing(notes=heading.notes.strip(), hints={at: hint.strip() for at, hint in heading.hints.items()}),
        setting=Setting(heading.light, heading.quiet, goal=heading.goal),
    )
    pictures: dict[str, bytes] = {}
    notices: tuple[str, ...] = ()
    if heading.map is not None:
        with within("map"):
            battlemap, fixtures, picture, notices = read_drawing(heading.map, find_file)
        encounter = replace(encounter, map=battlemap, fixtures=fixtures)
        if picture and battlemap.picture:
            pictures[battlemap.picture] = picture
    check_squares(encounter, [heading.goal] if heading.goal else [], "goal")
    entries = _entries(heading)
    encounter = _peopled(
        replace(encounter, setting=replace(encounter.setting, alarm=_alarm(heading.alarm, encounter))),
        entries,
        bestiary,
        carried,
    )
    plan = _plan(encounter, heading.plan, carried)
    lineup = Lineup(
        is_closed=any(map(_is_party, entries)),
        own_options=frozenset(own_options),
        has_own_plan=heading.plan is not None,
    )
    return Scene(
        replace(encounter, plan=plan),
        pictures,
        (*notices, *_doubtful_sides(encounter), *_empty_groups(encounter), *map(words, overlapping(encounter))),
        lineup,
    )


def _empty_groups(encounter: Encounter) -> Iterator[str]:
    names = {creature.group for creature in encounter.creatures.values()}
    for name in encounter.groups.keys() - names:
        yield f"No creature is in the group `{name}`; {did_you_mean(name, names) or 'give its members a `group`.'}"


def _doubtful_sides(encounter: Encounter) -> Iterator[str]:
    """A side may have any name, so a slip in one cannot be refused. `enemies` is harmless unless there are `foes`."""
    sides = dict.fromkeys(creature.side for creature in encounter.creatures.values())
    for side in sides:
        for close in get_close_matches(side, _SIDES_AS_SAID, n=1, cutoff=0.8):
            meant = _SIDES_AS_SAID[close]
            if side != meant and (meant != FOES or FOES in sides):
                yield f"`{side}` was taken as a side of its own, against all the others. Did you mean `{meant}`?"


def _feature(name: str, fields: Any) -> Feature:
    with within("features", name):
        return validated(Feature, given(fields, "{checks: [stealth], bonus: 2}"))


def _alarm(said: str, encounter: Encounter) -> Alarm | None:
    if said.casefold() in ("false", "no", "off", "none"):
        return None
    if said.casefold() in ("true", "yes", "on"):
        if encounter.map:
            raise BadField("`alarm`: on a map, give the alarm's square, such as J2", "alarm")
        return Alarm()
    with within("alarm"):
        square = Square.named(said)
    check_squares(encounter, [square], "alarm")
    return Alarm(square)


def _entries(heading: Heading) -> list[dict[str, Any]]:
    if not isinstance(heading.creatures, list | tuple):
        raise BadField(
            "`creatures` is a list: start each creature with a dash and a space, `- name: Wren`", "creatures"
        )
    if len(heading.creatures) > limits.CREATURES:
        raise BadField(f"an encounter holds {limits.CREATURES} creatures at most", "creatures", limits.CREATURES)
    entries = []
    for index, typed in enumerate(heading.creatures):
        with within("creatures", index):
            if not isinstance(typed, dict):
                raise BadField("write a creature as fields, such as `{base: Goblin, count: 3}` or `{name: Wren}`")
            entries.append(known_fields(typed))
            _check_scores(entries[-1])
            for by_name in entries[-1].keys() & {"innate", "lines"}:
                entries[-1][by_name] = as_spelt(entries[-1][by_name])
    return entries


def _peopled(encounter: Encounter, entries: list[dict[str, Any]], bestiary: Bestiary, carried: Carried) -> Encounter:
    if not any(map(_is_party, entries)):
        taken = {folded(str(entry.get("name") or entry.get("base"))) for entry in entries}
        encounter = _with_party(encounter, [member for member in carried.party if folded(member.name) not in taken])
    members = {folded(member.name): member for member in carried.party}
    for index, entry in enumerate(entries):
        with within("creatures", index):
            first = encounter.serial + 1
            member = members.get(folded(str(entry.get("name") or entry.get("base")))) if _is_party(entry) else None
            if member:
                encounter = replace(encounter, features=member.own_features | encounter.features)
            encounter = _enlisted(encounter, entry, member, bestiary)
            if _is_party(entry):
                encounter = _wounded(encounter, range(first, encounter.serial + 1), members)
    return encounter


def _check_scores(entry: Mapping[str, Any]) -> None:
    for name, value in entry.items():
        if FIELD_ALIASES.get(name, name) in ABILITY_FIELDS.values() and str(value).startswith(("+", "-", "−")):
            raise BadField(f"`{name}` is the score, such as 16, and not its modifier", name)


def _is_party(entry: Mapping[str, Any]) -> bool:
    return slug(str(entry.get("side"))) == PARTY and "owner" not in entry


def _enlisted(encounter: Encounter, entry: dict[str, Any], member: Member | None, bestiary: Bestiary) -> Encounter:
    """A known member's figures are the campaign's, but for those that the scene gives."""
    if not member or "base" in entry:
        return with_entry(encounter, entry, bestiary)
    return with_entry(encounter, {"npc": member.npc, **entry, "base": member.name}, _Only(member.sheet))


@dataclass(frozen=True)
class _Only:
    """A bestiary of one, since a monster may share a character's name."""

    sheet: Sheet

    def find(self, name: str, rules: RulesId) -> Sheet:
        return self.sheet

    def names(self, rules: RulesId) -> list[str]:
        return [self.sheet.name]


def _wounded(encounter: Encounter, ids: range, members: Mapping[str, Member]) -> Encounter:
    newcomers = ((encounter.creatures[number], members.get(folded(encounter.creatures[number].name))) for number in ids)
    hurt = {creature.id: member.wounding(creature) for creature, member in newcomers if member}
    return replace(encounter, creatures=encounter.creatures | hurt)


def _with_party(encounter: Encounter, party: tuple[Member, ...] | list[Member]) -> Encounter:
    creatures, features = {}, {}
    for number, member in enumerate(party[: limits.CREATURES], 1):
        creatures[number] = member.wounding(Creature(number, member.name, member.sheet, number, PARTY, npc=member.npc))
        features.update(member.own_features)
    return replace(encounter, creatures=creatures, serial=len(creatures), features=features | encounter.features)


def _plan(encounter: Encounter, names: tuple[str, ...] | None, carried: Carried) -> tuple[int, ...]:
    if names is None:
        known = (encounter.named(name) for name in carried.plan)
        return tuple(creature.id for creature in known if creature and creature.side == PARTY)
    plan: list[int] = []
    everyone = encounter.creatures.values()
    for index, name in enumerate(names):
        exact = encounter.named(name)
        meant = [exact] if exact else [one for one in everyone if folded(name) in (folded(one.kind), one.side)]
        if not meant:
            advice = did_you_mean(name, (one.name for one in everyone)) or "nobody in the scene has that name"
            raise BadField(f"`{name}`: {advice}", "plan", index)
        plan.extend(creature.id for creature in meant)
    return tuple(dict.fromkeys(plan))
