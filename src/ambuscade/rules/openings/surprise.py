"""Who is surprised, what it costs, and when it ends."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ambuscade.model.cache import cached
from ambuscade.model.creature import NEUTRAL, TRACK, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.events import Because, Why
from ambuscade.model.fight import SurpriseKind
from ambuscade.model.rulings import Prompt
from ambuscade.rules.detection.hidden import is_hidden_from, is_infiltrating, noticed
from ambuscade.rules.detection.senses import is_near
from ambuscade.rules.effects.modifiers import has_talent, is_immune, is_incapacitated
from ambuscade.rules.openings.events import IsWary, MayRage, Notices, NoticesNoSign, SurpriseCosts, SurpriseFound
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

WARNING_RANGE = 30
SurpriseEnd = Literal["own-turn-starts", "own-turn-ends", "ambushers-finish", "round-one"]


class SurpriseCost(NamedTuple):
    turn: bool
    reactions: bool
    until: SurpriseEnd


COSTS: dict[SurpriseKind, SurpriseCost] = {
    "first-turn": SurpriseCost(turn=True, reactions=True, until="own-turn-ends"),
    "initiative": SurpriseCost(turn=False, reactions=False, until="own-turn-ends"),
    "ambush": SurpriseCost(turn=False, reactions=True, until="ambushers-finish"),
    # Here it is being flat-footed that bars reactions, so Uncanny Dodge and Combat Reflexes keep theirs.
    "surprise-round": SurpriseCost(turn=True, reactions=False, until="round-one"),
    "arrival": SurpriseCost(turn=False, reactions=True, until="own-turn-starts"),
}


class Finding(NamedTuple):
    surprised: bool
    reason: Why


def loses_turn(encounter: Encounter, creature: Creature) -> bool:
    kind = encounter.part_of(creature).surprise
    return kind is not None and COSTS[kind].turn


def loses_reactions(encounter: Encounter, creature: Creature) -> bool:
    kind = encounter.part_of(creature).surprise
    return kind is not None and COSTS[kind].reactions


def is_too_surprised_for_legend(encounter: Encounter, creature: Creature) -> bool:
    """A surprised creature has no lair or legendary actions, except where surprise costs only initiative."""
    return encounter.part_of(creature).surprise is not None and COSTS[rules_of(encounter).opening.surprise].turn


def end_surprise(step: Step, moment: SurpriseEnd, creatures: Iterable[Creature]) -> None:
    for creature in creatures:
        kind = step.encounter.part_of(creature).surprise
        if kind and COSTS[kind].until == moment:
            step.change_part(creature, surprise=None)
            step.withdraw(creature, "rage")


def late_surprise(encounter: Encounter) -> SurpriseKind:
    """What it means to be surprised once the fight has begun."""
    usual = rules_of(encounter).opening.surprise
    if encounter.fight.ambush or (COSTS[usual].until == "round-one" and encounter.round != 0):
        return "arrival"
    return usual


def is_warned(encounter: Encounter, creature: Creature) -> bool:
    """Whether it is near a weapon of warning, its own or an ally's."""
    bearers = _bearers_of_warning(encounter.living)
    return bool(bearers) and any(
        bearer.side == creature.side
        and bearer.marks.away == creature.marks.away
        and is_near(encounter, bearer, creature, WARNING_RANGE)
        for bearer in bearers
    )


@cached(4)
def _bearers_of_warning(living: tuple[Creature, ...]) -> list[Creature]:
    return [one for one in living if one.has("weapon-of-warning")]


def settled_beforehand(encounter: Encounter, creature: Creature) -> Finding | None:
    """The finding, where no roll can alter it."""
    if creature.marks.ruled_surprised is not None:
        return Finding(creature.marks.ruled_surprised, Because.GM)
    if creature.marks.away:
        return Finding(False, Because.TOO_FAR)
    if is_immune(encounter, creature, "surprise"):
        return Finding(False, Because.IMMUNE_TO_SURPRISE)
    if creature.group and TRACK.index(creature.awareness) >= TRACK.index("alert"):
        return Finding(False, IsWary(creature.awareness))
    can_heed = creature.asleep == "natural" or not is_incapacitated(encounter, creature)
    if rules_of(encounter).initiative.warning == "no-surprise" and can_heed and is_warned(encounter, creature):
        return Finding(False, Because.WEAPON_OF_WARNING)
    return None


