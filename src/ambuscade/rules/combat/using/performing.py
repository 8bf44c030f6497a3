"""Carrying an action out, once it is paid for. What needs no ruling lands at once, and the rest becomes rows."""

from collections.abc import Sequence

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import summed
from ambuscade.model.entry import Bestiary
from ambuscade.model.events import Because
from ambuscade.model.records import replace
from ambuscade.model.result import Note, Row
from ambuscade.rules.areas.aiming import origin_of
from ambuscade.rules.areas.zones import lay_zone
from ambuscade.rules.combat import events
from ambuscade.rules.combat.results import offers
from ambuscade.rules.combat.results.applying import put_effect
from ambuscade.rules.combat.results.rolling import finish, open_rows, roll_on
from ambuscade.rules.combat.results.settling import HITS, first_outcome
from ambuscade.rules.combat.using.aims import Aim, Strike
from ambuscade.rules.combat.using.summons import summon
from ambuscade.rules.dice.checks import roll_check, roll_dice
from ambuscade.rules.effects import durations
from ambuscade.rules.effects.concentration import begin_concentration
from ambuscade.rules.effects.modifiers import terms_for, with_edge
from ambuscade.rules.effects.spellbook import spell_named
from ambuscade.rules.movement.doors import WorkDoor
from ambuscade.rules.movement.forced import teleport
from ambuscade.rules.moves import is_legal, play
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.exposure import give_away_by_attack, settle_plain_view
from ambuscade.rules.stealth.noise import make_noise
from ambuscade.rules.stealth.sneaking import reveal
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import has_turn
from ambuscade.rules.turns.events import GainsAnAction

SPEECH_FEET = 60
"""A noise that carries no further than this is as loud as a voice."""


def perform(
    step: Step, creature: Creature, strikes: Sequence[Strike], aim: Aim, bestiary: Bestiary | None = None
) -> None:
    if any(strike.action.is_harmful for strike in strikes):
        settle_plain_view(step)
    rows: list[Row] = []
    for strike in strikes:
        _leave_behind(step, step.now(creature), strike, aim, bestiary)
        rows += _roll(step, creature, strike, aim)
    finish(step, rows)
    for strike in strikes:
        action = strike.action
        if action.trigger == "hit" and action.kind == "reaction":
            _guard(step, creature, action)
        if action.noise:
            _make_noise(step, step.now(creature), strike, aim)
    names = {row.action.name for row in rows}
    missed = names - {row.action.name for row in step.encounter.result.rows if row.outcome != "miss"}
    for name, summary in {strike.action.name: strike.action.summary for strike in strikes}.items():
        if summary and name not in missed and not any(strike.action.trigger == "hit" for strike in strikes):
            step.emit(events.LeftToTheGM(creature, name, summary))


def _has_rows(strike: Strike, creature: Creature) -> bool:
    action = strike.action
    if action.zone and action.zone.strikes and not action.zone.strikes_at_once:
        return False
    is_rolled = action.is_harmful or bool(action.heal or action.temp_hp or action.cures or action.dispels)
    return is_rolled or (not action.span.on_self and any(not effect.on_self for effect in action.effects))


def _roll(step: Step, creature: Creature, strike: Strike, aim: Aim) -> list[Row]:
    """Only its first attack is made from hiding."""
    action, rows = strike.action, []
    if not _has_rows(strike, creature):
        return []
    if not strike.targets:
        _roll_at_nobody(step, creature, strike, aim)
    origin = origin_of(strike.template) if strike.template else None
    for targets in [(one,) for one in strike.targets] if action.is_attack else [strike.targets]:
        rows += open_rows(step, creature, action, targets, is_spell=strike.is_spell, edge=aim.edge, origin=origin)
        if action.is_harmful:
            _give_away(step, step.now(creature), targets)
    # A Multiattack opens with the same presence in every round, and those who are past fearing it need no row.
    return [row for row in rows if not (strike.is_one_of_several and row.spared == Note("shrugged-off"))]


def _roll_at_nobody(step: Step, creature: Creature, strike: Strike, aim: Aim) -> None:
    """For the GM to deal out by hand. A spell that is aimed nowhere rolls nothing.

    One that is aimed at an empty square asks for the same dice as if someone were there, since they may be hidden.
    """
    action, roll, parts = strike.action, None, []
    is_rolled = bool(aim.square) or not strike.is_spell
    if action.is_attack and is_rolled:
        terms = terms_for(step.encounter, creature, "attack", modifier=action.attack or 0)
        roll = roll_check(step, creature, "attack", with_edge(terms, aim.edge, "the GM"), label=action.name)
        step.wait_for_dice()
        _give_away(step, creature, ())
    attacks = rules_of(step.encounter).combat.attacks
    is_critical = roll is not None and (roll.natural or 0) >= action.threat.lowest
    for place, part in enumerate(action.parts if is_rolled and not (roll and aim.square) else ()):
        more = attacks.critical_dice(action, part.dice, is_added=place > 0) if is_critical else ""
        parts.append((part.type, roll_dice(step, creature, summed(part.dice, more), action.name)))
    if aim.square and action.hp_pool:
        roll_dice(step, creature, action.hp_pool, action.name)
    if not (strike.is_one_of_several):
        step.emit(
            events.RolledAtNobody(
                creature, action, roll, tuple(parts), is_aimed=bool(aim.square or (strike.template and is_rolled))
            )
        )


