"""The ways in which anyone can use its weapons, such as a full attack or a charge, and the blows that each comes to."""

from collections.abc import Iterator, Sequence
from typing import Any

from ambuscade.model.action import Action, Rider
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import dice_only, summed
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.sheet import Sheet
from ambuscade.model.uses import Use, read_routines
from ambuscade.model.words import slug
from ambuscade.rules.combat.using.aims import Strike
from ambuscade.rules.combat.using.repertoire import first_attack_made
from ambuscade.rules.effects.modifiers import has_special
from ambuscade.rules.effects.traits import feature
from ambuscade.rulesets.pf1.class_features import PERFORMING, RAGING, stance
from ambuscade.rulesets.pf1.maneuvers import holds
from ambuscade.rulesets.pf1.sequels import CLEAVE

DEFENSIVELY = "casting defensively"
MOST_WEAPONS = 8
_NATURAL = ("bite", "claw", "gore", "hoof", "hoove", "pincer", "slam", "sting", "tail", "talon", "tentacle", "wing")
_UNLISTED = "unlisted"
"""The tag of a full attack that the sheet does not spell out, so that base attack bonus gives its later attacks."""
_VITAL_STRIKES = ("vital-strike", "improved-vital-strike", "greater-vital-strike")
_OPEN = feature("-2 AC.", {"on": "ac", "bonus": -2})


def ways_to_attack(encounter: Encounter, creature: Creature) -> tuple[Action, ...]:
    if not creature.effects:
        return _ways(creature.sheet, has_special(encounter, creature, "extra-attack"))
    endings = (action for label, action in _ENDINGS.items() if creature.is_under(label))
    return (*_ways(creature.sheet, has_special(encounter, creature, "extra-attack")), *endings)


_ENDINGS = {
    RAGING: Action(name="End Rage", kind="free", reach="self", cures=(RAGING,)),
    PERFORMING: Action(name="End Performance", kind="free", reach="self", cures=(PERFORMING,)),
}


@cached(2048)
def _ways(sheet: Sheet, is_hasted: bool) -> tuple[Action, ...]:
    listed = {slug(action.name) for action in sheet.actions}
    made = (Action.model_validate(fields) for fields in _fields_of_ways(sheet, is_hasted))
    return tuple(action for action in made if slug(action.name) not in listed)


def _fields_of_ways(sheet: Sheet, is_hasted: bool) -> Iterator[dict[str, Any]]:
    weapons = [one for one in sheet.actions if _is_a_weapon(one)][:MOST_WEAPONS]
    melee, ranged = [one for one in weapons if one.span.melee], [one for one in weapons if not one.span.melee]
    naturals, routines = [one for one in melee if _is_natural(one)], _routines(weapons)
    full = next((one for one in sheet.actions if one.makes and one.kind in ("full-round", "action")), None)
    has_several = is_hasted or any(len(one) > 1 or _later_attacks(sheet, one[0]) for one in routines)
    if not full and routines and has_several:
        makes = " | ".join(" + ".join(one.name for one in routine) for routine in routines)
        yield {"name": "Full attack", "kind": "full-round", "makes": makes[:500], "tags": _UNLISTED}
    if melee and "pounce" in sheet.features:
        makes = full.makes if full else " + ".join(one.name for one in naturals or melee[:1])
        yield {"name": "Charge", "kind": "full-round", "makes": makes[:500], "tags": "charge, pounce"}
    elif melee:
        # One that has a powerful charge leads with it.
        first = sorted(melee, key=lambda one: not any("charged" in rider.when for rider in one.riders))
        yield {"name": "Charge", "kind": "full-round", "makes": _any_of(first), "tags": "charge"}
    if ranged and "rapid-shot" in sheet.features:
        yield {"name": "Rapid Shot", "kind": "full-round", "makes": _any_of(ranged), "tags": f"rapid-shot, {_UNLISTED}"}
    if weapons and not set(_VITAL_STRIKES).isdisjoint(sheet.features):
        yield {"name": "Vital Strike", "makes": _any_of(weapons), "tags": "vital-strike"}
    if melee and (CLEAVE in sheet.features or "great-cleave" in sheet.features):
        yield {"name": "Cleave", "makes": _any_of(melee), "tags": CLEAVE}
    if weapons:
        gives = feature(
            "-4 on attacks, for +2 AC.", {"on": "attack", "bonus": -4}, {"on": "ac", "bonus": 2, "type": "dodge"}
        )
        yield {"name": "Fight Defensively", **stance("fighting defensively", gives)}
    if sheet.spells or sheet.innate:
        gives = feature("Its spells provoke nothing, but need a concentration check of DC 15 + twice their level.")
        yield {"name": "Cast Defensively", **stance(DEFENSIVELY, gives), "tags": "stance, guards-casting"}


