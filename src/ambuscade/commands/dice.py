"""Real dice, and the commands that wait for them."""

from typing import get_args

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.parsing import command_of, require_own
from ambuscade.commands.slots import Reading
from ambuscade.commands.words import Word
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.fields import whole_number
from ambuscade.model.records import replace
from ambuscade.model.rolls import CHECK_ALIASES, Check, Supplied
from ambuscade.model.rulings import Pending
from ambuscade.rules.combat.events import Thrown
from ambuscade.rules.dice import real_dice
from ambuscade.rules.dice.checks import roll_dice
from ambuscade.rules.dice.events import Cancelled
from ambuscade.rules.knowledge import own_dice

TOPIC = "Dice"
PREVIEWED = ("start", "ambush", "bluff", "infiltrate", "sneak")
CHECK = slots.one_of("a kind of check", [*get_args(Check), *CHECK_ALIASES])
TOTAL = number("a total", -100)
FACES = slots.converted("the faces, such as 12 or 12,4", lambda typed: tuple(map(whole_number, typed.split(","))))


def _supply(call: Call, roll: Supplied) -> None:
    is_ahead = not real_dice.is_waited_for(call.encounter, roll)
    real_dice.supply(call.step, roll, by_gm=not call.seat)
    if call.seat and is_ahead:
        own_dice.note_entered(call.step, roll)


def _names(reading: Reading) -> list[str]:
    return reading.names.choices(groups=False)


def _typed_rolls(call: Call, slot: str) -> list[tuple[Creature, list[int]]]:
    rolls = []
    for name, typed in call[slot]:
        match = call.names.find(name)
        if not match:
            raise OpenRefusal(call.names.why_not(name))
        require_own(call, *match.creatures)
        try:
            numbers = [whole_number(number) for number in typed.split(",")]
        except ValueError as error:
            raise OpenRefusal(f"{match.label}: {error}.") from None
        rolls += [(creature, numbers) for creature in match.creatures if not (match.is_group and creature.is_dead)]
    return rolls


def _check(call: Call) -> Check:
    check: Check = CHECK_ALIASES.get(call["CHECK"], call["CHECK"])
    return check


@command(
    "total CHECK NAME=N...",
    topic=TOPIC,
    example="total stealth Wren=19 Borin=8",
    who="any-time",
    meanwhile="always",
    slots={"CHECK": CHECK, "NAME=N...": slots.pairs("a name and a total, such as Wren=17", _names)},
)
def total(call: Call) -> None:
    """Gives the result of a real roll, with its modifiers already added.

    It answers a roll that the table is waiting for. Otherwise it waits until the creature has to make that check.
    """
    for creature, numbers in _typed_rolls(call, "NAME=N..."):
        if len(numbers) > 1:
            raise OpenRefusal("A total is one number. For the faces of two dice, use `dice`.")
        _supply(call, Supplied(creature.id, _check(call), total=numbers[0]))


@command(
    "dice CHECK NAME=F...",
    topic=TOPIC,
    example="dice stealth Wren=12 Borin=15,4",
    who="any-time",
    meanwhile="always",
    slots={"CHECK": CHECK, "NAME=F...": slots.pairs("a name and its dice, such as Wren=12 or Wren=12,4", _names)},
)
def dice(call: Call) -> None:
    """Gives the faces that were rolled, and lets Ambuscade add the modifiers.

    For advantage or disadvantage, give two faces with a comma. A spare face is ignored, and a missing one is rolled.
    """
    for creature, numbers in _typed_rolls(call, "NAME=F..."):
        _supply(call, Supplied(creature.id, _check(call), faces=tuple(numbers)))


@command(
    "answer CHECK NAME total TOTAL",
    "answer CHECK NAME dice FACES",
    topic=TOPIC,
    example="answer stealth Wren total 19",
    who="any-time",
    meanwhile="always",
    slots={"CHECK": CHECK, "TOTAL": TOTAL, "FACES": FACES},
)
def answer(call: Call) -> None:
    """Gives a real roll that the table is waiting for. Unlike `total` and `dice`, it is never kept for later."""
    roll = Supplied(call["NAME"].id, _check(call), call.get("TOTAL"), call.get("FACES", ()))
    if not real_dice.is_waited_for(call.encounter, roll):
        raise OpenRefusal(f"That roll is not asked of {call['NAME'].name} now.")
    _supply(call, roll)


@command("roll [WHO]", topic=TOPIC, example="roll", who="any-time", meanwhile="always")
def roll(call: Call) -> None:
    """Rolls the dice that the table is waiting for: all of them, or only those of WHO."""
    if call.seat or "WHO" in call:
        real_dice.roll_for(call.step, call.who() or ([call.seat] if call.seat else []))
    elif not call.encounter.pending:
        raise Refusal("No roll is missing. To roll some dice, use `throw`.")
    call.step.asks_players &= bool(call.seat or "WHO" in call)


@command(
    "forget [WHO] [CHECK]",
    topic=TOPIC,
    example="forget Wren",
    who="any-time",
    meanwhile="always",
    slots={"CHECK": CHECK},
)
def forget(call: Call) -> None:
    """Drops the rolls that were typed in and not used yet. A player drops only those that they entered."""
    check = _check(call) if "CHECK" in call else None
    creatures = call.who() or ([call.seat] if call.seat else list(call.encounter.creatures.values()))
    if not call.seat:
        real_dice.forget(call.step, creatures, check)
    for creature in creatures:
        own_dice.drop_entered(call.step, creature, check)


@command(
    "throw DICE",
    topic=TOPIC,
    example="throw 2d6+3",
    who="any-time",
    slots={"DICE": slots.converted("dice, such as 2d6+3", formula, most=20)},
)
def throw_dice(call: Call) -> None:
    """Rolls any dice, such as `8d6` or `2d20kh1+5`. The whole table sees a player's."""
    call.step.emit(Thrown(roll_dice(call.step, None, call["DICE"].text), call.seat), "onlookers" if call.seat else "gm")


@command(
    "preview COMMAND",
    topic=TOPIC,
    example="preview start",
    slots={"COMMAND": slots.rest("the command to preview", lambda reading: PREVIEWED)},
)
def preview(call: Call) -> None:
    """Shows how a start would go, with its rolls, before it counts.

    Type over any roll with `total` or `dice`, change who is surprised with `set`, and then `confirm` or `cancel`.
    """
    words: list[Word] = call["COMMAND"]
    if command_of(words).name not in PREVIEWED:
        raise Refusal(f"A preview is for {', '.join(PREVIEWED)}. Anything else can be tried, and undone.")
    call.step.set(pending=Pending(" ".join(word.raw for word in words), preview=True))


@command("confirm", topic=TOPIC, example="confirm", meanwhile="always")
def confirm(call: Call) -> None:
    """Carries out the command that is previewed, and rolls whatever is still missing."""
    call.step.set(pending=replace(_pending(call), preview=False))
    call.step.asks_players = False


@command("cancel", topic=TOPIC, example="cancel", meanwhile="always")
def cancel(call: Call) -> None:
    """Drops the command that is previewed, or that waits for dice."""
    call.step.emit(Cancelled(_pending(call).line))
    call.step.set(pending=None)


def _pending(call: Call) -> Pending:
    if not call.encounter.pending:
        raise Refusal("No command is being previewed or waiting for dice.")
    return call.encounter.pending
