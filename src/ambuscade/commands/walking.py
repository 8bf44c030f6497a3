"""The commands for playing on a map."""

from ambuscade.commands.declaring import Call, command
from ambuscade.commands.map_slots import WAYPOINTS
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.movement import walking
from ambuscade.rules.stealth import watcher_turn
from ambuscade.rules.turns.action_economy import own_turn, require_able

TOPIC = "On a map"


@command("move NAME SQUARE [via WAYPOINTS]", topic=TOPIC, example="move Wren C4", who="own-turn", slots=WAYPOINTS)
def move(call: Call) -> None:
    """Walks by the shortest way, opening doors. In turn order it must be within the turn's movement.

    With `via`, it goes to each of those squares first.
    """
    step, walker = call.step, call["NAME"]
    for square in (*call.get("WAYPOINTS", ()), call["SQUARE"]):
        watcher_turn.move(step, step.now(walker), square, as_party=call.seat is not None)
        if step.now(walker).at != square:
            return
    if square == step.encounter.setting.goal and is_infiltrating(step.encounter, walker):
        step.tell("{} reaches the goal.", walker)


@command("place NAME SQUARE", topic=TOPIC, example="place Chief I3")
def place(call: Call) -> None:
    """Puts a creature on any free square, at no cost."""
    walking.place(call.step, call["NAME"], call["SQUARE"])


def _work_door(call: Call, verb: str) -> None:
    if call.seat:
        (require_able if call.encounter.is_exploring else own_turn)(call.encounter, call.seat)
    walking.work_door(call.step, call["SQUARE"], verb, call.seat)


@command("open SQUARE", topic=TOPIC, example="open E3", who="own-turn")
def open_door(call: Call) -> None:
    """Opens the door nearest to a square."""
    _work_door(call, "open")


@command("close SQUARE", topic=TOPIC, example="close E3", who="own-turn")
def close_door(call: Call) -> None:
    """Closes the door nearest to a square."""
    _work_door(call, "close")


@command("lock SQUARE", topic=TOPIC, example="lock E3")
def lock(call: Call) -> None:
    """Closes and locks the door nearest to a square. Nobody walks through a locked door."""
    _work_door(call, "lock")


@command("unlock SQUARE", topic=TOPIC, example="unlock E3")
def unlock(call: Call) -> None:
    """Unlocks the door nearest to a square."""
    _work_door(call, "unlock")
