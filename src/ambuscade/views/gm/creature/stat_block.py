"""A creature's stat block. Whatever can be rolled comes with its command."""

from typing import NamedTuple

from ambuscade.model.abilities import ability_modifier
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.sheet import ABILITY_FIELDS, Sheet
from ambuscade.model.words import quoted, slug
from ambuscade.rules.combat.checks import SKILL_CHECKS
from ambuscade.rules.combat.using.repertoire import rolled_for
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.effects.modifiers import meaning_of
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.creature.targets import Aim

_HEADINGS = {
    "action": "Actions",
    "bonus": "Bonus actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "lair": "Lair actions",
    "trait": "Traits",
}
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")


class Score(NamedTuple):
    name: str
    score: int
    modifier: int
    save: int
    save_name: str
    """Empty where the rule set has no such save."""


class ActionLine(NamedTuple):
    """One with nothing to roll has no line."""

    name: str
    figures: str
    text: str
    line: str


class StatBlock(NamedTuple):
    name: str
    kind: str
    figures: tuple[tuple[str, str], ...]
    abilities: tuple[Score, ...]
    skills: tuple[tuple[str, str, int], ...]
    """Each one's name, its word in a command, and its modifier."""
    details: tuple[tuple[str, str], ...]
    sections: tuple[tuple[str, tuple[ActionLine, ...]], ...]


def stat_block_of(encounter: Encounter, creature: Creature, aim: Aim) -> StatBlock:
    sheet, saves = creature.sheet, rules_of(encounter).vocabulary.saves
    skills = {check: (check_name(encounter, check), check, getattr(sheet, check)) for check in SKILL_CHECKS}
    others = [(key.replace("-", " ").title(), key, bonus) for key, bonus in sheet.skills.items() if key not in skills]
    return StatBlock(
        name=creature.name,
        kind=", ".join(filter(None, (sheet.type, sheet.challenge and f"challenge {sheet.challenge}"))),
        figures=(
            ("AC", "–" if sheet.ac is None else str(sheet.ac)),
            ("Speed", str(sheet.speed)),
            ("Initiative", f"{sheet.initiative:+}"),
            ("Passive", str(sheet.passive_perception)),
        ),
        abilities=tuple(
            Score(short, score, ability_modifier(score), sheet.save_bonus(short), saves.get(short, ""))
            for short in ABILITY_FIELDS
            for score in [sheet.score(short)]
        ),
        skills=(*skills.values(), *others),
        details=_details(sheet),
        sections=_sections(encounter, creature, aim),
    )


def _details(sheet: Sheet) -> tuple[tuple[str, str], ...]:
    details = {
        "Senses": ", ".join(f"{sense} {feet} ft" for sense in _SENSES if (feet := getattr(sheet, sense))),
        "Also moves": ", ".join(f"{way} {feet} ft" for way, feet in sheet.speeds.items()),
        "Defences": sheet.defenses,
    }
    return tuple((name, text) for name, text in details.items() if text)


def _sections(encounter: Encounter, creature: Creature, aim: Aim) -> tuple[tuple[str, tuple[ActionLine, ...]], ...]:
    # A trait that is only a name says no more than its feature does below.
    actions = [one for one in creature.sheet.actions if one.text or not creature.has(slug(one.name))]
    sections = {
        heading: tuple(_action_line(encounter, creature, one, aim) for one in actions if one.kind == kind)
        for kind, heading in _HEADINGS.items()
    }
    sections["Counted for you"] = tuple(
        ActionLine(label.replace("-", " ").capitalize(), "", feature.description, "")
        for label in creature.sheet.features
        if (feature := meaning_of(encounter, label))
        and (rules_of(encounter).has_advantage or not (feature.advantage or feature.disadvantage))
    )
    return tuple((heading, lines) for heading, lines in sections.items() if lines)


def _action_line(encounter: Encounter, creature: Creature, action: Action, aim: Aim) -> ActionLine:
    rolled = (action.kind == "legendary" and rolled_for(creature, action)) or action
    figures = (
        "" if rolled.attack is None else f"{rolled.attack:+} to hit",
        f"DC {rolled.dc} {(rolled.save or '').upper()}".strip() if rolled.dc else "",
        f"{rolled.damage} {rolled.damage_type}".strip(),
        action.uses,
        f"costs {action.cost}" if action.cost > 1 else "",
    )
    verb = "legendary" if action.kind == "legendary" and encounter.in_combat else "use"
    named = action.name.replace('"', "")
    line = f'{verb} {quoted(creature.name)} "{named}"'
    if rolled.attack is not None:
        line += f" on {quoted(aim.target.name)}" if aim.target else ""
        line += f" {aim.edge}" if aim.edge and verb == "use" else ""
    rolls = action.attack is not None or action.damage or action.dc or verb == "legendary"
    return ActionLine(action.name, " · ".join(filter(None, figures)), action.text, line if rolls else "")
