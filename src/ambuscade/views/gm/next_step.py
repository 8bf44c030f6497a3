"""The big button: what the GM is likely to do next."""

from ambuscade.model.creature import NEUTRAL, PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.words import listed
from ambuscade.rules.detection.hidden import hidden_from, is_infiltrating
from ambuscade.rules.dungeon.groups import groups_in, groups_in_contact
from ambuscade.rules.moves import is_legal
from ambuscade.rules.openings.ending import EndFight
from ambuscade.rules.openings.surprise import loses_turn
from ambuscade.rules.openings.surprise_round import LoneAmbush, StartBy
from ambuscade.rules.stealth.proposals import proposal
from ambuscade.rules.stealth.sneaking import StartSneaking
from ambuscade.rules.turns.next_turn import EndTurn, Onward
from ambuscade.rules.turns.rounds import upcoming
from ambuscade.views.gm import starts
from ambuscade.views.gm.buttons import Button, button_for, has_opening, side_name, side_word, sides_of
from ambuscade.views.gm.questions import save_button
from ambuscade.views.gm.result import apply_button
from ambuscade.views.gm.tactics import tactic_button
from ambuscade.wording.dungeon import group_name
from ambuscade.wording.turns import place_name, turn_name
from ambuscade.wording.watchers import proposal_words

NEXT_ENCOUNTER = Button("On to the next encounter", "", "list", "The party keeps its hit points.", page="/prepare")
EXPLORE = Button("March the party", "", "steps", "Click where to, or drag the party's banner.", tool="march")
STOCK = Button("Stock the rooms", "", "people", "Name a creature, and click it into a room.", tool="stock")
PLACE_THEM = Button("Place everyone on the map", "", "map", "Click a square for each.", tool="place")


def next_step(encounter: Encounter, selected: Creature | None = None) -> Button | None:
    """None while there is nobody to fight."""
    if pending := encounter.pending:
        return Button("Go on", "confirm", "play") if pending.preview else Button("Roll for them", "roll", "dice")
    if encounter.result.rows:
        return _apply(encounter)
    if encounter.is_exploring:
        return _after_a_fight(encounter) or _first_step(encounter, selected)
    if not encounter.turn or (encounter.in_combat and _is_decided(encounter)):
        label = "End the fight" if encounter.in_combat else "End Stealth Initiative"
        return button_for(encounter, EndFight(), label, "flag")
    return tactic_button(encounter) or _end_of_turn(encounter)


def _apply(encounter: Encounter) -> Button:
    apply, waiting = apply_button(encounter), encounter.creatures[encounter.result.rows[0].target]
    return apply if apply.line else save_button(encounter, waiting, f"Roll {waiting.name}'s save")


def _is_decided(encounter: Encounter) -> bool:
    """One side is left standing, and no player has a death save to make."""
    fighting = [one for one in encounter.combatants if not one.is_fallen or one.health.life == "dying"]
    is_anyone_dying = any(one.is_player and one.is_fallen for one in fighting)
    return len({one.side for one in fighting} - {NEUTRAL}) < 2 and not is_anyone_dying


def _end_of_turn(encounter: Encounter) -> Button:
    def button(label: str, symbol: str = "next", note: str = "") -> Button:
        return button_for(encounter, EndTurn(), label, symbol, note)

    current, fight = encounter.current, encounter.fight
    if current and (proposed := proposal(encounter)):
        label = f"{turn_name(encounter)} {proposal_words(current, proposed)}"
        if proposed.kind in ("alarm", "attack") or not _is_a_watcher_next(encounter):
            return button(label)
        note = "The watchers take their turns, until a sneaker's comes or something happens"
        return button_for(encounter, Onward(), f"{label}, and onward", "skip", note)
    if current and is_infiltrating(encounter, current):
        label, note = f"End {current.name}'s turn", "Makes the free Stealth check"
        if _is_a_watcher_next(encounter):
            return button_for(encounter, Onward(), label, "next", f"{note}, and the watchers take their turns")
        return button(label, note=note)
    coming = upcoming(encounter)
    may_change = fight.waiting or (fight.ambush and not fight.ambush.rolled)
    is_sure = coming and (coming[0].key not in fight.acted or not may_change)
    following = f"Next: {place_name(encounter, coming[0])}" if is_sure else "Next turn"
    if current and loses_turn(encounter, current):
        note = "It loses this turn. The option “Skip the surprised” passes such turns by itself."
        return button(f"Surprised, no turn. {following}", "surprise", note)
    return button(following)


