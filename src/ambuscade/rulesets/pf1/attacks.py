"""Pathfinder's attack rolls and saves: the AC that applies, threats, concealment and spell resistance."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from ambuscade.model.abilities import Ability
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import summed
from ambuscade.model.encounter import Encounter
from ambuscade.model.reach import ADJACENT
from ambuscade.model.records import replace
from ambuscade.model.result import AttackRoll, Barrier, CoverDegree, Row, RowOutcome
from ambuscade.model.rolls import Roll, Tally, Term, Terms
from ambuscade.model.square import Square
from ambuscade.model.words import slug
from ambuscade.rules.areas.cover import cover_between
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat.attack import Attack
from ambuscade.rules.combat.behaviours import Chances, Sequel
from ambuscade.rules.combat.d20 import PERCENTILE, D20Attacks, is_foiled
from ambuscade.rules.dice.chance import chance_to_reach
from ambuscade.rules.dice.checks import roll_check, roll_unasked
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.figures import Situation, applying, score_change, tally, terms_from
from ambuscade.rules.effects.modifiers import has_special, is_incapacitated, with_bonus
from ambuscade.rules.step import Step
from ambuscade.rulesets.pf1 import maneuvers, sight
from ambuscade.rulesets.pf1.armour import Guard, armour_class, maneuver_defense, modifier_of
from ambuscade.rulesets.pf1.sequels import sequels_of

NO_THREAT = 21
PRECISION_FEET = 30
_MUSCLED = frozenset(("composite", "thrown", "javelin", "sling", "dart", "rock"))
"""The ranged weapons whose damage has Strength in it."""
COVER = {"half": 4, "three-quarters": 8}


class PathfinderAttacks(D20Attacks):
    maneuvers: Sequence[str] = maneuvers.KINDS

    def terms(self, attack: Attack) -> Terms:
        encounter, attacker, action = attack.encounter, attack.attacker, attack.action
        found = attack.attackers_modifiers("attack") + attack.targets_modifiers("attacked")
        if maneuvers.kind_of(action):
            found = [given for given in found if given.modifier.type != "size"] + attack.attackers_modifiers("cmb")
        bonus = action.attack if action.attack is not None else attacker.sheet.spell_attack
        more = (*score_change(encounter, attacker, _aimed_with(attack)), *_circumstances(attack))
        return terms_from(encounter, bonus or 0, found, more)

    def armour(self, encounter: Encounter, target: Creature, attack: Attack | None) -> Tally | None:
        if not attack:
            return armour_class(encounter, target, Guard(is_off=has_special(encounter, target, "denied-dexterity")))
        is_ghostly = has_special(encounter, attack.attacker, "incorporeal") and attack.is_melee and not attack.is_spell
        guard = Guard(attack.of_target, sight.is_off_guard(attack), attack.action.touch, is_ghostly)
        kind = maneuvers.kind_of(attack.action)
        return maneuver_defense(encounter, target, guard, kind) if kind else armour_class(encounter, target, guard)

    def figures(self, encounter: Encounter, creature: Creature) -> Mapping[str, Tally]:
        is_off = has_special(encounter, creature, "denied-dexterity")
        found = {
            "touch_ac": armour_class(encounter, creature, Guard(is_off=is_off, touch=True)),
            "flat_footed_ac": armour_class(encounter, creature, Guard(is_off=True)),
            "cmb": maneuvers.maneuver_bonus(encounter, creature),
            "cmd": maneuver_defense(encounter, creature, Guard(is_off=is_off)),
            "sr": sr if (sr := _spell_resistance(encounter, creature)).total else None,
        }
        return {field: figure for field, figure in found.items() if figure}

    def is_off_guard(self, attack: Attack) -> bool:
        return sight.is_off_guard(attack)

    def is_open_to_precision(self, attack: Attack) -> bool:
        if _has_no_vitals(attack, "precision") or (not attack.is_melee and (attack.feet or 0) > PRECISION_FEET):
            return False
        is_blurred = any(modifier.miss_chance for _, modifier in attack.targets_modifiers("attacked"))
        return not (is_blurred or sight.concealment(attack).percent)

    def adjusted(self, attack: Attack, made: AttackRoll) -> AttackRoll:
        encounter, attacker, action = attack.encounter, attack.attacker, attack.action
        percent, cause = max(sight.Concealment(made.miss_chance, made.concealed_by), sight.concealment(attack))
        if percent and attack.is_melee and attacker.has("blind-fight"):
            # To miss, both of its rolls must.
            percent, cause = percent * percent // 100, f"{cause}, with Blind-Fight"
        made = replace(made, miss_chance=percent, concealed_by=cause)
        if has_special(encounter, attacker, "keen") and not (attack.is_spell or "natural" in action.tags):
            made = replace(made, critical_from=min(made.critical_from, 2 * action.threat.lowest - NO_THREAT))
        is_maneuver, is_coup = bool(maneuvers.kind_of(action)), maneuvers.COUP in action.tags
        if (is_maneuver or is_coup) and has_special(encounter, attack.target, "helpless"):
            made = replace(made, certain_by="helpless", critical_by="a coup de grace" * is_coup, miss_chance=0)
        if is_maneuver or not action.parts or _has_no_vitals(attack, "critical-hits"):
            made = replace(made, critical_from=NO_THREAT, critical_by="")
        return replace(made, to_confirm=4 * attacker.has("critical-focus"))

    def damage_from_scores(self, attack: Attack) -> tuple[Term, ...]:
        """A bonus counts one and a half times in two hands, and half in the off hand. A penalty counts whole."""
        action, usual = attack.action, modifier_of(attack.attacker.sheet.strength)
        words = (*action.tags, *slug(action.name).split("-"))
        is_muscled = action.span.melee is not None or not _MUSCLED.isdisjoint(words)
        if attack.is_spell or action.spell_attack or action.touch or not is_muscled:
            return ()
        halves = 3 if "two-handed" in action.tags else 2 if {"off-hand", "secondary"}.isdisjoint(action.tags) else 1

        def added(modifier: int) -> int:
            # A bow is built for its owner's Strength, and gains nothing from more.
            modifier = min(modifier, usual) if "composite" in words else modifier
            return modifier * halves // 2 if modifier > 0 else modifier

        changes = score_change(attack.encounter, attack.attacker, "str")
        return tuple(replace(one, amount=more) for one in changes if (more := added(usual + one.amount) - added(usual)))

    def cover(self, encounter: Encounter, start: Creature | Square, target: Creature, action: Action) -> CoverDegree:
        """A creature in the way is no help on a Reflex save, and undergrowth none against a blow from beside it."""
        cover = cover_between(encounter, start, target)
        if cover.cause == "creature" and not action.is_attack:
            return "none"
        if (
            isinstance(start, Creature)
            and action.is_attack
            and (feet_between(encounter, start, target) or 0) <= ADJACENT
        ):
            is_ghostly = has_special(encounter, start, "incorporeal")
            return "none" if is_ghostly or cover.cause in ("creature", "cover-square") else cover.degree
        return cover.degree

    def cover_bonus(self, cover: CoverDegree, *, on_save: bool) -> int:
        return COVER.get(cover, 0) // (2 if on_save else 1)

    def follow_up(
        self, step: Step, attacker: Creature, target: Creature, action: Action, made: AttackRoll
    ) -> tuple[Roll, ...]:
        if made.certain_by or not _reaches(made.roll, made.armour.total if made.armour else None):
            return ()
        rolls = [roll_unasked(step, attacker, "miss-chance", PERCENTILE)] if made.miss_chance else []
        if _is_a_threat(made) and not is_foiled(replace(made, follow_ups=tuple(rolls))):
            terms = with_bonus(made.terms, "Critical Focus", made.to_confirm)
            rolls.append(roll_check(step, attacker, "attack", terms, label=f"{action.name}, to confirm,"))
        return tuple(rolls)

    def judge(self, action: Action, made: AttackRoll, armour: int | None) -> RowOutcome:
        if not made.certain_by and (not _reaches(made.roll, armour) or is_foiled(made)):
            return "miss"
        is_confirmed = any(roll.check == "attack" and _reaches(roll, armour) for roll in made.follow_ups or ())
        return "critical" if is_confirmed or made.critical_by else "hit"

    def chances(self, action: Action, made: AttackRoll, armour: int | None) -> Chances:
        hit = 1.0 if made.certain_by else self.chance_to_pass(made.terms, armour or -100)
        threat = min(hit, (NO_THREAT - made.critical_from) / 20)
        confirmed = self.chance_to_pass(made.terms, (armour or -100) - made.to_confirm)
        lands = 1 - made.miss_chance / 100
        return Chances(hit * lands, (hit if made.critical_by else threat * confirmed) * lands)

    def critical_dice(self, action: Action, dice: str, *, is_added: bool) -> str:
        return "" if is_added else summed(*[dice] * (action.threat.multiple - 1))

    def passes(self, roll: Roll, dc: int) -> bool:
        return _reaches(roll, dc)

    def chance_to_pass(self, terms: Terms, dc: int) -> float:
        return min(0.95, max(0.05, chance_to_reach(terms, dc)))

    def barriers(self, attack: Attack) -> tuple[Barrier, ...]:
        return tuple(_barriers(attack)) if attack.action.is_harmful or attack.attacker.opposes(attack.target) else ()

    def sequels(self, encounter: Encounter, row: Row, first: RowOutcome) -> Sequence[Sequel]:
        return list(sequels_of(encounter, row, first))

    def escape_terms(self, encounter: Encounter, creature: Creature) -> Terms:
        return maneuvers.escape_terms(encounter, creature)

    def maneuver(self, encounter: Encounter, attacker: Creature, kind: str, target: Creature) -> Action:
        return maneuvers.maneuver(encounter, attacker, kind, target)


def _reaches(roll: Roll | None, need: int | None) -> bool:
    if not roll or roll.natural == 1:
        return False
    return roll.natural == 20 or need is None or roll.total >= need


def _is_a_threat(made: AttackRoll) -> bool:
    return bool(made.roll and (made.roll.natural or 0) >= made.critical_from)


def _has_no_vitals(attack: Attack, immunity: str) -> bool:
    encounter, target = attack.encounter, attack.target
    if immunity in bearing_on(encounter, target).condition_immunities:
        return True
    return has_special(encounter, target, "incorporeal") and "ghost-touch" not in attack.action.tags


def _aimed_with(attack: Attack) -> Ability:
    if maneuvers.kind_of(attack.action):
        return maneuvers.maneuvers_with(attack.attacker)
    sheet = attack.attacker.sheet
    is_nimble = not sheet.strength or ("finesse" in attack.action.tags and sheet.dex > sheet.strength)
    return "dex" if is_nimble or not attack.is_melee else "str"


def _circumstances(attack: Attack) -> Iterator[Term]:
    encounter, attacker, target, span = attack.encounter, attack.attacker, attack.target, attack.action.span
    if attack.attacker_unseen == "invisible" and sight.gains_by_being_unseen(attack):
        yield Term("being invisible", 2)
    if maneuvers.kind_of(attack.action) in ("grapple", "pin") and maneuvers.holds(attacker, target):
        yield Term("its hold", 5)
    if attack.is_melee or attack.feet is None:
        return
    if span.range and span.long_range and (increments := ceil(attack.feet / span.range) - 1) > 0:
        yield Term("range", -2 * increments)
    if not attacker.has("precise-shot") and any(
        ally.at and (feet_between(encounter, ally, target) or 0) <= ADJACENT and not is_incapacitated(encounter, ally)
        for ally in (encounter.allies_of(attacker) if attacker.opposes(target) else ())
    ):
        yield Term("shooting into a melee", -4)


_PENETRATING = Situation(facts=frozenset(["spell"]))


def _spell_resistance(encounter: Encounter, creature: Creature) -> Tally:
    return tally(encounter, creature, "sr", creature.sheet.sr or 0)


def _barriers(attack: Attack) -> Iterator[Barrier]:
    encounter, caster, target, action = attack.encounter, attack.attacker, attack.target, attack.action
    if action.spell_resistance and caster.id != target.id and (sr := _spell_resistance(encounter, target).total):
        level = action.caster_level or caster.sheet.caster_level or caster.sheet.hit_dice_count
        terms = terms_from(encounter, level, applying(encounter, caster, "caster-level", _PENETRATING))
        feats = caster.has("spell-penetration") + caster.has("greater-spell-penetration")
        yield Barrier(f"spell resistance {sr}", with_bonus(terms, "Spell Penetration", 2 * feats), sr)
    is_bodily = attack.is_spell and "force" not in action.tags and not has_special(encounter, caster, "incorporeal")
    if is_bodily and not action.parts and has_special(encounter, target, "incorporeal"):
        yield Barrier("the 50% chance that it passes through the incorporeal", PERCENTILE, 51)
