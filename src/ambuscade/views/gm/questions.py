"""What the table is asking the GM: missing dice, saves, yes or no, and what others could do out of turn."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.action import Action
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.rolls import Terms
from ambuscade.model.rulings import OFFERS, QUESTIONS, Pending, Prompt
from ambuscade.model.words import quoted, slug
from ambuscade.rules.combat.actions import AN_ATTACK, TakeLegendary, legendary_left
from ambuscade.rules.combat.answers import Accept, Decline
from ambuscade.rules.combat.attack import Attack
from ambuscade.rules.combat.saves import RollSave, save_asked_of, save_terms
from ambuscade.rules.combat.using.aims import Aim
from ambuscade.rules.combat.using.moves import UseAction
from ambuscade.rules.combat.using.repertoire import actions_of
from ambuscade.rules.combat.using.uses import has_use_left, slots_left
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.dungeon.resting import SpendHitDice, hit_dice_left
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.turns.ready_and_delay import Resume, TriggerReadied
from ambuscade.views.gm.buttons import Button, button_for, usable
from ambuscade.views.gm.creature.action_words import figures_of
from ambuscade.views.gm.creature.targets import pick_target
from ambuscade.views.gm.creature.using import button_to_use, likely_targets, plan_of, using_of
from ambuscade.wording.combat.dice import edge_words
from ambuscade.wording.scene import asked
from ambuscade.wording.turns import turn_name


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
    is_in_a_row: bool = False
    """The result's own row asks it too."""


class DeclaredAttack(NamedTuple):
    """An attack that was rolled at the table, and whose damage has not been dealt."""

    target: int
    text: str


def dice_words(terms: Terms) -> str:
    return terms.dice or ", ".join(
        filter(None, (f"d{terms.sides}{terms.modifier:+}".removesuffix("+0"), edge_words(terms)))
    )


def questions_of(encounter: Encounter, shows_map: bool) -> tuple[Question, ...]:
    """Until the missing dice are in, nothing else can be answered."""
    if pending := encounter.pending:
        return () if pending.preview else tuple(_missing_dice(encounter, pending))
    waiting = (question for one in encounter.combatants for question in _out_of_turn(encounter, one, shows_map))
    return (*_prompts(encounter), *(waiting if encounter.in_combat else _hit_dice(encounter)))


def _missing_dice(encounter: Encounter, pending: Pending) -> Iterator[Question]:
    keys: set[str] = set()
    for index, wanted in enumerate(pending.wanted):
        name, key = encounter.creatures[wanted.creature].name, f"{wanted.check}-{wanted.creature}"
        purpose = f"{wanted.label} {check_name(encounter, wanted.check)}".strip()
        yield Question(
            f"{key}-{index}" if key in keys else key,
            f"{name}: {purpose}, {dice_words(wanted.terms)}",
            (Button("Roll", f"roll {quoted(name)}", "dice"),),
            typed=f"answer {wanted.check} {quoted(name)} total ",
            answers=f"{wanted.check} {name}",
        )
        keys.add(key)


def _prompts(encounter: Encounter) -> Iterator[Question]:
    for prompt in dict.fromkeys(encounter.prompts):
        creature = encounter.creatures[prompt.creature]
        name, key = quoted(creature.name), f"{prompt.kind}-{prompt.creature}-{prompt.row}-{slug(prompt.label)}"
        answers = f"{prompt.kind} {creature.name}"
        if prompt.kind in OFFERS:
            yield Question(key, _offer_words(encounter, prompt), _answers(encounter, creature, prompt), answers=answers)
        elif prompt.kind in QUESTIONS:
            yes, no = (
                Button(word, f"{word.lower()} {name} {prompt.kind}", key=word[0].lower()) for word in ("Yes", "No")
            )
            yield Question(key, asked(encounter, prompt), (yes, no), answers=answers)
        elif prompt == save_asked_of(encounter, creature):
            skip = Button("Skip", f"no {name} {prompt.kind}", key="n")
            buttons = (save_button(encounter, creature, "Roll"), *[skip] * (prompt.row is None))
            text = f"{asked(encounter, prompt)}, {dice_words(save_terms(encounter, prompt))}"
            yield Question(key, text, buttons, f"save {name} ", f"save {creature.name}", is_in_a_row=bool(prompt.row))


def save_button(encounter: Encounter, creature: Creature, label: str) -> Button:
    """The GM's word is to roll, so a player is not asked for the die first."""
    waits = creature.is_player and encounter.options.player_dice == "ask"
    return button_for(encounter, RollSave(creature), label, "dice", key="y")._replace(then="roll" * waits)


