"""A creature's stat block, as it stands now. Whatever can be rolled comes with its button."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ambuscade.model.abilities import Ability, ability_modifier
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Tally, Terms
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import slug
from ambuscade.rules.combat.checks import SKILL_CHECKS, saving
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.repertoire import actions_of, spells_of
from ambuscade.rules.combat.using.uses import Left, slots_left, uses_left
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.effects.bearing import feature_named, spoken
from ambuscade.rules.effects.figures import Situation, tally
from ambuscade.rules.effects.modifiers import armour_class, speed_of, terms_for
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.buttons import Button
from ambuscade.views.gm.creature.action_lines import ActionLine, is_usable, with_button
from ambuscade.views.gm.creature.action_words import figures_of, spell_kind
from ambuscade.views.gm.creature.printed_block import PrintedBlock, printed_block
from ambuscade.views.gm.creature.targets import TargetPick
from ambuscade.views.gm.creature.using import button_to_use, plan_of
from ambuscade.views.printed import printed
from ambuscade.wording.combat.dice import tally_lines, terms_lines

_ON_ITS_TURN = ("full-round", "action", "move", "bonus", "free")
_AT_OTHER_TIMES = ("legendary", "lair", "reaction", "trait")
_PLAIN_SKILLS: dict[str, Ability] = {"insight": "wis", "deception": "cha", "performance": "cha"}
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")


class Figure(NamedTuple):
    """`reasons` has a line for each thing that bears on it."""

    label: str
    value: str
    reasons: str = ""
    is_changed: bool = False


class Score(NamedTuple):
    name: str
    score: int
    modifier: int
    save: Figure | None


class Actions(NamedTuple):
    heading: str
    lines: tuple[ActionLine, ...]
    uses: Left | None = None


class SpellLevel(NamedTuple):
    heading: str
    slots: Left | None
    spells: tuple[tuple[Button, Left | None], ...]


class StatBlock(NamedTuple):
    name: str
    kind: str
    figures: tuple[Figure, ...]
    on_its_turn: tuple[Actions, ...]
    spells: tuple[SpellLevel, ...]
    at_other_times: tuple[Actions, ...]
    abilities: tuple[Score, ...]
    skills: tuple[tuple[str, str, int], ...]
    """Each one's name, its word in a command, and its modifier."""
    details: tuple[tuple[str, str], ...]


def stat_block_of(
    encounter: Encounter, creature: Creature, pick: TargetPick, shows_map: bool
) -> StatBlock | PrintedBlock:
    if in_its_own_layout := printed(encounter, creature):
        return printed_block(encounter, creature, in_its_own_layout, pick, shows_map)
    sheet = creature.sheet
    sections = dict(_sections(encounter, creature, pick, shows_map))
    rank = f"level {sheet.level}" if sheet.level else sheet.challenge and f"challenge {sheet.challenge}"
    return StatBlock(
        name=creature.name,
        kind=", ".join(filter(None, (sheet.type, rank))),
        figures=tuple(_figures(encounter, creature)),
        on_its_turn=tuple(sections[kind] for kind in _ON_ITS_TURN if kind in sections),
        spells=tuple(_spells(encounter, creature, pick, shows_map)),
        at_other_times=tuple(sections[kind] for kind in _AT_OTHER_TIMES if kind in sections),
        abilities=tuple(_score(encounter, creature, ability) for ability in ABILITY_FIELDS),
        skills=tuple(_skills(encounter, sheet)),
        details=_details(encounter, creature),
    )


def _skills(encounter: Encounter, sheet: Sheet) -> Iterator[tuple[str, str, int]]:
    """One that is no better than its ability is rolled with that ability's button."""
    for check in SKILL_CHECKS:
        plain = _PLAIN_SKILLS.get(check)
        if not plain or getattr(sheet, check) != ability_modifier(sheet.score(plain)):
            yield check_name(encounter, check), check, getattr(sheet, check)
    for key, bonus in sheet.skills.items():
        if key not in SKILL_CHECKS:
            yield key.replace("-", " ").capitalize(), key, bonus


def figure_of(label: str, figure: Tally) -> Figure:
    return Figure(label, str(figure.total), "\n".join(tally_lines(figure)) if figure.terms else "", bool(figure.terms))


def _roll_figure(label: str, terms: Terms) -> Figure:
    lines = terms_lines(terms)
    return Figure(label, f"{terms.modifier:+}", "\n".join(lines) if lines[1:] else "", bool(lines[1:]))


def _figures(encounter: Encounter, creature: Creature) -> Iterator[Figure]:
    sheet, armour = creature.sheet, armour_class(encounter, creature)
    yield figure_of("AC", armour) if armour else Figure("AC", "–")
    speed, now = tally(encounter, creature, "speed", sheet.speed), speed_of(encounter, creature)
    yield figure_of("Speed", speed if now or not sheet.speed else speed.plus("how it stands", -speed.total))
    yield _roll_figure("Initiative", terms_for(encounter, creature, "initiative"))
    if rules_of(encounter).opening.observers_roll:
        yield _roll_figure("Perception", terms_for(encounter, creature, "perception"))
    else:
        yield Figure("Passive", str(sheet.passive_perception))
    if sheet.spell_dc is not None:
        yield Figure("Spell DC", str(sheet.spell_dc))


