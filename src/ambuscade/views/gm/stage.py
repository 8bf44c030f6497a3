"""The tools above the map or the grid, which change with the phase."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.moves import is_legal
from ambuscade.rules.openings.ambush import SpringAmbush, needs_a_signal
from ambuscade.rules.openings.ending import EndFight
from ambuscade.rules.scene.experience import AwardXp, beaten_foes
from ambuscade.rules.stealth.proposals import acting_watcher, alternatives, proposal
from ambuscade.rules.stealth.signals import Signal
from ambuscade.rules.stealth.sneaking import StartSneaking
from ambuscade.rules.turns.next_turn import EndTurn, Wait
from ambuscade.views.gm import starts
from ambuscade.views.gm.buttons import Button, button_for, has_opening, side_name, side_word, sides_of, usable
from ambuscade.views.gm.dungeon import TimeMenu, grouping_button, time_menu

MOST_SIDES = 3
ROUNDS_TO_WAIT = 3


class Sneaking(NamedTuple):
    """A side's button, and the other ways that are behind its arrow."""

    button: Button
    others: tuple[Button, ...]


class Stage(NamedTuple):
    has_map: bool
    time: TimeMenu | None
    experience: tuple[Button, ...]
    sneaking: tuple[Sneaking, ...] = ()
    signallers: tuple[str, ...] = ()
    makes_noise: bool = False
    noisemaker: str = ""
    buttons: tuple[Button, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()
    """What each way to begin means, for a newcomer."""
    starts: tuple[Button, ...] = ()
    """The answers to "How does the fight start?", in a rule set that asks."""


class TurnTools(NamedTuple):
    """`sneaker` is the one whose free Stealth check comes with the end of the turn."""

    proposals: tuple[Button, ...]
    sneaker: str


def stage_of(encounter: Encounter, selected: Creature | None) -> Stage:
    stage = Stage(encounter.map is not None, time_menu(encounter), _experience(encounter))
    if encounter.in_combat:
        return stage
    if encounter.infiltration:
        noisemaker = selected or _acting_sneaker(encounter)
        return stage._replace(
            makes_noise=True,
            noisemaker=noisemaker.name if noisemaker and not noisemaker.reserve else "",
            buttons=tuple(_while_infiltrating(encounter, encounter.infiltration.side)),
        )
    sides = sides_of(encounter)[:MOST_SIDES]
    ways = starts.ways_to_start(encounter, selected)
    if ways or not sides:
        return stage._replace(starts=ways if len(sides) > 1 else (), buttons=grouping_button(encounter))
    return _before_the_fight(encounter, stage, sides)


def _experience(encounter: Encounter) -> tuple[Button, ...]:
    foes = tuple(beaten_foes(encounter)) if encounter.is_exploring else ()
    if not foes:
        return ()
    total, each = AwardXp(foes).xp(encounter)
    note = f"{each:,} each, for {listed((one.name for one in foes), most=6)}. The players are told."
    return usable(button_for(encounter, AwardXp(foes), f"Give {total:,} XP", "crown", note))


def _before_the_fight(encounter: Encounter, stage: Stage, sides: list[str]) -> Stage:
    hiding = [side for side in sides if any(one.stealth is not None for one in encounter.sides[side])]
    ambushes = [
        starts.ambush_by(encounter, side, "Ambush" if encounter.map and hiding == [PARTY] else "")
        for side in hiding
        if has_opening(encounter, SpringAmbush)
    ]
    is_of_use = len(sides) > 1 and set(hiding) <= {PARTY}
    infiltrate = usable(starts.infiltration(encounter, "Infiltrate")) if is_of_use else ()
    legend = (
        *[("Ambush", "the hidden side acts first.")] * bool(ambushes),
        *[("Infiltrate", "creep past, turn by turn.")] * len(infiltrate),
        ("Fight", "everyone rolls initiative."),
    )
    sneaking = tuple(_sneaking(encounter, sides))
    return stage._replace(
        sneaking=_under_one_button(sneaking) if encounter.map else sneaking,
        signallers=tuple(_signallers(encounter, sides, hiding)),
        buttons=(
            *(ambush._replace(key="" if index else "m") for index, ambush in enumerate(ambushes)),
            *infiltrate,
            *usable(starts.plain_start(encounter, "Fight")),
            *grouping_button(encounter),
        ),
        legend=legend if len(sides) > 1 else (),
    )


def _sneaking(encounter: Encounter, sides: list[str]) -> Iterator[Sneaking]:
    for side, key in zip(sides, ("s", "Shift+s", ""), strict=False):
        if is_legal(encounter, StartSneaking(tuple(encounter.sides[side]))):
            who = side_word(encounter, side)
            label = f"{side_name(side).capitalize()} {'sneak' if side.endswith('s') else 'sneaks'}"
            others = (
                Button("As a group check", f"sneak {who} group"),
                Button("Each for itself", f"sneak {who} individual"),
                Button("With real dice…", f"preview sneak {who}"),
                *[Button("Stop sneaking", f"reveal {who}")]
                * any(one.stealth is not None for one in encounter.sides[side]),
            )
            yield Sneaking(Button(label, f"sneak {who}", "hood", "Rolls Stealth", key), others)


def _under_one_button(sneaking: tuple[Sneaking, ...]) -> tuple[Sneaking, ...]:
    """The bar above a map is one row, so the other sides go behind the first one's arrow."""
    others = (way for side in sneaking[1:] for way in (side.button, *_for_side(side)))
    return tuple(first._replace(others=(*first.others, *others)) for first in sneaking[:1])


def _for_side(side: Sneaking) -> Iterator[Button]:
    return (way._replace(label=f"{side.button.label}: {way.label.lower()}") for way in side.others)


def _signallers(encounter: Encounter, sides: list[str], hiding: list[str]) -> Iterator[str]:
    """A signal is of use to a side with stragglers or, on a map, with hiders who cannot see the ambush begin."""
    for side in sides:
        members = encounter.sides[side]
        has_stragglers = any(one.marks.away and not one.marks.signalled for one in members)
        if has_stragglers or (encounter.map and side in hiding and needs_a_signal(encounter, side)):
            yield from (one.name for one in members if not one.marks.away and is_legal(encounter, Signal(one)))


def _while_infiltrating(encounter: Encounter, side: str) -> Iterator[Button]:
    note = f"Lets up to {ROUNDS_TO_WAIT} rounds pass, until something changes"
    yield from usable(button_for(encounter, Wait(ROUNDS_TO_WAIT), "Wait", "hourglass", note, "w"))
    if side in encounter.sides:
        yield starts.ambush_by(encounter, side, "Ambush")._replace(key="m")
    yield from usable(starts.plain_start(encounter, "Fight"), button_for(encounter, EndFight(), "End", "flag"))


def turn_tools_of(encounter: Encounter) -> TurnTools:
    watcher, proposed, sneaker = acting_watcher(encounter), proposal(encounter), _acting_sneaker(encounter)
    kinds = [kind for kind in alternatives(encounter, watcher) if kind != proposed.kind] if watcher and proposed else []
    others = usable(*(button_for(encounter, EndTurn(kind), kind.capitalize()) for kind in kinds))
    alone = button_for(encounter, EndTurn(), "Only this turn", "next", "Ends it, and stops at the next")
    return TurnTools((*others, *usable(alone)) if proposed or sneaker else (), sneaker.name if sneaker else "")


def _acting_sneaker(encounter: Encounter) -> Creature | None:
    current = encounter.current
    return current if current and current.is_conscious and is_infiltrating(encounter, current) else None
