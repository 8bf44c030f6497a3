"""Walks, doors, secrets and zones."""

from ambuscade.model.zone import Zone
from ambuscade.rules.areas import events as zones
from ambuscade.rules.movement import events as moving
from ambuscade.rules.secrets import events as secrets
from ambuscade.wording.combat.dice import shown
from ambuscade.wording.phrasebook import CAUSES, names, news, public, ruling, words

_VERBS = {"walk": "moves", "crawl": "crawls", "fly": "flies", "swim": "swims", "climb": "climbs"}
_STRIKES = {"enter": "enters", "start": "starts its turn in", "end": "ends its turn in"}

CAUSES.update(
    {
        moving.Halt.LOCKED_DOOR: "a door is locked",
        moving.Halt.SOMEONE_IN_THE_WAY: "someone is in the way",
        moving.Halt.NO_MOVEMENT_LEFT: "the going is harder than it looked",
        moving.Halt.FIND: "something has been found",
        moving.Halt.TRAP_AHEAD: "there is a trap ahead, and no way round it",
        moving.Halt.TRAP_SPRUNG: "a trap is sprung",
        moving.Halt.ZONE: "it has walked into something harmful",
        moving.Halt.CONTACT: "someone has come into view",
        zones.ZoneEnding.GM: "the GM ended it",
        zones.ZoneEnding.TIME: "its time is up",
        zones.ZoneEnding.CONCENTRATION: "its caster is no longer concentrating on it",
        zones.ZoneEnding.CREATURE_GONE: "the creature that it moved with has gone",
    }
)


def _walks(e: moving.Walks) -> str:
    walker = e.creature
    how = [f"{walker.height} ft up"] * bool(walker.height) + ["squeezing"] * e.is_squeezed
    return f"{walker.name} {_VERBS[e.manner]} {e.feet} ft to {', '.join((str(walker.at), *how))}."


def _halts_in_public(e: moving.Halts) -> str:
    """Whoever was in the way may still be unseen."""
    is_plain = e.why not in (moving.Halt.SOMEONE_IN_THE_WAY, moving.Halt.CONTACT)
    return f"{e.creature.name} stops on the way{f': {words(e.why)}' if is_plain else ''}."


def _door(e: moving.DoorWorked) -> str:
    state = "open" if e.is_open else {"lock": "locked", "close": "closed"}.get(e.verb, "closed and unlocked")
    return f"The door at {e.square} is {state}."


def _pushed(e: moving.Pushed) -> str:
    if not e.feet:
        return f"{e.creature.name} is pushed, but has nowhere to go."
    return f"{e.creature.name} is pushed {e.feet} ft{f', to {e.creature.at}' if e.creature.at else ''}."


ruling(moving.Walks, _walks)
ruling(moving.Halts, lambda e: f"{e.creature.name} stops on the way, at {e.creature.at}: {words(e.why)}.")
news(moving.Halts, _halts_in_public)
public(moving.Falls, lambda e: f"{e.creature.name} falls {e.feet} ft.")
public(moving.ReachesTheGoal, lambda e: f"{e.creature.name} reaches the goal.")
ruling(moving.StandsUp, lambda e: f"{e.creature.name} stands up{f', for {e.feet} ft of movement' if e.feet else ''}.")
news(moving.StandsUp, lambda e: f"{e.creature.name} stands up.")
ruling(
    moving.Provokes,
    lambda e: (
        f"{e.creature.name} provokes an opportunity attack from {e.opponent.name}"
        + (f" with {e.action}." if e.action else f" at {e.at}.")
    ),
)
ruling(moving.Placed, lambda e: f"{e.creature.name} is placed on {e.creature.at}.")
ruling(moving.Overlaps, lambda e: f"{e.creature.name} overlaps {names(e.others)}, until one of them moves.")
ruling(
    moving.SquareTaken,
    lambda e: f"{e.other.name} is standing on {e.other.at}, so {e.creature.name} needs to be placed.",
)
ruling(moving.DoorWorked, _door)
public(moving.DoorIsLocked, lambda _: "The door is locked.")
public(moving.Teleports, lambda e: f"{e.creature.name} appears on {e.creature.at}.")
public(moving.Pushed, _pushed)


def _found(e: secrets.SecretFound) -> str:
    what = f"a trap ({e.trap.action.name})" if e.trap else "a secret door"
    return f"{e.finder.name if e.finder else 'The party'} finds {what} at {e.at}"


def _found_and_how(e: secrets.SecretFound) -> str:
    how = f": {'' if e.was_rolled else 'passive '}Perception {e.score} reaches DC {e.dc}" if e.finder else ""
    return f"{_found(e)}{how}."


def _sprung(e: secrets.TrapSprung) -> str:
    at = next((one.at for one in e.victims if one.at in e.trap.squares), e.trap.at)
    return f"A trap is sprung at {at}: {e.trap.action.name}"


ruling(secrets.SecretFound, _found_and_how)
news(secrets.SecretFound, lambda e: f"{_found(e)}.")
ruling(secrets.SecretDoorUsed, lambda e: f"{e.creature.name} uses the secret door at {e.at}, in the party's sight.")
public(secrets.SearchesAround, lambda e: f"{e.seeker.name} searches, with Perception {shown(e.roll)}.")
public(secrets.NothingFound, lambda e: f"{e.seeker.name} finds no trap or secret door.")
ruling(secrets.TrapSprung, lambda e: f"{_sprung(e)}, on {names(e.victims)}.")
news(secrets.TrapSprung, lambda e: f"{_sprung(e)}.")
public(secrets.TrapSet, lambda e: f"The trap at {e.trap.at} is {'armed' if e.is_armed else 'disarmed'}.")
ruling(secrets.NoteComesUp, lambda e: f"Your note at {e.note.at}: {e.note.text}")


def zone_words(zone: Zone) -> str:
    """Such as "a 20 ft sphere at C3"."""
    area, source, target, _ = template = zone.template
    where = f"from {source.at} toward {target}" if template.starts_at_source else f"at {target}"
    where = f"around {source.at}" if area.shape == "emanation" else where
    return f"a {area.size} ft {area.shape} {where}" if area.size else where


def _named(zone: Zone) -> str:
    return f"Zone {zone.id} ({zone.name})"


def _appears(e: zones.ZoneAppears) -> str:
    return f"{_named(e.zone)}: {zone_words(e.zone)}{f', which moves with {e.carrier.name}' if e.carrier else ''}."


ruling(zones.ZoneAppears, _appears)
ruling(zones.ZoneMoves, lambda e: f"{_named(e.zone)} moves to {e.to}.")
ruling(zones.ZoneEnds, lambda e: f"{_named(e.zone)} ends: {words(e.why)}.")
public(zones.ZoneStrikes, lambda e: f"{e.creature.name} {_STRIKES[e.when]} the {e.zone.name.lower()}.")
ruling(moving.Dragged, lambda e: f"{e.grappler.name} drags {e.creature.name} to {e.creature.at}.")
news(moving.Dragged, lambda e: f"{e.grappler.name} drags {e.creature.name} along.")
