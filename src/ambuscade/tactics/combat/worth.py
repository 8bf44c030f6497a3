"""What each thing that a creature could do is worth, counted in points of damage."""

from collections.abc import Iterable, Iterator
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from ambuscade.model.abilities import Size
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.dice_notation import formula
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Why
from ambuscade.model.features import Feature
from ambuscade.model.motives import Appeal, BestAttack, Catches, Heals, Hinders, Motive, Strengthens
from ambuscade.model.reach import ADJACENT
from ambuscade.model.records import cached_property
from ambuscade.model.square import WIDEST_BODY
from ambuscade.model.words import slug
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.using.performing import SPEECH_FEET
from ambuscade.rules.combat.using.repertoire import attacks_in_an_action
from ambuscade.rules.effects.bearing import Giver, meaning_of, modifiers_of
from ambuscade.tactics.combat.known import without_timing
from ambuscade.tactics.combat.options import Option, build_of, prospect

FOCUS = 0.8
"""How much more a blow is worth on the most hurt opponent, who is likeliest to fall."""
DANGER = 0.4
"""How much more on the one that has struck the hardest."""
PREY: dict[Size, float] = {"tiny": 1.3, "small": 1.1, "medium": 1, "large": 0.7, "huge": 0.55, "gargantuan": 0.45}
"""The smaller it looks, the sooner it is likely to fall."""
LASTING = 1.5
NOISE_COST = 3
"""Of its stake: what it is worth to a party not to wake a whole dungeon."""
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


class Mark(NamedTuple):
    """How much more an opponent is worth hitting than another, and what counts most in that."""

    appeal: float
    foe: Creature
    edge: Appeal


_WORTH = _APPEAL = itemgetter(0)


def is_out(creature: Creature) -> bool:
    """It will take no further part, and is not worth a blow."""
    return creature.is_fallen or creature.is_under("petrified")