def _offer_words(encounter: Encounter, prompt: Prompt) -> str:
    """With the blow or the save that it is about."""
    row, provoker = encounter.result.row(prompt.row), encounter.creatures.get(prompt.target or 0)
    about = f"{provoker.name} is open to attack" if provoker else ""
    if row and prompt.kind == "legendary-resistance":
        prompt = replace(prompt, label=row.action.name)
    elif row:
        about = f"{row.action.name} on {encounter.creatures[row.target].name}" + f", for {row.damage}" * (
            row.damage > 0
        )
    question = asked(encounter, replace(prompt, row=None))
    return f"{about}. {question}" if about else question


def _answers(encounter: Encounter, creature: Creature, prompt: Prompt) -> tuple[Button, ...]:
    levels = [level for level, slots in slots_left(creature).items() if slots.left] if prompt.kind == "smite" else []
    return usable(
        button_for(encounter, Accept(creature, prompt), "Yes", key="y"),
        *(button_for(encounter, Accept(creature, prompt, level), f"Level {level}") for level in levels[1:]),
        button_for(encounter, Decline(creature, prompt), "No", key="n"),
    )


def _hit_dice(encounter: Encounter) -> Iterator[Question]:
    for one in encounter.sides.get(PARTY, ()):
        spend = button_for(encounter, SpendHitDice(one), "Roll one", "dice") if one.health.wounds else None
        if spend and spend.line:
            left = hit_dice_left(one)
            text = f"{one.name} is {one.health.wounds} hit points down, and may spend a d{left[0]}: {len(left)} left"
            yield Question(f"hit-die-{one.id}", text, (spend,), f"{spend.line} ", placeholder="die")


def _out_of_turn(encounter: Encounter, creature: Creature, shows_map: bool) -> Iterator[Question]:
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
    for action in _zones_off_the_map(encounter, creature):
        move = UseAction(creature, action, Aim((encounter.current,) if encounter.current else ()))
        text = f"Is {turn_name(encounter)} in {name}'s {action.name}?"
        yield Question(f"{slug(action.name)}-{creature.id}", text, (button_for(encounter, move, "Yes: roll"),))
    if creature.sheet.legendary_actions and (left := legendary_left(encounter, creature)):
        yield question(
            "legendary", f"{name}: {left} legendary left.", *_legendary(encounter, creature, left, shows_map)
        )


def _zones_off_the_map(encounter: Encounter, creature: Creature) -> list[Action]:
    """Those that could strike the opponent whose turn it is, and have not yet."""
    current, turn = encounter.current, encounter.turn
    if not (creature.effects and current and turn and creature.opposes(current)):
        return []
    kept = (one.repeats for one in creature.effects if one.repeats and one.repeats.kind == "trait")
    return [action for action in kept if action.is_harmful and (creature.id, action.name) not in turn.used]


def _legendary(encounter: Encounter, creature: Creature, left: int, shows_map: bool) -> Iterator[Button]:
    """Its target is asked for, since the one on the card is that of whoever has the turn."""
    actions = [one for one in actions_of(encounter, creature) if one.kind == "legendary"]
    pick = pick_target(encounter, creature)
    for action in (one for one in actions if one.cost <= left and has_use_left(encounter, creature, one)):
        move, label = UseAction(creature, action), action.name + f" ({action.cost})" * (action.cost > 1)
        plan = plan_of(encounter, move, pick.target)
        if plan.wants == "opponent":
            button = Button(label, "", tell=using_of(move, likely_targets(plan, pick)).told())
        else:
            button = button_to_use(encounter, move, plan, pick, shows_map, label)
        yield button._replace(
            note=button.note or figures_of(encounter, creature, action) or action.summary or action.text
        )
    if not actions:
        yield button_for(encounter, TakeLegendary(creature), "Spend one")


def declared_attack(encounter: Encounter) -> DeclaredAttack | None:
    turn = encounter.turn
    if not turn or encounter.result.rows or encounter.pending:
        return None
    target = encounter.creatures.get(turn.last_target or 0)
    if not target or target.is_dead or target.reserve:
        return None
    attacker = encounter.creatures[turn.creature]
    figure = rules_of(encounter).combat.attacks.armour(
        encounter, target, Attack(encounter, attacker, target, AN_ATTACK)
    )
    if figure:
        return DeclaredAttack(target.id, f"{target.name} is attacked, at {figure.kind or 'AC'} {figure.total}.")
    is_flat_footed = encounter.part_of(target).flat_footed
    return DeclaredAttack(target.id, f"{target.name} is attacked{', and is flat-footed' * is_flat_footed}.")