def by_stealth(encounter: Encounter, observer: Creature, threats: Iterable[Creature]) -> Finding:
    """Noticing a single one of the threats is enough to escape surprise."""
    near = []
    for threat in threats:
        if not is_hidden_from(encounter, threat, observer):
            return Finding(False, Notices(noticed(encounter, threat, observer)))
        near += [threat] * (not threat.marks.away)
    if not near:
        return Finding(False, Because.NOBODY_NEAR)
    if not observer.is_conscious:
        return fast_asleep(observer)
    loudest = min(near, key=lambda threat: threat.stealth or 0)
    return Finding(True, NoticesNoSign(noticed(encounter, loudest, observer), len(near) > 1))


def fast_asleep(creature: Creature) -> Finding:
    return Finding(True, Because.ASLEEP if creature.asleep else Because.UNCONSCIOUS)


def by_awareness(watcher: Creature) -> Finding:
    if not watcher.is_conscious:
        return fast_asleep(watcher)
    return Finding(TRACK.index(watcher.awareness) <= TRACK.index("cautious"), IsWary(watcher.awareness))


def finding_for(encounter: Encounter, creature: Creature, threats: Iterable[Creature]) -> Finding:
    if found := settled_beforehand(encounter, creature):
        return found
    if not encounter.in_stealth_initiative:
        return by_stealth(encounter, creature, threats)
    return Finding(False, Because.SNEAKING) if is_infiltrating(encounter, creature) else by_awareness(creature)


def findings_at_start(encounter: Encounter) -> dict[int, Finding]:
    """Who would be surprised if a 5e fight started now."""
    findings = {
        creature.id: finding_for(encounter, creature, encounter.opponents_of(creature))
        for creature in encounter.living
        if creature.side != NEUTRAL
    }
    return with_bystanders(encounter, findings)


def with_bystanders(encounter: Encounter, findings: dict[int, Finding]) -> dict[int, Finding]:
    """A bystander is surprised if anyone else is, and every sneaker is hidden from it."""
    anyone = any(finding.surprised for finding in findings.values())
    sneakers = [
        one
        for one in encounter.living
        if one.side != NEUTRAL and (one.sneak is not None or is_infiltrating(encounter, one))
    ]
    for bystander in encounter.sides.get(NEUTRAL, ()):
        found = settled_beforehand(encounter, bystander)
        if not found and not anyone:
            found = Finding(False, Because.NOBODY_ELSE_SURPRISED)
        elif not found and not bystander.is_conscious:
            found = fast_asleep(bystander)
        findings[bystander.id] = found or by_stealth(encounter, bystander, sneakers)
    return findings


def announce(step: Step, findings: dict[int, Finding], kind: SurpriseKind) -> None:
    for identity, (surprised, why) in findings.items():
        creature = step.change_marks(step.encounter.creatures[identity], ruled_surprised=None)
        step.change_part(creature, surprise=kind if surprised else None)
        step.emit(SurpriseFound(creature, surprised, why, is_final=not step.wanted))
    if any(finding.surprised for finding in findings.values()):
        step.emit(SurpriseCosts(kind))


def catch_flat_footed(step: Step, creature: Creature) -> None:
    if rules_of(step.encounter).opening.catches_flat_footed and not is_immune(step.encounter, creature, "flat-footed"):
        step.change_part(creature, flat_footed=True)


def offer_rage(step: Step, creature: Creature) -> None:
    encounter = step.encounter
    if (
        loses_turn(encounter, creature)
        and creature.is_conscious
        and has_talent(encounter, creature, "rage-when-surprised")
    ):
        step.ask(Prompt("rage", creature.id))
        step.emit(MayRage(creature))
