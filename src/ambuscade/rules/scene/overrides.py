"""The GM's last word: setting any fact about a creature."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from ambuscade.model import limits
from ambuscade.model.creature import Awareness, Creature, Sleep, Sneak
from ambuscade.model.entry import FIGURES, Entry
from ambuscade.model.errors import Refusal
from ambuscade.model.events import Because
from ambuscade.model.fields import Amount, Modifier, Strict, Whole, validated
from ambuscade.model.order import Tier
from ambuscade.model.records import replace
from ambuscade.rules.combat.hit_points import life_by_hit_points, set_life
from ambuscade.rules.detection.hidden import forget_located, is_infiltrating, settle_pairs
from ambuscade.rules.movement.placing import place
from ambuscade.rules.openings.latecomers import take_part
from ambuscade.rules.openings.surprise import late_surprise
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.scene import arrivals
from ambuscade.rules.scene.events import FieldRuled, HidingRuled, HitPointsRuled, Renamed, StateRuled
from ambuscade.rules.scene.new_creatures import check_features, check_squares, owner_named
from ambuscade.rules.scene.templates import set_templates
from ambuscade.rules.stealth.awareness import wake
from ambuscade.rules.step import Step
from ambuscade.rules.turns.action_economy import reactions_a_round
from ambuscade.rules.turns.initiative import enter_counted, set_count, with_extras
from ambuscade.rules.turns.rounds import pass_turn


class Facts(Strict):
    """What can be set in play, beside a scene's fields."""

    hp: Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), Whole] = 0
    temp_hp: Amount = 0
    nonlethal: Amount = 0
    initiative: Modifier = 0
    stealth_total: Modifier = 0
    surprised: bool = False
    flat_footed: bool = False
    reaction: bool = False
    dead: bool = False
    stable: bool = False


_RENAMED = {"max_hp": "hp", "initiative_bonus": "initiative"}
_NOT_SETTABLE = ("base", "count", "effects", "saves", "skills", "speeds", "actions")
SETTABLE = tuple(
    field
    for field in dict.fromkeys((*Facts.model_fields, *_RENAMED, *Entry.model_fields, *FIGURES))
    if field not in _NOT_SETTABLE
)
_STATES = ("surprised", "flat_footed", "away", "secret", "expecting")
_NOTHING = ("", "none", "null")


def override(step: Step, creatures: list[Creature], field: str, typed: str) -> None:
    """Raises `BadField` for a value that the field does not take."""
    blank = typed.casefold() in _NOTHING
    if field == "initiative" and not step.encounter.is_exploring:
        set_count(step, creatures, validated(Facts, {field: typed}).initiative)
    elif field == "reserve":
        (arrivals.leave if validated(Entry, {field: typed}).reserve else arrivals.join)(step, creatures)
        return
    else:
        for creature in creatures:
            _set(step, step.now(creature), field, typed, blank)
    if field in _STATES and not blank:
        holds = TypeAdapter(bool).validate_python(typed)
        for creature in creatures:
            step.emit(StateRuled(creature, field, holds))
    elif field not in ("hp", "name"):
        step.emit(FieldRuled(tuple(creatures), field, None if blank else typed))


def _set(step: Step, creature: Creature, field: str, typed: str, blank: bool) -> None:
    if field in ("surprised", "stealth_total") and blank:
        value = None
    elif field in Facts.model_fields and field != "initiative":
        value = getattr(validated(Facts, {field: typed}), field)
    elif field in Entry.model_fields:
        empty = blank and field != "name"
        value = getattr(Entry() if empty else validated(Entry, {field: typed}), field)
    else:
        _set_figure(step, creature, _RENAMED.get(field, field), None if blank else typed)
        return
    _SETTERS[field](step, creature, value)


def _set_figure(step: Step, creature: Creature, field: str, typed: str | None) -> None:
    default = type(creature.sheet).model_fields[field].default if typed is None and field in dict(creature.sheet) else 0
    sheet = creature.sheet.changed({field: default if typed is None else typed})
    if field == "features":
        check_features(step.encounter, set(sheet.features) - set(creature.sheet.features))
    changed = step.change(creature, sheet=sheet)
    if field == "hp" and sheet.hp and not creature.is_fallen:
        step.change_health(changed, wounds=min(changed.health.wounds, sheet.hp - 1))
    elif field == "hp" and sheet.hp:
        step.change_health(changed, wounds=max(0, sheet.hp - (creature.hp or 0)))
    if changed.has("lair-actions") != creature.has("lair-actions"):
        _mend_lair(step, changed)


