"""What each thing that a creature could do is worth, counted in points of damage."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Why
from ambuscade.model.features import Feature
from ambuscade.model.motives import Appeal, BestAttack, Catches, Heals, Hinders, Motive, Strengthens
from ambuscade.model.reach import ADJACENT
from ambuscade.model.words import slug
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.using.repertoire import attacks_in_an_action
from ambuscade.rules.effects.bearing import Giver, meaning_of, modifiers_of
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.tactics.combat.options import Option, build_of, options_of, prospect

FOCUS = 0.8
"""How much more a blow is worth on the most hurt opponent, who is likeliest to fall."""
SLOT_COST = 0.1
USE_COST = 0.1
"""Of its stake: for each level of a slot, and for a use that may not come back."""
HINDRANCES = {"incapacitated": 1.5, "one-action": 0.6, "immobile": 0.4}
LESSER_HINDRANCE = 0.25
OPENING_ROUNDS = 2
USUAL_HIT_POINTS = 15
"""What it guesses a creature has, for a spell that takes the weakest first."""
FEET_FOR_A_TARGET = {"cone": 10, "cube": 5, "line": 30, "sphere": 5, "cylinder": 5, "emanation": 5}
"""Without a map, an area catches one creature for each so many feet of its size."""


class Idea(NamedTuple):
    """An option with its targets, before it is known where the creature would stand. An area's worth is its best."""

    worth: float
    option: Option
    targets: tuple[Creature, ...]
    why: Why


