"""What the GM is likely to do next, and what else the moment offers. Each offer is a command."""

from collections.abc import Iterator
from typing import NamedTuple

from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import quoted
from ambuscade.rules.combat.actions import legendary_left
from ambuscade.rules.detection.hidden import is_infiltrating
from ambuscade.rules.moves import why_not
from ambuscade.rules.openings.ambush import SpringAmbush
from ambuscade.rules.openings.surprise import loses_turn
from ambuscade.rules.ruleset import rules_of
from ambuscade.rules.stealth.proposals import acting_watcher, alternatives, proposal
from ambuscade.rules.turns.rounds import upcoming
from ambuscade.wording import refusal_words
from ambuscade.wording.turns import place_name, turn_name
from ambuscade.wording.watchers import proposal_words


class Offer(NamedTuple):
    """An offer without a `line` or a `page` to go to cannot be taken now, and its `note` says why."""

    label: str
    line: str
    symbol: str = ""
    note: str = ""
    key: str = ""
    page: str = ""
    then: str = ""


NEXT_ENCOUNTER = Offer("On to the next encounter", "", "list", "The party keeps its hit points.", page="/prepare")


def sides_of(encounter: Encounter) -> list[str]:
    """The sides that can fight, the party first."""
    return sorted((side for side in encounter.sides if side != NEUTRAL), key=lambda side: side != PARTY)


def side_word(encounter: Encounter, side: str) -> str:
    """A side as WHO. A creature that has the side's name would be taken for it."""
    return " ".join(quoted(one.name) for one in encounter.sides[side]) if encounter.named(side) else quoted(side)


def next_step(encounter: Encounter, selected: Creature | None = None) -> Offer | None:
    """None while there is nobody to fight."""
    if encounter.pending:
        return (
            Offer("Go on", "confirm", "play") if encounter.pending.preview else Offer("Roll for them", "roll", "dice")
        )
    if encounter.is_exploring:
        return _after_a_fight(encounter) or (_first_step(encounter, selected) if len(sides_of(encounter)) > 1 else None)
    standing = {one.side for one in encounter.living if not one.is_fallen or one.health.life == "dying"} - {NEUTRAL}
    if not encounter.turn or (encounter.in_combat and len(standing) < 2 and not _is_anyone_dying(encounter)):
        return Offer("End the fight" if encounter.in_combat else "End Stealth Initiative", "end", "flag")
    if encounter.current and (proposed := proposal(encounter)):
        return Offer(f"{turn_name(encounter)} {proposal_words(encounter.current, proposed)}", "next", "next")
    if encounter.current and is_infiltrating(encounter, encounter.current):
        return Offer(f"End {encounter.current.name}'s turn", "next", "next", "Makes the free Stealth check")
    coming = upcoming(encounter)
    unknown = encounter.fight.waiting or (encounter.fight.ambush and not encounter.fight.ambush.rolled)
    is_sure = coming and (coming[0].key not in encounter.fight.acted or not unknown)
    following = f"Next: {place_name(encounter, coming[0])}" if is_sure else "Next turn"
    if encounter.current and loses_turn(encounter, encounter.current):
        note = "It loses this turn. The option “Skip the surprised” passes such turns by itself."
        return Offer(f"Surprised, no turn. {following}", "next", "surprise", note)
    return Offer(following, "next", "next")


def _after_a_fight(encounter: Encounter) -> Offer | None:
    if dying := next((one for one in encounter.prompts if one.kind in ("death-save", "stabilize")), None):
        name = encounter.creatures[dying.creature].name
        return Offer(f"{name} is dying: roll", f"save {quoted(name)}", "heart")
    foes = [one for one in encounter.present if one.side not in (PARTY, NEUTRAL)]
    return NEXT_ENCOUNTER if foes and all(one.is_fallen for one in foes) else None


def _is_anyone_dying(encounter: Encounter) -> bool:
    return any(one.health.life == "dying" and one.is_player for one in encounter.living)


