"""One creature's attack on another, and all that can be told of how they stand."""

from dataclasses import dataclass
from typing import Literal

from ambuscade.model.abilities import Ability
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.modifiers import Circumstance, Figure
from ambuscade.model.reach import ADJACENT
from ambuscade.model.records import cached_property
from ambuscade.model.words import slug
from ambuscade.rules.areas.distance import feet_between, feet_to_strike, on_opposite_sides
from ambuscade.rules.detection.hidden import is_hidden_from
from ambuscade.rules.detection.senses import exposure, feels, is_invisible_to, seen_as
from ambuscade.rules.effects.bearing import Given, Giver, bearing_on, modifiers_of
from ambuscade.rules.effects.figures import Situation, applying, counting
from ambuscade.rules.effects.modifiers import has_special, is_incapacitated
from ambuscade.rules.ruleset import rules_of

Edge = Literal["advantage", "disadvantage"]
Unseen = Literal["hidden", "invisible", "blinded", "out of sight"]


def reach_of(creature: Creature) -> int:
    """Of its longest melee attack. Anyone can strike what is next to it."""
    attacks = (action for action in creature.sheet.actions if action.is_attack and action.kind == "action")
    return max((action.span.melee or ADJACENT for action in attacks), default=ADJACENT)


def why_unseen(encounter: Encounter, creature: Creature, observer: Creature) -> Unseen | None:
    if observer.is_conscious and creature.opposes(observer) and is_hidden_from(encounter, creature, observer):
        return "hidden"
    exposed = exposure(encounter, observer, creature)._replace(in_front=True)
    if feels(observer, exposed):
        return None
    if observer.is_under("blinded"):
        return "blinded"
    if is_invisible_to(encounter, creature, observer, exposed):
        return "invisible"
    return "out of sight" if seen_as(observer, exposed) == "dark" else None