def _is_a_watcher_next(encounter: Encounter) -> bool:
    return any(not is_infiltrating(encounter, encounter.creatures[one.creature]) for one in upcoming(encounter)[:1])


def _after_a_fight(encounter: Encounter) -> Button | None:
    if dying := next((one for one in encounter.prompts if one.kind in ("death-save", "stabilize")), None):
        creature = encounter.creatures[dying.creature]
        return save_button(encounter, creature, f"{creature.name} is dying: roll")._replace(symbol="heart")
    foes = [one for one in encounter.present if one.side not in (PARTY, NEUTRAL)]
    return NEXT_ENCOUNTER if foes and all(one.is_fallen for one in foes) else None


def _first_step(encounter: Encounter, selected: Creature | None) -> Button | None:
    if encounter.map and encounter.living and not any(one.at for one in encounter.living):
        return PLACE_THEM
    if len(sides_of(encounter)) < 2:
        return STOCK if encounter.map and PARTY in encounter.sides else None
    met = groups_in_contact(encounter) if encounter.map and groups_in(encounter) else None
    if met == [] and not _has_loose_foes(encounter):
        return _sneak(encounter, PARTY, "The party sneaks") or EXPLORE
    if ambush := _lone_ambush(encounter, selected):
        return ambush
    if selected and has_opening(encounter, StartBy) and is_legal(encounter, StartBy(selected)):
        return button_for(encounter, StartBy(selected), f"{selected.name} starts the fight", "sword", preview=True)
    if met:
        label = f"Fight {listed(map(group_name, met), most=2)}"
        return starts.plain_start(encounter, label)
    if _is_guarded(encounter) and (infiltrate := starts.infiltration(encounter, "Begin Stealth Initiative")).line:
        return infiltrate
    return _as_planned(encounter) or starts.plain_start(encounter, "Start the fight")


def _lone_ambush(encounter: Encounter, selected: Creature | None) -> Button | None:
    """By the selected creature if it is sneaking; with nobody selected, by the quietest."""
    if not has_opening(encounter, LoneAmbush):
        return None
    sneakers = [one for one in ((selected,) if selected else encounter.living) if one.sneak]
    for one in sorted(sneakers, key=lambda one: -(one.stealth or 0)):
        if hidden_from(encounter, one) and is_legal(encounter, LoneAmbush(one)):
            return button_for(encounter, LoneAmbush(one), f"{one.name} springs an ambush", "target", preview=True)
    return None


def _has_loose_foes(encounter: Encounter) -> bool:
    """A foe with no group is in every fight."""
    return any(not one.group and not one.is_fallen and one.side not in (PARTY, NEUTRAL) for one in encounter.living)


def _is_guarded(encounter: Encounter) -> bool:
    """There is something to creep past, and nobody has rolled Stealth the ordinary way."""
    has_watch = any(one.watch.patrol or one.watch.post for one in encounter.living)
    is_heist = encounter.setting.goal or encounter.setting.alarm or has_watch
    return bool(is_heist) and not any(one.sneak for one in encounter.living)


def _as_planned(encounter: Encounter) -> Button | None:
    planners = {encounter.creatures[identity].side for identity in encounter.plan}
    planned = [side for side in sides_of(encounter) if side in planners]
    for side in planned:
        if (ambush := starts.ambush_by(encounter, side, "Spring the ambush")).line:
            return ambush
    # The party keeps its plan from scene to scene, so only another side's plan says what comes next.
    sneaks = (_sneak(encounter, side, f"Let the {side_name(side)} sneak") for side in planned if side != PARTY)
    return next(filter(None, sneaks), None)


def _sneak(encounter: Encounter, side: str, label: str) -> Button | None:
    members = tuple(encounter.sides.get(side, ()))
    if any(one.sneak for one in members) or not is_legal(encounter, StartSneaking(members)):
        return None
    return Button(label, f"sneak {side_word(encounter, side)}", "hood", "Rolls Stealth")
