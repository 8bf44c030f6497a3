"""The 5e ambush: hidden creatures take the top of the order, and the surprised lose only their reactions."""

from dataclasses import replace

from ambuscade.model.creature import NEUTRAL, Creature
from ambuscade.model.encounter import Ambush, Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.order import Place, Tier
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import is_hidden_from, is_infiltrating, verdict
from ambuscade.rules.detection.senses import exposure
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.openings.fight import fill_pool, first_turn, leave_stealth, open_fight, require_no_fight
from ambuscade.rules.openings.surprise import NOBODY_NEAR, Finding, finding_for, with_bystanders
from ambuscade.rules.step import Step
from ambuscade.rules.turns.initiative import enter_counted, enter_new, places_in_tier, roll_places


def set_plan(step: Step, creatures: list[Creature]) -> None:
    """Each side has its own plan."""
    if len({creature.side for creature in creatures}) > 1:
        raise Refusal("A plan is for one side. Name creatures of the same side.")
    encounter = step.encounter
    others = [identity for identity in encounter.plan if encounter.creatures[identity].side != creatures[0].side]
    step.set(plan=(*others, *(creature.id for creature in creatures)))
    step.rule(f"The ambush order is {listed((creature.name for creature in creatures), 'then', most=20)}.")


def in_plan_order(encounter: Encounter, creatures: list[Creature]) -> list[Creature]:
    rank = {identity: index for index, identity in enumerate(encounter.plan)}
    return sorted(creatures, key=lambda creature: rank.get(creature.id, len(rank)))


def spring_ambush(step: Step, candidates: list[Creature], by_name: set[int], named_targets: list[Creature]) -> None:
    """Those `by_name` must be able to join in. The other candidates, named through their side, join if they can."""
    require_no_fight(step.encounter)
    targets = _targets(step.encounter, candidates, named_targets)
    ambushers = _ambushers(step.encounter, candidates, by_name, targets)
    kept = leave_stealth(step, joining={target.id for target in named_targets})
    findings = findings_in_ambush(step.encounter, ambushers)
    _require_surprise(step.encounter, [target for target in targets if target.id in findings], findings)
    step.rule(f"Ambush by {listed(ambusher.name for ambusher in ambushers)}.")
    open_fight(step, findings, "ambush")
    later = step.encounter.options.ambush_rolls == "after" and not kept
    step.set(ambush=Ambush(tuple(ambusher.id for ambusher in ambushers), rolled=not later))
    rolled = _take_the_top(step, ambushers, kept)
    on_top = {ambusher.id for ambusher in ambushers}
    if kept:
        fill_pool(step, [place for place in kept if place.creature not in on_top], rolled)
    elif later:
        enter_counted(step, rolled)
    else:
        pool = places_in_tier(step, [one for one in step.encounter.living if one.id not in on_top], Tier.POOL)
        enter_new(step, [*step.encounter.order, *rolled, *pool])
    first_turn(step)


def findings_in_ambush(encounter: Encounter, ambushers: list[Creature]) -> dict[int, Finding]:
    """Any sneaker of the side can give the ambush away. Bait, standing in the open, cannot."""
    leader = ambushers[0]
    joined = {ambusher.id for ambusher in ambushers}
    threats = [one for one in encounter.sides[leader.side] if one.id in joined or one.sneak]
    findings = {one.id: finding_for(encounter, one, threats) for one in encounter.opponents_of(leader)}
    # Unlike an ordinary start, an ambush surprises even when all of it comes from far off.
    findings |= {key: Finding(True, "it notices nobody") for key, one in findings.items() if one.reason == NOBODY_NEAR}
    findings |= {one.id: Finding(True, "the GM says so") for one in encounter.allies_of(leader) if one.ruled_surprised}
    return with_bystanders(encounter, findings)


