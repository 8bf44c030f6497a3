"""Letting rows land, and dropping them."""

from collections.abc import Callable, Sequence
from typing import Literal

from ambuscade.model.action import Action
from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.damage import LOSSES
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal
from ambuscade.model.reach import ADJACENT
from ambuscade.model.result import Dealt, Result, Row
from ambuscade.model.rulings import Prompt
from ambuscade.model.words import listed
from ambuscade.rules.areas.distance import feet_between
from ambuscade.rules.combat import events, hit_points
from ambuscade.rules.combat.results.changing import require_row
from ambuscade.rules.combat.results.dispelling import end_dispelled
from ambuscade.rules.combat.results.mirror_images import break_an_image
from ambuscade.rules.combat.results.offers import refresh_questions
from ambuscade.rules.combat.results.preparing import clause_of, prepared
from ambuscade.rules.combat.results.rolling import roll_awaited_save, strike, with_sequels
from ambuscade.rules.combat.results.settling import HITS, parts_in_play, save_for, tags_of
from ambuscade.rules.combat.using.repertoire import reactions_to
from ambuscade.rules.dice.checks import next_supplied, roll_dice
from ambuscade.rules.effects import durations
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.movement.forced import push
from ambuscade.rules.moves import Move
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import can_react

INTERRUPTS = "interrupts"
"""The tag of an opportunity attack that an action provoked."""
_STOPPED = ("immunity", "resistance", "reduction")


class Apply(Move):
    """All the rows that are not waiting for a save, or only one. Offers that were not taken up pass."""

    number: int | None = None

    def _rows(self, encounter: Encounter) -> Sequence[Row]:
        return encounter.result.rows if self.number is None else [require_row(encounter, self.number)]

    def check(self, encounter: Encounter) -> None:
        rows = self._rows(encounter)
        if not rows:
            raise Refusal("There is no result to apply. `use` and `cast` leave one.")
        if all(row.outcome == "waiting" and not _has_die_ready(encounter, row) for row in rows):
            names = listed(dict.fromkeys(encounter.creatures[row.target].name for row in rows))
            raise Refusal(f"The result is waiting for a save from {names}. Use `save`, or `row N passed|failed`.")

    def carry_out(self, step: Step) -> None:
        for number in [row.number for row in self._rows(step.encounter)]:
            row = require_row(step.encounter, number)
            if row.outcome == "waiting" and _has_die_ready(step.encounter, row):
                roll_awaited_save(step, row)
        land(step, [row for row in self._rows(step.encounter) if row.outcome != "waiting"])


def _has_die_ready(encounter: Encounter, row: Row) -> bool:
    return next_supplied(encounter, encounter.creatures[row.target], "save") is not None


class Drop(Move):
    number: int | None = None

    def check(self, encounter: Encounter) -> None:
        if self.number is not None:
            require_row(encounter, self.number)
        elif not encounter.result.rows:
            raise Refusal("There is no result to drop.")

    def carry_out(self, step: Step) -> None:
        gone = with_sequels(step.encounter.result, {self.number or 0})
        leave_rows(step, lambda row: self.number is None or row.number in gone, "dropped")


def leave_rows(step: Step, goes: Callable[[Row], bool], why: Literal["lapsed", "dropped"] | None = None) -> list[Row]:
    """Takes rows out of the result, with their questions."""
    result = step.encounter.result
    gone = [row for row in result.rows if goes(row)]
    if gone:
        kept = tuple(row for row in result.rows if not goes(row))
        step.set(result=Result(kept, result.numbered if kept else 0))
        refresh_questions(step)
    if why and (worth_a_word := [row for row in gone if why == "dropped" or row.matters]):
        targets = tuple(step.encounter.creatures[row.target] for row in worth_a_word)
        step.emit(events.RowsLeft(tuple(row.action.name for row in worth_a_word), targets, why))
    return gone


def take_the_place_of_rows(step: Step, target: Creature) -> None:
    """For damage that the GM deals by hand."""
    for row in step.encounter.result.rows:
        if row.target == target.id:
            _count_once_a_turn(step, row)
    leave_rows(step, lambda row: row.target == target.id)


