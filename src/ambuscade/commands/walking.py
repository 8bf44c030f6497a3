"""The commands for playing on a map."""

from typing import get_args

from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.lines import spelled, who
from ambuscade.commands.map_slots import WAYPOINTS
from ambuscade.commands.slots import converted, text
from ambuscade.model.effects import ZoneEffect
from ambuscade.model.errors import Refusal
from ambuscade.model.reach import Area, Shape
from ambuscade.model.square import Square
from ambuscade.model.words import folded, listed
from ambuscade.model.zone import Zone
from ambuscade.rules.areas.moves import DrawZone, EndZone, MoveZone
from ambuscade.rules.movement.doors import WorkDoor
from ambuscade.rules.movement.moves import StandUp, Walk
from ambuscade.rules.movement.placing import PutDown
from ambuscade.rules.movement.space import require_ground, require_placed
from ambuscade.rules.movement.speeds import Mode
from ambuscade.rules.secrets.finding import SearchAround, ShowSecret
from ambuscade.rules.secrets.traps import SetTrap

TOPIC = "On a map"
_MODES: dict[str, Mode] = {"walking": "walk", "flying": "fly", "swimming": "swim", "climbing": "climb"}
SHAPES: tuple[Shape, ...] = get_args(Shape)
_HEIGHT = {"FEET": number("a height in feet", 0, 1000)}


@command(
    f"move NAME SQUARE [{'|'.join(_MODES)}] [height FEET] [via WAYPOINTS]",
    topic=TOPIC,
    example="move Wren C4",
    who="own-turn",
    slots=WAYPOINTS | _HEIGHT,
)
def move(call: Call) -> None:
    """Walks by the shortest way, opening doors. In turn order it must be within the turn's movement.

    A flier flies unless walking is faster. With `height` it rises or sinks on the way. With `via`, which comes last,
    it goes to each of those squares first.
    """
    mode = _MODES.get(call.choice(_MODES) or "")
    call.play(Walk(call["NAME"], call["SQUARE"], call.get("WAYPOINTS", ()), mode, call.get("FEET"), bool(call.seat)))


@command("height NAME FEET", topic=TOPIC, example="height Dragon 30", who="own-turn", slots=_HEIGHT)
def height(call: Call) -> None:
    """Flies or climbs straight up or down to that height, out of the turn's movement."""
    require_ground(call.encounter)
    call.play(Walk(call["NAME"], require_placed(call["NAME"]), height=call["FEET"], as_party=bool(call.seat)))


@command("stand NAME", topic=TOPIC, example="stand Borin", who="own-turn")
def stand(call: Call) -> None:
    """Stands up from prone, for half of its speed, or a move action in Pathfinder."""
    call.play(StandUp(call["NAME"]))


@command("place NAME SQUARE", topic=TOPIC, example="place Chief I3")
def place(call: Call) -> None:
    """Puts a creature on any free square, at no cost. A large one may overlap others."""
    call.play(PutDown(call["NAME"], call["SQUARE"]))


@command("open SQUARE", topic=TOPIC, example="open E3", who="own-turn")
def open_door(call: Call) -> None:
    """Opens the door nearest to a square."""
    call.play(WorkDoor(call["SQUARE"], "open", call.seat))


@command("close SQUARE", topic=TOPIC, example="close E3", who="own-turn")
def close_door(call: Call) -> None:
    """Closes the door nearest to a square."""
    call.play(WorkDoor(call["SQUARE"], "close", call.seat))


@command("lock SQUARE", topic=TOPIC, example="lock E3")
def lock(call: Call) -> None:
    """Closes and locks the door nearest to a square. Nobody walks through a locked door."""
    call.play(WorkDoor(call["SQUARE"], "lock"))


@command("unlock SQUARE", topic=TOPIC, example="unlock E3")
def unlock(call: Call) -> None:
    """Unlocks the door nearest to a square."""
    call.play(WorkDoor(call["SQUARE"], "unlock"))


@command("find SQUARE", topic=TOPIC, example="find E3")
def find(call: Call) -> None:
    """Lets the party find the trap on a square, or the secret door beside it."""
    call.play(ShowSecret(call["SQUARE"]))


