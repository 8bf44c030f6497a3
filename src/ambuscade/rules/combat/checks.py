"""Skill checks, ability checks and saves that the GM calls for."""

from ambuscade.model.abilities import ABILITIES_BY_NAME, ABILITY_NAMES, PATHFINDER_SAVES, Ability, ability_modifier
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal, did_you_mean
from ambuscade.model.rolls import Check, Terms
from ambuscade.model.words import listed, slug
from ambuscade.rules.combat.attack import Edge
from ambuscade.rules.combat.events import CheckMade
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.figures import Situation, applying, score_change, terms_from
from ambuscade.rules.effects.modifiers import terms_for, with_edge
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

SKILL_CHECKS: tuple[Check, ...] = ("stealth", "perception", "insight", "deception", "performance")
_SAME_SKILL = {"sense-motive": "insight", "bluff": "deception"}
_SKILL_ABILITIES: dict[str, Ability] = {
    **dict.fromkeys(("athletics", "climb", "swim"), "str"),
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "disable-device", "escape-artist", "ride"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion", "spellcraft"), "int"),
    **dict.fromkeys(("animal-handling", "medicine", "survival", "heal"), "wis"),
    **dict.fromkeys(("intimidation", "persuasion", "diplomacy", "intimidate", "disguise"), "cha"),
}
"""A skill that the sheet does not list is rolled with its ability."""


def skill_terms(encounter: Encounter, creature: Creature, skill: str) -> Terms:
    """For a skill with no figure of its own on the sheet, or for a bare ability."""
    sheet, ability = creature.sheet, _SKILL_ABILITIES.get(skill) or ABILITIES_BY_NAME.get(skill)
    bonus = sheet.skills.get(skill, ability_modifier(sheet.score(ability)) if ability else 0)
    return terms_for(encounter, creature, "check", modifier=bonus, ability=ability)


def escape_terms(encounter: Encounter, creature: Creature) -> Terms:
    """The best of its skills for getting out of a hold."""
    skills = ["athletics", "acrobatics", *({"escape-artist"} & creature.sheet.skills.keys())]
    return max((skill_terms(encounter, creature, skill) for skill in skills), key=lambda terms: terms.modifier)


def saving(encounter: Encounter, creature: Creature, situation: Situation) -> tuple[Terms, str]:
    """The terms of a save, and the name of any condition that fails it without a roll."""
    ability, found = situation.ability, applying(encounter, creature, "save", situation)
    bonus = creature.sheet.save_bonus(ability) if ability else 0
    terms = terms_from(encounter, bonus, found, score_change(encounter, creature, ability))
    return terms, next((giver.name for giver, modifier in found if modifier.fails), "")


def make_check(step: Step, creature: Creature, skill: str, *, save: bool, dc: int | None, edge: Edge | None) -> None:
    """A skill, an ability, or with `save` that ability's saving throw."""
    encounter, key = step.encounter, _SAME_SKILL.get(slug(skill), slug(skill))
    ability, save, failed_by = ABILITIES_BY_NAME.get(key), save or key in PATHFINDER_SAVES, ""
    check: Check = "save" if save else next((known for known in SKILL_CHECKS if known == key), "check")
    if save and ability:
        terms, failed_by = saving(encounter, creature, Situation(ability))
    elif check in SKILL_CHECKS:
        terms = terms_for(encounter, creature, check)
    elif not save and (ability or key in creature.sheet.skills or key in _SKILL_ABILITIES):
        terms = skill_terms(encounter, creature, key)
    else:
        known = [*ABILITY_NAMES, *([] if save else [*SKILL_CHECKS, *creature.sheet.skills, *_SKILL_ABILITIES])]
        advice = did_you_mean(key, known) or f"use {listed(known, 'or', most=12)}."
        raise Refusal(f"`{skill}`: {advice}")
    roll = None if failed_by else roll_check(step, creature, check, with_edge(terms, edge, "the GM"))
    passes = rules_of(encounter).combat.attacks.passes
    passed = roll is not None and (passes(roll, dc or 0) if save else roll.total >= (dc or 0))
    name = ability.upper() if ability and key not in PATHFINDER_SAVES else key.replace("-", " ").title()
    step.emit(CheckMade(creature, roll, name, save, dc, passed, failed_by))
