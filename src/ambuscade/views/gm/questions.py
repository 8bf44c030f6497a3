"""What the table is asking the GM: missing dice, saves, yes or no, and what others could do out of turn."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.rolls import Terms
from ambuscade.model.rulings import QUESTIONS, Pending
from ambuscade.model.words import quoted
from ambuscade.rules.combat.actions import legendary_left
from ambuscade.rules.combat.saves import save_asked_of, save_terms
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dungeon.resting import SpendHitDice, hit_dice_left
from ambuscade.rules.turns.ready_and_delay import Resume, TriggerReadied
from ambuscade.views.gm.buttons import Button, button_for
from ambuscade.wording.combat.dice import edge_words
from ambuscade.wording.scene import asked


class Question(NamedTuple):
    """A typed total goes on the end of `typed`."""

    key: str
    text: str
    buttons: tuple[Button, ...]
    typed: str = ""
    answers: str = ""
    """The kind of question and its creature, by which a late answer is refused."""
    actor: int | None = None
    """Who would act out of turn. Such a question needs no answer."""
    placeholder: str = "total"


class DeclaredAttack(NamedTuple):
    """An attack that was rolled at the table, and whose damage has not been dealt."""

    target: int
    text: str


def dice_words(terms: Terms) -> str:
    return ", ".join(filter(None, (f"d{terms.sides}{terms.modifier:+}".removesuffix("+0"), edge_words(terms))))


def questions_of(encounter: Encounter) -> tuple[Question, ...]:
    """Until the missing dice are in, nothing else can be answered."""
    if pending := encounter.pending:
        return () if pending.preview else tuple(_missing_dice(encounter, pending))
    waiting = (question for one in encounter.combatants for question in _out_of_turn(encounter, one))
    return (*_prompts(encounter), *(waiting if encounter.in_combat else _hit_dice(encounter)))


def _missing_dice(encounter: Encounter, pending: Pending) -> Iterator[Question]:
    keys: set[str] = set()
    for index, wanted in enumerate(pending.wanted):
        name, key = encounter.creatures[wanted.creature].name, f"{wanted.check}-{wanted.creature}"
        yield Question(
            f"{key}-{index}" if key in keys else key,
            f"{name}: {check_name(encounter, wanted.check)}, {dice_words(wanted.terms)}",
            (Button("Roll", f"roll {quoted(name)}", "dice"),),
            typed=f"total {wanted.check} {quoted(name)}=",
            answers=f"{wanted.check} {name}",
        )
        keys.add(key)


def _prompts(encounter: Encounter) -> Iterator[Question]:
    for prompt in dict.fromkeys(encounter.prompts):
        creature = encounter.creatures[prompt.creature]
        name, key = quoted(creature.name), f"{prompt.kind}-{prompt.creature}"
        if prompt.kind in QUESTIONS:
            yes, no = (
                Button("Yes", f"yes {name} {prompt.kind}", key="y"),
                Button("No", f"no {name} {prompt.kind}", key="n"),
            )
            yield Question(key, asked(encounter, prompt), (yes, no), answers=f"{prompt.kind} {creature.name}")
        elif prompt == save_asked_of(encounter, creature):
            waits = creature.is_player and encounter.options.player_dice == "ask"
            roll = Button("Roll", f"save {name}", "dice", key="y", then="roll" * waits)
            skip = Button("Skip", f"no {name} {prompt.kind}", key="n")
            text = f"{asked(encounter, prompt)}, {dice_words(save_terms(encounter, prompt))}"
            yield Question(key, text, (roll, skip), f"save {name} ", f"save {creature.name}")


def _hit_dice(encounter: Encounter) -> Iterator[Question]:
    for one in encounter.sides.get(PARTY, ()):
        spend = button_for(encounter, SpendHitDice(one), "Roll one", "dice") if one.health.wounds else None
        if spend and spend.line:
            left = hit_dice_left(one)
            text = f"{one.name} is {one.health.wounds} hit points down, and may spend a d{left[0]}: {len(left)} left"
            yield Question(f"hit-die-{one.id}", text, (spend,), f"{spend.line} ", placeholder="die")


def _out_of_turn(encounter: Encounter, creature: Creature) -> Iterator[Question]:
    def question(kind: str, text: str, *buttons: Button) -> Question:
        return Question(f"{kind}-{creature.id}", text, buttons, actor=creature.id)

    part, name = encounter.part_of(creature), creature.name
    if part.readied is not None:
        trigger = button_for(encounter, TriggerReadied(creature), "Trigger it")
        yield question(
            "readied", f"{name} has an action readied{f': {part.readied}' if part.readied else '.'}", trigger
        )
    if part.delaying:
        yield question("delaying", f"{name} is delaying.", button_for(encounter, Resume(creature), "Act next"))
    if creature.sheet.legendary_actions and (left := legendary_left(encounter, creature)):
        buttons = [
            Button(one.name + f" ({one.cost})" * (one.cost > 1), f'legendary {quoted(name)} "{one.name}"')
            for one in creature.sheet.actions
            if one.kind == "legendary" and one.cost <= left
        ]
        yield question(
            "legendary",
            f"{name}: {left} legendary left.",
            *buttons or [Button("Spend one", f"legendary {quoted(name)}")],
        )


def declared_attack(encounter: Encounter) -> DeclaredAttack | None:
    turn = encounter.turn
    if not turn or turn.last_damage is not None or turn.last_save or encounter.pending:
        return None
    target = encounter.creatures.get(turn.last_target or 0)
    if not target or target.is_dead or target.reserve:
        return None
    armour = "" if target.sheet.ac is None else f", at AC {target.sheet.ac}"
    return DeclaredAttack(
        target.id, f"{target.name} is attacked{armour}{', and is flat-footed' * encounter.part_of(target).flat_footed}."
    )