def land(step: Step, rows: Sequence[Row]) -> None:
    numbers = {row.number for row in rows}
    for row in rows:
        _count_once_a_turn(step, row)
    leave_rows(step, lambda row: row.number in numbers)
    if not any(row.matters for row in rows):
        step.emit(events.NothingLanded())
    spoilt: set[int] = set()
    for row in sorted(rows, key=lambda row: INTERRUPTS not in row.action.tags):
        if row.number not in spoilt:
            _land(step, row)
            spoilt |= _spoilt_by(step, row, rows) if INTERRUPTS in row.action.tags else set()
    for row in rows:
        _let_go_if_spent(step, row)


def _let_go_if_spent(step: Step, row: Row) -> None:
    """A spell that all its targets resisted needs no more saves to keep up. An area's end would betray the unseen."""
    encounter, action = step.encounter, row.action
    caster = encounter.creatures.get(row.source or 0)
    if caster and caster.concentration == action.name and action.effects and not action.area:
        is_pending = any(one.source == caster.id and one.action.name == action.name for one in encounter.result.rows)
        if not is_pending and durations.is_spent(encounter, caster):
            durations.end_concentration(step, caster, "no-hold")


def _spoilt_by(step: Step, blow: Row, landing: Sequence[Row]) -> set[int]:
    """An attack that an action provoked comes before that action, and may put an end to it."""
    encounter, provoker = step.encounter, step.encounter.creatures[blow.target]
    own = [row for row in (*landing, *encounter.result.rows) if row.source == provoker.id and row.number < blow.number]
    if not own or rules_of(encounter).combat.provoking.goes_on(step, provoker, own[-1], blow.damage):
        return set()
    step.emit(events.Spoilt(provoker, own[-1].action.name))
    leave_rows(step, own.__contains__)
    return {row.number for row in own}


def _count_once_a_turn(step: Step, row: Row) -> None:
    source = step.encounter.creatures.get(row.source or 0)
    if source and row.outcome in HITS:
        added = [part for part in parts_in_play(step.encounter, row, row.outcome) if part.name]
        durations.use_up(step, source, "hit-damage", tuple(part.name for part in added))
        if turn := step.encounter.turn:
            step.change_turn(used=turn.used | {(source.id, part.name) for part in added if part.once_a_turn})


def _land(step: Step, row: Row) -> None:
    source, target, action = (
        step.encounter.creatures.get(row.source or 0),
        step.encounter.creatures[row.target],
        row.action,
    )
    if row.outcome in ("passed", "failed"):
        step.emit(events.SeenToSave(target, row.outcome == "passed"), "players")
    if source and action.immune_after_save and row.outcome in ("passed", "failed"):
        # One that failed is safe too, once the effect has ended.
        step.change_part(target, shrugged_off=step.encounter.part_of(target).shrugged_off | {(source.id, action.name)})
    if row.lands:
        _cure(step, target, action)
        end_dispelled(step, row, target)
    if row.images and row.images.breaks_one and row.outcome == "miss":
        break_an_image(step, target)
    if row.damage or any(part.changes and part.changes[-1].kind in _STOPPED for part in row.dealt):
        _hurt(step, row, source, target)
    hit_points.lose(step, target, row.losses, kills="kills-at-zero" in action.tags)
    if row.lands and action.kills and not step.now(target).is_dead:
        hit_points.kill(step, target)
    # A maximum that rises takes the hit points up with it, and that is the healing.
    raises_maximum = bool(row.effects) and action.raises_maximum
    if row.healing and not raises_maximum:
        hit_points.heal(step, target, row.healing, cause=action.name)
    if row.lands and row.temp_hp:
        hit_points.grant_temporary(step, target, row.temp_hp)
    is_still_held = not action.concentration or (source is not None and step.now(source).concentration is not None)
    if not step.now(target).is_dead and is_still_held:
        for effect in row.effects:
            put_effect(step, source, action, effect, target)
    if raises_maximum and step.now(target).is_fallen and not step.now(target).is_dead:
        hit_points.set_life(step, target, hit_points.life_by_hit_points(step.encounter, step.now(target)))
    if source and row.lands and action.push and not ((save := save_for(row, 0)) and save.passed):
        push(step, step.now(target), step.now(source), action.push)
    if source and row.outcome in HITS and row.attack and row.attack.melee:
        for trait in bearing_on(step.encounter, target).triggered.get("hit-in-melee", ()):
            strike(step, trait, [step.now(source)], step.now(target))
        if (feet_between(step.encounter, source, target) or 0) <= ADJACENT:
            for name, damage in {e.origin or e.label: e.rule.retorts for e in target.effects if e.rule}.items():
                if damage:
                    strike(step, Action(name=name, damage=damage, magical=True), [step.now(source)], step.now(target))


