"""The commands for a dungeon: its groups, marching, and time."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.group_slots import GROUPS, NEW_GROUP
from ambuscade.commands.lines import spelled, who
from ambuscade.commands.words import joined
from ambuscade.model.errors import Refusal
from ambuscade.model.group import RESPONSES
from ambuscade.model.setting import ROUNDS_IN
from ambuscade.model.words import quoted, slug
from ambuscade.rules.dungeon.march import March
from ambuscade.rules.dungeon.organising import FormGroup, SetDrawnIn, SetNotes, SetResponse
from ambuscade.rules.dungeon.resting import PassTime, Rest, SpendHitDice
from ambuscade.rules.scene.surroundings import MOST_HOURS
from ambuscade.rules.turns.next_turn import Onward

TOPIC = "In a dungeon"
_DRAWN_IN = {"in": True, "out": False, "auto": None}
_ROUNDS_IN = {unit: ROUNDS_IN[unit] for unit in ("round", "minute", "hour")}
NOTES_LENGTH = 2000


@command(
    "group WHO as TITLE",
    "group GROUPS come|hold|ignore",
    "group GROUPS in|out|auto",
    "group GROUPS notes [NOTES]",
    topic=TOPIC,
    example="group Bandit1 Bandit2 as gate",
    meanwhile="preview",
    slots={"TITLE": NEW_GROUP, "GROUPS": GROUPS, "NOTES": slots.rest("the notes")},
)
def group(call: Call) -> None:
    """Puts creatures in a group, or says what a group does.

    A group's name stands for its members, so `group den as hall` renames it, or merges the two. On hearing a fight it
    will `come`, `hold` its ground or `ignore` it. `in` and `out` overrule whether it is in this fight, or the next.
    """
    if "as" in call:
        whole = [match.label for match in call["WHO"] if match.is_group]
        fallen = (one for one in call.encounter.creatures.values() if one.group in map(slug, whole))
        members = {one.id: one for one in (*call.who(), *fallen)}
        call.play(FormGroup(tuple(members.values()), slug(call["TITLE"])))
    notes = joined(call.get("NOTES", []))
    if len(notes) > NOTES_LENGTH:
        raise Refusal(f"A group's notes hold {NOTES_LENGTH:,} characters at most.")
    for name in call.get("GROUPS", ()):
        if "notes" in call:
            call.play(SetNotes(name, notes))
        elif response := call.choice(RESPONSES):
            call.play(SetResponse(name, response))
        else:
            call.play(SetDrawnIn(name, _DRAWN_IN[call.choice(_DRAWN_IN) or "auto"]))


@command("march SQUARE", topic=TOPIC, example="march C4")
def march(call: Call) -> None:
    """Walks the whole party there, in the order of its plan, while the patrols go round.

    It halts where an opponent comes into sight or notices someone, and at a trap, a find or a locked door.
    """
    call.play(March(call["SQUARE"]))


@command("onward", topic=TOPIC, example="onward")
def onward(call: Call) -> None:
    """In Stealth Initiative, carries out watchers' turns until a sneaker's comes, or something happens."""
    call.play(Onward())


@command(
    "pass N UNIT",
    topic=TOPIC,
    example="pass 10 minutes",
    slots={
        "N": number("a number", 1),
        "UNIT": slots.one_of("a unit of time", [*(f"{unit}s" for unit in _ROUNDS_IN), *_ROUNDS_IN]),
    },
)
def pass_time(call: Call) -> None:
    """Lets rounds, minutes or hours go by. Effects run out, and patrols go round until one sees the party."""
    rounds = call["N"] * _ROUNDS_IN[call["UNIT"].removesuffix("s")]
    if rounds > MOST_HOURS * _ROUNDS_IN["hour"]:
        raise Refusal(f"Pass {MOST_HOURS:,} hours at most.")
    call.play(PassTime(rounds))


@command("rest short|long [watch WHO]", topic=TOPIC, example="rest short")
def rest(call: Call) -> None:
    """Rests the party for an hour, or for eight, unless a patrol comes upon it.

    A long rest that is cut short finds all asleep but those on `watch`: the first of the plan, unless you name others.
    """
    call.play(Rest("long" if "long" in call else "short", tuple(call.who())))


@command(
    "hitdie NAME [FACE]", topic=TOPIC, example="hitdie Borin", who="any-time", slots={"FACE": number("a face", 1, 100)}
)
def hit_die(call: Call) -> None:
    """After a short rest, spends one hit die. With a real die, give its FACE: Constitution is added for you."""
    call.play(SpendHitDice(call["NAME"], call.get("FACE")))


spelled(FormGroup, lambda move: f"group {who(*move.members)} as {quoted(move.name)}")
spelled(SetResponse, lambda move: f"group {quoted(move.name)} {move.response}")
spelled(SetNotes, lambda move: f"group {quoted(move.name)} notes {move.notes}".strip())
spelled(
    SetDrawnIn,
    lambda move: f"group {quoted(move.name)} {next(w for w, so in _DRAWN_IN.items() if so is move.drawn_in)}",
)
spelled(March, lambda move: f"march {move.goal}")
spelled(Onward, lambda _: "onward")
spelled(PassTime, lambda move: f"pass {move.rounds} rounds")
spelled(Rest, lambda move: f"rest {move.kind}{f' watch {who(*move.on_watch)}' if move.on_watch else ''}")
spelled(SpendHitDice, lambda move: f"hitdie {who(move.creature)} {move.rolled or ''}".strip())
