"""The preview of a start: who would be surprised and why, and the rolls, ready to be typed over."""

from typing import NamedTuple

from ambuscade.content.bestiary import BuiltIn
from ambuscade.model.creature import Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.options import Options
from ambuscade.model.rolls import Check
from ambuscade.model.rulings import Pending
from ambuscade.model.words import quoted
from ambuscade.rules.dice.checks import check_name
from ambuscade.rules.ruleset import rules_of
from ambuscade.views.gm.buttons import Button
from ambuscade.views.gm.dungeon import GroupChoice, groups_of_a_start
from ambuscade.views.gm.forecast import forecast_of
from ambuscade.views.gm.order import standing_of
from ambuscade.views.gm.questions import dice_words
from ambuscade.views.gm.result import Switch
from ambuscade.views.gm.starts import unplaced_in
from ambuscade.wording.combat.dice import working

_TITLES = {"sneak": "Sneak", "ambush": "Spring the ambush", "infiltrate": "Begin Stealth Initiative"}
MOST_TRIED = 20


class PreviewRoll(NamedTuple):
    check: Check
    name: str
    typed: str
    total: int | None
    working: str


class PreviewRow(NamedTuple):
    creature: int
    name: str
    standing: str
    surprised: bool | None
    reason: str
    overrule: Button | None
    rolls: tuple[PreviewRoll, ...]
    with_squad: bool
    """Another of its squad rolls its initiative."""


class Preview(NamedTuple):
    title: str
    rows: tuple[PreviewRow, ...]
    order: tuple[tuple[str, str, bool], ...]
    """Each name with its standing, and whether it is surprised."""
    missing: int
    groups: tuple[GroupChoice, ...]
    unplaced: tuple[str, ...]
    """Those with no square on the map."""
    options: tuple[Switch, ...] = ()
    """Those of the table's options that would change it."""


def preview_of(encounter: Encounter) -> Preview | None:
    pending = encounter.pending
    if not pending or not pending.preview:
        return None
    findings = {identity: (surprised, reason) for identity, surprised, reason in pending.findings}
    rolled = {roll.creature for roll in pending.rolls if roll.check == "initiative"}
    squads = {encounter.creatures[identity].entry for identity in rolled}
    verb = pending.line.split()[0].casefold()
    rows: list[PreviewRow] = []
    waits = bool(pending.wanted)
    for creature in sorted(encounter.living, key=lambda one: not one.is_player):
        rolls = _rolls(encounter, pending, creature.id)
        surprised, reason = findings.get(creature.id, (None, ""))
        with_squad = creature.id not in rolled and creature.entry in squads and (waits or creature.id in pending.order)
        if rolls or with_squad or surprised is not None:
            who = creature.id, creature.name, standing_of(creature)
            overrule = (
                None
                if surprised is None
                else _overrule(encounter, creature, surprised, verb == "ambush" and len(rows) < MOST_TRIED)
            )
            rows.append(PreviewRow(*who, surprised, reason, overrule, rolls, with_squad))
    ranked = [encounter.creatures[identity] for identity in pending.order]
    order = tuple((one.name, standing_of(one), findings.get(one.id, (False,))[0]) for one in ranked)
    title = _TITLES.get(verb, "Start the fight")
    groups = () if verb in ("sneak", "infiltrate") else groups_of_a_start(encounter, pending)
    return Preview(
        title, tuple(rows), order, len(pending.wanted), groups, unplaced_in(encounter), _options(encounter, verb)
    )


def _options(encounter: Encounter, verb: str) -> tuple[Switch, ...]:
    if not (verb == "ambush" and encounter.map and rules_of(encounter).opening.observers_roll):
        return ()
    holds, title = encounter.options.perception_distance, Options.model_fields["perception_distance"].title
    return (Switch(title or "", f"option perception_distance {str(not holds).lower()}", holds),)


def _overrule(encounter: Encounter, creature: Creature, is_surprised: bool, is_ambush: bool) -> Button:
    """An ambush needs its surprise, so taking that away is tried first."""
    is_overruled = creature.marks.ruled_surprised is not None
    line = f"set {quoted(creature.name)} surprised {'none' if is_overruled else 'false' if is_surprised else 'true'}"
    label, symbol = ("surprised", "surprise") if is_surprised else ("not surprised", "eye")
    if is_ambush and is_surprised and forecast_of(encounter, line, BuiltIn()).is_refused:
        return Button(
            label, "", symbol, f"Without {creature.name}'s surprise there is no ambush. Cancel, and start the fight."
        )
    return Button(label, line, symbol, "Click to leave it to the dice" if is_overruled else "Click to overrule")


def _rolls(encounter: Encounter, pending: Pending, creature: int) -> tuple[PreviewRoll, ...]:
    """Of two roll-offs, only the first can be typed over."""
    found: dict[Check, tuple[int | None, str]] = {}
    for roll in pending.rolls:
        if roll.creature == creature:
            found.setdefault(roll.check, (roll.total, working(roll)))
    found |= {one.check: (None, dice_words(one.terms)) for one in pending.wanted if one.creature == creature}
    name = quoted(encounter.creatures[creature].name)
    return tuple(
        PreviewRoll(check, check_name(encounter, check), f"total {check} {name}=", total, how)
        for check, (total, how) in found.items()
    )
