"""A member's wounds, spent uses and lasting effects after a step.

A fight that was left and resumed has an old copy of the member. So what a step changed is added, and never copied.
"""

from dataclasses import asdict, dataclass, field, replace
from typing import TypeVar

from pydantic import TypeAdapter

from ambuscade.model.creature import Health
from ambuscade.model.lasting import Lasting
from ambuscade.model.party import Member, is_down, refitted
from ambuscade.model.resources import Spent
from ambuscade.storage.kept import Record, differing

Key = TypeVar("Key")
STATE = frozenset({"health", "healed", "spent", "effects"})
_TALLIES = frozenset({"wounds", "nonlethal", "max_hp_lost", "hit_dice_spent"})


@dataclass(frozen=True)
class _State:
    """Read by itself, since reading a whole sheet at every blow would be slow."""

    health: Health
    healed: int
    spent: Spent = field(default_factory=Spent)
    effects: tuple[Lasting, ...] = ()


_STATE = TypeAdapter(_State)


def state_after(record: Record, maximum: int | None, was: Member, now: Member) -> Record:
    """`record` is the campaign's, and `was` and `now` the encounter's copy before and after the step."""
    known = _STATE.validate_python(record)
    fitted = refitted(known.health, record["hp"], maximum)
    health = _health(fitted, maximum, was.with_sheet(now.sheet), now)
    spent = replace(
        now.spent,
        uses=_counts(known.spent.uses, was.spent.uses, now.spent.uses),
        slots=_counts(known.spent.slots, was.spent.slots, now.spent.slots),
    )
    healed = known.healed + max(0, fitted.wounds - health.wounds)
    state = _State(health, healed, spent, _effects(known.effects, was.effects, now.effects))
    fields: Record = _STATE.dump_python(state, mode="json")
    return fields


def _health(health: Health, maximum: int | None, was: Member, now: Member) -> Health:
    if was.health == now.health or (health.life == "dead" and was.health.life != "dead"):
        return health
    was_down, is_now_down = is_down(was.health, was.sheet.hp), is_down(now.health, now.sheet.hp)
    if is_now_down or (was_down and is_down(health, maximum)):
        return refitted(now.health, now.sheet.hp, maximum)
    if was_down or is_down(health, maximum):
        return health
    changed = differing(asdict(was.health), asdict(now.health))
    is_current = refitted(health, maximum, was.sheet.hp) == was.health
    for tally in changed.keys() & _TALLIES:
        if changed[tally] or not is_current:
            changed[tally] = max(0, getattr(health, tally) + changed[tally] - getattr(was.health, tally))
    return refitted(replace(health, **changed), None, maximum)


def _counts(known: dict[Key, int], was: dict[Key, int], now: dict[Key, int]) -> dict[Key, int]:
    if known == was:
        return now
    counts = {key: known.get(key, 0) + now.get(key, 0) - was.get(key, 0) for key in known | now}
    return {key: count for key, count in counts.items() if count > 0}


def _effects(known: tuple[Lasting, ...], was: tuple[Lasting, ...], now: tuple[Lasting, ...]) -> tuple[Lasting, ...]:
    if known == was:
        return now
    before, after = ({one.key: one for one in effects} for effects in (was, now))
    left = (one for one in known if one.key in after or one.key not in before)
    kept = {one.key: one if after.get(one.key) == before.get(one.key) else after[one.key] for one in left}
    return tuple((kept | {key: one for key, one in after.items() if key not in before}).values())
