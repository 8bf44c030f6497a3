"""Rolling what a stat block lists: its attacks, checks and saves."""

from ambuscade.model.abilities import Ability, ability_modifier
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula, throw
from ambuscade.model.errors import OpenRefusal, Refusal, did_you_mean
from ambuscade.model.events import Because
from ambuscade.model.records import replace
from ambuscade.model.rolls import Check, Terms
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import folded, listed, slug
from ambuscade.rules.combat.actions import attack
from ambuscade.rules.detection.hidden import has_advantage_against
from ambuscade.rules.dice.checks import roll_check, shown
from ambuscade.rules.effects.modifiers import has_talent, is_incapacitated, terms_for
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.sneaking import reveal
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_turn, require_present

SKILL_CHECKS: tuple[Check, ...] = ("stealth", "perception", "insight", "deception", "performance")
_ABILITIES: dict[str, Ability] = {
    name: short
    for short, long in zip(
        ABILITY_FIELDS, ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), strict=True
    )
    for name in (short, long)
}
_PATHFINDER_SAVES: dict[str, Ability] = {
    "fortitude": "con",
    "fort": "con",
    "reflex": "dex",
    "ref": "dex",
    "will": "wis",
}
_UNTRAINED: dict[str, Ability] = {
    **dict.fromkeys(("athletics", "climb", "swim"), "str"),
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "disable-device", "escape-artist", "ride"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion", "spellcraft"), "int"),
    **dict.fromkeys(("animal-handling", "medicine", "survival", "heal"), "wis"),
    **dict.fromkeys(("intimidation", "persuasion", "diplomacy", "intimidate", "disguise"), "cha"),
}
"""A skill that the sheet does not list is rolled with its ability."""
_EASY_MARKS = ("blinded", "restrained")


def action_named(creature: Creature, name: str, kind: str = "action") -> Action:
    """Of two with one name, it is the one of this kind."""
    actions = sorted(creature.sheet.actions, key=lambda action: action.kind != kind)
    found = [action for action in actions if folded(action.name) == folded(name)] or [
        action for action in actions if folded(action.name).startswith(folded(name))
    ]
    if not found:
        choices = listed((action.name for action in actions if action.kind != "trait"), "or")
        advice = f" Try {choices}, and name any target after `on`." if choices else ""
        raise OpenRefusal(f"{creature.name} has no action `{name}`.{advice}")
    return found[0]


def rolled_for(creature: Creature, legendary: Action) -> Action | None:
    """A legendary action with no dice of its own may name one that has them: Tail Attack is the Tail."""
    named = (one for one in creature.sheet.actions if f"-{slug(one.name)}-" in f"-{slug(legendary.name)}-")
    return next((one for one in (legendary, *named) if one.attack is not None or one.damage or one.dc), None)


def use_action(step: Step, creature: Creature, action: Action, target: Creature | None, edge: str | None) -> None:
    """Rolls the attack and its damage. The GM applies the damage, since only the table knows of cover or a shield."""
    require_present(creature)
    asks = (action.save, action.dc) if action.save and action.dc and action.attack is None else None
    step.change_turn(last_damage=None, last_target=target.id if target else None, last_save=asks, saved=())
    critical = False
    if action.attack is not None:
        terms = _with_edge(_attack_terms(step, creature, action.attack, target), edge)
        sure_critical = bool(target and step.encounter.part_of(target).surprise) and has_talent(
            step.encounter, creature, "critical-on-surprised"
        )
        _declare(step, creature, target)
        roll = roll_check(step, creature, "attack", terms)
        armour = target.sheet.ac if target else None
        hits = roll.natural == 20 or (roll.natural != 1 and (armour is None or roll.total >= armour))
        critical = roll.natural == 20 or (hits and armour is not None and sure_critical)
        result = "a critical hit" if critical else "a miss" if not hits else "a hit" if armour is not None else ""
        against = f" against {target.name}'s AC {armour}" if target and armour is not None else ""
        step.rule(f"{creature.name}, {action.name}: {shown(roll)} to hit{against}{f': {result}' if result else ''}.")
        if target and result:
            step.show("{} hits {}." if hits else "{} misses {}.", creature, target)
        if not hits:
            step.change_turn(last_target=None)
            return
    else:
        save = f": DC {action.dc} {f'{action.save.upper()} ' if action.save else ''}save" if action.dc else ""
        step.rule(f"{creature.name} uses {action.name}{save}.")
        if action.damage:
            _declare(step, creature, None)
    if action.damage:
        total, working, _ = throw(step.dice, formula(action.damage), doubled=critical)
        damage = " ".join(filter(None, (str(max(0, total)), action.damage_type, "damage")))
        step.rule(f"{action.name}: {damage}{f' ({working})' if working else ''}.")
        step.change_turn(last_damage=max(0, total), nonlethal=slug(action.damage_type).replace("-", "") == "nonlethal")


