"""An action's figures, and its chances against a target, in a few words."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.action import Action, Rider
from ambuscade.model.creature import Creature
from ambuscade.model.damage import written
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.spell import Spell
from ambuscade.rules.combat import events
from ambuscade.rules.combat.results.forecast import forecast
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.combat.using.moves import UseAction
from ambuscade.rules.effects.bearing import spoken
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.creature.targets import TargetPick
from ambuscade.views.gm.creature.using import Plan
from ambuscade.wording import words
from ambuscade.wording.combat.dice import tally_words, terms_lines


class Outlook(NamedTuple):
    """`is_doubtful` where something stands in the way, which the GM may overrule."""

    brief: str = ""
    reasons: str = ""
    is_doubtful: bool = False


def spell_kind(spell: Spell, caster: Creature) -> str:
    level = spell.level_for(caster.sheet)
    return f"level {level} {spell.school.lower()}" if level else f"{spell.school.lower()} cantrip"


def figures_of(encounter: Encounter, creature: Creature, action: Action) -> str:
    bonus = creature.sheet.spell_attack if action.attack is None and action.spell_attack else action.attack
    to_hit = "" if bonus is None else "/".join(f"{one:+}" for one in (bonus, *action.iteratives))
    figures = (
        action.makes.replace(" | ", " or "),
        to_hit and f"{to_hit} {'touch' if action.touch else 'to hit'}",
        f"{action.rays} times" * (action.rays > 1),
        action.reach * (action.reach not in ("reach 5 ft", "self")),
        *consequences(encounter, creature, action),
        action.critical,
        *(", ".join((*map(spoken, rider.when), *consequences(encounter, creature, rider))) for rider in action.riders),
        action.heal and f"heals {action.heal}",
        action.temp_hp and f"{action.temp_hp} temporary hit points",
        action.uses,
        f"costs {action.cost}" * (action.cost > 1),
    )
    return " · ".join(filter(None, figures))


def consequences(encounter: Encounter, creature: Creature, clause: Action | Rider) -> Iterator[str]:
    """With an attack, the save is only against the effects."""
    damage = written(clause.parts) if clause.parts else clause.damage
    effects = ", ".join(map(_effect_words, clause.effects))
    if isinstance(clause, Action) and clause.is_attack and damage:
        yield damage
        damage = ""
    if clause.save:
        name = rules_of(encounter).vocabulary.saves.get(clause.save, clause.save.upper())
        dc = clause.dc or creature.sheet.spell_dc
        suffered = " and ".join(filter(None, (damage, effects)))
        halves = ", half on a save" * (bool(damage) and clause.on_save == "half")
        yield f"{f'DC {dc} ' if dc else ''}{name}{f' or {suffered}' if suffered else ' save'}{halves}"
    else:
        yield from filter(None, (damage, effects))


def _effect_words(effect: Effect) -> str:
    return effect.name + (f" (escape DC {effect.escape_dc})" if effect.escape_dc else "")


def outlook_of(encounter: Encounter, move: UseAction, plan: Plan, pick: TargetPick) -> Outlook:
    """Before anything is rolled: the chance against the target, why, and whatever stands in the way."""
    target, lead = pick.target if plan.wants == "opponent" else None, plan.lead.action
    aimed = replace(move, aim=Aim((target,) if target else ()))
    obstacles = list(aimed.obstacles(encounter, plan.strikes))
    warnings = list(dict.fromkeys(_sentence(words(one)) for one in obstacles))
    if any(isinstance(one, events.OutOfReach | events.BehindTotalCover) for one in obstacles):
        return Outlook("out of reach", "\n".join(warnings), is_doubtful=True)
    if not target or not (lead.is_attack or lead.save):
        return Outlook("", "\n".join(warnings))
    found = forecast(encounter, move.creature, lead, target, is_spell=plan.lead.is_spell)
    row, chance = found.row, f"{found.chance:.0%}"
    if row.attack and not row.attack.armour:
        return Outlook("", "\n".join(warnings))
    if row.attack and row.attack.armour:
        armour = row.attack.armour.plus(f"{row.cover} cover", row.cover_bonus)
        against = f"{chance} to hit {target.name}'s {armour.kind or 'AC'} {tally_words(armour)}"
        reasons = [against + ", before your own word on advantage" * bool(pick.edge), *terms_lines(row.attack.terms)]
    else:
        reasons = [
            f"{chance} that it works on {target.name}",
            *(one for save in row.saves[:1] for one in terms_lines(save.terms)),
        ]
    return Outlook(chance, "\n".join((*reasons, *warnings)))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."
