"""The commands for hit points, effects, saves and the table's questions."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command
from ambuscade.commands.dice import FACES, TOTAL
from ambuscade.commands.lines import spelled, who
from ambuscade.commands.slots import Reading
from ambuscade.model.abilities import ABILITY_NAMES
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.damage import DAMAGE_TYPES
from ambuscade.model.dice_notation import Formula, formula
from ambuscade.model.errors import OpenRefusal, Refusal
from ambuscade.model.result import Dealt
from ambuscade.model.words import quoted
from ambuscade.rules.combat import hit_points
from ambuscade.rules.combat.events import Thrown
from ambuscade.rules.combat.results.applying import take_the_place_of_rows
from ambuscade.rules.combat.saves import RollSave
from ambuscade.rules.dice.checks import roll_dice
from ambuscade.rules.effects import by_hand, durations
from ambuscade.rules.effects.concentration import Concentrate
from ambuscade.rules.ruleset import rules_of

HEALTH = "Hit points and effects"
AMOUNT = {"N": slots.converted("a number, or dice such as 2d6+3", formula, most=20)}


def _labels(reading: Reading) -> list[str]:
    encounter = reading.encounter
    borne = (effect.label for creature in encounter.present for effect in creature.effects)
    return [*borne, *by_hand.known_labels(encounter)]


LABEL = slots.text("a condition or an effect", _labels)
_ROUNDS_IN = {"": 1, "round": 1, "minute": 10, "hour": 600}
MOST_ROUNDS = 14_400


def _time(typed: str) -> tuple[Formula, int]:
    """`3`, `1d4 rounds` or `1 minute`, as an amount and the rounds in its unit."""
    amount, _, unit = typed.casefold().partition(" ")
    if unit.removesuffix("s") not in _ROUNDS_IN:
        raise ValueError("Give rounds, minutes or hours")
    return formula(amount), _ROUNDS_IN[unit.removesuffix("s")]


def _rounds(call: Call) -> int:
    amount, unit = call["N"]
    rounds: int = _amount(call, amount) * unit
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"An effect lasts from 1 to {MOST_ROUNDS:,} rounds. Without `for`, it lasts until it is cleared.")
    return rounds


def _amount(call: Call, dice: Formula | None = None) -> int:
    """Dice are rolled once, for everyone who is named."""
    roll = roll_dice(call.step, None, (dice or call["N"]).text)
    total = roll.total
    if roll.faces:
        call.step.emit(Thrown(roll))
    elif total < 0 and not dice:
        raise Refusal("Give a number that is 0 or more. `heal` is the opposite of `damage`.")
    return max(0, total)


@command(
    "damage WHO N [TYPE] [magical] [half] [critical] [knockout|nonlethal] [saved SOME]",
    topic=HEALTH,
    example="damage Bandit1 2d6+3",
    slots={**AMOUNT, "SOME": slots.SEVERAL, "TYPE": slots.one_of("a type of damage", DAMAGE_TYPES)},
)
def damage(call: Call) -> None:
    """Deals damage, in place of any rows that the result has for WHO. N may be dice, which are rolled once for all.

    With a TYPE it meets resistances, and `magical` gets past some of those.
    `half` halves it, rounding down, and `saved` halves it for SOME. `critical` counts as two failed death saves at 0
    hit points, and doubles no dice. With `knockout`, a blow that would drop it leaves it unconscious and stable; in
    Pathfinder that is `nonlethal` damage, counted apart.
    """
    rolled, saved = _amount(call), {creature.id: creature for creature in call.who("SOME")}
    spares = "knockout" in call or "nonlethal" in call
    call.step.change_turn(last_target=None)
    defending, tags = rules_of(call.encounter).combat.defending, frozenset(["magical"] * ("magical" in call))
    for creature in ({one.id: one for one in call.who()} | saved).values():
        take_the_place_of_rows(call.step, creature)
        part = Dealt(call.get("TYPE", ""), rolled // (2 if "half" in call or creature.id in saved else 1))
        parts = defending.meet(call.encounter, call.step.now(creature), [part], tags) if part.type else [part]
        amount = sum(one.amount for one in parts)
        hit_points.damage(call.step, creature, amount, parts=parts, critical="critical" in call, knockout=spares)


@command("heal WHO N", topic=HEALTH, example="heal Borin 1d8+3", slots=AMOUNT)
def heal(call: Call) -> None:
    """Restores hit points, up to the maximum."""
    amount = _amount(call)
    for creature in call.who():
        hit_points.heal(call.step, call.step.now(creature), amount)


@command("temp WHO N", topic=HEALTH, example="temp Borin 5", slots=AMOUNT)
def temp(call: Call) -> None:
    """Grants temporary hit points. They do not add up: the higher stays."""
    amount = _amount(call)
    for creature in call.who():
        hit_points.grant_temporary(call.step, creature, amount)


@command(
    "effect WHO LABEL [until start|end NAME] [for N] [save DC] [with ABILITY] [by OTHER]",
    topic=HEALTH,
    example="effect Bandit1 stunned until end Wren",
    slots={
        "LABEL": LABEL,
        "N": slots.converted("a number of rounds", _time, most=2),
        "ABILITY": slots.one_of("an ability", ABILITY_NAMES),
    },
)
def effect(call: Call) -> None:
    """Puts a condition or another effect on creatures. Exhaustion goes up by a level each time.

    It lasts until it is cleared, until the start or the end of NAME's next turn, for N rounds, or until a save that is
    asked for at the end of each of the bearer's turns. `save 13 with wis` adds the bearer's Wisdom save. N may be
    dice, and `for 1 minute` is 10 rounds. The name of a spell or a trait gives what that gives, and `by`
    says whose it is.
    """
    if "until" in call and "for" in call:
        raise Refusal("An effect lasts `until` a turn or `for` some rounds, not both.")
    if "with" in call and "save" not in call:
        raise Refusal("`with` names the ability for a save. Give the save's DC too: `save 13 with wis`.")
    source = call["OTHER"].id if "OTHER" in call else None
    lasting = ActiveEffect(call["LABEL"], save_dc=call.get("DC"), save_ability=call.get("ABILITY"), source=source)
    if "until" in call:
        lasting = durations.until_turn(lasting, call["NAME"], "end" if "end" in call else "start")
    rounds = _rounds(call) if "for" in call else 0
    for creature in call.who():
        timed = durations.for_rounds(call.encounter, lasting, creature, rounds) if rounds else lasting
        by_hand.put_on(call.step, creature, timed)
    by_hand.remark_on(call.step, call["LABEL"])


@command("clear WHO LABEL", topic=HEALTH, example="clear Bandit1 stunned", slots={"LABEL": LABEL})
def clear(call: Call) -> None:
    """Ends an effect, or a creature's concentration."""
    by_hand.clear_effect(call.step, call.who(), call["LABEL"])


