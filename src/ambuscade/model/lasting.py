"""The effects that go with a character from one encounter to the next."""

from collections.abc import Container
from dataclasses import dataclass, replace

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter

_LEFT_BEHIND = frozenset({"prone", "grappled"})


@dataclass(frozen=True)
class Lasting:
    """An effect without the ids that hold in only one encounter."""

    effect: ActiveEffect
    source: str = ""
    """The name of the member who brought it."""
    spell: str | None = None
    """What that member concentrates on to keep it up."""

    @property
    def key(self) -> tuple[str, str]:
        return self.effect.label, self.source

    def on(self, bearer: Creature, encounter: Encounter) -> ActiveEffect:
        source = encounter.named(self.source) if self.source else None
        anchor = str(bearer.id) if self.effect.in_rounds else None
        return replace(self.effect, anchor=anchor, source=source.id if source else None)


def lasting_on(creature: Creature, encounter: Encounter, but: Container[str] = ()) -> tuple[Lasting, ...]:
    found = (as_lasting(effect, encounter) for effect in creature.effects if effect.label not in but)
    return tuple(lasting for lasting in found if lasting)


def as_lasting(effect: ActiveEffect, encounter: Encounter) -> Lasting | None:
    """None for one that hangs on a turn, a foe or the ground."""
    source = encounter.creatures.get(effect.source or 0)
    is_of_the_fight = (effect.anchor and not effect.in_rounds) or effect.save_dc is not None
    is_a_hold = _LEFT_BEHIND.intersection(effect.names) or (effect.rule and effect.rule.escape_dc is not None)
    if is_of_the_fight or is_a_hold or (effect.concentration and source and source.side != PARTY):
        return None
    bare = replace(effect, anchor=None, source=None)
    if not source or source.side != PARTY:
        return Lasting(bare)
    return Lasting(bare, source.name, source.concentration if effect.concentration else None)
