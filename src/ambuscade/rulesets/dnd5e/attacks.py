"""5e's attacks: advantage for the unseen, long range, and each edition's grapple and shove."""

from collections.abc import Sequence

from ambuscade.model.abilities import SIZES, Ability, Size, ability_modifier
from ambuscade.model.action import Action
from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.result import AttackRoll, Dealt, RowOutcome
from ambuscade.model.rolls import Roll, Tally, Terms
from ambuscade.rules.combat.attack import Attack, Unseen
from ambuscade.rules.combat.behaviours import Chances
from ambuscade.rules.combat.checks import escape_terms, skill_terms
from ambuscade.rules.combat.d20 import D20Attacks, Halving
from ambuscade.rules.dice.chance import chance_to_reach
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.modifiers import is_immune, is_incapacitated, with_edge
from ambuscade.rules.step import Step

SHOVE_FEET = 5
_UNSEEN_ATTACKER: dict[Unseen, str] = {
    "hidden": "being hidden",
    "invisible": "being invisible",
    "blinded": "a blinded target",
    "out of sight": "being unseen",
}
_UNSEEN_TARGET: dict[Unseen, str] = {
    "hidden": "a hidden target",
    "invisible": "an invisible target",
    "blinded": "blinded",
    "out of sight": "an unseen target",
}


class FifthEditionAttacks(D20Attacks):
    """A `shove` knocks prone, as does a `trip`, and a `push` moves the target."""

    maneuvers: Sequence[str] = ("grapple", "shove", "trip", "push")

    def terms(self, attack: Attack) -> Terms:
        terms = super().terms(attack)
        if attack.attacker_unseen and not is_immune(attack.encounter, attack.target, "unseen-attackers"):
            terms = with_edge(terms, "advantage", _UNSEEN_ATTACKER[attack.attacker_unseen])
        if attack.target_unseen:
            terms = with_edge(terms, "disadvantage", _UNSEEN_TARGET[attack.target_unseen])
        if not attack.is_melee:
            span = attack.action.span
            if span.long_range and (attack.feet or 0) > (span.range or 0):
                terms = with_edge(terms, "disadvantage", "long range")
            if attack.is_beside_a_foe():
                terms = with_edge(terms, "disadvantage", "a foe beside it")
        return terms


@cached(256, by="value")
def _holding(size: Size, kind: str, escape_dc: int, attack: int | None, save: Ability | None) -> Action:
    """What a maneuver does, to a creature at most one size larger. The DC of a save is that of the escape."""
    largest = SIZES[min(SIZES.index(size) + 1, len(SIZES) - 1)]
    effect = Effect(name="prone", up_to_size=largest)
    if kind == "grapple":
        effect = Effect(name="grappled", escape_dc=escape_dc, up_to_size=largest)
    action = Action(
        name=kind.capitalize(),
        reach="reach 5 ft",
        tags=("maneuver",),
        effects=() if kind == "push" else (effect,),
        push=SHOVE_FEET if kind == "push" else 0,
    )
    return action.model_copy(update={"dc": escape_dc, "save": save} if save else {"attack": attack})


class Contests(FifthEditionAttacks):
    """2014: Athletics against the target's Athletics or Acrobatics. An escape is held against passive Athletics."""

    def maneuver(self, encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action:
        athletics = skill_terms(encounter, attacker, "athletics").modifier
        return _holding(attacker.sheet.size, kind, 10 + athletics, athletics, None)

    def terms(self, attack: Attack) -> Terms:
        if "maneuver" in attack.action.tags:
            return skill_terms(attack.encounter, attack.attacker, "athletics")
        return super().terms(attack)

    def armour(self, encounter: Encounter, target: Creature, attack: Attack | None) -> Tally | None:
        return None if attack and "maneuver" in attack.action.tags else super().armour(encounter, target, attack)

    def follow_up(
        self, step: Step, attacker: Creature, target: Creature, action: Action, made: AttackRoll
    ) -> tuple[Roll, ...]:
        if "maneuver" not in action.tags:
            return super().follow_up(step, attacker, target, action, made)
        if is_incapacitated(step.encounter, target):
            return ()
        return (roll_check(step, target, "check", escape_terms(step.encounter, target), label=action.name),)

    def judge(self, action: Action, made: AttackRoll, armour: int | None) -> RowOutcome:
        if "maneuver" not in action.tags:
            return super().judge(action, made, armour)
        return "hit" if made.roll and all(made.roll.total > other.total for other in made.follow_ups or ()) else "miss"

    def chances(self, action: Action, made: AttackRoll, armour: int | None) -> Chances:
        if "maneuver" in action.tags:
            return Chances(chance_to_reach(made.terms, 13), 0)
        return super().chances(action, made, armour)


class UnarmedStrikes(FifthEditionAttacks):
    """2024: the target makes its better save of Strength and Dexterity, against 8 + Strength + proficiency."""

    def maneuver(self, encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action:
        dc = 8 + ability_modifier(attacker.sheet.strength) + attacker.sheet.proficiency
        save: Ability = "str" if target.sheet.save_bonus("str") >= target.sheet.save_bonus("dex") else "dex"
        return _holding(attacker.sheet.size, kind, dc, None, save)


class RevisedDefences(Halving):
    """2024: the incapacitated cannot use Evasion."""

    def after_save(self, encounter: Encounter, target: Creature, part: Dealt, *, passed: bool, evades: bool) -> Dealt:
        evades = evades and not is_incapacitated(encounter, target)
        return super().after_save(encounter, target, part, passed=passed, evades=evades)