def _first_step(encounter: Encounter, selected: Creature | None) -> Offer:
    if encounter.map and not any(one.at for one in encounter.living):
        return Offer(
            "Place everyone on the map", "", "map", "Click a name beside “To place”, and then a square for each."
        )
    if rules_of(encounter).opening.observers_roll:
        if selected and not selected.reserve:
            return Offer(f"{selected.name} starts the fight", f"preview start by {quoted(selected.name)}", "sword")
        return Offer("Start the fight", "preview start", "sword")
    guarded = (
        encounter.setting.goal
        or encounter.setting.alarm
        or any(one.watch.patrol or one.watch.post for one in encounter.living)
    )
    if guarded and PARTY in encounter.sides and not any(one.sneak for one in encounter.living):
        return Offer("Begin Stealth Initiative", infiltration_line(encounter), "steps")
    planned = {encounter.creatures[identity].side for identity in encounter.plan}
    for side in sides_of(encounter):
        if side in planned and (offer := ambush_by(encounter, side)).line:
            return Offer("Spring the ambush", offer.line, "target")
    # The party keeps its plan from scene to scene, so only another side's plan says what comes next.
    for side in sides_of(encounter):
        if side in planned - {PARTY} and not any(one.sneak for one in encounter.sides[side]):
            return Offer(f"Let the {side.replace('-', ' ')} sneak", f"sneak {side_word(encounter, side)}", "hood")
    return Offer("Start the fight", "preview start", "sword")


def infiltration_line(encounter: Encounter) -> str:
    """It begins at once, unless the preview has someone to warn of."""
    return "preview infiltrate" if unplaced_in(encounter) else "infiltrate"


def unplaced_in(encounter: Encounter) -> tuple[str, ...]:
    return tuple(one.name for one in encounter.living if encounter.map and not one.at and not one.marks.away)


def ambush_by(encounter: Encounter, side: str) -> Offer:
    label = f"{side.replace('-', ' ').capitalize()} ambush"
    if refusal := why_not(encounter, SpringAmbush(tuple(encounter.sides[side]))):
        return Offer(label, "", "target", refusal_words(refusal))
    return Offer(label, f"preview ambush {side_word(encounter, side)}", "target", "The ambushers act first")


def pathfinder_starts(selected: Creature | None) -> tuple[Offer, ...]:
    """`{dc}` in a line stands for the GM's DC."""

    def by(label: str, command: str, note: str, more: str = "") -> Offer:
        if not selected:
            return Offer(label.format("One creature"), "", "person", "Select the creature that begins it.")
        return Offer(label.format(selected.name), f"preview {command} {quoted(selected.name)}{more}", "person", note)

    return (
        Offer("Everyone expects it", "preview start", "sword", "No surprise round."),
        Offer("They walk into each other", "preview start walking", "steps", "Perception DC 10 to act at once."),
        Offer("They run into each other", "preview start running", "dash", "Perception DC 20 to act at once."),
        by("{} begins it", "start by", "At a door, say. Opponents roll Perception.", " [dc {dc}]"),
        by("{} springs an ambush", "ambush", "Its Stealth against each opponent's Perception."),
        by("{} strikes in mid-sentence", "bluff", "Its Bluff against everyone's Sense Motive."),
    )


def other_proposals(encounter: Encounter) -> tuple[Offer, ...]:
    watcher, proposed = acting_watcher(encounter), proposal(encounter)
    if not watcher or not proposed:
        return ()
    kinds = [kind for kind in alternatives(encounter, watcher) if kind != proposed.kind]
    return tuple(Offer(kind.capitalize(), f"next {kind}") for kind in kinds)


def out_of_turn(encounter: Encounter) -> Iterator[tuple[int, str, tuple[Offer, ...]]]:
    """What others could do before this turn passes, each with its creature and reason."""
    if not encounter.in_combat:
        return
    for creature in encounter.living:
        name = quoted(creature.name)
        if encounter.part_of(creature).readied is not None:
            note = f": {encounter.part_of(creature).readied}" if encounter.part_of(creature).readied else "."
            yield creature.id, f"{creature.name} has an action readied{note}", (Offer("Trigger it", f"trigger {name}"),)
        if encounter.part_of(creature).delaying:
            yield creature.id, f"{creature.name} is delaying.", (Offer("Act next", f"resume {name}"),)
        if left := legendary_left(encounter, creature):
            listed = [one for one in creature.sheet.actions if one.kind == "legendary" and one.cost <= left]
            offers = tuple(
                Offer(one.name + f" ({one.cost})" * (one.cost > 1), f'legendary {name} "{one.name}"') for one in listed
            )
            yield (
                creature.id,
                f"{creature.name}: {left} legendary left.",
                offers or (Offer("Spend one", f"legendary {name}"),),
            )
