"""While nobody takes turns, the patrols go round, and a watcher may come upon one of its own lying dead."""

from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.detection.senses import exposure, seen_as
from ambuscade.rules.dungeon.contact import Contact, in_line_with, lines_from, sees
from ambuscade.rules.dungeon.roaming import roam, roamers
from ambuscade.rules.stealth.awareness import is_at_least
from ambuscade.rules.stealth.watcher_turn import bodies_in, see_bodies
from ambuscade.rules.step import Step


def move_patrols(step: Step, contact: Contact, *, is_quiet: bool = False) -> None:
    """One round's moves. Each stops where it first comes into the party's sight, sees it, or finds a body."""
    encounter = step.encounter
    party, bodies = [one for one in encounter.sides.get(PARTY, ()) if one.at], _fallen_foes(encounter)
    lines = lines_from(encounter, (*party, *bodies))

    def halts(mover: Creature) -> bool:
        if lines is None or not mover.at or not lines[mover.at.y, mover.at.x]:
            return False
        if _would_be_startled(encounter, mover) and any(_finds(encounter, mover, body) for body in bodies):
            return True
        if not party or not mover.opposes(party[0]):
            return False
        is_sighted = not is_quiet and mover.id not in contact.in_sight
        is_sighted = is_sighted and any(sees(encounter, one, mover) for one in party)
        return is_sighted or any(sees(encounter, mover, one) for one in party)

    if movers := roamers(encounter, (one for one in encounter.living if one.side != PARTY)):
        roam(step, movers, halts)
        find_bodies(step, movers)


def find_bodies(step: Step, watchers: list[Creature] | None = None) -> None:
    """A member of a group that takes no turns is alert once it sees a fallen ally."""
    encounter = step.encounter
    if not encounter.map or not (bodies := _fallen_foes(encounter)):
        return
    calm = [one for one in map(step.now, watchers or encounter.living) if _would_be_startled(encounter, one)]
    for watcher in in_line_with(encounter, bodies, calm) if calm else ():
        see_bodies(step, watcher, bodies)


def _fallen_foes(encounter: Encounter) -> list[Creature]:
    return [one for one in bodies_in(encounter) if one.side not in (PARTY, NEUTRAL)]


def _would_be_startled(encounter: Encounter, watcher: Creature) -> bool:
    if not watcher.group or watcher.id in encounter.fight.participants or is_at_least(watcher, "alert"):
        return False
    return encounter.group(watcher.group).response != "ignore"


def _finds(encounter: Encounter, watcher: Creature, body: Creature) -> bool:
    is_news = body.side == watcher.side and body.id not in watcher.watch.bodies_seen
    return is_news and seen_as(watcher, exposure(encounter, watcher, body)) != "dark"