@dataclass(frozen=True)
class Attack:
    """`facts` are what the GM says holds, or what the attack roll has settled."""

    encounter: Encounter
    attacker: Creature
    target: Creature
    action: Action
    is_spell: bool = False
    facts: frozenset[Circumstance] = frozenset()

    @cached_property
    def feet(self) -> int | None:
        """None where no map says."""
        return feet_between(self.encounter, self.attacker, self.target)

    @cached_property
    def is_melee(self) -> bool:
        """A weapon that can be thrown is thrown only at what it cannot reach."""
        span = self.action.span
        if span.range is None:
            return span.melee is not None or self.action.is_attack
        return (
            span.melee is not None and (feet_to_strike(self.encounter, self.attacker, self.target) or 0) <= span.melee
        )

    @property
    def is_within_5_ft(self) -> bool:
        return self.is_melee if self.feet is None else self.feet <= ADJACENT

    @property
    def is_magical(self) -> bool:
        armed = self.action.is_attack and has_special(self.encounter, self.attacker, "magic-weapons")
        return self.is_spell or self.action.magical or self.action.spell_attack or armed

    @property
    def ability(self) -> Ability | None:
        """What a weapon is wielded with."""
        sheet = self.attacker.sheet
        if self.is_spell or self.action.spell_attack:
            return None
        nimble = "finesse" in self.action.tags and sheet.dex > sheet.strength
        return "dex" if nimble or self.action.span.melee is None else "str"

    @cached_property
    def attacker_unseen(self) -> Unseen | None:
        return why_unseen(self.encounter, self.attacker, self.target)

    @cached_property
    def target_unseen(self) -> Unseen | None:
        return why_unseen(self.encounter, self.target, self.attacker)

    @cached_property
    def of_attacker(self) -> Situation:
        return Situation(self.ability, types_of(self.target), self.facts, self._for_attacker)

    @cached_property
    def of_target(self) -> Situation:
        return Situation(None, types_of(self.attacker), self.facts, self._for_target)

    def attackers_modifiers(self, on: Figure) -> list[Given]:
        """Its own, and those that the action has for itself."""
        found = applying(self.encounter, self.attacker, on, self.of_attacker)
        if self.action.gives:
            giver = Giver(self.action.name, self.action.gives)
            own = [Given(giver, modifier) for figure, modifier in modifiers_of(giver) if figure == on]
            found += counting(self.encounter, self.attacker, own, self.of_attacker)
        return found

    def targets_modifiers(self, on: Figure) -> list[Given]:
        return applying(self.encounter, self.target, on, self.of_target)

    def is_beside_a_foe(self) -> bool:
        """Whether an opponent that could hinder a shot stands next to the attacker."""
        encounter, attacker = self.encounter, self.attacker
        return any(
            self._is_next_to(foe, attacker) and not why_unseen(encounter, attacker, foe)
            for foe in (encounter.opponents_of(attacker) if self.feet is not None else ())
        )

    def _is_flanking(self) -> bool | None:
        encounter, target = self.encounter, self.target
        if "flanking" in bearing_on(encounter, target).condition_immunities:
            return False
        if target.is_under("flanked"):
            return True
        allies = [
            one
            for one in encounter.allies_of(self.attacker)
            if not (is_incapacitated(encounter, one) or encounter.is_outside(one))
        ]
        if self.feet is None:
            return None if allies else False
        return any(
            (feet_to_strike(encounter, ally, target) or 0) <= reach_of(ally)
            and on_opposite_sides(encounter, self.attacker, ally, target)
            for ally in allies
        )

    def _is_next_to(self, creature: Creature, other: Creature) -> bool:
        feet = feet_between(self.encounter, creature, other)
        return feet is not None and feet <= ADJACENT and not is_incapacitated(self.encounter, creature)

    def _for_attacker(self, circumstance: Circumstance, giver: Giver) -> bool | None:
        if circumstance in ("sees-other", "seen-by-other"):
            return not (self.target_unseen if circumstance == "sees-other" else self.attacker_unseen)
        if circumstance == "other-is-source":
            return giver.effect is not None and giver.effect.source in (None, self.target.id)
        return self._holds(circumstance, giver)

    def _for_target(self, circumstance: Circumstance, giver: Giver) -> bool | None:
        if circumstance in ("sees-other", "seen-by-other"):
            return not (self.attacker_unseen if circumstance == "sees-other" else self.target_unseen)
        if circumstance == "other-is-source":
            return giver.effect is not None and giver.effect.source == self.attacker.id
        if circumstance == "other-is-marked":
            return _is_marked(self.attacker, self.target, giver)
        return self._holds(circumstance, giver)

    def _holds(self, circumstance: Circumstance, giver: Giver) -> bool | None:
        encounter, attacker, target, action = self.encounter, self.attacker, self.target, self.action
        match circumstance:
            case "melee" | "ranged":
                return self.is_melee == (circumstance == "melee")
            case "weapon":
                return action.is_attack and not (self.is_spell or action.spell_attack or "maneuver" in action.tags)
            case "spell":
                return self.is_spell or action.spell_attack
            case "magical":
                return self.is_magical
            case "finesse-or-ranged":
                # A sheet that tags no weapon is trusted to list only what suits it.
                is_tagged = any(other.tags for other in attacker.sheet.actions)
                return "finesse" in action.tags or action.span.melee is None or not is_tagged
            case "touch":
                return action.touch
            case "opportunity" | "two-handed" | "grapple":
                return circumstance in action.tags
            case "off-hand":
                return "off-hand" in action.tags or "secondary" in action.tags
            case "within-30-ft":
                return (self.is_melee or None) if self.feet is None else self.feet <= 30
            case "target-open-to-precision":
                return rules_of(encounter).combat.attacks.is_open_to_precision(self)
            case "within-5-ft":
                return self.is_within_5_ft
            case "ally-beside-target":
                allies = [one for one in encounter.allies_of(attacker) if one.id != target.id]
                if self.feet is None:
                    return None if any(not is_incapacitated(encounter, ally) for ally in allies) else False
                return any(self._is_next_to(ally, target) for ally in allies)
            case "flanking":
                return self.is_melee and self._is_flanking()
            case "target-surprised":
                return encounter.part_of(target).surprise is not None
            case "target-yet-to-act":
                return encounter.in_combat and not encounter.part_of(target).has_had_turn
            case "target-flat-footed":
                return rules_of(encounter).combat.attacks.is_off_guard(self)
            case "target-wounded":
                return target.health.wounds > 0
            case "target-grappled":
                return any("grappled" in one.names and one.source in (None, attacker.id) for one in target.effects)
            case "target-marked":
                return _is_marked(target, attacker, giver)
            case "by-sight" | "by-hearing":
                return True
            case _:
                return False


def _is_marked(creature: Creature, by: Creature, giver: Giver) -> bool:
    mark = slug(giver.effect.label if giver.effect else giver.name)
    return any(mark in one.names and one.source in (None, by.id) for one in creature.effects)


def types_of(creature: Creature) -> frozenset[str]:
    """The words of its type, and of its alignment."""
    words = creature.sheet.type.casefold().replace("(", " ").replace(")", " ").replace(",", " ").split()
    return creature.sheet.alignments.union(words) if creature.sheet.alignment else frozenset(words)
