"""The 5e ambush: hidden creatures take the top of the order, and the surprised lose only their reactions."""

from ambuscade.model.creature import NEUTRAL, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Because, Objection, Why
from ambuscade.model.fight import Ambush
from ambuscade.model.order import Place, Tier
from ambuscade.model.records import replace
from ambuscade.rules.detection.hidden import is_hidden_from, is_infiltrating, noticed
from ambuscade.rules.detection.senses import has_line_to_any
from ambuscade.rules.dungeon.groups import only_those_drawn_in, without_outsiders
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.events import (
    AmbushPlanned,
    AmbushSprung,
    CannotJoinAmbush,
    NobodyCanAmbush,
    NoticedByTarget,
    TargetIsReady,
    Unready,
)
from ambuscade.rules.openings.fight import (
    fill_pool,
    first_turn,
    leave_stealth,
    open_fight,
    require_no_fight,
    stand_down,
)
from ambuscade.rules.openings.surprise import Finding, finding_for, with_bystanders
from ambuscade.rules.ruleset import require_opening
from ambuscade.rules.stealth.exposure import settle_plain_view
from ambuscade.rules.step import NO_DICE, Step
from ambuscade.rules.turns.initiative import enter_counted, enter_new, places_in_tier, roll_places


class PlanAmbush(Move):
    """Each side has its own plan."""

    ambushers: tuple[Creature, ...]

    def check(self, encounter: Encounter) -> None:
        require_opening(encounter, self, "The planned ambush order")
        if len({creature.side for creature in self.ambushers}) > 1:
            raise Refusal("A plan is for one side. Name creatures of the same side.")

    def carry_out(self, step: Step) -> None:
        encounter, side = step.encounter, self.ambushers[0].side
        others = [identity for identity in encounter.plan if encounter.creatures[identity].side != side]
        step.set(plan=(*others, *(creature.id for creature in self.ambushers)))
        step.emit(AmbushPlanned(self.ambushers))


def in_plan_order(encounter: Encounter, creatures: list[Creature]) -> list[Creature]:
    rank = {identity: index for index, identity in enumerate(encounter.plan)}
    return sorted(creatures, key=lambda creature: rank.get(creature.id, len(rank)))


class SpringAmbush(Move):
    """Those `by_name` must be able to join in. The other candidates, named through their side, join if they can."""

    willing: tuple[Creature, ...]
    by_name: frozenset[int] = frozenset()
    targets: tuple[Creature, ...] = ()

    def check(self, encounter: Encounter) -> None:
        require_opening(encounter, self, "An ambush by a whole side")
        require_no_fight(encounter)
        foreseen = Step(encounter, NO_DICE)
        settle_plain_view(foreseen)
        foreseen.encounter = without_outsiders(foreseen.encounter, self._involved)
        ambushers, targets = self._sides(foreseen.encounter)
        if encounter.infiltration:
            stand_down(foreseen, {target.id for target in self.targets})
        encounter = foreseen.encounter
        findings = findings_in_ambush(encounter, ambushers)
        _require_surprise(encounter, [target for target in targets if target.id in findings], findings)

    def carry_out(self, step: Step) -> None:
        settle_plain_view(step)
        with only_those_drawn_in(step, self._involved):
            self._spring(step)
        first_turn(step)

    @property
    def _involved(self) -> list[Creature]:
        """A side's ambush brings in none of its groups that are elsewhere."""
        is_one_group = len({one.group for one in self.willing}) == 1
        return [*self.targets, *(one for one in self.willing if is_one_group or one.id in self.by_name)]

    def _spring(self, step: Step) -> None:
        ambushers, _ = self._sides(step.encounter)
        kept = leave_stealth(step, joining={target.id for target in self.targets})
        findings = findings_in_ambush(step.encounter, ambushers)
        step.emit(AmbushSprung(tuple(ambushers)))
        open_fight(step, findings, "ambush")
        later = step.encounter.options.ambush_rolls == "after" and not kept
        step.change_fight(ambush=Ambush(tuple(ambusher.id for ambusher in ambushers), rolled=not later))
        rolled = _take_the_top(step, ambushers, kept)
        on_top = {ambusher.id for ambusher in ambushers}
        if kept:
            fill_pool(step, [place for place in kept if place.creature not in on_top], rolled)
        elif later:
            enter_counted(step, rolled)
        else:
            pool = places_in_tier(step, [one for one in step.encounter.combatants if one.id not in on_top], Tier.POOL)
            enter_new(step, [*step.encounter.fight.order, *rolled, *pool])

    def _sides(self, encounter: Encounter) -> tuple[list[Creature], list[Creature]]:
        """The ambushers, and their targets."""
        willing, named = ([encounter.creatures[one.id] for one in some] for some in (self.willing, self.targets))
        targets = _targets(encounter, willing, named)
        return _ambushers(encounter, willing, self.by_name, targets), targets