def _mend_lair(step: Step, creature: Creature) -> None:
    key, place = f"{creature.id}:lair", step.encounter.places.get(str(creature.id))
    if not creature.has("lair-actions"):
        step.change_fight(
            order=tuple(replace(p, vacant=True) if p.key == key else p for p in step.encounter.fight.order)
        )
        if step.encounter.turn and step.encounter.turn.key == key:
            pass_turn(step)
    elif place:
        enter_counted(step, [extra for extra in with_extras(step, [place]) if extra.key == key])


def _hp(step: Step, creature: Creature, hp: int) -> None:
    """The hit points that it has now. More than its maximum raises that too."""
    if hp < 0 and rules_of(step.encounter).combat.dying.stops_at_zero:
        raise Refusal("In 5e, hit points stop at 0.")
    changed_by = creature.health.max_hp_bonus - creature.health.max_hp_lost
    most = max(creature.max_hp or 1, hp)
    step.change(creature, sheet=creature.sheet.changed({"hp": max(1, most - changed_by)}))
    creature = step.change_health(creature, wounds=most - hp)
    step.emit(HitPointsRuled(creature))
    set_life(step, creature, life_by_hit_points(step.encounter, creature))


def _wounds(step: Step, creature: Creature, wounds: int) -> None:
    if creature.sheet.hp is None:
        step.change_health(creature, wounds=wounds)
    else:
        _hp(step, creature, (creature.max_hp or 0) - wounds)


def _nonlethal(step: Step, creature: Creature, amount: int) -> None:
    if amount and rules_of(step.encounter).combat.dying.stops_at_zero:
        raise Refusal("Nonlethal damage is a Pathfinder rule. In 5e, use `damage` with `knockout`.")
    creature = step.change_health(creature, nonlethal=amount)
    if creature.health.life in ("up", "knocked-out"):
        set_life(step, creature, life_by_hit_points(step.encounter, creature))


def _dead(step: Step, creature: Creature, dead: bool) -> None:
    if dead:
        set_life(step, creature, "dead")
    elif creature.is_dead:
        step.change_health(creature, wounds=min(creature.health.wounds, (creature.sheet.hp or 1) - 1), nonlethal=0)
        set_life(step, creature, "up")


def _stable(step: Step, creature: Creature, stable: bool) -> None:
    if creature.health.life not in ("dying", "stable"):
        raise Refusal(f"{creature.name} is not dying.")
    set_life(step, creature, "stable" if stable else "dying")


def _surprised(step: Step, creature: Creature, surprised: bool | None) -> None:
    """Before a fight, the word is kept for its start, and `none` leaves it to the rules again."""
    encounter = step.encounter
    if not encounter.in_combat or creature.reserve or creature.id not in encounter.fight.participants:
        step.change_marks(creature, ruled_surprised=surprised)
    elif not surprised:
        step.change_part(creature, surprise=None)
        step.withdraw(creature, "rage")
    else:
        place = encounter.place_of(creature)
        is_late = place is not None and (place.tier == Tier.BOTTOM or place in encounter.fight.waiting)
        in_ambush = encounter.fight.ambush and not encounter.fight.ambush.sprung and not is_late
        step.change_part(creature, surprise="ambush" if in_ambush else late_surprise(encounter))


def _asleep(step: Step, creature: Creature, sleep: Sleep | None) -> None:
    if sleep and not creature.is_fallen:
        step.change(creature, asleep=sleep)
    elif sleep:
        raise Refusal(f"{creature.name} is down, and cannot fall asleep.")
    elif creature.asleep:
        wake(step, creature, "alert", None, Because.GM)


def _awareness(step: Step, creature: Creature, awareness: Awareness) -> None:
    if awareness == "unconscious":
        _asleep(step, creature, creature.asleep or "natural")
        return
    if creature.is_fallen:
        raise Refusal(f"{creature.name} is down. Heal it first.")
    step.change(creature, asleep=None)
    step.withdraw(creature, "wake")
    if awareness != "aware":
        forget_located(step, creature)
    step.change_watch(creature, awareness=awareness, snaps_back=False, quiet_rounds=0)


def _name(step: Step, creature: Creature, name: str) -> None:
    if (other := step.encounter.named(name)) and other.id != creature.id:
        raise Refusal(f"There is already somebody called {other.name}.")
    step.change(creature, name=name)
    knowledge = step.encounter.knowledge
    labels = {identity: label for identity, label in knowledge.labels.items() if identity != creature.id}
    step.set(knowledge=replace(knowledge, labels=labels))
    step.emit(Renamed(creature, name))