def _cure(step: Step, target: Creature, action: Action) -> None:
    life = step.now(target).health.life
    if life == "dead" and "dead" in action.cures:
        step.change_health(target, wounds=max(0, (target.max_hp or 0) - (0 if action.heal else 1)), nonlethal=0)
        hit_points.set_life(step, target, "stable" if action.heal else "up")
    elif life == "dying" and "dying" in action.cures:
        hit_points.set_life(step, target, "stable")
    if action.cures:
        durations.end_effects(step, target, lambda effect: not set(action.cures).isdisjoint(effect.names), "cured")


def _hurt(step: Step, row: Row, source: Creature | None, target: Creature) -> None:
    action, last = row.action, min(row.dealt[-1].amount, row.damage) if row.dealt else row.damage
    knockout = row.knockout or any(part.type.replace("-", "") == "nonlethal" for part in row.dealt)
    # The row has already given the reasons.
    parts = [Dealt(part.type, part.amount) for part in row.dealt if part.type not in LOSSES]
    is_critical, tags = row.outcome == "critical", tags_of(step.encounter, row)
    if source and row.outcome == "hit" and target.is_fallen and not row.ruled:
        # An earlier blow of the same Multiattack may have dropped it since this one was rolled.
        now = prepared(step.encounter, step.now(source), action, target).attack
        is_critical = bool(now and now.critical_by)
    hit_points.damage(step, target, row.damage, parts=parts, tags=tags, critical=is_critical, knockout=knockout)
    if any(change.kind in _STOPPED for part in row.dealt for change in part.changes):
        step.emit(events.SeemedToDoLittle(target), "players")
    for clause in row.clauses[1:] if row.lands else ():
        rider, save = clause_of(action, clause), save_for(row, clause)
        if not isinstance(rider, Action) and rider.lowers_max_hp and not (save and save.passed):
            hit_points.lower_maximum(step, target, last)
    if source and action.drains == "temporary" and last:
        hit_points.grant_temporary(step, source, last)
    elif source and action.drains and last:
        hit_points.heal(step, source, last // 2 if action.drains == "half" else last, cause=action.name)
    target = step.now(target)
    if source and row.damage and source.opposes(target) and step.encounter.turn:
        for reaction in reactions_to(step.encounter, target, "damaged") if can_react(step.encounter, target) else ():
            prompt = Prompt("reaction", target.id, label=reaction.name, source=source.id)
            if prompt not in step.encounter.prompts:
                step.ask(prompt)
                step.emit(events.Asked(target, prompt))


def put_effect(step: Step, source: Creature | None, action: Action, effect: Effect, bearer: Creature) -> None:
    active = ActiveEffect(
        effect.name,
        save_dc=effect.dc if effect.repeat_save or effect.save_on_damage else None,
        save_ability=effect.save,
        source=source.id if source else None,
        concentration=action.concentration and source is not None,
        origin=action.name,
        magical=action.magical,
        rule=effect,
        level=max(1, roll_dice(step, None, effect.level).total) if effect.level else 1,
    )
    if effect.until:
        whose, _, edge = effect.until.partition("-")
        anchor = source if whose == "source" and source else bearer
        active = durations.until_turn(active, anchor, "end" if edge == "end" else "start")
    elif effect.rounds:
        rounds = max(1, roll_dice(step, None, effect.rounds).total)
        active = durations.for_rounds(step.encounter, active, source or bearer, rounds)
    durations.apply_effect(step, bearer, active)
