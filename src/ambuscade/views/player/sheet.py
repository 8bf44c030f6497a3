"""A character's own figures, as its player sees them."""

from dataclasses import dataclass

from ambuscade.model.cache import cached
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.fight import Participant
from ambuscade.model.order import Turn
from ambuscade.model.rolls import Check
from ambuscade.rules.combat.checks import saving
from ambuscade.rules.combat.using.uses import slots_left, uses_left
from ambuscade.rules.effects.figures import Situation
from ambuscade.rules.effects.modifiers import armour_class, speed_of, terms_for
from ambuscade.rules.knowledge.known_scene import as_known, part_as_known
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.alone import alone_in, empty_scene
from ambuscade.views.player.rolls import RollToMake, roll_to_make
from ambuscade.views.printed import Printed, printed_words
from ambuscade.wording.combat.effects import effect_text

ROLLED_AHEAD: tuple[Check, ...] = ("stealth", "initiative", "perception", "insight", "deception")


@dataclass(frozen=True, slots=True)
class OwnSheet:
    """`checks` are those that may be rolled ahead with real dice."""

    name: str
    ac: int | None
    speed: int
    passive_perception: int
    checks: tuple[RollToMake, ...]
    figures: tuple[tuple[str, str], ...]
    """Any that only this game's sheets have."""
    saves: tuple[tuple[str, int], ...]
    uses: tuple[tuple[str, int, int], ...]
    """Slots and limited uses: how many are left, and of how many."""
    effects: tuple[tuple[str, str], ...]
    printed: Printed | None
    """Where the rule set has a layout of its own, that takes the place of the figures and saves."""


def own_sheet(encounter: Encounter, own: Creature) -> OwnSheet:
    turn = encounter.knowledge.turn
    own_turn = turn if turn and turn.creature == own.id else None
    return _sheet_alone(empty_scene(encounter), as_known(encounter, own), part_as_known(encounter, own), own_turn)


@cached(64)
def _sheet_alone(empty: Encounter, own: Creature, part: Participant, turn: Turn | None) -> OwnSheet:
    scene = alone_in(empty, own, part, turn)
    checks = tuple(roll_to_make(scene, own, check, terms_for(scene, own, check)) for check in ROLLED_AHEAD)
    armour, words = armour_class(scene, own), rules_of(scene).vocabulary
    slots = {f"Level {level} slots": left for level, left in slots_left(own).items()}
    return OwnSheet(
        name=own.name,
        ac=armour.total if armour else None,
        speed=speed_of(scene, own),
        passive_perception=own.sheet.passive_perception,
        checks=checks,
        figures=tuple(
            (label, str(value)) for field, label in words.sheet_fields.items() if (value := getattr(own.sheet, field))
        ),
        saves=tuple((label, saving(scene, own, Situation(one))[0].modifier) for one, label in words.saves.items()),
        uses=tuple((name, *left) for name, left in (slots | uses_left(scene, own)).items()),
        effects=tuple((effect.label, text) for effect in own.effects if (text := effect_text(scene, effect))),
        printed=printed_words(scene, own),
    )
