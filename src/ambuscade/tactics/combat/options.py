"""What a creature could use in a fight, and the style that its figures suggest."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.cache import cached
from ambuscade.model.creature import PARTY, Creature, Style
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.features import Feature
from ambuscade.model.fight import Fight, Participant
from ambuscade.model.options import RulesId
from ambuscade.model.reach import Area
from ambuscade.model.records import replace
from ambuscade.model.resources import Spent
from ambuscade.model.sheet import Sheet
from ambuscade.model.spell import Spell
from ambuscade.model.square import Square
from ambuscade.model.words import slug
from ambuscade.rules.combat.results.forecast import forecast
from ambuscade.rules.combat.using.aims import Aim, Strike, strikes_of
from ambuscade.rules.combat.using.costs import cost_of, why_unpaid
from ambuscade.rules.combat.using.moves import CastSpell, UseAction
from ambuscade.rules.combat.using.repertoire import actions_of, casting_of, spells_of
from ambuscade.rules.combat.using.uses import has_use_left
from ambuscade.rules.effects.bearing import bearing_on, meaning_of
from ambuscade.rules.effects.modifiers import has_special
from ambuscade.rules.moves import Move
from ambuscade.rules.stealth.sneaking import Hide
from ambuscade.tactics.combat.known import blank_sheet

UNLIMITED = 1000
"""Feet, for an action that names no reach."""
SLOT_COST = 0.1
USE_COST = 0.1
"""Of a turn's worth: for each level of a slot, and for a use that may not come back."""
HINDRANCES = {"incapacitated": 1.5, "one-action": 0.6, "immobile": 0.4}
LESSER_HINDRANCE = 0.25
"""In turns' worth."""
_NOWHERE = Aim()
_HASTED = (ActiveEffect("hasted", rule=Effect(name="hasted", gives=Feature(special=("extra-attack",)))),)
_IN_A_TURN = ("action", "bonus", "free", "move", "full-round", "legendary")


class Option(NamedTuple):
    """An action or a spell, or one way to make a Multiattack. `steps` are the plain actions that it comes to."""

    action: Action
    spell: Spell | None
    choice: str
    steps: tuple[Strike, ...]
    reach: int
    long_reach: int
    is_melee: bool
    is_harmful: bool
    area: Area | None
    """Only where the area is all of it."""
    scarcity: float
    """The share of a turn's worth that it is worth keeping for later."""

    @property
    def is_charge(self) -> bool:
        return "charge" in self.action.tags

    def move(self, creature: Creature, targets: tuple[Creature, ...], square: Square | None = None) -> Move:
        aim = Aim(targets, square, choice=self.choice)
        if self.spell:
            return CastSpell(creature, self.spell, aim, strict=True)
        return UseAction(creature, self.action, aim, strict=True)


def options_of(encounter: Encounter, creature: Creature) -> list[Option]:
    """Those that it can pay for now. Spells are cast with the lowest slot that is left, and summon nothing."""
    spent = _shared(tuple(creature.spent.uses.items()), tuple(creature.spent.slots.items()))
    found: list[Option] = []
    for options in _by_price(encounter.rules, encounter.features, creature.sheet, creature.effects, spent):
        if not why_unpaid(encounter, creature, options[0].action, _NOWHERE, is_spell=options[0].spell is not None):
            found += _not_yet_tried(encounter, creature, options)
    return [option for option in found if not option.action.concentration] if creature.concentration else found


def _not_yet_tried(encounter: Encounter, creature: Creature, options: list[Option]) -> list[Option]:
    """What costs nothing is done once in a turn, or the turn would never end."""
    if not encounter.turn or options[0].action.kind != "free":
        return options
    return [option for option in options if (creature.id, option.action.name) not in encounter.turn.used]


@cached(1024, by="value")
def _shared(uses: tuple[tuple[str, int], ...], slots: tuple[tuple[int, int], ...]) -> Spent:
    """One object for all who have spent the same, so that the next function need not run again."""
    return Spent(dict(uses), dict(slots))