def findings_in_ambush(encounter: Encounter, ambushers: list[Creature]) -> dict[int, Finding]:
    """Any sneaker of the side can give the ambush away. Bait, standing in the open, cannot."""
    leader = ambushers[0]
    joined = {ambusher.id for ambusher in ambushers}
    threats = [one for one in encounter.sides[leader.side] if one.id in joined or one.sneak]
    findings = {one.id: finding_for(encounter, one, threats) for one in encounter.opponents_of(leader)}
    # Unlike an ordinary start, an ambush surprises even when all of it comes from far off.
    unwarned = [identity for identity, finding in findings.items() if finding.reason is Because.NOBODY_NEAR]
    findings |= dict.fromkeys(unwarned, Finding(True, Because.NOTICES_NOBODY))
    findings |= {one.id: Finding(True, Because.GM) for one in encounter.allies_of(leader) if one.marks.ruled_surprised}
    return with_bystanders(encounter, findings)


def _targets(encounter: Encounter, candidates: list[Creature], named: list[Creature]) -> list[Creature]:
    leader = candidates[0]
    if leader.side == NEUTRAL or any(candidate.side != leader.side for candidate in candidates):
        raise Refusal("The ambushers must all be of one side, and not neutral. Name the targets after `on`.")
    opponents = [one for one in encounter.opponents_of(leader) if not one.marks.away]
    for target in named:
        if target not in opponents:
            raise Refusal(f"{target.name} is not an opponent of {leader.name} that is here to be ambushed.")
    targets = named or [one for one in opponents if one.is_conscious] or opponents
    if not targets:
        raise Refusal("There is nobody here to ambush.")
    return targets


def _ambushers(
    encounter: Encounter, candidates: list[Creature], by_name: frozenset[int], targets: list[Creature]
) -> list[Creature]:
    ambushers: list[Creature] = []
    excuses = []
    # Whoever can see a target may lead, so those come first when the plan's first choice cannot.
    for candidate in sorted(in_plan_order(encounter, candidates), key=lambda one: not _sees(encounter, one, targets)):
        excuse = why_not_ambusher(encounter, candidate, targets, ambushers[:1])
        if excuse and candidate.id in by_name:
            raise Objection(CannotJoinAmbush(candidate, excuse))
        if excuse:
            excuses.append(CannotJoinAmbush(candidate, excuse))
        else:
            ambushers.append(candidate)
    if not ambushers:
        raise Objection(NobodyCanAmbush(tuple(excuses)))
    return in_plan_order(encounter, sorted(ambushers, key=lambda ambusher: ambusher.id))


def _sees(encounter: Encounter, creature: Creature, others: list[Creature]) -> bool:
    return not encounter.map or has_line_to_any(encounter, creature, others)


def why_not_ambusher(
    encounter: Encounter, candidate: Creature, targets: list[Creature], first: list[Creature]
) -> Why | None:
    if candidate.reserve or is_incapacitated(encounter, candidate):
        return Unready.IN_RESERVE if candidate.reserve else Unready.INCAPACITATED
    if candidate.marks.away and not candidate.marks.signalled:
        return Unready.NO_SIGNAL
    if encounter.in_stealth_initiative and not is_infiltrating(encounter, candidate):
        return Unready.A_WATCHER
    if not any(is_hidden_from(encounter, candidate, target) for target in targets):
        return NoticedByTarget(targets[0], noticed(encounter, candidate, targets[0]))
    if not candidate.marks.signalled and not _sees(encounter, candidate, [*targets, *first]):
        return Unready.SEES_NOTHING
    return None


def needs_a_signal(encounter: Encounter, side: str) -> bool:
    """Whether a hidden member would miss the ambush only because it sees neither a target nor the first ambusher."""
    scene = without_outsiders(encounter)
    members = in_plan_order(scene, list(scene.sides.get(side, ())))
    targets = list(scene.opponents_of(members[0])) if members else []
    first = [one for one in members if _sees(scene, one, targets)][:1]
    return any(why_not_ambusher(scene, one, targets, first) is Unready.SEES_NOTHING for one in members if targets)


def _require_surprise(encounter: Encounter, targets: list[Creature], findings: dict[int, Finding]) -> None:
    ready = [target for target in targets if not findings[target.id].surprised]
    if not targets:
        raise Refusal("No target is near enough to ambush.")
    if len(ready) == len(targets) or (ready and encounter.options.ambush_needs == "all"):
        raise Objection(TargetIsReady(ready[0], findings[ready[0].id].reason))


def _take_the_top(step: Step, ambushers: list[Creature], kept: list[Place]) -> list[Place]:
    """Seats those whose place is known, and gives the places of those who had to roll."""
    planned = [ambusher for ambusher in ambushers if ambusher.id in step.encounter.plan]
    counts = {place.creature: place.count for place in kept}
    loose = {ambusher.id: ambusher for ambusher in ambushers if ambusher not in planned}
    top = [Place(ambusher.id, count=counts.get(ambusher.id), tier=Tier.PLANNED) for ambusher in planned]
    top += [replace(p, tier=Tier.AMBUSHERS, squad=p.squad and -p.squad) for p in kept if p.creature in loose]
    step.change_fight(order=tuple(top))
    unrolled = [ambusher for identity, ambusher in loose.items() if identity not in counts]
    roll = places_in_tier if len(unrolled) == len(loose) else roll_places
    return roll(step, unrolled, Tier.AMBUSHERS)
