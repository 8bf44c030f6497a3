"""The commands before a fight, and every way to start one."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command
from ambuscade.commands.group_slots import GROUPS
from ambuscade.commands.lines import spelled, who
from ambuscade.model.creature import PARTY
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.events import Because
from ambuscade.model.records import replace
from ambuscade.model.rolls import CHECK_ALIASES
from ambuscade.model.words import folded, quoted, slug
from ambuscade.rules.combat.checks import SKILL_CHECKS
from ambuscade.rules.dungeon.groups import change_group
from ambuscade.rules.openings.ambush import PlanAmbush, SpringAmbush
from ambuscade.rules.openings.ending import EndFight
from ambuscade.rules.openings.fight import StartFight
from ambuscade.rules.openings.surprise_round import (
    RUNNING_DC,
    WALKING_DC,
    ExpectedFight,
    LoneAmbush,
    StartBy,
    SuddenStrike,
    UnexpectedMeeting,
)
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.scene import surroundings
from ambuscade.rules.scene.experience import AwardXp, beaten_foes
from ambuscade.rules.stealth import sneaking
from ambuscade.rules.stealth.events import NobodyWasHiding
from ambuscade.rules.stealth.infiltration import Infiltrate
from ambuscade.rules.stealth.signals import Signal
from ambuscade.rules.stealth.sneaking import StartSneaking

BEFORE = "Before the fight"
STARTING = "Starting a fight"


@command("sneak WHO [group|individual]", topic=BEFORE, example="sneak party", who="own-turn")
def sneak(call: Call) -> None:
    """Rolls Stealth before a fight.

    The total lasts until a new roll, or until it is revealed. `group` or `individual` chooses for this one check.
    """
    if call.seat and (call.seat.sneak or "group" in call or "individual" in call):
        raise OpenRefusal("Only the GM can call for another Stealth roll, or choose how it counts.")
    call.play(
        StartSneaking(tuple(call.who()), "group" if "group" in call else "individual" if "individual" in call else None)
    )


@command("reveal WHO", topic=BEFORE, example="reveal Borin", meanwhile="preview")
def reveal(call: Call) -> None:
    """Ends hiding, and shows a secret creature to the players.

    Without a map, the players see no foe until turns begin or you reveal it.
    """
    for creature in call.who():
        sneaking.reveal(call.step, creature, Because.GM)
        call.step.withdraw(creature, "waive")
    if not call.step.reports:
        call.step.emit(NobodyWasHiding())


@command("plan WHO", topic=BEFORE, example="plan Wren Borin", meanwhile="preview")
def plan(call: Call) -> None:
    """Sets the order in which a side acts in an ambush. The party's plan is kept from scene to scene."""
    call.play(PlanAmbush(tuple(call.who())))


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
    skill = call.get("SKILL")
    call.play(Signal(call["NAME"], CHECK_ALIASES.get(skill, skill), call.get("DC", 0)))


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


@command(
    "start [walking|running] [with GROUPS]",
    "start by NAME [dc DC] [with GROUPS]",
    topic=STARTING,
    example="start",
    slots={"GROUPS": GROUPS},
)
def start(call: Call) -> None:
    """Starts the fight.

    In 5e, whoever has noticed no opponent is surprised. In Pathfinder, plain `start` is a fight that everyone expects,
    `walking` and `running` are unexpected meetings (Perception DC 10 and 20), and `by NAME` has one creature begin it.
    In a dungeon it draws in the groups that see the party or are seen, and those named after `with`.
    """
    for name in call.get("GROUPS", ()):
        change_group(call.step, name, replace(call.encounter.group(name), drawn_in=True))
    if "NAME" in call:
        call.play(StartBy(call["NAME"], call.get("DC", WALKING_DC)))
    elif "walking" in call or "running" in call:
        call.play(UnexpectedMeeting(WALKING_DC if "walking" in call else RUNNING_DC))
    else:
        call.play(rules_of(call.encounter).opening.start())


@command("ambush WHO [on TARGETS]", topic=STARTING, example="ambush party", slots={"TARGETS": slots.SEVERAL})
def spring_ambush(call: Call) -> None:
    """Starts the fight from hiding.

    In 5e the ambushers take the top of the order, and the surprised cannot react until all of them have acted. In
    Pathfinder, name one creature: its Stealth is rolled against each opponent's Perception.
    """
    by_name = frozenset(match.creatures[0].id for match in call["WHO"] if not match.is_group)
    call.play(rules_of(call.encounter).opening.ambush(call.who(), by_name, call.who("TARGETS")))


@command("bluff NAME", topic=STARTING, example="bluff Wren")
def bluff(call: Call) -> None:
    """Pathfinder: starts a fight in mid-conversation, with Bluff against everyone else's Sense Motive."""
    call.play(SuddenStrike(call["NAME"]))


@command(
    "infiltrate [SIDE]",
    topic=STARTING,
    example="infiltrate",
    slots={"SIDE": slots.text("a side", lambda reading: reading.encounter.sides)},
)
def infiltrate(call: Call) -> None:
    """5e: starts Stealth Initiative, in which one side sneaks turn by turn. It is the party, or the SIDE named."""
    call.play(Infiltrate(slug(call.get("SIDE", PARTY))))


@command("end", topic=STARTING, example="end")
def end(call: Call) -> None:
    """Ends the fight, or Stealth Initiative."""
    call.play(EndFight())


@command("award [WHO]", topic=STARTING, example="award")
def award(call: Call) -> None:
    """Shares out the XP for the fallen foes, or for WHO, and tells the players. No foe counts twice."""
    call.play(AwardXp(tuple(call.who() or beaten_foes(call.encounter))))


def _ambush_line(move: SpringAmbush) -> str:
    """Those who need not take part are named through their side, unless a creature has the side's name."""
    side = move.willing[0].side
    is_ambiguous = any(folded(one.name) == folded(side) for one in move.willing)
    ambushers = who(*move.willing) if move.by_name or is_ambiguous else quoted(side)
    return f"ambush {ambushers}{f' on {who(*move.targets)}' if move.targets else ''}"


spelled(StartSneaking, lambda move: f"sneak {who(*move.creatures)} {move.method or ''}".strip())
spelled(PlanAmbush, lambda move: f"plan {who(*move.ambushers)}")
spelled(Signal, lambda move: f"signal {who(move.signaller)}{f' {move.skill} {move.dc}' if move.skill else ''}")
spelled(StartFight, lambda _: "start")
spelled(ExpectedFight, lambda _: "start")
spelled(UnexpectedMeeting, lambda move: "start walking" if move.dc == WALKING_DC else "start running")
spelled(StartBy, lambda move: f"start by {who(move.initiator)}{f' dc {move.dc}' * (move.dc != WALKING_DC)}")
spelled(SpringAmbush, _ambush_line)
spelled(LoneAmbush, lambda move: f"ambush {who(move.initiator)}")
spelled(SuddenStrike, lambda move: f"bluff {who(move.initiator)}")
spelled(Infiltrate, lambda move: "infiltrate" if move.side == PARTY else f"infiltrate {quoted(move.side)}")
spelled(AwardXp, lambda move: f"award {who(*move.foes)}")
spelled(EndFight, lambda _: "end")
