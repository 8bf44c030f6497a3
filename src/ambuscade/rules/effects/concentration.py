"""Concentration. An effect ends with its own caster's, whatever it is called."""

from ambuscade.model.active_effect import ActiveEffect
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import OpenRefusal
from ambuscade.model.records import replace
from ambuscade.model.words import slug
from ambuscade.rules.areas.zones import end_zones_of
from ambuscade.rules.effects.durations import end_concentration
from ambuscade.rules.effects.events import ConcentrationBegan
from ambuscade.rules.effects.modifiers import is_incapacitated
from ambuscade.rules.moves import Move
from ambuscade.rules.step import Step


class Concentrate(Move):
    """Said by hand. It takes up the effects that were put on by hand under the spell's name."""

    creature: Creature
    label: str

    def check(self, encounter: Encounter) -> None:
        if is_incapacitated(encounter, self.creature):
            raise OpenRefusal(f"{self.creature.name} is incapacitated, and cannot concentrate.")

    def carry_out(self, step: Step) -> None:
        if slug(step.now(self.creature).concentration or "") != slug(self.label):
            end_concentration(step, self.creature, "another-spell")
        step.change(self.creature, concentration=self.label)
        step.emit(ConcentrationBegan(self.creature, self.label))
        for bearer in step.encounter.creatures.values():
            if any(effect.source is None and is_named_for(effect.label, self.label) for effect in bearer.effects):
                step.change(bearer, effects=tuple(map(self._taken_up, bearer.effects)))

    def _taken_up(self, effect: ActiveEffect) -> ActiveEffect:
        is_its = effect.source is None and is_named_for(effect.label, self.label)
        return replace(effect, source=self.creature.id, concentration=True) if is_its else effect


def is_named_for(label: str, spell: str) -> bool:
    """For words that the GM types: `hex` and `hexed` both mean the spell hex."""
    return slug(label) in (slug(spell), *(slug(spell).removesuffix("e") + ending for ending in ("ed", "ing")))


def begin_concentration(step: Step, creature: Creature, label: str) -> None:
    """A second casting ends the first, even of the same spell."""
    end_concentration(step, creature, "another-spell")
    end_zones_of(step, creature)
    step.change(creature, concentration=label)
    step.emit(ConcentrationBegan(creature, label))