@cached(4096)
def _by_price(
    rules: RulesId, features: dict[str, Feature], sheet: Sheet, effects: tuple[ActiveEffect, ...], spent: Spent
) -> list[list[Option]]:
    """What it has the uses and slots for. Those in one list take the same out of a turn."""
    scene, creature, _ = duel(rules, features, sheet, effects, sheet, ())
    creature, is_hasted = replace(creature, spent=spent), has_special(scene, creature, "extra-attack")
    found = [
        option
        for action in actions_of(scene, creature)
        if has_use_left(scene, creature, action)
        for option in _ways_to_use(rules, features, sheet, action, None, is_hasted)
    ]
    for spell in spells_of(scene, creature):
        if _is_of_use(spell.action) and (casting := casting_of(scene, creature, spell)).is_paid_for:
            found += _ways_to_use(rules, features, sheet, casting.action, spell, False)
    by_price: dict[object, list[Option]] = {}
    for option in found:
        action = option.action
        by_price.setdefault(
            (action.kind, cost_of(action), action.cost, action.is_attack, option.spell is None), []
        ).append(option)
    return list(by_price.values())


def _is_of_use(action: Action) -> bool:
    return action.kind in _IN_A_TURN and not (action.trigger or action.summons or action.is_bare)


@cached(4096)
def _ways_to_use(
    rules: RulesId, features: dict[str, Feature], sheet: Sheet, action: Action, spell: Spell | None, is_hasted: bool
) -> tuple[Option, ...]:
    if not _is_of_use(action):
        return ()
    scene, user, target = duel(rules, features, sheet, _HASTED * is_hasted, blank_sheet("medium", ""), ())
    choices = dict.fromkeys(name for routine in action.routines for use in routine for name in use.names)
    ways: dict[tuple[str, ...], Option] = {}
    for choice in ("", *choices):
        with suppress(Refusal):
            steps = tuple(strikes_of(scene, user, action, Aim((target,), choice=choice), is_spell=spell is not None))
            if len(steps) == 1 and not steps[0].action.span.area and not action.makes:
                steps = (steps[0]._replace(action=action),)
            aimed = [step.action.span for step in steps if not (len(steps) > 1 and step.action.span.area)]
            reach = min((span.range or span.melee or UNLIMITED for span in aimed), default=UNLIMITED)
            long_reach = min((span.farthest or UNLIMITED for span in aimed), default=UNLIMITED)
            is_melee = any(span.melee and not span.range for span in aimed)
            is_harmful = any(step.action.is_harmful for step in steps)
            area = steps[0].action.span.area if len(steps) == 1 else None
            is_scarce = action.limit is not None and action.limit.per in ("short-rest", "long-rest")
            scarcity = SLOT_COST * (spell.level if spell else 0) + USE_COST * is_scarce
            option = Option(action, spell, choice, steps, reach, long_reach, is_melee, is_harmful, area, scarcity)
            ways.setdefault(tuple(step.action.name for step in steps), option)
    return tuple(ways.values())


def duel(
    rules: RulesId,
    features: dict[str, Feature],
    sheet: Sheet,
    effects: tuple[ActiveEffect, ...],
    their_sheet: Sheet,
    their_effects: tuple[ActiveEffect, ...],
) -> tuple[Encounter, Creature, Creature]:
    """Two creatures alone and without a map, so that what is worked out about them holds in any fight."""
    one = Creature(1, "One", sheet, effects=effects)
    other = Creature(2, "Other", their_sheet, side=PARTY, npc=True, effects=their_effects)
    fight = Fight("combat", dict.fromkeys((1, 2), Participant(has_had_turn=True)), 2)
    return Encounter(rules=rules, features=features, creatures={1: one, 2: other}, fight=fight), one, other


