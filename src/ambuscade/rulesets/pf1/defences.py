"""Damage reduction, energy resistance, immunities, and creatures with no body to strike."""

from collections.abc import Iterator, Sequence

from ambuscade.model.abilities import sizes_apart
from ambuscade.model.action import Action, Rider
from ambuscade.model.creature import Creature
from ambuscade.model.damage import LOSSES, PHYSICAL, SCORE_LOSSES, Reduction, read_reductions
from ambuscade.model.encounter import Encounter
from ambuscade.model.result import Dealt, Note
from ambuscade.model.words import slug
from ambuscade.rules.combat.d20 import Halving
from ambuscade.rules.effects.bearing import bearing_on, spoken
from ambuscade.rules.effects.modifiers import has_special

WEAPON = "weapon"
_BLOWS = (*PHYSICAL, "precision", "nonlethal")
_ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
_HOLDS = ("grapple", "grappled", "pinned", "entangled", "paralysis", "paralyzed")


def immunities_of(encounter: Encounter, creature: Creature) -> frozenset[str]:
    bearing = bearing_on(encounter, creature)
    return bearing.condition_immunities.union(_HOLDS if "free-movement" in bearing.special else ())


class Reducing(Halving):
    """Resistance takes off its amount, and vulnerability adds half again."""

    def tags(self, encounter: Encounter, source: Creature, action: Action) -> Iterator[str]:
        """A breath or a gaze is supernatural. A creature's blows get past damage reduction of its own kind."""
        sheet = source.sheet
        if has_special(encounter, source, "incorporeal"):
            yield "ghost-touch"
        yield from ["area"] * bool(action.area)
        if not (action.is_attack or action.after):
            yield from ["magical"] * any(part.type not in ("", *_BLOWS) for part in action.parts)
        elif not (action.touch or action.spell_attack):
            yield WEAPON
        yield from (alignment for alignment in _ALIGNMENTS if sheet.is_a(alignment))
        own = {tag for reduction in read_reductions(sheet.dr) for bypass in reduction.bypasses for tag in bypass}
        if "natural" in action.tags and not own.isdisjoint(("magical", "epic")):
            yield from ("magical", *own & {"epic"})

    def immunity(self, encounter: Encounter, target: Creature, clause: Action | Rider) -> Note | None:
        immune, sheet = immunities_of(encounter, target), target.sheet
        descriptors = {
            *clause.tags,
            clause.maneuver if isinstance(clause, Rider) else "magic" * clause.spell_resistance,
        }
        # An immunity to a kind of damage stops that damage, and leaves the rest of the action.
        if stopped := immune & descriptors - {"nonlethal", *(part.type for part in clause.parts)}:
            return Note("immune", spoken(min(stopped)))
        wounds = any(part.type not in LOSSES for part in clause.parts)
        if clause.save == "con" and not wounds and sheet.is_a("undead", "construct") and not clause.only:
            return Note("immune", "what calls for a Fortitude save")
        is_only_effects = isinstance(clause, Rider) and clause.effects and not clause.parts
        if is_only_effects and all(sheet.is_a(*one.spares) or slug(one.name) in immune for one in clause.effects):
            return Note("immune", clause.effects[0].name)
        return None

    def after_save(self, encounter: Encounter, target: Creature, part: Dealt, *, passed: bool, evades: bool) -> Dealt:
        evades = (
            evades and not has_special(encounter, target, "helpless") and (passed or target.has("improved-evasion"))
        )
        return super().after_save(encounter, target, part, passed=passed, evades=evades)

    def worsened(self, amount: int) -> int:
        return amount * 3 // 2

    def meet(self, encounter: Encounter, target: Creature, parts: Sequence[Dealt], tags: frozenset[str]) -> list[Dealt]:
        if WEAPON in tags and parts and not any(part.rolled for part in parts):
            # A hit always does something.
            parts = [Dealt("nonlethal", 1)]
        met = [_lost(encounter, target, part) for part in super().meet(encounter, target, parts, tags)]
        return _reduced(encounter, target, _through_its_body(encounter, target, met, tags), tags)


def _lost(encounter: Encounter, target: Creature, part: Dealt) -> Dealt:
    if part.type not in LOSSES and part.type != "nonlethal":
        return part
    ability = SCORE_LOSSES.get(part.type)
    kinds = {slug(part.type), f"ability-{part.type.split()[-1]}"}
    is_immune = kinds & immunities_of(encounter, target) or (ability and not target.sheet.score(ability))
    return part.changed("immunity", 0) if is_immune and part.amount else part


def _is_a_blow(part: Dealt, tags: frozenset[str]) -> bool:
    return "spell" not in tags and (part.type in _BLOWS or (not part.type and WEAPON in tags))


def _through_its_body(encounter: Encounter, target: Creature, parts: list[Dealt], tags: frozenset[str]) -> list[Dealt]:
    """The incorporeal, and swarms."""
    sheet, is_incorporeal = target.sheet, has_special(encounter, target, "incorporeal")
    is_swarm = sheet.is_a("swarm")
    is_too_fine = "weapon-damage" in immunities_of(encounter, target) or (
        is_swarm and sizes_apart(sheet.size, "tiny") < 0
    )

    def met(part: Dealt) -> Dealt:
        if not part.amount or part.type in LOSSES or not (part.type or WEAPON in tags or "spell" in tags):
            return part
        if is_too_fine and _is_a_blow(part, tags):
            return part.changed("immunity", 0, "being a swarm" * is_swarm)
        if is_swarm and _is_a_blow(part, tags) and part.type in ("piercing", "slashing") and "bludgeoning" not in tags:
            return part.changed("halved", part.amount // 2, "being a swarm")
        if is_swarm and "area" in tags:
            return part.changed("vulnerability", part.amount * 3 // 2, "being a swarm")
        if not is_incorporeal or part.type == "force" or not tags.isdisjoint(("force", "ghost-touch", "channel")):
            return part
        if "magical" in tags:
            return part.changed("halved", part.amount // 2, "being incorporeal")
        return part.changed("immunity", 0, "being incorporeal")

    return list(map(met, parts))


def _reduced(encounter: Encounter, target: Creature, parts: list[Dealt], tags: frozenset[str]) -> list[Dealt]:
    """Only the best damage reduction counts, and once for the whole of a blow."""
    texts = (target.sheet.dr, *(giver.feature.dr for giver in bearing_on(encounter, target).givers))
    carried = tags.union(part.type for part in parts)
    holding = [one for text in texts if text for one in read_reductions(text) if not _is_bypassed(one, carried, parts)]
    if not holding:
        return parts
    best = max(holding, key=lambda one: one.amount)
    is_hardness = frozenset(["hardness"]) in best.bypasses
    left, name, reduced = best.amount, f"hardness {best.amount}" if is_hardness else f"DR {best.text}", []
    for part in parts:
        is_met = _is_a_blow(part, tags) or (is_hardness and part.type and part.type not in LOSSES)
        taken = min(left, part.amount) if is_met else 0
        reduced.append(part.changed("reduction", part.amount - taken, name) if taken else part)
        left -= taken
    return reduced


def _is_bypassed(reduction: Reduction, carried: frozenset[str], parts: Sequence[Dealt]) -> bool:
    """A weapon whose damage has no type may be of any."""
    may_be = PHYSICAL if not all(part.type for part in parts) and carried.isdisjoint(PHYSICAL) else ()
    return any(bypass <= carried.union(may_be) for bypass in reduction.bypasses)
