"""What provokes an attack of opportunity, and the concentration that a spell needs under pressure."""

from collections.abc import Iterator, Sequence

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.result import Row
from ambuscade.model.rolls import Terms
from ambuscade.model.spell import Spell
from ambuscade.rules.combat.attack import Attack
from ambuscade.rules.combat.behaviours import Provokes, Provoking
from ambuscade.rules.combat.d20 import PERCENTILE
from ambuscade.rules.combat.events import CheckMade
from ambuscade.rules.combat.using.aims import Strike
from ambuscade.rules.dice.checks import roll_check, roll_unasked
from ambuscade.rules.effects.figures import applying, score_change, terms_from
from ambuscade.rules.effects.modifiers import is_incapacitated, with_bonus
from ambuscade.rules.effects.spellbook import spell_named
from ambuscade.rules.movement.opportunity import threatening
from ambuscade.rules.step import Step
from ambuscade.rulesets.pf1 import maneuvers

COMBAT_CASTING = 4
DEAF_FAILURE = 20


def _casts_defensively(creature: Creature) -> bool:
    return creature.is_under("casting-defensively")


class Distractions(Provoking):
    def provoked(self, encounter: Encounter, creature: Creature, strikes: Sequence[Strike]) -> Provokes:
        for strike in strikes:
            action, kind = strike.action, maneuvers.kind_of(strike.action)
            is_slow_spell = strike.is_spell and action.kind in ("action", "full-round")
            is_shot = action.is_attack and any(
                not Attack(encounter, creature, target, action).is_melee for target in strike.targets
            )
            if is_shot or maneuvers.COUP in action.tags or (is_slow_spell and not _casts_defensively(creature)):
                return "everyone"
            if kind and not maneuvers.is_skilled_at(creature, kind, strike.targets):
                return "target"
        return None

    def casts(self, step: Step, caster: Creature, spell: Spell) -> bool:
        for dc, bonus in _pressures(step.encounter, caster, spell.level_for(caster.sheet)):
            if not _concentrates(step, caster, dc, bonus):
                return False
        if caster.is_under("deafened") and spell.is_spoken_by(caster.sheet):
            roll = roll_unasked(step, caster, "miss-chance", PERCENTILE)
            step.emit(CheckMade(caster, roll, "deaf casting", False, DEAF_FAILURE + 1, roll.total > DEAF_FAILURE))
            return roll.total > DEAF_FAILURE
        return True

    def goes_on(self, step: Step, creature: Creature, row: Row, damage: int) -> bool:
        if is_incapacitated(step.encounter, creature):
            return False
        spell = spell_named(step.encounter, row.action.name) if row.is_spell and damage else None
        return not spell or _concentrates(step, creature, 10 + damage + spell.level_for(creature.sheet), 0)


def _pressures(encounter: Encounter, caster: Creature, level: int) -> Iterator[tuple[int, int]]:
    """Each DC, with what Combat Casting adds against it."""
    trained = COMBAT_CASTING * caster.has("combat-casting")
    if _casts_defensively(caster) and (not encounter.map or threatening(encounter, caster)):
        yield 15 + 2 * level, trained
    grapplers = [encounter.creatures.get(one.source or 0) for one in caster.effects if "grappled" in one.names]
    if grapplers:
        holds = (maneuvers.maneuver_bonus(encounter, one, "grapple").total for one in grapplers if one)
        yield 10 + max(holds, default=0) + level, trained
    if caster.is_under("entangled"):
        yield 15 + level, 0


def concentration_terms(encounter: Encounter, caster: Creature) -> Terms:
    sheet = caster.sheet
    usual = sheet.skills.get("concentration", (sheet.caster_level or sheet.hit_dice_count) + sheet.casting_modifier)
    changes = score_change(encounter, caster, sheet.casting_ability)
    return terms_from(encounter, usual, applying(encounter, caster, "caster-level"), changes)


def _concentrates(step: Step, caster: Creature, dc: int, bonus: int) -> bool:
    terms = with_bonus(concentration_terms(step.encounter, caster), "Combat Casting", bonus)
    roll = roll_check(step, caster, "check", terms, label="Concentration")
    step.wait_for_dice()
    step.emit(CheckMade(caster, roll, "concentration", False, dc, roll.total >= dc))
    return roll.total >= dc
