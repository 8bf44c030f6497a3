"""What a row comes to, from its rolls and the GM's word. Nothing here rolls, so it can be asked again."""

from collections.abc import Iterable, Iterator

from ambuscade.model.abilities import sizes_apart
from ambuscade.model.action import Action
from ambuscade.model.creature import Creature
from ambuscade.model.damage import NEGATIVE_LEVELS
from ambuscade.model.dice_notation import formula
from ambuscade.model.effects import Effect
from ambuscade.model.encounter import Encounter
from ambuscade.model.records import replace
from ambuscade.model.result import Dealt, Note, Part, Row, RowOutcome, Save
from ambuscade.model.words import slug
from ambuscade.rules.combat.results.preparing import clause_of
from ambuscade.rules.effects.bearing import bearing_on
from ambuscade.rules.effects.modifiers import has_special
from ambuscade.rules.ruleset import rules_of

HITS = ("hit", "critical")


def armour_of(row: Row) -> int | None:
    """With its cover."""
    return row.attack.armour.total + row.cover_bonus if row.attack and row.attack.armour else None


def first_outcome(encounter: Encounter, row: Row) -> RowOutcome:
    """Of the attack roll, or of the action's own save, whatever a rider still waits for."""
    if row.spared:
        return "unaffected"
    if row.attack:
        if (row.cover == "total" or (row.images and row.images.strikes_one)) and not row.ruled:
            return "miss"
        return row.ruled or rules_of(encounter).combat.attacks.judge(row.action, row.attack, armour_of(row))
    save = save_for(row, 0)
    return "affected" if not save else "waiting" if save.passed is None else "passed" if save.passed else "failed"


def save_for(row: Row, clause: int) -> Save | None:
    return next((save for save in row.saves if save.clause == clause), None)


def saves_in_play(row: Row, first: RowOutcome) -> list[Save]:
    """A rider's save is made only if the action lands."""
    if first in (*HITS, "affected", "failed"):
        return [save for save in row.saves if save.clause in row.clauses]
    return [save for save in row.saves if not save.clause and first in ("passed", "waiting")]


def parts_in_play(encounter: Encounter, row: Row, first: RowOutcome) -> list[Part]:
    if first == "miss":
        return list(row.parts[:1]) if row.action.half_on_miss else []
    if first in ("passed", "waiting"):
        return [part for part in row.parts if not part.clause]
    return [] if first == "unaffected" else [part for part in row.parts if not _is_spent(encounter, row, part)]


def _is_spent(encounter: Encounter, row: Row, part: Part) -> bool:
    """Damage that comes once in a turn goes to the first row that hits."""
    if not part.once_a_turn:
        return False
    if encounter.turn and (row.source, part.name) in encounter.turn.used:
        return True
    return any(
        other.number < row.number
        and other.source == row.source
        and any(one.name == part.name for one in other.parts)
        and first_outcome(encounter, other) in HITS
        for other in encounter.result.rows
    )


def settled(encounter: Encounter, row: Row) -> Row:
    target, first = encounter.creatures[row.target], first_outcome(encounter, row)
    if any(save.passed is None for save in saves_in_play(row, first)):
        return replace(row, outcome="waiting", dealt=(), effects=(), notes=())
    parts = parts_in_play(encounter, row, first)
    dealt = [one for clause in row.clauses for one in _dealt(encounter, row, first, clause, parts)]
    if row.halved_by:
        dealt = _halved(dealt, row.halved_by)
    if dealt:
        dealt = rules_of(encounter).combat.defending.meet(encounter, target, dealt, tags_of(encounter, row))
    offered = [(effect, _why_spared(encounter, target, effect)) for effect in _effects(row, first)]
    spared_riders = row.spared_riders if first in (*HITS, "affected", "failed") else ()
    return replace(
        row,
        outcome=first,
        dealt=tuple(dealt),
        effects=tuple(effect for effect, note in offered if not note),
        notes=(row.spared,) if row.spared else (*spared_riders, *(note for _, note in offered if note)),
    )