class Judge:
    """One creature's weighing of its options, in the scene as it knows it."""

    def __init__(self, scene: Encounter, creature: Creature) -> None:
        self.scene, self.creature = scene, creature
        self.style, self.stake = build_of(scene, creature)
        self.foes = [one for one in scene.opponents_of(creature) if not one.is_fallen]
        self.allies = [one for one in scene.sides[creature.side] if not scene.is_outside(one)]
        self._most_wounds = max((one.health.wounds for one in self.foes), default=0)
        self._appeal = {foe.id: self._appeal_of(foe) for foe in self.foes}
        self.usual_appeal = sum(appeal for appeal, _ in self._appeal.values()) / max(1, len(self.foes))

    def ideas(self) -> list[Idea]:
        """Best first. Of equals, the one that comes first on the sheet."""
        ideas: list[Idea] = []
        for option in options_of(self.scene, self.creature):
            is_harmful = any(step.action.is_harmful for step in option.steps)
            ideas += self._attacks(option) if is_harmful else self._help(option)
        return sorted((idea for idea in ideas if idea.worth > 0), key=lambda idea: -idea.worth)

    def cost(self, option: Option) -> float:
        limit = option.action.limit
        is_scarce = limit is not None and limit.per in ("short-rest", "long-rest")
        return self.stake * (SLOT_COST * (option.spell.level if option.spell else 0) + USE_COST * is_scarce)

    def harm(self, option: Option, target: Creature) -> float:
        """What it would do to one creature, friend or foe."""
        scene, creature = self.scene, self.creature
        expected = prospect(
            scene.rules, scene.features, creature.sheet, creature.effects, option, target.sheet, target.effects
        )
        shown, action = scene.part_of(target).shown_defences, option.steps[0].action
        damage = expected.damage * (1 + sum(share * (shown.get(kind, 1) - 1) for kind, share in expected.types))
        if action.kills:
            damage += expected.chance * (action.hp_at_most or 4 * self.stake) / 2
        if action.zone and action.zone.strikes:
            damage *= 1.5
        return damage + (expected.chance * self._hindering(action, target) * self.stake if action.effects else 0)

    def _hindering(self, action: Action, target: Creature) -> float:
        shown = self.scene.part_of(target).shown_defences
        if is_incapacitated(self.scene, target):
            return 0
        weights = [0.0]
        for effect in action.effects:
            meaning = effect.gives or meaning_of(self.scene, effect.name)
            if meaning and not (effect.on_self or target.is_under(slug(effect.name))):
                weights.append(HINDRANCES.get(meaning.hinders or "", LESSER_HINDRANCE) * shown.get(effect.name, 1))
        if action.hp_pool:
            return max(weights) * min(1, formula(action.hp_pool).average / USUAL_HIT_POINTS / len(self.foes)) / 2
        return max(weights) / (2 if action.is_attack and action.save else 1)

    def _appeal_of(self, foe: Creature) -> tuple[float, BestAttack]:
        """How much more this opponent is worth hitting than another, and what counts most in that."""
        scene, creature = self.scene, self.creature
        feet = feet_between(scene, creature, foe) if scene.map else None
        is_beset = feet is not None and any(
            (feet_between(scene, ally, foe) or 0) <= ADJACENT
            for ally in self.allies
            if ally.id != creature.id and ally.at and ally.is_conscious
        )
        edges: dict[Appeal, float] = {
            "": 0.001,
            "wounded": FOCUS * foe.health.wounds / (self._most_wounds + self.stake),
            "beset": is_beset * (0.5 if self.style in ("pack", "skulker", "guardian") else 0.1),
            "unseen": 0.3 * (scene.detection.of(foe.id, creature.id) is False),
            "nearest": 0 if feet is None else 0.25 / (1 + feet / ADJACENT),
        }
        return 1 + sum(edges.values()), BestAttack(foe, max(edges, key=edges.__getitem__))

    def _attacks(self, option: Option) -> Iterator[Idea]:
        action, cost = option.steps[0].action, self.cost(option)
        worths = {foe.id: self.harm(option, foe) * self._appeal[foe.id][0] for foe in self.foes}
        ranked = sorted(self.foes, key=lambda foe: -worths[foe.id])
        area = action.span.area if len(option.steps) == 1 else None
        if area and ranked:
            most = len(ranked) if self.scene.map else ceil(area.size / FEET_FOR_A_TARGET[area.shape])
            caught = tuple(ranked[: min(most, action.targets or most)])
            yield Idea(
                sum(worths[one.id] for one in caught) - cost, option, caught, Catches(action.name, len(caught), 0)
            )
            return
        several = action.targets or 1 if action.rays == 1 and not action.is_attack else 1
        if several > 1 and len(ranked) > 1:
            chosen = tuple(ranked[:several])
            yield Idea(
                sum(worths[one.id] for one in chosen) - cost, option, chosen, Catches(action.name, len(chosen), 0)
            )
        blows = self._blows_left(option)
        hinders = action.effects[0].name if action.effects and not action.damage and len(option.steps) == 1 else ""
        for foe in ranked:
            why = Hinders(foe, hinders) if hinders else self._appeal[foe.id][1]
            yield Idea(worths[foe.id] * blows - cost, option, (foe,), why)

    def _blows_left(self, option: Option) -> int:
        """Extra Attack makes a single attack worth more. A monster's Multiattack is an option of its own."""
        is_weapon = option.action.is_attack and option.action.kind == "action" and not option.spell
        return attacks_in_an_action(self.scene, self.creature) if is_weapon and self.creature.has("extra-attack") else 1

    def _help(self, option: Option) -> Iterator[Idea]:
        action, creature, cost, turn = option.action, self.creature, self.cost(option), self.scene.turn
        on_self = action.span.on_self or not action.span.farthest
        if action.heal:
            for ally in [creature] if on_self else self.allies:
                wounds, most = ally.health.wounds, ally.max_hp or 0
                if ally.is_fallen or (most and 2 * wounds >= most):
                    healed = min(wounds, formula(action.heal).average)
                    worth = healed / 2 + 2 * self.stake * ally.is_fallen - cost
                    yield Idea(worth, option, () if action.span.on_self else (ally,), Heals(ally))
        elif action.extra_action and self.foes and turn and not turn.actions:
            yield Idea(self.stake / 4, option, (), Motive.ANOTHER_ACTION)
        elif self.foes and (self.scene.round or 0) <= OPENING_ROUNDS and not action.span.area:
            yield from self._strengthening(option, cost, on_self)

    def _strengthening(self, option: Option, cost: float, on_self: bool) -> Iterator[Idea]:
        """One that leaves its action free is worth taking first, for the blows that follow."""
        action, creature = option.action, self.creature
        lasting = [one for one in action.effects if _helps_in_a_fight(one.gives or meaning_of(self.scene, one.name))]
        on_self = on_self or all(effect.on_self for effect in lasting)
        bearers = [creature] if on_self else [one for one in self.allies if one.is_conscious]
        bearers = [one for one in bearers if not any(one.is_under(slug(effect.name)) for effect in lasting)]
        marks_a_foe = any(not effect.on_self for effect in action.effects) and any(one.on_self for one in lasting)
        if lasting and bearers and not marks_a_foe:
            chosen = tuple(bearers[: action.targets or 1])
            is_quick = action.kind in ("bonus", "free")
            worth = self.stake * (3 if is_quick and not option.spell else 0.35 * len(chosen)) - cost
            yield Idea(worth, option, () if on_self else chosen, Strengthens(action.name))


def _helps_in_a_fight(meaning: Feature | None) -> bool:
    if not meaning or meaning.hinders:
        return False
    figures = {figure for figure, _ in modifiers_of(Giver("", meaning))}
    return not figures.isdisjoint(("attack", "ac", "hit-damage", "damage"))