def _is_a_weapon(action: Action) -> bool:
    can_be_named = read_routines(action.name) == ((Use((action.name,)),),)
    return action.kind == "action" and action.attack is not None and not (action.uses or action.area) and can_be_named


def _is_natural(weapon: Action) -> bool:
    return "natural" in weapon.tags or slug(weapon.name).partition("-")[0].removesuffix("s") in _NATURAL


def _any_of(weapons: Sequence[Action]) -> str:
    return "/".join(weapon.name for weapon in weapons)[:500]


def _routines(weapons: Sequence[Action]) -> list[list[Action]]:
    """Its natural attacks together, and each weapon by itself, with any that is for the off hand."""
    naturals = [one for one in weapons if _is_natural(one) and one.span.melee]
    off_hand = [one for one in weapons if "off-hand" in one.tags and one not in naturals][:1]
    held = [one for one in weapons if one not in (*naturals, *off_hand)]
    pairs = [[one, *off_hand * bool(one.span.melee and "two-handed" not in one.tags)] for one in held]
    return [routine for routine in (naturals, *pairs) if routine]


def _later_attacks(sheet: Sheet, weapon: Action) -> Sequence[int]:
    if weapon.iteratives or _is_natural(weapon) or "off-hand" in weapon.tags or weapon.touch:
        return weapon.iteratives
    return [(weapon.attack or 0) - 5 * count for count in range(1, min(4, ((sheet.bab or 0) + 4) // 5))]


def blows(
    encounter: Encounter, creature: Creature, whole: Action, steps: Sequence[Strike], targets: Sequence[Creature]
) -> Sequence[Strike]:
    """`steps` are those that the action names."""
    if not any(step.action.is_attack and not step.is_spell for step in steps):
        return steps
    if whole.kind == "full-round" and ("charge" not in whole.tags or "pounce" in whole.tags):
        steps = _full_attack(encounter, creature, whole, steps, targets)
    if "vital-strike" in whole.tags:
        times = max(count for count, feat in enumerate(_VITAL_STRIKES, 1) if creature.has(feat))
        return [_with(step, riders=(*step.action.riders, *_vital(step.action, times))) for step in steps]
    for tag, label in (("charge", "charging"), (CLEAVE, "cleaving")):
        if tag in whole.tags:
            opens = Effect(name=label, on_self=True, until="source-start", gives=_OPEN)
            first, *rest = (_with(step, tags=(*step.action.tags, tag)) for step in steps)
            return [_with(first, effects=(*first.action.effects, opens)), *rest]
    return steps


def _with(step: Strike, **fields: Any) -> Strike:
    return step._replace(action=step.action.model_copy(update=fields))


def _vital(weapon: Action, times: int) -> list[Rider]:
    dice = [dice for part in weapon.parts[:1] if (dice := dice_only(part.dice))]
    return [Rider(name="Vital Strike", damage=summed(*dice * times))] if dice else []


def _full_attack(
    encounter: Encounter, creature: Creature, whole: Action, steps: Sequence[Strike], targets: Sequence[Creature]
) -> list[Strike]:
    made: list[Strike] = []
    for place, step in enumerate(steps, 1):
        made.append(step)
        if place == len(steps) or steps[place].action is not step.action:
            later = _later_attacks(creature.sheet, step.action) if _UNLISTED in whole.tags else step.action.iteratives
            made += [_with(step, attack=bonus) for bonus in later]
    first = next(step for step in made if step.action.is_attack and not step.is_spell)
    more = has_special(encounter, creature, "extra-attack") + ("rapid-shot" in whole.tags)
    made[made.index(first) : made.index(first)] = [first] * more
    if "rapid-shot" in whole.tags:
        made = [_with(step, attack=(step.action.attack or 0) - 2) for step in made]
    if "pounce" in whole.tags or any(holds(creature, target) for target in targets):
        made += [first._replace(action=one) for one in creature.sheet.actions if "rake" in one.tags and one.is_attack]
    if name := first_attack_made(encounter, creature, whole):
        made.remove(next((step for step in made if step.action.name == name), first))
    return made
