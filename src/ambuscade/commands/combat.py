"""The commands for attacks, spells and the other actions of a stat block."""

from ambuscade.commands import slots
from ambuscade.commands.acting import ACTIONS
from ambuscade.commands.declaring import Call, command
from ambuscade.commands.slots import Reading
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.rules.combat import actions, stat_block
from ambuscade.rules.effects import durations

EDGES = ("advantage", "disadvantage")


def _actions(reading: Reading) -> list[str]:
    named = [match for word in reading.words[1:] if (match := reading.names.find(word.text))]
    return [action.name for match in named[:1] for action in match.creatures[0].sheet.actions if action.kind != "trait"]


ACTION = slots.text("the name of an action", _actions, most=500)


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
