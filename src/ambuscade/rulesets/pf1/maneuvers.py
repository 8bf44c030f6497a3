"""Combat maneuvers, as actions: CMB against CMD. What follows from the margin is in `sequels`."""

from collections.abc import Sequence
from typing import Any

from ambuscade.model.abilities import SIZES, Ability, Size, sizes_apart
from ambuscade.model.action import Action, Rider
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.modifiers import Circumstance
from ambuscade.model.rolls import Tally, Terms
from ambuscade.rules.combat.attack import reach_of
from ambuscade.rules.combat.checks import skill_terms
from ambuscade.rules.effects.figures import Situation, applying, score_change, stacked
from ambuscade.rules.effects.modifiers import has_special
from ambuscade.rulesets.pf1.armour import SIZE_MODIFIERS, Guard, maneuver_defense, modifier_of

COUP = "coup-de-grace"
KINDS = ("trip", "grapple", "pin", "bull-rush", "disarm", "sunder", "overrun", COUP)
FREE = "free"
"""The tag of a maneuver that comes with a hit."""
GRAB_BONUS = 4
_NEEDS_THE_SIZE = ("trip", "bull-rush", "overrun")
_LEFT_TO_THE_GM = {
    "disarm": "On a success it drops one thing that it holds. A failure by 10 or more drops the attacker's own weapon.",
    "sunder": "On a success, deal the weapon's damage to the item.",
    "overrun": "On a success, the attacker moves through its square.",
}


def kind_of(action: Action) -> str:
    return next((kind for kind in KINDS if kind in action.tags), "") if "maneuver" in action.tags else ""


def holds(grappler: Creature, target: Creature) -> bool:
    return any(effect.source == grappler.id and "grappled" in effect.names for effect in target.effects)


def is_skilled_at(creature: Creature, kind: str, targets: Sequence[Creature]) -> bool:
    """Whether it can try this without provoking."""
    if kind in ("grapple", "pin") and (_grabbing_attack(creature) or any(holds(creature, one) for one in targets)):
        return True
    return creature.has(f"improved-{kind}")


def maneuvers_with(creature: Creature) -> Ability:
    sheet = creature.sheet
    is_agile = creature.has("agile-maneuvers") or not sheet.strength or sizes_apart(sheet.size, "tiny") <= 0
    return "dex" if is_agile else "str"


def _bonus(creature: Creature, kind: str = "") -> int:
    sheet, kind = creature.sheet, "grapple" if kind == "pin" else kind
    if kind in sheet.cmb_for:
        return sheet.cmb_for[kind]
    usual = sheet.cmb
    if usual is None:
        usual = (sheet.bab or 0) + modifier_of(sheet.score(maneuvers_with(creature))) - SIZE_MODIFIERS[sheet.size]
    grabs = kind == "grapple" and _grabbing_attack(creature) is not None
    return usual + 2 * creature.has(f"improved-{kind}") + GRAB_BONUS * grabs


def _grabbing_attack(creature: Creature) -> Action | None:
    return next((one for one in creature.sheet.actions if any(r.maneuver == "grapple" for r in one.riders)), None)


def maneuver_bonus(encounter: Encounter, creature: Creature, kind: str = "") -> Tally:
    """Against nobody in particular."""
    facts: list[Circumstance] = ["melee", "grapple"] if kind == "grapple" else ["melee"]
    situation = Situation(facts=frozenset(facts))
    found = [given for given in applying(encounter, creature, "attack", situation) if given.modifier.type != "size"]
    terms = stacked(encounter, found + applying(encounter, creature, "cmb", situation))
    return Tally(_bonus(creature, kind), terms + score_change(encounter, creature, maneuvers_with(creature)), "CMB")


