"""Rolling a row's dice. Each is rolled once, when it is first needed, so a row can be changed and rolled on."""

from collections.abc import Sequence

from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.dice_notation import formula, summed
from ambuscade.model.records import replace
from ambuscade.model.result import Note, Part, Result, Row, RowOutcome, Save
from ambuscade.model.square import Square
from ambuscade.rules.combat.attack import Edge
from ambuscade.rules.combat.events import RowRolled, SeenToStrike
from ambuscade.rules.combat.results.caster_traits import within_the_sculpting
from ambuscade.rules.combat.results.dispelling import with_dispelling
from ambuscade.rules.combat.results.mirror_images import with_images
from ambuscade.rules.combat.results.offers import refresh_questions
from ambuscade.rules.combat.results.preparing import prepared, suited_to
from ambuscade.rules.combat.results.settling import HITS, first_outcome, is_added, parts_in_play, saves_in_play, settled
from ambuscade.rules.dice.checks import is_asked_for, next_supplied, roll_check, roll_dice, roll_unasked
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.durations import use_up
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.step import Step


def strike(step: Step, action: Action, targets: Sequence[Creature], source: Creature | None = None) -> None:
    """Adds rows for something that costs no action: a trap, a zone or a trait. A trap has no `source`."""
    finish(step, open_rows(step, source, action, targets, is_spell=action.magical and action.zone is not None))


def open_rows(
    step: Step,
    source: Creature | None,
    action: Action,
    targets: Sequence[Creature],
    *,
    is_spell: bool = False,
    edge: Edge | None = None,
    origin: Square | None = None,
) -> list[Row]:
    """Rolls each attack, or else what all the targets share. `finish` rolls the rest."""
    by_case: dict[int, tuple[Action, list[Creature]]] = {}
    for target in targets:
        case = suited_to(action, source, target)
        by_case.setdefault(id(case), (case, []))[1].append(target)
    return [
        row for case, those in by_case.values() for row in _open_rows(step, source, case, those, is_spell, edge, origin)
    ]


def _as_aimed_at(now: Creature, aimed: Creature) -> Creature:
    """One that provoked the attack is still where it was, and as prone as it was."""
    has_risen = aimed.is_under("prone") and not now.is_under("prone")
    return replace(now, at=aimed.at, effects=aimed.effects if has_risen else now.effects)


def _open_rows(
    step: Step,
    source: Creature | None,
    action: Action,
    targets: Sequence[Creature],
    is_spell: bool,
    edge: Edge | None,
    origin: Square | None,
) -> list[Row]:
    rows = []
    for target in targets:
        actor = source and step.now(source)
        row = prepared(
            step.encounter,
            actor,
            action,
            _as_aimed_at(step.now(target), target),
            is_spell=is_spell,
            edge=edge,
            origin=origin,
        )
        row = _past_barriers(step, actor, row) if row.barriers else row
        row = with_dispelling(step, actor, row) if actor and action.dispels else row
        rows.append(roll_attack(step, row) if row.attack and not row.spared else row)
    if not action.is_attack:
        rows = within_the_sculpting(rows)
        shared = {part: _rolled(step, source, action, part) for part in rows[0].parts if not part.clause}
        rows = [replace(row, parts=tuple(shared.get(part, part) for part in row.parts)) for row in rows]
    if action.heal or action.temp_hp:
        healing = roll_dice(step, source, action.heal, action.name) if action.heal else None
        temp_hp = roll_dice(step, source, action.temp_hp, action.name).total if action.temp_hp else 0
        rows = [replace(row, healing_roll=healing, temp_hp=temp_hp) for row in rows]
    return _from_pool(step, source, action, rows) if action.hp_pool else rows


def _past_barriers(step: Step, caster: Creature | None, row: Row) -> Row:
    """Each is rolled once for a target, however many rays strike it."""
    tried = []
    for barrier in row.barriers:
        key = row.target, f"{row.action.name} {barrier.name}"
        if key not in step.shared:
            step.shared[key] = (
                roll_check(step, caster, "check", barrier.terms, label="Caster level")
                if caster and barrier.terms.sides == 20
                else roll_unasked(step, caster, "miss-chance", barrier.terms)
            )
            step.wait_for_dice()
        tried.append(replace(barrier, roll=step.shared[key]))
        if tried[-1].holds:
            return replace(row, barriers=tuple(tried), spared=Note("resisted"))
    return replace(row, barriers=tuple(tried))