@command("disarm SQUARE", topic=TOPIC, example="disarm E3")
def disarm(call: Call) -> None:
    """Makes the trap on a square harmless."""
    call.play(SetTrap(call["SQUARE"], is_armed=False))


@command("arm SQUARE", topic=TOPIC, example="arm E3")
def arm(call: Call) -> None:
    """Sets the trap on a square again, after it was sprung or disarmed."""
    call.play(SetTrap(call["SQUARE"], is_armed=True))


_ZONES = {
    "fog": ZoneEffect(obscures="heavily"),
    "haze": ZoneEffect(obscures="lightly"),
    "darkness": ZoneEffect(darkness=True),
    "silence": ZoneEffect(silence=True),
    "difficult": ZoneEffect(difficult=True),
    "light": ZoneEffect(),
    "marker": ZoneEffect(),
}
_DRAWN = f"zone {'|'.join(_ZONES)} FEET"
_DETAILS = f"[{'|'.join(SHAPES)}] [toward AIM] [for ROUNDS] [named LABEL]"


@command(
    f"{_DRAWN} at SQUARE {_DETAILS}",
    f"{_DRAWN} on NAME {_DETAILS}",
    "zone move ZONE to SQUARE",
    "zone end ZONE",
    topic=TOPIC,
    example="zone fog 20 at L2",
    slots={
        "FEET": number("a size in feet", 5, 1000),
        "AIM": converted("a square, such as B3", Square.named),
        "ROUNDS": number("a number of rounds", 1),
        "LABEL": text("a name for it"),
        "ZONE": text("a zone's number or name"),
    },
)
def zone(call: Call) -> None:
    """Draws a zone by hand, moves one or ends one.

    It is a sphere of that radius unless you name a shape. One that is `on` a creature moves with it. Light is bright
    that far and dim as far again, and a `marker` only shows where something is.
    """
    if not (kind := call.choice(_ZONES)):
        call.play(MoveZone(_zone_named(call), call["SQUARE"]) if "move" in call else EndZone(_zone_named(call)))
        return
    feet = call["FEET"]
    light = {"bright": feet, "dim": 2 * feet} if kind == "light" else {}
    effect = _ZONES[kind].model_copy(update={"rounds": call.get("ROUNDS"), **light})
    name = call.get("LABEL", "difficult ground" if kind == "difficult" else kind)
    area = Area(call.choice(SHAPES) or "sphere", feet)
    call.play(DrawZone(name, area, effect, call.get("NAME") or call["SQUARE"], call.get("AIM")))


def _zone_named(call: Call) -> Zone:
    zones, wanted = call.encounter.fixtures.zones, folded(call["ZONE"])
    found = [one for one in zones if wanted == str(one.id)] or [one for one in zones if wanted == folded(one.name)]
    if len(found) == 1:
        return found[0]
    choices = listed((f"{one.id} ({one.name})" for one in found or zones), "or")
    raise Refusal(f"Which zone? Give its number: {choices}." if zones else "There are no zones.")


def _walk_line(move: Walk) -> str:
    mode = "".join(f" {word}" for word, mode in _MODES.items() if mode == move.mode)
    height = "" if move.height is None else f" height {move.height}"
    via = " ".join((" via", *map(str, move.via))) if move.via else ""
    return f"move {who(move.creature)} {move.goal}{mode}{height}{via}"


spelled(Walk, _walk_line)
spelled(StandUp, lambda move: f"stand {who(move.creature)}")
spelled(SearchAround, lambda move: f"search {who(move.creature)}")
spelled(PutDown, lambda move: f"place {who(move.creature)} {move.square}")
spelled(WorkDoor, lambda move: f"{move.verb} {move.square}")
spelled(ShowSecret, lambda move: f"find {move.square}")
spelled(SetTrap, lambda move: f"{'arm' if move.is_armed else 'disarm'} {move.square}")
spelled(MoveZone, lambda move: f"zone move {move.zone.id} to {move.to}")
spelled(EndZone, lambda move: f"zone end {move.zone.id}")