def _targets(encounter: Encounter, candidates: list[Creature], named: list[Creature]) -> list[Creature]:
    leader = candidates[0]
    if leader.side == NEUTRAL or any(candidate.side != leader.side for candidate in candidates):
        raise Refusal("The ambushers must all be of one side, and not neutral. Name the targets after `on`.")
    opponents = [one for one in encounter.opponents_of(leader) if not one.away]
    for target in named:
        if target not in opponents:
            raise Refusal(f"{target.name} is not an opponent of {leader.name} that is here to be ambushed.")
    targets = named or [one for one in opponents if one.is_conscious] or opponents
    if not targets:
        raise Refusal("There is nobody here to ambush.")
    return targets


def _ambushers(
    encounter: Encounter, candidates: list[Creature], by_name: set[int], targets: list[Creature]
) -> list[Creature]:
    ambushers: list[Creature] = []
    excuses = []
    # Whoever can see a target may lead, so those come first when the plan's first choice cannot.
    for candidate in sorted(in_plan_order(encounter, candidates), key=lambda one: not _sees(encounter, one, targets)):
        excuse = why_not_ambusher(encounter, candidate, targets, ambushers[:1])
        if excuse and candidate.id in by_name:
            raise Refusal(f"{candidate.name} cannot join the ambush: {excuse}.")
        if excuse:
            excuses.append(f"{candidate.name} cannot: {excuse}.")
        else:
            ambushers.append(candidate)
    if not ambushers:
        raise Refusal(f"Nobody can spring the ambush. {' '.join(excuses[:2])} Start the fight as usual instead.")
    return in_plan_order(encounter, sorted(ambushers, key=lambda ambusher: ambusher.id))


def _sees(encounter: Encounter, creature: Creature, others: list[Creature]) -> bool:
    return not encounter.map or any(exposure(encounter, creature, other).line for other in others)


def why_not_ambusher(
    encounter: Encounter, candidate: Creature, targets: list[Creature], first: list[Creature]
) -> str | None:
    if candidate.reserve or is_incapacitated(encounter, candidate):
        return "it is in reserve" if candidate.reserve else "it is incapacitated"
    if candidate.away and not candidate.signalled:
        return "it is away, and has had no signal"
    if encounter.phase == "stealth" and not is_infiltrating(encounter, candidate):
        return "it is a watcher"
    if not any(is_hidden_from(encounter, candidate, target) for target in targets):
        return f"{targets[0].name} notices {verdict(encounter, candidate, targets[0]).about(candidate)}"
    if not candidate.signalled and not _sees(encounter, candidate, [*targets, *first]):
        return "it sees neither a target nor the first ambusher, and has had no signal"
    return None


def _require_surprise(encounter: Encounter, targets: list[Creature], findings: dict[int, Finding]) -> None:
    ready = [target for target in targets if not findings[target.id].surprised]
    if not targets:
        raise Refusal("No target is near enough to ambush.")
    if len(ready) == len(targets) or (ready and encounter.options.ambush_needs == "all"):
        reason = findings[ready[0].id].reason
        raise Refusal(f"There is no ambush. {ready[0].name} is not surprised: {reason}. Start the fight as usual.")


def _take_the_top(step: Step, ambushers: list[Creature], kept: list[Place]) -> list[Place]:
    """Seats those whose place is known, and gives the places of those who had to roll."""
    planned = [ambusher for ambusher in ambushers if ambusher.id in step.encounter.plan]
    counts = {place.creature: place.count for place in kept}
    loose = {ambusher.id: ambusher for ambusher in ambushers if ambusher not in planned}
    top = [Place(ambusher.id, count=counts.get(ambusher.id), tier=Tier.PLANNED) for ambusher in planned]
    top += [replace(p, tier=Tier.AMBUSHERS, squad=p.squad and -p.squad) for p in kept if p.creature in loose]
    step.set(order=tuple(top))
    unrolled = [ambusher for identity, ambusher in loose.items() if identity not in counts]
    roll = places_in_tier if len(unrolled) == len(loose) else roll_places
    return roll(step, unrolled, Tier.AMBUSHERS)