def roll_attack(step: Step, row: Row) -> Row:
    assert row.attack
    source, target = step.encounter.creatures.get(row.source or 0), step.encounter.creatures[row.target]
    terms = row.attack.terms
    if source:
        roll = roll_check(step, source, "attack", terms, label=row.action.name)
    else:
        roll = roll_unasked(step, None, "attack", terms)
    use_up(step, target, "attacked", (*terms.advantages, *terms.disadvantages, *(term.name for term in terms.reasons)))
    return replace(row, attack=replace(row.attack, roll=roll, follow_ups=None))


def _from_pool(step: Step, source: Creature | None, action: Action, rows: list[Row]) -> list[Row]:
    """The weakest are taken first. Those that it could do nothing to take none of it."""
    encounter, left = step.encounter, (pool := roll_dice(step, source, action.hp_pool, action.name)).total
    taken = []

    def weight(row: Row) -> int:
        target = encounter.creatures[row.target]
        return target.sheet.hit_dice_count if action.pool_of_hit_dice else target.hp or 0

    for row in sorted(rows, key=weight):
        target = encounter.creatures[row.target]
        puts_to_sleep = any(effect.name == "unconscious" for effect in action.effects)
        if not target.is_conscious or (
            puts_to_sleep and "charmed" in bearing_on(encounter, target).condition_immunities
        ):
            row = replace(row, spared=Note("immune"))
        elif not row.spared and weight(row) > left:
            row = replace(row, spared=Note("too-many-hit-dice" if action.pool_of_hit_dice else "too-strong"))
        left -= 0 if row.spared else weight(row)
        taken.append(replace(row, pool=pool))
    return taken


def finish(step: Step, rows: Sequence[Row]) -> None:
    """Numbers new rows, and rolls what hangs on their first dice."""
    step.wait_for_dice()
    if not rows:
        return
    result = step.encounter.result
    rows = [replace(row, number=result.numbered + place) for place, row in enumerate(rows, 1)]
    step.set(result=Result((*result.rows, *rows), result.numbered + len(rows)))
    roll_on(step, rows)


def roll_on(step: Step, changed: Sequence[Row]) -> None:
    """Puts these rows into the result, rolls what they lack, and reports each row that now reads differently."""
    before = {row.number: row for row in step.encounter.result.rows}
    _put(step, [_followed_up(step, row) for row in changed])
    step.wait_for_dice()
    numbers = {row.number for row in changed}
    for row in step.encounter.result.rows:
        # A change to one row can free a Sneak Attack for a later one.
        if row.number in numbers or any(part.once_a_turn for part in row.parts):
            row = with_images(step, row)
            first = first_outcome(step.encounter, row)
            _put(step, [settled(step.encounter, _with_saves(step, _with_damage(step, row, first), first))])
    step.wait_for_dice()
    for row in step.encounter.result.rows:
        if row.number in numbers or row.damage != before[row.number].damage:
            _report(step, row, before[row.number])
    _keep_sequels_true(step, changed)
    refresh_questions(step)


def _keep_sequels_true(step: Step, changed: Sequence[Row]) -> None:
    """A hit that becomes a miss takes its trip with it. A later row is looked at too, since a rend needs two hits."""
    attacks = rules_of(step.encounter).combat.attacks
    first_changed, sources = min((row.number for row in changed), default=0), {row.source for row in changed}
    for number in [one.number for one in step.encounter.result.rows if one.number >= first_changed]:
        encounter, row = step.encounter, step.encounter.result.row(number)
        source = encounter.creatures.get(row.source or 0) if row and row.source in sources else None
        if not (row and source):
            continue
        wanted = attacks.sequels(encounter, row, first_outcome(encounter, row))
        if not (wanted or row.sequels):
            continue
        figures = {(action.name, action.push, action.dc) for action, _ in wanted}
        stale = [
            one
            for one in encounter.result.rows
            if one.follows == number and (one.action.name, one.action.push, one.action.dc) not in figures
        ]
        made = row.sequels - {one.action.name for one in stale}
        gone = with_sequels(encounter.result, {one.number for one in stale})
        step.set(result=replace(encounter.result, rows=tuple(r for r in encounter.result.rows if r.number not in gone)))
        _put(step, [replace(row, sequels=frozenset(action.name for action, _ in wanted))])
        rows = [
            replace(new, follows=number)
            for action, target in wanted
            if action.name not in made
            for new in open_rows(step, source, action, [target])
        ]
        finish(step, rows)


def with_sequels(result: Result, numbers: set[int]) -> set[int]:
    """These rows, and all that they have set off."""
    found = set(numbers)
    for row in result.rows:
        if row.follows in found:
            found.add(row.number)
    return found