def _at(step: Step, creature: Creature, squares: tuple[Any, ...]) -> None:
    if len(squares) > 1:
        raise Refusal("A creature stands on one square.")
    if squares:
        place(step, creature, squares[0])
    else:
        step.change(creature, at=None)


def _patrol(step: Step, creature: Creature, squares: tuple[Any, ...]) -> None:
    check_squares(step.encounter, squares, "patrol")
    step.change_watch(creature, patrol=squares, waypoint=None)


def _side(step: Step, creature: Creature, side: str) -> None:
    """It hides from nobody on its new side, and leaves its old side's plan."""
    if side == creature.side:
        return
    allies = {one.id for one in step.encounter.creatures.values() if one.side == side}
    step.change(creature, side=side)
    step.set(
        detection=step.encounter.detection.without(
            lambda observer, target, _: observer == creature.id or (target == creature.id and observer in allies)
        )
    )
    step.set(plan=tuple(identity for identity in step.encounter.plan if identity != creature.id))


def _stealth_total(step: Step, creature: Creature, total: int | None) -> None:
    """With no total, it is as if it had never sneaked."""
    method = creature.sneak.method if creature.sneak else None
    step.change(creature, sneak=None if total is None else Sneak(total, method))


def _reaction(step: Step, creature: Creature, left: bool) -> None:
    take_part(step, [creature])
    spent = 0 if left else reactions_a_round(step.encounter, creature)
    immediate_spent = step.encounter.part_of(creature).immediate_spent and not left
    step.change_part(creature, reactions_spent=spent, immediate_spent=immediate_spent)


def _owner(step: Step, creature: Creature, name: str | None) -> None:
    owner = owner_named(step.encounter, name)
    if owner and (
        owner.id == creature.id or any(one.owner == creature.id for one in step.encounter.creatures.values())
    ):
        raise Refusal(f"{creature.name} cannot both have an owner and be one.")
    step.change(creature, owner=owner.id if owner else None)
    step.change_marks(creature, own_initiative=False)


def _flat_footed(step: Step, creature: Creature, flat_footed: bool) -> None:
    take_part(step, [creature])
    step.change_part(creature, flat_footed=flat_footed)


_SETTERS: dict[str, Callable[[Step, Creature, Any], object]] = {
    "hp": _hp,
    "wounds": _wounds,
    "nonlethal": _nonlethal,
    "dead": _dead,
    "stable": _stable,
    "surprised": _surprised,
    "asleep": _asleep,
    "awareness": _awareness,
    "name": _name,
    "side": _side,
    "template": set_templates,
    "at": _at,
    "patrol": _patrol,
    "stealth_total": _stealth_total,
    "reaction": _reaction,
    "flat_footed": _flat_footed,
    "temp_hp": lambda step, creature, value: step.change_health(creature, temp_hp=value),
    "group": lambda step, creature, value: step.change(creature, group=value or ""),
    "owner": _owner,
    "npc": lambda step, creature, value: step.change(creature, npc=value),
    "facing": lambda step, creature, value: step.change(creature, facing=value),
    "height": lambda step, creature, value: step.change(creature, height=value),
    "lantern": lambda step, creature, value: step.change(creature, lantern=value),
    "post": lambda step, creature, value: step.change_watch(creature, post=value),
    "style": lambda step, creature, value: step.change_marks(creature, style=value),
    "away": lambda step, creature, value: step.change_marks(creature, away=value),
    "secret": lambda step, creature, value: step.change_marks(creature, secret=value),
    "expecting": lambda step, creature, value: step.change_marks(creature, expecting=value),
}


def set_hidden(step: Step, creature: Creature, observer: Creature, *, hidden: bool) -> None:
    """Overrules one pair, in turn order."""
    if not creature.opposes(observer) or creature.reserve or observer.reserve:
        raise Refusal(f"{creature.name} and {observer.name} are not opponents in this scene.")
    in_combat = step.encounter.in_combat
    if not in_combat and not is_infiltrating(step.encounter, creature):
        raise Refusal("Before a fight, Stealth totals decide this. Set `stealth_total`, or `surprised`, instead.")
    if in_combat or not hidden:
        settle_pairs(step, [observer.id], creature, noticed=not hidden)
    else:
        pair = observer.id, creature.id
        step.set(detection=step.encounter.detection.without(lambda one, target, _: (one, target) == pair))
    if not in_combat and not hidden:
        step.change_watch(observer, awareness="aware")
    step.emit(HidingRuled(creature, observer, hidden))
