"""The commands of a turn: passing it, and what a creature does in it."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.slots import Reading
from ambuscade.commands.words import joined
from ambuscade.model import limits
from ambuscade.model.errors import NotYours, OpenRefusal
from ambuscade.model.rulings import Prompt
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.rules.combat import actions, stat_block
from ambuscade.rules.effects import durations
from ambuscade.rules.stealth import infiltration, sneaking
from ambuscade.rules.stealth.proposals import KINDS
from ambuscade.rules.turns import next_turn, ready_and_delay
from ambuscade.rules.turns.action_economy import own_turn

TURNS = "Turns"
ACTIONS = "Actions"
EDGES = ("advantage", "disadvantage")
NOTE_LENGTH = 200


def _actions(reading: Reading) -> list[str]:
    named = [match for word in reading.words[1:] if (match := reading.names.find(word.text))]
    return [action.name for match in named[:1] for action in match.creatures[0].sheet.actions if action.kind != "trait"]


ACTION = slots.text("the name of an action", _actions, most=500)


@command("next [KIND]", topic=TURNS, example="next", who="own-turn", slots={"KIND": slots.one_of("a proposal", KINDS)})
def end_turn(call: Call) -> None:
    """Ends the turn.

    In Stealth Initiative a sneaker makes its free Stealth check, and a watcher carries out its proposal, or the KIND
    that you pick instead.
    """
    if call.seat and (call.encounter.phase == "exploring" or "KIND" in call):
        raise NotYours(f"You can end only {call.seat.name}'s own turn.")
    next_turn.next_turn(call.step, call.get("KIND"))


@command("skip", topic=TURNS, example="skip")
def skip(call: Call) -> None:
    """Ends the turn without carrying out the watcher's proposal."""
    next_turn.next_turn(call.step, skip=True)


@command("wait [N]", topic=TURNS, example="wait 3", slots={"N": number("a number of rounds", 1, limits.WAIT_ROUNDS)})
def wait(call: Call) -> None:
    """Lets up to N rounds of Stealth Initiative pass, and stops as soon as something changes."""
    next_turn.wait(call.step, call.get("N", 1))


@command("extra NAME", topic=TURNS, example="extra Borin")
def extra(call: Call) -> None:
    """Grants another action in this turn."""
    actions.grant_action(call.step, call["NAME"])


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
    ready_and_delay.ready(call.step, call["NAME"], note)


@command("trigger NAME", topic=TURNS, example="trigger Wren", who="any-time")
def trigger(call: Call) -> None:
    """Sets off a readied action. In 5e it spends the reaction; in Pathfinder it moves the creature in the order."""
    ready_and_delay.trigger(call.step, call["NAME"])


@command("delay NAME", topic=TURNS, example="delay Wren", who="own-turn")
def delay(call: Call) -> None:
    """Pathfinder: steps aside, and passes the turn."""
    ready_and_delay.delay(call.step, call["NAME"])


@command("resume NAME", topic=TURNS, example="resume Wren", who="any-time")
def resume(call: Call) -> None:
    """Pathfinder: stops delaying, and acts straight after the current creature from now on."""
    ready_and_delay.resume(call.step, call["NAME"])


@command("attack NAME TARGET", topic=ACTIONS, example="attack Wren Bandit1", who="own-turn")
def attack(call: Call) -> None:
    """Declares an attack: it spends the action, rolls nothing, and may be repeated.

    In a fight it reveals the attacker. In Stealth Initiative it is a takedown, which starts no fight.
    """
    actions.attack(call.step, call["NAME"], call["TARGET"])


@command(
    "use NAME ACTION [on TARGET] [advantage|disadvantage]",
    topic=ACTIONS,
    example="use Bandit1 scimitar on Wren",
    slots={"ACTION": ACTION},
)
def use(call: Call) -> None:
    """Rolls an action from the stat block, with its damage. You apply the damage."""
    action = stat_block.action_named(call["NAME"], call["ACTION"])
    stat_block.use_action(call.step, call["NAME"], action, call.get("TARGET"), call.choice(EDGES))


