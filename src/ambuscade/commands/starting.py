"""The commands before a fight, and every way to start one."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.rolls import CHECK_ALIASES
from ambuscade.model.words import slug
from ambuscade.rules.combat.stat_block import SKILL_CHECKS
from ambuscade.rules.openings import ambush, fight, surprise_round
from ambuscade.rules.ruleset import Start, rules_of
from ambuscade.rules.scene import surroundings
from ambuscade.rules.stealth import infiltration, sneaking

BEFORE = "Before the fight"
STARTING = "Starting a fight"


def _require(call: Call, start: Start, what: str) -> None:
    if rules_of(call.encounter).start != start:
        home = "5e" if start == "surprise-by-stealth" else "Pathfinder"
        raise Refusal(f"{what} is a {home} rule, and this encounter uses {rules_of(call.encounter).name}.")


@command("sneak WHO [group|individual]", topic=BEFORE, example="sneak party", who="own-turn")
def sneak(call: Call) -> None:
    """Rolls Stealth before a fight.

    The total lasts until a new roll, or until it is revealed. `group` or `individual` chooses for this one check.
    """
    if call.seat and (call.seat.sneak or "group" in call or "individual" in call):
        raise OpenRefusal("Only the GM can call for another Stealth roll, or choose how it counts.")
    sneaking.sneak(
        call.step, call.who(), "group" if "group" in call else "individual" if "individual" in call else None
    )


@command("reveal WHO", topic=BEFORE, example="reveal Borin", meanwhile="preview")
def reveal(call: Call) -> None:
    """Ends hiding, and shows a secret creature to the players.

    Without a map, the players see no foe until turns begin or you reveal it.
    """
    for creature in call.who():
        sneaking.reveal(call.step, creature, "the GM says so")
        call.step.withdraw(creature, "waive")
    if not call.step.rulings:
        call.step.rule("Nobody was hiding.")


@command("plan WHO", topic=BEFORE, example="plan Wren Borin", meanwhile="preview")
def plan(call: Call) -> None:
    """Sets the order in which a side acts in an ambush. The party's plan is kept from scene to scene."""
    _require(call, "surprise-by-stealth", "The planned ambush order")
    ambush.set_plan(call.step, call.who())


@command(
    "signal NAME [SKILL DC]",
    topic=BEFORE,
    example="signal Wren performance 12",
    slots={"SKILL": slots.one_of("a skill", [*SKILL_CHECKS, *CHECK_ALIASES])},
)
def signal(call: Call) -> None:
    """Signals the allies that are away, so that they can join an ambush.

    With a skill and a DC it takes a check. A failure signals nobody, and reveals the signaller.
    """
    _require(call, "surprise-by-stealth", "A signal for an ambush")
    skill = call.get("SKILL")
    sneaking.signal(call.step, call["NAME"], CHECK_ALIASES.get(skill, skill), call.get("DC", 0))


def _hours(typed: str) -> float:
    if not typed.replace(".", "", 1).isdecimal() or not 0 < float(typed) <= surroundings.MOST_HOURS:
        raise ValueError(f"`{typed[:40]}` is not a number of hours, above 0 and up to {surroundings.MOST_HOURS:,}")
    return float(typed)


@command(
    "travel HOURS [normal|fast|stealthy]",
    topic=BEFORE,
    example="travel 3 stealthy",
    slots={"HOURS": slots.converted("a number of hours", _hours)},
)
def travel(call: Call) -> None:
    """Covers ground overland: 3 miles an hour, 4 at a fast pace, or 2 at a stealthy one."""
    surroundings.travel(call.step, call["HOURS"], call.choice(surroundings.PACES) or "normal")


@command("start [walking|running]", "start by NAME [dc DC]", topic=STARTING, example="start")
def start(call: Call) -> None:
    """Starts the fight.

    In 5e, whoever has noticed no opponent is surprised. In Pathfinder, plain `start` is a fight that everyone expects,
    `walking` and `running` are unexpected meetings (Perception DC 10 and 20), and `by NAME` has one creature begin it.
    """
    if call.values:
        _require(call, "surprise-round", "That way to start")
    if "NAME" in call:
        surprise_round.start_by(call.step, call["NAME"], call.get("DC", surprise_round.WALKING_DC))
    elif call.values:
        dc = surprise_round.WALKING_DC if "walking" in call else surprise_round.RUNNING_DC
        surprise_round.start_meeting(call.step, dc)
    elif rules_of(call.encounter).start == "surprise-round":
        surprise_round.start_expected(call.step)
    else:
        fight.start_fight(call.step)


@command("ambush WHO [on TARGETS]", topic=STARTING, example="ambush party", slots={"TARGETS": slots.SEVERAL})
def spring_ambush(call: Call) -> None:
    """Starts the fight from hiding.

    In 5e the ambushers take the top of the order, and the surprised cannot react until all of them have acted. In
    Pathfinder, name one creature: its Stealth is rolled against each opponent's Perception.
    """
    ambushers = call.who()
    if rules_of(call.encounter).start == "surprise-by-stealth":
        by_name = {match.creatures[0].id for match in call["WHO"] if not match.is_group}
        ambush.spring_ambush(call.step, ambushers, by_name, call.who("TARGETS"))
    elif len(ambushers) > 1 or "on" in call:
        raise Refusal("In Pathfinder, name only the one who springs the ambush. Allies and targets are a 5e rule.")
    else:
        surprise_round.start_ambush(call.step, ambushers[0])


@command("bluff NAME", topic=STARTING, example="bluff Wren")
def bluff(call: Call) -> None:
    """Pathfinder: starts a fight in mid-conversation, with Bluff against everyone else's Sense Motive."""
    _require(call, "surprise-round", "Starting with a bluff")
    surprise_round.start_bluff(call.step, call["NAME"])


@command(
    "infiltrate [SIDE]",
    topic=STARTING,
    example="infiltrate",
    slots={"SIDE": slots.text("a side", lambda reading: reading.encounter.sides)},
)
def infiltrate(call: Call) -> None:
    """5e: starts Stealth Initiative, in which one side sneaks turn by turn. It is the party, or the SIDE named."""
    _require(call, "surprise-by-stealth", "Stealth Initiative")
    infiltration.infiltrate(call.step, slug(call.get("SIDE", "party")))


@command("end", topic=STARTING, example="end")
def end(call: Call) -> None:
    """Ends the fight, or Stealth Initiative."""
    fight.end_turn_order(call.step)
