"""The action that a Pathfinder spell's clauses make, once its caster's figures are in them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ambuscade.content.spells.clauses import Clauses, area_in
from ambuscade.content.spells.lasting import Rounds, effects_of, rounds_in
from ambuscade.content.spells.notation import action_fields
from ambuscade.content.spells.notes import left_to_the_gm, whole_note
from ambuscade.content.spells.pf1.lines import bonuses_in_words
from ambuscade.content.spells.pf1.metamagic import with_metamagic
from ambuscade.content.spells.pf1.ranges_and_times import range_at, rounds_at
from ambuscade.model.action import Action, ActionKind
from ambuscade.model.dice_notation import formula
from ambuscade.model.effects import Effect
from ambuscade.model.spell import Caster, open_to_dispelling

DISPEL_BASE = 11
ATTACKS = ("melee", "ranged", "attack", "grapples")
_FROM_THE_CASTER = ("cone", "line", "emanation")


class Frame(NamedTuple):
    """What all of a spell's cases and choices share."""

    name: str
    kind: ActionKind
    range: str
    duration: str
    tags: tuple[str, ...]
    allows_resistance: bool
    note: str
    metamagic: tuple[str, ...] = ()

    def rounds(self, level: int, lasts: str = "") -> Rounds:
        rounds = rounds_at(lasts or self.duration, level)
        is_extended = "extended" in self.metamagic and isinstance(rounds, int)
        return rounds_in(f"{2 * int(rounds or 0)} rounds") if is_extended else rounds


def action_of(frame: Frame, clauses: Clauses, caster: Caster) -> Action:
    clauses = with_metamagic(clauses, frame.metamagic)
    area, rounds = area_in(clauses), frame.rounds(caster.level, clauses.get("lasts", ""))
    is_around = (area and area.shape in _FROM_THE_CASTER) or "around" in clauses
    spell_range = "self" if is_around else range_at(frame.range, caster.level, "enlarged" in frame.metamagic)
    meaning = " ".join(filter(None, (bonuses_in_words(clauses.get("with", "")), whole_note(frame.note))))
    fields = action_fields(frame.name, clauses, spell_range, rounds, meaning)
    fields["effects"] = (*fields["effects"], *_further_effects(frame.name, clauses, rounds))
    is_attack = not clauses.keys().isdisjoint(ATTACKS)
    _move_behind_saves(fields, clauses, is_attack, caster.dc)
    action = Action.model_validate(
        fields
        | {
            "kind": frame.kind,
            "summary": left_to_the_gm(frame.note),
            "attack": caster.attack if is_attack else None,
            "spell_attack": is_attack,
            "touch": "melee" in clauses or "ranged" in clauses,
            "dc": fields.get("dc", caster.dc),
            "caster_level": caster.level,
            "tags": (*frame.tags, *fields["tags"], *("maneuver", "grapple") * ("grapples" in clauses)),
            "dispels": fields["dispels"] and fields["dispels"] | {"bonus": caster.level},
            "hd_at_most": clauses.get("hd"),
            "pool_of_hit_dice": "pool" in clauses,
            "critical": clauses.get("critical", ""),
        }
    )
    # Nobody resists a friend's spell.
    is_resisted = frame.allows_resistance and (action.is_harmful or "hostile" in clauses)
    dispel_dc = 0 if frame.duration == "instant" or "curse" in frame.tags else DISPEL_BASE + caster.level
    return open_to_dispelling(action.model_copy(update={"spell_resistance": is_resisted}), dispel_dc)


def _move_behind_saves(fields: dict[str, Any], clauses: Clauses, is_attack: bool, dc: int) -> None:
    """An action's own save guards either its damage or, after an attack, its effects. A rider guards the rest."""
    save, _, left = clauses.get("save", "").partition(" ")
    rider: dict[str, Any] = {}
    if "then" in clauses or left == "partial":
        rider = {"save": clauses.get("then", save), "damage": clauses.get("more", ""), "on_save": "none"}
        fields["save"] = save if "then" in clauses else None
    elif is_attack and save and fields["damage"]:
        rider = {"save": save, "damage": fields["damage"], "on_save": fields["on_save"]}
        fields |= {"save": None, "damage": ""}
    if rider:
        fields |= {"riders": [{**rider, "dc": dc, "effects": fields["effects"]}], "effects": ()}


def _further_effects(name: str, clauses: Clauses, rounds: Rounds) -> Iterator[Effect]:
    for word, when in (("also", {}), ("saved", {"if_saved": True})):
        for phrase in filter(None, clauses.get(word, "").split(", ")):
            condition, _, time = phrase.partition(" for ")
            yield Effect.model_validate({"name": condition, "rounds": time or rounds or "", **when})
    if always := clauses.get("always"):
        (effect,) = effects_of(name, {"with": always}, rounds, False, bonuses_in_words(always))
        yield effect.model_copy(update={"despite_save": True})
    for phrase in filter(None, clauses.get("weakens", "").split(", ")):
        score, dice = phrase.split()
        penalty = {"name": f"{score}-penalty", "rounds": rounds or ""}
        yield Effect.model_validate({**penalty, "level": dice})
        if clauses.get("save", "").endswith("half"):
            yield Effect.model_validate({**penalty, "level": _half_of_a_d6(formula(dice).bonus), "if_saved": True})


def _half_of_a_d6(bonus: int) -> str:
    """Dice that fall exactly as half of 1d6 + `bonus` does, rounded down."""
    return f"1d3{bonus // 2:+}" if bonus % 2 else f"1d3+1d2{bonus // 2 - 2:+}"