class Judge:
    """One creature's weighing of its options, in the scene as it knows it."""

    def __init__(self, scene: Encounter, creature: Creature) -> None:
        self.scene, self.creature = scene, creature
        self.style, self.stake = build_of(scene, creature)
        self.foes = [one for one in scene.opponents_of(creature) if not is_out(one)]
        self.allies = [one for one in scene.sides[creature.side] if one.id in scene.fight.participants]
        self._effects = creature.effects and without_timing(creature.effects)
        self._hardest_blow = max([scene.part_of(one).hardest_blow for one in self.foes], default=0)
        self._most_wounds = max([one.health.wounds for one in self.foes], default=0)

    @cached_property
    def _alike(self) -> list[list[Mark]]:
        """The opponents that would fare the same under any blow, most appealing first."""
        alike: dict[object, list[Mark]] = {}
        for mark in sorted(map(self._mark, self.foes), key=_APPEAL, reverse=True):
            foe = mark.foe
            look = id(foe.sheet), id(foe.effects), *self.scene.part_of(foe).shown_defences.items()
            alike.setdefault(look, []).append(mark)
        return list(alike.values())

    @property
    def usual_appeal(self) -> float:
        return sum(mark.appeal for marks in self._alike for mark in marks) / max(1, len(self.foes))

    def ideas(self, options: Iterable[Option], most: int | None = None) -> list[Idea]:
        """Best first, with at `most` so many single targets for each option. Of equals, the first on the sheet."""
        ideas: list[Idea] = []
        for option in options:
            ideas += self._attacks(option, most) if option.is_harmful else self._help(option)
        return sorted([idea for idea in ideas if idea.worth > 0], key=_WORTH, reverse=True)

    def cost(self, option: Option) -> float:
        is_rash = (
            option.action.noise > SPEECH_FEET and self.creature.side == PARTY and any(foe.group for foe in self.foes)
        )
        return self.stake * (option.scarcity + NOISE_COST * is_rash)

    def harm(self, option: Option, target: Creature) -> float:
        """What it would do to one creature, friend or foe."""
        scene, creature = self.scene, self.creature
        harm, chance, types, hindrances = prospect(
            scene.rules, scene.features, creature.sheet, self._effects, option, target.sheet, target.effects
        )
        shown, action = scene.part_of(target).shown_defences, option.steps[0].action
        if (creature.id, action.name) in scene.part_of(target).shrugged_off:
            return 0
        if shown:
            harm *= 1 + sum(share * (shown.get(kind, 1) - 1) for kind, share in types)
        if action.kills:
            harm += chance * (action.hp_at_most or 4 * self.stake) / 2
        if action.zone and action.zone.strikes:
            is_laid = any(zone.name.casefold() == action.name.casefold() for zone in scene.fixtures.zones)
            # Without a map, nobody ever enters it.
            harm *= 0 if is_laid else LASTING if scene.map else action.zone.strikes_at_once
        if hindrances:
            turns = max([turns * shown.get(name, 1) for name, turns in hindrances])
            if action.hp_pool:
                turns *= min(1, formula(action.hp_pool).average / USUAL_HIT_POINTS / len(self.foes)) / 2
            harm += chance * turns * self.stake
        return harm

    def _mark(self, foe: Creature) -> Mark:
        scene, creature = self.scene, self.creature
        edges: dict[Appeal, float] = {
            "": 0.001,
            "wounded": FOCUS * foe.health.wounds / (self._most_wounds + self.stake),
            "dangerous": DANGER * scene.part_of(foe).hardest_blow / (self._hardest_blow + 1),
            "unseen": 0.3 * (foe.id in scene.detection.hidden_from(creature.id)),
        }
        if scene.map and (feet := feet_between(scene, creature, foe)) is not None:
            edges["beset"] = self._is_beset(foe) * (0.5 if self.style in ("pack", "skulker", "guardian") else 0.1)
            edges["nearest"] = 0.25 / (1 + feet / ADJACENT)
        reasons = (one for one in sorted(edges, key=edges.__getitem__, reverse=True) if self._holds(one, foe))
        return Mark((1 + sum(edges.values())) * PREY.get(foe.sheet.size, 1), foe, next(reasons))

    def _holds(self, appeal: Appeal, foe: Creature) -> bool:
        """A foe can appeal a little for being hurt or near without being the most so."""
        match appeal:
            case "wounded":
                return foe.health.wounds == self._most_wounds
            case "dangerous":
                return self.scene.part_of(foe).hardest_blow == self._hardest_blow
            case "nearest":
                return feet_between(self.scene, self.creature, foe) == self._nearest
            case _:
                return True

    @cached_property
    def _nearest(self) -> int:
        return min(feet_between(self.scene, self.creature, foe) or 0 for foe in self.foes)

    def _is_beset(self, foe: Creature) -> bool:
        assert foe.at
        x, y = foe.at
        return any(
            (feet_between(self.scene, ally, foe) or 0) <= ADJACENT and ally.is_conscious
            for ally in self.allies
            if ally.at and abs(ally.at.x - x) <= WIDEST_BODY >= abs(ally.at.y - y) and ally.id != self.creature.id
        )

    def _attacks(self, option: Option, most: int | None) -> Iterator[Idea]:
        action, cost, area = option.steps[0].action, self.cost(option), option.area
        several = action.targets or 1 if action.rays == 1 and not action.is_attack else 1
        if area:
            several = len(self.foes) if self.scene.map else ceil(area.size / FEET_FOR_A_TARGET[area.shape])
            several = min(several, action.targets or several)
        ranked: list[tuple[float, Mark]] = []
        for marks in self._alike:
            harm = self.harm(option, marks[0].foe)
            ranked += [(harm * mark.appeal, mark) for mark in marks[: most and max(most, several)]]
        if len(self._alike) > 1:
            ranked.sort(key=_WORTH, reverse=True)
        if ranked and (area or (several > 1 and len(ranked) > 1)):
            caught = tuple([mark.foe for _, mark in ranked[:several]])
            worth = sum([worth for worth, _ in ranked[:several]]) - cost
            yield Idea(worth, option, caught, Catches(action.name, len(caught), 0))
        blows = self._blows_left(option)
        hinders = action.effects[0].name if action.effects and not action.damage and len(option.steps) == 1 else ""
        for worth, (_, foe, edge) in () if area else ranked[:most]:
            why = Hinders(foe, hinders) if hinders else BestAttack(foe, edge)
            yield Idea(worth * blows - cost, option, (foe,), why)

    def _blows_left(self, option: Option) -> int:
        """Extra Attack makes a single attack worth more. A monster's Multiattack is an option of its own."""
        action = option.action
        is_repeated = self.creature.has("extra-attack") and action.is_attack and action.kind == "action"
        return attacks_in_an_action(self.scene, self.creature) if is_repeated and not option.spell else 1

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
        elif "stance" in action.tags:
            # It is weighed together with the blow that it is for.
            return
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