def _put(step: Step, rows: Sequence[Row]) -> None:
    result, by_number = step.encounter.result, {row.number: row for row in rows}
    step.set(result=replace(result, rows=tuple(by_number.get(row.number, row) for row in result.rows)))


def _report(step: Step, row: Row, before: Row) -> None:
    encounter = step.encounter
    source, target = encounter.creatures.get(row.source or 0), encounter.creatures[row.target]
    first = first_outcome(encounter, row)
    parts = tuple(parts_in_play(encounter, row, first))
    last = next((event for event, _ in reversed(step.reports) if isinstance(event, RowRolled)), None)
    step.emit(RowRolled(row, source, target, first, parts, bool(last and not row.attack and last.parts == parts)))
    is_news = before.outcome == "affected" or (first_outcome(encounter, before) in HITS) != (first in HITS)
    if source and row.attack and is_news and (row.attack.armour or row.attack.follow_ups or first != "hit"):
        step.emit(
            SeenToStrike(source, target, first in HITS, row.action.name * ("maneuver" in row.action.tags)), "players"
        )


def _followed_up(step: Step, row: Row) -> Row:
    made, source = row.attack, step.encounter.creatures.get(row.source or 0)
    if made and not made.roll and not row.spared:
        row = roll_attack(step, row)
        step.wait_for_dice()
        made = row.attack
    if not (made and made.roll and made.follow_ups is None and source):
        return row
    target = step.encounter.creatures[row.target]
    follow_ups = rules_of(step.encounter).combat.attacks.follow_up(step, source, target, row.action, made)
    return replace(row, attack=replace(made, follow_ups=follow_ups))


def _with_damage(step: Step, row: Row, first: RowOutcome) -> Row:
    """Damage that hangs on a save of its own is not the attack's, so a critical hit leaves it alone."""
    in_play, source = parts_in_play(step.encounter, row, first), step.encounter.creatures.get(row.source or 0)
    if not in_play:
        return row
    unaffected = {save.clause for save in row.saves if save.clause}
    parts = (
        _rolled(step, source, row.action, part, critical=first == "critical" and part.clause not in unaffected)
        if part in in_play
        else part
        for part in row.parts
    )
    return replace(row, parts=tuple(parts))


def _rolled(step: Step, source: Creature | None, action: Action, part: Part, *, critical: bool = False) -> Part:
    """A hit that is made critical keeps its dice, and rolls only the further ones."""
    if part.roll and part.is_critical == critical:
        return part
    attacks = rules_of(step.encounter).combat.attacks
    more = attacks.critical_dice(action, part.dice, is_added=is_added(action, part)) if critical else ""
    if more and source and not is_added(action, part) and _is_savage(step, source, action):
        more = summed(more, f"1d{formula(more).handfuls[0].sides}")
    label = part.name or action.name
    if part.roll and critical:
        return replace(part, further=roll_dice(step, source, more or "0", label), is_critical=True)
    if part.further:
        return replace(part, further=None, is_critical=False)
    return replace(part, roll=roll_dice(step, source, summed(part.dice, more), label), is_critical=critical)


def _is_savage(step: Step, attacker: Creature, action: Action) -> bool:
    is_melee_weapon = action.span.melee is not None and not action.spell_attack
    return is_melee_weapon and "savage-attacks" in bearing_on(step.encounter, attacker).special


def _with_saves(step: Step, row: Row, first: RowOutcome) -> Row:
    """A save that a player is to roll is left open, and holds up only this row."""
    target = step.encounter.creatures[row.target]
    for save in saves_in_play(row, first):
        is_awaited = is_asked_for(step, target, "save") and not next_supplied(step.encounter, target, "save")
        if save.passed is None and not is_awaited:
            row = with_save(row, _made(step, target, row, save))
    # A failed save brings the riders into play.
    after = first_outcome(step.encounter, row)
    return row if after == first else _with_saves(step, _with_damage(step, row, after), after)


def with_save(row: Row, save: Save) -> Row:
    return replace(row, saves=tuple(save if one.clause == save.clause else one for one in row.saves))


def _made(step: Step, target: Creature, row: Row, save: Save) -> Save:
    roll = roll_check(step, target, "save", save.terms, label=save.against or row.action.name)
    return replace(save, roll=roll, passed=rules_of(step.encounter).combat.attacks.passes(roll, save.dc))


def roll_awaited_save(step: Step, row: Row) -> None:
    save = next(save for save in saves_in_play(row, first_outcome(step.encounter, row)) if save.passed is None)
    made = _made(step, step.encounter.creatures[row.target], row, save)
    step.wait_for_dice()
    roll_on(step, [with_save(row, made)])