def _score(encounter: Encounter, creature: Creature, ability: Ability) -> Score:
    score = max(0, tally(encounter, creature, "score", creature.sheet.score(ability), Situation(ability)).total)
    name, save = rules_of(encounter).vocabulary.saves.get(ability), None
    if name:
        terms, failed_by = saving(encounter, creature, Situation(ability))
        save = Figure(name, "fails", f"It is {failed_by}.", True) if failed_by else _roll_figure(name, terms)
    return Score(ability, score, ability_modifier(score), save)


def _details(encounter: Encounter, creature: Creature) -> tuple[tuple[str, str], ...]:
    sheet = creature.sheet
    known = {spell.name.casefold() for spell in spells_of(encounter, creature)}
    details = {
        **_defences(sheet),
        "Senses": ", ".join(f"{sense} {feet} ft" for sense in _SENSES if (feet := getattr(sheet, sense))),
        "Also moves": ", ".join(f"{way} {feet} ft" for way, feet in sheet.speeds.items()),
        "Other spells": ", ".join(name for name in (*sheet.spells, *sheet.innate) if name.casefold() not in known),
        **sheet.lines,
    }
    return tuple((name, text) for name, text in details.items() if text)


def _defences(sheet: Sheet) -> dict[str, str]:
    return {
        "Immune": ", ".join((*sheet.immunities, *sheet.condition_immunities)),
        "Resists": ", ".join(sheet.resistances),
        "Vulnerable": ", ".join(sheet.vulnerabilities),
        "DR": sheet.dr,
        "Defences": sheet.defenses,
    }


def _sections(
    encounter: Encounter, creature: Creature, pick: TargetPick, shows_map: bool
) -> Iterator[tuple[str, Actions]]:
    actions, uses, keys = actions_of(encounter, creature), uses_left(encounter, creature), count(1)
    headings = rules_of(encounter).vocabulary.action_kinds
    for kind in (*_ON_ITS_TURN, *_AT_OTHER_TIMES):
        lines = []
        for action in (one for one in actions if one.kind == kind):
            line = _line(encounter, creature, action, uses.get(action.shares or action.name))
            if is_usable(action):
                line = with_button(encounter, UseAction(creature, action), line, pick, shows_map, next(keys))
            lines.append(line)
        if kind == "trait":
            lines += _features(encounter, creature, {slug(one.name) for one in actions})
        if lines:
            left = _legendary(encounter, creature) if kind == "legendary" else None
            yield kind, Actions(headings.get(kind, kind), tuple(lines), left)


def _line(encounter: Encounter, creature: Creature, action: Action, uses: Left | None) -> ActionLine:
    feature = action.gives or (feature_named(encounter, action.name) if action.kind == "trait" else None)
    text = action.summary or action.text * (action.text != action.makes) or (feature.description if feature else "")
    return ActionLine(action.name, figures_of(encounter, creature, action), text, uses)


def _features(encounter: Encounter, creature: Creature, listed: set[str]) -> Iterator[ActionLine]:
    has_advantage = rules_of(encounter).has_advantage
    for label in creature.sheet.features:
        feature = feature_named(encounter, label)
        if feature and label not in listed and (has_advantage or not (feature.advantage or feature.disadvantage)):
            yield ActionLine(spoken(label).title(), "", feature.description)


def _legendary(encounter: Encounter, creature: Creature) -> Left | None:
    most = creature.sheet.legendary_actions
    return Left(most - encounter.part_of(creature).legendary_spent, most) if most else None


def _spells(encounter: Encounter, creature: Creature, pick: TargetPick, shows_map: bool) -> Iterator[SpellLevel]:
    sheet, slots = creature.sheet, slots_left(creature)
    uses = {name.casefold(): left for name, left in uses_left(encounter, creature).items()} if sheet.innate else {}
    levels: dict[int, list[tuple[Button, Left | None]]] = {level: [] for level, left in slots.items() if left.most}
    for spell in spells_of(encounter, creature):
        move = CastSpell(creature, spell)
        button = button_to_use(encounter, move, plan_of(encounter, move, pick.target), pick, shows_map, spell.name)
        summary = f"{spell.name}, {spell_kind(spell, creature)}\n{spell.text}"
        entry = button._replace(note=button.note or summary), uses.get(spell.name.casefold())
        levels.setdefault(spell.level_for(sheet), []).append(entry)
    for level, spells in sorted(levels.items()):
        yield SpellLevel(f"L{level}" if level else "Cantrips", slots.get(level), tuple(spells))
