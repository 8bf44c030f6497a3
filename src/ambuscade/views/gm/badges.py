"""The marks beside a creature's name."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ambuscade.model.creature import Awareness, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.rules.combat.hit_points import conditions_of
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.effects.bearing import meaning_of, spoken
from ambuscade.rules.effects.durations import level_of
from ambuscade.rules.ruleset import rules_of
from ambuscade.wording.openings import SURPRISE_COSTS

Tone = Literal["", "accent", "good", "danger", "cool", "arcane"]
AWARENESS_TONES: dict[Awareness, Tone] = {
    "unconscious": "arcane",
    "distracted": "cool",
    "unaware": "good",
    "cautious": "accent",
    "alert": "danger",
    "aware": "danger",
}
_STATES: dict[str, tuple[Tone, str]] = {
    "dead": ("", "skull"),
    "dying": ("danger", "heart"),
    "unconscious": ("arcane", "sleep"),
    "stable": ("good", "heart"),
    "concentrating": ("arcane", "spark"),
}


class Badge(NamedTuple):
    text: str
    tone: Tone = ""
    symbol: str = ""
    meaning: str = ""


DICE_KEPT = Badge(
    "dice kept", "", "dice", "Real dice, entered ahead for its next check. Select it to see or drop them."
)


def own_badges(encounter: Encounter, creature: Creature) -> tuple[Badge, ...]:
    """Those that depend on no other creature."""
    return (*_conditions(encounter, creature), *(() if creature.is_dead else _marks(encounter, creature)))


def hiding_badges(encounter: Encounter, creature: Creature) -> tuple[Badge, ...]:
    if encounter.in_combat and (unaware := encounter.detection.hidden_from(creature.id)) and not creature.is_dead:
        opponents = [one.id for one in encounter.foes_of(creature)]
        if fooled := len(unaware.intersection(opponents)):
            return (Badge("hidden" if fooled == len(opponents) else f"hidden from {fooled}", "good", "hood"),)
    is_sneaking = encounter.in_stealth_initiative and is_infiltrating(encounter, creature)
    if is_sneaking and any(encounter.detection.of(one.id, creature.id) for one in encounter.living):
        return (Badge("located", "danger", "target"),)
    return ()


def _conditions(encounter: Encounter, creature: Creature) -> Iterator[Badge]:
    health = creature.health
    for label in conditions_of(encounter, creature):
        text = label
        if label == "unconscious" and creature.asleep:
            text = "asleep"
        elif (label, health.life) in (("unconscious", "dying"), ("stable", "knocked-out")):
            continue
        elif label == "unconscious" and health.life == "knocked-out":
            text = "knocked out"
        elif label == "dying" and (health.saves_passed or health.saves_failed):
            text = f"dying: {health.saves_passed} passed, {health.saves_failed} failed"
        feature = meaning_of(encounter, label)
        if levels := rules_of(encounter).combat.levels.get(label):
            level = min(level_of(creature, label), len(levels))
            text, feature = f"{spoken(label)} {level}", feature or levels[level - 1]
        meaning = (
            f"On {creature.concentration}." if label == "concentrating" else feature.description if feature else ""
        )
        yield Badge(text, *_STATES.get(label, ("cool", "")), meaning)


def _marks(encounter: Encounter, creature: Creature) -> Iterator[Badge]:
    part, marks = encounter.part_of(creature), creature.marks
    if part.surprise:
        yield Badge("surprised", "accent", "surprise", f"{SURPRISE_COSTS[part.surprise].capitalize()}.")
    elif marks.ruled_surprised is not None:
        yield Badge("to be surprised" if marks.ruled_surprised else "not to be surprised", "accent")
    if not encounter.in_combat and creature.stealth is not None:
        yield Badge(f"Stealth {creature.stealth}", "good", "hood")
    plain = (
        (f"{creature.health.nonlethal} nonlethal", creature.health.nonlethal > 0),
        ("flat-footed", part.flat_footed),
        ("readied", part.readied is not None),
        ("delaying", part.delaying),
        ("away, signalled" if marks.signalled else "away", marks.away),
        ("secret", marks.secret),
        ("expecting", marks.expecting and encounter.is_exploring),
        ("in a squad", marks.squad is not None and encounter.is_exploring),
        (f"{creature.height} ft up", creature.height > 0),
    )
    yield from (Badge(text) for text, holds in plain if holds)