def escape_terms(encounter: Encounter, creature: Creature) -> Terms:
    """The better of its CMB and its Escape Artist."""
    cmb, skill = maneuver_bonus(encounter, creature, "grapple"), skill_terms(encounter, creature, "escape-artist")
    return Terms(cmb.total, reasons=cmb.terms) if cmb.total >= skill.modifier else skill


def maneuver(encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action:
    """Raises `OpenRefusal` if the target is not open to it."""
    if kind == COUP:
        return _coup_de_grace(encounter, attacker, target)
    if kind == "pin" and not holds(attacker, target):
        raise OpenRefusal(f"{attacker.name} must be grappling {target.name} to pin it.")
    action = _action(encounter, attacker, kind, target)
    grab = _grabbing_attack(attacker)
    constricts = any(trait.after.casefold() == "grapple" for trait in attacker.sheet.actions)
    if kind == "grapple" and grab and holds(attacker, target) and not constricts:
        # One that keeps up a grab deals the damage of the attack that made it.
        riders = tuple(rider for rider in grab.riders if not rider.maneuver)
        return action.model_copy(update={"damage": grab.damage, "damage_type": grab.damage_type, "riders": riders})
    return action


def free_maneuver(encounter: Encounter, attacker: Creature, attack: Action, rider: Rider, target: Creature) -> Action:
    action = _action(encounter, attacker, rider.maneuver, target)
    return action.model_copy(
        update={
            "name": (rider.name or action.name).capitalize(),
            "reach": attack.reach,
            "tags": (*action.tags, FREE, *rider.tags),
            "damage": rider.damage,
            "effects": (*action.effects, *rider.effects),
        }
    )


def is_too_large(attacker: Creature, kind: str, target: Creature, limit: Size | None = None) -> bool:
    if limit:
        return sizes_apart(target.sheet.size, limit) > 0
    return sizes_apart(target.sheet.size, attacker.sheet.size) > (1 if kind in _NEEDS_THE_SIZE else 0)


def _action(encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action:
    fields: dict[str, Any] = {}
    if kind == "trip":
        largest = SIZES[min(SIZES.index(attacker.sheet.size) + 1, len(SIZES) - 1)]
        fields["effects"] = (Effect(name="prone", up_to_size=largest),)
    elif kind in ("grapple", "pin"):
        fields["effects"] = _hold(encounter, attacker, kind)
    return Action(
        name=kind.replace("-", " ").capitalize(),
        attack=_bonus(attacker, kind),
        reach=f"reach {reach_of(attacker)} ft",
        tags=("maneuver", kind, *["grapple"] * (kind == "pin")),
        summary=_LEFT_TO_THE_GM.get(kind, ""),
        **fields,
    )


def _hold(encounter: Encounter, grappler: Creature, kind: str) -> tuple[Effect, ...]:
    """It lasts until the grappler's next turn ends, by when it must have been renewed."""
    escape = maneuver_defense(encounter, grappler, Guard(), "grapple").total
    if not grappler.is_under("grappling"):
        # The hold will cost the grappler 4 of its Dexterity.
        escape -= 2
    names = ("grappled", "pinned") if kind == "pin" else ("grappled",)
    return tuple(
        Effect(name=name, until="source-end", escape_dc=max(1, escape), ends_on=("source-down",)) for name in names
    )


def _coup_de_grace(encounter: Encounter, attacker: Creature, target: Creature) -> Action:
    if not has_special(encounter, target, "helpless"):
        raise OpenRefusal(f"A coup de grace needs a helpless target, and {target.name} is not.")
    weapons = [one for one in attacker.sheet.actions if one.is_attack and one.kind == "action" and one.span.melee]
    if not weapons:
        raise OpenRefusal(f"{attacker.name} has no melee attack on its sheet to deliver a coup de grace with.")
    best = max(weapons, key=lambda one: one.threat.multiple * sum(formula(p.dice).average for p in one.parts[:1]))
    return best.model_copy(update={"name": "Coup de grace", "kind": "full-round", "tags": (*best.tags, COUP)})