class Prospect(NamedTuple):
    """`chance` is that its first step works. `types` are the shares of its damage, by type.

    `hindrances` are the effects that it would bring, each with the turns that it is worth.
    """

    damage: float
    chance: float
    types: tuple[tuple[str, float], ...]
    hindrances: tuple[tuple[str, float], ...]


@cached(8192)
def prospect(
    rules: RulesId,
    features: dict[str, Feature],
    sheet: Sheet,
    effects: tuple[ActiveEffect, ...],
    option: Option,
    their_sheet: Sheet,
    their_effects: tuple[ActiveEffect, ...],
) -> Prospect:
    """What the rules forecast for it against one target."""
    scene, user, target = duel(rules, features, sheet, effects, their_sheet, their_effects)
    forecasts = [forecast(scene, user, step.action, target, is_spell=step.is_spell) for step in option.steps]
    types: dict[str, float] = {}
    for step, expected in zip(option.steps, forecasts, strict=True):
        for part in step.action.parts[:1]:
            types[part.type] = types.get(part.type, 0) + expected.damage * step.action.rays
    damage = sum(one.damage * step.action.rays for step, one in zip(option.steps, forecasts, strict=True))
    shares = tuple((kind, amount / damage) for kind, amount in types.items() if damage)
    hindrances = tuple(_hindrances(scene, option.steps[0].action, target)) if option.steps else ()
    return Prospect(damage, forecasts[0].chance if forecasts else 0, shares, hindrances)


def _hindrances(scene: Encounter, action: Action, target: Creature) -> Iterator[tuple[str, float]]:
    """One that takes both a hit and a failed save is half as likely."""
    already = bearing_on(scene, target).hindrances
    for effect in () if "incapacitated" in already else action.effects:
        if (effect.gives or meaning_of(scene, effect.name)) and not (
            effect.on_self or target.is_under(slug(effect.name))
        ):
            then = bearing_on(scene, replace(target, effects=(ActiveEffect(effect.name, rule=effect),))).hindrances
            turns = max((LESSER_HINDRANCE, *(HINDRANCES.get(one, 0) for one in then - already)))
            yield effect.name, turns / (2 if action.is_attack and action.save else 1)


class Build(NamedTuple):
    """`stake` is the damage of its best attack that never runs out: what a turn of its is worth."""

    style: Style
    stake: float


def build_of(encounter: Encounter, creature: Creature) -> Build:
    build = _build(encounter.rules, encounter.features, creature.sheet)
    keeps_a_post = creature.watch.post and build.style == "brute"
    return build._replace(style=creature.marks.style or ("guardian" if keeps_a_post else build.style))


@cached(2048)
def _build(rules: RulesId, features: dict[str, Feature], sheet: Sheet) -> Build:
    scene, creature, target = duel(rules, features, sheet, (), blank_sheet("medium", ""), ())
    best = {"melee": 0.0, "ranged": 0.0, "spell": 0.0, "free": 1.0}
    for option in options_of(scene, creature):
        if option.action.kind != "legendary" and not option.is_charge:
            damage = prospect(rules, features, sheet, (), option, target.sheet, ()).damage
            is_limited = option.action.limit or (option.spell and option.spell.level)
            kind = "spell" if option.spell else "melee" if option.is_melee else "" if is_limited else "ranged"
            best |= {key: max(best[key], damage) for key in (kind, "" if is_limited else "free") if key}
    givens = (given for some in bearing_on(scene, creature).modifiers.values() for given in some)
    styles: dict[Style, bool] = {
        "caster": best["spell"] > max(best["melee"], best["ranged"]),
        "skulker": "bonus" in Hide(creature).costs(scene),
        "pack": any(given.modifier.advantage and "ally-beside-target" in given.modifier.when for given in givens),
        "archer": best["ranged"] > best["melee"]
        or (best["ranged"] == best["melee"] > 0 and sheet.dex > sheet.strength),
        "brute": True,
    }
    return Build(next(style for style, fits in styles.items() if fits), best["free"])
