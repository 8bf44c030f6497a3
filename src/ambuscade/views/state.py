"""The encounter as JSON, for scripts and for the GM alone."""

from typing import Any

from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.result import Row
from ambuscade.rules.combat.hit_points import conditions_of
from ambuscade.rules.combat.using.uses import slots_left, uses_left
from ambuscade.rules.detection.hidden import has_advantage_against, hidden_from
from ambuscade.rules.detection.senses import ground_under, in_line_of_sight
from ambuscade.rules.effects.modifiers import armour_class
from ambuscade.rules.stealth.proposals import proposal
from ambuscade.rules.turns.action_economy import can_act, can_react
from ambuscade.tactics.combat.planning import tactics_now
from ambuscade.wording import words
from ambuscade.wording.turns import place_name, turn_name

_KINDS = {"stabilize": "death-save"}
"""To a script, a dying creature's roll is the same kind of prompt in every rule set."""


def state_of(encounter: Encounter) -> dict[str, Any]:
    proposed = proposal(encounter)
    return {
        "name": encounter.name,
        "rules": encounter.rules,
        "phase": encounter.phase,
        "round": encounter.round,
        "turn": turn_name(encounter),
        "order": [place_name(encounter, place) for place in encounter.places.values()],
        "waiting": [place_name(encounter, place) for place in encounter.fight.waiting],
        "proposal": {"kind": proposed.kind, "to": _name_of(proposed.to)} if proposed else None,
        "tactic": _tactic(encounter),
        "prompts": _prompts(encounter),
        "zones": [{"name": zone.name.casefold()} for zone in encounter.fixtures.zones],
        "miles": int(encounter.clock.miles)
        if encounter.clock.miles == int(encounter.clock.miles)
        else encounter.clock.miles,
        "clock": encounter.clock.seconds,
        "result": [_row(encounter, row) for row in encounter.result.rows],
        "creatures": {creature.name: _creature(encounter, creature) for creature in encounter.creatures.values()},
    }


def _row(encounter: Encounter, row: Row) -> dict[str, Any]:
    """To a script, a target that an action cannot touch has passed."""
    return {
        "row": row.number,
        "creature": encounter.creatures[row.target].name,
        "action": row.action.name,
        "outcome": "passed" if row.outcome == "unaffected" else row.outcome,
        "damage": row.damage,
        "healing": row.healing,
        "effects": [effect.name for effect in row.effects],
    }


def _tactic(encounter: Encounter) -> dict[str, Any] | None:
    for tactic in tactics_now(encounter)[:1]:
        targets = [target.name for target in tactic.targets]
        return {"action": tactic.action, "targets": targets, "to": _name_of(tactic.to), "why": words(tactic.why)}
    return None


def _name_of(square: object) -> str | None:
    return None if square is None else str(square)


def _prompts(encounter: Encounter) -> list[dict[str, Any]]:
    everyone, wanted = encounter.creatures, encounter.pending.wanted if encounter.pending else ()
    return [
        *({"kind": "roll", "creature": everyone[one.creature].name, "dc": None, "check": one.check} for one in wanted),
        *(
            {"kind": _KINDS.get(one.kind, one.kind), "creature": everyone[one.creature].name, "dc": one.dc}
            for one in encounter.prompts
        ),
    ]


def _creature(encounter: Encounter, creature: Creature) -> dict[str, Any]:
    place = encounter.place_of(creature)
    in_play = not creature.reserve and not creature.is_dead
    opponents = encounter.opponents_of(creature) if in_play else []
    return {
        "side": creature.side,
        "reserve": creature.reserve,
        "group": creature.group or None,
        "initiative": place.count if place else None,
        "stealth": creature.stealth,
        "surprised": encounter.part_of(creature).surprise is not None,
        "can_react": can_react(encounter, creature),
        "flat_footed": encounter.part_of(creature).flat_footed,
        "can_act": can_act(encounter, creature),
        "awareness": creature.awareness,
        "hidden_from": [other.name for other in hidden_from(encounter, creature)] if in_play else [],
        "advantage_against": [one.name for one in opponents if has_advantage_against(encounter, creature, one)],
        "in_sight": _in_sight(encounter, creature),
        "hp": creature.hp,
        "temp_hp": creature.health.temp_hp,
        "ac": armour.total if (armour := armour_class(encounter, creature)) else None,
        "uses": {name: uses.left for name, uses in uses_left(encounter, creature).items()},
        "slots": {str(level): slots.left for level, slots in slots_left(creature).items()},
        "conditions": conditions_of(encounter, creature),
        "at": _name_of(creature.at),
    }


def _in_sight(encounter: Encounter, creature: Creature) -> list[str] | None:
    ground = ground_under(encounter)
    if not ground:
        return None
    if not creature.at or creature.reserve:
        return []
    return [one.name for one in in_line_of_sight(ground, creature, encounter.present)]