def _declare(step: Step, attacker: Creature, target: Creature | None) -> None:
    turn = step.encounter.turn
    if target and turn and (has_turn(step.encounter, attacker) or turn.reacting == attacker.id):
        attack(step, attacker, target)
    elif step.encounter.in_combat:
        reveal(step, attacker, Because.ATTACKED)


def _attack_terms(step: Step, attacker: Creature, bonus: int, target: Creature | None) -> Terms:
    encounter = step.encounter
    terms = terms_for(encounter, attacker, "attack", modifier=bonus)
    if not target or not rules_of(encounter).has_advantage:
        return terms
    helpless = is_incapacitated(encounter, target) and not target.is_under("incapacitated")
    causes = {
        "being unseen": has_advantage_against(encounter, attacker, target),
        "the target's condition": helpless or any(target.is_under(label) for label in _EASY_MARKS),
    }
    unseen = attacker.id in encounter.detection.hidden_from(target.id) or target.is_under("invisible")
    return replace(
        terms,
        advantages=(*terms.advantages, *(cause for cause, holds in causes.items() if holds)),
        disadvantages=terms.disadvantages + ("an unseen target",) * unseen,
    )


def _with_edge(terms: Terms, edge: str | None) -> Terms:
    return replace(
        terms,
        advantages=terms.advantages + ("the GM",) * (edge == "advantage"),
        disadvantages=terms.disadvantages + ("the GM",) * (edge == "disadvantage"),
    )


def make_check(step: Step, creature: Creature, skill: str, *, save: bool, dc: int | None, edge: str | None) -> None:
    """A skill, an ability, or with `save` that ability's saving throw."""
    sheet, key = creature.sheet, slug(skill)
    key = {"sense-motive": "insight", "bluff": "deception"}.get(key, key)
    ability, save = _ABILITIES.get(key) or _PATHFINDER_SAVES.get(key), save or key in _PATHFINDER_SAVES
    check: Check = "save" if save else next((known for known in SKILL_CHECKS if known == key), "check")
    if ability:
        modifier = sheet.save_bonus(ability) if save else ability_modifier(sheet.score(ability))
    elif not save and (check != "check" or key in sheet.skills):
        modifier = 0 if check != "check" else sheet.skills[key]
    elif not save and key in _UNTRAINED:
        modifier = ability_modifier(sheet.score(_UNTRAINED[key]))
    else:
        known = [*ABILITY_FIELDS, *([] if save else [*SKILL_CHECKS, *sheet.skills, *_UNTRAINED])]
        advice = did_you_mean(key, known) or f"use {listed(known, 'or', most=12)}."
        raise Refusal(f"`{skill}`: {advice}")
    roll = roll_check(
        step, creature, check, _with_edge(terms_for(step.encounter, creature, check, modifier=modifier), edge)
    )
    natural = roll.natural if save and rules_of(step.encounter).natural_saves else None
    passes = natural == 20 or (natural != 1 and roll.total >= (dc or 0))
    verdict = "" if dc is None else f", and {'passes' if passes else 'fails'} DC {dc}"
    if save and dc is not None and (turn := step.encounter.turn):
        others = tuple(identity for identity in turn.saved if identity != creature.id)
        step.change_turn(saved=others + (creature.id,) * passes)
    name = ability.upper() if key in _ABILITIES and ability else key.replace("-", " ").title()
    step.rule(f"{creature.name} rolls {shown(roll)} for the {name} {'save' if save else 'check'}{verdict}.")
