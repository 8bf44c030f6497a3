"""The commands for hit points, effects, saves and the table's questions."""

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.slots import Reading
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.dice_notation import Formula, formula, throw
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal, did_you_mean
from ambuscade.model.rolls import Supplied
from ambuscade.model.rulings import QUESTIONS, SAVES
from ambuscade.model.sheet import ABILITY_FIELDS
from ambuscade.model.words import slug
from ambuscade.rules.combat import hit_points, saves
from ambuscade.rules.effects import durations
from ambuscade.rules.effects.features import EFFECTS
from ambuscade.rules.effects.modifiers import meaning_of
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.scene import prompts

HEALTH = "Hit points and effects"
AMOUNT = {"N": slots.converted("a number, or dice such as 2d6+3", formula, most=20)}


def _labels(reading: Reading) -> list[str]:
    encounter = reading.encounter
    borne = (effect.label for creature in encounter.present for effect in creature.effects)
    return [*borne, *_known_labels(encounter)]


def _known_labels(encounter: Encounter) -> list[str]:
    return sorted([*rules_of(encounter).conditions, *EFFECTS, *encounter.features])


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
    total, working, _ = throw(call.step.dice, dice or call["N"])
    if working:
        call.step.rule(f"The dice show {total} ({working}).")
    elif total < 0 and not dice:
        raise Refusal("Give a number that is 0 or more. `heal` is the opposite of `damage`.")
    return max(0, total)


@command(
    "damage WHO N [half] [critical] [knockout|nonlethal] [saved SOME]",
    topic=HEALTH,
    example="damage Bandit1 2d6+3",
    slots={**AMOUNT, "SOME": slots.SEVERAL},
)
def damage(call: Call) -> None:
    """Deals damage. N may be dice, which are rolled once for all.

    `half` halves it, rounding down, and `saved` halves it for SOME. `critical` counts as two failed death saves at 0
    hit points, and doubles no dice. With `knockout`, a blow that would drop it leaves it unconscious and stable; in
    Pathfinder that is `nonlethal` damage, counted apart.
    """
    rolled, saved = _amount(call), {creature.id: creature for creature in call.who("SOME")}
    spares = "knockout" in call or "nonlethal" in call
    call.step.change_turn(last_damage=None, last_target=None, last_save=None, saved=())
    for creature in ({one.id: one for one in call.who()} | saved).values():
        amount = rolled // (2 if "half" in call or creature.id in saved else 1)
        hit_points.damage(call.step, call.step.now(creature), amount, critical="critical" in call, knockout=spares)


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
    "effect WHO LABEL [until start|end NAME] [for N] [save DC] [with ABILITY]",
    topic=HEALTH,
    example="effect Bandit1 stunned until end Wren",
    slots={
        "LABEL": LABEL,
        "N": slots.converted("a number of rounds", _time, most=2),
        "ABILITY": slots.one_of("an ability", ABILITY_FIELDS),
    },
)
def effect(call: Call) -> None:
    """Puts a condition or another effect on creatures.

    It lasts until it is cleared, until the start or the end of NAME's next turn, for N rounds, or until a save that is
    asked for at the end of each of the bearer's turns. `save 13 with wis` adds the bearer's Wisdom save. N may be
    dice, and `for 1 minute` is 10 rounds.
    """
    if "until" in call and "for" in call:
        raise Refusal("An effect lasts `until` a turn or `for` some rounds, not both.")
    if "with" in call and "save" not in call:
        raise Refusal("`with` names the ability for a save. Give the save's DC too: `save 13 with wis`.")
    label = slug(call["LABEL"]) if meaning_of(call.encounter, call["LABEL"]) else call["LABEL"]
    lasting = ActiveEffect(label, save_dc=call.get("DC"), save_ability=call.get("ABILITY"))
    if "until" in call:
        lasting = durations.until_turn(lasting, call["NAME"], "end" if "end" in call else "start")
    rounds = _rounds(call) if "for" in call else 0
    for creature in call.who():
        timed = durations.for_rounds(call.encounter, lasting, creature, rounds) if rounds else lasting
        durations.apply_effect(call.step, creature, timed)
    if not meaning_of(call.encounter, label) and (advice := _what_was_meant(call.encounter, label)):
        call.step.rule(f"`{label}` is only a reminder, and changes no rule; {advice}")


def _what_was_meant(encounter: Encounter, label: str) -> str:
    if slug(label) in durations.STATES:
        return f"for the real thing, use {durations.STATES[slug(label)][0]}."
    return did_you_mean(slug(label), _known_labels(encounter))


@command("clear WHO LABEL", topic=HEALTH, example="clear Bandit1 stunned", slots={"LABEL": LABEL})
def clear(call: Call) -> None:
    """Ends an effect, or a creature's concentration."""
    durations.clear_effect(call.step, call.who(), call["LABEL"])


@command(
    "concentrate NAME LABEL", topic=HEALTH, example="concentrate Wren bless", who="own-turn", slots={"LABEL": LABEL}
)
def concentrate(call: Call) -> None:
    """Begins concentrating on a spell. Effects named for it, such as `blessed` for bless, end when it does."""
    durations.concentrate(call.step, call["NAME"], call["LABEL"])


@command("save NAME [N]", topic=HEALTH, example="save Wren", who="any-time", slots={"N": number("a total", -100, 200)})
def save(call: Call) -> None:
    """Rolls the save that NAME is prompted for. With real dice, N is the total."""
    if "N" in call:
        called = Supplied(call["NAME"].id, "save", total=call["N"])
        call.step.set(supplied=(called, *call.encounter.supplied))
    saves.roll_save(call.step, call["NAME"])


@command(
    "yes [NAME] [QUESTION]",
    topic=HEALTH,
    example="yes Chief",
    slots={"QUESTION": slots.one_of("a question", QUESTIONS)},
)
def yes(call: Call) -> None:
    """Answers the table's question: the sleeper wakes, the player may hide, the signaller stays hidden, or rage."""
    kinds = [call["QUESTION"]] if "QUESTION" in call else QUESTIONS
    prompts.agree(call.step, prompts.open_prompt(call.encounter, call.get("NAME"), kinds))


@command(
    "no [NAME] [QUESTION]",
    topic=HEALTH,
    example="no Chief",
    slots={"QUESTION": slots.one_of("a question", QUESTIONS + SAVES)},
)
def no(call: Call) -> None:
    """Says no to the table's question, or drops a save without rolling it."""
    kinds = [call["QUESTION"]] if "QUESTION" in call else QUESTIONS + SAVES
    prompts.decline(call.step, prompts.open_prompt(call.encounter, call.get("NAME"), kinds))
