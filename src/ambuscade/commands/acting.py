"""The commands of a turn: passing it, and what a creature does in it."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.lines import spelled, who
from ambuscade.commands.words import joined
from ambuscade.model import limits
from ambuscade.model.errors import NotYours, OpenRefusal
from ambuscade.model.proposal import PROPOSAL_KINDS
from ambuscade.rules.secrets.finding import SearchAround
from ambuscade.rules.stealth.infiltration import Distract
from ambuscade.rules.stealth.noise import Shake, Shout
from ambuscade.rules.stealth.sneaking import AskToHide, Hide, Search
from ambuscade.rules.turns.actions import Dash, ExtraAction, React, Run
from ambuscade.rules.turns.next_turn import EndTurn, Wait
from ambuscade.rules.turns.ready_and_delay import Delay, Ready, Resume, TriggerReadied

TURNS = "Turns"
ACTIONS = "Actions"
NOTE_LENGTH = 200


@command(
    "next [KIND]",
    topic=TURNS,
    example="next",
    who="own-turn",
    slots={"KIND": slots.one_of("a proposal", PROPOSAL_KINDS)},
)
def end_turn(call: Call) -> None:
    """Ends the turn.

    In Stealth Initiative a sneaker makes its free Stealth check, and a watcher carries out its proposal, or the KIND
    that you pick instead.
    """
    if call.seat and (call.encounter.is_exploring or "KIND" in call):
        raise NotYours(f"You can end only {call.seat.name}'s own turn.")
    call.play(EndTurn(call.get("KIND")))


@command("skip", topic=TURNS, example="skip")
def skip(call: Call) -> None:
    """Ends the turn without carrying out the watcher's proposal."""
    call.play(EndTurn(skip=True))


@command("wait [N]", topic=TURNS, example="wait 3", slots={"N": number("a number of rounds", 1, limits.WAIT_ROUNDS)})
def wait(call: Call) -> None:
    """Lets up to N rounds of Stealth Initiative pass, and stops as soon as something changes."""
    call.play(Wait(call.get("N", 1)))


@command("extra NAME", topic=TURNS, example="extra Borin")
def extra(call: Call) -> None:
    """Grants another action in this turn."""
    call.play(ExtraAction(call["NAME"]))


@command(
    "ready NAME [NOTE]",
    topic=TURNS,
    example="ready Wren when the door opens",
    who="own-turn",
    slots={"NOTE": slots.rest("its trigger")},
)
def ready(call: Call) -> None:
    """Readies an action, with a note of its trigger if you like. The turn goes on until `next`."""
    note = joined(call.get("NOTE", []))
    if len(note) > NOTE_LENGTH:
        raise OpenRefusal(f"A note holds {NOTE_LENGTH} characters at most.")
    call.play(Ready(call["NAME"], note))


@command("trigger NAME", topic=TURNS, example="trigger Wren", who="any-time")
def trigger(call: Call) -> None:
    """Sets off a readied action. In 5e it spends the reaction; in Pathfinder it moves the creature in the order."""
    call.play(TriggerReadied(call["NAME"]))


@command("delay NAME", topic=TURNS, example="delay Wren", who="own-turn")
def delay(call: Call) -> None:
    """Pathfinder: steps aside, and passes the turn."""
    call.play(Delay(call["NAME"]))


@command("resume NAME", topic=TURNS, example="resume Wren", who="any-time")
def resume(call: Call) -> None:
    """Pathfinder: stops delaying, and acts straight after the current creature from now on."""
    call.play(Resume(call["NAME"]))


@command("hide NAME", topic=ACTIONS, example="hide Wren", who="own-turn")
def hide(call: Call) -> None:
    """Takes the Hide action.

    In Stealth Initiative it adds 2 to this turn's check. In a fight it is a new Stealth check against each opponent,
    and a player needs the GM's yes.
    """
    call.play(AskToHide(call["NAME"]) if call.seat and call.encounter.in_combat else Hide(call["NAME"]))


@command("search NAME", topic=ACTIONS, example="search Borin", who="own-turn")
def search(call: Call) -> None:
    """In a fight, spends the action on a Perception check, and finds those whose Stealth does not beat it.

    On a map, in a fight or not, it also finds the traps and secret doors in sight within 30 ft whose DC it reaches.
    """
    looks_for_secrets = call.encounter.map and not call.encounter.in_combat
    call.play(SearchAround(call["NAME"]) if looks_for_secrets else Search(call["NAME"]))


@command("dash NAME", topic=ACTIONS, example="dash Wren", who="own-turn")
def dash(call: Call) -> None:
    """Doubles this turn's movement. A sneaker has disadvantage on its next Stealth check."""
    call.play(Dash(call["NAME"]))


@command("run NAME", topic=ACTIONS, example="run Wren", who="own-turn")
def run(call: Call) -> None:
    """Pathfinder: spends the whole turn on four times its speed, and loses its Dexterity bonus to AC."""
    call.play(Run(call["NAME"]))


@command("distract NAME TARGET [to SQUARE]", topic=ACTIONS, example="distract Wren Bandit1", who="own-turn")
def distract(call: Call) -> None:
    """Deception against a watcher's Insight, to calm it by a step and lure it up to 10 ft."""
    call.play(Distract(call["NAME"], call["TARGET"], call.get("SQUARE"), as_party=call.seat is not None))


@command("shake NAME TARGET", topic=ACTIONS, example="shake Bandit1 Chief", who="own-turn")
def shake(call: Call) -> None:
    """Spends the action to wake a sleeper."""
    call.play(Shake(call["NAME"], call["TARGET"]))


@command("react NAME [immediate]", topic=ACTIONS, example="react Borin", who="any-time")
def react(call: Call) -> None:
    """Spends the reaction. In Pathfinder that is an attack of opportunity, or else an `immediate` action."""
    call.play(React(call["NAME"], immediate="immediate" in call))


@command("shout NAME", topic=ACTIONS, example="shout Bandit1", who="own-turn")
def shout(call: Call) -> None:
    """Calls out. A watcher's allies become alert, and natural sleepers wake. It cancels nobody's surprise."""
    call.play(Shout(call["NAME"]))


spelled(EndTurn, lambda move: "skip" if move.skip else f"next {move.kind or ''}".strip())
spelled(Wait, lambda move: f"wait {move.rounds}")
spelled(ExtraAction, lambda move: f"extra {who(move.creature)}")
spelled(Ready, lambda move: f"ready {who(move.creature)} {move.note}".strip())
spelled(TriggerReadied, lambda move: f"trigger {who(move.creature)}")
spelled(Delay, lambda move: f"delay {who(move.creature)}")
spelled(Resume, lambda move: f"resume {who(move.creature)}")
spelled(Hide, lambda move: f"hide {who(move.creature)}")
spelled(AskToHide, lambda move: f"hide {who(move.creature)}")
spelled(Search, lambda move: f"search {who(move.creature)}")
spelled(Dash, lambda move: f"dash {who(move.creature)}")
spelled(Run, lambda move: f"run {who(move.creature)}")
spelled(Distract, lambda move: f"distract {who(move.sneaker, move.watcher)}{f' to {move.lure}' if move.lure else ''}")
spelled(Shake, lambda move: f"shake {who(move.creature, move.sleeper)}")
spelled(React, lambda move: f"react {who(move.creature)}{' immediate' * move.immediate}")
spelled(Shout, lambda move: f"shout {who(move.creature)}")
