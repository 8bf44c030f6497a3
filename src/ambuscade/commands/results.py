"""The commands for a result's rows, and for the questions that the table asks."""

from typing import get_args

from ambuscade.commands import slots
from ambuscade.commands.declaring import Call, command, number
from ambuscade.commands.dice import FACES, TOTAL
from ambuscade.commands.lines import spelled
from ambuscade.commands.parsing import require_own
from ambuscade.model.errors import NotYours, OpenRefusal
from ambuscade.model.result import CoverDegree
from ambuscade.model.rulings import OFFERS, QUESTIONS, SAVES, Prompt, PromptKind
from ambuscade.model.words import folded, quoted, slug
from ambuscade.rules.combat.answers import Accept, Decline, SetUses
from ambuscade.rules.combat.results import changing
from ambuscade.rules.combat.results.applying import Apply, Drop
from ambuscade.rules.scene import prompts

RESULTS = "Results"
ROW = number("the number of a row", 1)
VERDICTS: tuple[changing.Verdict, ...] = get_args(changing.Verdict)
COVERS: tuple[CoverDegree, ...] = get_args(CoverDegree)
QUESTION = slots.text("a question", lambda reading: [prompt.kind for prompt in reading.encounter.prompts])


@command("apply [ROW]", topic=RESULTS, example="apply", slots={"ROW": ROW})
def apply(call: Call) -> None:
    """Lets the result land, or one row of it. A row that waits for a player's save stays."""
    call.play(Apply(call.get("ROW")))


@command("drop [ROW]", topic=RESULTS, example="drop 2", slots={"ROW": ROW})
def drop(call: Call) -> None:
    """Takes one row out of the result, or all of them."""
    call.play(Drop(call.get("ROW")))


@command(
    f"row ROW {'|'.join(VERDICTS)} [against RIDER]",
    "row ROW amount N",
    "row ROW cover COVER",
    "row ROW total TOTAL",
    "row ROW dice FACES",
    "row ROW with TRAIT",
    "row ROW knockout",
    topic=RESULTS,
    example="row 1 cover half",
    slots={
        "ROW": ROW,
        "N": number("an amount", 0),
        "COVER": slots.one_of("a degree of cover", COVERS),
        "TOTAL": TOTAL,
        "FACES": FACES,
        "RIDER": slots.text("what the save is against"),
        "TRAIT": slots.text("a trait"),
    },
)
def row(call: Call) -> None:
    """Changes a row before it lands: its outcome, its amount, its cover, or its die for a real one.

    `with` counts a trait that only you can judge, such as Pack Tactics without a map. `knockout` makes a blow that
    would drop the target knock it out, or takes that back. Of several saves, `against paralysis` picks one.
    """
    place = call["ROW"]
    if verdict := call.choice(VERDICTS):
        call.play(changing.RuleOutcome(place, verdict, call.get("RIDER", "")))
    elif "N" in call:
        call.play(changing.RuleAmount(place, call["N"]))
    elif "COVER" in call:
        call.play(changing.RuleCover(place, call["COVER"]))
    elif "TRAIT" in call:
        call.play(changing.CountTrait(place, call["TRAIT"]))
    elif "knockout" in call:
        call.play(changing.RuleKnockout(place))
    else:
        call.play(changing.UseRealDie(place, call.get("TOTAL"), call.get("FACES", ())))


def _asked(call: Call, kinds: tuple[PromptKind, ...]) -> Prompt:
    """QUESTION is a kind of question, or the name of what is offered. A seat answers only its own offers."""
    creature, word = call.get("NAME", call.seat), call.get("QUESTION", "")
    if call.seat:
        require_own(call, creature)
        if slug(word) in (*QUESTIONS, *SAVES):
            raise NotYours("Only the GM can answer that.")
        kinds = OFFERS
    found = [
        prompt
        for prompt in call.encounter.prompts
        if prompt.kind in kinds
        and (not creature or prompt.creature == creature.id)
        and (not word or slug(word) == prompt.kind or folded(prompt.label).startswith(folded(word)))
        and call.get("ROW", prompt.row) == prompt.row
    ]
    if not found:
        raise OpenRefusal(f"There is no such question{f' about {creature.name}' if creature else ''} to answer.")
    return min(found, key=lambda prompt: kinds.index(prompt.kind))


@command(
    "yes [NAME] [QUESTION] [row ROW] [level N]",
    topic=RESULTS,
    example="yes Chief",
    who="any-time",
    slots={"QUESTION": QUESTION, "ROW": ROW, "N": number("a spell level", 1, 9)},
)
def yes(call: Call) -> None:
    """Says yes to the table's question: a reaction, a smite, a Legendary Resistance, whether a sleeper wakes.

    Where several are open, name one: `yes Wren shield`. `level` picks the slot for a smite or a spell.
    """
    prompt = _asked(call, (*OFFERS, *QUESTIONS))
    if prompt.kind in OFFERS:
        call.play(Accept(call.encounter.creatures[prompt.creature], prompt, call.get("N")))
    else:
        prompts.agree(call.step, prompt)


@command(
    "no [NAME] [QUESTION] [row ROW]",
    topic=RESULTS,
    example="no Chief",
    who="any-time",
    slots={"QUESTION": QUESTION, "ROW": ROW},
)
def no(call: Call) -> None:
    """Says no to the table's question, or drops a save without rolling it."""
    prompt = _asked(call, (*OFFERS, *QUESTIONS, *SAVES))
    if prompt.kind in OFFERS:
        call.play(Decline(call.encounter.creatures[prompt.creature], prompt))
    elif prompt.row is not None:
        call.play(Drop(prompt.row))
    else:
        prompts.decline(call.step, prompt)


@command(
    "uses NAME WHAT left N",
    topic=RESULTS,
    example='uses Dragon "fire breath" left 1',
    slots={"WHAT": slots.text("an action, a trait or a slot's level"), "N": number("a number of uses", 0, 100)},
)
def uses(call: Call) -> None:
    """Sets how many uses of an action or a trait are left. A number in its place means the slots of that level."""
    call.play(SetUses(call["NAME"], call["WHAT"], call["N"]))


def _answer(word: str, move: Accept | Decline) -> str:
    prompt = move.prompt
    what = quoted(prompt.label) if prompt.kind == "reaction" else prompt.kind
    return f"{word} {quoted(move.creature.name)} {what}{f' row {prompt.row}' if prompt.row else ''}"


def _real_die(move: changing.UseRealDie) -> str:
    return f"row {move.number} " + (f"dice {','.join(map(str, move.faces))}" if move.faces else f"total {move.total}")


spelled(Apply, lambda move: f"apply {move.number or ''}".strip())
spelled(Drop, lambda move: f"drop {move.number or ''}".strip())
spelled(
    changing.RuleOutcome,
    lambda move: f"row {move.number} {move.outcome}" + f" against {quoted(move.against)}" * bool(move.against),
)
spelled(changing.RuleAmount, lambda move: f"row {move.number} amount {move.amount}")
spelled(changing.RuleCover, lambda move: f"row {move.number} cover {move.cover}")
spelled(changing.RuleKnockout, lambda move: f"row {move.number} knockout")
spelled(changing.CountTrait, lambda move: f"row {move.number} with {quoted(move.name)}")
spelled(changing.UseRealDie, _real_die)
spelled(Accept, lambda move: _answer("yes", move) + (f" level {move.level}" if move.level else ""))
spelled(Decline, lambda move: _answer("no", move))
spelled(SetUses, lambda move: f"uses {quoted(move.creature.name)} {quoted(move.name)} left {move.left}")