def _give_away(step: Step, attacker: Creature, targets: Sequence[Creature]) -> None:
    for target in targets:
        if has_turn(step.encounter, attacker) or not step.encounter.in_stealth_initiative:
            give_away_by_attack(step, step.now(attacker), target)
    if not targets and step.encounter.in_combat:
        reveal(step, attacker, Because.ATTACKED)
    durations.end_on(step, attacker, "attack")


def _leave_behind(step: Step, creature: Creature, strike: Strike, aim: Aim, bestiary: Bestiary | None) -> None:
    action = strike.action
    is_repeat = any(effect.repeats is action for effect in creature.effects)
    if action.concentration and not is_repeat:
        begin_concentration(step, creature, action.name)
    spell = spell_named(step.encounter, action.name) if strike.is_spell else None
    rounds = spell.rounds_as(action) if spell else None
    if is_repeat and (turn := step.encounter.turn):
        step.change_turn(used=turn.used | {(creature.id, action.name)})
    if not is_repeat and ((again := _repeat_of(strike)) or (action.concentration and rounds)):
        _keep_up(step, creature, action, again, rounds)
    in_its_row = action.effects if creature.id in (one.id for one in strike.targets) else ()
    for effect in action.effects:
        if effect.on_self and effect.model_copy(update={"on_self": False}) in in_its_row:
            continue
        if effect.on_self or (action.span.on_self and not _has_rows(strike, creature)):
            put_effect(step, creature, action, effect, creature)
    if action.zone and strike.template and not is_repeat:
        zone = action.zone.model_copy(update={"rounds": action.zone.rounds or rounds})
        carrier = aim.targets[0] if aim.targets else None if aim.square else creature
        lay_zone(step, action.model_copy(update={"zone": zone}), strike.template, creature, carrier)
    if action.teleport and aim.square:
        teleport(step, creature, aim.square)
    if action.unlocks and aim.square and is_legal(step.encounter, unlock := WorkDoor(aim.square, "unlock")):
        play(step, unlock)
    if action.summons and bestiary:
        summon(step, creature, action, aim, bestiary, rounds)
    if action.extra_action and step.encounter.turn and has_turn(step.encounter, creature):
        step.change_turn(actions=step.encounter.turn.actions + 1)
        step.emit(GainsAnAction(creature))


def _repeat_of(strike: Strike) -> Action | None:
    """A zone that is on no map cannot tell who is in it, so it becomes a trait that the GM sets off."""
    action = strike.action
    again = {"uses": "", "effects": tuple(one for one in action.effects if not one.on_self)}
    if action.again:
        return action.model_copy(update=again | {"kind": action.again})
    if action.zone and action.zone.strikes and not strike.template:
        return action.model_copy(update=again | {"kind": "trait", "zone": None})
    return None


def _keep_up(step: Step, caster: Creature, action: Action, again: Action | None, rounds: int | None) -> None:
    """A mark on the caster times the spell, and holds the action that repeats it."""
    mark = ActiveEffect(
        action.name,
        source=caster.id,
        concentration=action.concentration,
        is_casting=True,
        repeats=again,
    )
    durations.end_effects(
        step, caster, lambda effect: effect.is_casting and effect.label == action.name, "another-spell"
    )
    durations.apply_effect(step, caster, durations.for_rounds(step.encounter, mark, caster, rounds) if rounds else mark)


def _make_noise(step: Step, creature: Creature, strike: Strike, aim: Aim) -> None:
    action = strike.action
    there = aim.square or next((one.at for one in aim.targets), None)
    square = there if action.noise_at_target and there else creature.at
    if square or not step.encounter.map:
        make_noise(step, "loud" if action.noise > SPEECH_FEET else "speech", square, besides={creature.id})


def _guard(step: Step, creature: Creature, reaction: Action) -> None:
    """A reaction to a hit bears on that row, and one that lasts on the rows after it too."""
    encounter, changed = step.encounter, []
    asked = [
        p.row for p in encounter.prompts if (p.kind, p.creature, p.label) == ("reaction", creature.id, reaction.name)
    ]
    rows = [row for row in encounter.result.rows if row.target == creature.id]
    first = next(
        (row for row in rows if (row.number in asked if asked else first_outcome(encounter, row) in HITS)), None
    )
    for row in rows[rows.index(first) :][: 1 if offers.is_good_for_one_attack(reaction) else None] if first else ():
        if row.attack and row.attack.armour:
            armour = row.attack.armour.plus(reaction.name, offers.armour_from(reaction, row))
            row = replace(row, attack=replace(row.attack, armour=armour))
        if "missile" in row.action.tags and offers.stops_missiles(reaction):
            row = replace(row, spared=Note("immune", reaction.name))
        halved_by = reaction.name if offers.halves_damage(reaction) else row.halved_by
        changed.append(replace(row, halved_by=halved_by, answered=row.answered | {reaction.name}))
    if changed:
        durations.use_up(step, creature, "ac")
        roll_on(step, changed)