@command(
    "check WHO SKILL [save] [dc DC] [advantage|disadvantage]",
    topic=ACTIONS,
    example="check foes dex save dc 15",
    slots={"SKILL": slots.text("a skill or an ability", lambda reading: [*stat_block.SKILL_CHECKS, *ABILITY_FIELDS])},
)
def check(call: Call) -> None:
    """Rolls a skill, an ability check or, with `save`, a saving throw.

    A skill that the sheet lacks uses its ability. `fortitude`, `reflex` and `will` are the con, dex and wis saves.
    """
    for creature in call.who():
        stat_block.make_check(
            call.step, creature, call["SKILL"], save="save" in call, dc=call.get("DC"), edge=call.choice(EDGES)
        )


@command("hide NAME", topic=ACTIONS, example="hide Wren", who="own-turn")
def hide(call: Call) -> None:
    """Takes the Hide action.

    In Stealth Initiative it adds 2 to this turn's check. In a fight it is a new Stealth check against each opponent,
    and a player needs the GM's yes.
    """
    if call.seat and call.encounter.phase == "combat":
        own_turn(call.encounter, call.seat)
        call.step.ask(Prompt("hide", call.seat.id))
        call.step.tell("{} asks to hide.", call.seat)
    else:
        sneaking.hide(call.step, call["NAME"])


@command("search NAME", topic=ACTIONS, example="search Borin", who="own-turn")
def search(call: Call) -> None:
    """In a fight, spends the action on a Perception check, and finds those whose Stealth does not beat it."""
    sneaking.search(call.step, call["NAME"])


@command("dash NAME", topic=ACTIONS, example="dash Wren", who="own-turn")
def dash(call: Call) -> None:
    """Doubles this turn's movement. A sneaker has disadvantage on its next Stealth check."""
    actions.dash(call.step, call["NAME"])


@command("distract NAME TARGET [to SQUARE]", topic=ACTIONS, example="distract Wren Bandit1", who="own-turn")
def distract(call: Call) -> None:
    """Deception against a watcher's Insight, to calm it by a step and lure it up to 10 ft."""
    infiltration.distract(call.step, call["NAME"], call["TARGET"], call.get("SQUARE"), as_party=call.seat is not None)


@command("shake NAME TARGET", topic=ACTIONS, example="shake Bandit1 Chief", who="own-turn")
def shake(call: Call) -> None:
    """Spends the action to wake a sleeper."""
    actions.shake(call.step, call["NAME"], call["TARGET"])


@command(
    "cast NAME [SPELL] [silent] [bonus] [concentrating]",
    topic=ACTIONS,
    example="cast Wren sleep",
    who="own-turn",
    slots={"SPELL": slots.text("the spell's name")},
)
def cast(call: Call) -> None:
    """Casts a spell, which is as loud as speech unless it is `silent`.

    With `bonus` it takes the bonus action, and with `concentrating` the caster begins to concentrate on it.
    """
    actions.cast(call.step, call["NAME"], call.get("SPELL", ""), silent="silent" in call, bonus="bonus" in call)
    if "concentrating" in call:
        durations.concentrate(call.step, call.step.now(call["NAME"]), call.get("SPELL", "a spell"))


@command("react NAME [immediate]", topic=ACTIONS, example="react Borin", who="any-time")
def react(call: Call) -> None:
    """Spends the reaction. In Pathfinder that is an attack of opportunity, or else an `immediate` action."""
    actions.react(call.step, call["NAME"], immediate="immediate" in call)


@command("shout NAME", topic=ACTIONS, example="shout Bandit1", who="own-turn")
def shout(call: Call) -> None:
    """Calls out. A watcher's allies become alert, and natural sleepers wake. It cancels nobody's surprise."""
    actions.shout(call.step, call["NAME"])


@command(
    "legendary NAME [ACTION] [on TARGET]", topic=ACTIONS, example="legendary Dragon tail", slots={"ACTION": ACTION}
)
def legendary(call: Call) -> None:
    """Spends a legendary action at the end of another's turn, and rolls it if the stat block has dice for it."""
    creature = call["NAME"]
    action = stat_block.action_named(creature, call["ACTION"], "legendary") if "ACTION" in call else None
    actions.take_legendary(call.step, creature, action, action.cost if action else 1)
    if rolled := action and stat_block.rolled_for(creature, action):
        stat_block.use_action(call.step, call.step.now(creature), rolled, call.get("TARGET"), None)
