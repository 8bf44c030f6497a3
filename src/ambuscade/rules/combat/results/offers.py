"""The questions that a result raises: awaited saves, and whatever could change a row, when it would matter."""

from collections.abc import Iterator

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.features import Feature
from ambuscade.model.modifiers import Figure, Modifier
from ambuscade.model.result import Row, RowOutcome, Save
from ambuscade.model.rulings import Prompt
from ambuscade.rules.combat.attack import why_unseen
from ambuscade.rules.combat.events import Asked
from ambuscade.rules.combat.results.settling import HITS, armour_of, first_outcome, saves_in_play
from ambuscade.rules.combat.using.repertoire import reactions_to
from ambuscade.rules.combat.using.uses import has_use_left, lowest_slot
from ambuscade.rules.effects.bearing import Given, bearing_on, sheet_actions
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import can_react, has_turn

GM = "the GM"
"""As what decided a save."""


def refresh_questions(step: Step) -> None:
    """One thing is asked about one row at a time, since the answer may settle the later rows too."""
    encounter = step.encounter
    wanted: dict[object, Prompt] = {}
    for row in encounter.result.rows:
        for prompt in _questions(encounter, row):
            wanted.setdefault(prompt if prompt.kind == "save" else (prompt.kind, prompt.creature, prompt.label), prompt)
    kept = tuple(prompt for prompt in encounter.prompts if prompt.row is None or prompt in wanted.values())
    new = tuple(prompt for prompt in wanted.values() if prompt not in kept)
    if new or len(kept) != len(encounter.prompts):
        step.set(prompts=kept + new)
    for prompt in new:
        if prompt.kind != "save":
            step.emit(Asked(encounter.creatures[prompt.creature], prompt))


def _questions(encounter: Encounter, row: Row) -> Iterator[Prompt]:
    target, first = encounter.creatures[row.target], first_outcome(encounter, row)
    source = encounter.creatures.get(row.source or 0)
    if save := next((save for save in saves_in_play(row, first) if save.passed is None), None):
        yield Prompt("save", target.id, save.dc, save.against or row.action.name, save.ability, row=row.number)
    offers = []
    if failed := failed_save(row, first):
        is_harmless = not row.matters and bool(row.dealt or row.notes)
        if not is_harmless and (trait := legendary_resistance_of(encounter, target)):
            offers.append(Prompt("legendary-resistance", target.id, label=trait.name, row=row.number))
        if failed.roll and (given := inspiration_for(encounter, target, "save")):
            offers.append(Prompt("inspiration", target.id, label=given.giver.name, row=row.number))
        if failed.roll and not is_harmless and (given := reroll_for(encounter, target)):
            offers.append(Prompt("reroll", target.id, label=given.giver.name, row=row.number))
    if first in HITS or (first == "affected" and "missile" in row.action.tags):
        offers += [Prompt("reaction", target.id, label=one.name, row=row.number) for one in _guards(encounter, row)]
    if source and row.attack and row.attack.roll:
        if first in HITS and (smite := smite_for(encounter, source, row)):
            offers.append(Prompt("smite", source.id, label=smite.name, row=row.number))
        could_hit = first == "miss" and not row.ruled and row.attack.roll.natural != 1
        if could_hit and (given := inspiration_for(encounter, source, "attack")):
            offers.append(Prompt("inspiration", source.id, label=given.giver.name, row=row.number))
    yield from (prompt for prompt in offers if prompt.label not in row.answered)


def failed_save(row: Row, first: RowOutcome) -> Save | None:
    return next((save for save in saves_in_play(row, first) if save.passed is False and save.decided_by != GM), None)


def legendary_resistance_of(encounter: Encounter, creature: Creature) -> Action | None:
    """The trait, while it has a use left."""
    giver = bearing_on(encounter, creature).special.get("legendary-resistance")
    trait = giver.trait if giver and not creature.is_dead else None
    return trait if trait and has_use_left(encounter, creature, trait) else None


def inspiration_for(encounter: Encounter, creature: Creature, on: Figure) -> Given | None:
    candidates = bearing_on(encounter, creature).modifiers.get(on, ()) if creature.effects else ()
    return next((given for given in candidates if given.modifier.optional and given.modifier.dice), None)


def reroll_for(encounter: Encounter, creature: Creature) -> Given | None:
    """A trait that lets it roll a failed save again, while that has a use left."""
    for given in bearing_on(encounter, creature).modifiers.get("save", ()):
        trait = given.giver.trait
        if given.modifier.optional and given.modifier.reroll and trait and has_use_left(encounter, creature, trait):
            return given
    return None


def smite_for(encounter: Encounter, attacker: Creature, row: Row) -> Action | None:
    """What it could add to a melee weapon's hit. One that scales is paid for with a slot."""
    if not (row.attack and row.attack.melee and row.parts) or row.is_spell:
        return None
    for action in sheet_actions(encounter, attacker):
        if action.trigger == "hits-in-melee" and has_use_left(encounter, attacker, action):
            turn = encounter.turn
            has_time = action.kind != "bonus" or not turn or (has_turn(encounter, attacker) and turn.bonus_actions > 0)
            if has_time and (not action.scaling or lowest_slot(attacker, 1)):
                return action
    return None


def _guards(encounter: Encounter, row: Row) -> Iterator[Action]:
    """The target's reactions to being hit that would make a difference."""
    target, source = encounter.creatures[row.target], encounter.creatures.get(row.source or 0)
    for action in reactions_to(encounter, target, "hit"):
        if not can_react(encounter, target):
            return
        bonus, halves = armour_from(action, row), halves_damage(action)
        if not row.attack:
            matters = stops_missiles(action)
        elif _modifiers(action, "ac"):
            judge, armour = rules_of(encounter).combat.attacks.judge, armour_of(row)
            matters = not row.ruled and armour is not None and judge(row.action, row.attack, armour + bonus) == "miss"
        elif halves:
            matters = row.damage > 1 and not (source and why_unseen(encounter, source, target))
        else:
            matters = True
        if matters:
            yield action


def _features(action: Action) -> list[Feature]:
    return [gives for gives in (action.gives, *(effect.gives for effect in action.effects)) if gives]


def _modifiers(action: Action, on: Figure) -> list[Modifier]:
    return [modifier for feature in _features(action) for modifier in feature.modifiers if on in modifier.on]


def armour_from(action: Action, row: Row) -> int:
    """What a reaction adds to AC against this row's attack."""
    barred = "ranged" if row.attack and row.attack.melee else "melee"
    return sum(modifier.bonus for modifier in _modifiers(action, "ac") if barred not in modifier.when)


def is_good_for_one_attack(action: Action) -> bool:
    return halves_damage(action) or any(modifier.once for modifier in _modifiers(action, "ac"))


def halves_damage(action: Action) -> bool:
    return any(modifier.times < 1 for modifier in _modifiers(action, "damaged"))


def stops_missiles(action: Action) -> bool:
    return any("stops-missiles" in feature.special for feature in _features(action))
