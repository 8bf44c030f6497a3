"""Rolling initiative: for everyone at the start, and for those who come late."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.order import Place, Tier
from ambuscade.model.records import replace
from ambuscade.model.rolls import Terms
from ambuscade.rules.dice.checks import roll_check
from ambuscade.rules.effects.modifiers import has_talent, terms_for
from ambuscade.rules.moves import Move
from ambuscade.rules.openings.surprise import is_warned
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.events import JoinsLate, RollsInitiative, SquadChosen
from ambuscade.rules.turns.followers import follows_its_owner, seat_followers
from ambuscade.rules.turns.order import Band, bands, enter
from ambuscade.rules.turns.squads import by_supplied_rolls, has_hidden_initiative, squads_of

LAIR_COUNT = 20
SECOND_TURN_DELAY = 10


def initiative_terms(encounter: Encounter, creature: Creature) -> Terms:
    rules, terms = rules_of(encounter), terms_for(encounter, creature, "initiative")
    advantages = list(terms.advantages)
    if has_hidden_initiative(encounter, creature):
        advantages.append("being hidden")
    if rules.initiative.warning == "initiative-advantage" and is_warned(encounter, creature):
        advantages.append("weapon of warning")
    slowed = ("surprise",) * (encounter.part_of(creature).surprise == "initiative")
    return replace(terms, advantages=tuple(dict.fromkeys(advantages)), disadvantages=terms.disadvantages + slowed)


def roll_places(step: Step, creatures: list[Creature], tier: Tier = Tier.POOL) -> list[Place]:
    places = []
    before = step.encounter
    squads = squads_of(before, [step.now(one) for one in creatures if not follows_its_owner(before, one)])
    for squad in (part for whole in squads for part in by_supplied_rolls(before, whole)):
        roll = roll_check(step, squad[0], "initiative", initiative_terms(before, squad[0]), squad=squad)
        shared = step.new_id() if len(squad) > 1 else None
        places += [Place(member.id, count=roll.total, tier=tier, squad=shared) for member in squad]
        step.emit(RollsInitiative(tuple(squad), roll))
    return places


def places_in_tier(step: Step, creatures: list[Creature], tier: Tier) -> list[Place]:
    """A creature that is alone in its tier has nobody to roll against."""
    return [Place(creatures[0].id, tier=tier)] if len(creatures) == 1 else roll_places(step, creatures, tier)


def with_extras(step: Step, places: list[Place]) -> list[Place]:
    """Adds lairs and second turns. Any count that they must be measured against is rolled now."""
    encounter = step.encounter
    if not encounter.in_combat:
        return places
    counted, extras = [], []
    for place in places:
        creature = encounter.creatures[place.creature]
        if creature.has("lair-actions"):
            extras.append(Place(creature.id, "lair", LAIR_COUNT))
        if _has_second_turn(encounter, creature) and place.tier != Tier.BOTTOM:
            place = _counted(step, place)
            extras.append(Place(creature.id, "second", (place.count or 0) - SECOND_TURN_DELAY))
        counted.append(place)
    if extras:
        counted = [_counted(step, place) if place.tier == Tier.POOL else place for place in counted]
    return counted + extras


def _has_second_turn(encounter: Encounter, creature: Creature) -> bool:
    ready = not encounter.part_of(creature).surprise or has_talent(encounter, creature, "second-turn-when-surprised")
    return creature.has("thiefs-reflexes") and ready and (encounter.round or 0) <= 1


def _counted(step: Step, place: Place) -> Place:
    if place.count is not None:
        return place
    return next(iter(roll_places(step, [step.encounter.creatures[place.creature]], place.tier)), place)


def enter_counted(step: Step, places: list[Place]) -> None:
    """Enters places, first rolling for anyone who was alone in the pool and had needed no count."""
    pooled = [p for p in (step.encounter.places | {p.key: p for p in places}).values() if p.tier == Tier.POOL]
    if len(pooled) > 1:
        rolled = {place.key: _counted(step, place) for place in pooled if place.count is None}
        step.change_fight(order=tuple(p if p.vacant else rolled.get(p.key, p) for p in step.encounter.fight.order))
        places = [rolled.get(place.key, place) for place in places]
    enter(step, places)
    seat_followers(step)


def enter_new(step: Step, places: list[Place]) -> None:
    """Adds these places' lairs and second turns, and enters whatever is not in the order yet."""
    places = with_extras(step, places)
    by_key = {place.key: place for place in places}
    present = step.encounter.places
    step.change_fight(order=tuple(by_key.get(place.key, place) for place in step.encounter.fight.order))
    enter_counted(step, [place for place in places if place.key not in present])