@command(
    "concentrate NAME LABEL", topic=HEALTH, example="concentrate Wren bless", who="own-turn", slots={"LABEL": LABEL}
)
def concentrate(call: Call) -> None:
    """Begins concentrating on a spell. Effects named for it, such as `blessed` for bless, end when it does."""
    call.play(Concentrate(call["NAME"], call["LABEL"]))


@command(
    "save NAME [TOTAL] [dice FACES] [for WHICH]",
    topic=HEALTH,
    example="save Wren",
    who="any-time",
    slots={"TOTAL": TOTAL, "FACES": FACES, "WHICH": slots.text("what the save is for")},
)
def save(call: Call) -> None:
    """Rolls the save that NAME is prompted for. With real dice, give the total, or the faces after `dice`.

    Where several are asked for, `for concentration` or `for frightened` picks one.
    """
    if "TOTAL" in call and "FACES" in call:
        raise OpenRefusal("Give the total or the dice, not both.")
    call.play(RollSave(call["NAME"], call.get("TOTAL"), call.get("FACES", ()), call.get("WHICH", "")))


def _save_line(move: RollSave) -> str:
    real = f"dice {','.join(map(str, move.faces))}" if move.faces else "" if move.total is None else move.total
    return f"save {who(move.creature)} {real}".strip() + (f" for {quoted(move.which)}" if move.which else "")


spelled(RollSave, _save_line)
spelled(Concentrate, lambda move: f"concentrate {who(move.creature)} {quoted(move.label)}")
