"""A summoned creature or a familiar acts straight after its owner."""

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.rules.step import Step


def follows_its_owner(encounter: Encounter, creature: Creature) -> bool:
    owner = encounter.creatures.get(creature.owner) if creature.owner is not None else None
    return owner is not None and not (creature.marks.own_initiative or owner.reserve or owner.is_dead)


def seat_followers(step: Step) -> None:
    """Gives each its place, or moves it back there. One whose owner's turn has passed waits for the next round."""
    encounter, fight = step.encounter, step.encounter.fight
    followers = {
        one.id: one
        for one in encounter.living
        if one.owner is not None and one.id in fight.participants and follows_its_owner(encounter, one)
        if str(one.owner) in encounter.places
    }
    if not followers:
        return
    order, acted = [], set(fight.acted)
    for place in fight.order:
        if place.creature in followers and place.kind == "turn":
            continue
        order.append(place)
        for follower in followers.values():
            if place.key == str(follower.owner) and not place.vacant:
                order.append(replace(place, creature=follower.id))
                is_late = place.key in fight.acted and not (fight.turn and fight.turn.key == place.key)
                if is_late and str(follower.id) not in encounter.places:
                    acted.add(str(follower.id))
    if tuple(order) != fight.order:
        step.change_fight(order=tuple(order), acted=frozenset(acted))