def set_count(step: Step, creatures: list[Creature], count: int) -> None:
    """Those of one squad that are re-ranked together stay together. A second turn moves with the first."""
    places = [step.encounter.place_of(creature) or _wait_for_pool(step, creature) for creature in creatures]
    for follower in (one for one in creatures if one.owner is not None):
        step.change_marks(follower, own_initiative=True)
    _move_to_count(step, bands(places), count)


def _move_to_count(step: Step, squads: list[Band], count: int) -> None:
    moved: dict[str, Place] = {}
    for band in squads:
        squad = step.new_id() if len(band) > 1 else None
        moved |= {p.key: replace(p, count=count, squad=squad, tier=min(p.tier, Tier.POOL)) for p in band}
    encounter = step.encounter
    for second in (encounter.places.get(f"{place.creature}:second") for band in squads for place in band):
        if second:
            moved[second.key] = replace(second, count=count - SECOND_TURN_DELAY)
    step.change_fight(
        waiting=tuple(moved.get(place.key, place) for place in encounter.fight.waiting),
        order=tuple(place if place.vacant else moved.get(place.key, place) for place in encounter.fight.order),
    )
    enter_counted(step, [p for key, p in moved.items() if key in encounter.places and p.tier != Tier.PLANNED])


class FormSquad(Move):
    """The GM's own choice of who shares an initiative roll. In turn order, all take the first one's count."""

    members: tuple[Creature, ...]

    def check(self, encounter: Encounter) -> None:
        if len({member.side for member in self.members}) > 1:
            raise Refusal("A squad is of one side. Name creatures of the same side.")

    def carry_out(self, step: Step) -> None:
        squad = step.new_id()
        members = [step.change_marks(member, squad=squad) for member in self.members]
        step.emit(SquadChosen(tuple(members)))
        places = [place for member in members if (place := step.encounter.place_of(member))]
        if counts := [place.count for place in places if place.count is not None]:
            _move_to_count(step, [places], counts[0])


def _wait_for_pool(step: Step, creature: Creature) -> Place:
    """While the others have yet to roll after an ambush, one that is given a count waits with it."""
    if creature.reserve or creature.is_dead:
        raise Refusal(f"{creature.name} is not in the order. `total initiative` keeps a roll for when it is.")
    step.change_fight(waiting=(*step.encounter.fight.waiting, Place(creature.id)))
    return Place(creature.id)


def late_rule(encounter: Encounter) -> str:
    if encounter.options.late_joiners != "auto":
        return encounter.options.late_joiners
    return "bottom" if encounter.fight.ambush else rules_of(encounter).initiative.late_joiners


def join_late(step: Step, creatures: list[Creature]) -> None:
    seat_followers(step)
    creatures = [creature for creature in creatures if not follows_its_owner(step.encounter, creature)]
    if not creatures:
        return
    encounter = step.encounter
    rule = late_rule(encounter)
    if encounter.fight.ambush and not encounter.fight.ambush.rolled:
        step.change_fight(waiting=(*encounter.fight.waiting, *(Place(creature.id) for creature in creatures)))
        step.emit(JoinsLate(tuple(creatures), "after-the-ambushers"))
    elif rule == "bottom":
        enter_counted(step, with_extras(step, [Place(creature.id, tier=Tier.BOTTOM) for creature in creatures]))
        step.emit(JoinsLate(tuple(creatures), "bottom"))
    elif rule == "immediate":
        enter_counted(step, with_extras(step, roll_places(step, creatures)))
    else:
        places = roll_places(step, creatures)
        step.change_fight(waiting=(*step.encounter.fight.waiting, *places))
        step.emit(JoinsLate(tuple(creatures), "next-round"))


def admit_waiting(step: Step) -> None:
    waiting = list(step.encounter.fight.waiting)
    if waiting:
        step.change_fight(waiting=())
        enter_counted(step, with_extras(step, waiting))


def roll_pool(step: Step) -> None:
    """After an ambush in which the others roll later: the survivors roll, with anyone who arrived meanwhile."""
    encounter = step.encounter
    ruled = [place for place in encounter.fight.waiting if place.count is not None]
    placed = {place.creature for place in (*encounter.places.values(), *ruled)}
    step.change_fight(waiting=())
    rolled = places_in_tier(step, [one for one in encounter.combatants if one.id not in placed], Tier.POOL)
    ambushers = [place for place in encounter.places.values() if place.kind == "turn"]
    enter_new(step, ambushers + rolled + ruled)
