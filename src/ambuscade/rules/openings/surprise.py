"""Who is surprised, what it costs, and when it ends."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ambuscade.model.creature import NEUTRAL, TRACK, Creature, SurpriseKind
from ambuscade.model.encounter import Encounter
from ambuscade.rules.detection.hidden import is_hidden_from, is_infiltrating, verdict
from ambuscade.rules.detection.senses import is_near
from ambuscade.rules.effects.modifiers import is_immune, is_incapacitated
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step

WARNING_RANGE = 30
NOBODY_NEAR = "no opponent is near"
Moment = Literal["own-turn-starts", "own-turn-ends", "ambushers-finish", "round-one"]


class Cost(NamedTuple):
    turn: bool
    reactions: bool
    until: Moment
    words: str


COSTS: dict[SurpriseKind, Cost] = {
    "first-turn": Cost(True, True, "own-turn-ends", "loses its first turn, and cannot react until that turn ends"),
    "initiative": Cost(False, False, "own-turn-ends", "rolls initiative with disadvantage"),
    "ambush": Cost(False, True, "ambushers-finish", "cannot react until every ambusher has had a turn"),
    # Here it is being flat-footed that bars reactions, so Uncanny Dodge and Combat Reflexes keep theirs.
    "surprise-round": Cost(True, False, "round-one", "misses the surprise round"),
    "arrival": Cost(False, True, "own-turn-starts", "cannot react until its first turn starts"),
}


class Finding(NamedTuple):
    surprised: bool
    reason: str


def loses_turn(creature: Creature) -> bool:
    return creature.surprise is not None and COSTS[creature.surprise].turn


def loses_reactions(creature: Creature) -> bool:
    return creature.surprise is not None and COSTS[creature.surprise].reactions


def is_too_surprised_for_legend(encounter: Encounter, creature: Creature) -> bool:
    """A surprised creature has no lair or legendary actions, except where surprise costs only initiative."""
    return creature.surprise is not None and rules_of(encounter).surprise != "initiative"


def end_surprise(step: Step, moment: Moment, creatures: Iterable[Creature]) -> None:
    for creature in creatures:
        kind = step.now(creature).surprise
        if kind and COSTS[kind].until == moment:
            step.change(creature, surprise=None)
            step.withdraw(creature, "rage")


def late_surprise(encounter: Encounter) -> SurpriseKind:
    """What it means to be surprised once the fight has begun."""
    usual = rules_of(encounter).surprise
    if encounter.ambush or (usual == "surprise-round" and encounter.round != 0):
        return "arrival"
    return usual


def is_warned(encounter: Encounter, creature: Creature) -> bool:
    """Whether it is near a weapon of warning, its own or an ally's."""
    key = ("warning", creature.side)
    if key not in encounter.memo:
        encounter.memo[key] = [one for one in encounter.sides.get(creature.side, ()) if one.has("weapon-of-warning")]
    return any(
        bearer.away == creature.away and is_near(encounter, bearer, creature, WARNING_RANGE)
        for bearer in encounter.memo[key]
    )


def settled_beforehand(encounter: Encounter, creature: Creature) -> Finding | None:
    """The finding, where no roll can alter it."""
    if creature.ruled_surprised is not None:
        return Finding(creature.ruled_surprised, "the GM says so")
    if creature.away:
        return Finding(False, "it is too far away")
    if is_immune(encounter, creature, "surprise"):
        return Finding(False, "it cannot be surprised while it is conscious")
    can_heed = creature.asleep == "natural" or not is_incapacitated(encounter, creature)
    if rules_of(encounter).warning == "no-surprise" and can_heed and is_warned(encounter, creature):
        return Finding(False, "a weapon of warning is near")
    return None


def by_stealth(encounter: Encounter, observer: Creature, threats: Iterable[Creature]) -> Finding:
    """Noticing a single one of the threats is enough to escape surprise."""
    near = []
    for threat in threats:
        if not is_hidden_from(encounter, threat, observer):
            return Finding(False, f"it notices {verdict(encounter, threat, observer).about(threat)}")
        near += [threat] * (not threat.away)
    if not near:
        return Finding(False, NOBODY_NEAR)
    if not observer.is_conscious:
        return fast_asleep(observer)
    loudest = min(near, key=lambda threat: threat.stealth or 0)
    even = "nobody, not even" if len(near) > 1 else "no sign of"
    return Finding(True, f"it notices {even} {verdict(encounter, loudest, observer).about(loudest)}")


def fast_asleep(creature: Creature) -> Finding:
    return Finding(True, "it is asleep" if creature.asleep else "it is unconscious")


def by_awareness(watcher: Creature) -> Finding:
    if not watcher.is_conscious:
        return fast_asleep(watcher)
    return Finding(TRACK.index(watcher.awareness) <= TRACK.index("cautious"), f"it is {watcher.awareness}")


def finding_for(encounter: Encounter, creature: Creature, threats: Iterable[Creature]) -> Finding:
    if found := settled_beforehand(encounter, creature):
        return found
    if encounter.phase != "stealth":
        return by_stealth(encounter, creature, threats)
    return Finding(False, "it is sneaking") if is_infiltrating(encounter, creature) else by_awareness(creature)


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
            found = Finding(False, "nobody else is")
        elif not found and not bystander.is_conscious:
            found = fast_asleep(bystander)
        findings[bystander.id] = found or by_stealth(encounter, bystander, sneakers)
    return findings


def announce(step: Step, findings: dict[int, Finding], kind: SurpriseKind) -> None:
    if not step.wanted:
        step.findings += [(identity, *finding) for identity, finding in findings.items()]
    for identity, finding in findings.items():
        creature = step.encounter.creatures[identity]
        step.change(creature, surprise=kind if finding.surprised else None, ruled_surprised=None)
        step.rule_on(creature, "is surprised" if finding.surprised else "is not surprised", finding.reason)
    if any(finding.surprised for finding in findings.values()):
        step.rule(f"A surprised creature {COSTS[kind].words}.")
