"""What is chosen just before a blow or a spell, such as Power Attack or casting defensively."""

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.cache import cached
from ambuscade.model.records import replace
from ambuscade.model.words import slug
from ambuscade.rules.movement.opportunity import threatening
from ambuscade.tactics.combat.options import Option, prospect
from ambuscade.tactics.combat.tactic import Tactic
from ambuscade.tactics.combat.worth import Idea, Judge

WORTH_THE_RISK = 1.03
"""How much more harm a stance must promise."""


def in_a_stance(judge: Judge, tactic: Tactic, idea: Idea, stances: list[Option]) -> Tactic:
    creature = judge.creature
    taken = [
        stance.move(creature, ())
        for stance in stances
        if not any(creature.is_under(slug(effect.name)) for effect in stance.action.effects)
        if _helps(judge, tactic, idea, stance)
    ]
    return tactic._replace(moves=(*taken, *tactic.moves))


def _helps(judge: Judge, tactic: Tactic, idea: Idea, stance: Option) -> bool:
    scene, creature = judge.scene, judge.creature
    if "guards-casting" in stance.action.tags:
        return bool(idea.option.spell and threatening(scene, replace(creature, at=tactic.to or creature.at)))
    if idea.option.spell or not idea.targets:
        return False
    target = idea.targets[0]
    usual, then = (
        prospect(scene.rules, scene.features, creature.sheet, effects, idea.option, target.sheet, target.effects).damage
        for effects in (creature.effects, _with(creature.effects, stance))
    )
    return then > usual * WORTH_THE_RISK


@cached(1024)
def _with(effects: tuple[ActiveEffect, ...], stance: Option) -> tuple[ActiveEffect, ...]:
    return (*effects, *(ActiveEffect(effect.name, rule=effect) for effect in stance.action.effects))
