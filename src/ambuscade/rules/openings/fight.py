"""Starting a fight in the ordinary way, and what every start shares."""

from collections.abc import Collection

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Because
from ambuscade.model.fight import Fight, Participant, Phase, SurpriseKind
from ambuscade.model.order import Place, Tier
from ambuscade.model.records import replace
from ambuscade.rules.detection.hidden import is_infiltrating, settle_pairs
from ambuscade.rules.detection.senses import (
    exposure,
    ground_under,
    in_line_of_sight,
    is_in_silence,
    is_watcher,
    those_on,
)
from ambuscade.rules.dungeon.groups import only_those_drawn_in
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.events import StoodDown
from ambuscade.rules.openings.surprise import (
    Finding,
    announce,
    catch_flat_footed,
    findings_at_start,
    is_warned,
    offer_rage,
)
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.awareness import wake
from ambuscade.rules.stealth.exposure import settle_plain_view, settle_takedowns
from ambuscade.rules.stealth.sneaking import hiding_as_it_stands
from ambuscade.rules.step import Step
from ambuscade.rules.turns.events import RoundBegins
from ambuscade.rules.turns.initiative import admit_waiting, enter_new, roll_places
from ambuscade.rules.turns.rounds import start_next_turn


class StartFight(Move):
    """Whoever has noticed no opponent is surprised. The groups of those `involved` are in it, seen or not."""

    involved: tuple[Creature, ...] = ()

    def check(self, encounter: Encounter) -> None:
        require_no_fight(encounter)

    def carry_out(self, step: Step) -> None:
        settle_plain_view(step)
        with only_those_drawn_in(step, self.involved):
            kept = leave_stealth(step)
            open_fight(step, findings_at_start(step.encounter), rules_of(step.encounter).opening.surprise)
            parts = step.encounter.fight.participants
            fill_pool(step, [place for place in kept if parts[place.creature].surprise != "initiative"])
        first_turn(step)


def require_no_fight(encounter: Encounter) -> None:
    if encounter.in_combat:
        raise Refusal("The fight has already started. End it first, with `end`.")
    if not encounter.living:
        raise Refusal("Nobody is in the scene. Add some creatures first.")


def leave_stealth(step: Step, joining: Collection[int] = ()) -> list[Place]:
    """If a fight breaks out of Stealth Initiative, the far watchers stand down. Gives the places that are kept."""
    infiltration = step.encounter.infiltration
    if not infiltration:
        return []
    stood_down = stand_down(step, joining)
    admit_waiting(step)
    encounter = step.encounter
    order = tuple(encounter.places.values())
    step.set(infiltration=replace(infiltration, order=order, round=encounter.round or 1, stood_down=stood_down))
    kept = [place for place in order if not encounter.creatures[place.creature].reserve and place.count is not None]
    return kept if encounter.options.keep_initiative else []


def stand_down(step: Step, joining: Collection[int]) -> tuple[int, ...]:
    """Settles a takedown, and sends the far watchers that have no group into reserve. It rolls nothing."""
    settle_takedowns(step)
    far = tuple(_far_from_it_all(step.encounter, joining))
    if far:
        step.set(creatures=step.encounter.creatures | {watcher.id: _in_reserve(watcher) for watcher in far})
        step.emit(StoodDown(far))
    return tuple(watcher.id for watcher in far)


@cached(2048)
def _in_reserve(creature: Creature) -> Creature:
    """The GM's screen asks after every command whether an ambush would work."""
    return replace(creature, reserve=True)


def _far_from_it_all(encounter: Encounter, joining: Collection[int]) -> list[Creature]:
    """The watchers that have no line of sight to a sneaker, and are beyond a shout from each."""
    ground = ground_under(encounter)
    loose = (one for one in encounter.living if one.at and not one.group and one.id not in joining)
    far = [one for one in loose if is_watcher(encounter, one)]
    if not ground:
        return []
    for sneaker in (one for one in encounter.living if is_infiltrating(encounter, one)):
        if sneaker.at:
            near = those_on(ground, ground.sound_from(sneaker.at, encounter.options.shout_range), far)
            far = _without(far, near)
            near = [
                one for one in in_line_of_sight(ground.bare, sneaker, far) if exposure(encounter, one, sneaker).line
            ]
        else:
            near = [one for one in far if not is_in_silence(encounter, one)]
        far = _without(far, near)
    return far


def _without(creatures: list[Creature], others: list[Creature]) -> list[Creature]:
    gone = {one.id for one in others}
    return [one for one in creatures if one.id not in gone] if gone else creatures


def begin_turns(step: Step, phase: Phase, first_round: int = 1) -> None:
    """Everyone who is present takes part, with nothing spent and nothing owed."""
    participants = dict.fromkeys((creature.id for creature in step.encounter.present), Participant())
    step.set(fight=Fight(phase, participants, first_round))


def open_fight(
    step: Step, findings: dict[int, Finding], kind: SurpriseKind, hiding: dict[int, frozenset[int]] | None = None
) -> None:
    """Fixes who is hidden from whom, and who is surprised."""
    before = step.encounter
    hiding = hiding_as_it_stands(before) | (hiding or {})
    begin_turns(step, "combat")
    for creature in before.present:
        settle_pairs(step, hiding.get(creature.id, ()), creature, noticed=False)
        step.change_marks(creature, ruled_surprised=None)
        catch_flat_footed(step, creature)
        step.withdraw(creature, "waive", "hide")
    announce(step, findings, kind)
    for creature in step.encounter.living:
        if creature.asleep == "natural" and is_warned(before, creature):
            wake(step, creature, "alert", None, Because.WEAPON_OF_WARNING)
        offer_rage(step, creature)


def fill_pool(step: Step, kept: list[Place], ready: Collection[Place] = ()) -> None:
    """Puts the kept places at the end of the order as they were, and rolls for everyone without a place `ready`."""
    step.change_fight(order=(*step.encounter.fight.order, *(replace(place, tier=Tier.POOL) for place in kept)))
    placed = [*step.encounter.places.values(), *ready]
    seated = {place.creature for place in placed}
    rolled = roll_places(step, [one for one in step.encounter.combatants if one.id not in seated])
    enter_new(step, placed + rolled)


def first_turn(step: Step) -> None:
    step.wait_for_dice()
    step.emit(RoundBegins(step.encounter.round or 0))
    start_next_turn(step)