def tags_of(encounter: Encounter, row: Row) -> frozenset[str]:
    source, action = encounter.creatures.get(row.source or 0), row.action
    armed = action.is_attack and source is not None and has_special(encounter, source, "magic-weapons")
    is_spell = row.is_spell or action.spell_attack
    brought = rules_of(encounter).combat.defending.tags(encounter, source, action) if source else ()
    is_magical = is_spell or action.magical or armed
    return frozenset((*action.tags, *brought, *["spell"] * is_spell, *["magical"] * is_magical))


def is_added(action: Action, part: Part) -> bool:
    """Whether it is neither the weapon's own dice nor a flat bonus to them."""
    if part.type == NEGATIVE_LEVELS:
        # A critical hit drains more energy, though that rides on the blow.
        return False
    if part.name and not part.clause:
        return bool(formula(part.dice).handfuls) or any(own.type != part.type for own in action.parts[:1])
    return bool(part.clause) or (part.dice, part.type) in action.parts[1:]


def by_type(parts: Iterable[Part]) -> list[Dealt]:
    totals: dict[str, int] = {}
    for part in parts:
        totals[part.type] = totals.get(part.type, 0) + part.total
    return [Dealt(kind, max(0, total)) for kind, total in totals.items()]


def _dealt(encounter: Encounter, row: Row, first: RowOutcome, clause: int, parts: list[Part]) -> list[Dealt]:
    dealt = by_type(part for part in parts if part.clause == clause)
    save = None if row.attack and not clause else save_for(row, clause)
    if first == "miss":
        return [part.changed("missed", part.amount // 2) for part in dealt]
    if not (save and dealt):
        return dealt
    if clause_of(row.action, clause).on_save == "none":
        return [part.changed("saved", 0) if save.passed else part for part in dealt]
    target, defending = encounter.creatures[row.target], rules_of(encounter).combat.defending
    evades = save.ability == "dex" and has_special(encounter, target, "evasion")
    return [defending.after_save(encounter, target, part, passed=bool(save.passed), evades=evades) for part in dealt]


def _halved(dealt: list[Dealt], name: str) -> list[Dealt]:
    """The whole is halved, so two odd parts lose one point between them and not two."""
    halved, so_far = [], 0
    for part in dealt:
        halved.append(part.changed("halved", (so_far + part.amount) // 2 - so_far // 2, name))
        so_far += part.amount
    return halved


def _effects(row: Row, first: RowOutcome) -> Iterator[Effect]:
    """Each has the save that brought it, for when that is made again."""
    for clause in row.clauses if first in (*HITS, "affected", "failed") else (0,) * (first == "passed"):
        save, rule = save_for(row, clause), clause_of(row.action, clause)
        landing = [one for one in rule.effects if not one.on_self and (not save or _gets_past(one, save))]
        # Whoever has the worse effect at once skips the stage before it.
        for effect in (one for one in landing if all(one.worsens_to != other.name for other in landing)):
            ability, dc = (save.ability, save.dc) if save else (None, row.action.dc)
            figures = {"save": effect.save or ability, "dc": effect.dc or dc, "tags": effect.tags or rule.tags}
            yield effect.model_copy(update=figures | ({"escape_dc": dc} if effect.escape_dc == 0 else {}))


def _gets_past(effect: Effect, save: Save) -> bool:
    if save.passed:
        return effect.despite_save or effect.if_saved
    if effect.if_saved:
        return False
    return not effect.fails_by or not save.roll or save.dc - save.roll.total >= effect.fails_by


def _why_spared(encounter: Encounter, target: Creature, effect: Effect) -> Note | None:
    """Of several conditions that come together, the first is what the rest hang on."""
    names = (slug(effect.name), *(effect.gives.includes[:1] if effect.gives else ()))
    if not bearing_on(encounter, target).condition_immunities.isdisjoint(names):
        return Note("immune", effect.name)
    if effect.up_to_size and sizes_apart(target.sheet.size, effect.up_to_size) > 0:
        return Note("too-large", effect.name)
    return Note("wrong-type", effect.name) if target.sheet.is_a(*effect.spares) else None
